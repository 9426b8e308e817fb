//! Gives each new character the clips of its kind, and ties its hit boxes to its pose.

use super::{
    animator::{stand_of, CharacterAnimator, NewCharacters},
    clip_set::ClipSet,
};
use crate::{
    character::PlayerMovement,
    combat::{HitBoxes, Mount},
    prelude::*,
};
use fyrox::fxhash::FxHashMap;
use std::sync::Arc;

/// Clips carry the hips, and a tick the body, less than this many metres.
const SLACK: f32 = 0.5;

/// By `ClipSet::key`. None for a machine that has no base layer.
#[derive(Default)]
struct Kinds(FxHashMap<u64, Option<Arc<ClipSet>>>);

impl SceneState for Kinds {}

impl SceneState for NewCharacters {
    // A system, as one that is loaded asleep can be shot before its own scripts run.
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, |tick| {
        for character in std::mem::take(&mut tick.store.get_mut::<Self>().0) {
            tick.node = character;
            if let Err((field, cure)) = give_clip_set(tick) {
                tick.complain(field, cure);
            }
        }
        let graph = &tick.scene.graph;
        tick.store.get_mut::<HitBoxes>().mount_new(graph, |part| mount_of(graph, part));
    })];
}

fn give_clip_set(tick: &mut Tick) -> Result<(), (&'static str, String)> {
    let graph = &tick.scene.graph;
    let Some(animator) = graph.script::<CharacterAnimator>(tick.node) else { return Ok(()) };
    let (stand, machine, tuning) = (stand_of(graph, tick.node), *animator.machine, animator.tuning());
    let key = ClipSet::key(graph, stand, machine, &tuning).ok_or_else(|| {
        let cure = "nothing is animated; assign a state machine that has an animation player";
        ("CharacterAnimator.machine", cure.to_owned())
    })?;
    let Kinds(kinds) = tick.store.get_mut();
    let set = kinds.entry(key).or_insert_with(|| ClipSet::read(graph, stand, machine, &tuning).map(Arc::new));
    let set = set.clone().ok_or_else(|| {
        let cure =
            format!("the machine has no layer named {:?}; enter its first layer's name", *tuning.states.base_layer);
        ("CharacterAnimator.states.base_layer", cure)
    })?;
    if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
        movement.set_clips(set.motions.clone());
    }
    if let Some(animator) = tick.sibling_mut::<CharacterAnimator>() {
        animator.set_clip_set(set);
    }
    Ok(())
}

fn mount_of(graph: &Graph, part: Handle<Node>) -> Option<Mount> {
    let (character, animator) = graph.script_above::<CharacterAnimator>(part)?;
    let stand = Some(stand_of(graph, character)).filter(|stand| graph.is_within(part, *stand))?;
    let armature = &animator.clip_set()?.armature;
    let (bone, node) = armature.bone_above(graph, stand, part);
    let beyond = graph.world_position(part).metric_distance(&graph.world_position(node));
    let reach = armature.chain_to(bone).length() + beyond + SLACK;
    Some(Mount { character, bone, node, reach, locate: CharacterAnimator::locate })
}
