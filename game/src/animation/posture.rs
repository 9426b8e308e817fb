//! Moves the hips over feet that stay where they are: leaning, sinking into a landing, and trailing a turn.

use super::{
    limb::{Limb, MAX_STRAY},
    stepping::FootTurn,
    sway::Sway,
};
use crate::{prelude::*, support::nodes::yaw_rotation};

/// In leg lengths: how high a foot steps, and how far the hips go over the other.
const STEP_HEIGHT: f32 = 0.08;
const WEIGHT_SHIFT: f32 = 0.035;
/// Less than this, in degrees or hundredths of a leg, cannot be seen.
const UNSEEN: f32 = 0.02;

pub(super) struct Posture {
    pub feet: [FootTurn; 2],
    /// Toward where it leans in the world, in degrees.
    pub lean: Vec3,
    /// As a share of the hips' height.
    pub sink: f32,
}

impl Posture {
    /// Returns the degrees that the hips are left behind the body's yaw, and the metres that they are lowered for the legs to reach.
    pub fn apply(&self, graph: &mut Graph, character: Handle<Node>, hips: Handle<Node>, legs: [Limb; 2]) -> (f32, f32) {
        let feet = self.feet;
        let stepped = feet.iter().map(|foot| foot.yaw.abs() + foot.lift).sum::<f32>();
        if self.lean.norm() + 100.0 * self.sink.abs() + stepped < UNSEEN {
            return (0.0, 0.0);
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
        Sway::lean_hips(graph, hips, (origin, facing), self.lean, self.sink, yaw);
        let shift = turn(yaw) * facing * Vec3::x() * (feet[1].lift - feet[0].lift) * WEIGHT_SHIFT * length;
        if shift != Vec3::zeros() {
            graph.move_to(hips, graph.world_position(hips) + shift);
        }
        let slack = [0, 1].map(|foot| legs[foot].slack(graph, goals[foot].0, goals[foot].2, up));
        let lowered = (-slack[0].min(slack[1])).clamp(0.0, MAX_STRAY);
        graph.move_to(hips, graph.world_position(hips) - up * lowered);
        for ((leg, foot), (place, rotation, _)) in legs.into_iter().zip(feet).zip(goals) {
            graph.turn(leg.upper, turn(foot.yaw - yaw));
            leg.reach(graph, place);
            graph.turn(leg.end, rotation * graph.world_rotation(leg.end).inverse());
        }
        (yaw, lowered)
    }
}
