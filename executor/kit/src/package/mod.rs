//! Gathers a game to give away: its program, and the files that it can load.

mod contents;
mod languages;
mod reach;
mod reading;

use crate::{about, notices::notices, Result};
use contents::{Content, Contents};
use fyrox::{asset::registry::RegistryContainerExt, core::uuid::Uuid};
use reach::has_extension;
use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};
use surefoot::{files::FileKind, input::GameInfo, language::key_of, Assets};
use walkdir::WalkDir;

const PAGE: [&str; 3] = ["index.html", "main.js", "styles.css"];
const ID_FILE: &str = "data/game.id";
const REGISTRY: &str = "data/resources.registry";
/// More files than this are summed up, where a whole folder is left out.
const MAX_NAMED: usize = 3;

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// It is made once, and names the folder of this game's saves and settings.
fn require_id(game: &GameInfo) -> Result<String> {
    if game.id().is_none() {
        let name: String = key_of(game.name()).unwrap_or_else(|| "game".to_owned()).chars().take(40).collect();
        let id = format!("{name}-{}\n", &Uuid::new_v4().simple().to_string()[..12]);
        FileKind::NEW.write(ID_FILE.as_ref(), id.as_bytes())?;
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

/// The program is named as its folder is.
fn program(folder: &Path) -> Result<Contents> {
    let program = env::current_exe().map_err(|error| error.to_string())?;
    let is_free = |name: &&OsStr| !["data", "LICENSE"].iter().any(|taken| name.eq_ignore_ascii_case(taken));
    let mut name = folder.file_name().filter(is_free).unwrap_or("game".as_ref()).to_owned();
    name.push(env::consts::EXE_SUFFIX);
    Ok([(name.into(), Content::Copy(program))].into())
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
    let mut contents = web.map_or_else(|| program(folder), page)?;
    let scenes: Vec<_> = [first_scene].into_iter().chain(game.title_scene().map(Path::new)).collect();
    contents.extend(data(&reach::files_in_reach(&scenes, assets)?, web.is_some(), assets)?);
    contents.insert("THIRD-PARTY-LICENSES.txt".into(), Content::Text(notices(".".as_ref(), web.is_some())?));
    let page_words = languages::add(&mut contents, web.is_some())?;
    let id = require_id(game)?;
    match web.map(|web| web.join("main.js")) {
        // In the script itself, as a download of its own could fail and send the saves elsewhere.
        Some(script) => {
            let text = fs::read_to_string(&script).map_err(about(&script))?;
            let script = format!("globalThis.surefootGameId = {id:?}; globalThis.surefootWords = {page_words}; {text}");
            contents.insert("main.js".into(), Content::Text(script))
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
