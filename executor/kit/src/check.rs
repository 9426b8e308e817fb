//! `--check`.

use crate::{Result, Simulation};
use fyrox::engine::Engine;
use std::path::PathBuf;
use surefoot::{tools, Assets};

pub fn check(scenes: &[PathBuf], add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
    let mut simulation = Simulation::new(add_plugins)?;
    let (assets, mut count) = (Assets::from(&*simulation.engine()), 0);
    for path in scenes {
        let findings = match assets.scene(path) {
            Ok(scene) => tools::check_all(&scene.graph, scene.graph.get_root(), Some(path), &assets),
            Err(cause) => vec![cause.trim_start_matches(&format!("{}: ", path.display())).to_owned()],
        };
        findings.iter().for_each(|finding| println!("{}: {finding}", path.display()));
        if findings.is_empty() {
            println!("{}: nothing is wrong", path.display());
        }
        count += findings.len();
    }
    (count == 0).then_some(()).ok_or_else(|| format!("{count} to mend"))
}
