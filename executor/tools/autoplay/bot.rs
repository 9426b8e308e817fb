//! A player that steers by the scene's state, and writes down its input as a scenario.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    scene::{
        graph::{physics::RayCastOptions, Graph},
        node::Node,
    },
};
use serde_json::{json, Value};
use surefoot::{
    character::{CharacterBody, PlayerController, PlayerMovement, View},
    combat::{GunController, Stats},
    enemy::{Soldier, Zombie},
    input::Action,
    CameraRig, Conductor, Event,
};
use surefoot_executor::Simulation;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
pub type Vec3 = Vector3<f32>;

pub const STILL: [f32; 2] = [0.0, 0.0];
pub const AHEAD: [f32; 2] = [0.0, 1.0];
const RATE: u32 = 60;
const MAX_SECONDS: u32 = 300;

pub struct Bot {
    simulation: Simulation,
    scene: String,
    ticks: u32,
    /// By seat, and the one that is being steered. Those after the first stand where they start, and shoot.
    hands: Vec<Hands>,
    seat: usize,
    posts: Vec<[f32; 3]>,
    pub has_won: bool,
}

#[derive(Clone, Default)]
struct Hands {
    input: Vec<Value>,
    held: ([f32; 2], Vec<Action>),
    turn_to: Option<[f64; 2]>,
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

impl Bot {
    /// A further player stands at each of `posts`.
    pub fn start(level: &str, posts: &[[f32; 3]]) -> Result<Self> {
        let mut simulation = Simulation::new(|engine| {
            engine.add_plugin(surefoot::Surefoot::default());
            Ok(())
        })?;
        let (scene, hands) = (format!("data/scenes/{level}.rgs"), vec![Hands::default(); 1 + posts.len()]);
        let players: Vec<_> = posts.iter().map(|post| json!({"spawn": {"position": post}})).collect();
        simulation
            .load(&json!({"version": 1, "seconds": 0, "scene": scene, "players": players}).to_string().parse()?)?;
        let mut bot = Self { simulation, scene, ticks: 0, hands, seat: 0, posts: posts.to_vec(), has_won: false };
        bot.hold(0.5, STILL, &[]).map(|()| bot)
    }

    fn press(&mut self, stick: [f32; 2], buttons: &[Action]) -> Result {
        let (player, hands) = (self.own(), &mut self.hands[self.seat]);
        if hands.turn_to.is_some() || hands.held != (stick, buttons.to_vec()) {
            hands.held = (stick, buttons.to_vec());
            // Rounded down, so that it still falls to this tick.
            let at = f64::from(self.ticks * 1000 / RATE) / 1000.0;
            let mut entry = json!({"at": at, "move": stick, "buttons": buttons});
            let scene = self.simulation.scene();
            Conductor::of(scene).input_of(self.seat).script(stick.into(), buttons.iter().copied().collect());
            if let Some([yaw, pitch]) = hands.turn_to.take() {
                entry["view"] = json!([yaw, pitch]);
                scene
                    .graph
                    .try_get_script_of_mut::<PlayerController>(player)?
                    .set_view(View { yaw: yaw as f32, pitch: pitch as f32 });
            }
            hands.input.push(entry);
        }
        Ok(())
    }

    /// Aims at the nearest enemy in sight, and returns the buttons to hold.
    pub fn take_aim(&mut self, within: f32) -> &'static [Action] {
        let Some(enemy) = self.enemy_in_sight(within) else { return &[] };
        self.aim_at(enemy + Vec3::y() * 1.4);
        let guns = self.player().try_get_script::<GunController>();
        let is_steady = guns.is_none_or(|guns| guns.is_in_fine_sight() || guns.is_reloading());
        if is_steady || self.hands[self.seat].held.1.contains(&Action::Aim) {
            &[Action::Fire]
        } else {
            &[Action::Aim]
        }
    }

