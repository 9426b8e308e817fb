//! An object's place in the world, as the engine's bodies can have it: with no mirror and no shear.

use glam::{Mat3, Mat4, Quat, Vec3};

/// An axis shorter than this share of the longest has been flattened.
const FLAT: f32 = 1e-6;
/// Scales and matrices that differ by less than this differ by rounding.
pub const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy)]
pub struct Frame {
    pub position: Vec3,
    pub rotation: Quat,
    /// All positive.
    pub scale: Vec3,
}

impl Frame {
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// Keeps which way is up, and then which is forward, so a mirror is always one of X.
    pub fn nearest(world: Mat4) -> Self {
        let linear = Mat3::from_mat4(world);
        let y = linear.y_axis.try_normalize().unwrap_or(linear.z_axis.cross(linear.x_axis).normalize_or(Vec3::Y));
        let across = [y.cross(linear.z_axis.normalize_or_zero()), y.cross(linear.x_axis.normalize_or_zero().cross(y))];
        let x = across.into_iter().find(|x| x.length() > ROUNDING).unwrap_or(y.any_orthonormal_vector());
        let x = x.reject_from_normalized(y).normalize();
        let z = x.cross(y);
        let scale = Vec3::new(x.dot(linear.x_axis), y.dot(linear.y_axis), z.dot(linear.z_axis)).abs();
        let min = (scale.max_element() * FLAT).max(1e-12);
        let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize();
        Self {
            position: world.w_axis.truncate(),
            rotation: if rotation.w < 0.0 { -rotation } else { rotation },
            scale: scale.map(|size| if size < min || (size - 1.0).abs() < ROUNDING / 10.0 { 1.0 } else { size }),
        }
    }

    /// What must be baked into a mesh for it to be at `world` when it is put in this frame.
    pub fn remainder(&self, world: Mat4) -> Mat4 {
        let near = world.w_axis - self.position.extend(0.0);
        let matrix = Mat4::from_scale(self.scale.recip())
            * Mat4::from_quat(self.rotation.inverse())
            * Mat4::from_cols(world.x_axis, world.y_axis, world.z_axis, near);
        let exact = [Mat4::IDENTITY, Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0))];
        // The error of a long axis is large beside a short one, but not in the world.
        let error = |exact: &Mat4| Mat4::from_scale(self.scale) * (matrix - *exact);
        let is_near = |exact: &Mat4| {
            let sizes = self.scale.extend(1.0);
            (0..4).all(|axis| error(exact).col(axis).length() < ROUNDING * sizes[axis])
        };
        exact.into_iter().find(is_near).unwrap_or(matrix)
    }
}
