//! How the trunk and the head follow the body's motion: leaning, sinking into a landing, diving and looking.

use super::armature::Bones;
use crate::{
    character::{CharacterBody, View},
    collision::Collision,
    prelude::*,
    support::{
        nodes::{across, yaw_rotation},
        smoothing::{closing, ease, spring, wrap_degrees},
    },
};

/// The lean is full at this acceleration, in metres a second squared.
const FULL_LEAN_AT: f32 = 15.0;
/// Seconds for the lean to follow, and for the knees to take up a landing.
const LEAN_TIME: f32 = 0.18;
const SINK_TIME: f32 = 0.2;
/// The hips sink by this share of their height a second for each metre a second of a fall, up to `MAX_FALL`.
const GIVE: f32 = 0.4;
const MAX_FALL: f32 = 16.0;
/// Seconds for a swimmer to pitch along its way, and the speed from which it does, in metres a second.
const DIVE_TIME: f32 = 0.3;
const DIVES_AT: f32 = 1.0;
/// How far the head turns from straight ahead, in degrees. The eyes do the rest of a look up or down.
const MAX_YAW: f32 = 65.0;
const MAX_PITCH: f32 = 35.0;
const PITCH_SHARE: f32 = 0.6;
const LOOK_TIME: f32 = 0.15;
/// A spring that is this near its rest, and as slow, has stopped.
const AT_REST: f32 = 1e-4;
/// In shares of the body's height: how far from its middle the feet stand and come down, and the most that the hips drop.
const HALF_STANCE: f32 = 0.06;
const HALF_STRIDE: f32 = 0.1;
const MAX_DROP: f32 = 0.25;
const DROP_TIME: f32 = 0.06;

/// Each spring is a value and its rate.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sway {
    last_velocity: Vec3,
    /// Toward where it leans in the world, as a share of the most.
    lean: [Vec3; 2],
    /// As a share of the hips' height.
    sink: [f32; 2],
    /// In degrees, upward.
    dive: [f32; 2],
    /// The head's yaw and pitch from the body's own.
    look: [Vec2; 2],
    /// How far the hips go down so that the feet reach a slope or a stair, in metres.
    pub drop: f32,
}

fn settle(value: &mut [f32; 2], target: f32, time: f32, dt: f32) {
    if (value[0] - target).abs().max(value[1].abs()) < AT_REST {
        *value = [target, 0.0];
    } else {
        let step = spring(value[0] - target, value[1], time, dt);
        *value = [target + step.gap, step.rate];
    }
}

/// How far the ground under a character's feet lies below its capsule. On a level floor it looks at nothing.
fn gap_under(tick: &mut Tick) -> Option<f32> {
    let graph = &tick.scene.graph;
    let body = graph.script::<CharacterBody>(tick.node)?;
    let (ground, up, (origin, _, step_lag)) = (body.ground()?, body.up(), body.drawn_place(1.0));
    if step_lag == 0.0 && (ground.point - body.feet()).norm() < 0.1 * *body.radius && ground.normal.dot(&up) > 0.999 {
        return None;
    }
    let (reach, stand) = (*body.height * MAX_DROP, origin + up * step_lag);
    let pace = across(body.own_velocity(), up).cap_magnitude(1.0);
    let stride = (pace * HALF_STRIDE + body.rotation() * Vec3::x() * HALF_STANCE * (1.0 - pace.norm())) * *body.height;
    let collision = tick.store.get_mut::<Collision>();
    let gaps = [stride, -stride].map(|side| {
        let hit = collision.level_ray(graph, body.filter(tick.node), stand + side + up * reach, up * -2.0 * reach);
        hit.filter(|hit| hit.distance > 0.0).map_or(0.0, |hit| hit.distance - reach)
    });
    Some(gaps[0].max(gaps[1]))
}

impl Sway {
    /// `velocity` is the body's own, over the ground.
    pub fn follow(&mut self, velocity: Vec3, leans: bool, up: Vec3, dt: f32) {
        let gained = across(velocity - std::mem::replace(&mut self.last_velocity, velocity), up);
        let target = if leans { (gained / dt / FULL_LEAN_AT).cap_magnitude(1.0) } else { Vec3::zeros() };
        let lean = spring(self.lean[0] - target, self.lean[1], LEAN_TIME, dt);
        let is_at_rest = lean.gap.amax().max(lean.rate.amax()) < AT_REST;
        self.lean = if is_at_rest { [target, Vec3::zeros()] } else { [target + lean.gap, lean.rate] };
        settle(&mut self.sink, 0.0, SINK_TIME, dt);
    }

    pub fn follow_ground(&mut self, tick: &mut Tick, stands: bool) {
        let target = if stands { gap_under(tick).unwrap_or(0.0) } else { 0.0 };
        self.drop = match (target - self.drop).abs() {
            gap if gap < AT_REST => target,
            _ => self.drop + (target - self.drop) * closing(DROP_TIME, tick.dt),
        };
    }

    /// `velocity` is in the body's frame, and none out of the water.
    pub fn dive_along(&mut self, velocity: Option<Vec3>, dt: f32) {
        let pitch = |it: Vec3| it.y.atan2(it.xz().norm()).to_degrees() * (it.xz().norm() / DIVES_AT).min(1.0);
        settle(&mut self.dive, velocity.map_or(0.0, pitch), DIVE_TIME, dt);
    }

    /// `view` is measured from the way that the body faces. With none the head goes back to the clip.
    pub fn look_along(&mut self, view: Option<View>, dt: f32) {
        let target = view.map_or(Vec2::zeros(), |view| {
            let yaw = wrap_degrees(view.yaw);
            // It gives up on what is behind, where the short way round changes sides.
            Vec2::new(yaw.clamp(-MAX_YAW, MAX_YAW), (view.pitch * PITCH_SHARE).clamp(-MAX_PITCH, MAX_PITCH))
                * ease((165.0 - yaw.abs()) / MAX_YAW)
        });
        let step = spring(self.look[0] - target, self.look[1], LOOK_TIME, dt);
        let is_at_rest = step.gap.amax().max(step.rate.amax()) < AT_REST;
        self.look = if is_at_rest { [target, Vec2::zeros()] } else { [target + step.gap, step.rate] };
    }

    pub fn land(&mut self, speed: f32) {
        self.sink[1] = GIVE * speed.clamp(0.0, MAX_FALL);
    }

    pub fn lean(&self) -> Vec3 {
        self.lean[0]
    }

    pub fn sink(&self) -> f32 {
        self.sink[0]
    }

    pub fn dive(&self) -> f32 {
        self.dive[0]
    }

    pub fn look(&self) -> Vec2 {
        self.look[0]
    }

    /// Tilts the hips about half their height by `lean`'s degrees, lowers them by a share of it, and turns them by `yaw`.
    pub fn lean_hips<B: Bones>(
        bones: &mut B,
        hips: B::Bone,
        (origin, facing): (Vec3, Quat),
        lean: Vec3,
        sink: f32,
        yaw: f32,
    ) {
        let (up, turn) = (facing * Vec3::y(), facing * yaw_rotation(yaw) * facing.inverse());
        let (arm, tilt) = (bones.position(hips) - origin, Quat::from_scaled_axis(up.cross(&lean).map(f32::to_radians)));
        let pivot = up * arm.dot(&up) / 2.0;
        bones.rotate(hips, tilt * turn);
        bones.put(hips, origin + pivot + tilt * (turn * arm - pivot) - 2.0 * pivot * sink);
    }
}
