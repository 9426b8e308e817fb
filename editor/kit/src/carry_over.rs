//! Takes what a user has done to a model's nodes over to the model that replaces it.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*},
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use surefoot::CameraRig;

/// The settings of any node, and then of a mesh.
const SETTINGS: [&str; 16] = [
    "base.local_transform.local_position",
    "base.local_transform.local_rotation",
    "base.local_transform.local_scale",
    "base.local_transform.pre_rotation",
    "base.local_transform.post_rotation",
    "base.local_transform.rotation_offset",
    "base.local_transform.rotation_pivot",
    "base.visibility",
    "base.enabled",
    "base.tag",
    "base.properties",
    "base.cast_shadows",
    "base.frustum_culling",
    "base.render_mask",
    "render_path",
    "batching_mode",
];

pub fn scripts(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) {
    for script in graph[from].scripts().cloned().collect::<Vec<_>>() {
        let node = &mut graph[to];
        // The engine adds only a script whose type is named, but replaces any.
        node.add_script(CameraRig::default());
        let last = node.script_count() - 1;
        node.replace_script(last, Some(script));
    }
}

/// Only those that were changed in the prefab. The rest follow the new model.
pub fn settings(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) {
    let surfaces = graph[from].cast::<Mesh>().map_or(0, |mesh| mesh.surfaces().len());
    let materials = (0..surfaces).map(|index| format!("surfaces[{index}].material"));
    for path in SETTINGS.into_iter().map(str::to_owned).chain(materials) {
        let mut changed = None;
        graph[from].resolve_path(&path, &mut |field| {
            field.into_iter().for_each(|field| {
                field.as_inheritable_variable(&mut |it| {
                    changed = it.filter(|it| it.is_modified()).map(|it| it.clone_value_box())
                });
            });
        });
        graph[to].resolve_path_mut(&path, &mut |field| {
            field.into_iter().for_each(|field| {
                field.as_inheritable_variable_mut(&mut |variable| {
                    if let Some((variable, value)) = variable.zip(changed.take()) {
                        _ = variable.inner_value_mut().set(value);
                        variable.mark_modified();
                    }
                });
            });
        });
    }
}
