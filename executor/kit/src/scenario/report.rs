//! The trace and the timings of a run.

use super::{
    outputs::{TIMINGS, TRACE},
    overrides::nodes_by_name,
    Playback, Scenario,
};
use crate::{about, Result};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};
use serde_json::{json, Value};
use std::{
    collections::HashSet,
    fs::File,
    io::{BufWriter, Write},
    path::PathBuf,
    time::Duration,
};
use surefoot::{
    animation::CharacterAnimator,
    character::{CharacterBody, PlayerController, PlayerMovement, Stamina},
    combat::{AttackPhase, Guard, Gun, GunController, LockOn, MeleeController, Stats},
    hud::Crosshair,
    save::Save,
    session::{Member, Session},
    tick::Side,
    world::{Door, Inventory, Switch},
    Assets, CameraRig, Conductor, Event, Outcome,
};

fn triple(vector: Vector3<f32>) -> [f32; 3] {
    vector.into()
}

fn describe(event: &Event, graph: &Graph) -> Option<Value> {
    let name = |node: &Handle<Node>| graph.try_get_node(*node).map_or("", |node| node.name());
    Some(match event {
        Event::Jump { character } => json!({"kind": "jump", "character": name(character)}),
        Event::Land { character, speed } => json!({"kind": "land", "character": name(character), "speed": speed}),
        Event::ModeStart { character, mode } => {
            json!({"kind": "mode_start", "character": name(character), "mode": mode})
        }
        Event::Splash { character, speed } => json!({"kind": "splash", "character": name(character), "speed": speed}),
        Event::Footstep { character, surface } => {
            json!({"kind": "footstep", "character": name(character), "surface": surface})
        }
        Event::TriggerEnter { character, trigger } => {
            json!({"kind": "trigger_enter", "character": name(character), "trigger": name(trigger)})
        }
        Event::TriggerLeave { character, trigger } => {
            json!({"kind": "trigger_leave", "character": name(character), "trigger": name(trigger)})
        }
        Event::Crush { character } => json!({"kind": "crush", "character": name(character)}),
        Event::Shot { character, origin, direction } => {
            json!({"kind": "shot", "character": name(character), "origin": triple(*origin), "direction": triple(*direction)})
        }
        Event::Swing { character } => json!({"kind": "swing", "character": name(character)}),
        Event::Strike { character, target, .. } => {
            json!({"kind": "strike", "character": name(character), "target": name(target)})
        }
        Event::Block { character, attacker, is_parry, .. } => {
            json!({"kind": if *is_parry { "parry" } else { "block" }, "character": name(character), "attacker": name(attacker)})
        }
        Event::Damage { target, attacker, amount, weapon, point, direction } => json!({
            "kind": "damage", "target": name(target), "attacker": name(attacker), "amount": amount,
            "weapon": name(weapon), "point": triple(*point), "direction": triple(*direction),
        }),
        Event::Blast { attacker, position, radius } => {
            json!({"kind": "blast", "attacker": name(attacker), "position": triple(*position), "radius": radius})
        }
        Event::Death { target } => json!({"kind": "death", "target": name(target)}),
        Event::Interact { target, .. } => json!({"kind": "interact", "target": name(target)}),
        Event::Pickup { pickup, .. } => json!({"kind": "pickup", "pickup": name(pickup)}),
        Event::Teleport { character } => json!({"kind": "teleport", "character": name(character)}),
        Event::Zone { name, map_index, .. } => json!({"kind": "zone", "name": name, "map_index": map_index}),
        Event::Wave { number, .. } => json!({"kind": "wave", "number": number}),
        Event::Goal { goal } => json!({"kind": "goal", "goal": name(goal)}),
        Event::Finish { outcome } => json!({"kind": "finish", "won": *outcome == Outcome::Won}),
        Event::Signal { character, name: signal } => {
            json!({"kind": "signal", "character": name(character), "name": signal})
        }
        Event::Checkpoint { character, checkpoint } => {
            json!({"kind": "checkpoint", "character": name(character), "checkpoint": name(checkpoint)})
        }
        Event::LoadFailed { cause } => json!({"kind": "load_failed", "cause": cause}),
        _ => return None,
    })
}

