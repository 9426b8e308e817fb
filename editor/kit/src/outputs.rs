//! What an import may replace: the files of an earlier run, and never what it is made from.

use crate::{draft, recast, record};
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::futures::executor::block_on,
};
use std::{
    env, fs,
    path::{Component, Path, PathBuf},
};
use surefoot::{files::FileKind, Assets};

pub const MODEL: FileKind =
    FileKind::new("a model that an import made", &|file| holds(file, r#""generator":"Surefoot""#));
/// It is written with the id that it has.
pub const META: FileKind = FileKind::new("an asset's id", &|file| id_in(file).is_some());

/// A .rgs file's path from the project's root.
pub fn scene_in_project(out: &Path, example: &str) -> Result<PathBuf, String> {
    let project = env::current_dir().map_err(|error| error.to_string())?;
    let whole = project.join(out);
    let path = whole.strip_prefix(&project).ok().filter(|path| path.components().all(|it| it != Component::ParentDir));
    let path = path.filter(|path| path.extension().is_some_and(|extension| extension == "rgs"));
    let cure = || format!("{}: give a .rgs file in the project's folder, such as {example}", out.display());
    Ok(path.ok_or_else(cure)?.components().collect())
}

pub fn holds(file: &Path, text: &str) -> bool {
    fs::read(file).is_ok_and(|bytes| bytes.windows(text.len()).any(|part| part == text.as_bytes()))
}

pub fn id_in(meta: &Path) -> Option<String> {
    Some(block_on(ResourceMetadata::load_from_file_async(meta, &FsResourceIo)).ok()?.resource_id.to_string())
}

/// Whether an earlier run made this prefab. A damaged one is known by its text alone.
pub fn is_rig(prefab: &Path, model: &Path, assets: &Assets) -> bool {
    let is_marked = holds(prefab, record::STYLE) || id_in(&draft::meta_of(model)).is_some_and(|id| holds(prefab, &id));
    let is_level =
        || draft::load(assets, prefab).is_ok_and(|it| !recast::is_character(&it.data_ref().get_scene().graph));
    is_marked && !is_level()
}

pub fn check(outputs: &[(FileKind, &Path)], inputs: &[PathBuf], overwrite: bool) -> Result<(), String> {
    let inputs: Vec<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    for (kind, path) in outputs {
        if path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
            let cure = "give --out another name";
            return Err(format!("{}: the import is made from it, and would replace it; {cure}", path.display()));
        }
        kind.require_room(path)?;
        if path.exists() && !overwrite {
            return Err(format!(
                "{}: it exists; choose another name, or give `editor rig` --overwrite",
                path.display()
            ));
        }
    }
    Ok(())
}
