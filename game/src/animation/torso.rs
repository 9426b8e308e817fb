//! Points the upper body and its gun along the view.

use super::{limb::Limb, upper::UpperMemory};
use crate::{
    character::View,
    nodes::{arc, blend, yaw_of, yaw_rotation},
    prelude::*,
    smoothing::{ease, wrap_degrees},
};

/// The waist twists at most this many degrees toward a view that the body has not yet turned to.
const MOST_TWIST: f32 = 70.0;

/// The off hand goes at most this many metres out of its way. While a gun is still coming up it
/// is farther, and the elbow would snap straight.
const MOST_REACH: f32 = 0.1;

pub(super) struct Torso {
    pub hips: Handle<Node>,
    pub spine: Handle<Node>,
    pub chest: Handle<Node>,
    /// The hips' rotation at rest, in the character's space.
    pub hips_at_rest: Quat,
}

fn turn_by_share(graph: &mut Graph, bone: Handle<Node>, rotation: Quat, share: f32) {
    graph.turn(bone, blend(Quat::identity(), rotation, share));
}

impl Torso {
    /// Turns the legs by some degrees, and leaves the chest facing as it was.
    pub fn twist_legs(&self, graph: &mut Graph, degrees: f32) {
        graph.turn(self.hips, yaw_rotation(degrees));
        graph.turn(self.spine, yaw_rotation(-degrees));
    }

    /// Upper-body clips are made over still hips. This takes out what the legs' clip does to them.
    /// A gun at ease leaves their lean in, so that a crouch stays low.
    pub fn steady(&self, graph: &mut Graph, facing: Quat, upper: &UpperMemory) {
        let undo = facing * self.hips_at_rest * graph.world_rotation(self.hips).inverse();
        let squared = yaw_rotation(yaw_of(undo * facing * Vec3::x()) - yaw_of(facing * Vec3::x()));
        let at_ease = blend(Quat::identity(), squared, ease(upper.carry_weight));
        graph.turn(self.spine, blend(at_ease, undo, ease(upper.weight)));
    }

    /// Bends the spine to the view, and then by whatever the barrel still misses it by.
    pub fn aim(&self, graph: &mut Graph, facing: Quat, view: View, gun: Handle<Node>, upper: &UpperMemory) {
        let yaw = yaw_of(facing * Vec3::z());
        let twist = wrap_degrees(view.yaw - yaw);
        // It fades out toward straight behind, where the short way round changes sides.
        let twist = twist.clamp(-MOST_TWIST, MOST_TWIST) * ease((180.0 - twist.abs()) / MOST_TWIST);
        let view = View { yaw: yaw + twist * ease(upper.twist_weight), pitch: view.pitch * ease(upper.aim_weight) };
        for bone in [self.spine, self.chest] {
            turn_by_share(graph, bone, view.rotation() * facing.inverse(), 0.5);
        }
        if graph.is_within(gun, self.chest) {
            let miss = arc(graph.world_rotation(gun) * Vec3::z(), view.direction());
            turn_by_share(graph, self.chest, miss, ease(upper.barrel_weight));
        }
    }
}

pub(super) struct OffHand {
    pub arm: Limb,
    pub palm: Handle<Node>,
}

impl OffHand {
    pub fn hold(&self, graph: &mut Graph, grip: Handle<Node>, weight: f32) {
        let miss = graph.world_position(grip) - graph.world_position(self.palm);
        self.arm.reach(graph, graph.world_position(self.arm.end) + miss.cap_magnitude(MOST_REACH) * weight);
    }
}
