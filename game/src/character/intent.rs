use crate::{input::Buttons, prelude::*, support::nodes::yaw_rotation};

/// Where a character looks, in degrees and in its body's frame. Yaw 0 is +Z, yaw 90 is +X, and positive pitch is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub struct View {
    pub yaw: f32,
    pub pitch: f32,
}

impl View {
    pub fn rotation(self) -> Quat {
        yaw_rotation(self.yaw) * Quat::from_axis_angle(&Vec3::x_axis(), -self.pitch.to_radians())
    }

    pub fn direction(self) -> Vec3 {
        self.rotation() * Vec3::z()
    }
}

/// What a character wants to do. It comes from a `PlayerController` or from a script of yours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub struct Intent {
    /// Right and forward, as seen from the view. Anything longer than 1 counts as 1.
    pub movement: Vec2,
    pub view: View,
    /// The actions held.
    pub buttons: Buttons,
}

/// A stick's push as a direction in the body's frame. Facing +Z, right is -X.
pub(super) fn to_world(push: Vec2, yaw: f32) -> Vec3 {
    yaw_rotation(yaw) * Vec3::new(-push.x, 0.0, push.y)
}
