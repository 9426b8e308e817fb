//! What saves, snapshots and replays cost: `./dev saves`.

use fyrox::{
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use serde_json::{json, Value};
use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};
use surefoot::{
    character::{Intent, PlayerMovement},
    enemy::Zombie,
    save::{Save, Snapshot},
    tick::{run_in_stage, SceneState, Stage, Tick},
    Assets, Conductor,
};
use surefoot_executor::{Game, Scenario, Simulation};

const REWOUND: usize = 10;
const ROUNDS: usize = 9;
const TICK_MS: f64 = 1e3 / 60.0;

#[derive(Default)]
struct Rewinding {
    /// The last ticks' intents, each with the player after it.
    history: VecDeque<(Intent, Snapshot)>,
    /// The time spent on snapshots, on restoring them and on replays.
    costs: [Duration; 3],
    bytes: usize,
}

impl SceneState for Rewinding {}

/// Puts the player ten ticks back in every tick, and replays those.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d1f6a3e-52b8-4c0e-9c53-7be1a2f40917")]
struct Rewinder;

impl Rewinder {
    fn tick(&mut self, tick: &mut Tick) {
        let (mut own, player, began) =
            (std::mem::take(tick.store.get_mut::<Rewinding>()), tick.player(), Instant::now());
        if let Some(snapshot) = Snapshot::of(&tick.scene.graph, player) {
            own.costs[0] += began.elapsed();
            own.bytes = own.bytes.max(snapshot.to_bytes().len());
            let intent = tick.scene.graph[player].try_get_script().map(PlayerMovement::requested_intent);
            own.history.push_back((intent.unwrap_or_default(), snapshot));
        }
        if own.history.len() > REWOUND {
            let began = Instant::now();
            own.history[0].1.restore(&mut tick.scene.graph);
            let restored = began.elapsed();
            own.history.pop_front();
            for (intent, _) in &own.history {
                tick.replay(player, *intent);
            }
            own.costs[1] += restored;
            own.costs[2] += began.elapsed() - restored;
        }
        *tick.store.get_mut() = own;
    }
}

impl ScriptTrait for Rewinder {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::Rules, Self::tick);
        Ok(())
    }
}

fn new_simulation() -> Result<Simulation, String> {
    Game::new("Surefoot").simulation(|_| Ok(()))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The milliseconds that the game waits, those with the compressing that another thread does, and the file's bytes.
fn time_save(simulation: &mut Simulation) -> Result<([f64; 2], Vec<u8>), String> {
    let began = Instant::now();
    let (save, waited) = (simulation.save()?, began.elapsed());
    let bytes = save.to_bytes();
    Ok(([waited, began.elapsed()].map(|time| time.as_secs_f64() * 1e3), bytes))
}

fn time_load(simulation: &mut Simulation, bytes: &[u8]) -> Result<f64, String> {
    let (assets, began) = (Assets::from(&*simulation.engine()), Instant::now());
    let _scene = Save::from_bytes(bytes)?.open(&assets)?;
    Ok(began.elapsed().as_secs_f64() * 1e3)
}

fn staged(world: Vec<Value>, prefabs: Vec<Value>, ticks: usize) -> Result<Simulation, String> {
    let floor = json!({"shape": "box", "center": [0, -0.5, 0], "size": [160, 1, 160]});
    let world = [vec![floor], world].concat();
    let scenario = json!({"version": 1, "seconds": 0, "rig": "shooter", "set": {"Stats.health": 1e6}, "world": world, "prefabs": prefabs});
    let mut simulation = new_simulation()?;
    simulation.load_with(&scenario.to_string().parse()?, |scene, _| {
        for zombie in scene.graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Zombie>()) {
            *zombie.alert = true;
        }
    })?;
    for _ in 0..ticks {
        simulation.step()?;
    }
    Ok(simulation)
}

