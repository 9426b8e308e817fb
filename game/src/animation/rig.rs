//! Finds an animator's layers and bones by name, once.

use super::{
    clip_set::ClipSet,
    feet::Feet,
    head::Head,
    layer::{Layer, Playback},
    limb::Limb,
    names::{BoneNames, Tuning},
    skeleton::Skeleton,
    torso::{Arm, Torso},
};
use crate::prelude::*;
use fyrox::scene::animation::AnimationPoseExt;

pub(super) struct Rig {
    pub base: Layer,
    pub carry: Option<Layer>,
    pub upper: Option<Layer>,
    pub skeleton: Skeleton,
    pub head: Option<Head>,
    pub feet: Option<Feet>,
    pub torso: Option<Torso>,
    pub off_hand: Option<Arm>,
    pub arms: [Option<Arm>; 2],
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
fn pose_as(graph: &mut Graph, playback: &mut Playback, layer: &Layer, state: &str) -> Option<()> {
    let clip = playback.clips.try_get_mut(layer.clip_of(&playback.machine, state)?).ok()?;
    clip.rewind().tick(0.0);
    clip.pose().apply(graph);
    Some(())
}

/// A field that is left at its `usual` name is no mistake on a skeleton that has no such bone.
fn find_optional_bone(tick: &mut Tick, field: &str, name: &str, usual: &str) -> Option<Handle<Node>> {
    let is_absent = name == usual && tick.scene.graph.find_by_name(tick.node, name).is_none();
    find_bone(tick, field, if is_absent { "" } else { name })
}

impl Rig {
    pub fn find(tuning: &Tuning, set: &ClipSet, tick: &mut Tick, playback: &mut Playback) -> Option<Self> {
        let (bones, names) = (tuning.bones, tuning.states);
        let machine = &mut playback.machine;
        let base_states = [
            &names.idle,
            &names.walk,
            &names.crouch,
            &names.crouch_walk,
            &names.strafe_idle,
            &names.strafe,
            &names.jump,
            &names.fall,
            &names.land,
            &names.fly,
            &names.slide,
            &names.roll,
            &names.death,
        ];
        let base = Layer::find(machine, &names.base_layer, &base_states)?;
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
        let head = find_optional_bone(tick, "head", &bones.head, &BoneNames::default().head);
        let head = head.map(|head| Head::find(&tick.scene.graph, head, back.map(|(_, chest)| chest)));
        let palm = find_bone(tick, "off_hand", &bones.off_hand);
        let usual = BoneNames::default();
        let palms =
            [("left_palm", &bones.left_palm, usual.left_palm), ("right_palm", &bones.right_palm, usual.right_palm)]
                .map(|(field, name, usual)| find_optional_bone(tick, field, name, &usual));

        let (character, graph) = (tick.node, &mut tick.scene.graph);
        for (_, gait) in set.gaits.iter().flatten() {
            gait.prepare(playback, &set.clips, &names.footstep_signal);
        }
        pose_as(graph, playback, &base, &names.idle);

        let legs =
            ankles.and_then(|(left, right)| Some([Limb::ending_at(graph, left)?, Limb::ending_at(graph, right)?]));
        let off_hand = palm.and_then(|palm| Arm::of_palm(graph, palm));
        let arms = palms.map(|palm| Arm::of_chest(graph, palm?, back?.1));
        let hips_at_rest = set.torso.as_ref().map(|torso| torso.hips_at_rest).unwrap_or_default();
        let torso = hips.zip(back).map(|(hips, (spine, chest))| Torso { hips, spine, chest, hips_at_rest });
        let limbs = legs
            .iter()
            .flatten()
            .chain(off_hand.iter().chain(arms.iter().flatten()).map(|arm| &arm.limb))
            .flat_map(|limb| limb.bones());
        let adjusted = limbs.chain(hips).chain(back.into_iter().flat_map(<[_; 2]>::from));
        let adjusted = adjusted.chain(head.iter().flat_map(|head| head.neck.into_iter().chain([head.head])));
        let skeleton = Skeleton::new(graph, &playback.clips, adjusted);
        let feet = hips.zip(legs).map(|(hips, legs)| Feet::new(graph, character, hips, legs));
        Some(Self { base, carry, upper, skeleton, head, feet, torso, off_hand, arms })
    }
}
