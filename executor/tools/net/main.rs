//! What online play costs, with moving, shooting players at 150 ms and 5% loss: `./dev net`.
//! With `bytes`, `crowd`, `server` or `heads`, it measures that alone.

mod marksman;
mod puppet;

use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, Scene},
};
use puppet::Puppet;
use serde_json::{json, Value};
use std::time::Instant;
use surefoot::{
    character::{CharacterBody, Intent, PlayerController, PlayerMovement, View},
    combat::{Gun, Stats},
    enemy::Zombie,
    input::{Action, GameInfo},
    session::Session,
    Conductor,
};
use surefoot_executor::{Game, Network, Simulation};

const WARM_UP_TICKS: usize = 240;
const ROUNDS: usize = 10;
const TICKS_A_ROUND: usize = 90;

fn engine() -> Result<Simulation, String> {
    Game::new("Surefoot").simulation(|_| Ok(()))
}

/// On a sunflower spiral, between two radii.
fn spot(index: usize, count: usize, [inner, outer]: [f32; 2]) -> [f32; 3] {
    let radius = (inner.powi(2) + (outer.powi(2) - inner.powi(2)) * index as f32 / count as f32).sqrt();
    let (sin, cos) = (index as f32 * 2.399_963).sin_cos();
    [radius * sin, 0.0, radius * cos]
}

/// The mouse never rests, the keys change twice a second, and the trigger is held for a third of the time.
fn intent(player: usize, tick: u64) -> Intent {
    let (time, phase) = (tick as f32 / 60.0 + player as f32 * 0.37, player as f32 * 1.7);
    let keys = ((time * 2.0).floor() * 2.4 + phase) / 45f32.to_radians();
    let (right, forward) = (keys.round() * 45.0).to_radians().sin_cos();
    let view =
        View { yaw: time * 20.0 + 50.0 * (time * 1.3 + phase).sin() + phase * 60.0, pitch: 4.0 * (time * 2.1).sin() };
    let buttons = [(Action::Fire, time % 3.0 < 1.0), (Action::Jump, time % 4.0 < 0.2)];
    let buttons = buttons.into_iter().filter(|(_, is_held)| *is_held).map(|(action, _)| action).collect();
    Intent { movement: [right, forward].into(), view, buttons }
}

fn scenario(clients: usize, prefabs: Vec<Value>) -> Value {
    let pillar = |index: i32| json!({"shape": "box", "center": [index % 8 * 12 - 42, 1.5, index / 8 * 12 - 42], "size": [2, 3, 2]});
    let floor = json!({"shape": "box", "center": [0, -0.5, 0], "size": [400, 1, 400]});
    let player = |index| json!({"spawn": {"position": spot(index, clients, [0.0, 4.0 * (clients as f32).sqrt()])}});
    json!({
        "version": 1, "seconds": 0, "rig": "shooter", "presentation": false, "prefabs": prefabs,
        "network": {"round_trip": 0.15, "jitter": 0.02, "loss": 0.05},
        "world": (0..64).map(pillar).chain([floor]).collect::<Vec<_>>(),
        "players": (1..clients).map(player).collect::<Vec<_>>(),
    })
}

/// Everyone can hurt everyone, nobody dies, and no gun runs dry.
fn equip(scene: &mut Scene) {
    for node in scene.graph.linear_iter_mut() {
        let is_zombie = node.try_get_script_mut().map(|zombie: &mut Zombie| *zombie.alert = true).is_some();
        if let Some(stats) = node.try_get_script_mut::<Stats>() {
            (*stats.health, *stats.max_health, *stats.team) = (1e6, 1e6, if is_zombie { 2 } else { 0 });
        }
        if let Some(gun) = node.try_get_script_mut::<Gun>() {
            *gun.reserve = 9000;
        }
    }
}

