//! Plays Surefoot scenes in a window, and runs and records scenarios.

mod gamepad;
mod scenario;
mod simulation;
mod watchdog;
mod window;

pub use scenario::Scenario;
pub use simulation::Simulation;

use clap::Parser;
use fyrox::{core::log::Log, engine::Engine};
use scenario::Report;
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

const DEFAULT_SCENE: &str = "data/scenes/playground.rgs";

/// Every error is a sentence for the user.
type Result<T = (), E = String> = std::result::Result<T, E>;

#[derive(Parser)]
#[command(version, about = "Plays a Surefoot scene or scenario. Run it from the folder that holds data/.")]
struct Arguments {
    /// The scene to play [default: data/scenes/playground.rgs]
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    override_scene: Option<PathBuf>,
    /// Play as this rig or prefab, from the origin, in place of the scene's own player
    #[arg(long, value_name = "NAME", conflicts_with = "scenario")]
    rig: Option<String>,
    /// Save what is played as a scenario
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    record: Option<PathBuf>,
    /// Play scripted input
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Run the scenario with no window, as fast as it goes
    #[arg(long, requires = "scenario")]
    headless: bool,
    /// Write the player's state, a JSON object for each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write the mean cost of a tick and of moving the bodies, in microseconds
    #[arg(long, value_name = "FILE")]
    timings: Option<PathBuf>,
}

/// Does what the command line asks. `add_plugins` adds the game's plugins to the engine.
pub fn run(add_plugins: impl FnOnce(&mut Engine) -> Result) -> ExitCode {
    match play(Arguments::parse(), add_plugins) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn play(arguments: Arguments, add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
    Log::set_log_info(false);
    let scenario = match &arguments.scenario {
        Some(path) => Scenario::load(path)?,
        None => Scenario::free_play(arguments.override_scene.unwrap_or(DEFAULT_SCENE.into()), arguments.rig),
    };
    let mut report = Report::create(arguments.trace, arguments.timings)?;
    if !arguments.headless {
        return window::play(scenario, arguments.scenario.is_some(), arguments.record, report, add_plugins);
    }
    let mut simulation = Simulation::new(add_plugins)?;
    simulation.load(&scenario)?;
    for _ in 0..scenario.ticks() {
        let began = std::time::Instant::now();
        simulation.step()?;
        let cost = began.elapsed();
        let (playback, scene) = simulation.parts();
        report.add(playback, scene, cost)?;
    }
    report.finish()
}

/// Anywhere else the engine would find no assets, and leave a stray registry behind.
fn require_data_folder() -> Result {
    Path::new("data")
        .is_dir()
        .then_some(())
        .ok_or_else(|| "there is no data folder here; run this from the project's root".to_owned())
}

/// Puts a file's name in front of an error about it.
fn about<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> String + '_ {
    move |error| format!("{}: {error}", path.display())
}
