//! A random game: a yard, players with random rigs, weapons and input, enemies, a door, a crate, and a zombie in a cell.

use crate::{
    any_up::{rotation_of, tilt},
    harness::*,
    random_worlds::{yard, Solid},
    wiring::thing,
};
use rand::seq::SliceRandom;
use std::f32::consts::PI;
use surefoot::enemy::{Senses, Zombie};
use surefoot::world::Carried;

pub type Quat = UnitQuaternion<f32>;

/// Random input ends after this many seconds, and the players then let go of whatever they hold.
const PLAYED: f32 = 10.0;
pub const SECONDS: f32 = PLAYED + 2.5;
/// Nobody does anything for this many seconds, in which a deck gets going.
pub const CALM: f32 = 0.3;
/// Puts the middle of the floor at the origin, so that a deck's navmesh has the same voxels as the world's.
pub const LIFT: Vec3 = Vec3::new(0.0, 0.5, 0.0);
pub const DECK: &str = "Deck";
pub const DOOR: &str = "Door";
pub const CRATE: &str = "Crate";
pub const PRISONER: &str = "Prisoner";
/// The cell is in the middle of the yard. This is from there to its walls.
pub const CELL_HALF: f32 = 0.55;
pub const CELL_HEIGHT: f32 = 2.0;

const RIGS: [&str; 8] =
    ["climber", "climber", "duelist", "shooter", "explorer", "adventurer", "first_person", "side_scroller"];
const MODES: [&str; 6] = ["slide", "roll", "jetpack", "mantle", "hang", "wall_jump"];
const WEAPONS: [&str; 7] = ["longsword", "rifle", "shotgun", "rocket_launcher", "grenade", "grenade", "sword"];
const BUTTONS: [(&str, f64); 12] = [
    ("lock_on", 0.1),
    ("jump", 0.35),
    ("run", 0.25),
    ("crouch", 0.2),
    ("roll", 0.08),
    ("fire", 0.3),
    ("aim", 0.1),
    ("reload", 0.03),
    ("interact", 0.2),
    ("next_weapon", 0.1),
    ("drop_weapon", 0.04),
    ("debug_kill", 0.015),
];

/// What a game is played on, which must make no difference to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    pub tilt: Quat,
    /// The yard's, in its own axes.
    pub velocity: Vec3,
    /// The ticks after which it is saved and loaded.
    pub saves: [Option<usize>; 3],
    /// Whether zombies that are far off take long steps, as they do only on still ground.
    pub throttles: bool,
}

/// Changes a game by about as much as rounding does in a few seconds, and by far less than anyone would notice.
/// Number 0 changes nothing.
pub struct Nudge(ChaCha8Rng, f32);

impl Setting {
    /// One that is much the same, and rounds differently.
    pub fn varied(self, number: u64) -> Self {
        let share = 1.0 + number as f32 / 99.0;
        Self { tilt: self.tilt.powf(share), velocity: self.velocity * share, ..self }
    }
}

impl Nudge {
    pub fn new(number: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(number), number as f32)
    }

    fn by(&mut self, unit: f32) -> f32 {
        self.0.gen_range(-unit..unit) * self.1
    }
}

