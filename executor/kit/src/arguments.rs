use crate::{about, Result};
use clap::{value_parser, ArgGroup, Args, Parser};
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
    /// List the mistakes in scenes or prefabs, and fail if there are any. Add data/languages to fail on missing words too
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
    #[command(flatten)]
    pub online: OnlineArguments,
}

#[derive(Args)]
#[command(next_help_heading = "Online")]
#[command(group = ArgGroup::new("end").conflicts_with_all(["record", "save", "package"]))]
#[command(group = ArgGroup::new("server").args(["serve", "host"]))]
pub struct OnlineArguments {
    /// Run a dedicated server, with no window
    #[arg(long, value_name = "[ADDRESS:]PORT", group = "end")]
    pub serve: Option<String>,
    /// Play, and let others join
    #[arg(long, value_name = "[ADDRESS:]PORT", group = "end")]
    pub host: Option<String>,
    /// Join a game
    #[arg(long, value_name = "ADDRESS:PORT", group = "end", conflicts_with = "load")]
    pub join: Option<String>,
    /// What it takes to join. A server that is given none makes one, and prints it
    #[arg(long, value_name = "WORDS", requires = "end")]
    pub password: Option<String>,
    /// Let anyone join
    #[arg(long, requires = "server", conflicts_with = "password")]
    pub public: bool,
    /// How many may join [default: 64]
    #[arg(long, value_name = "COUNT", requires = "server", value_parser = value_parser!(u8).range(1..))]
    pub max_clients: Option<u8>,
    /// What the others know you as
    #[arg(long, value_name = "NAME", requires = "end", conflicts_with = "serve")]
    pub name: Option<String>,
    /// Delay what is sent and received by this much in all, to try a game out
    #[arg(long, value_name = "SECONDS", requires = "join", conflicts_with_all = ["serve", "host"])]
    pub round_trip: Option<f32>,
    /// Lose this share of it each way, from 0 to 1
    #[arg(long, value_name = "SHARE", requires = "join", conflicts_with_all = ["serve", "host"])]
    pub loss: Option<f32>,
}

impl OnlineArguments {
    pub fn are_given(&self) -> bool {
        self.serve.is_some() || self.host.is_some() || self.join.is_some()
    }
}

impl Arguments {
    /// A packaged game plays from its own folder. The user's paths go on meaning what they did. Returns whether it is one.
    pub fn move_to_package(&mut self) -> Result<bool> {
        let program = env::current_exe().map_err(|error| error.to_string())?;
        let Some(package) = program.parent().filter(|folder| folder.join("data").is_dir()) else { return Ok(false) };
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
        env::set_current_dir(package).map_err(about(package))?;
        Ok(true)
    }
}
