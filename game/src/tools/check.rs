use super::{
    reading::{walk, Reading},
    rules,
};
use crate::{
    prelude::*,
    tick::{enforce_ranges, Faults},
};
use fyrox::{
    asset::{untyped::UntypedResource, Resource, TypedResourceData},
    gui::UserInterface,
    resource::model::Model,
    scene::sound::SoundBuffer,
};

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
                found.push((
                    path.to_owned(),
                    "its file did not load; restore the file and its .meta, or assign another".to_owned(),
                ));
            }
        });
    };
    script.script.as_reflect(&mut |whole| walk(whole, script.kind, &mut visit));
}

/// Every mistake in the kit's scripts at and under `root`, each with its node, its field and its cure.
pub fn check_scene(graph: &Graph, root: Handle<Node>) -> Vec<String> {
    let (mut findings, mut players) = (Vec::new(), 0);
    for script in graph.traverse_handle_iter(root).flat_map(|node| Reading::all(graph, node)) {
        let mut found = Vec::new();
        rules::check(script, &mut found);
        check_fields(script, &mut found);
        if script.kind == "PlayerController" && graph.lineage(script.node).all(|(_, node)| node.is_enabled()) {
            players += 1;
            found.extend(
                (players > 1).then(|| {
                    (script.kind.to_owned(), "the scene has another player; remove or disable one".to_owned())
                }),
            );
        }
        // A rule knows a field's cure better than the general check does.
        let firsts =
            found.iter().enumerate().filter(|(at, (field, _))| found[..*at].iter().all(|(other, _)| other != field));
        findings.extend(firsts.map(|(_, (field, cure))| Faults::describe(graph, script.node, field, cure)));
    }
    findings
}
