//! The editor's command line, and what its commands share.

use crate::{draft, level, rig_command};
use clap::Parser;
use fyrox::{
    core::log::Log,
    engine::{executor::Executor, Engine},
};
use std::{env, path::Path, process};
use surefoot::{Assets, Surefoot};

const HELP: &str = "The Fyrox editor, with Surefoot's scripts and tools. Run it from the folder that holds data/.

Usage: editor [SCENE]                 open the editor, with that scene
       editor rig MODEL --out FILE    make a player or an enemy of a humanoid; `editor rig --help` has more
       editor level FILE --out SCENE  make a playable level of a 3D file; `editor level --help` has more";

/// If the program was started as `editor rig ...`, `editor level ...` or `editor --help`, does that and exits.
/// Call it first in `main`.
pub fn run_command() {
    run_command_with(|_| {});
}

/// As `run_command`, with the scripts of the plugins that `add_plugins` adds too. A level's file can then name them.
pub fn run_command_with(add_plugins: impl FnOnce(&mut Engine)) {
    let arguments = || env::args_os().skip(1);
    let outcome = match arguments().next().unwrap_or_default().to_str() {
        Some("rig") => {
            let arguments = rig_command::Arguments::parse_from(arguments());
            with_engine(add_plugins, |assets| rig_command::run(&arguments, assets))
        }
        Some("level") => {
            let arguments = level::Arguments::parse_from(arguments());
            with_engine(add_plugins, |assets| level::run(&arguments, assets))
        }
        Some("--help" | "-h" | "help") => {
            println!("{HELP}");
            Ok(())
        }
        _ => return,
    };
    process::exit(outcome.inspect_err(|cause| eprintln!("error: {cause}")).is_err().into());
}

fn with_engine(
    add_plugins: impl FnOnce(&mut Engine),
    work: impl FnOnce(&Assets) -> Result<(), String>,
) -> Result<(), String> {
    // The engine would make a data folder of its own wherever it is started.
    if !Path::new("data/prefabs").is_dir() {
        return Err("there is no data/prefabs; run this from the root of a project that has the starter files".into());
    }
    Log::set_log_info(false);
    let mut engine = Executor::new(None);
    engine.add_plugin(Surefoot::default());
    add_plugins(&mut engine);
    let assets = Assets::from(&*engine);
    draft::register(&assets);
    work(&assets)
}
