//! What a crowd of chasing, animated enemies costs in whole engine ticks: `./dev crowd`.
//! With a number, and perhaps a prefab's name, it runs that many and nothing else, for a profiler.

use fyrox::{
    core::{algebra::Vector3, log::Log},
    graph::SceneGraph,
    resource::model::Model,
    scene::{base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder},
};
use serde_json::{json, Value};
use std::time::Instant;
use surefoot::{
    animation::{CharacterAnimator, Impostor},
    character::CharacterBody,
    enemy::{Navigator, Senses, Zombie},
    world::Spawner,
    Conductor, Surefoot,
};
use surefoot_executor::Simulation;

/// Long enough for the crowd to give up its skeletons.
const WARM_UP_TICKS: usize = 240;
const ROUNDS: usize = 10;
const TICKS_A_ROUND: usize = 60;
const TICK_BUDGET_US: f64 = 1e6 / 60.0;

/// Enemies of a prefab on a sunflower spiral from 8 to 45 m out, among pillars, after a player who walks a circle.
fn scenario(prefab: &str, count: usize) -> Value {
    let enemy = |index: usize| {
        let radius = (8f32.powi(2) + (45f32.powi(2) - 8f32.powi(2)) * index as f32 / count as f32).sqrt();
        let (sin, cos) = (index as f32 * 2.399_963).sin_cos();
        json!({"path": format!("data/prefabs/{prefab}.rgs"), "position": [radius * sin, 0, radius * cos]})
    };
    let pillar = |index: i32| json!({"shape": "box", "center": [index % 8 * 12 - 42, 1.5, index / 8 * 12 - 42], "size": [2, 3, 2]});
    let floor = json!({"shape": "box", "center": [0, -0.5, 0], "size": [160, 1, 160]});
    let circling = (0..200).map(|step| json!({"at": f64::from(step) * 0.1, "move": [0, 0.5], "view": [step * 6, 0]}));
    json!({
        "version": 1, "seconds": 0, "rig": "shooter", "set": {"Stats.health": 1e6},
        "prefabs": (0..count).map(enemy).collect::<Vec<_>>(),
        "world": (0..64).map(pillar).chain([floor]).collect::<Vec<_>>(),
        "input": circling.collect::<Vec<_>>(),
    })
}

struct Crowd {
    count: usize,
    savings: bool,
    simulation: Simulation,
    tick_us: f64,
    body_us: f64,
    /// Each tick since the last wave was called, in microseconds.
    ticks: Vec<f64>,
}

impl Crowd {
    fn gather(prefab: &str, count: usize, savings: bool) -> Result<Self, String> {
        let mut simulation = Simulation::new(|engine| {
            engine.add_plugin(Surefoot::default());
            Ok(())
        })?;
        simulation.load_with(&scenario(prefab, count).to_string().parse()?, |scene, player| {
            for node in scene.graph.linear_iter_mut() {
                if let Some(zombie) = node.try_get_script_mut::<Zombie>() {
                    *zombie.alert = true;
                    if !savings {
                        *zombie.longest_step = 0.0;
                    }
                }
                if let Some(senses) = node.try_get_script_mut::<Senses>().filter(|_| prefab != "zombie") {
                    senses.track(player);
                }
                if let Some(navigator) = node.try_get_script_mut::<Navigator>().filter(|_| !savings) {
                    *navigator.share_routes = false;
                }
                if let Some(animator) = node.try_get_script_mut::<CharacterAnimator>().filter(|_| !savings) {
                    *animator.longest_interval = 0.0;
                }
                if let Some(impostor) = node.try_get_script_mut::<Impostor>().filter(|_| !savings) {
                    *impostor.nearest = count as u32;
                }
            }
        })?;
        (0..WARM_UP_TICKS).try_for_each(|_| simulation.step())?;
        Ok(Self { count, savings, simulation, tick_us: 0.0, body_us: 0.0, ticks: Vec::new() })
    }

    fn run_round(&mut self) -> Result<(), String> {
        let mean_us = |time: std::time::Duration| time.as_secs_f64() * 1e6 / (ROUNDS * TICKS_A_ROUND) as f64;
        for _ in 0..TICKS_A_ROUND {
            let began = Instant::now();
            self.simulation.step()?;
            self.tick_us += mean_us(began.elapsed());
            self.ticks.push(began.elapsed().as_secs_f64() * 1e6);
            self.body_us += mean_us(Conductor::of(self.simulation.scene()).body_time());
        }
        Ok(())
    }