pub struct Game {
    pub rate: f32,
    /// A scenario that is upright and still.
    pub keys: Value,
    /// Each one's prefab, name and place.
    enemies: Vec<(&'static str, String, Vec3)>,
    /// A door that opens and shuts by the clock, its timer, and perhaps a crate.
    props: Vec<Value>,
}

/// Walls 4 cm thick and a roof, with a ladder against the inside of one wall.
fn cell() -> Vec<Value> {
    let (width, middle) = (2.0 * CELL_HALF + 0.04, CELL_HEIGHT / 2.0);
    let mut parts = vec![block([0.0, CELL_HEIGHT + 0.02, 0.0], [width, 0.04, width])];
    for side in [-CELL_HALF, CELL_HALF] {
        parts.push(block([side, middle, 0.0], [0.04, CELL_HEIGHT, width]));
        parts.push(block([0.0, middle, side], [width, CELL_HEIGHT, 0.04]));
    }
    parts.push(with(block([0.0, middle, CELL_HALF - 0.07], [0.8, CELL_HEIGHT, 0.1]), "is", "ladder"));
    parts
}

/// A wall behind the cell, whose top a jump reaches with the hands.
fn ledge(random: &mut ChaCha8Rng) -> Value {
    let height = random.gen_range(2.2..2.8);
    block([0.0, height / 2.0, -2.5], [4.0, height, 0.8])
}

fn input(random: &mut ChaCha8Rng, nudge: &mut Nudge) -> Vec<Value> {
    let (mut entries, mut at) = (Vec::new(), CALM);
    // Some first hop at the ledge, as chance alone seldom hangs from an edge or jumps off a wall.
    let (hops, yaw) = (random.gen_range(-1..=4), 180.0 + random.gen_range(-20.0..20.0) + nudge.by(0.005));
    for buttons in (0..hops).flat_map(|_| [&[][..], &["jump"]]) {
        entries.push(json!({"at": at, "move": AHEAD, "view": [yaw, 0.0], "buttons": buttons}));
        at += random.gen_range(0.2..0.5);
    }
    while at < PLAYED {
        let stick = match random.gen_range(0..5) {
            0 => STILL,
            1 | 2 => AHEAD,
            _ => [random.gen_range(-1.0..1.0), random.gen_range(-1.0..1.0)],
        };
        let view = [random.gen_range(-180.0..180.0), random.gen_range(-50.0..30.0)].map(|it: f32| it + nudge.by(0.005));
        let buttons: Vec<_> = BUTTONS.iter().filter(|it| random.gen_bool(it.1)).map(|it| it.0).collect();
        entries.push(json!({"at": at, "move": stick, "view": view, "buttons": buttons}));
        at += random.gen_range(0.05..1.1);
    }
    let letting_go = [(0.0, &[][..]), (1.1, &["crouch"]), (1.2, &["jump"]), (1.25, &[])];
    entries.extend(letting_go.map(|(after, buttons)| json!({"at": PLAYED + after, "buttons": buttons})));
    entries
}

fn player(random: &mut ChaCha8Rng, place: Vec3, nudge: &mut Nudge) -> Value {
    let modes = MODES.iter().filter(|_| random.gen_bool(0.6));
    let mut set = Value::from_iter(modes.map(|mode| (format!("PlayerMovement.{mode}.enabled"), true)));
    (set["PlayerMovement.slide.min_speed"], set["Respawn.delay"]) = (json!(2), json!(1));
    let weapons: Vec<_> = WEAPONS.choose_multiple(random, 2).map(|name| format!("data/prefabs/{name}.rgs")).collect();
    let spawn = json!({"position": <[f32; 3]>::from(place), "yaw": random.gen_range(-180.0..180.0)});
    json!({"rig": RIGS.choose(random), "spawn": spawn, "weapons": weapons, "set": set, "input": input(random, nudge)})
}

/// The player who starts nearest to the crate first picks it up.
fn props(random: &mut ChaCha8Rng, free_place: Option<Vec3>, players: &mut [Value]) -> Vec<Value> {
    let yaw = random.gen_range(-70.0..70.0_f32);
    let place = Quat::from_euler_angles(0.0, yaw.to_radians(), 0.0) * Vec3::z() * 2.6;
    let motion =
        if random.gen() { json!({"Door.swing": 80}) } else { json!({"Door.swing": 0, "Door.slide": [0, 2.5, 0]}) };
    let timer = json!({"Relay.targets": DOOR, "Relay.delay": 1.4, "Relay.duration": 1.3, "Relay.repeats": true});
    let mut props =
        vec![with(thing("door", DOOR, place.into(), motion), "yaw", yaw), thing("relay", "Timer", [0.0; 3], timer)];
    if let Some(place) = free_place {
        let way = |player: &Value| place - vector(&player["spawn"]["position"]);
        let player = players.iter_mut().min_by(|a, b| way(a).norm().total_cmp(&way(b).norm())).unwrap();
        let yaw = way(player).x.atan2(way(player).z).to_degrees();
        player["spawn"]["yaw"] = json!(yaw);
        let input = player["input"].as_array_mut().unwrap();
        input.extend([json!({"at": CALM / 3.0, "buttons": ["interact"]}), json!({"at": CALM / 1.5})]);
        props.push(thing("crate", CRATE, place.into(), json!({})));
    }
    props
}

fn shift(place: &mut Value, by: Vec3) {
    *place = json!(<[f32; 3]>::from(vector(place) + by));
}

/// Gives a box the least of the rotations that leave it as it is, as the engine misreads a half turn of what moves.
fn turn_least(solid: &mut Value) {
    let flips = [Vec3::zeros(), Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| Quat::from_scaled_axis(axis * PI));
    let least = flips.map(|flip| rotation_of(solid) * flip).into_iter().min_by(|a, b| a.angle().total_cmp(&b.angle()));
    solid["rotation"] = json!(<[f32; 4]>::from(least.unwrap().coords));
}

/// Puts each solid where it is due at a time. Left to the engine, they round their ways apart by millimetres.
pub fn hold_together(graph: &mut Graph, scenario: &Value, seconds: f64) {
    let nodes = graph.linear_iter_mut().filter(|node| [DECK, "Solid"].contains(&node.name()));
    for (node, solid) in nodes.zip(scenario["world"].as_array().unwrap()) {
        let [center, velocity] = ["center", "velocity"].map(|key| vector(&solid[key]).cast::<f64>());
        if velocity.norm() > 0.0 {
            node.local_transform_mut().set_position((center + velocity * seconds).cast());
        }
    }
}

/// Opens or shuts every enemy's eyes.
pub fn rouse(graph: &mut Graph, sees: bool) {
    for node in graph.linear_iter_mut() {
        let range = 30.0 * f32::from(sees);
        if let Some(senses) = node.try_get_script_mut::<Senses>() {
            *senses.sight_range = range;
        }
    }
}

impl Game {
    pub fn new(seed: u64, mut nudge: Nudge) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut world = yard(random);
        world.push(ledge(random));
        world.extend(cell());
        // The floor stays, as everyone starts on it.
        for solid in &mut world[1..] {
            shift(&mut solid["center"], Vec3::from_fn(|_, _| nudge.by(1e-4)));
        }
        let (first, mut slots) = (random.gen_range(0.0..6.3), (0..7_u8).collect::<Vec<_>>());
        slots.shuffle(random);
        let round = |slot: u8| Quat::from_euler_angles(0.0, first + 0.9 * f32::from(slot), 0.0) * Vec3::z() * 1.2;
        // Nobody is as near to one neighbour as to the other.
        let places: Vec<_> = slots.into_iter().map(|slot| round(slot) * random.gen_range(1.0..1.1)).collect();
        let mut places = places.into_iter();
        let mut players: Vec<_> =
            (0..random.gen_range(1..=4)).map(|_| player(random, places.next().unwrap(), &mut nudge)).collect();
        let mut enemies = vec![("zombie", PRISONER.to_owned(), Vec3::new(0.03, 0.0, -0.05))];
        for number in 0..random.gen_range(-1..=3) {
            let prefab = *["zombie", "zombie", "soldier", "swordsman"].choose(random).unwrap();
            enemies.push((prefab, format!("{prefab} {number}"), places.next().unwrap()));
        }
        // A character may start in a one-way floor, but to a crate that is solid.
        let floors = Solid::all(&world, json!("one_way"));
        let is_free = |place: &Vec3| floors.iter().all(|it| it.overlap([place + Vec3::y() * 0.25; 2]) < 0.0);
        let props = props(&mut ChaCha8Rng::seed_from_u64(seed << 8), places.find(is_free), &mut players);
        let (rate, mut keys) = (*[30.0, 60.0, 60.0, 144.0].choose(random).unwrap(), players.remove(0));
        let more = json!({
            "version": 1, "seconds": SECONDS, "tick_rate": rate, "seed": seed, "presentation": random.gen_bool(0.2),
            "world": world, "players": players,
        });
        keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        Self { rate, keys, enemies, props }
    }