/// The first player's state after a tick, with any others' under `players`.
pub fn trace_row(playback: &Playback, scene: &mut Scene) -> Value {
    let events = Conductor::of(scene).events().to_vec();
    let guests = [1, 2, 3].map(|seat| Conductor::of(scene).player_of(seat));
    let (graph, time) = (&scene.graph, playback.ticks as f64 / playback.tick_rate);
    let mut row = player_row(graph, playback.player, time);
    row["events"] = events.iter().filter_map(|event| describe(event, graph)).collect();
    if Conductor::of(scene).side() != Side::Offline {
        let members = Conductor::of(scene).store_mut().get_mut::<Session>().members.clone();
        let other = |member: &Member| {
            let row = player_row(&scene.graph, member.character, time);
            json!({"position": row["position"], "health": row["health"]})
        };
        row["others"] = members.iter().filter(|member| !member.is_you).map(other).collect();
    }
    let graph = &scene.graph;
    if !playback.watch.is_empty() {
        let names = nodes_by_name(graph);
        let watched = |name: &String| (name.clone(), names.get(name).map_or(Value::Null, |it| watched_row(graph, *it)));
        row["watched"] = playback.watch.iter().map(watched).collect();
    }
    if let Some(last) = guests.iter().rposition(|guest| guest.is_some()) {
        row["players"] = guests[..=last].iter().map(|guest| player_row(graph, *guest, time)).collect();
    }
    row
}

fn watched_row(graph: &Graph, handle: Handle<Node>) -> Value {
    let node = &graph[handle];
    // The engine's own global position is a tick old.
    let above = graph.try_get_node(node.parent()).map_or(Matrix4::identity(), |parent| parent.global_transform());
    let place = (above * node.local_transform().matrix()).column(3).xyz();
    let position = node.try_get_script().map_or(place, CharacterBody::position);
    let mut row = json!({"position": triple(position), "enabled": node.is_enabled()});
    if let Some(stats) = node.try_get_script::<Stats>() {
        row["health"] = json!(*stats.health);
    }
    if let Some(movement) = node.try_get_script::<PlayerMovement>() {
        row["mode"] = json!(movement.mode());
    }
    add_fight(graph, node, &mut row);
    if let Some(switch) = node.try_get_script::<Switch>() {
        row["on"] = json!(*switch.on);
    }
    if let Some(door) = node.try_get_script::<Door>() {
        row["open"] = json!(door.openness());
    }
    row
}

/// The keys of a sword fight.
fn add_fight(graph: &Graph, node: &Node, row: &mut Value) {
    let swing = node.try_get_script().and_then(MeleeController::swing);
    if let Some((swing, attack)) = swing.and_then(|swing| Some((swing, swing.attack(graph)?))) {
        let phase = match swing.phase() {
            AttackPhase::WindUp => "wind_up",
            AttackPhase::Strike => "strike",
            AttackPhase::Recovery => "recovery",
        };
        row["attack"] = json!({"name": attack.name, "phase": phase});
    }
    if let Some(guard) = node.try_get_script::<Guard>() {
        row["guarding"] = json!(guard.is_up());
    }
    if let Some(stamina) = node.try_get_script::<Stamina>() {
        row["stamina"] = json!(stamina.points());
    }
    if let Some(lock) = node.try_get_script::<LockOn>() {
        row["lock_on"] = json!(lock.target().and_then(|target| graph.try_get_node(target).ok()).map(|it| it.name()));
    }
}

/// It has the keys of the scripts that the player has.
pub fn player_row(graph: &Graph, player: Handle<Node>, time: f64) -> Value {
    let mut row = json!({"t": time});
    let Ok(player) = graph.try_get_node(player) else { return row };
    if let Some(body) = player.try_get_script::<CharacterBody>() {
        row["position"] = json!(triple(body.position()));
        row["velocity"] = json!(triple(body.velocity()));
        row["yaw"] = json!(body.yaw());
        row["up"] = json!(triple(body.up()));
        row["grounded"] = json!(body.is_grounded());
        row["crouched"] = json!(body.is_crouched());
    }
    if let Some(view) = player.try_get_script().map(PlayerController::view) {
        row["view"] = json!([view.yaw, view.pitch]);
    }
    if let Some(camera) = player.try_get_script::<CameraRig>() {
        row["camera"] = json!(triple(camera.position()));
    }
    if let Some(movement) = player.try_get_script::<PlayerMovement>() {
        row["mode"] = json!(movement.mode());
        row["flying"] = json!(movement.is_flying());
        if *movement.jetpack.enabled {
            row["battery"] = json!(*movement.jetpack.battery);
        }
    }
    if let Some(stats) = player.try_get_script::<Stats>() {
        row["health"] = json!(*stats.health);
    }
    if let Some(inventory) = player.try_get_script::<Inventory>() {
        row["items"] = inventory.items.iter().map(|item| (item.name.clone(), item.count)).collect();
    }
    if let Some(guns) = player.try_get_script::<GunController>() {
        if let Some(gun) = guns.held_gun().and_then(|gun| graph.try_get_script_of::<Gun>(gun).ok()) {
            row["gun"] = json!({"magazine": *gun.magazine, "reserve": *gun.reserve, "reloading": guns.is_reloading(), "fine_sight": guns.is_in_fine_sight()});
        }
    }
    add_fight(graph, player, &mut row);
    if let Some(crosshair) = player.try_get_script::<Crosshair>() {
        row["crosshair"] = json!({"offset": crosshair.offset(), "alpha": crosshair.alpha()});
    }
    if let Some(animator) = player.try_get_script::<CharacterAnimator>() {
        row["animation"] = json!({"state": animator.state(), "upper_weight": animator.upper_weight()});
    }
    row
}

