use super::{damage::damaged_among, files::unknown_among, ground, solids, usage::used_by, wires};
use crate::{
    prelude::*,
    registry::{walk, Entry, Inspection, Reading, Scripts},
    tick::{enforce_ranges, Faults},
    Assets,
};
use fyrox::{
    asset::{untyped::UntypedResource, Resource, TypedResourceData},
    gui::UserInterface,
    resource::model::Model,
    scene::sound::SoundBuffer,
};
use std::path::Path;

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

/// Each wrong field of a script, with its cure.
fn inspect(script: Reading, entry: &Entry, scripts: &Scripts) -> Vec<(String, String)> {
    let mut inspection = Inspection { script, found: Vec::new() };
    let lacking: Vec<_> = entry.needs.iter().copied().filter(|kind| script.sibling(kind).is_none()).collect();
    inspection.require(
        lacking.is_empty(),
        "",
        format!("it cannot work alone; add {} to this node", lacking.join(" and ")),
    );
    if let Some(rule) = entry.check {
        rule(&mut inspection);
    }
    if entry.is_source {
        wires::check(&mut inspection, scripts);
    }
    check_fields(script, &mut inspection.found);
    inspection.found
}

/// Every mistake in the registered scripts and the colliders at and under `root`, each with its node, its field and its cure.
pub fn check_scene(graph: &Graph, root: Handle<Node>, assets: &Assets) -> Vec<String> {
    let (mut findings, scripts) = (Vec::new(), Scripts::of(&assets.resources));
    for script in graph.traverse_handle_iter(root).flat_map(|node| Reading::all(graph, node)) {
        let found =
            scripts.read().get(&script.script.id()).map(|entry| inspect(script, entry, &scripts)).unwrap_or_default();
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
    let used = used_by(graph, root, file, assets);
    let (damaged, mut mistakes) = (damaged_among(&used, file, assets), check_scene(graph, root, assets));
    if damaged.is_empty() {
        return [unknown_among(&used, file, assets), mistakes, ground::check(graph, root, &assets.resources)].concat();
    }
    mistakes.retain(|mistake| mistake.contains(NOT_LOADED));
    [damaged, mistakes].concat()
}
