use crate::{
    prelude::*,
    world::{is_rig, Destination, SceneChange},
};
use fyrox::resource::model::ModelResource;

/// Swaps a player for another rig when it enters a sensor at or under this node, or uses a `Usable` here.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4181")]
#[visit(optional)]
#[non_exhaustive]
pub struct RigPad {
    /// The prefab to play as.
    pub rig: Setting<Option<ModelResource>>,
    /// Played on the change.
    pub sound: SoundSetting,
}

/// Just long enough to hide the cut between cameras, in seconds.
const RIG_FADE_TIME: f32 = 0.12;

impl Staged for RigPad {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let is_other = |player: &Handle<Node>| self.rig.is_none() || tick.scene.graph[*player].resource() != *self.rig;
        let players: Vec<_> = tick.set_off_by().into_iter().filter(is_other).collect();
        if players.is_empty() {
            return;
        }
        let Some(rig) = self.rig.as_ref().filter(|rig| is_rig(rig)) else {
            return tick.complain("RigPad.rig", "there is nobody to play as; assign a prefab with a PlayerController");
        };
        tick.play_sound(&self.sound, tick.scene.graph.world_position(tick.node), 1.0);
        for player in players {
            SceneChange::begin(tick, player, Destination::Rig(Some(rig.clone())), RIG_FADE_TIME);
        }
    }
}

staged_script!(RigPad);
