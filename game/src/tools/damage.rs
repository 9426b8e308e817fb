//! The engine only logs a file that does not load, and reads through a merge conflict as if it were data.

use super::usage::is_text;
use crate::{assets::merge_conflict, Assets};
use fyrox::{
    asset::{metadata::ResourceMetadata, state::ResourceState, untyped::UntypedResource},
    core::{append_extension, futures::executor::block_on},
    scene::sound::SoundBuffer,
};
use gltf::Gltf;
use std::{
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// Each `.meta` file under `data/`, and what it holds.
fn metas(assets: &Assets) -> impl Iterator<Item = (PathBuf, Option<ResourceMetadata>)> {
    let io = assets.resources.resource_io();
    let files = WalkDir::new("data").sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
    files.filter(|file| file.extension().is_some_and(|it| it == ResourceMetadata::EXTENSION)).map(move |file| {
        let meta = block_on(ResourceMetadata::load_from_file_async(&file, &*io)).ok();
        (file, meta)
    })
}

/// A finding for each `.meta` file that cannot be read. Ask before the engine starts, as it would
/// replace the file and so break every reference to its asset.
pub fn damaged_metas(assets: &Assets) -> Vec<String> {
    let describe = |(file, _): (PathBuf, _)| {
        merge_conflict(&file)
            .unwrap_or_else(|| format!("{}: it is damaged; restore it, as it holds its asset's id", file.display()))
    };
    metas(assets).filter(|(_, meta)| meta.is_none()).map(describe).collect()
}

/// An extension, such as Draco compression, without which a glTF file cannot be read.
fn required_extension(file: &Path) -> Option<String> {
    let document = Gltf::from_slice_without_validation(&fs::read(file).ok()?).ok()?.document;
    document.into_json().extensions_required.pop()
}

fn describe(resource: &UntypedResource, assets: &Assets) -> Option<String> {
    let (path, id) = (assets.resources.resource_path(resource), resource.resource_uuid());
    let conflict = path.as_ref().filter(|path| is_text(path)).and_then(|path| merge_conflict(path));
    if let Some(conflict) = conflict.or_else(|| merge_conflict(&append_extension(path.as_ref()?, "options"))) {
        return Some(conflict);
    }
    // The engine loads a sound that has lost its samples, and panics as it plays it.
    let sound = resource.try_cast::<SoundBuffer>();
    if sound.is_some_and(|it| it.state().data_ref().is_some_and(|sound| sound.duration().is_zero())) {
        return Some(format!("{}: it is cut short, or has no sound in it; restore it", path?.display()));
    }
    let ResourceState::LoadError { error, .. } = &resource.lock().state else { return None };
    let left_behind = || metas(assets).find(|(_, meta)| meta.as_ref().is_some_and(|meta| meta.resource_id == id));
    Some(match path.or_else(|| Some(left_behind()?.0.with_extension(""))) {
        Some(path) if path.exists() => match required_extension(&path) {
            Some(name) => {
                format!("{}: it needs {name}, which the engine lacks; export it without that", path.display())
            }
            None => format!("{}: it is cut short or damaged; restore it ({error})", path.display()),
        },
        Some(path) => format!("{}: the file is missing; restore it", path.display()),
        None => format!("the asset {id} is missing; restore its file together with its .meta"),
    })
}

/// A finding for a scene's file, and for each asset in use, that is missing, damaged or in a merge conflict.
pub fn damaged_files(scene: Option<&Path>, assets: &Assets) -> Vec<String> {
    let resources = assets.resources.state().resources();
    damaged_among(&resources, scene, assets)
}

pub(super) fn damaged_among(resources: &[UntypedResource], scene: Option<&Path>, assets: &Assets) -> Vec<String> {
    // One that is still loading may yet fail.
    resources.iter().filter(|resource| resource.is_loading()).for_each(|resource| _ = block_on(resource.clone()));
    let mut findings: Vec<_> = resources.iter().filter_map(|resource| describe(resource, assets)).collect();
    findings.extend(scene.and_then(merge_conflict));
    findings.sort();
    findings.dedup();
    findings
}
