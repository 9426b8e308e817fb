//! The coordinates that a move is worked out in.

use super::{Bounds, Frame};
use parry3d::bounding_volume::Aabb;
use parry3d::glamx::{Mat3A, Vec3A};
use parry3d::math::{Pose, Rotation, Vector};

/// Centred on the feet, and turned so that the character's up is +Y.
#[derive(Clone, Copy)]
pub struct Space {
    origin: Vector,
    /// None when it is the world's own, which is then spared the arithmetic and its rounding.
    rotation: Option<Rotation>,
}

impl Space {
    /// A rotation that is none, or not of unit length, is taken as upright.
    pub fn new(origin: Vector, rotation: Rotation) -> Self {
        Self { origin, rotation: Some(rotation).filter(|it| *it != Rotation::IDENTITY && it.is_normalized()) }
    }

    pub fn direction_to_world(&self, direction: Vec3A) -> Vector {
        self.rotation.map_or(direction, |rotation| rotation * direction).into()
    }

    pub fn direction_from_world(&self, direction: Vector) -> Vec3A {
        self.rotation.map_or(direction, |rotation| rotation.inverse() * direction).into()
    }

    pub fn to_world(self, point: Vec3A) -> Vector {
        self.origin + self.direction_to_world(point)
    }

    pub fn bounds_to_world(&self, bounds: &Bounds) -> Aabb {
        let turned = |rotation| Frame { axes: Mat3A::from_quat(rotation), origin: Vec3A::ZERO }.place_bounds(bounds);
        let Bounds { min, max } = self.rotation.map_or(*bounds, turned);
        Aabb::new(self.origin + Vector::from(min), self.origin + Vector::from(max))
    }

    pub fn frame_of(&self, pose: &Pose) -> Frame {
        let rotation = self.rotation.map_or(pose.rotation, |own| (own.inverse() * pose.rotation).normalize());
        Frame { axes: Mat3A::from_quat(rotation), origin: self.direction_from_world(pose.translation - self.origin) }
    }

    /// How far a point of the world that is fixed to an obstacle goes when the obstacle moves.
    pub fn displacement(&self, from: &Pose, to: &Pose, point: Vector) -> Vec3A {
        let mut shift = to.translation - from.translation;
        if to.rotation != from.rotation {
            let arm = point - from.translation;
            shift += (to.rotation * from.rotation.inverse()).normalize() * arm - arm;
        }
        self.direction_from_world(shift)
    }
}
