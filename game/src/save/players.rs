//! The players of a scene that has just loaded.

use crate::{
    character::{seat_player, CharacterBody, Place, PlayerController},
    combat::{Respawn, Stats},
    input::MAX_SEATS,
    prelude::*,
    state::Field,
};

pub(crate) fn is_guest(node: &Node) -> bool {
    node.try_get_script().is_some_and(|controller: &PlayerController| controller.guest.is_some())
}

/// A guest is one even while it is away, and so disabled.
pub(crate) fn players_in(graph: &Graph) -> Vec<Handle<Node>> {
    let is_player = |node: &Node| node.is_enabled() && node.has_script::<PlayerController>() || is_guest(node);
    let all = graph.pair_iter().filter(|(_, node)| is_player(node));
    all.map(|(player, _)| player).collect()
}

pub(super) fn remove_players(graph: &mut Graph) {
    while let Some(&player) = players_in(graph).first() {
        graph.remove_node(player);
    }
}

/// So that they are known before their first tick.
pub(crate) fn seat_players(scene: &mut Scene) {
    for player in players_in(&scene.graph) {
        seat_one(scene, player);
    }
}

/// Copies each whole player, so that users' own scripts and weapons come along as well.
pub(super) fn bring_players(from: &mut Scene, to: &mut Graph, place: Place) {
    let players = (0..MAX_SEATS).map(|seat| Conductor::of(from).player_of(seat)).collect::<Vec<_>>();
    let guests = players_in(&from.graph).into_iter().filter(|player| is_guest(&from.graph[*player]));
    let players: Vec<_> =
        players.into_iter().filter(|player| from.graph.is_valid_handle(*player)).chain(guests).collect();
    // Wires belong to a level, so the first takes over those of the player that it replaces.
    let mut wires = players_in(to).first().and_then(|it| to.script(*it)).map(|it: &Stats| it.targets.clone_inner());
    if !players.is_empty() {
        remove_players(to);
    }
    for player in players {
        let (copy, _) = from.graph.copy_node(player, to, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {});
        if let Some(body) = to.script_mut::<CharacterBody>(copy) {
            body.enter_scene();
        }
        if let Some(respawn) = to.script_mut::<Respawn>(copy) {
            respawn.take_checkpoint_of(&Respawn::default());
        }
        if let Some(stats) = to.script_mut::<Stats>(copy) {
            stats.targets.write(wires.take().unwrap_or_default());
        }
        place.put(to, copy);
    }
}

/// As `seat_player`, between two updates.
pub(crate) fn seat_one(scene: &mut Scene, player: Handle<Node>) {
    let mut store = std::mem::take(Conductor::of(scene).store_mut());
    seat_player(&scene.graph, &mut store, player);
    *Conductor::of(scene).store_mut() = store;
}
