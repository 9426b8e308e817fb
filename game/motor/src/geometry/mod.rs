//! Capsules against shapes. Nothing here knows of walking.
//!
//! All of it works in a frame whose origin is where the move began, so that it is as precise far
//! from the world's origin as near it.

pub mod convex;
pub mod hull;
pub mod one_way;
pub mod planes;
pub mod shape;
pub mod space;
pub mod sweep;
pub mod triangle;

use parry3d::glamx::{Mat3A, Vec3A};
use parry3d::math::Pose;

/// An upright capsule.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    /// The centre of the lower cap.
    pub base: Vec3A,
    /// From there up to the centre of the upper cap.
    pub length: f32,
    pub radius: f32,
}

impl Capsule {
    pub fn ball(centre: Vec3A, radius: f32) -> Self {
        Self { base: centre, length: 0.0, radius }
    }

    pub fn moved(self, by: Vec3A) -> Self {
        Self { base: self.base + by, ..self }
    }

    pub fn top(&self) -> Vec3A {
        self.base + Vec3A::Y * self.length
    }

    /// The box around the axis as it goes through `motion`.
    pub fn axis_bounds(&self, motion: Vec3A) -> Bounds {
        Bounds { min: self.base + motion.min(Vec3A::ZERO), max: self.top() + motion.max(Vec3A::ZERO) }
    }

    /// The box around the whole capsule as it goes through `motion`.
    pub fn bounds(&self, motion: Vec3A) -> Bounds {
        self.axis_bounds(motion).grown(Vec3A::splat(self.radius))
    }

    /// How far the capsule is in front of the plane through `point` with the unit `normal`.
    pub fn gap_to_plane(&self, point: Vec3A, normal: Vec3A) -> f32 {
        (self.base - point).dot(normal) + (normal.y * self.length).min(0.0) - self.radius
    }
}

/// An axis-aligned box. Unlike Parry's, it sits in SIMD registers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    pub fn around(centre: Vec3A, half: Vec3A) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    pub fn centre(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    pub fn half(&self) -> Vec3A {
        (self.max - self.min) * 0.5
    }

    pub fn grown(self, by: Vec3A) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// False if either holds a NaN, which keeps broken geometry out of every later test.
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    pub fn is_within(&self, distance: f32, other: &Self) -> bool {
        let apart = (self.min - other.max).max(other.min - self.max);
        apart.max(Vec3A::ZERO).length_squared() <= distance * distance
    }
}

/// A rigid placement, as a matrix because it is applied many times.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub axes: Mat3A,
    pub origin: Vec3A,
}

impl Frame {
    pub fn child(&self, pose: &Pose) -> Self {
        Self { axes: self.axes * Mat3A::from_quat(pose.rotation), origin: self.place(pose.translation) }
    }

    pub fn place(&self, local: impl Into<Vec3A>) -> Vec3A {
        self.axes * local.into() + self.origin
    }

    pub fn local_direction(&self, direction: Vec3A) -> Vec3A {
        self.axes.transpose() * direction
    }

    pub fn local_point(&self, point: Vec3A) -> Vec3A {
        self.local_direction(point - self.origin)
    }

    pub fn place_bounds(&self, local: &Bounds) -> Bounds {
        Bounds::around(self.place(local.centre()), self.axes.abs() * local.half())
    }

    pub fn local_bounds(&self, bounds: &Bounds) -> Bounds {
        let half = self.axes.transpose().abs() * bounds.half();
        Bounds::around(self.local_point(bounds.centre()), half)
    }
}

/// The horizontal part of a vector.
pub fn flat(vector: Vec3A) -> Vec3A {
    vector * Vec3A::new(1.0, 0.0, 1.0)
}

/// The point of the segment from `start` along `span` that is nearest to `point`.
pub fn nearest_on_segment(start: Vec3A, span: Vec3A, point: Vec3A) -> Vec3A {
    let along = (point - start).dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
    start + span * along.clamp(0.0, 1.0)
}