fn spread_out(scene: &mut Scene, players: &[Handle<Node>]) {
    for (index, player) in players.iter().enumerate() {
        let place = spot(index, players.len(), [0.0, 4.0 * (players.len() as f32).sqrt()]);
        if let Ok(body) = scene.graph.try_get_script_of_mut::<CharacterBody>(*player) {
            body.teleport_near(place.into());
        }
    }
}

struct Match {
    puppets: Vec<Puppet>,
    network: Network,
    server_us: Vec<f64>,
}

impl Match {
    /// `clients` of the players are whole games, and the rest are puppets. With no whole one to crowd it out of the
    /// processor's caches, the server has an idle player of its own.
    fn gather(players: usize, clients: usize, zombies: usize) -> Result<Self, String> {
        let zombie = |index| json!({"path": "data/prefabs/zombie.rgs", "position": spot(index, zombies, [10.0, 60.0])});
        let scenario = scenario(clients.max(1), (0..zombies).map(zombie).collect()).to_string().parse()?;
        let mut network = Network::with(engine()?, &scenario, (clients == 0).then_some("Host"), equip)?;
        network.settle()?;
        let join = |index| Puppet::join(&mut network, &GameInfo::default(), "Puppet", index as u64);
        let mut game = Self { puppets: (clients..players).map(join).collect(), network, server_us: Vec::new() };
        for _ in 0..3600 {
            game.step()?;
            equip(game.network.server().scene());
            if game.puppets.iter().all(|puppet| puppet.is_playing) {
                break;
            }
        }
        let scene = game.network.server().scene();
        let all =
            scene.graph.pair_iter().filter(|(_, node)| node.has_script::<PlayerController>() && node.is_enabled());
        let all: Vec<_> = all.map(|(player, _)| player).collect();
        (0..30).try_for_each(|_| game.step())?;
        spread_out(game.network.server().scene(), &all);
        (0..WARM_UP_TICKS).try_for_each(|_| game.step())?;
        game.server_us.clear();
        let present = game.network.server().online().traffic().len();
        (present == players).then_some(game).ok_or(format!("only {present} of {players} are in the game"))
    }

    fn step(&mut self) -> Result<(), String> {
        let (tick, clients) = (self.network.server().ticks(), self.network.client_count());
        for (index, puppet) in self.puppets.iter_mut().enumerate() {
            puppet.play(intent(clients + index, tick));
        }
        self.network.step_with(|who, game, _| {
            if let Some(client) = who {
                let (Intent { movement, view, buttons }, player) = (intent(client, game.ticks()), game.player());
                Conductor::of(game.scene()).input().script(movement, buttons);
                if let Ok(controller) = game.scene().graph.try_get_script_of_mut::<PlayerController>(player) {
                    controller.set_view(view);
                }
            }
            Ok(())
        })?;
        self.server_us.push(self.network.server_time().as_secs_f64() * 1e6);
        self.network.require_everyone()
    }

    fn report_traffic(&mut self, title: &str) -> Result<(), String> {
        let clients = self.network.client_count();
        // Each end counts what it sends, lost or not.
        let read = |network: &mut Network| {
            let down: Vec<_> =
                network.server().online().traffic().iter().take(clients).map(|it| it.bytes_sent).collect();
            let up = (0..clients).map(|client| network.client(client).online().traffic()[0].bytes_sent).collect();
            let link = |client| Conductor::of(network.client(client).scene()).store_mut().get_mut::<Session>().link;
            [down, up, (0..clients).map(link).map(|link| link.corrections.into()).collect()]
        };
        let before = read(&mut self.network);
        (0..ROUNDS * TICKS_A_ROUND).try_for_each(|_| self.step())?;
        let (after, seconds) = (read(&mut self.network), (ROUNDS * TICKS_A_ROUND) as f64 / 60.0);
        let most =
            |at: usize| after[at].iter().zip(&before[at]).map(|(a, b)| a - b).max().unwrap_or(0) as f64 / seconds;
        let [down, up, corrections] = [most(0) / 1e3, most(1) / 1e3, most(2)];
        println!("{title}: at most {down:.1} kB/s down, {up:.1} kB/s up, {corrections:.1} corrections a second");
        Ok(())
    }

