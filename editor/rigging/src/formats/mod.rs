//! Reads a model or a level in whichever format it is.

mod fbx;
mod gltf;
mod limits;
mod visibility;

pub use limits::{count_triangles, Totals};

use crate::{
    error::{Problem, Result},
    files,
    source::{Scene, Source},
};
use std::path::Path;

pub fn read(path: &Path) -> Result<Source> {
    parse(&files::read(path, files::MAX_MODEL_MEGABYTES).map_err(Problem::Model)?, path)
}

/// Any files that it refers to are looked for beside `path`.
pub fn parse(bytes: &[u8], path: &Path) -> Result<Source> {
    let mut source = match format(bytes, path)? {
        Format::Gltf => gltf::read(bytes, path)?,
        Format::Fbx => fbx::read(bytes, path)?,
    };
    source.finish()?;
    Ok(source)
}

/// The source has only the materials, images, notes and files.
pub fn read_scene(path: &Path) -> Result<(Scene, Source)> {
    let bytes = files::read(path, files::MAX_MODEL_MEGABYTES).map_err(Problem::Model)?;
    match format(&bytes, path)? {
        Format::Gltf => gltf::read_scene(&bytes, path),
        Format::Fbx => fbx::read_scene(&bytes, path),
    }
}

enum Format {
    Gltf,
    Fbx,
}

fn format(bytes: &[u8], path: &Path) -> Result<Format> {
    let start = files::text(&bytes[..bytes.len().min(256)]);
    let is_named_fbx = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fbx"));
    if bytes.starts_with(b"glTF") || start.trim_start().starts_with('{') {
        Ok(Format::Gltf)
    } else if start.starts_with("version https://git-lfs") {
        Err(Problem::Model("it is a Git LFS pointer, not the model; run `git lfs pull`".into()))
    } else if is_named_fbx || start.starts_with("Kaydara FBX") {
        Ok(Format::Fbx)
    } else {
        Err(Problem::Model("it is not a glTF, GLB or FBX file; export the character as one".into()))
    }
}
