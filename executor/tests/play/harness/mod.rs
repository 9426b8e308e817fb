//! Plays a rig in a small world.

mod hooks;
mod rows;
mod worlds;

pub use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};
pub use hooks::*;
pub use rand::{Rng, SeedableRng};
pub use rand_chacha::ChaCha8Rng;
pub use rows::*;
pub use serde_json::{json, Value};
pub use surefoot::{
    character::{CharacterBody, PlayerController, PlayerMovement, View},
    input::Action::{self, *},
    tick::{Stage, Tick},
    CameraRig, Conductor,
};
pub use worlds::*;

use fyrox::{
    core::log::Log,
    gui::{message::KeyCode, text::Text, UiNode},
    script::ScriptTrait,
};
use std::{cell::RefCell, path::Path};
use surefoot::{
    input::{Button, Control, DeviceEvent},
    Surefoot,
};
use surefoot_executor::Simulation;

pub type Vec2 = fyrox::core::algebra::Vector2<f32>;
pub type Vec3 = fyrox::core::algebra::Vector3<f32>;

pub const RATES: [f32; 3] = [30.0, 60.0, 144.0];
pub const RIGS: [&str; 5] = ["shooter", "explorer", "adventurer", "first_person", "side_scroller"];
pub const STILL: [f32; 2] = [0.0, 0.0];
pub const AHEAD: [f32; 2] = [0.0, 1.0];
pub const RIGHT: [f32; 2] = [1.0, 0.0];
pub const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

