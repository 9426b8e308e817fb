//! Fyrox passes a prefab's script settings to an instance only while both have the same number of
//! scripts. Adding one script to a rig in a scene would put all its others back to their defaults.

use crate::{prelude::*, support::nodes::add_any_script};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        log::Log,
        reflect::ReflectInheritableVariable,
        variable::{do_with_inheritable_variables, mark_inheritable_properties_non_modified, try_inherit_properties},
    },
    graph::NodeHandleMap,
    resource::model::ModelResource,
    scene::base::PropertyValue,
    script::{Script, ScriptTrait},
};
use std::any::TypeId;

/// The property on the root of a prefab that `editor level` has made. Its instances gain and lose scripts as it does.
pub const IMPORTED_LEVEL: &str = "imported_level";
/// The property on a node of such a prefab that lists the type UUIDs of the scripts which an import has taken from it.
pub const DROPPED_SCRIPTS: &str = "imported_dropped_scripts";

/// Gives the prefab instances at and under `root` the settings that the engine withheld. The kit
/// does this for each new scene and for all that it spawns. Call it before their scripts start.
pub fn restore_inherited_settings(graph: &mut Graph, root: Handle<Node>) {
    for node in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
        follow_imported_scripts(&mut graph[node]);
        if let Some(restored) = restored(graph, node) {
            graph[node].scripts_mut().zip(restored).for_each(|(old, new)| *old = new);
        }
    }
}

/// The engine leaves an instance with the scripts that it was saved with.
fn follow_imported_scripts(node: &mut Node) -> Option<()> {
    let prefab = node.resource()?;
    let state = prefab.state();
    let source = &state.data_ref()?.get_scene().graph;
    source[source.get_root()].find_first_property_ref(IMPORTED_LEVEL)?;
    let original = source.try_get_node(node.original_handle_in_resource()).ok()?;
    let (has, ignored) = (|node: &Node, id| node.scripts().any(|it| it.id() == id), [TypeId::of::<UntypedResource>()]);
    // One that was added to the instance inherits nothing.
    let is_inherited = |script: &Script| {
        let mut inherits = false;
        let mut look = |setting: &mut dyn ReflectInheritableVariable| inherits |= !setting.is_modified();
        script.clone().as_reflect_mut(&mut |copy| do_with_inheritable_variables(copy, &mut look, &ignored));
        inherits
    };
    let is_dropped = |script: &Script| match original.find_first_property_ref(DROPPED_SCRIPTS).map(|it| &it.value) {
        Some(PropertyValue::String(kinds)) => kinds.contains(&script.id().to_string()),
        _ => false,
    };
    for index in (0..node.script_count()).rev() {
        if node.script(index).is_some_and(|script| is_dropped(script) && is_inherited(script)) {
            node.remove_script(index);
        }
    }
    for mut script in original.scripts().filter(|script| !has(node, script.id())).cloned().collect::<Vec<_>>() {
        script.as_reflect_mut(&mut |script| mark_inheritable_properties_non_modified(script, &ignored));
        add_any_script(node, script);
    }
    // The engine pairs scripts by their places, and at two of different types it stops inheriting the node's other settings.
    let place = |script: &Script| original.scripts().position(|it| it.id() == script.id()).unwrap_or(usize::MAX);
    if !node.scripts().map(place).is_sorted() {
        let mut scripts: Vec<_> = node.scripts().cloned().collect();
        scripts.sort_by_key(place);
        node.scripts_mut().zip(scripts).for_each(|(old, new)| *old = new);
    }
    Some(())
}

/// The instance's scripts as they should be, unless they are so already.
fn restored(graph: &Graph, instance: Handle<Node>) -> Option<Vec<Script>> {
    let node = Some(&graph[instance]).filter(|node| node.script_count() > 0)?;
    let prefab = node.resource()?;
    let state = prefab.state();
    let (source, handle) = (&state.data_ref()?.get_scene().graph, node.original_handle_in_resource());
    let original = source.try_get_node(handle).ok()?;
    let is_imported = source[source.get_root()].find_first_property_ref(IMPORTED_LEVEL).is_some();
    let differs = is_imported || original.script_count() != node.script_count();
    let parents = restored(source, handle).or_else(|| differs.then(|| original.scripts().cloned().collect()))?;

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
