use super::stats::{Damage, Stats};
use crate::{
    character::{send_character, CharacterBody, PlayerMovement},
    input::Action,
    prelude::*,
    smoothing::ROUNDING,
};
use fyrox::script::ScriptTrait;

/// Once a scene has this, nobody comes back.
#[derive(Default)]
pub(crate) struct NoRespawns;

impl SceneState for NoRespawns {
    const SAVED_AS: Option<&'static str> = Some("surefoot.no_respawns");
}

/// Put it on a sensor collider, or its body. Whoever touches it comes back at this node after dying.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4147")]
#[visit(optional)]
#[non_exhaustive]
pub struct Checkpoint {
    /// What the HUD says when the player first touches it.
    pub notice: Setting<String>,
    /// Played with the notice.
    pub sound: SoundSetting,
    /// Whether the game is saved then.
    pub saves: Setting<bool>,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { notice: Default::default(), sound: None.into(), saves: true.into() }
    }
}

impl ScriptTrait for Checkpoint {}

/// Brings a dead character back, whole, at the last `Checkpoint` or else where it started.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4148")]
#[visit(optional)]
pub struct Respawn {
    /// How long it lies dead, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub delay: Setting<f32>,
    /// Whether the debug action kills it. Turn it off before you ship.
    pub debug_kill: Setting<bool>,
    #[reflect(hidden)]
    place: Option<Vec3>,
    #[reflect(hidden)]
    yaw: f32,
    #[reflect(hidden)]
    time_dead: f32,
    #[reflect(hidden)]
    touched: Handle<Node>,
}

impl Default for Respawn {
    fn default() -> Self {
        Self {
            delay: 3.0.into(),
            debug_kill: true.into(),
            place: None,
            yaw: 0.0,
            time_dead: 0.0,
            touched: Handle::NONE,
        }
    }
}

impl Respawn {
    /// The feet's position and the yaw to come back to.
    pub(crate) fn checkpoint(&self) -> Option<(Vec3, f32)> {
        self.place.map(|place| (place, self.yaw))
    }

    /// With none, the place where the character is next seen counts.
    pub(crate) fn set_checkpoint(&mut self, checkpoint: Option<(Vec3, f32)>) {
        (self.place, self.yaw) = (checkpoint.map(|(place, _)| place), checkpoint.map_or(0.0, |(_, yaw)| yaw));
    }

    fn note_checkpoint(&mut self, tick: &mut Tick) {
        let graph = &tick.scene.graph;
        let place_of = |node| (graph.world_position(node), graph.world_yaw(node));
        if self.place.is_none() {
            self.set_checkpoint(Some(place_of(tick.node)));
        }
        let is_alive = tick.sibling::<Stats>().is_some_and(Stats::is_alive);
        let triggers = tick.sibling().filter(|_| is_alive).map_or(&[][..], CharacterBody::triggers);
        let Some((node, touched)) = triggers.iter().find_map(|trigger| graph.script_above::<Checkpoint>(*trigger))
        else {
            return;
        };
        let (place, yaw) = place_of(node);
        self.set_checkpoint(Some((place, yaw)));
        if std::mem::replace(&mut self.touched, node) != node && tick.node == tick.player() {
            let (notice, sound) = (touched.notice.to_string(), touched.sound.clone());
            tick.announce(Event::Checkpoint { character: tick.node, checkpoint: node });
            tick.show_notice(notice);
            tick.play_sound(&sound, place, 1.0);
        }
    }
}

impl Staged for Respawn {
    const STAGE: Stage = Stage::Loadout;

    fn tick(&mut self, tick: &mut Tick) {
        self.note_checkpoint(tick);
        let Some(stats) = tick.sibling::<CharacterBody>().and(tick.sibling::<Stats>()) else {
            return tick
                .complain("Respawn", "there is nothing to bring back; add CharacterBody and Stats to this node");
        };
        if *self.debug_kill
            && !tick.flow.is_replaying
            && tick.sibling::<PlayerMovement>().is_some_and(|it| it.pressed().has(Action::DebugKill))
        {
            tick.messages.send_to_target(tick.node, Damage::new(*stats.health, Handle::NONE));
        }
        self.time_dead =
            if stats.is_alive() || tick.store.get::<NoRespawns>().is_some() { 0.0 } else { self.time_dead + tick.dt };
        let Some(place) = self.place.filter(|_| self.time_dead > 0.0 && self.time_dead >= *self.delay - ROUNDING)
        else {
            return;
        };
        if let Some(stats) = tick.sibling_mut::<Stats>() {
            *stats.health = *stats.max_health;
        }
        send_character(&mut tick.scene.graph, tick.node, place, self.yaw);
    }
}

staged_script!(Respawn);
