//! Which way the body turns, and which way the stick then sends it.

use super::intent::to_world;
use crate::{
    prelude::*,
    support::nodes::yaw_of,
    support::smoothing::{spring, toward, wrap_degrees},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// In the air, a side view turns round once it is slower than this, in metres a second.
const TURNS_BELOW: f32 = 2.0;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4112")]
#[non_exhaustive]
pub enum Facing {
    /// Moves along the view's axes, and turns to the view while moving, firing or aiming.
    #[default]
    Strafe,
    /// Turns to where the stick points.
    TowardMovement,
    /// Always has the view's yaw.
    View,
    /// Faces left or right and moves along X only.
    SideView,
}

pub(super) struct Turning {
    pub facing: Facing,
    pub push: Vec2,
    pub view_yaw: f32,
    /// Whether a strafing body has reason to follow the view.
    pub engaged: bool,
    /// The speed along X that a side view must brake before it turns, as it has in the air.
    pub drift: f32,
    pub smooth_time: f32,
    pub side_turn_speed: f32,
    pub dt: f32,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct TurnMemory {
    rate: f32,
    /// 1 or -1: the end of the X axis that a side view has chosen to face.
    pub side: Option<f32>,
}

impl Turning {
    /// Returns the new yaw, and the stick's push as a direction in the world.
    pub fn apply(&self, yaw: f32, memory: &mut TurnMemory) -> (f32, Vec3) {
        let seen = to_world(self.push, self.view_yaw);
        match self.facing {
            Facing::View => (self.view_yaw, seen),
            Facing::Strafe => (self.turn_toward(yaw, self.engaged.then_some(self.view_yaw), memory), seen),
            Facing::TowardMovement => {
                (self.turn_toward(yaw, (seen != Vec3::zeros()).then(|| yaw_of(seen)), memory), seen)
            }
            Facing::SideView => self.turn_sideways(yaw, memory),
        }
    }

    fn turn_toward(&self, yaw: f32, target: Option<f32>, memory: &mut TurnMemory) -> f32 {
        let Some(target) = target else {
            memory.rate = 0.0;
            return yaw;
        };
        let step = spring(wrap_degrees(yaw - target), memory.rate, self.smooth_time, self.dt);
        memory.rate = step.rate;
        target + step.gap
    }

    fn turn_sideways(&self, yaw: f32, memory: &mut TurnMemory) -> (f32, Vec3) {
        // Angles count from facing the camera and stay within ±90, so the back never shows.
        let (front, right) = if self.view_yaw.to_radians().cos() >= 0.0 { (180.0, -1.0) } else { (0.0, 1.0) };
        let angle_of = |side: f32| wrap_degrees(90.0 * side - front);
        let mut angle = wrap_degrees(yaw - front).clamp(-90.0, 90.0);
        let mut side = *memory.side.get_or_insert_with(|| {
            let along = yaw.to_radians().sin();
            let side = if along.abs() < 0.01 { right } else { along.signum() };
            angle = angle_of(side);
            side
        });
        let wanted = right * self.push.x.signum();
        let brakes = self.push.x != 0.0 && wanted != side && self.drift * side > TURNS_BELOW;
        if self.push.x != 0.0 && !brakes {
            side = wanted;
            memory.side = Some(side);
        }
        angle = toward(angle, angle_of(side), self.side_turn_speed * self.dt);
        // It sets off only once it has turned far enough not to walk backwards.
        let ready = brakes || angle * angle_of(side) > 0.0;
        (front + angle, Vec3::x() * wanted * if ready { self.push.x.abs() } else { 0.0 })
    }
}
