//! `--check`.

use crate::{Result, Simulation};
use fyrox::{core::futures::executor::block_on, engine::Engine};
use std::{collections::BTreeSet, path::PathBuf};
use surefoot::{hud::Theme, language, tools, Assets};

pub fn check(paths: &[PathBuf], add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
    let mut simulation = Simulation::new(add_plugins)?;
    let (assets, mut count) = (Assets::from(&*simulation.engine()), 0);
    let (folders, scenes): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| path.ends_with("languages") && path.is_dir());
    let mut words = BTreeSet::new();
    for path in scenes {
        let findings = match assets.scene(path) {
            Ok(scene) => {
                words.extend(tools::words_in(&scene.graph, &assets));
                tools::check_all(&scene.graph, scene.graph.get_root(), Some(path), &assets)
            }
            Err(cause) => vec![cause.trim_start_matches(&format!("{}: ", path.display())).to_owned()],
        };
        findings.iter().for_each(|finding| println!("{}: {finding}", path.display()));
        if findings.is_empty() {
            println!("{}: nothing is wrong", path.display());
        }
        count += findings.len();
    }
    if let Err(problem) = block_on(Theme::read()) {
        println!("{problem}");
        count += 1;
    }
    // A level can be right before it is translated, so these count only if they are asked for.
    let folder = folders.first().map_or(language::FOLDER.as_ref(), |folder| folder.as_path());
    for finding in tools::check_languages(folder, &words) {
        println!("{}{finding}", if folders.is_empty() { "note: " } else { "" });
        count += folders.len().min(1);
    }
    (count == 0).then_some(()).ok_or_else(|| format!("{count} to mend"))
}
