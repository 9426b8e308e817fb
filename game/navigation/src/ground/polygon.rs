//! One convex piece of ground, and which point of it is nearest to a point in space.

use crate::agent::Agent;
use parry3d::bounding_volume::Aabb;
use parry3d::glamx::{Vec2, Vec3Swizzles};
use parry3d::math::Vector;
use serde::{Deserialize, Serialize};

/// What lies beyond a side that leads nowhere, or into a tile that is not baked.
pub const WALL: u32 = u32::MAX;

/// The mesh rounds off steps, so it is this far from the true ground, as a part of the agent's height.
const HEIGHT_SLACK: f32 = 0.15;
/// What is in the air comes down, so ground below it counts as nearer than ground above.
const BELOW_WEIGHT: f32 = 0.5;
const ABOVE_WEIGHT: f32 = 2.0;
/// How far towards the middle of a face a point on its edge is moved, so that rounding leaves it inside.
const INSET: f32 = 1e-3;

/// A point on the mesh.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Spot {
    #[serde(with = "crate::as_floats")]
    pub at: Vector,
    pub polygon: u32,
}

/// The point of a face that stands for a point in space.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Match {
    pub face: u32,
    pub spot: Spot,
    /// Zero for a point that stands on the face.
    pub gap: f32,
}

impl Match {
    /// Where to lead walkers for `goal`: to that very point, if it stands here.
    pub fn end(self, goal: Vector) -> Spot {
        // Rounding leaves hairline cracks between the faces of two tiles.
        Spot { at: if self.gap < 0.01 { goal } else { self.spot.at }, ..self.spot }
    }
}

/// How far a point is from ground at `offset` from it.
pub fn gap(offset: Vector, agent: &Agent) -> f32 {
    let weight = if offset.y > 0.0 { ABOVE_WEIGHT } else { BELOW_WEIGHT };
    offset.with_y((offset.y.abs() - agent.height * HEIGHT_SLACK).max(0.0) * weight).length()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Side {
    /// The corner that it starts at, and the place of that corner.
    pub corner: u32,
    #[serde(with = "crate::as_floats")]
    pub start: Vec2,
    pub beyond: u32,
    /// The corner is a neighbouring tile's, and only splits a straight side.
    pub is_borrowed: bool,
}

/// One without sides is a free slot.
#[derive(Serialize, Deserialize)]
pub struct Polygon {
    /// Clockwise in the XZ plane.
    pub sides: Vec<Side>,
    /// These follow the height of the ground.
    pub faces: Vec<Face>,
    #[serde(with = "crate::as_floats")]
    pub bounds: Aabb,
    #[serde(with = "crate::as_floats")]
    middle: Vec2,
    /// The corners that stand for links from here, and for links to here.
    pub exits: Vec<u32>,
    pub entries: Vec<u32>,
}

impl Polygon {
    pub fn new(sides: Vec<Side>, faces: Vec<Face>) -> Self {
        let mut bounds = Aabb::new_invalid();
        for point in faces.iter().flat_map(|face| face.0) {
            bounds.take_point(point);
        }
        let middle = sides.iter().map(|side| side.start).sum::<Vec2>() / sides.len().max(1) as f32;
        Self { sides, faces, bounds, middle, exits: Vec::new(), entries: Vec::new() }
    }

    /// Moves a point a hair inward. A line that runs just along a side would enter neither polygon.
    pub fn within(&self, point: Vector) -> Vector {
        let flat = point.xz().lerp(self.middle, INSET);
        Vector::new(flat.x, point.y, flat.y)
    }

    pub fn corners(&self) -> impl Iterator<Item = u32> + '_ {
        self.sides.iter().map(|side| side.corner)
    }

    /// Each side, and where it ends.
    pub fn edges(&self) -> impl Iterator<Item = (&Side, Vec2)> {
        self.sides.iter().zip(self.sides.iter().skip(1).chain(self.sides.first()).map(|next| next.start))
    }

    /// No match on this polygon has a smaller gap.
    pub fn min_gap(&self, point: Vector, agent: &Agent) -> f32 {
        gap(point.max(self.bounds.mins).min(self.bounds.maxs) - point, agent)
    }

    /// The point of the surface that is over or under `point`, or else nearest to that.
    pub fn surface_at(&self, point: Vec2) -> Option<Vector> {
        let point = Vector::new(point.x, 0.0, point.y);
        self.faces.iter().find_map(|face| face.under(point)).or_else(|| {
            let edges = self.faces.iter().map(|face| face.nearest_on_edge(point));
            edges.min_by(|a, b| (a - point).xz().length_squared().total_cmp(&(b - point).xz().length_squared()))
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Face(#[serde(with = "crate::as_floats")] pub [Vector; 3]);

impl Face {
    pub fn under(&self, point: Vector) -> Option<Vector> {
        let [a, b, c] = self.0.map(|corner| corner - point);
        let weights = Vector::new(b.xz().perp_dot(c.xz()), c.xz().perp_dot(a.xz()), a.xz().perp_dot(b.xz()));
        let total = weights.element_sum();
        let is_inside = total != 0.0 && (weights * total).min_element() >= 0.0;
        is_inside.then(|| point + Vector::Y * (weights.dot(Vector::new(a.y, b.y, c.y)) / total))
    }

    pub fn nearest_on_edge(&self, point: Vector) -> Vector {
        let [a, b, c] = self.0;
        let [first, second, third] = [(a, b - a), (b, c - b), (c, a - c)].map(|(start, along)| {
            let part = (point - start).xz().dot(along.xz()) / along.xz().length_squared().max(f32::MIN_POSITIVE);
            start + along * part.clamp(0.0, 1.0)
        });
        let distance = |to: Vector| (to - point).xz().length_squared();
        let nearer = |one, other| if distance(one) <= distance(other) { one } else { other };
        nearer(nearer(first, second), third).lerp((a + b + c) / 3.0, INSET)
    }
}
