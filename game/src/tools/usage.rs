//! The assets that one scene uses, of all that the engine has loaded.

use crate::{prelude::*, Assets};
use fyrox::{
    asset::{collect_used_resources, untyped::UntypedResource},
    core::{uuid::Uuid, visitor::Format},
    fxhash::{FxHashMap, FxHashSet},
    material::Material,
};
use std::{fs, path::Path};

/// The files that are text, and so can be merged and name others.
pub(super) fn is_text(path: &Path) -> bool {
    let kinds = ["rgs", "ui", "material", "shader", "gltf"];
    path.extension().is_some_and(|own| kinds.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
}

/// The engine drops the nodes of a prefab that does not load, so only the file still tells of it.
fn ids_in(file: &Path) -> Vec<Uuid> {
    let bytes = fs::read(file).unwrap_or_default();
    let text = match Visitor::detect_format_from_slice(&bytes) {
        Format::Binary => Visitor::load_from_memory(&bytes).map(|it| it.save_ascii_to_string()).unwrap_or_default(),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    text.split("<uuid:").skip(1).filter_map(|rest| rest.split_once('>')?.0.parse().ok()).collect()
}

/// Those of the nodes at and under `root` and of the scene's file, and all that these use in turn.
#[allow(clippy::mutable_key_type)] // The engine's own set, which goes by address.
pub(super) fn used_by(graph: &Graph, root: Handle<Node>, file: Option<&Path>, assets: &Assets) -> Vec<UntypedResource> {
    let mut direct = FxHashSet::default();
    for (_, node) in graph.traverse_iter(root) {
        node.as_reflect(&mut |node| collect_used_resources(node, &mut direct));
        direct.extend(node.resource().map(|it| it.into_untyped()));
    }
    for material in direct.iter().filter_map(|it| it.try_cast::<Material>()).collect::<Vec<_>>() {
        material.state().data_ref().inspect(|material| collect_used_resources(*material, &mut direct));
    }
    let loaded = assets.resources.state().resources();
    let mut unvisited: FxHashMap<_, _> = loaded.into_iter().map(|it| (it.resource_uuid(), it)).collect();
    let (mut waiting, mut used): (Vec<_>, _) = (direct.iter().map(|it| it.resource_uuid()).collect(), Vec::new());
    waiting.extend(file.into_iter().flat_map(ids_in));
    while let Some(id) = waiting.pop() {
        let Some(resource) = unvisited.remove(&id) else { continue };
        waiting.extend(
            assets.resources.resource_path(&resource).filter(|it| is_text(it)).iter().flat_map(|it| ids_in(it)),
        );
        used.push(resource);
    }
    used
}
