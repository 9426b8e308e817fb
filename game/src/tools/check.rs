use super::{
    damage::damaged_files,
    files::unknown_scripts,
    reading::{walk, Reading},
    rules, solids,
};
use crate::{
    prelude::*,
    tick::{enforce_ranges, Faults},
    Assets,
};
use fyrox::{
    asset::{untyped::UntypedResource, Resource, TypedResourceData},
    gui::UserInterface,
    resource::model::Model,
    scene::sound::SoundBuffer,
};
use std::{collections::HashSet, path::Path};

const NOT_LOADED: &str = "its file did not load; restore the file and its .meta, or assign another";

fn resource<T: TypedResourceData>(value: &dyn std::any::Any) -> Option<UntypedResource> {
    value.downcast_ref::<Option<Resource<T>>>()?.clone().map(Resource::into_untyped)
}

/// What holds for every field of every script.
fn check_fields(script: Reading, found: &mut Vec<(String, String)>) {
    script.script.clone().as_reflect_mut(&mut |copy| enforce_ranges(copy, script.kind, found));
    let mut visit = |path: &str, value: &dyn Reflect| {
        value.as_any(&mut |value| {
            if value
                .downcast_ref::<Handle<Node>>()
                .is_some_and(|node| node.is_some() && !script.graph.is_valid_handle(*node))
            {
                found.push((path.to_owned(), "its node is gone; assign another, or none".to_owned()));
            }
            let asset = resource::<Model>(value)
                .or_else(|| resource::<SoundBuffer>(value))
                .or_else(|| resource::<UserInterface>(value));
            if asset.is_some_and(|asset| asset.is_failed_to_load()) {
                found.push((path.to_owned(), NOT_LOADED.to_owned()));
            }
        });
    };
    script.script.as_reflect(&mut |whole| walk(whole, script.kind, &mut visit));
}

/// Every mistake in the kit's scripts and the colliders at and under `root`, each with its node, its field and its cure.
pub fn check_scene(graph: &Graph, root: Handle<Node>) -> Vec<String> {
    let (mut findings, mut seats) = (Vec::new(), HashSet::new());
    for script in graph.traverse_handle_iter(root).flat_map(|node| Reading::all(graph, node)) {
        let mut found = Vec::new();
        rules::check(script, &mut found);
        check_fields(script, &mut found);
        if script.kind == "PlayerController" && graph.lineage(script.node).all(|(_, node)| node.is_enabled()) {
            let cure = "the scene has another player; remove or disable one, or give it another seat";
            let is_first = seats.insert(script.try_get::<u32>("seat"));
            found.extend((!is_first).then(|| (script.kind.to_owned(), cure.to_owned())));
        }
        // A rule knows a field's cure better than the general check does.
        let firsts =
            found.iter().enumerate().filter(|(at, (field, _))| found[..*at].iter().all(|(other, _)| other != field));
        findings.extend(firsts.map(|(_, (field, cure))| Faults::describe(graph, script.node, field, cure)));
    }
    for (node, collider) in graph.traverse_iter(root).filter_map(|(handle, node)| Some((handle, node.cast()?))) {
        let finding = solids::check(graph, collider);
        findings.extend(finding.map(|(field, cure)| Faults::describe(graph, node, &format!("Collider.{field}"), cure)));
    }
    findings
}

/// All that is wrong with a scene, its file and the files that it uses. While a file is damaged, the
/// mistakes that merely follow from that are left out.
pub fn check_all(graph: &Graph, root: Handle<Node>, file: Option<&Path>, assets: &Assets) -> Vec<String> {
    let (damaged, mut mistakes) = (damaged_files(file, assets), check_scene(graph, root));
    if damaged.is_empty() {
        return [unknown_scripts(file, assets), mistakes].concat();
    }
    mistakes.retain(|mistake| mistake.contains(NOT_LOADED));
    [damaged, mistakes].concat()
}
