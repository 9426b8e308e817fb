//! A place and a rotation. Directions are the character's: +X left, +Y up, +Z ahead.

use glam::{Mat3, Mat4, Quat, Vec3};
use std::ops::Mul;

#[derive(Clone, Copy)]
pub struct Joint {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Joint {
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    pub fn inverse(self) -> Self {
        Self { position: self.rotation.inverse() * -self.position, rotation: self.rotation.inverse() }
    }

    pub fn transform(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    pub fn matrix(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position)
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.slerp(other.rotation, share),
        }
    }
}

impl Mul for Joint {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self { position: self.transform(child.position), rotation: (self.rotation * child.rotation).normalize() }
    }
}

/// Positive turns left.
pub fn yaw(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

/// The rotation whose +Z is `along`, and whose +Y is as near `across` as it can be.
pub fn frame(along: Vec3, across: Vec3) -> Quat {
    let z = along.normalize_or(Vec3::NEG_Y);
    let y = across.reject_from_normalized(z).try_normalize().unwrap_or_else(|| z.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z)).normalize()
}
