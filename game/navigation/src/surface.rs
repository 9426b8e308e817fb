//! The triangles that follow the height of the ground, and which of them is nearest to a point.

use crate::{mesh::Spot, Agent};
use parry3d::glamx::{Vec2, Vec3Swizzles};
use parry3d::math::Vector;
use rerecast::DetailNavmesh;

/// The side of a bucket, in radii of the agent.
const BUCKET: f32 = 4.0;
/// Bounds the memory of a very large level.
const MOST_BUCKETS_ACROSS: f32 = 256.0;
/// The mesh rounds off steps, so it is this far from the true ground, as a part of the agent's height.
const HEIGHT_SLACK: f32 = 0.15;
/// What is in the air comes down, so ground below it counts as nearer than ground above.
const BELOW_WEIGHT: f32 = 0.5;
const ABOVE_WEIGHT: f32 = 2.0;
/// How far towards the middle of a face a point on its edge is moved, so that rounding leaves it inside.
const INSET: f32 = 1e-3;

#[derive(Default)]
pub struct Surface {
    pub faces: Vec<Face>,
    /// A square grid of the faces that may be over each part of the XZ plane.
    buckets: Vec<Vec<u32>>,
    origin: Vec2,
    bucket: f32,
    across: usize,
    slack: f32,
}

pub struct Face {
    pub corners: [Vector; 3],
    pub polygon: u16,
}

/// The point of a face that stands for a point in space.
#[derive(Clone, Copy)]
pub struct Match {
    pub face: u32,
    pub spot: Spot,
    /// Zero for a point that stands on the face.
    pub gap: f32,
}

impl Face {
    fn under(&self, point: Vector) -> Option<Vector> {
        let [a, b, c] = self.corners.map(|corner| corner - point);
        let weights = Vector::new(b.xz().perp_dot(c.xz()), c.xz().perp_dot(a.xz()), a.xz().perp_dot(b.xz()));
        let total = weights.element_sum();
        let is_inside = total != 0.0 && (weights * total).min_element() >= 0.0;
        is_inside.then(|| point + Vector::Y * (weights.dot(Vector::new(a.y, b.y, c.y)) / total))
    }

    fn nearest_on_edge(&self, point: Vector) -> Vector {
        let [a, b, c] = self.corners;
        let [first, second, third] = [(a, b - a), (b, c - b), (c, a - c)].map(|(start, along)| {
            let part = (point - start).xz().dot(along.xz()) / along.xz().length_squared().max(f32::MIN_POSITIVE);
            start + along * part.clamp(0.0, 1.0)
        });
        let distance = |to: Vector| (to - point).xz().length_squared();
        let nearer = |one, other| if distance(one) <= distance(other) { one } else { other };
        nearer(nearer(first, second), third).lerp((a + b + c) / 3.0, INSET)
    }

    fn bounds(&self) -> (Vec2, Vec2) {
        let [a, b, c] = self.corners.map(|corner| corner.xz());
        (a.min(b).min(c), a.max(b).max(c))
    }
}

impl Surface {
    pub fn new(detail: &DetailNavmesh, agent: Agent) -> Self {
        let mut faces = Vec::new();
        for (polygon, part) in detail.meshes.iter().enumerate() {
            let points = &detail.vertices[part.base_vertex_index as usize..];
            let triangles = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
            faces.extend(triangles.iter().map(|triangle| Face {
                corners: triangle.map(|index| points[index as usize].to_array().into()),
                polygon: polygon as u16,
            }));
        }
        let Some((origin, end)) = faces.iter().map(Face::bounds).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return Self::default();
        };
        let size = (end - origin).max_element();
        let bucket = (agent.radius * BUCKET).max(size / MOST_BUCKETS_ACROSS);
        let across = (size / bucket) as usize + 1;
        let buckets = vec![Vec::new(); across * across];
        let mut surface = Self { faces, buckets, origin, bucket, across, slack: agent.height * HEIGHT_SLACK };
        for (index, face) in surface.faces.iter().enumerate() {
            for bucket in surface.buckets_in(face.bounds()) {
                surface.buckets[bucket].push(index as u32);
            }
        }
        surface
    }

    /// The match for a point that stands on this very face.
    pub fn standing_on(&self, index: u32, point: Vector) -> Option<Match> {
        let face = self.faces.get(index as usize)?;
        let at = face.under(point).filter(|at| (at.y - point.y).abs() <= self.slack)?;
        Some(Match { face: index, spot: Spot { at, polygon: face.polygon }, gap: 0.0 })
    }

    /// The best match with a gap of at most `reach`, among the polygons that are `allowed`.
    pub fn nearest(&self, point: Vector, reach: f32, allowed: impl Fn(u16) -> bool) -> Option<Match> {
        // Most points are on or beside the mesh, so the search starts small.
        let mut within = (self.bucket / 8.0).min(reach);
        loop {
            let found = self.around(point, within).filter(|it| allowed(it.spot.polygon));
            let best = found.min_by(|a, b| a.gap.total_cmp(&b.gap));
            if best.is_some() || within >= reach || self.faces.is_empty() {
                return best;
            }
            within = if within > self.bucket * self.across as f32 { reach } else { reach.min(within * 3.0) };
        }
    }

    /// Every match with a gap of at most `reach`. Some come more than once.
    pub fn around(&self, point: Vector, reach: f32) -> impl Iterator<Item = Match> + '_ {
        let (low, high) = (point.xz() - reach, point.xz() + reach);
        self.buckets_in((low, high)).flat_map(|bucket| &self.buckets[bucket]).filter_map(move |&index| {
            let face = &self.faces[index as usize];
            let (mins, maxs) = face.bounds();
            if mins.cmpgt(high).any() || maxs.cmplt(low).any() {
                return None;
            }
            let at = face.under(point).unwrap_or_else(|| face.nearest_on_edge(point));
            let offset = at - point;
            let weight = if offset.y > 0.0 { ABOVE_WEIGHT } else { BELOW_WEIGHT };
            let gap = offset.with_y((offset.y.abs() - self.slack).max(0.0) * weight).length();
            (gap <= reach).then_some(Match { face: index, spot: Spot { at, polygon: face.polygon }, gap })
        })
    }

    fn buckets_in(&self, (low, high): (Vec2, Vec2)) -> impl Iterator<Item = usize> {
        let across = self.across;
        let (first, end) = ((low - self.origin) / self.bucket, (high - self.origin) / self.bucket + 1.0);
        let range = move |first: f32, end: f32| first as usize..(end as usize).min(across);
        range(first.y, end.y).flat_map(move |z| range(first.x, end.x).map(move |x| z * across + x))
    }
}
