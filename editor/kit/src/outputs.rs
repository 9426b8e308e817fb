//! Writes the files of an import: all of them or none, and never over what they are made from.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

pub fn check(outputs: &[&Path], inputs: &[PathBuf], overwrite: bool) -> Result<(), String> {
    let inputs: Vec<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    if let Some(path) = outputs.iter().find(|path| path.canonicalize().is_ok_and(|path| inputs.contains(&path))) {
        return Err(format!(
            "{}: the rig is made from it, and would replace it; give --out another name",
            path.display()
        ));
    }
    match outputs.iter().find(|path| path.exists() && !overwrite) {
        Some(path) => {
            Err(format!("{}: it exists; choose another name, or give `editor rig` --overwrite", path.display()))
        }
        None => Ok(()),
    }
}

/// A file beside its destination, which it can replace in one step: a running editor never reloads half of it.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    Ok(draft)
}

/// `replaced` gets each path as it is written, with a draft of what was there.
fn replace<'a>(
    files: &[(&'a Path, &[u8])],
    replaced: &mut Vec<(&'a Path, Option<NamedTempFile>)>,
) -> Result<(), String> {
    let failure = |path: &Path, error: io::Error| format!("{}: {error}", path.display());
    // Whatever needs room on the disk is done before anything is replaced.
    let mut drafts = Vec::new();
    for &(path, bytes) in files {
        let old = path.exists().then(|| draft(path, &fs::read(path)?)).transpose();
        let both = old.and_then(|old| Ok((old, draft(path, bytes)?)));
        drafts.push((path, both.map_err(|error| failure(path, error))?));
    }
    for (path, (old, new)) in drafts {
        new.persist(path).map_err(|error| failure(path, error.into()))?;
        replaced.push((path, old));
    }
    Ok(())
}

pub fn write(files: &[(&Path, &[u8])]) -> Result<(), String> {
    let folders = files.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let new_folders: Vec<_> = folders.filter(|folder| !folder.exists()).collect();
    let mut replaced = Vec::new();
    // The first failure is the one to report, so those of undoing it are not.
    replace(files, &mut replaced).inspect_err(|_| {
        for (path, old) in replaced {
            match old {
                Some(old) => drop(old.persist(path)),
                None => drop(fs::remove_file(path)),
            }
        }
        new_folders.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
    })
}
