use crate::{
    combat::Stats,
    prelude::*,
    world::{is_set_off, Spawner},
};

/// One of the things that a `Challenge` asks for. Beside `Stats` it is met by destroying the node,
/// and beside a `Spawner` by beating the last wave. Otherwise the player must enter a sensor at or
/// under the node, or use a `Usable` here.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4190")]
#[visit(optional)]
pub struct Goal {
    /// A node that is switched off once it is met, such as a target's face. Optional.
    pub marker: Setting<Handle<Node>>,
    /// Played at the player when it is met.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    is_met: bool,
}

impl Goal {
    pub fn is_met(&self) -> bool {
        self.is_met
    }
}

impl Staged for Goal {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let destroyed = tick.sibling::<Stats>().map(|stats| !stats.is_alive());
        let beaten = tick.sibling().map(Spawner::is_finished);
        if !self.is_met && destroyed.or(beaten).unwrap_or_else(|| is_set_off(tick)) {
            self.is_met = true;
            if let Ok(marker) = tick.scene.graph.try_get_node_mut(*self.marker) {
                marker.set_enabled(false);
            }
            tick.announce(Event::Goal { goal: tick.node });
            tick.play(&self.sound, tick.scene.graph.world_position(tick.shared.player), 1.0);
        }
        if tick.shared.goals.insert(tick.node, self.is_met).is_none() && beaten.is_some() {
            tick.shared.waves = tick.node;
        }
    }
}

staged_script!(Goal);
