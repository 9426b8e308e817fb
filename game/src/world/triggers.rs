//! What sets off the scripts of a level.

use super::scene_change::SceneChange;
use crate::{combat::Stats, input::Seats, prelude::*};

/// The players and their seats, but for those that are dead or on their way elsewhere.
pub(super) fn able_players<'a>(tick: &'a Tick) -> impl Iterator<Item = (usize, Handle<Node>)> + 'a {
    let (graph, change) = (&tick.scene.graph, tick.store.get::<SceneChange>());
    let seated = tick.store.get::<Seats>().into_iter().flat_map(|seats| seats.playing(graph));
    seated.map(|(index, seat)| (index, seat.player)).filter(move |(seat, player)| {
        graph.script(*player).is_none_or(Stats::is_alive) && !change.is_some_and(|change| change.is_travelling(*seat))
    })
}

/// The players that have just entered a sensor at or under the ticking node, or used the node.
pub(crate) fn set_off_by(tick: &Tick) -> Vec<Handle<Node>> {
    let has_touched = |player: &Handle<Node>| {
        tick.events().iter().any(|event| match *event {
            Event::TriggerEnter { character, trigger: node } | Event::Interact { character, target: node } => {
                character == *player && tick.scene.graph.is_within(node, tick.node)
            }
            _ => false,
        })
    };
    able_players(tick).map(|(_, player)| player).filter(has_touched).collect()
}
