//! Gathers a game to give away: its program, and the files that it can load.

mod reach;
mod reading;

use crate::{about, notices::notices, Result};
use fyrox::{asset::registry::RegistryContainerExt, core::uuid::Uuid};
use reach::has_extension;
use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
};
use surefoot::{files::FileKind, input::GameInfo, Assets};
use walkdir::WalkDir;

const PAGE: [&str; 3] = ["index.html", "main.js", "styles.css"];
const ID_FILE: &str = "data/game.id";
const REGISTRY: &str = "data/resources.registry";
/// More files than this are summed up, where a whole folder is left out.
const MAX_NAMED: usize = 3;

enum Content {
    Copy(PathBuf),
    Text(String),
}

/// By their places in the package.
type Contents = BTreeMap<PathBuf, Content>;

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// It is made once, and tells this game's saves and settings from those of any other that has its name.
fn require_id(game: &GameInfo) -> Result<String> {
    if game.id().is_none() {
        let id = Uuid::new_v4().simple().to_string();
        FileKind::NEW.write(ID_FILE.as_ref(), format!("{}\n", &id[..12]).as_bytes())?;
        println!("Made {ID_FILE}. Commit it, as players' saves and settings are kept under it.");
    }
    game.id().ok_or(format!("{ID_FILE}: it has no letters or digits; restore it"))
}

fn data(used: &BTreeSet<PathBuf>, is_web: bool, assets: &Assets) -> Result<Contents> {
    // A browser reads the registry, and never the `.meta` files that it is made from.
    let metas = used.iter().filter(|_| !is_web).map(|file| file.with_added_extension("meta"));
    let files = used.iter().cloned().chain(metas).chain(["LICENSE".into()]).filter(|file| file.is_file());
    let mut contents: Contents = files.map(|file| (file.clone(), Content::Copy(file))).collect();
    let mut registry = assets.resources.state().resource_registry.lock().inner().clone();
    registry.retain(|_, file| used.contains(file));
    contents.insert(REGISTRY.into(), Content::Text(registry.serialize_to_string().map_err(|it| it.to_string())?));
    Ok(contents)
}

fn page(web: &Path) -> Result<Contents> {
    if !web.join("pkg").is_dir() {
        return Err(format!("{0}: it has no pkg folder; run `wasm-pack build {0} --target web` first", web.display()));
    }
    let mut files: Vec<_> = PAGE.iter().map(|name| web.join(name)).collect();
    for entry in WalkDir::new(web.join("pkg")) {
        let file = entry.map_err(|error| error.to_string())?.into_path();
        files.extend(Some(file).filter(|file| has_extension(file, &["js", "wasm"])));
    }
    Ok(files.into_iter().filter_map(|it| Some((it.strip_prefix(web).ok()?.to_owned(), Content::Copy(it)))).collect())
}

fn program() -> Result<Contents> {
    let program = env::current_exe().map_err(|error| error.to_string())?;
    Ok([(program.file_name().unwrap_or_default().into(), Content::Copy(program))].into())
}

/// Returns each file's size.
fn fill(folder: &Path, contents: &Contents) -> Result<BTreeMap<String, u64>> {
    let put = |(place, content): (&PathBuf, &Content)| {
        let copy = folder.join(place);
        let size = match content {
            Content::Text(text) => FileKind::NEW.write(&copy, text.as_bytes()).map(|()| text.len() as u64),
            // A copy keeps a program's right to run.
            Content::Copy(file) => {
                fs::create_dir_all(copy.with_file_name("")).and_then(|()| fs::copy(file, &copy)).map_err(about(file))
            }
        };
        Ok((slashed(place), size?))
    };
    contents.iter().map(put).collect()
}

/// What `data/` has and the package has not, a line for each file or whole folder.
fn left_out(contents: &Contents) -> Vec<String> {
    let is_asset = |it: &walkdir::DirEntry| {
        !it.file_type().is_dir()
            && !has_extension(it.path(), &["meta"])
            && ![ID_FILE, reach::LIST].iter().any(|own| it.path() == Path::new(own))
    };
    let (mut lines, mut entries) = (Vec::new(), WalkDir::new("data").sort_by_file_name().into_iter());
    while let Some(Ok(entry)) = entries.next() {
        if contents.keys().any(|place| place.starts_with(entry.path())) {
            continue;
        }
        if is_asset(&entry) {
            lines.push(slashed(entry.path()));
        } else if entry.file_type().is_dir() {
            let count = WalkDir::new(entry.path()).into_iter().flatten().filter(is_asset).count();
            if count > MAX_NAMED {
                lines.push(format!("{}/ ({count} files)", slashed(entry.path())));
                entries.skip_current_dir();
            }
        }
    }
    lines
}

/// With `web`, the folder of a built `executor-wasm` package, it makes a web page in place of a desktop program.
pub fn package(folder: &Path, web: Option<&Path>, first_scene: &Path, game: &GameInfo, assets: &Assets) -> Result {
    if folder.symlink_metadata().is_ok() {
        return Err(format!("{} exists; remove it, or name another folder", folder.display()));
    }
    let mut contents = web.map_or_else(program, page)?;
    contents.extend(data(&reach::files_in_reach(first_scene, assets)?, web.is_some(), assets)?);
    contents.insert("THIRD-PARTY-LICENSES.txt".into(), Content::Text(notices(".".as_ref(), web.is_some())?));
    let id = require_id(game)?;
    match web.map(|web| web.join("main.js")) {
        // In the script itself, as a download of its own could fail and send the saves elsewhere.
        Some(script) => {
            let text = fs::read_to_string(&script).map_err(about(&script))?;
            contents.insert("main.js".into(), Content::Text(format!("globalThis.surefootGameId = {id:?}; {text}")))
        }
        None => contents.insert(ID_FILE.into(), Content::Text(id + "\n")),
    };
    let filled = fill(folder, &contents).and_then(|sizes| match web {
        Some(_) => FileKind::NEW.write(&folder.join("files.json"), serde_json::json!(sizes).to_string().as_bytes()),
        None => Ok(()),
    });
    filled.inspect_err(|_| _ = fs::remove_dir_all(folder))?;
    let lines = left_out(&contents);
    if !lines.is_empty() {
        println!("Left out, as no scene uses them. List any that your code loads in {}.", reach::LIST);
        lines.iter().for_each(|line| println!("  {line}"));
    }
    println!("Packaged {} files in {}", contents.len(), folder.display());
    Ok(())
}
