use super::rig_pad::RigPad;
use crate::{
    combat::Stats,
    prelude::*,
    tick::visit_list,
    world::{Spawner, Teleport, Usable},
};

pub(super) const NO_CHALLENGE: &str = "nothing counts it, so the level cannot be won; add a Challenge to the scene";

/// The scene's goals.
#[derive(Default)]
pub(super) struct Goals {
    /// Each, and whether it is met.
    pub all: fyrox::fxhash::FxHashMap<Handle<Node>, bool>,
    /// The `Spawner` whose waves are a goal.
    pub waves: Handle<Node>,
    pub has_challenge: bool,
}

impl SceneState for Goals {
    const SAVED_AS: Option<&'static str> = Some("surefoot.goals");
    const IS_SHARED: bool = true;

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        visit_list(&mut self.all, "All", visitor)?;
        self.waves.visit("Waves", visitor)
    }
}

/// One of the things that a `Challenge` asks for. Beside `Stats` it is met by destroying the node,
/// and beside a `Spawner` by beating the last wave. Otherwise a player must enter a sensor at or
/// under the node, or use a `Usable` here. One that is removed from the scene counts as met.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4190")]
#[visit(optional)]
pub struct Goal {
    /// A node that is switched off once it is met, such as a target's face. Optional.
    pub marker: Setting<Handle<Node>>,
    /// Played at the player when it is met.
    pub sound: SoundSetting,
    /// Wires that are on once it is met.
    pub targets: Setting<Vec<Handle<Node>>>,
    #[reflect(hidden)]
    is_met: bool,
}

state!(Goal { is_met: bool });

impl Goal {
    pub fn is_met(&self) -> bool {
        self.is_met
    }

    fn set_wires(&mut self, tick: &mut Tick) {
        tick.set_wires(self, &self.targets, self.is_met);
    }
}

impl Staged for Goal {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let destroyed = tick.sibling::<Stats>().map(|stats| !stats.is_alive());
        let beaten = tick.sibling().map(Spawner::is_finished);
        if !self.is_met && destroyed.or(beaten).unwrap_or_else(|| !tick.set_off_by().is_empty()) {
            self.is_met = true;
            self.set_wires(tick);
            if let Ok(marker) = tick.scene.graph.try_get_node_mut(*self.marker) {
                marker.set_enabled(false);
            }
            let has_more_uses = tick.sibling::<Teleport>().is_some() || tick.sibling::<RigPad>().is_some();
            if let Some(usable) = tick.sibling_mut::<Usable>().filter(|_| !has_more_uses) {
                *usable.enabled = false;
            }
            if !tick.store.get_mut::<Goals>().has_challenge {
                tick.show_notice("notice-goal");
                tick.complain("Goal", NO_CHALLENGE);
            }
            tick.announce(Event::Goal { goal: tick.node });
            tick.play_sound(&self.sound, tick.scene.graph.world_position(tick.player()), 1.0);
        }
        let goals = tick.store.get_mut::<Goals>();
        if goals.all.insert(tick.node, self.is_met).is_none() && beaten.is_some() {
            goals.waves = tick.node;
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Prepare, Self::set_wires);
    }
}

staged_script!(Goal);
