//! Points the upper body and its gun along the view.

use super::limb::Limb;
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

/// How fully the upper-body layer, and the layer that carries a gun, show.
#[derive(Clone, Default, Visit)]
pub(super) struct Weights {
    pub weight: f32,
    pub carry_weight: f32,
    /// How fully the spine follows the view's pitch and its yaw. A blow goes the way the body faces.
    pub aim_weight: f32,
    pub twist_weight: f32,
    /// How fully the barrel is trued, and the off hand holds the gun.
    pub barrel_weight: f32,
    pub grip_weight: f32,
}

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
    pub fn twist_legs(&self, graph: &mut Graph, facing: Quat, degrees: f32) {
        let turn = facing * yaw_rotation(degrees) * facing.inverse();
        graph.turn(self.hips, turn);
        graph.turn(self.spine, turn.inverse());
    }

    /// Turns the chest by some degrees, as far as the waist allows.
    pub fn twist_chest(&self, graph: &mut Graph, facing: Quat, degrees: f32) {
        let half = facing * yaw_rotation(degrees.clamp(-MOST_TWIST, MOST_TWIST) / 2.0) * facing.inverse();
        [self.spine, self.chest].into_iter().for_each(|bone| graph.turn(bone, half));
    }

    /// Upper-body clips are made over still hips. This takes out what the legs' clip does to them.
    /// A gun at ease leaves their lean in, so that a crouch stays low.
    pub fn steady(&self, graph: &mut Graph, facing: Quat, upper: &Weights) {
        let undo = self.hips_at_rest * graph.world_rotation(self.hips).inverse() * facing;
        let squared = yaw_rotation(yaw_of(undo * Vec3::x()) - 90.0);
        let at_ease = blend(Quat::identity(), squared, ease(upper.carry_weight));
        graph.turn(self.spine, facing * blend(at_ease, undo, ease(upper.weight)) * facing.inverse());
    }

    /// Bends the spine to the view, which is measured from the way that the body faces, and then by whatever
    /// the barrel still misses it by.
    pub fn aim(&self, graph: &mut Graph, facing: Quat, view: View, gun: Handle<Node>, upper: &Weights) {
        let twist = wrap_degrees(view.yaw);
        // It fades out toward straight behind, where the short way round changes sides.
        let twist = twist.clamp(-MOST_TWIST, MOST_TWIST) * ease((180.0 - twist.abs()) / MOST_TWIST);
        let view = View { yaw: twist * ease(upper.twist_weight), pitch: view.pitch * ease(upper.aim_weight) };
        for bone in [self.spine, self.chest] {
            turn_by_share(graph, bone, facing * view.rotation() * facing.inverse(), 0.5);
        }
        if graph.is_within(gun, self.chest) {
            let miss = arc(graph.world_rotation(gun) * Vec3::z(), facing * view.direction());
            turn_by_share(graph, self.chest, miss, ease(upper.barrel_weight));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Arm {
    pub limb: Limb,
    pub palm: Handle<Node>,
}

impl Arm {
    /// The palm is a child of the wrist.
    pub fn of_palm(graph: &Graph, palm: Handle<Node>) -> Option<Self> {
        Some(Self { limb: Limb::ending_at(graph, graph[palm].parent())?, palm })
    }

    pub fn hold(&self, graph: &mut Graph, grip: Handle<Node>, weight: f32) {
        let miss = graph.world_position(grip) - graph.world_position(self.palm);
        self.limb.reach(graph, graph.world_position(self.limb.end) + miss.cap_magnitude(MOST_REACH) * weight);
    }
}
