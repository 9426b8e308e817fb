//! Finds an animator's layers, gaits and bones by name, once.

use super::{
    feet::Feet,
    gait::{Gait, Measurer},
    layer::{Layer, Playback},
    limb::Limb,
    skeleton::Skeleton,
    torso::{OffHand, Torso},
    CharacterAnimator,
};
use crate::prelude::*;
use fyrox::scene::animation::{absm::PoseNode, AnimationPoseExt};

pub(super) struct Rig {
    pub base: Layer,
    pub carry: Option<Layer>,
    pub upper: Option<Layer>,
    pub walk: Option<Gait>,
    pub crouch_walk: Option<Gait>,
    pub skeleton: Skeleton,
    pub feet: Option<Feet>,
    pub torso: Option<Torso>,
    pub off_hand: Option<OffHand>,
}

fn find_bone(tick: &mut Tick, field: &str, name: &str) -> Option<Handle<Node>> {
    let bone = tick.scene.graph.find_by_name(tick.node, name).filter(|_| !name.is_empty()).map(|(bone, _)| bone);
    if bone.is_none() && !name.is_empty() {
        tick.complain(
            &format!("CharacterAnimator.bones.{field}"),
            format!("no bone is named {name:?}; enter its name, or none"),
        );
    }
    bone
}

/// Poses the skeleton as the first frame of a state that plays one clip.
fn pose_as(graph: &mut Graph, playback: &mut Playback, layer: usize, state: &str) -> Option<()> {
    let layer = &playback.machine.layers()[layer];
    let PoseNode::PlayAnimation(player) = layer.nodes().try_borrow(layer.find_state_by_name_ref(state)?.1.root).ok()?
    else {
        return None;
    };
    let clip = playback.clips.try_get_mut(player.animation).ok()?;
    clip.rewind().tick(0.0);
    clip.pose().apply(graph);
    Some(())
}

impl Rig {
    pub fn find(animator: &CharacterAnimator, tick: &mut Tick, playback: &mut Playback) -> Option<Self> {
        let (bones, names) = (&animator.bones, &animator.states);
        let machine = &mut playback.machine;
        let base_states = [
            &names.idle,
            &names.walk,
            &names.crouch,
            &names.crouch_walk,
            &names.jump,
            &names.fall,
            &names.land,
            &names.fly,
            &names.slide,
            &names.roll,
            &names.death,
        ];
        let Some(base) = Layer::find(machine, &names.base_layer, &base_states) else {
            let cure = format!("the machine has no layer named {:?}; enter its first layer's name", *names.base_layer);
            tick.complain("CharacterAnimator.states.base_layer", cure);
            return None;
        };
        let carry = Layer::find(machine, &names.carry_layer, &[&names.carry]);
        let upper = Layer::find(
            machine,
            &names.upper_layer,
            &[&names.aim, &names.fire, &names.reload, &names.attack, &names.hit],
        );

        let hips = find_bone(tick, "hips", &bones.hips);
        let back = find_bone(tick, "spine", &bones.spine).zip(find_bone(tick, "chest", &bones.chest));
        let ankles =
            find_bone(tick, "left_foot", &bones.left_foot).zip(find_bone(tick, "right_foot", &bones.right_foot));
        let palm = find_bone(tick, "off_hand", &bones.off_hand);

        let (character, graph) = (tick.node, &mut tick.scene.graph);
        let mut gait = |state: &str| {
            let measurer = Measurer { graph, character, feet: ankles?.into() };
            Gait::of_state(playback, base.index, state, &names.footstep_signal, measurer)
        };
        let (walk, crouch_walk) = (gait(&names.walk), gait(&names.crouch_walk));
        pose_as(graph, playback, base.index, &names.idle);

        let legs =
            ankles.and_then(|(left, right)| Some([Limb::ending_at(graph, left)?, Limb::ending_at(graph, right)?]));
        let off_hand = palm.and_then(|palm| Some(OffHand { arm: Limb::ending_at(graph, graph[palm].parent())?, palm }));
        let torso = hips.zip(back).map(|(hips, (spine, chest))| Torso {
            hips,
            spine,
            chest,
            hips_at_rest: graph.world_rotation(character).inverse() * graph.world_rotation(hips),
        });
        let limbs = legs.iter().flatten().chain(off_hand.iter().map(|hand| &hand.arm)).flat_map(|limb| limb.bones());
        let adjusted = limbs.chain(hips).chain(back.into_iter().flat_map(<[_; 2]>::from));
        let skeleton = Skeleton::new(graph, &playback.clips, adjusted);
        let feet = hips.zip(legs).map(|(hips, legs)| Feet::new(hips, legs));
        Some(Self { base, carry, upper, walk, crouch_walk, skeleton, feet, torso, off_hand })
    }
}
