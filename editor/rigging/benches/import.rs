//! Times the import of a 50,000-triangle model with 50 clip files: `cargo bench -p surefoot-rigging --profile dev`.
//!
//! Given a folder, it leaves the files there, so that `editor rig` can be timed on them too.

#[path = "../tests/rigging/document.rs"]
mod document;
#[path = "../tests/rigging/figure.rs"]
mod figure;

use figure::{flail, Figure, AVERAGE};
use std::{env, error::Error, path::PathBuf, time::Instant};
use surefoot_rigging::Import;

const MODEL: Figure = Figure { has_fingers: true, detail: 10, roll: 1, ..AVERAGE };
const FILES: usize = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let folder = env::args().skip(1).find(|it| !it.starts_with('-')).map_or(scratch.path().to_owned(), PathBuf::from);
    let model = MODEL.document(&[]).write(&folder, "hero.glb");
    let triangles = MODEL.posed(|_| Default::default()).len() * 12 * MODEL.detail * MODEL.detail;
    // Every clip is kept, so that each is retargeted and written.
    let names: Vec<String> = (0..FILES).map(|file| format!("clip {file}")).collect();
    std::fs::write(folder.join("hero.toml"), format!("keep_clips = {names:?}"))?;

    let other = Figure { roll: 2, droop: 45.0, spine_bones: 5, ..MODEL };
    let kinds =
        [("same", Figure { detail: 0, ..MODEL }), ("other", Figure { detail: 0, ..other }), ("other_with_mesh", other)];
    for (kind, figure) in kinds {
        let clip = figure.document(&[("mixamo.com", flail)]);
        for name in &names {
            clip.write(folder.join(kind), &format!("{name}.glb"));
        }
        let start = Instant::now();
        Import::new(&model).overrides(folder.join("hero.toml")).clips([folder.join(kind)]).run()?;
        println!("{triangles} triangles, {FILES} clip files, skeleton {kind}: {:.2?}", start.elapsed());
    }
    Ok(())
}
