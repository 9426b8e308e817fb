//! The order of a tick. Fyrox updates scripts in pool order, so the kit's scripts only enrol
//! when updated, and the [`Conductor`] then runs them stage by stage.

mod conductor;
mod faults;
mod host;
mod pace;
mod schedule;

pub use conductor::Conductor;
pub(crate) use conductor::{enrol, screen_size, start};
pub(crate) use faults::{enforce_ranges, is_ours, Faults};

use crate::{
    collision::Collision,
    combat::HitBoxes,
    enemy::Pursuit,
    hud::Layouts,
    input::Input,
    prelude::*,
    sound::Voices,
    world::{Destination, Journey, Offer},
};
use fyrox::{
    fxhash::FxHashMap,
    gui::UiContainer,
    scene::{sound::SoundBufferResource, Scene},
    script::{ScriptMessageSender, ScriptTrait},
};
pub(crate) use pace::{Pace, Sighting};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::{
    fmt,
    ops::{Deref, DerefMut},
    time::Duration,
};

/// How long a notice shows, in seconds.
const NOTICE_TIME: f32 = 2.5;
/// How long the screen takes to darken when a level is chosen or restarted, in seconds.
const LEAVING_TIME: f32 = 0.25;

/// Data moves down this list within a tick, never up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Platform,
    Control,
    Movement,
    Ability,
    Body,
    World,
    Loadout,
    Camera,
    Weapon,
    Animation,
    Hud,
    Menu,
    Sound,
}

pub(crate) trait Staged: ScriptTrait {
    const STAGE: Stage;

    /// Called as the script starts, and again after a hot reload.
    fn begin(&mut self, _graph: &Graph, _node: Handle<Node>) {}

    fn tick(&mut self, tick: &mut Tick);

    /// Poses visual nodes for one drawn frame. It must not change what the next tick does.
    fn draw(&mut self, _frame: &mut Frame) {}
}

/// Makes a type a script that checks its ranges at the start and runs in its stage.
macro_rules! staged_script {
    ($script:ty) => {
        impl fyrox::script::ScriptTrait for $script {
            fn on_start(&mut self, ctx: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                $crate::tick::start(self, ctx);
                self.begin(&ctx.scene.graph, ctx.handle);
                Ok(())
            }

            fn on_update(&mut self, ctx: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                $crate::tick::enrol::<Self>(ctx, Self::STAGE, Self::tick, Self::draw);
                Ok(())
            }
        }
    };
}
pub(crate) use staged_script;

/// What all the characters of a scene share.
pub(crate) struct Shared {
    pub collision: Collision,
    pub input: Input,
    pub random: ChaCha8Rng,
    pub voices: Voices,
    pub faults: Faults,
    pub hit_boxes: HitBoxes,
    pub pursuit: Pursuit,
    /// The characters whose stages after `Control` run less often than every tick.
    pub paces: FxHashMap<Handle<Node>, Pace>,
    /// How many were in view in the last tick, and in this one so far.
    pub enemies_seen: [u32; 2],
    /// Where the last shot was fired, and how many there have been.
    pub gunfire: (Vec3, u32),
    /// The character that a `PlayerController` steers.
    pub player: Handle<Node>,
    /// What happened in the tick before this one.
    pub recent_events: Vec<Event>,
    pub scene_file: Option<String>,
    pub journey: Option<Journey>,
    /// What the interact action would use.
    pub offer: Option<Offer>,
    /// A few words for the player, and the seconds that they have left.
    pub notice: (String, f32),
    /// Every `Goal`, and whether it is met.
    pub goals: FxHashMap<Handle<Node>, bool>,
    /// The `Spawner` whose waves are a goal.
    pub waves: Handle<Node>,
    pub has_map: bool,
    /// Whether the `Challenge` is lost, so that nobody respawns.
    pub is_lost: bool,
    pub wants_to_quit: bool,
    /// What the last tick cost: all the kit's scripts, and moving the bodies.
    pub costs: [Duration; 2],
}

impl Shared {
    pub fn notify(&mut self, words: String) {
        if !words.is_empty() {
            self.notice = (words, NOTICE_TIME);
        }
    }
}

impl Default for Shared {
    fn default() -> Self {
        Self {
            collision: Collision::default(),
            input: Input::default(),
            random: ChaCha8Rng::seed_from_u64(0),
            voices: Voices::default(),
            faults: Faults::default(),
            hit_boxes: HitBoxes::default(),
            pursuit: Pursuit::default(),
            paces: FxHashMap::default(),
            enemies_seen: [0; 2],
            gunfire: Default::default(),
            player: Handle::NONE,
            recent_events: Vec::new(),
            scene_file: None,
            journey: None,
            offer: None,
            notice: Default::default(),
            goals: FxHashMap::default(),
            waves: Handle::NONE,
            has_map: false,
            is_lost: false,
            wants_to_quit: false,
            costs: Default::default(),
        }
    }
}

pub(crate) struct Tick<'a> {
    pub dt: f32,
    /// The engine's own step, which is longer than `dt` after a hitch.
    pub physics_dt: f32,
    /// The node that the running script is on.
    pub node: Handle<Node>,
    pub scene: &'a mut Scene,
    pub shared: &'a mut Shared,
    pub layouts: &'a mut Layouts,
    pub interfaces: &'a mut UiContainer,
    pub messages: &'a ScriptMessageSender,
    /// The window's size in pixels.
    pub screen: Vec2,
}

impl Tick<'_> {
    /// Another script on the same node.
    pub fn sibling<T: ScriptTrait>(&self) -> Option<&T> {
        self.scene.graph.script(self.node)
    }

    pub fn sibling_mut<T: ScriptTrait>(&mut self) -> Option<&mut T> {
        self.scene.graph.script_mut(self.node)
    }

    pub fn announce(&self, event: Event) {
        self.messages.send_global(event);
    }

    /// Tells the user, once, what is wrong with a field and how to mend it.
    pub fn complain(&mut self, field: &str, cure: impl fmt::Display) {
        self.shared.faults.report(&self.scene.graph, self.node, field, cure);
    }

    pub fn leave_for(&mut self, destination: Destination) {
        self.shared.journey = Some(Journey::new(destination, self.node, LEAVING_TIME));
    }

    /// `field` is named if the scene's file is not known.
    pub fn restart(&mut self, field: &str) {
        match self.shared.scene_file.clone() {
            Some(file) => self.leave_for(Destination::scene(&file, None)),
            None => self.complain(field, "the scene cannot be restarted; load it with surefoot::Assets::scene"),
        }
    }

    pub fn play(&mut self, sound: &Option<SoundBufferResource>, position: Vec3, gain: f32) {
        if let Some(sound) = sound {
            let gain = gain * self.shared.input.settings().effects_volume;
            self.shared.voices.play(&mut self.scene.graph, sound, position, gain);
        }
    }
}

pub(crate) struct Frame<'a> {
    /// How far the frame lies between the last two ticks, from 0 to 1.
    pub blend: f32,
    /// The length of a tick.
    pub dt: f32,
    pub node: Handle<Node>,
    pub graph: &'a mut Graph,
    pub shared: &'a mut Shared,
    pub screen: Vec2,
}

/// What a script remembers while it plays. A copy of the script starts afresh.
#[derive(Default)]
pub(crate) struct Runtime<T>(T);

impl<T: Default> Clone for Runtime<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for Runtime<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Runtime")
    }
}

impl<T> Deref for Runtime<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Runtime<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
