//! The library's vectors and matrices as ours.

use glam::{Mat4, Vec3, Vec4};

pub fn vector(vector: ufbx::Vec3) -> Vec3 {
    Vec3::from([vector.x, vector.y, vector.z].map(|number| number as f32))
}

pub fn quaternion(turn: ufbx::Quat) -> Vec4 {
    Vec4::from([turn.x, turn.y, turn.z, turn.w].map(|number| number as f32))
}

pub fn matrix(m: &ufbx::Matrix) -> Mat4 {
    let columns =
        [m.m00, m.m10, m.m20, 0.0, m.m01, m.m11, m.m21, 0.0, m.m02, m.m12, m.m22, 0.0, m.m03, m.m13, m.m23, 1.0];
    Mat4::from_cols_array(&columns.map(|number| number as f32))
}