    pub fn tick(&mut self, stick: [f32; 2], buttons: &[Action]) -> Result {
        self.press(stick, buttons)?;
        for seat in 1..if self.ticks % 12 == 11 { self.hands.len() } else { 0 } {
            self.seat = seat;
            let buttons = self.take_aim(12.0);
            self.press(STILL, buttons)?;
        }
        self.seat = 0;
        self.simulation.step()?;
        self.ticks += 1;
        let player = self.simulation.player();
        let events = Conductor::of(self.simulation.scene()).events();
        self.has_won |= events.iter().any(|event| matches!(event, Event::Finish { .. }));
        if events.contains(&Event::Death { target: player }) || self.ticks > MAX_SECONDS * RATE {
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

    fn own(&mut self) -> Handle<Node> {
        if self.seat == 0 {
            self.simulation.player()
        } else {
            Conductor::of(self.simulation.scene()).player_of(self.seat)
        }
    }

    fn player(&mut self) -> &Node {
        let player = self.own();
        &self.simulation.scene().graph[player]
    }

    /// Asks something of the scene and the player.
    pub fn look<T>(&mut self, ask: impl FnOnce(&Graph, &Node) -> T) -> T {
        let player = self.own();
        let graph = &self.simulation.scene().graph;
        ask(graph, &graph[player])
    }

    pub fn position(&mut self) -> Vec3 {
        self.player().try_get_script().map(CharacterBody::position).unwrap_or_default()
    }

    pub fn is_grounded(&mut self) -> bool {
        self.player().try_get_script().is_some_and(CharacterBody::is_grounded)
    }

    pub fn is_in(&mut self, mode: &str) -> bool {
        self.player().try_get_script().is_some_and(|movement: &PlayerMovement| movement.mode() == mode)
    }

    pub fn touches_wall(&mut self) -> bool {
        self.player()
            .try_get_script()
            .is_some_and(|body: &CharacterBody| body.contacts().any(|it| it.normal.y.abs() < 0.3))
    }

    /// Looks level along a direction of the world, whichever way is up.
    pub fn head(&mut self, way: Vec3) {
        let way = self.player().try_get_script().map_or(way, |body: &CharacterBody| body.in_frame(way));
        self.look_along(Vec3::new(way.x, 0.0, way.z), 2.0);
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

    /// The nearest first.
    fn enemies(&mut self, within: f32) -> Vec<Vec3> {
        let here = self.position();
        let mut alive = self.places(|node| {
            (node.has_script::<Zombie>() || node.has_script::<Soldier>())
                && node.try_get_script().is_some_and(Stats::is_alive)
        });
        let distance = |place: &Vec3| place.metric_distance(&here);
        alive.retain(|place| distance(place) < within);
        alive.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        alive
    }

    /// The nearest soldier, or else zombie, whose head is in plain sight of the camera and of the gun.
    fn enemy_in_sight(&mut self, within: f32) -> Option<Vec3> {
        let camera = self.player().try_get_script().map(CameraRig::position).unwrap_or_default();
        let gun = self.position() + Vec3::y() * 1.35;
        let (mut enemies, soldiers) = (self.enemies(within), self.places(|node| node.has_script::<Soldier>()));
        enemies.sort_by_key(|enemy| !soldiers.contains(enemy));
        let graph = &self.simulation.scene().graph;
        let is_clear = |from: Vec3, enemy: Vec3| {
            let (way, mut hits) = (enemy + Vec3::y() * 1.3 - from, Vec::new());
            let ray = RayCastOptions {
                ray_origin: from.into(),
                ray_direction: way,
                max_len: way.norm(),
                groups: Default::default(),
                sort_results: false,
            };
            graph.physics.cast_ray(ray, &mut hits);
            hits.iter().all(|hit| {
                graph[hit.collider].is_sensor() || graph[graph[hit.collider].parent()].has_script::<CharacterBody>()
            })
        };
        enemies.into_iter().find(|enemy| is_clear(camera, *enemy) && is_clear(gun, *enemy))
    }

    /// Turns in the next tick, unless it is within `slack` degrees already.
    fn look_along(&mut self, way: Vec3, slack: f32) {
        let (yaw, pitch) = (way.x.atan2(way.z).to_degrees(), way.y.atan2(way.xz().norm()).to_degrees());
        let view = self.player().try_get_script().map(PlayerController::view).unwrap_or_default();
        if ((yaw - view.yaw + 180.0).rem_euclid(360.0) - 180.0).hypot(pitch - view.pitch) > slack {
            self.hands[self.seat].turn_to = Some([rounded(yaw), rounded(pitch)]);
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
                if let Some(zombie) = self.enemies(1.9).first() {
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
        let lines =
            |hands: &Hands| hands.input.iter().map(|entry| format!("    {entry}")).collect::<Vec<_>>().join(",\n");
        let head =
            format!("  \"version\": 1,\n  \"seconds\": {},\n  \"scene\": {:?}", self.ticks.div_ceil(RATE), self.scene);
        let guest =
            |(post, hands)| format!("{{\"spawn\": {{\"position\": {post:?}}}, \"input\": [\n{}\n  ]}}", lines(hands));
        let guests: Vec<_> = self.posts.iter().zip(&self.hands[1..]).map(guest).collect();
        let players =
            if guests.is_empty() { String::new() } else { format!(",\n  \"players\": [{}]", guests.join(", ")) };
        format!("{{\n{head},\n  \"input\": [\n{}\n  ]{players}\n}}\n", lines(&self.hands[0]))
    }
}
