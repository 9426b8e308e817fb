//! Takes what a user has done to a model's nodes over to the model that replaces it.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*},
    graph::NodeHandleMap,
    scene::{animation::AnimationPlayer, graph::Graph, mesh::Mesh, node::Node},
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

/// The weights of blend shapes of the same names.
pub fn blend_weights(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) {
    let old = graph[from].cast::<Mesh>().map_or(Vec::new(), |mesh| mesh.blend_shapes().to_vec());
    let Some(mesh) = graph[to].cast_mut::<Mesh>() else { return };
    for shape in old.into_iter().filter(|shape| shape.weight != 0.0) {
        if let Some(index) = mesh.blend_shapes().iter().position(|it| it.name == shape.name && *it != shape) {
            mesh.blend_shapes_mut()[index] = shape;
        }
    }
}

/// Whether an animation player's clips were changed in the prefab, which then holds a copy of them all.
pub fn has_edited_clips(node: &Node) -> bool {
    node.cast::<AnimationPlayer>().is_some_and(|player| player.animations().is_modified())
}

/// Signals and speeds go to the clips of the same names. A clip that the new model lacks comes along whole.
pub fn clips(graph: &mut Graph, from: Handle<Node>, twins: &NodeHandleMap<Node>) {
    let (mut to, old) = (from, graph[from].cast::<AnimationPlayer>().map(|it| it.animations().clone_inner()));
    twins.map(&mut to);
    let Some((old, player)) = old.zip(graph[to].cast_mut::<AnimationPlayer>()) else { return };
    let new = player.animations_mut().get_value_mut_and_mark_modified();
    for clip in old.iter() {
        if let Some((_, twin)) = new.find_by_name_mut(clip.name()) {
            twin.set_speed(clip.speed());
            clip.signals().iter().for_each(|signal| _ = twin.add_signal(signal.clone()));
        } else {
            let mut clip = clip.clone();
            clip.track_bindings_mut().values_mut().for_each(|binding| _ = twins.map(&mut binding.target));
            new.add(clip);
        }
    }
}
