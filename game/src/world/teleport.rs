use super::scene_change::{Destination, SceneChange};
use crate::prelude::*;

/// Takes a player elsewhere when it enters a sensor at or under this node, or uses a `Usable` here.
/// If a wire leads here, it works only while that is on.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4180")]
#[visit(optional)]
#[non_exhaustive]
pub struct Teleport {
    /// Where the player's feet go in this scene. It faces this node's +Z. Not used with a `scene`.
    pub target: Setting<Handle<Node>>,
    /// Another scene to go to, such as data/scenes/cave.rgs. All players come along as they are.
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
        let players = tick.set_off_by();
        if players.is_empty() || tick.wire() == Some(false) {
            return;
        }
        let destination = match self.scene.trim() {
            "" if tick.scene.graph.is_valid_handle(*self.target) => Destination::Node(*self.target),
            "" => return tick.complain("Teleport.target", "it leads nowhere; assign a node, or enter a scene"),
            _ => Destination::scene(&self.scene, Some(self.arrival.trim().to_owned())),
        };
        for player in players {
            tick.play_sound(&self.sound, tick.scene.graph.world_position(player), 1.0);
            SceneChange::begin(tick, player, destination.clone(), *self.fade_time);
        }
    }
}

staged_script!(Teleport);
