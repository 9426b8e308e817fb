//! This folder's scripts, with their states, check rules and gizmos.

use super::{
    deathmatch::{NO_POINTS, NO_SOLDIER},
    goal::NO_CHALLENGE,
    Challenge, Deathmatch, Goal, LocalPlayers, RigPad,
};
use crate::{
    prelude::*,
    registry::{Inspection, Pen, Reading, Registry},
};
use fyrox::resource::model::ModelResource;

pub(crate) fn register(kit: &Registry) {
    kit.add::<Goal>("Goal").state().source().no_plain_fields().check(check_goal).gizmo(|pen| pen.sensors(Pen::PATH));
    kit.add::<Challenge>("Challenge").words(&["objective"]).state().no_plain_fields().check(|it| it.require_layout());
    kit.add::<Deathmatch>("Deathmatch").state().no_plain_fields().check(check_deathmatch).gizmo(draw_spawn_points);
    kit.add::<LocalPlayers>("LocalPlayers").no_plain_fields();
    kit.add::<RigPad>("RigPad").no_plain_fields().check(check_rig_pad).gizmo(|pen| pen.sensors(Pen::PATH));
}

fn check_goal(it: &mut Inspection) {
    let script = it.script;
    if script.sibling("Stats").or(script.sibling("Spawner")).is_none() {
        it.require_trigger();
    }
    // A scene with no player is a prefab, whose Challenge is elsewhere.
    let has = |kind| script.graph.pair_iter().any(|(node, _)| Reading::find(script.graph, node, kind).is_some());
    it.require(has("Challenge") || !has("PlayerController"), "", NO_CHALLENGE);
}

fn check_deathmatch(it: &mut Inspection) {
    let script = it.script;
    it.require_layout();
    it.require(!script.graph[script.node].children().is_empty(), "", NO_POINTS);
    let has_soldier = script.get::<Option<ModelResource>>("soldier").is_some();
    it.require(has_soldier || script.get::<u32>("places") == 0, "soldier", NO_SOLDIER);
}

fn draw_spawn_points(pen: &mut Pen) {
    for point in pen.script.graph[pen.script.node].children() {
        pen.spot(*point, Pen::BODY);
    }
}

fn check_rig_pad(it: &mut Inspection) {
    it.require_trigger();
    it.require_prefab("rig");
}
