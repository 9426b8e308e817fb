//! Reads a model in whichever format it is.

mod fbx;
mod gltf;
mod limits;
mod visibility;

use crate::{
    error::{Problem, Result},
    files,
    source::Source,
};
use std::path::Path;

pub fn read(path: &Path) -> Result<Source> {
    parse(&files::read(path, files::MAX_MODEL_MEGABYTES).map_err(Problem::Model)?, path)
}

/// Any files that it refers to are looked for beside `path`.
pub fn parse(bytes: &[u8], path: &Path) -> Result<Source> {
    let start = files::text(&bytes[..bytes.len().min(256)]);
    let is_named_fbx = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fbx"));
    let mut source = if bytes.starts_with(b"glTF") || start.trim_start().starts_with('{') {
        gltf::read(bytes, path)?
    } else if start.starts_with("version https://git-lfs") {
        return Err(Problem::Model("it is a Git LFS pointer, not the model; run `git lfs pull`".into()));
    } else if is_named_fbx || start.starts_with("Kaydara FBX") {
        fbx::read(bytes, path)?
    } else {
        return Err(Problem::Model("it is not a glTF, GLB or FBX file; export the character as one".into()));
    };
    source.finish()?;
    Ok(source)
}
