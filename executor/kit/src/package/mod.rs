//! Gathers a game to give away: its program, and the assets in `data/`.

use crate::{about, Result};
use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// What assets are made from, and recorded play.
const LEFT_OUT: [&str; 2] = ["data/source", "data/scenarios"];
const PAGE: [&str; 3] = ["index.html", "main.js", "styles.css"];

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    let kept = entries.filter_entry(|it| {
        !it.file_name().to_string_lossy().starts_with('.') && !LEFT_OUT.iter().any(|out| it.path() == Path::new(out))
    });
    let paths = kept.map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(|error| error.to_string()));
    paths.filter(|path| path.as_ref().map_or(true, |path| path.is_file())).collect()
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|own| extensions.iter().any(|extension| own == *extension))
}

/// Each file, with its place in the package.
fn contents(web: Option<&Path>) -> Result<Vec<(PathBuf, PathBuf)>> {
    // A browser reads the registry, and never the `.meta` files that it is made from.
    let data = files_in("data".as_ref())?.into_iter().filter(|file| web.is_none() || !has_extension(file, &["meta"]));
    let mut all: Vec<_> = data
        .chain(Some("LICENSE".into()).filter(|it: &PathBuf| it.is_file()))
        .map(|file| (file.clone(), file))
        .collect();
    match web {
        Some(web) if !web.join("pkg").is_dir() => {
            return Err(format!(
                "{0}: it has no pkg folder; run `wasm-pack build {0} --target web` first",
                web.display()
            ));
        }
        Some(web) => {
            let built = files_in(&web.join("pkg"))?.into_iter().filter(|file| has_extension(file, &["js", "wasm"]));
            let files = PAGE.iter().map(|name| web.join(name)).chain(built);
            all.extend(files.filter_map(|file| Some((file.clone(), file.strip_prefix(web).ok()?.to_owned()))));
        }
        None => {
            let program = env::current_exe().map_err(|error| error.to_string())?;
            all.push((program.clone(), program.file_name().unwrap_or_default().into()));
        }
    }
    Ok(all)
}

/// With `web`, the folder of a built `executor-wasm` package, it makes a web page in place of a desktop program.
pub fn package(folder: &Path, web: Option<&Path>) -> Result {
    if folder.exists() {
        return Err(format!("{} exists; remove it, or name another folder", folder.display()));
    }
    let mut sizes = BTreeMap::new();
    for (file, place) in contents(web)? {
        let copy = folder.join(&place);
        copy.parent().into_iter().try_for_each(fs::create_dir_all).map_err(about(&copy))?;
        sizes.insert(place.to_string_lossy().replace('\\', "/"), fs::copy(&file, &copy).map_err(about(&file))?);
    }
    if web.is_some() {
        let list = folder.join("files.json");
        fs::write(&list, serde_json::json!(sizes).to_string()).map_err(about(&list))?;
    }
    println!("Packaged {} files in {}", sizes.len(), folder.display());
    Ok(())
}
