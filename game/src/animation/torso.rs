//! Points the upper body and its gun along the view.

use super::{armature::Bones, limb::Limb};
use crate::{
    character::View,
    prelude::*,
    support::nodes::{arc, blend, yaw_of, yaw_rotation},
    support::smoothing::{ease, wrap_degrees},
};

/// The waist twists at most this many degrees toward a view that the body has not yet turned to.
const MAX_TWIST: f32 = 70.0;
/// Hit boxes know nothing of the barrel, so the chest turns at most this many degrees for it.
const MAX_TRUING: f32 = 3.0;

/// The off hand goes at most this many metres out of its way. While a gun is still coming up it
/// is farther, and the elbow would snap straight.
const MAX_REACH: f32 = 0.1;

/// How fully the upper-body layer, and the layer that carries a gun, show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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

impl Weights {
    pub fn scaled(self, share: f32) -> Self {
        Self {
            weight: self.weight * share,
            carry_weight: self.carry_weight * share,
            aim_weight: self.aim_weight * share,
            twist_weight: self.twist_weight * share,
            barrel_weight: self.barrel_weight * share,
            grip_weight: self.grip_weight * share,
        }
    }

    fn is_busy(&self) -> bool {
        self.weight + self.carry_weight > 0.0
    }
}

pub(super) struct Torso<Bone = Handle<Node>> {
    pub hips: Bone,
    pub spine: Bone,
    pub chest: Bone,
    /// The hips' rotation at rest, in the character's space.
    pub hips_at_rest: Quat,
}

impl<Bone: Copy> Torso<Bone> {
    /// Steadies the spine over the hips, turns the legs by `twist` degrees, and pitches a swimmer by `dive`.
    pub fn set_hips(&self, bones: &mut impl Bones<Bone = Bone>, facing: Quat, upper: &Weights, twist: f32, dive: f32) {
        if upper.is_busy() {
            self.steady(bones, facing, upper);
        }
        if twist != 0.0 {
            let turn = facing * yaw_rotation(twist) * facing.inverse();
            bones.rotate(self.hips, turn);
            bones.rotate(self.spine, turn.inverse());
        }
        if dive != 0.0 {
            bones.rotate(self.hips, facing * View { yaw: 0.0, pitch: dive }.rotation() * facing.inverse());
        }
    }

    /// Upper-body clips are made over still hips. This takes out what the legs' clip does to them.
    /// A gun at ease leaves their lean in, so that a crouch stays low.
    fn steady(&self, bones: &mut impl Bones<Bone = Bone>, facing: Quat, upper: &Weights) {
        let undo = self.hips_at_rest * bones.rotation(self.hips).inverse() * facing;
        let squared = yaw_rotation(yaw_of(undo * Vec3::x()) - 90.0);
        let at_ease = blend(Quat::identity(), squared, ease(upper.carry_weight));
        bones.rotate(self.spine, facing * blend(at_ease, undo, ease(upper.weight)) * facing.inverse());
    }

    /// Bends the spine to the view, which is measured from the way that the body faces. Returns how far it was bent.
    pub fn aim(&self, bones: &mut impl Bones<Bone = Bone>, facing: Quat, view: View, upper: &Weights) -> View {
        if !upper.is_busy() {
            return View::default();
        }
        let twist = wrap_degrees(view.yaw);
        // It fades out toward straight behind, where the short way round changes sides.
        let twist = twist.clamp(-MAX_TWIST, MAX_TWIST) * ease((180.0 - twist.abs()) / MAX_TWIST);
        let view = View { yaw: twist * ease(upper.twist_weight), pitch: view.pitch * ease(upper.aim_weight) };
        for bone in [self.spine, self.chest] {
            bones.rotate(bone, blend(Quat::identity(), facing * view.rotation() * facing.inverse(), 0.5));
        }
        view
    }

    /// Turns the chest by some degrees, as far as the waist allows.
    pub fn twist_chest(&self, bones: &mut impl Bones<Bone = Bone>, facing: Quat, degrees: f32) {
        if degrees != 0.0 {
            let half = facing * yaw_rotation(degrees.clamp(-MAX_TWIST, MAX_TWIST) / 2.0) * facing.inverse();
            bones.rotate(self.spine, half);
            bones.rotate(self.chest, half);
        }
    }
}

impl Torso {
    /// Takes out whatever the barrel still misses the view by: a little at the chest, and the rest at the shoulders.
    pub fn true_barrel(
        &self,
        graph: &mut Graph,
        aim: Vec3,
        gun: Handle<Node>,
        arms: [Option<Arm>; 2],
        upper: &Weights,
    ) {
        if upper.is_busy() && graph.is_within(gun, self.chest) {
            let miss =
                blend(Quat::identity(), arc(graph.world_rotation(gun) * Vec3::z(), aim), ease(upper.barrel_weight));
            let shoulders = arms.into_iter().flatten().map(|arm| arm.limb.upper);
            if !shoulders.clone().any(|shoulder| graph.is_within(gun, shoulder)) {
                return graph.turn(self.chest, miss);
            }
            let at_chest = Quat::from_scaled_axis(miss.scaled_axis().cap_magnitude(MAX_TRUING.to_radians()));
            graph.turn(self.chest, at_chest);
            for shoulder in shoulders {
                graph.turn(shoulder, miss * at_chest.inverse());
            }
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

    /// None for an arm with no elbow, which would take the back for its upper bone.
    pub fn of_chest(graph: &Graph, palm: Handle<Node>, chest: Handle<Node>) -> Option<Self> {
        Self::of_palm(graph, palm).filter(|arm| arm.limb.upper != chest && graph.is_within(arm.limb.upper, chest))
    }

    pub fn hold(&self, graph: &mut Graph, grip: Handle<Node>, weight: f32) {
        let miss = graph.world_position(grip) - graph.world_position(self.palm);
        self.limb.reach(graph, graph.world_position(self.limb.end) + miss.cap_magnitude(MAX_REACH) * weight);
    }
}
