//! A small world and a character to drive through it.

mod solids;
mod walker;
mod world;

pub use parry3d::math::{Pose, Rotation, Vector};
pub use parry3d::shape::SharedShape;
pub use solids::*;
pub use surefoot_motor::*;
pub use walker::*;
pub use world::*;

pub const fn v(x: f32, y: f32, z: f32) -> Vector {
    Vector::new(x, y, z)
}

/// A horizontal velocity. Heading 0 is +Z and 90 is +X.
pub fn heading(degrees: f32, speed: f32) -> Vector {
    Rotation::from_rotation_y(degrees.to_radians()) * Vector::Z * speed
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, within: f32) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
