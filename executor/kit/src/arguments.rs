use crate::{about, Result};
use clap::Parser;
use std::{env, path::PathBuf};

#[derive(Parser)]
#[command(
    version,
    about = "Plays a scene or scenario. It uses the data/ beside it, or else the one in the working directory."
)]
pub struct Arguments {
    /// The scene to play, in place of the game's first
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    pub override_scene: Option<PathBuf>,
    /// Play as this rig or prefab, in place of the scene's own player
    #[arg(long, value_name = "NAME", conflicts_with = "scenario")]
    pub rig: Option<String>,
    /// Save what is played as a scenario
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    pub record: Option<PathBuf>,
    /// Play scripted input
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Go on from a saved game. With a scenario, its input goes on from the time of the save
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["override_scene", "rig", "record"])]
    pub load: Option<PathBuf>,
    /// Save the game to this file in mid-play
    #[arg(long, value_name = "SAVE", requires = "save_at")]
    pub save: Option<PathBuf>,
    /// When to save it, on the scenario's clock
    #[arg(long, value_name = "SECONDS", requires_all = ["save", "scenario"])]
    pub save_at: Option<f64>,
    /// Run the scenario with no window, as fast as it goes
    #[arg(long, requires = "scenario")]
    pub headless: bool,
    /// Write the player's state, a JSON object for each tick
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the mean cost of a tick and of moving the bodies, in microseconds
    #[arg(long, value_name = "FILE")]
    pub timings: Option<PathBuf>,
    /// List the mistakes in scenes or prefabs, and fail if there are any
    #[arg(long, value_name = "SCENE", num_args = 1.., exclusive = true)]
    pub check: Vec<PathBuf>,
    /// Copy the prefabs, levels and assets to another project's data/
    #[arg(long, value_name = "PROJECT", exclusive = true)]
    pub copy_starter: Option<PathBuf>,
    /// Gather this program and the assets in a new folder, to give away
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["scenario", "override_scene", "rig", "record", "load"])]
    pub package: Option<PathBuf>,
    /// Package the web page and build in this executor-wasm folder, in place of this program
    #[arg(long, value_name = "FOLDER", requires = "package")]
    pub web: Option<PathBuf>,
}

impl Arguments {
    /// A packaged game plays from its own folder. The user's paths go on meaning what they did.
    pub fn move_to_package(&mut self) -> Result {
        let program = env::current_exe().map_err(|error| error.to_string())?;
        let Some(package) = program.parent().filter(|folder| folder.join("data").is_dir()) else { return Ok(()) };
        let inputs =
            self.scenario.iter_mut().chain(&mut self.override_scene).chain(&mut self.load).chain(&mut self.check);
        let outputs = [
            &mut self.record,
            &mut self.trace,
            &mut self.timings,
            &mut self.save,
            &mut self.copy_starter,
            &mut self.package,
            &mut self.web,
        ]
        .into_iter()
        .flatten();
        for path in inputs.filter(|path| path.exists()).chain(outputs) {
            *path = std::path::absolute(&*path).map_err(about(&path.clone()))?;
        }
        env::set_current_dir(package).map_err(about(package))
    }
}