    /// Has 300 more come in, one a tick, from ground that no route has needed yet.
    fn call_wave(&mut self) -> Result<(), String> {
        let prefab = self.simulation.engine().resource_manager.request::<Model>("data/prefabs/zombie.rgs");
        let mut spawner = Spawner::default();
        (*spawner.prefab, *spawner.count, *spawner.most_alive) = (Some(prefab), 300, 300);
        (*spawner.interval, *spawner.rest_time) = (0.0, 0.0);
        let graph = &mut self.simulation.scene().graph;
        let points = (0..100).map(|index| {
            let (sin, cos) = (index as f32 * 2.399_963).sin_cos();
            let place = TransformBuilder::new().with_local_position(Vector3::new(sin, 0.0, cos) * 70.0).build();
            PivotBuilder::new(BaseBuilder::new().with_local_transform(place)).build(graph)
        });
        let base = points.fold(BaseBuilder::new(), BaseBuilder::with_child).with_script(spawner);
        PivotBuilder::new(base).build(graph);
        self.ticks.clear();
        (0..5).try_for_each(|_| self.run_round())
    }

    /// The 99th-percentile tick, as a multiple of the mean.
    fn worst_share(&mut self) -> f64 {
        self.ticks.sort_by(f64::total_cmp);
        self.ticks[self.ticks.len() * 99 / 100] * self.ticks.len() as f64 / self.ticks.iter().sum::<f64>()
    }

    fn each_us(&self) -> f64 {
        self.tick_us / self.count as f64
    }

    fn moving(&mut self) -> usize {
        let zombies = self.simulation.scene().graph.linear_iter().filter(|node| node.has_script::<Zombie>());
        zombies
            .filter_map(|node| node.try_get_script::<CharacterBody>())
            .filter(|body| body.velocity().norm() > 0.2)
            .count()
    }
}

/// The process's memory in kilobytes, on a system that has `/proc`.
fn resident_kb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim_end_matches("kB").trim().parse().ok()
}

/// The same crowd of soldiers and of swordsmen.
fn compare_fighters(count: usize) -> Result<(), String> {
    let mut crowds = [Crowd::gather("soldier", count, true)?, Crowd::gather("swordsman", count, true)?];
    for _ in 0..ROUNDS {
        crowds.iter_mut().try_for_each(Crowd::run_round)?;
    }
    let [soldier, swordsman] = crowds.map(|crowd| crowd.each_us());
    println!(
        "among {count}, a soldier costs {soldier:.0} µs and a swordsman {swordsman:.0}: {:.2} of it",
        swordsman / soldier
    );
    Ok(())
}

fn main() -> Result<(), String> {
    Log::set_log_info(false);
    if let Some(count) = std::env::args().nth(1) {
        let prefab = std::env::args().nth(2).unwrap_or("zombie".to_owned());
        let mut crowd = Crowd::gather(&prefab, count.parse().or(Err("give a number of enemies, or nothing"))?, true)?;
        (0..ROUNDS).try_for_each(|_| crowd.run_round())?;
        println!("{:.2} ms a tick, {:.1} µs each", crowd.tick_us / 1e3, crowd.each_us());
        return Ok(());
    }
    [6, 50, 200].into_iter().try_for_each(compare_fighters)?;
    let sizes = [(50, true), (500, true), (500, false), (1000, true)];
    let mut crowds = sizes
        .into_iter()
        .map(|(zombies, savings)| Crowd::gather("zombie", zombies, savings))
        .collect::<Result<Vec<_>, _>>()?;
    let before = resident_kb();
    crowds.push(Crowd::gather("zombie", 2000, true)?);
    let memory = resident_kb().zip(before).map(|(after, before)| (after - before) / 2000.0);
    // Rounds alternate, so that a busy moment on the machine falls on all alike.
    for _ in 0..ROUNDS {
        crowds.iter_mut().try_for_each(Crowd::run_round)?;
    }
    println!("zombies  savings  ms a tick  µs each  of which bodies  moving at the end  99th percentile / mean");
    for crowd in &mut crowds {
        let (moving, savings) = (crowd.moving(), if crowd.savings { "on" } else { "off" });
        let (body_us, worst) = (crowd.body_us / crowd.count as f64, crowd.worst_share());
        println!(
            "{:7}  {savings:>7}  {:9.2}  {:7.1}  {body_us:15.1}  {moving:17}  {worst:22.2}",
            crowd.count,
            crowd.tick_us / 1e3,
            crowd.each_us()
        );
    }
    println!("500 with savings cost {:.2} of 500 without", crowds[1].tick_us / crowds[2].tick_us);
    println!("one among 500 costs {:.2} of one among 50", crowds[1].each_us() / crowds[0].each_us());
    println!("about {:.0} fit in a 60 Hz tick", TICK_BUDGET_US / crowds[4].each_us());
    if let Some(memory) = memory {
        println!("each takes {memory:.0} kB");
    }
    crowds[3].call_wave()?;
    println!("as a wave joins 1000 and tiles bake, the 99th percentile is {:.2} of the mean", crowds[3].worst_share());
    Ok(())
}
