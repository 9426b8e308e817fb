use super::{damage::Damage, stats::Stats};
use crate::{
    character::{Anchor, CharacterBody, Place, PlayerMovement},
    input::Action,
    platform,
    prelude::*,
    support::smoothing::ROUNDING,
};
use fyrox::{
    scene::rigidbody::{RigidBody, RigidBodyType},
    script::ScriptTrait,
};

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
    /// Whether the debug action kills it. That never works in a packaged game.
    pub debug_kill: Setting<bool>,
    #[reflect(hidden)]
    place: Option<Vec3>,
    /// Keeps that place on its checkpoint or its floor, which may move.
    #[reflect(hidden)]
    anchor: Saved<Option<Anchor>>,
    #[reflect(hidden)]
    yaw: f32,
    #[reflect(hidden)]
    time_dead: f32,
    #[reflect(hidden)]
    touched: Handle<Node>,
}

state!(Respawn { place: Option<Vec3>, anchor: Option<Anchor>, yaw: f32, time_dead: f32, touched: Handle<Node> });

impl Default for Respawn {
    fn default() -> Self {
        Self {
            delay: 3.0.into(),
            debug_kill: true.into(),
            place: None,
            anchor: Default::default(),
            yaw: 0.0,
            time_dead: 0.0,
            touched: Handle::NONE,
        }
    }
}

impl Respawn {
    /// Has it come back at a place in the world, facing a yaw in degrees, until it touches a `Checkpoint`.
    pub fn set_place(&mut self, place: Vec3, yaw: f32) {
        if (place.norm() + yaw).is_finite() {
            (self.place, *self.anchor, self.yaw) = (Some(place), None, yaw);
        }
    }

    /// If the other has none, the place where the character is next seen counts.
    pub(crate) fn take_checkpoint_of(&mut self, other: &Self) {
        (self.place, *self.anchor, self.yaw, self.touched) = (other.place, *other.anchor, other.yaw, other.touched);
    }

    fn note_start(&mut self, tick: &mut Tick) {
        let Some(body) = tick.sibling::<CharacterBody>() else { return };
        let (place, middle, up) = (body.position(), body.middle(), body.up());
        (self.place, self.yaw) = (Some(place), body.yaw());
        let (floor, graph) = (tick.floor_under(middle, up).map(|floor| floor.node()), &tick.scene.graph);
        // A crate may be pushed anywhere.
        let is_loose = |floor: &Handle<Node>| {
            let body = graph.try_get_of_type::<RigidBody>(graph[*floor].parent());
            body.is_ok_and(|body| body.body_type() == RigidBodyType::Dynamic)
        };
        *self.anchor = floor.filter(|floor| !is_loose(floor)).map(|floor| Anchor::new(graph, floor, place, up));
    }

    fn note_checkpoint(&mut self, tick: &mut Tick) {
        let (graph, is_alive) = (&tick.scene.graph, tick.sibling::<Stats>().is_some_and(Stats::is_alive));
        let Some(body) = tick.sibling::<CharacterBody>().filter(|_| is_alive) else { return };
        let Some((node, touched)) = body.triggers().iter().find_map(|it| graph.script_above::<Checkpoint>(*it)) else {
            return;
        };
        let place = graph.world_position(node);
        (self.place, self.yaw) = (Some(place), body.yaw_of(graph.world_rotation(node)));
        *self.anchor = Some(Anchor::new(graph, node, place, body.up()));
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
        if self.place.is_none() {
            self.note_start(tick);
        }
        let velocity = self.anchor.as_mut().and_then(|anchor| anchor.follow(&tick.scene.graph, tick.dt));
        self.place = self.anchor.map(|anchor| anchor.place()).or(self.place);
        self.note_checkpoint(tick);
        let Some(stats) = tick.sibling::<CharacterBody>().and(tick.sibling::<Stats>()) else {
            return tick
                .complain("Respawn", "there is nothing to bring back; add CharacterBody and Stats to this node");
        };
        if *self.debug_kill
            && !platform::is_packaged()
            && tick.sibling::<PlayerMovement>().is_some_and(|it| it.pressed().has(Action::DebugKill))
        {
            tick.hurt(tick.node, Damage::new(*stats.health, Handle::NONE));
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
        // It gets there in the next tick, when a deck has moved on.
        Place::new(place + velocity.unwrap_or_default() * tick.dt, self.yaw).put(&mut tick.scene.graph, tick.node);
    }
}

staged_script!(Respawn);
