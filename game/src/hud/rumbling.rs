//! Shakes the players' gamepads for shots, hits, landings and blasts.

use crate::{
    combat::{Gun, GunController, Stats},
    prelude::*,
};

/// A landing is felt from the first speed, and fully at the second, in metres a second.
const LANDING: [f32; 2] = [6.0, 20.0];
/// A blast is felt this many times as far as it harms.
const FELT_WITHIN: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Rumbling;

/// A strength, and the seconds that it lasts.
fn feel(graph: &Graph, player: Handle<Node>, event: &Event) -> Option<(f32, f32)> {
    Some(match *event {
        Event::Shot { character, .. } if character == player => {
            let gun = graph.script::<GunController>(player).and_then(|guns| graph.script::<Gun>(guns.held_gun()?));
            (0.2 + 0.2 * gun.map_or(0.0, |gun| *gun.view_kick), 0.07)
        }
        Event::Damage { target, amount, .. } if target == player => {
            (0.4 + 2.0 * amount / *graph.script::<Stats>(player)?.max_health, 0.2)
        }
        Event::Strike { character, .. } if character == player => (0.5, 0.1),
        Event::Block { character, attacker, is_parry, .. } if [character, attacker].contains(&player) => {
            (if is_parry { 0.8 } else { 0.45 }, 0.12)
        }
        Event::Land { character, speed } if character == player => {
            ((speed - LANDING[0]) / (LANDING[1] - LANDING[0]), 0.12)
        }
        Event::Blast { position, radius, .. } => {
            (1.0 - graph.world_position(player).metric_distance(&position) / (FELT_WITHIN * radius), 0.4)
        }
        _ => return None,
    })
}

impl SceneState for Rumbling {
    const SYSTEMS: &'static [System] = &[(Stage::Hud, |tick| {
        for player in tick.local_players().collect::<Vec<_>>() {
            // A shotgun announces each pellet.
            let felt = tick.events().iter().filter_map(|event| feel(&tick.scene.graph, player, event));
            if let Some((strength, seconds)) = felt.max_by(|a, b| a.0.total_cmp(&b.0)) {
                tick.rumble(player, strength, seconds);
            }
        }
    })];
}
