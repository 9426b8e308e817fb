//! One node of the user's file.

use crate::words::Words;
use glam::{Mat4, Quat, Vec3};

#[derive(Clone, Copy)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

pub struct Node {
    pub name: String,
    /// The part of the body that the file says it is, by VRM's names, such as `leftUpperArm`.
    pub role: Option<String>,
    pub parent: Option<usize>,
    pub rest: Transform,
}

impl Node {
    /// What its role or its name says of it, without a prefix such as `mixamorig:`.
    pub fn words(&self) -> Words {
        Words::of(self.role.as_ref().unwrap_or(&self.name).rsplit([':', '|']).next().unwrap_or_default())
    }
}

pub fn position(matrix: Mat4) -> Vec3 {
    matrix.w_axis.truncate()
}
