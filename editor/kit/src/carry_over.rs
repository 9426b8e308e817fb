//! Takes what a user has done to a model's nodes over to the model that replaces it.

use fyrox::{
    core::{math::curve::Curve, pool::Handle, reflect::prelude::*},
    graph::{NodeHandleMap, SceneGraph},
    scene::{
        animation::prelude::{Animation, AnimationContainer, AnimationPlayer, Track},
        graph::Graph,
        mesh::Mesh,
        node::Node,
    },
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
            if let Ok(field) = field {
                field.as_inheritable_variable(&mut |it| {
                    changed = it.filter(|it| it.is_modified()).map(|it| it.clone_value_box())
                });
            }
        });
        graph[to].resolve_path_mut(&path, &mut |field| {
            if let Ok(field) = field {
                field.as_inheritable_variable_mut(&mut |variable| {
                    if let Some((variable, value)) = variable.zip(changed.take()) {
                        _ = variable.inner_value_mut().set(value);
                        variable.mark_modified();
                    }
                });
            }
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

/// The clips of an animation player as its model has them.
fn original_clips(player: &Node) -> Option<AnimationContainer> {
    let model = player.resource()?;
    let mut model = model.state();
    let original = model.data()?.get_scene().graph.try_get_node(player.original_handle_in_resource()).ok()?;
    Some(original.cast::<AnimationPlayer>()?.animations().clone_inner())
}

/// What a clip moves and how, but for the ids, which a model gets anew each time that it loads.
fn keys_of(clip: &Animation) -> Vec<impl PartialEq> {
    let of_curve = |it: &Curve| Vec::from_iter(it.keys().iter().map(|key| (key.location, key.value, key.kind.clone())));
    let of_track = |track: &Track| {
        let is_on = clip.track_bindings().get(&track.id()).map(|it| it.enabled);
        (is_on, Vec::from_iter(track.data_container().curves_ref().iter().map(of_curve)))
    };
    clip.tracks_data().state().data_ref().iter().flat_map(|it| it.tracks()).map(of_track).collect()
}

/// The names of the model's clips whose keys were changed in the prefab.
pub fn rekeyed_clips(player: &Node) -> Vec<String> {
    let clips = player.cast::<AnimationPlayer>().map(|it| it.animations()).zip(original_clips(player));
    let Some((clips, originals)) = clips else { return Vec::new() };
    let is_rekeyed =
        |clip: &&Animation| originals.find_by_name_ref(clip.name()).is_some_and(|it| keys_of(it.1) != keys_of(clip));
    clips.iter().filter(is_rekeyed).map(|clip| clip.name().to_owned()).collect()
}

/// What was changed of a clip goes to the new one of its name. One with changed keys, or that the new model lacks,
/// comes along whole.
pub fn clips(graph: &mut Graph, from: Handle<Node>, twins: &NodeHandleMap<Node>) {
    let (originals, rekeyed) = (original_clips(&graph[from]).unwrap_or_default(), rekeyed_clips(&graph[from]));
    let Some(mut old) = graph[from].cast::<AnimationPlayer>().map(|it| it.animations().clone_inner()) else { return };
    for clip in old.iter_mut() {
        if let Some(it) = clip.root_motion_settings_mut() {
            twins.map(&mut it.node);
        }
        for binding in clip.track_bindings_mut().values_mut() {
            let name = |node| graph.try_get_node(node).ok().map(|node| node.name());
            let before = name(binding.target);
            twins.map(&mut binding.target);
            // The twin of a bone that is gone is one above it, which its track must not move.
            binding.enabled &= name(binding.target) == before;
        }
    }
    let mut to = from;
    twins.map(&mut to);
    let Some(player) = graph[to].cast_mut::<AnimationPlayer>() else { return };
    let new = player.animations_mut().get_value_mut_and_mark_modified();
    for clip in old.iter() {
        let Some((_, twin)) = new.find_by_name_mut(clip.name()) else {
            new.add(clip.clone());
            continue;
        };
        let original = originals.find_by_name_ref(clip.name()).map(|it| it.1);
        let Some(original) = original.filter(|_| rekeyed.iter().all(|name| name != clip.name())) else {
            *twin = clip.clone();
            continue;
        };
        twin.set_speed(clip.speed()).set_loop(clip.is_loop()).set_enabled(clip.is_enabled());
        twin.set_root_motion_settings(clip.root_motion_settings_ref().cloned());
        clip.signals().iter().for_each(|signal| _ = twin.add_signal(signal.clone()));
        if clip.time_slice() != original.time_slice() {
            twin.set_time_slice(clip.time_slice());
        }
    }
}
