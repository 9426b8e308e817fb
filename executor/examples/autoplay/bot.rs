//! A player that steers by the scene's state, and writes down its input as a scenario.

use fyrox::{
    core::algebra::{Vector2, Vector3},
    scene::node::Node,
};
use serde_json::{json, Value};
use surefoot::{
    character::{CharacterBody, PlayerController, View},
    combat::Stats,
    enemy::Zombie,
    input::Action,
    CameraRig, Conductor, Event,
};
use surefoot_executor::Simulation;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
pub type Vec3 = Vector3<f32>;

pub const STILL: [f32; 2] = [0.0, 0.0];
pub const AHEAD: [f32; 2] = [0.0, 1.0];
const RATE: u32 = 60;
const MOST_SECONDS: u32 = 300;

pub struct Bot {
    simulation: Simulation,
    scene: String,
    input: Vec<Value>,
    ticks: u32,
    held: ([f32; 2], Vec<Action>),
    turn_to: Option<[f64; 2]>,
    pub has_won: bool,
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

impl Bot {
    pub fn start(level: &str) -> Result<Self> {
        let mut simulation = Simulation::new(|engine| {
            engine.add_plugin(surefoot::Surefoot::default());
            Ok(())
        })?;
        let scene = format!("data/scenes/{level}.rgs");
        simulation.load(&json!({"version": 1, "seconds": 0, "scene": scene}).to_string().parse()?)?;
        let mut bot = Self {
            simulation,
            scene,
            input: Vec::new(),
            ticks: 0,
            held: (STILL, Vec::new()),
            turn_to: None,
            has_won: false,
        };
        bot.hold(0.5, STILL, &[]).map(|()| bot)
    }

    pub fn tick(&mut self, stick: [f32; 2], buttons: &[Action]) -> Result {
        let player = self.simulation.player();
        if self.turn_to.is_some() || self.held != (stick, buttons.to_vec()) {
            self.held = (stick, buttons.to_vec());
            // Rounded down, so that it still falls to this tick.
            let at = f64::from(self.ticks * 1000 / RATE) / 1000.0;
            let mut entry = json!({"at": at, "move": stick, "buttons": buttons});
            let scene = self.simulation.scene();
            Conductor::of(scene).input().script(stick.into(), buttons.iter().copied().collect());
            if let Some([yaw, pitch]) = self.turn_to.take() {
                entry["view"] = json!([yaw, pitch]);
                scene
                    .graph
                    .try_get_script_of_mut::<PlayerController>(player)?
                    .set_view(View { yaw: yaw as f32, pitch: pitch as f32 });
            }
            self.input.push(entry);
        }
        self.simulation.step()?;
        self.ticks += 1;
        let player = self.simulation.player();
        let events = Conductor::of(self.simulation.scene()).events();
        self.has_won |= events.iter().any(|event| matches!(event, Event::Finish { .. }));
        if events.contains(&Event::Death { target: player }) || self.ticks > MOST_SECONDS * RATE {
            let place = self.position();
            return Err(format!("{}: died or got stuck at {place:?} after {} s", self.scene, self.ticks / RATE).into());
        }
        Ok(())
    }

    pub fn hold(&mut self, seconds: f32, stick: [f32; 2], buttons: &[Action]) -> Result {
        (0..(seconds * RATE as f32).ceil() as u32).try_for_each(|_| self.tick(stick, buttons))
    }

    pub fn until(&mut self, stick: [f32; 2], buttons: &[Action], mut done: impl FnMut(&mut Self) -> bool) -> Result {
        while !done(self) {
            self.tick(stick, buttons)?;
        }
        Ok(())
    }

    fn player(&mut self) -> &Node {
        let player = self.simulation.player();
        &self.simulation.scene().graph[player]
    }

    pub fn position(&mut self) -> Vec3 {
        self.player().try_get_script().map(CharacterBody::position).unwrap_or_default()
    }

    pub fn is_grounded(&mut self) -> bool {
        self.player().try_get_script().is_some_and(CharacterBody::is_grounded)
    }

    /// Where the nodes that pass a test are.
    pub fn places(&mut self, wanted: impl Fn(&Node) -> bool) -> Vec<Vec3> {
        self.simulation
            .scene()
            .graph
            .linear_iter()
            .filter(|node| wanted(node))
            .map(|node| node.global_position())
            .collect()
    }

    pub fn place_of(&mut self, name: &str) -> Option<Vec3> {
        self.places(|node| node.name() == name).pop()
    }

    pub fn nearest_zombie(&mut self, within: f32) -> Option<Vec3> {
        let here = self.position();
        let alive =
            self.places(|node| node.has_script::<Zombie>() && node.try_get_script().is_some_and(Stats::is_alive));
        let distance = |place: &Vec3| place.metric_distance(&here);
        alive.into_iter().filter(|place| distance(place) < within).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Turns in the next tick, unless it is within `slack` degrees already.
    fn look_along(&mut self, way: Vec3, slack: f32) {
        let (yaw, pitch) = (way.x.atan2(way.z).to_degrees(), way.y.atan2(way.xz().norm()).to_degrees());
        let view = self.player().try_get_script().map(PlayerController::view).unwrap_or_default();
        if ((yaw - view.yaw + 180.0).rem_euclid(360.0) - 180.0).hypot(pitch - view.pitch) > slack {
            self.turn_to = Some([rounded(yaw), rounded(pitch)]);
        }
    }

    pub fn aim_at(&mut self, target: Vec3) {
        let camera = self.player().try_get_script().map(CameraRig::position).unwrap_or_default();
        self.look_along(target - camera, 0.1);
    }

    pub fn face(&mut self, place: [f32; 2]) {
        let way = Vector2::from(place) - self.position().xz();
        self.look_along(Vec3::new(way.x, 0.0, way.y), 2.0);
    }

    /// Goes to each X and Z in turn, and strikes down any zombie that comes near.
    pub fn go(&mut self, route: &[[f32; 2]], buttons: &[Action]) -> Result {
        for &place in route {
            while self.position().xz().metric_distance(&Vector2::from(place)) > 0.6 && !self.has_won {
                if let Some(zombie) = self.nearest_zombie(1.9) {
                    self.face(zombie.xz().into());
                    self.hold(0.1, STILL, &[Action::Fire])?;
                    self.hold(0.1, STILL, &[])?;
                } else {
                    self.face(place);
                    self.tick(AHEAD, buttons)?;
                }
            }
        }
        Ok(())
    }

    /// An entry to a line, so that a change to the route reads well in a diff.
    pub fn scenario(&self) -> String {
        let input: Vec<String> = self.input.iter().map(|entry| format!("    {entry}")).collect();
        let head =
            format!("  \"version\": 1,\n  \"seconds\": {},\n  \"scene\": {:?}", self.ticks.div_ceil(RATE), self.scene);
        format!("{{\n{head},\n  \"input\": [\n{}\n  ]\n}}\n", input.join(",\n"))
    }
}
