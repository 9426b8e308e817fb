//! What a crowd of chasing, animated zombies costs in whole engine ticks: `cargo run --example crowd`.
//!
//! It is an example and not a Cargo benchmark so that it shares the engine's one build.

use fyrox::{core::log::Log, graph::SceneGraph};
use serde_json::{json, Value};
use std::time::Instant;
use surefoot::{animation::CharacterAnimator, character::CharacterBody, enemy::Zombie, Conductor, Surefoot};
use surefoot_executor::Simulation;

const WARM_UP_TICKS: usize = 30;
const ROUNDS: usize = 10;
const TICKS_A_ROUND: usize = 60;
const TICK_BUDGET_US: f64 = 1e6 / 60.0;

/// Zombies on a sunflower spiral from 8 to 45 m out, among pillars, after a player who walks a circle.
fn scenario(zombies: usize) -> Value {
    let zombie = |index: usize| {
        let radius = (8f32.powi(2) + (45f32.powi(2) - 8f32.powi(2)) * index as f32 / zombies as f32).sqrt();
        let (sin, cos) = (index as f32 * 2.399_963).sin_cos();
        json!({"path": "data/prefabs/zombie.rgs", "position": [radius * sin, 0, radius * cos]})
    };
    let pillar = |index: i32| json!({"shape": "box", "center": [index % 8 * 12 - 42, 1.5, index / 8 * 12 - 42], "size": [2, 3, 2]});
    let floor = json!({"shape": "box", "center": [0, -0.5, 0], "size": [100, 1, 100]});
    let circling = (0..200).map(|step| json!({"at": f64::from(step) * 0.1, "move": [0, 0.5], "view": [step * 6, 0]}));
    json!({
        "version": 1, "seconds": 0, "rig": "shooter", "set": {"Stats.health": 1e6},
        "prefabs": (0..zombies).map(zombie).collect::<Vec<_>>(),
        "world": (0..64).map(pillar).chain([floor]).collect::<Vec<_>>(),
        "input": circling.collect::<Vec<_>>(),
    })
}

struct Crowd {
    zombies: usize,
    savings: bool,
    simulation: Simulation,
    tick_us: f64,
    body_us: f64,
}

impl Crowd {
    fn gather(zombies: usize, savings: bool) -> Result<Self, String> {
        let mut simulation = Simulation::new(|engine| {
            engine.add_plugin(Surefoot::default());
            Ok(())
        })?;
        simulation.load_with(&scenario(zombies).to_string().parse()?, |scene, _| {
            for node in scene.graph.linear_iter_mut() {
                if let Some(zombie) = node.try_get_script_mut::<Zombie>() {
                    (*zombie.alert, *zombie.share_routes) = (true, savings);
                    *zombie.longest_step *= f32::from(savings);
                }
                if let Some(animator) = node.try_get_script_mut::<CharacterAnimator>().filter(|_| !savings) {
                    *animator.longest_interval = 0.0;
                }
            }
        })?;
        (0..WARM_UP_TICKS).try_for_each(|_| simulation.step())?;
        Ok(Self { zombies, savings, simulation, tick_us: 0.0, body_us: 0.0 })
    }

    fn run_round(&mut self) -> Result<(), String> {
        let mean_us = |time: std::time::Duration| time.as_secs_f64() * 1e6 / (ROUNDS * TICKS_A_ROUND) as f64;
        for _ in 0..TICKS_A_ROUND {
            let began = Instant::now();
            self.simulation.step()?;
            self.tick_us += mean_us(began.elapsed());
            self.body_us += mean_us(Conductor::of(self.simulation.scene()).body_time());
        }
        Ok(())
    }

    fn each_us(&self) -> f64 {
        self.tick_us / self.zombies as f64
    }

    fn moving(&mut self) -> usize {
        let zombies = self.simulation.scene().graph.linear_iter().filter(|node| node.has_script::<Zombie>());
        zombies
            .filter_map(|node| node.try_get_script::<CharacterBody>())
            .filter(|body| body.velocity().norm() > 0.2)
            .count()
    }
}

fn main() -> Result<(), String> {
    Log::set_log_info(false);
    let sizes = [(50, true), (500, true), (500, false), (1000, true)];
    let mut crowds =
        sizes.into_iter().map(|(zombies, savings)| Crowd::gather(zombies, savings)).collect::<Result<Vec<_>, _>>()?;
    // Rounds alternate, so that a busy moment on the machine falls on all alike.
    for _ in 0..ROUNDS {
        crowds.iter_mut().try_for_each(Crowd::run_round)?;
    }
    println!("zombies  savings  ms a tick  µs each  of which bodies  moving at the end");
    for crowd in &mut crowds {
        let (moving, savings) = (crowd.moving(), if crowd.savings { "on" } else { "off" });
        let body_us = crowd.body_us / crowd.zombies as f64;
        println!(
            "{:7}  {savings:>7}  {:9.2}  {:7.1}  {body_us:15.1}  {moving:17}",
            crowd.zombies,
            crowd.tick_us / 1e3,
            crowd.each_us()
        );
    }
    println!("500 with savings cost {:.2} of 500 without", crowds[1].tick_us / crowds[2].tick_us);
    println!("one among 500 costs {:.2} of one among 50", crowds[1].each_us() / crowds[0].each_us());
    println!("about {:.0} fit in a 60 Hz tick", TICK_BUDGET_US / crowds[1].each_us().max(crowds[3].each_us()));
    Ok(())
}
