//! The convex pieces that every shape breaks into, and the gap between one and a capsule.

use super::{flat, hull::Hull, nearest_on_segment, triangle::Triangle, Capsule, Frame};
use parry3d::glamx::Vec3A;
use parry3d::shape::SharedShape;
use std::sync::Arc;

/// Nearer than this to a piece, the axis counts as inside it: the direction to it is noise.
const INSIDE: f32 = 1e-4;
/// The slope at which the line from the axis to a piece counts as level, and so as the shortest.
const LEVEL: f32 = 5e-5;
const MAX_AXIS_STEPS: usize = 24;

pub enum Convex {
    Triangle(Triangle),
    Cuboid {
        frame: Frame,
        half: Vec3A,
    },
    /// A segment with a radius: also a ball or a capsule.
    Rod {
        start: Vec3A,
        span: Vec3A,
        radius: f32,
    },
    Hull {
        frame: Frame,
        hull: Arc<Hull>,
    },
    /// Any other convex shape, such as a cylinder or a cone, which Parry answers for.
    Other {
        frame: Frame,
        shape: SharedShape,
    },
}

/// How a capsule stands to a piece. The piece lies wholly behind the plane at `point`.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Negative when they overlap.
    pub distance: f32,
    /// On the piece.
    pub point: Vec3A,
    /// The unit direction in which the capsule gets clear soonest.
    pub normal: Vec3A,
}

impl Convex {
    pub fn gap(&self, capsule: &Capsule) -> Gap {
        let mut thickness = 0.0;
        let (on_axis, point) = match self {
            Self::Triangle(triangle) => {
                let normal = triangle.normal();
                nearest_pair(capsule, |point| triangle.nearest(normal, point))
            }
            Self::Cuboid { frame, half } => nearest_pair(capsule, |point| {
                // Going back by the excess is exact where placing a far corner would round.
                let local = frame.local_point(point);
                point - frame.axes * (local - local.max(-*half).min(*half))
            }),
            Self::Rod { start, span, radius } => {
                thickness = *radius;
                nearest_pair(capsule, |point| nearest_on_segment(*start, *span, point))
            }
            Self::Hull { frame, hull } => nearest_pair(capsule, |point| {
                let local = frame.local_point(point);
                point - frame.axes * (local - hull.nearest(local))
            }),
            Self::Other { frame, shape } => nearest_pair(capsule, |point| {
                let local = frame.local_point(point);
                let nearest = shape.project_local_point(local.into(), true).point;
                point - frame.axes * (local - Vec3A::from(nearest))
            }),
        };
        let distance = on_axis.distance(point);
        if distance <= INSIDE {
            return self.way_out(capsule, point);
        }
        let normal = (on_axis - point) / distance;
        Gap { distance: distance - thickness - capsule.radius, point: point + normal * thickness, normal }
    }

    /// The normal of the face that looks most nearly along `normal`; `normal` on a curved piece.
    pub fn face_toward(&self, normal: Vec3A) -> Vec3A {
        let signed = |face: Vec3A| face * face.dot(normal).signum();
        match self {
            Self::Triangle(triangle) => signed(triangle.normal()),
            Self::Cuboid { frame, .. } => signed(frame.axes.col(frame.local_direction(normal).abs().max_position())),
            Self::Hull { frame, hull } => {
                let local = frame.local_direction(normal);
                let faces = hull.planes().map(|(_, face)| face);
                let best = faces.max_by(|a, b| a.dot(local).total_cmp(&b.dot(local)));
                frame.axes * best.unwrap_or(local)
            }
            Self::Rod { .. } | Self::Other { .. } => normal,
        }
    }

    /// The shallowest way out for a capsule whose axis passes through the piece at `inside`.
    #[cold]
    fn way_out(&self, capsule: &Capsule, inside: Vec3A) -> Gap {
        let mut best = Gap { distance: f32::MIN, point: inside, normal: Vec3A::Y };
        let mut consider = |point: Vec3A, normal: Vec3A| {
            let distance = capsule.gap_to_plane(point, normal);
            if distance > best.distance {
                let point = inside + normal * (point - inside).dot(normal);
                best = Gap { distance, point, normal };
            }
        };
        match self {
            Self::Triangle(triangle) => {
                let normal = triangle.normal().try_normalize().unwrap_or_else(|| {
                    let [a, b, c] = triangle.corners;
                    across(if a == b { c - a } else { b - a })
                });
                consider(inside, normal);
                consider(inside, -normal);
            }
            Self::Cuboid { frame, half } => {
                for index in 0..3 {
                    for normal in [frame.axes.col(index), -frame.axes.col(index)] {
                        consider(frame.origin + normal * half[index], normal);
                    }
                }
            }
            Self::Rod { span, radius, .. } => {
                let normal = across(*span);
                consider(inside + normal * *radius, normal);
            }
            Self::Hull { frame, hull } => {
                for (point, normal) in hull.planes() {
                    consider(frame.place(point), frame.axes * normal);
                }
            }
            Self::Other { frame, shape } => {
                let axis = frame.axes.y_axis;
                let outward = (inside - frame.origin).reject_from_normalized(axis);
                let outward = outward.normalize_or(frame.axes.x_axis);
                let level = flat(inside - frame.origin).normalize_or(Vec3A::X);
                for normal in [axis, -axis, outward, level, across(axis), Vec3A::Y] {
                    if let Some(shape) = shape.as_support_map() {
                        let toward = frame.local_direction(normal).into();
                        consider(frame.place(shape.local_support_point(toward)), normal);
                    }
                }
            }
        }
        best
    }
}

/// A horizontal unit direction at right angles to `span`.
fn across(span: Vec3A) -> Vec3A {
    span.cross(Vec3A::Y).normalize_or(Vec3A::X)
}

/// The nearest points of the capsule's axis and of a convex set, given the set's projection.
///
/// The height of a point above its projection only grows along the axis, so the answer is at an
/// end or where that height is zero. Floors and upright walls take a single projection.
#[inline]
fn nearest_pair(capsule: &Capsule, project: impl Fn(Vec3A) -> Vec3A) -> (Vec3A, Vec3A) {
    let is_level = |from: Vec3A, to: Vec3A| {
        let (rise, squared) = (from.y - to.y, from.distance_squared(to));
        rise * rise <= LEVEL * LEVEL * squared || squared <= INSIDE * INSIDE
    };
    let (base, top) = (capsule.base, capsule.top());
    let from_base = project(base);
    if base.y >= from_base.y || capsule.length == 0.0 || is_level(base, from_base) {
        return (base, from_base);
    }
    let from_top = project(top);
    if top.y <= from_top.y || is_level(top, from_top) {
        return (top, from_top);
    }
    // The answer lies between the two projections' heights. Secant steps are exact on a face or an
    // edge; halving in between keeps them from stalling where the nearest feature changes.
    let (mut low, mut high) = ((base.y, from_base.y), (top.y, from_top.y));
    let mut pair = (base, from_base);
    for step in 0..MAX_AXIS_STEPS {
        let (under, over) = (low.1 - low.0, high.0 - high.1);
        let y = if step % 2 == 0 { low.0 + (high.0 - low.0) * under / (under + over) } else { (low.1 + high.1) * 0.5 };
        let on_axis = base.with_y(y.max(low.1).min(high.1));
        pair = (on_axis, project(on_axis));
        if is_level(pair.0, pair.1) {
            break;
        }
        let end = if on_axis.y < pair.1.y { &mut low } else { &mut high };
        *end = (on_axis.y, pair.1.y);
    }
    pair
}
