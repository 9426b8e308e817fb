//! Copies the prefabs, and all that they use, to another project.

use crate::{about, Result};
use std::{
    fs,
    path::{Path, PathBuf},
};
use surefoot::files::FileKind;
use walkdir::WalkDir;

/// The menu's prefab lists the levels, so they come too.
const FOLDERS: [&str; 8] = ["languages", "models", "prefabs", "scenes", "shaders", "sounds", "textures", "ui"];

/// Files refer to each other by the ids in their `.meta` files, so it copies nothing unless it can copy all.
/// One that is cut short leaves only whole files, and can be run again.
pub fn copy_to(project: &Path) -> Result {
    if !project.is_dir() {
        return Err(format!("{}: there is no such folder; give the root of a Fyrox project", project.display()));
    }
    let (mut missing, mut different): (Vec<PathBuf>, Vec<String>) = Default::default();
    for entry in FOLDERS.iter().flat_map(|folder| WalkDir::new(Path::new("data").join(folder))) {
        let file = entry.map_err(|error| error.to_string())?.into_path();
        let copy = project.join(&file);
        if file.is_dir() {
        } else if !copy.exists() {
            missing.push(file);
        } else if fs::read(&copy).map_err(about(&copy))? != fs::read(&file).map_err(about(&file))? {
            different.push(copy.display().to_string());
        }
    }
    if !different.is_empty() {
        return Err(format!(
            "nothing was copied, as it would replace your own files; move them first: {}",
            different.join(", ")
        ));
    }
    // An asset without its .meta would be given another id, and then differ on the next try.
    missing.sort_by_key(|file| file.extension().is_none_or(|extension| extension != "meta"));
    for file in &missing {
        FileKind::NEW.write(&project.join(file), &fs::read(file).map_err(about(file))?)?;
    }
    println!("Copied {} files to {}", missing.len(), project.join("data").display());
    Ok(())
}