/// A save that is to be made in mid-play.
pub struct SaveOrder {
    file: PathBuf,
    tick: u64,
}

impl SaveOrder {
    pub fn new(file: PathBuf, seconds: f64, scenario: &Scenario) -> Result<Self> {
        let tick = (seconds * scenario.tick_rate).round() as u64;
        if !(seconds >= 0.0 && (scenario.first_tick()..=scenario.ticks()).contains(&tick)) {
            let [first, last] = [scenario.first_tick(), scenario.ticks()].map(|tick| tick as f64 / scenario.tick_rate);
            return Err(format!("--save-at is {seconds}, and this run lasts from {first} to {last} seconds"));
        }
        Ok(Self { file, tick })
    }
}

#[derive(Default)]
pub struct Report {
    save: Option<SaveOrder>,
    trace: Option<(PathBuf, BufWriter<File>)>,
    timings: Option<PathBuf>,
    ticks: u32,
    tick_time: Duration,
    body_time: Duration,
    faults_shown: HashSet<String>,
    /// Further timings, by name.
    pub figures: Vec<(&'static str, f64)>,
}

impl Report {
    pub fn create(trace: Option<PathBuf>, timings: Option<PathBuf>, save: Option<SaveOrder>) -> Result<Self> {
        let file = trace.as_ref().map(|path| TRACE.begin(path)).transpose()?;
        Ok(Self { trace: trace.zip(file.map(BufWriter::new)), timings, save, ..Default::default() })
    }

    pub fn is_traced(&self) -> bool {
        self.trace.is_some()
    }

    /// Whether it writes anything.
    pub fn is_wanted(&self) -> bool {
        self.trace.is_some() || self.timings.is_some()
    }

    /// Call it between ticks.
    pub fn save_if_due(&mut self, playback: &Playback, scene: &mut Scene, assets: &Assets) -> Result {
        let due = self.save.take_if(|order| order.tick <= playback.ticks);
        due.map_or(Ok(()), |order| Save::of(scene, assets)?.write(&order.file))
    }

    /// Call it after each tick.
    pub fn add(&mut self, playback: &Playback, scene: &mut Scene, cost: Duration) -> Result {
        self.note(playback, scene, cost);
        let row = self.trace.is_some().then(|| trace_row(playback, scene));
        row.iter().try_for_each(|row| self.write(row))
    }

    pub fn write(&mut self, row: &Value) -> Result {
        self.trace.iter_mut().try_for_each(|(path, file)| writeln!(file, "{row}").map_err(about(path)))
    }

    /// As `add`, but writes no row.
    pub fn note(&mut self, playback: &Playback, scene: &mut Scene, cost: Duration) {
        let conductor = Conductor::of(scene);
        for fault in conductor.faults() {
            if !self.faults_shown.contains(fault) {
                eprintln!("warning: {fault}");
                self.faults_shown.insert(fault.clone());
            }
        }
        // The first tick still loads: it measures the clips and opens the HUD.
        if playback.ticks > 1 {
            self.ticks += 1;
            self.tick_time += cost;
            self.body_time += conductor.body_time();
        }
    }

    pub fn finish(&mut self) -> Result {
        if let Some(order) = &self.save {
            eprintln!("warning: the game ended before {} was due", order.file.display());
        }
        self.trace.iter_mut().try_for_each(|(path, file)| file.flush().map_err(about(path)))?;
        let mean = |total: Duration| total.as_secs_f64() * 1e6 / f64::from(self.ticks.max(1));
        let mut timings = json!({"tick_us": mean(self.tick_time), "motor_us": mean(self.body_time)});
        for &(name, figure) in &self.figures {
            timings[name] = figure.into();
        }
        self.timings.iter().try_for_each(|path| TIMINGS.write(path, format!("{timings}\n").as_bytes()))
    }
}
