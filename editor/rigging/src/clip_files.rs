//! Clips that come in files of their own.

use crate::{
    error::{Problem, Result},
    formats,
    matches::fits_any,
    overrides::Overrides,
    source::Source,
};
use glam::Mat4;
use std::{
    fs,
    path::{Path, PathBuf},
};

const EXTENSIONS: [&str; 5] = ["glb", "gltf", "fbx", "vrm", "vrma"];
const MAX_FILES: usize = 2000;
/// Two skeletons are the same if their joints agree to within this share.
const LIKENESS: f32 = 0.02;

fn gather(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let (entry, is_listed) =
            (entry?, |extension: &std::ffi::OsStr| EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)));
        // Archives made on a Mac leave a hidden twin of every file.
        if entry.file_name().as_encoded_bytes().starts_with(b".") || found.len() > MAX_FILES {
            continue;
        } else if entry.file_type()?.is_dir() {
            gather(&entry.path(), found)?;
        } else if entry.path().extension().is_some_and(is_listed) {
            found.push(entry.path());
        }
    }
    Ok(())
}

/// The file itself, or those in a folder and its folders, apart from the model.
pub fn list(path: &Path, model: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut found, model) = (Vec::new(), model.canonicalize().ok());
    gather(path, &mut found).map_err(|error| Problem::Model(format!("it cannot be read ({error}); check the path")))?;
    found.retain(|file| file.canonicalize().ok() != model);
    found.sort();
    match found.len() {
        0 => Err(Problem::Model("it has no glTF, GLB, VRM or FBX file of clips; check the path".into())),
        1..=MAX_FILES => Ok(found),
        _ => Err(Problem::too_many("files", MAX_FILES)),
    }
}

/// A file with one clip is often named after it, and the clip after the exporter.
pub fn name_after_file(source: &mut Source, file: &Path, is_better: impl Fn(&str, &str) -> bool) {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_alone = source.takes.len() == 1;
    let mut moving = source.takes.iter_mut().filter(|take| is_alone || take.seconds() > 0.0);
    if let (Some(take), None) = (moving.next(), moving.next()) {
        if is_better(&name, &take.name) {
            take.name = name.into_owned();
        }
    }
}

pub fn read(file: &Path, kit: &[String], overrides: &Overrides) -> Result<Source> {
    let mut source = formats::read(file)?;
    let is_wanted = |name: &str| fits_any(name, kit) || overrides.names_clip(name);
    name_after_file(&mut source, file, |file, own| !overrides.names_clip(own) && (is_wanted(file) || !is_wanted(own)));
    Ok(source)
}

/// The model's node for each of the file's, if the file has the model's own skeleton.
///
/// Its clips then play as they are, on every bone, even if it was not saved in its rest pose.
pub fn same_skeleton(file: &Source, model: &Source) -> Option<Vec<Option<usize>>> {
    let twin = |node: usize| {
        let mut named = (0..model.nodes.len()).filter(|&twin| model.nodes[twin].name == file.nodes[node].name);
        named.next().filter(|_| named.next().is_none())
    };
    let twins: Vec<_> = (0..file.nodes.len()).map(twin).collect();
    let (deforming, [own_rest, rest]) = (model.deforming(), [file, model].map(Source::rest));
    let is_bone = |node: Option<usize>| node.is_some_and(|node| model.lineage(node).any(|above| deforming[above]));
    let near = |a: Mat4, b: Mat4| (0..4).all(|at| a.col(at).distance(b.col(at)) <= LIKENESS * a.col(at).length());
    let matches = |twin: usize| {
        let node = twins.iter().position(|known| *known == Some(twin))?;
        let [own, bone] = [&file.nodes[node], &model.nodes[twin]];
        let above = |rest: &[Mat4], parent: Option<usize>| parent.map_or(Mat4::IDENTITY, |parent| rest[parent]);
        let hangs_alike = if is_bone(bone.parent) {
            let slack = LIKENESS * bone.rest.position.length() + 1e-4;
            twins[own.parent?] == bone.parent && own.rest.position.distance(bone.rest.position) <= slack
        } else {
            near(above(&own_rest, own.parent), above(&rest, bone.parent))
        };
        // With a mesh of its own, its rest pose can be trusted, and shows whether the bones are rolled alike.
        (hangs_alike && (file.is_bare || near(own_rest[node], rest[twin]))).then_some(())
    };
    (0..model.nodes.len()).filter(|&node| deforming[node]).try_for_each(matches).map(|()| twins)
}
