use crate::{
    combat::{Damage, Stats},
    prelude::*,
};

/// Takes all the health of any character in a sensor at or under this node.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4182")]
#[visit(optional)]
pub struct KillVolume {
    /// Whether a roll passes through it unhurt, as it does through a blow.
    pub dodgeable: Setting<bool>,
    #[reflect(hidden)]
    inside: Saved<Vec<Intruder>>,
}

#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Intruder {
    character: Handle<Node>,
    trigger: Handle<Node>,
}

state!(KillVolume { inside: Vec<Intruder> });

impl Staged for KillVolume {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let (graph, events) = (&tick.scene.graph, tick.events());
        self.inside.extend(events.iter().filter_map(|event| match *event {
            Event::TriggerEnter { character, trigger } if graph.is_within(trigger, tick.node) => {
                Some(Intruder { character, trigger })
            }
            _ => None,
        }));
        // One that fell right through in a tick has entered and left, and is hurt before it is dropped.
        self.inside.retain(|&Intruder { character, trigger }| {
            let Some(stats) = graph.script::<Stats>(character) else { return false };
            let left = events.contains(&Event::TriggerLeave { character, trigger });
            let entered = events.contains(&Event::TriggerEnter { character, trigger });
            if stats.is_alive() && (entered || !left) {
                let mut damage = Damage::new(*stats.health, tick.node);
                damage.dodgeable = *self.dodgeable;
                tick.hurt(character, damage);
            }
            // The dead are let go, or one that respawns would die again before it is seen to leave.
            !left && stats.is_alive()
        });
    }
}

staged_script!(KillVolume);