#[macro_export]
macro_rules! assert_near {
    ($value:expr, $expected:expr, $within:expr $(, $($context:tt)+)?) => {{
        let (value, expected, within): (f32, f32, f32) = ($value, $expected, $within);
        let context = String::new() $(+ &format!($($context)+))?;
        assert!((value - expected).abs() <= within, "{} is {value}, not {expected} ± {within} {context}", stringify!($value));
    }};
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Every pair of a rig and a tick rate.
pub fn sweep<'a>(rigs: &'a [&'a str]) -> impl Iterator<Item = (&'a str, f32)> {
    rigs.iter().flat_map(|rig| RATES.map(|rate| (*rig, rate)))
}

pub fn key(key: KeyCode, down: bool) -> DeviceEvent {
    DeviceEvent::Control(Control::Key(key), down)
}

pub fn button(button: Button, down: bool) -> DeviceEvent {
    DeviceEvent::Control(Control::Button(button), down)
}

pub fn centre_of(play: &mut Play, widget: &str) -> Vec2 {
    play.widgets(widget)[0].screen_bounds().center()
}

pub fn angle_between(a: f32, b: f32) -> f32 {
    (a - b + 180.0).rem_euclid(360.0) - 180.0
}

thread_local! {
    /// An engine with its assets loaded, for the test's next play.
    static SPARE: RefCell<Option<Simulation>> = const { RefCell::new(None) };
}

pub fn new_simulation() -> Simulation {
    std::env::set_current_dir(root()).unwrap();
    Log::set_log_info(false);
    Simulation::new(|engine| {
        engine.add_plugin(Surefoot::default());
        Ok(())
    })
    .unwrap()
}

/// A running scenario. It fails on a script's error, and on any fault that the test has not taken.
pub struct Play {
    simulation: Option<Simulation>,
    pub dt: f32,
    faults_taken: usize,
    /// Whether its engine serves the next play too.
    is_shared: bool,
}

impl Play {
    /// A rig at rest on an open floor.
    pub fn new(rig: &str, rate: f32) -> Self {
        Self::with(rig, rate, json!({}))
    }

    /// The climber among some solids.
    pub fn climber(rate: f32, at: [f32; 3], world: &[Value]) -> Self {
        Self::with("climber", rate, json!({"world": world, "spawn": {"position": at}}))
    }

    /// A shipped scene with its own player.
    pub fn level(name: &str) -> Self {
        Self::level_with(name, json!({}))
    }

    pub fn level_with(name: &str, mut keys: Value) -> Self {
        (keys["scene"], keys["rig"], keys["world"]) =
            (json!(format!("data/scenes/{name}.rgs")), Value::Null, json!([]));
        Self::with("", 60.0, keys)
    }

    /// Every open widget of that name.
    pub fn widgets(&mut self, name: &str) -> Vec<&UiNode> {
        let interfaces = self.simulation().engine().user_interfaces.iter();
        interfaces.flat_map(|ui| ui.nodes().iter()).filter(|widget| widget.name() == name).collect()
    }

    /// What the visible texts of that name say.
    pub fn texts(&mut self, name: &str) -> Vec<String> {
        let visible = self.widgets(name).into_iter().filter(|widget| widget.is_globally_visible());
        visible.map(|widget| widget.cast::<Text>().unwrap().text()).collect()
    }

    /// Where a node of the scene is.
    pub fn find(&mut self, name: &str) -> Option<Vec3> {
        self.graph().find_by_name_from_root(name).map(|(_, node)| node.global_position())
    }

    pub fn put_at(&mut self, position: impl Into<Vec3>) -> &mut Self {
        self.script::<CharacterBody>().teleport(position.into());
        self
    }

    /// `keys` are added to the scenario.
    pub fn with(rig: &str, rate: f32, keys: Value) -> Self {
        Self::prepared(rig, rate, keys, |_, _| {})
    }

    pub fn prepared(rig: &str, rate: f32, keys: Value, prepare: impl FnOnce(&mut Scene, Handle<Node>)) -> Self {
        let mut scenario = json!({"version": 1, "seconds": 0, "rig": rig, "tick_rate": rate, "world": [floor()]});
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let mut simulation = SPARE.take().unwrap_or_else(new_simulation);
        simulation.load_with(&scenario.to_string().parse().unwrap(), prepare).unwrap();
        let mut play = Self { simulation: Some(simulation), dt: 1.0 / rate, faults_taken: 0, is_shared: true };
        play.tick();
        play
    }

    /// A scenario at time zero, in a game with plugins of its own.
    pub fn in_game(mut simulation: Simulation, scenario: &Value) -> Self {
        Log::set_log_info(false);
        simulation.load(&scenario.to_string().parse().unwrap()).unwrap();
        let dt = 1.0 / scenario["tick_rate"].as_f64().unwrap_or(60.0) as f32;
        Self { simulation: Some(simulation), dt, faults_taken: 0, is_shared: false }
    }

    pub fn simulation(&mut self) -> &mut Simulation {
        self.simulation.as_mut().unwrap()
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.simulation().scene().graph
    }

    pub fn conductor(&mut self) -> &mut Conductor {
        Conductor::of(self.simulation().scene())
    }

    pub fn player(&mut self) -> Handle<Node> {
        self.simulation().player()
    }

    pub fn script<T: ScriptTrait>(&mut self) -> &mut T {
        let player = self.player();
        self.graph().try_get_script_of_mut(player).unwrap()
    }

    /// A script of any node.
    pub fn of<T: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut T {
        self.graph().try_get_script_of_mut(node).unwrap()
    }

    /// A copy of the rig's movement settings.
    pub fn movement(&mut self) -> PlayerMovement {
        self.script::<PlayerMovement>().clone()
    }

    /// A node under the player.
    pub fn node(&mut self, name: &str) -> Handle<Node> {
        let player = self.player();
        self.graph().find_by_name(player, name).unwrap_or_else(|| panic!("no node {name}")).0
    }

    /// Where the renderer has a node under the player.
    pub fn place_of(&mut self, name: &str) -> Vec3 {
        let node = self.node(name);
        self.graph()[node].global_position()
    }

    pub fn shows(&mut self, name: &str) -> bool {
        let node = self.node(name);
        self.graph()[node].visibility()
    }

    pub fn hold(&mut self, stick: [f32; 2], buttons: &[Action]) -> &mut Self {
        self.conductor().input().script(stick.into(), buttons.iter().copied().collect());
        self
    }

    /// Presses a button for one tick with the stick held.
    pub fn tap(&mut self, stick: [f32; 2], button: Action) -> Row {
        let row = self.hold(stick, &[button]).tick();
        self.hold(stick, &[]);
        row
    }

    pub fn look(&mut self, yaw: f32, pitch: f32) -> &mut Self {
        self.script::<PlayerController>().set_view(View { yaw, pitch });
        self
    }

    pub fn device(&mut self, event: DeviceEvent) -> &mut Self {
        self.conductor().input().handle(event);
        self
    }

    pub fn row(&mut self) -> Row {
        Row(self.simulation().row())
    }

    pub fn tick(&mut self) -> Row {
        self.simulation().step().unwrap();
        self.row()
    }

    pub fn ticks_in(&self, seconds: f32) -> usize {
        (seconds / self.dt).round() as usize
    }

    pub fn run(&mut self, seconds: f32) -> Vec<Row> {
        (0..self.ticks_in(seconds)).map(|_| self.tick()).collect()
    }

    /// Runs, and returns the last row.
    pub fn after(&mut self, seconds: f32) -> Row {
        (0..self.ticks_in(seconds)).for_each(|_| self.simulation().step().unwrap());
        self.row()
    }

    /// Runs until a row passes, and returns the seconds that took.
    pub fn until(&mut self, done: impl Fn(&Row) -> bool) -> f32 {
        let ticks = (1..self.ticks_in(30.0)).find(|_| done(&self.tick())).expect("it never happened");
        ticks as f32 * self.dt
    }

    pub fn draw(&mut self, blend: f32) {
        let dt = self.dt;
        Conductor::draw(self.simulation().scene(), blend, dt, SCREEN);
    }

    pub fn assets(&mut self) -> surefoot::Assets {
        (&*self.simulation().engine()).into()
    }

    /// What the scene check finds at and under a node.
    pub fn check(&mut self, node: Handle<Node>) -> Vec<String> {
        let assets = self.assets();
        surefoot::tools::check_scene(self.graph(), node, &assets)
    }

    /// Runs a function in a stage of every tick, from a script on a new node.
    pub fn each_tick(&mut self, stage: Stage, work: impl FnMut(&mut Tick) + Send + 'static) -> Handle<Node> {
        add_hook(self.graph(), stage, work)
    }

    pub fn take_faults(&mut self) -> Vec<String> {
        let faults = self.conductor().faults().to_vec();
        faults.iter().skip(std::mem::replace(&mut self.faults_taken, faults.len())).cloned().collect()
    }

    /// Holds a random stick and some of the buttons.
    pub fn fidget(&mut self, random: &mut ChaCha8Rng, buttons: &[Action]) {
        let stick =
            if random.gen_bool(0.8) { [random.gen_range(-1.0..1.0), random.gen_range(-1.0..1.0)] } else { STILL };
        let held: Vec<Action> = buttons.iter().copied().filter(|_| random.gen_bool(0.25)).collect();
        self.hold(stick, &held);
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.take_faults(), Vec::<String>::new());
            SPARE.set(self.simulation.take().filter(|_| self.is_shared));
        }
    }
}
