//! Plays Surefoot scenes in a window, and runs and records scenarios.

mod gamepad;
mod scenario;
mod simulation;
mod starter;
mod watchdog;
mod window;

pub use scenario::Scenario;
pub use simulation::Simulation;

use clap::Parser;
use fyrox::{core::log::Log, engine::Engine};
use scenario::Report;
use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};
use surefoot::{tools, Assets, Surefoot};

const DEFAULT_SCENE: &str = "data/scenes/playground.rgs";

/// Every error is a sentence for the user.
type Result<T = (), E = String> = std::result::Result<T, E>;

#[derive(Parser)]
#[command(
    version,
    about = "Plays a Surefoot scene or scenario. It uses the data/ beside it, or else the one in the working directory."
)]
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
    /// List the mistakes in scenes or prefabs, and fail if there are any
    #[arg(long, value_name = "SCENE", num_args = 1.., exclusive = true)]
    check: Vec<PathBuf>,
    /// Copy the prefabs, levels and assets to another project's data/
    #[arg(long, value_name = "PROJECT", exclusive = true)]
    copy_starter: Option<PathBuf>,
}

impl Arguments {
    /// A packaged game plays from its own folder. The user's paths go on meaning what they did.
    fn move_to_package(&mut self) -> Result {
        let program = env::current_exe().map_err(|error| error.to_string())?;
        let Some(package) = program.parent().filter(|folder| folder.join("data").is_dir()) else { return Ok(()) };
        let inputs = self.scenario.iter_mut().chain(&mut self.override_scene).chain(&mut self.check);
        let outputs =
            [&mut self.record, &mut self.trace, &mut self.timings, &mut self.copy_starter].into_iter().flatten();
        for path in inputs.filter(|path| path.exists()).chain(outputs) {
            *path = std::path::absolute(&*path).map_err(about(&path.clone()))?;
        }
        env::set_current_dir(package).map_err(about(package))
    }
}

/// Adds the kit and its gamepads to an executor that you run yourself.
pub fn install(engine: &mut Engine) {
    engine.add_plugin(Surefoot::default());
    engine.add_plugin(gamepad::open());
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

fn check(scenes: &[PathBuf], add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
    let mut simulation = Simulation::new(add_plugins)?;
    let (assets, mut count) = (Assets::from(&*simulation.engine()), 0);
    for path in scenes {
        let graph = assets.scene(path)?.graph;
        let findings =
            [tools::unknown_scripts(Some(path), &assets), tools::check_scene(&graph, graph.get_root())].concat();
        findings.iter().for_each(|finding| println!("{}: {finding}", path.display()));
        if findings.is_empty() {
            println!("{}: nothing is wrong", path.display());
        }
        count += findings.len();
    }
    (count == 0).then_some(()).ok_or_else(|| format!("{count} to mend"))
}

fn play(mut arguments: Arguments, add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
    Log::set_log_info(false);
    arguments.move_to_package()?;
    if let Some(project) = &arguments.copy_starter {
        return require_data_folder().and_then(|()| starter::copy_to(project));
    }
    if !arguments.check.is_empty() {
        return check(&arguments.check, add_plugins);
    }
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
