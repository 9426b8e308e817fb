//! What sets off the scripts of a level.

use super::scene_change::SceneChange;
use crate::{collision::Collision, combat::is_alive, input::Seats, prelude::*};
use fyrox::scene::collider::Collider;

/// The players and their seats, but for those that are dead or on their way elsewhere.
pub(super) fn able_players<'a>(tick: &'a Tick) -> impl Iterator<Item = (usize, Handle<Node>)> + 'a {
    let (graph, change) = (&tick.scene.graph, tick.store.get::<SceneChange>());
    let seated = tick.store.get::<Seats>().into_iter().flat_map(|seats| seats.participants(graph));
    seated.map(|(index, it)| (index, it.player)).filter(move |(seat, player)| {
        is_alive(graph, *player) && !change.is_some_and(|change| change.is_travelling(*seat))
    })
}

impl Tick<'_> {
    /// The living players that have just entered a sensor at or under the running script's node, or used a `Usable` there.
    pub fn set_off_by(&self) -> Vec<Handle<Node>> {
        able_players(self).map(|(_, player)| player).filter(|player| self.is_set_off_by(*player)).collect()
    }

    pub(super) fn is_set_off_by(&self, player: Handle<Node>) -> bool {
        self.events().iter().any(|event| match *event {
            Event::TriggerEnter { character, trigger: node } | Event::Interact { character, target: node } => {
                character == player && self.scene.graph.is_within(node, self.node)
            }
            _ => false,
        })
    }

    /// The living players that have just used a `Usable` on the running script's node.
    pub fn users(&self) -> Vec<Handle<Node>> {
        let has_used = |player| self.events().contains(&Event::Interact { character: player, target: self.node });
        able_players(self).map(|(_, player)| player).filter(|player| has_used(*player)).collect()
    }

    /// The characters and dynamic bodies that are in a sensor at or under the running script's node, each once.
    pub fn bodies_in_trigger(&mut self) -> Vec<Handle<Node>> {
        let (graph, collision, mut bodies) = (&self.scene.graph, self.store.get_mut::<Collision>(), Vec::new());
        let colliders = graph.traverse_iter(self.node).filter_map(|(_, node)| node.cast::<Collider>());
        for sensor in colliders.filter(|collider| collider.is_sensor() && collider.is_globally_enabled()) {
            collision.bodies_in(graph, sensor, |body| {
                if !bodies.contains(&body) {
                    bodies.push(body);
                }
            });
        }
        bodies
    }
}
