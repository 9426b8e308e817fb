//! Fyrox passes a prefab's script settings to an instance only while both have the same number of
//! scripts. Adding one script to a rig in a scene would put all its others back to their defaults.

use crate::prelude::*;
use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        log::Log,
        reflect::ReflectInheritableVariable,
        variable::{do_with_inheritable_variables, mark_inheritable_properties_non_modified, try_inherit_properties},
    },
    graph::NodeHandleMap,
    resource::model::ModelResource,
    script::{Script, ScriptTrait},
};
use std::any::TypeId;

/// Gives the prefab instances at and under `root` the settings that the engine withheld. The kit
/// does this for each new scene and for all that it spawns. Call it before their scripts start.
pub fn restore_inherited_settings(graph: &mut Graph, root: Handle<Node>) {
    for node in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
        if let Some(restored) = restored(graph, node) {
            graph[node].scripts_mut().zip(restored).for_each(|(old, new)| *old = new);
        }
    }
}

/// The instance's scripts as they should be, unless they are so already.
fn restored(graph: &Graph, instance: Handle<Node>) -> Option<Vec<Script>> {
    let node = Some(&graph[instance]).filter(|node| node.script_count() > 0)?;
    let prefab = node.resource()?;
    let state = prefab.state();
    let (source, handle) = (&state.data_ref()?.get_scene().graph, node.original_handle_in_resource());
    let original = source.try_get_node(handle).ok()?;
    let has_gained = || (original.script_count() != node.script_count()).then(|| original.scripts().cloned().collect());
    let parents = restored(source, handle).or_else(has_gained)?;

    let (handles, ignored) = (handles_of(graph, instance, &prefab), [TypeId::of::<UntypedResource>()]);
    let mut remap = |setting: &mut dyn ReflectInheritableVariable| {
        if !setting.is_modified() {
            handles.remap_handles_any(setting.inner_value_mut(), node.name(), &ignored);
        }
    };
    let mut scripts: Vec<Script> = node.scripts().cloned().collect();
    for script in &mut scripts {
        let Some(parent) = parents.iter().find(|parent| parent.id() == script.id()) else { continue };
        script.as_reflect_mut(&mut |script| {
            parent.as_reflect(&mut |parent| Log::verify(try_inherit_properties(script, parent, &ignored)));
            do_with_inheritable_variables(script, &mut remap, &ignored);
        });
    }
    Some(scripts)
}

/// From the prefab's nodes to those of the instance that `node` belongs to.
fn handles_of(graph: &Graph, node: Handle<Node>, prefab: &ModelResource) -> NodeHandleMap<Node> {
    let is_from_prefab = |node: &Node| node.resource().as_ref() == Some(prefab);
    let root = graph.lineage(node).find(|(_, node)| node.is_resource_instance_root() && is_from_prefab(node));
    let mut handles = NodeHandleMap::default();
    for (handle, node) in
        graph.traverse_iter(root.map_or(node, |(root, _)| root)).filter(|(_, node)| is_from_prefab(node))
    {
        handles.insert(node.original_handle_in_resource(), handle);
    }
    handles
}

/// The script of a type that a node's prefab has, as the node would inherit it.
pub(crate) fn from_prefab<T: ScriptTrait + Clone>(node: &Node) -> Option<T> {
    let prefab = node.resource()?;
    let state = prefab.state();
    let mut script = state.data_ref()?.get_scene().graph.script::<T>(node.original_handle_in_resource())?.clone();
    mark_inheritable_properties_non_modified(&mut script, &[]);
    Some(script)
}