    fn mean_us(&self) -> f64 {
        self.server_us.iter().sum::<f64>() / self.server_us.len() as f64
    }
}

/// The same characters doing the same, with no network. Each call plays a tick, and gives its microseconds.
fn offline(players: usize) -> Result<impl FnMut() -> Result<f64, String>, String> {
    let mut scenario = scenario(1, vec![json!({"path": "data/prefabs/shooter.rgs"}); players - 1]);
    scenario["network"].take();
    let (mut game, mut all) = (engine()?, Vec::new());
    game.load_with(&scenario.to_string().parse()?, |scene, _| {
        equip(scene);
        for (handle, node) in scene.graph.pair_iter_mut() {
            let controller = node.scripts().position(|script| script.cast::<PlayerController>().is_some());
            all.extend(controller.map(|at| node.remove_script(at)).map(|()| handle));
        }
        spread_out(scene, &all);
    })?;
    Ok(move || {
        for (index, player) in all.iter().enumerate() {
            let intent = intent(index, game.ticks());
            let movement = game.scene().graph.try_get_script_of_mut::<PlayerMovement>(*player);
            movement.map_err(|error| error.to_string())?.set_intent(intent);
        }
        let began = Instant::now();
        game.step().map(|()| began.elapsed().as_secs_f64() * 1e6)
    })
}

fn report_server() -> Result<(), String> {
    let (mut game, mut alone, ticks) = (Match::gather(64, 0, 0)?, offline(64)?, ROUNDS * TICKS_A_ROUND);
    (0..WARM_UP_TICKS).try_for_each(|_| alone().map(drop))?;
    // The puppets' work empties the processor's caches before each of the server's ticks. Taking turns tick by tick
    // does the same to the characters alone, and long runs do not.
    for (run, method) in [(1, "by turns"), (TICKS_A_ROUND, "in runs of their own")] {
        let mut alone_us = 0.0;
        game.server_us.clear();
        for _ in 0..ticks / run {
            (0..run).try_for_each(|_| game.step())?;
            alone_us += (0..run).map(|_| alone()).sum::<Result<f64, _>>()? / ticks as f64;
        }
        let (ms, ratio) = (game.mean_us() / 1e3, game.mean_us() / alone_us);
        println!(
            "a server's tick with 64 clients: {ms:.2} ms, {ratio:.2} times that of 64 characters alone, timed {method}"
        );
    }
    drop(game);
    for players in [128, 192, 255] {
        let mut game = Match::gather(players, 0, 0)?;
        (0..3 * TICKS_A_ROUND).try_for_each(|_| game.step())?;
        println!("with {players}: {:.2} ms", game.mean_us() / 1e3);
    }
    Ok(())
}

fn main() -> Result<(), String> {
    Log::set_log_info(false);
    let wants = |part: &str| std::env::args().nth(1).is_none_or(|only| only == part);
    if wants("bytes") {
        Match::gather(16, 16, 0)?.report_traffic("16 players")?;
    }
    if wants("crowd") {
        let mut game = Match::gather(64, 2, 500)?;
        game.report_traffic("64 players and 500 zombies")?;
        println!("their server's tick: {:.2} ms", game.mean_us() / 1e3);
    }
    if wants("heads") {
        for (gait, held) in [("walks", &[][..]), ("runs", &["run"])] {
            let [hits, shots] = marksman::shoot_at_heads(engine()?, 150.0, json!({}), held)?;
            println!(
                "of {shots} shots at the drawn head of one who {gait}, {:.1}% hit it",
                100.0 * hits as f64 / shots as f64
            );
        }
    }
    if wants("server") {
        report_server()?;
    }
    Ok(())
}
