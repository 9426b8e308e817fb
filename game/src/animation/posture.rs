//! Moves the hips over feet that stay where they are: leaning, sinking into a landing, and trailing a turn.

use super::{limb::Limb, stepping::Stepping};
use crate::{
    nodes::{across, yaw_rotation},
    prelude::*,
    smoothing::spring,
};

/// The lean is full at this acceleration, in metres a second squared.
const FULL_LEAN_AT: f32 = 15.0;
/// Seconds for the lean to follow, and for the knees to take up a landing.
const LEAN_TIME: f32 = 0.18;
const SINK_TIME: f32 = 0.2;
/// The hips sink by this share of their height a second for each metre a second of a fall, up to `MOST_FALL`.
const GIVE: f32 = 0.4;
const MOST_FALL: f32 = 16.0;
/// Seconds for a swimmer to pitch along its way, and the speed from which it does, in metres a second.
const DIVE_TIME: f32 = 0.3;
const DIVES_AT: f32 = 1.0;
/// In leg lengths: how high a foot steps, and how far the hips go over the other.
const STEP_HEIGHT: f32 = 0.08;
const WEIGHT_SHIFT: f32 = 0.035;
/// Less than this, in degrees or hundredths of a leg, cannot be seen.
const UNSEEN: f32 = 0.02;

#[derive(Clone, Default, Visit)]
pub(super) struct Posture {
    pub stepping: Stepping,
    last_velocity: Vec3,
    /// Toward where it leans in the world, as a share of the most; and its rate.
    lean: [Vec3; 2],
    /// As a share of the hips' height; and its rate.
    sink: [f32; 2],
    /// In degrees, upward; and its rate.
    dive: [f32; 2],
}

impl Posture {
    /// `velocity` is the body's own, over the ground.
    pub fn follow(&mut self, velocity: Vec3, leans: bool, up: Vec3, dt: f32) {
        let gained = across(velocity - std::mem::replace(&mut self.last_velocity, velocity), up);
        let target = (gained / dt / FULL_LEAN_AT).cap_magnitude(1.0) * f32::from(leans);
        let lean = spring(self.lean[0] - target, self.lean[1], LEAN_TIME, dt);
        let sink = spring(self.sink[0], self.sink[1], SINK_TIME, dt);
        (self.lean, self.sink) = ([target + lean.gap, lean.rate], [sink.gap, sink.rate]);
    }

    /// Returns the degrees that a swimmer is pitched upward. `velocity` is in its frame, and none out of the water.
    pub fn dive(&mut self, velocity: Option<Vec3>, dt: f32) -> f32 {
        let pitch = |it: Vec3| it.y.atan2(it.xz().norm()).to_degrees() * (it.xz().norm() / DIVES_AT).min(1.0);
        let target = velocity.map_or(0.0, pitch);
        let step = spring(self.dive[0] - target, self.dive[1], DIVE_TIME, dt);
        self.dive = [target + step.gap, step.rate];
        self.dive[0] * f32::from(self.dive[0].abs() > UNSEEN)
    }

    pub fn land(&mut self, speed: f32) {
        self.sink[1] = GIVE * speed.clamp(0.0, MOST_FALL);
    }

    /// Returns the degrees that the hips are left behind the body's yaw.
    pub fn apply(
        &self,
        graph: &mut Graph,
        character: Handle<Node>,
        hips: Handle<Node>,
        legs: [Limb; 2],
        most_lean: f32,
    ) -> f32 {
        let (feet, lean) = (self.stepping.feet, self.lean[0] * most_lean);
        let stepped = feet.iter().map(|foot| foot.yaw.abs() + foot.lift).sum::<f32>();
        if lean.norm() + 100.0 * self.sink[0].abs() + stepped < UNSEEN {
            return 0.0;
        }
        let (origin, facing) = (graph.world_position(character), graph.world_rotation(character));
        let (up, turn) = (facing * Vec3::y(), |yaw: f32| facing * yaw_rotation(yaw) * facing.inverse());
        let length = legs[0].range(graph).1;
        let goals = [0, 1].map(|foot| {
            let (end, turn) = (legs[foot].end, turn(feet[foot].yaw));
            let place =
                origin + turn * (graph.world_position(end) - origin) + up * feet[foot].lift * STEP_HEIGHT * length;
            (place, turn * graph.world_rotation(end), legs[foot].span(graph))
        });

        let yaw = (feet[0].yaw + feet[1].yaw) / 2.0;
        let (arm, tilt) =
            (graph.world_position(hips) - origin, Quat::from_scaled_axis(up.cross(&lean).map(f32::to_radians)));
        let pivot = up * arm.dot(&up) / 2.0;
        let shift = turn(yaw) * facing * Vec3::x() * (feet[1].lift - feet[0].lift) * WEIGHT_SHIFT;
        graph.turn(hips, tilt * turn(yaw));
        graph.move_to(
            hips,
            origin + pivot + tilt * (turn(yaw) * arm - pivot) + shift * length - 2.0 * pivot * self.sink[0],
        );
        let slack = [0, 1].map(|foot| legs[foot].slack(graph, goals[foot].0, goals[foot].2, up));
        graph.move_to(hips, graph.world_position(hips) + up * slack[0].min(slack[1]).clamp(-length / 2.0, 0.0));
        for ((leg, foot), (place, rotation, _)) in legs.into_iter().zip(feet).zip(goals) {
            graph.turn(leg.upper, turn(foot.yaw - yaw));
            leg.reach(graph, place);
            graph.turn(leg.end, rotation * graph.world_rotation(leg.end).inverse());
        }
        yaw
    }
}