    /// Holds the crate in its place while it is calm, and then takes it away unless it is in hand. The engine's tumbling
    /// would part any two runs.
    pub fn tend_crate(&self, graph: &mut Graph, setting: &Setting, is_calm: bool) {
        let is_loose = |node: &Node| node.try_get_script().is_none_or(|it: &Carried| it.carrier().is_none());
        let Some((node, _)) = graph.find_by_name_from_root(CRATE).filter(|it| is_loose(it.1)) else { return };
        if !is_calm {
            return graph.remove_node(node);
        }
        let deck = **graph.find_by_name_from_root(DECK).unwrap().1.local_transform().position();
        let place = deck + setting.tilt * (vector(&self.props[2]["position"]) + LIFT);
        graph[node].local_transform_mut().set_position(place).set_rotation(setting.tilt);
    }

    /// Returns its scenario too.
    pub fn start(&self, setting: &Setting) -> (Play, Value) {
        let (mut keys, mut velocity) = (self.keys.clone(), setting.velocity);
        // A side view keeps to its line, whatever the ground does.
        if keys.to_string().contains("side_scroller") {
            velocity.z = 0.0;
        }
        for solid in keys["world"].as_array_mut().unwrap() {
            solid["velocity"] = json!(<[f32; 3]>::from(velocity));
            shift(&mut solid["center"], LIFT);
        }
        shift(&mut keys["spawn"]["position"], LIFT);
        keys["players"].as_array_mut().unwrap().iter_mut().for_each(|it| shift(&mut it["spawn"]["position"], LIFT));
        tilt(&mut keys, setting.tilt);
        if velocity != Vec3::zeros() {
            keys["world"].as_array_mut().unwrap().iter_mut().for_each(turn_least);
        }
        let prefab =
            |(prefab, _, place): &(&str, _, Vec3)| prefab_at(prefab, (setting.tilt * (place + LIFT)).into(), 0.0);
        keys["prefabs"] = self.enemies.iter().map(prefab).chain(self.props.iter().cloned()).collect();
        let play = Play::prepared("", self.rate, keys.clone(), |scene, _| {
            let graph = &mut scene.graph;
            let is_enemy = |node: &&mut Node| node.has_script::<Senses>();
            for (node, (_, name, _)) in graph.linear_iter_mut().filter(is_enemy).zip(&self.enemies) {
                node.set_name(name);
                node.local_transform_mut().set_rotation(setting.tilt);
                node.try_get_script_mut::<CharacterBody>().unwrap().set_frame(setting.tilt);
                if let Some(zombie) = node.try_get_script_mut::<Zombie>().filter(|_| !setting.throttles) {
                    *zombie.longest_step = 0.0;
                }
            }
            graph.linear_iter_mut().find(|node| node.name() == "Solid").unwrap().set_name(DECK);
            let deck = named(graph, DECK);
            let door = named(graph, DOOR);
            let (undo, local) =
                (graph[deck].local_transform().rotation().inverse() * setting.tilt, graph[door].local_transform_mut());
            let (place, rotation) = (undo * (**local.position() + LIFT), undo * **local.rotation());
            local.set_position(place).set_rotation(rotation);
            graph.link_nodes(door, deck);
            self.tend_crate(graph, setting, true);
            rouse(graph, false);
        });
        (play, keys)
    }
}
