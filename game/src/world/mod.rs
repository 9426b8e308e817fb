//! What a designer places in a level: platforms, zones, hazards, pickups, teleports and spawners.

mod journey;
mod kill_volume;
mod pickup;
mod platform;
mod spawner;
mod teleport;
mod usable;
mod zone;

pub use journey::change_scene;
pub use kill_volume::KillVolume;
pub use pickup::Pickup;
pub use platform::{MovingPlatform, PlatformStop};
pub use spawner::Spawner;
pub use teleport::{RigPad, Teleport};
pub use usable::{Interact, Usable};
pub use zone::{Zone, ZoneMap};

pub(crate) use journey::{send_character, Destination, Journey};
pub(crate) use usable::Offer;
pub(crate) use zone::underfoot;

use crate::{combat::Stats, prelude::*};

/// The player, unless it is dead or on its way elsewhere.
fn able_player(tick: &Tick) -> Option<Handle<Node>> {
    let (graph, player) = (&tick.scene.graph, tick.shared.player);
    let alive = graph.is_valid_handle(player) && graph.script(player).is_none_or(Stats::is_alive);
    (alive && tick.shared.journey.is_none()).then_some(player)
}

/// Whether the player has just entered a sensor at or under the ticking node, or used the node.
pub(crate) fn is_set_off(tick: &Tick) -> bool {
    let Some(player) = able_player(tick) else { return false };
    tick.shared.recent_events.iter().any(|event| match *event {
        Event::TriggerEnter { character, trigger: node } | Event::Interact { character, target: node } => {
            character == player && tick.scene.graph.is_within(node, tick.node)
        }
        _ => false,
    })
}
