//! Turns the head to look where the view does.

use super::armature::Bones;
use crate::{character::View, prelude::*, support::nodes::blend};

/// The share of a turn that is made at the base of the neck.
const NECK_SHARE: f32 = 0.4;

pub(super) struct Head<Bone = Handle<Node>> {
    pub head: Bone,
    pub neck: Option<Bone>,
}

impl Head {
    /// The neck is the bone under the head, if that is between it and the chest.
    pub fn find(graph: &Graph, head: Handle<Node>, chest: Option<Handle<Node>>) -> Self {
        let below = graph[head].parent();
        Self { head, neck: chest.filter(|chest| below != *chest && graph.is_within(below, *chest)).map(|_| below) }
    }
}

impl<Bone: Copy> Head<Bone> {
    /// `look` is a yaw and a pitch from the way that the body faces, in degrees.
    pub fn look(&self, bones: &mut impl Bones<Bone = Bone>, facing: Quat, look: Vec2) {
        if look.norm() <= 0.02 {
            return;
        }
        let mut turn = facing * View { yaw: look.x, pitch: look.y }.rotation() * facing.inverse();
        if let Some(neck) = self.neck {
            let below = blend(Quat::identity(), turn, NECK_SHARE);
            bones.rotate(neck, below);
            turn *= below.inverse();
        }
        bones.rotate(self.head, turn);
    }
}
