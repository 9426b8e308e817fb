//! What saving Holdout costs the game's thread, and what a snapshot and a replay of the player cost: `./dev saves`.

use fyrox::{
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use std::time::{Duration, Instant};
use surefoot::{
    character::PlayerMovement,
    save::Snapshot,
    tick::{run_in_stage, SceneState, Stage, Tick},
    Conductor, Surefoot,
};
use surefoot_executor::{Scenario, Simulation};

const REWOUND: usize = 10;
const TICK_BUDGET_MS: f64 = 1e3 / 60.0;

/// The time spent on snapshots, on restoring them and on replays.
#[derive(Default)]
struct Costs([Duration; 3]);

impl SceneState for Costs {}

#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d1f6a3e-52b8-4c0e-9c53-7be1a2f40917")]
struct Rewinder;

impl Rewinder {
    /// It replays ten ticks, and then puts the player back, so that the recording goes on.
    fn tick(&mut self, tick: &mut Tick) {
        let (player, began) = (tick.player(), Instant::now());
        let Some(snapshot) = Snapshot::of(&tick.scene.graph, player) else { return };
        let (taken, movement) = (began.elapsed(), tick.scene.graph[player].try_get_script());
        let intent = movement.map(PlayerMovement::requested_intent).unwrap_or_default();
        (0..REWOUND).for_each(|_| tick.replay(player, intent));
        let replayed = began.elapsed();
        snapshot.restore(&mut tick.scene.graph);
        let times = [taken, began.elapsed() - replayed, replayed - taken];
        tick.store.get_mut::<Costs>().0.iter_mut().zip(times).for_each(|(sum, time)| *sum += time);
    }
}

impl ScriptTrait for Rewinder {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::Rules, Self::tick);
        Ok(())
    }
}

fn main() -> Result<(), String> {
    Log::set_log_info(false);
    let mut simulation = Simulation::new(|engine| {
        engine.add_plugin(Surefoot::default());
        Ok(())
    })?;
    let holdout = Scenario::load("data/scenarios/holdout.json".as_ref())?;
    let (mut times, mut largest) = (Vec::new(), 0);
    simulation.load(&holdout)?;
    for tick in 0..holdout.ticks() {
        simulation.step()?;
        if tick % 60 == 59 {
            let began = Instant::now();
            let save = simulation.save()?;
            times.push(began.elapsed().as_secs_f64() * 1e3);
            largest = largest.max(save.to_bytes().len());
        }
    }
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "saving Holdout each second: {median:.1} ms, at worst {worst:.1}, which is {:.2} of a tick",
        worst / TICK_BUDGET_MS
    );
    println!("its largest save: {} kB", largest / 1000);

    let ruins = Scenario::load("data/scenarios/ruins.json".as_ref())?;
    simulation.load_with(&ruins, |scene, _| {
        _ = PivotBuilder::new(BaseBuilder::new().with_script(Rewinder)).build(&mut scene.graph)
    })?;
    let began = Instant::now();
    (0..ruins.ticks()).try_for_each(|_| simulation.step())?;
    let (whole, Costs(costs)) = (began.elapsed(), Conductor::of(simulation.scene()).store_mut().get_mut());
    let [take, restore, replay] = costs.map(|time| time.as_secs_f64() * 1e6 / ruins.ticks() as f64);
    let share = costs.iter().sum::<Duration>().div_duration_f64(whole - costs.iter().sum::<Duration>());
    println!("through Ruins: a snapshot {take:.1} µs, restoring it {restore:.1} µs, replaying {REWOUND} ticks {replay:.0} µs");
    println!("all three in every tick add {share:.2} to the cost of a tick");
    Ok(())
}
