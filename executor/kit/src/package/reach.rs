//! Finds the files that a game can load, by loading them.

use super::reading::Reading;
use crate::{about, scenario::require_whole_files, Result};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{futures::executor::block_on, reflect::Reflect},
    resource::model::Model,
    scene::{graph::Graph, Scene},
};
use std::{
    any::TypeId,
    collections::BTreeSet,
    env, fs, io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};
use surefoot::{
    hud::{Theme, LOADING_LAYOUT, ONLINE_LAYOUT, THEME_FILE},
    Assets,
};
use walkdir::WalkDir;

/// The assets that only code names.
pub const LIST: &str = "data/package.txt";

/// A file, and what names it.
type Named = (PathBuf, String);

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// The path as it was typed, on any system. The engine's files give a backslash and an n back as a line break.
fn path_of(typed: &str) -> PathBuf {
    typed.trim().replace('\n', "/n").replace('\\', "/").into()
}

fn in_project(path: &Path) -> Option<PathBuf> {
    let step = |mut kept: PathBuf, part| match part {
        Component::Normal(name) => Some(kept.join(name)),
        Component::CurDir => Some(kept),
        Component::ParentDir => kept.pop().then_some(kept),
        _ => None,
    };
    let project = env::current_dir().ok()?;
    path.strip_prefix(project).unwrap_or(path).components().try_fold(PathBuf::new(), step)
}

/// A line is a file, a folder for the assets in it, or `folder/*.json` for its files of that kind.
fn files_of_line(line: &str, assets: &Assets) -> Vec<PathBuf> {
    let path = path_of(line);
    let kind = path.file_name().and_then(|name| name.to_str()?.strip_prefix("*."));
    let folder = if kind.is_some() { path.with_file_name("") } else { path.clone() };
    if !folder.is_dir() {
        return vec![path];
    }
    let is_wanted = |file: &PathBuf| match kind {
        Some(kind) => has_extension(file, &[kind]),
        None => assets.resources.is_supported_resource(file),
    };
    // A link may lead anywhere, so what it leads to is taken only by name.
    let entries =
        WalkDir::new(folder).into_iter().filter_entry(|it| !it.file_name().to_string_lossy().starts_with('.'));
    entries.flatten().filter(|it| it.file_type().is_file()).map(|it| it.into_path()).filter(is_wanted).collect()
}

fn listed(assets: &Assets) -> Result<Vec<Named>> {
    let text = match fs::read_to_string(LIST) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        other => other.map_err(about(LIST.as_ref()))?,
    };
    let lines = text
        .trim_start_matches('\u{feff}')
        .split('\n')
        .zip(1..)
        .flat_map(|(line, number)| line.split('\r').map(move |line| (line.trim(), number)));
    let files = |(line, number): (&str, u32)| {
        files_of_line(line, assets).into_iter().map(move |file| (file, format!("{LIST}, line {number}")))
    };
    Ok(lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).flat_map(files).collect())
}

/// The files whose paths are typed in scripts' fields, as a `Teleport`'s scene is.
fn typed_in(graph: &Graph, file: &Path, assets: &Assets) -> Vec<Named> {
    let is_file = |path: &PathBuf| {
        let is_in_data = in_project(path).is_some_and(|path| path.starts_with("data"));
        let is_asset = assets.resources.is_supported_resource(path);
        has_extension(path, &["rgs"]) || is_in_data && (is_asset || path.is_file())
    };
    let mut found = Vec::new();
    for node in graph.linear_iter() {
        let mut visit = |value: &dyn Reflect| {
            value.as_any(&mut |value| {
                let text = value.downcast_ref::<String>().map(String::as_str);
                let text = text.or_else(|| value.downcast_ref::<PathBuf>()?.to_str());
                let namer = || format!("node {:?} of {}", node.name(), file.display());
                found.extend(text.map(path_of).filter(is_file).map(|path| (path, namer())));
            });
        };
        for script in node.scripts() {
            script.as_reflect(&mut |script| script.apply_recursively(&mut visit, &[TypeId::of::<UntypedResource>()]));
        }
    }
    found
}

/// The paths that are typed in the prefabs that have loaded since last time.
fn typed_in_prefabs(seen: &mut BTreeSet<PathBuf>, assets: &Assets) -> Vec<Named> {
    let mut found = Vec::new();
    let resources = assets.resources.state().resources();
    for resource in resources {
        let file = assets.resources.resource_path(&resource).filter(|file| seen.insert(file.clone()));
        if let Some((file, prefab)) = file.zip(resource.try_cast::<Model>().filter(|prefab| prefab.is_ok())) {
            found.extend(typed_in(&prefab.data_ref().get_scene().graph, &file, assets));
        }
    }
    found
}

/// What the first scenes and the list lead to. It fails if any of it is missing or damaged.
pub fn files_in_reach(first_scenes: &[&Path], assets: &Assets) -> Result<BTreeSet<PathBuf>> {
    let reading = Arc::new(Reading::default());
    assets.resources.state().set_resource_io(reading.clone());
    let mut waiting = listed(assets)?;
    waiting.extend(first_scenes.iter().map(|scene| (scene.into(), "the game's first scene".to_owned())));
    // No scene names these, and an older project has none.
    let own = [ONLINE_LAYOUT, LOADING_LAYOUT, THEME_FILE].into_iter().filter(|file| Path::new(file).is_file());
    waiting.extend(own.map(|file| (file.into(), "the HUD".to_owned())));
    waiting.extend(block_on(Theme::read())?.font.map(|font| (font.into(), THEME_FILE.to_owned())));
    let (mut named, mut loaded) = (BTreeSet::new(), BTreeSet::new());
    // They are held, as the engine may forget what nothing uses.
    let (mut scenes, mut resources): (Vec<Scene>, Vec<UntypedResource>) = Default::default();
    while let Some((typed, namer)) = waiting.pop() {
        let problem = |cause: &str| format!("{}: {cause} ({namer})", typed.display());
        let file = in_project(&typed).ok_or_else(|| problem("it is outside the project; move it into data/"))?;
        if !file.is_file() {
            return Err(problem("there is no such file; restore it, or mend the name"));
        }
        if !named.insert(file.clone()) {
            continue;
        }
        if has_extension(&file, &["rgs"]) {
            let scene = assets.scene(&file)?;
            waiting.extend(typed_in(&scene.graph, &file, assets));
            scenes.push(scene);
        } else if assets.resources.is_supported_resource(&file) {
            resources.push(assets.resources.request_untyped(&file));
        }
        // What has loaded may ask for more.
        let pending = || assets.resources.state().resources().into_iter().find(UntypedResource::is_loading);
        while let Some(resource) = pending() {
            _ = block_on(resource);
        }
        waiting.extend(typed_in_prefabs(&mut loaded, assets));
    }
    require_whole_files(assets)?;
    let all = named.into_iter().chain(loaded).chain(reading.files());
    let files = all.filter(|file| file.is_file() && !has_extension(file, &["meta"]));
    let place = |file: PathBuf| {
        in_project(&file)
            .ok_or(format!("{}: the game uses it from outside the project; move it into data/", file.display()))
    };
    files.map(place).collect()
}