fn holdout() -> Result<(), String> {
    let (mut simulation, scenario) = (new_simulation()?, Scenario::load("data/scenarios/holdout.json".as_ref())?);
    let (mut times, mut largest) = (Vec::new(), 0);
    simulation.load(&scenario)?;
    for tick in 0..scenario.ticks() {
        simulation.step()?;
        if tick % 60 == 59 {
            let ([time, _], bytes) = time_save(&mut simulation)?;
            times.push(time);
            largest = largest.max(bytes.len());
        }
    }
    println!("saving Holdout each second: {:.1} ms; its largest save: {} kB", median(times), largest / 1000);
    Ok(())
}

/// Saves a scene and one ten times as large. Rounds alternate, so that a busy moment falls on both alike.
fn scaling(what: &str, count: usize, make: impl Fn(usize) -> Result<Simulation, String>) -> Result<(), String> {
    let (mut simulations, mut times) = ([make(count)?, make(10 * count)?], [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        for (simulation, times) in simulations.iter_mut().zip(&mut times) {
            times.push(time_save(simulation)?.0);
        }
    }
    let [[_, few], [waited, many]] =
        times.map(|times| [0, 1].map(|part| median(times.iter().map(|it| it[part]).collect())));
    let (_, bytes) = time_save(&mut simulations[1])?;
    println!(
        "{} {what}: {waited:.1} ms, {:.2} ticks; compressed too, {many:.1} ms and {:.1} times {count}; {} kB; loading {:.0} ms",
        10 * count,
        waited / TICK_MS,
        many / few,
        bytes.len() / 1000,
        time_load(&mut simulations[1], &bytes)?
    );
    Ok(())
}

fn boxes(count: usize) -> Result<Simulation, String> {
    let solid = |at: usize| json!({"shape": "box", "center": [at % 130 * 2, 20, at / 130 * 2], "size": [1, 1, 1]});
    staged((0..count).map(solid).collect(), Vec::new(), 5)
}

fn zombies(count: usize) -> Result<Simulation, String> {
    let zombie = |index: usize| {
        let radius = (8f32.powi(2) + (45f32.powi(2) - 8f32.powi(2)) * index as f32 / count as f32).sqrt();
        let (sin, cos) = (index as f32 * 2.399_963).sin_cos();
        json!({"path": "data/prefabs/zombie.rgs", "position": [radius * sin, 0, radius * cos]})
    };
    staged(Vec::new(), (0..count).map(zombie).collect(), 300)
}

/// With no presentation, which a replay has none of.
fn replays(level: &str) -> Result<(), String> {
    let scenario = Scenario::load(format!("data/scenarios/{level}.json").as_ref())?;
    let [mut plain, mut rewound] = [new_simulation()?, new_simulation()?];
    plain.load(&scenario)?;
    rewound.load_with(&scenario, |scene, _| {
        PivotBuilder::new(BaseBuilder::new().with_script(Rewinder)).build(&mut scene.graph);
    })?;
    let (mut played, mut bodies) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..scenario.ticks() {
        Conductor::of(plain.scene()).set_presentation(false);
        let began = Instant::now();
        plain.step()?;
        played += began.elapsed();
        bodies += Conductor::of(plain.scene()).body_time();
        rewound.step()?;
    }
    let Rewinding { costs, bytes, .. } = Conductor::of(rewound.scene()).store_mut().get_mut();
    let mean = |time: Duration| time.as_secs_f64() * 1e6 / scenario.ticks() as f64;
    let ([take, restore, replay], played) = (costs.map(mean), mean(played));
    let replay = replay / REWOUND as f64;
    println!("{level}: a snapshot {take:.1} µs and {bytes} bytes, restoring it {restore:.1} µs");
    println!(
        "  a replayed tick {replay:.1} µs, {:.2} of a played one, whose moves alone take {:.1} µs",
        replay / played,
        mean(bodies)
    );
    Ok(())
}

fn main() -> Result<(), String> {
    Log::set_log_info(false);
    holdout()?;
    scaling("boxes", 1600, boxes)?;
    scaling("zombies", 100, zombies)?;
    replays("ruins")?;
    replays("playground")
}
