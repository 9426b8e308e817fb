use super::{is_set_off, journey::player_in, Destination, Journey};
use crate::prelude::*;
use fyrox::resource::model::ModelResource;

/// Takes the player elsewhere when it enters a sensor at or under this node, or uses a `Usable` here.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4180")]
#[visit(optional)]
#[non_exhaustive]
pub struct Teleport {
    /// Where the player's feet go in this scene. It faces this node's +Z. Not used with a `scene`.
    pub target: Setting<Handle<Node>>,
    /// Another scene to go to, such as data/scenes/cave.rgs. The player comes along as it is.
    pub scene: Setting<String>,
    /// The name of the node to arrive at in that scene. Empty takes the place of its own player.
    pub arrival: Setting<String>,
    /// How long the screen takes to darken, and again to clear, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub fade_time: Setting<f32>,
    /// Played on leaving.
    pub sound: SoundSetting,
}

impl Default for Teleport {
    fn default() -> Self {
        Self {
            target: Default::default(),
            scene: Default::default(),
            arrival: Default::default(),
            fade_time: 0.4.into(),
            sound: None.into(),
        }
    }
}

impl Staged for Teleport {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        if !is_set_off(tick) {
            return;
        }
        let destination = match self.scene.trim() {
            "" if tick.scene.graph.is_valid_handle(*self.target) => Destination::Node(*self.target),
            "" => return tick.complain("Teleport.target", "it leads nowhere; assign a node, or enter a scene"),
            scene => Destination::scene(scene, Some(self.arrival.trim().to_owned())),
        };
        tick.play(&self.sound, tick.scene.graph.world_position(tick.shared.player), 1.0);
        tick.shared.journey = Some(Journey::new(destination, tick.node, *self.fade_time));
    }
}

staged_script!(Teleport);

/// Swaps the player for another rig when it enters a sensor at or under this node, or uses a `Usable` here.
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
        if !is_set_off(tick) || self.rig.is_some() && tick.scene.graph[tick.shared.player].resource() == *self.rig {
            return;
        }
        let is_rig = |rig: &&ModelResource| {
            let state = rig.state();
            let graph = state.data_ref().map(|model| &model.get_scene().graph);
            graph.is_some_and(|graph| player_in(graph, graph.get_root()).is_some())
        };
        let Some(rig) = self.rig.as_ref().filter(is_rig) else {
            return tick.complain("RigPad.rig", "there is nobody to play as; assign a prefab with a PlayerController");
        };
        tick.play(&self.sound, tick.scene.graph.world_position(tick.node), 1.0);
        tick.shared.journey = Some(Journey::new(Destination::Rig(rig.clone()), tick.node, RIG_FADE_TIME));
    }
}

staged_script!(RigPad);
