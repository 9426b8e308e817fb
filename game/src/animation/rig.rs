//! Finds an animator's layers, gaits and bones by name, once.

use super::{
    feet::Feet,
    gait::{Gait, Measurer},
    head::Head,
    layer::{Layer, Playback, Request},
    limb::Limb,
    names::{BoneNames, Tuning},
    skeleton::Skeleton,
    torso::{Arm, Torso},
};
use crate::{prelude::*, smoothing::ease};
use fyrox::scene::animation::{Animation, AnimationPoseExt};

pub(super) struct Rig {
    pub base: Layer,
    pub carry: Option<Layer>,
    pub upper: Option<Layer>,
    pub walk: Option<Gait>,
    pub crouch_walk: Option<Gait>,
    pub has_stop: bool,
    pub has_hard_landing: bool,
    /// For a blow from the front, the left, behind and the right, and from nowhere.
    pub flinches: [Handle<Animation>; 5],
    pub deaths: [Handle<Animation>; 5],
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

fn find_by_side(playback: &Playback, layer: Option<&Layer>, state: &str) -> [Handle<Animation>; 5] {
    let plain = layer.and_then(|layer| layer.clip_of(&playback.machine, state)).unwrap_or_default();
    ["_f", "_l", "_b", "_r", ""].map(|side| {
        let name = playback.clips.try_get(plain).ok().map(|clip| format!("{}{side}", clip.name()));
        name.and_then(|name| playback.clips.find_by_name_ref(name)).map_or(plain, |(clip, _)| clip)
    })
}

/// A field that is left at its `usual` name is no mistake on a skeleton that has no such bone.
fn find_optional_bone(tick: &mut Tick, field: &str, name: &str, usual: &str) -> Option<Handle<Node>> {
    let is_absent = name == usual && tick.scene.graph.find_by_name(tick.node, name).is_none();
    find_bone(tick, field, if is_absent { "" } else { name })
}

fn find_head(tick: &mut Tick, name: &str, chest: Option<Handle<Node>>) -> Option<Head> {
    let head = find_optional_bone(tick, "head", name, &BoneNames::default().head)?;
    let (graph, below) = (&tick.scene.graph, tick.scene.graph[head].parent());
    Some(Head::new(head, chest.filter(|chest| below != *chest && graph.is_within(below, *chest)).map(|_| below)))
}

/// Plays what is asked of a layer above the base, if anything, and gives the layer its weight.
pub(super) fn play_over(
    layer: &mut Layer,
    skeleton: &mut Skeleton,
    playback: &mut Playback,
    request: Option<Request>,
    weight: f32,
) {
    if request.is_some_and(|request| layer.play(playback, request)) {
        skeleton.note_cut(playback.machine.layers()[layer.index].mask());
    }
    playback.machine.layers_mut()[layer.index].set_weight(ease(weight));
}

impl Rig {
    pub fn is_gait(&self, clip: Handle<Animation>) -> bool {
        self.walk.iter().chain(&self.crouch_walk).any(|gait| gait.has(clip))
    }

    pub fn find(tuning: &Tuning, tick: &mut Tick, playback: &mut Playback) -> Option<Self> {
        let (bones, names) = (tuning.bones, tuning.states);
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
        let Some(mut base) = Layer::find(machine, &names.base_layer, &base_states) else {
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
        let [has_stop, has_hard_landing] = [&names.stop, &names.hard_land].map(|name| base.adopt(playback, name));
        let flinches = find_by_side(playback, upper.as_ref(), &names.hit);
        let deaths = find_by_side(playback, Some(&base), &names.death);

        let hips = find_bone(tick, "hips", &bones.hips);
        let back = find_bone(tick, "spine", &bones.spine).zip(find_bone(tick, "chest", &bones.chest));
        let ankles =
            find_bone(tick, "left_foot", &bones.left_foot).zip(find_bone(tick, "right_foot", &bones.right_foot));
        let head = find_head(tick, &bones.head, back.map(|(_, chest)| chest));
        let palm = find_bone(tick, "off_hand", &bones.off_hand);
        let usual = BoneNames::default();
        let palms =
            [("left_palm", &bones.left_palm, usual.left_palm), ("right_palm", &bones.right_palm, usual.right_palm)]
                .map(|(field, name, usual)| find_optional_bone(tick, field, name, &usual));

        let (character, graph) = (tick.node, &mut tick.scene.graph);
        let mut gait = |state: &str| {
            let measurer = Measurer { graph, character, feet: ankles?.into() };
            Gait::of_state(playback, base.index, state, &names.footstep_signal, measurer)
        };
        let (walk, crouch_walk) = (gait(&names.walk), gait(&names.crouch_walk));
        pose_as(graph, playback, &base, &names.idle);

        let legs =
            ankles.and_then(|(left, right)| Some([Limb::ending_at(graph, left)?, Limb::ending_at(graph, right)?]));
        let off_hand = palm.and_then(|palm| Arm::of_palm(graph, palm));
        // An arm with no elbow would take the back for its upper bone.
        let is_whole = |arm: &Arm| {
            back.is_some_and(|(_, chest)| arm.limb.upper != chest && graph.is_within(arm.limb.upper, chest))
        };
        let arms = palms.map(|palm| Arm::of_palm(graph, palm?).filter(is_whole));
        let torso = hips.zip(back).map(|(hips, (spine, chest))| Torso {
            hips,
            spine,
            chest,
            hips_at_rest: graph.world_rotation(character).inverse() * graph.world_rotation(hips),
        });
        let limbs = legs
            .iter()
            .flatten()
            .chain(off_hand.iter().chain(arms.iter().flatten()).map(|arm| &arm.limb))
            .flat_map(|limb| limb.bones());
        let adjusted = limbs.chain(hips).chain(back.into_iter().flat_map(<[_; 2]>::from));
        let adjusted = adjusted.chain(head.iter().flat_map(|head| head.neck.into_iter().chain([head.head])));
        let skeleton = Skeleton::new(graph, &playback.clips, adjusted);
        let feet = hips.zip(legs).map(|(hips, legs)| Feet::new(graph, character, hips, legs));
        Some(Self {
            base,
            carry,
            upper,
            walk,
            crouch_walk,
            has_stop,
            has_hard_landing,
            flinches,
            deaths,
            skeleton,
            head,
            feet,
            torso,
            off_hand,
            arms,
        })
    }
}
