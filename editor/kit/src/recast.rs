//! Copies a rig's prefab with another character in the place of the one that it has.

use crate::{carry_over, record, Result};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Vector3, pool::Handle},
    graph::{NodeHandleMap, SceneGraph},
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        animation::{absm::prelude::*, AnimationPlayer},
        base::{BaseBuilder, PropertyValue},
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::{Mesh, RenderPath},
        node::Node,
        Scene,
    },
};
use std::any::TypeId;
use surefoot::{
    animation::CharacterAnimator,
    character::{CharacterBody, PlayerController},
    combat::HitBox,
    CameraRig,
};
use surefoot_rigging::{Character, SOCKETS};

fn lacks(what: &str) -> String {
    format!("the prefab has no {what}; restore the style's from the starter files, or give --fresh")
}

fn find(graph: &Graph, under: Handle<Node>, name: &str) -> Result<Handle<Node>> {
    graph.find_by_name(under, name).map(|(node, _)| node).ok_or_else(|| lacks(name))
}

/// The same states and transitions, with the new model's clips and bones. `model` lists its nodes, from its root.
fn retarget(
    graph: &mut Graph,
    old: Handle<Node>,
    model: Vec<Handle<Node>>,
    character: &Character,
    keeps_masks: bool,
) -> Result<Handle<Node>> {
    let old_model = model_in(graph)?;
    let old = graph.try_get_of_type::<AnimationBlendingStateMachine>(old).map_err(|_| lacks("state machine"))?;
    let player: Handle<AnimationPlayer> = find(graph, model[0], "AnimationPlayer")?.to_variant();
    let [old_clips, clips] =
        [old.animation_player(), player].map(|player| graph.try_get(player).map(AnimationPlayer::animations));
    let (old_clips, clips) = old_clips.ok().zip(clips.ok()).ok_or_else(|| lacks("animation player"))?;
    let is_masked = |mask: &LayerMask, bone: Handle<Node>| {
        let name = graph[bone].name();
        match graph.find_by_name(old_model, name).filter(|_| keeps_masks) {
            Some((old, _)) => mask.inner().contains(&old),
            None => character.bones.upper_body.iter().all(|upper| upper != name),
        }
    };
    let mut machine = (**old.machine()).clone();
    for layer in machine.layers_mut() {
        if !layer.mask().inner().is_empty() {
            let masked: Vec<_> = model.iter().copied().filter(|bone| is_masked(layer.mask(), *bone)).collect();
            layer.set_mask(masked.into());
        }
        for node in layer.nodes_mut().iter_mut() {
            if let PoseNode::PlayAnimation(node) = node {
                let name = old_clips.try_get(node.animation).map_or("", |clip| clip.name());
                let clip = clips.find_by_name_ref(name).or(clips.find_by_name_ref("idle"));
                node.animation = clip.map_or(Handle::NONE, |(clip, _)| clip);
            }
        }
    }
    let machine =
        AnimationBlendingStateMachineBuilder::new(BaseBuilder::new().with_name("StateMachine")).with_machine(machine);
    Ok(machine.with_animation_player(player).build(graph).to_base())
}

/// Scales what depends on the body's size.
fn fit(graph: &mut Graph, player: Handle<Node>, character: &Character) -> Result {
    let fitted = [record::HEIGHT, record::RADIUS].map(|name| record::number(graph, name));
    record::set(graph, record::HEIGHT, PropertyValue::F32(character.height));
    record::set(graph, record::RADIUS, PropertyValue::F32(character.radius));
    let body = graph.try_get_script_of_mut::<CharacterBody>(player).map_err(|_| lacks("CharacterBody"))?;
    let (old_height, old_radius) = (fitted[0].unwrap_or(*body.height), fitted[1].unwrap_or(*body.radius));
    if (old_height, old_radius) == (character.height, character.radius) {
        return Ok(());
    }
    let (taller, wider) = (character.height / old_height, character.radius - old_radius);
    let (height, radius) = (*body.height / old_height * character.height, *body.radius / old_radius * character.radius);
    (*body.height, *body.radius) = (height, radius);
    *body.crouch_height = (*body.crouch_height * taller).max(2.0 * radius);
    let collider = *body.collider;
    if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) {
        let axis = |y: f32| [0.0, y, 0.0].into();
        collider.set_shape(ColliderShape::capsule(axis(radius), axis(height - radius), radius));
    }
    if let Ok(camera) = graph.try_get_script_of_mut::<CameraRig>(player) {
        *camera.pivot_height *= taller;
        *camera.distance *= taller;
        // A broad character must not hide the crosshair.
        *camera.shoulder_offset +=
            camera.shoulder_offset.signum() * 2.0 * wider.max(0.0) * f32::from(*camera.shoulder_offset != 0.0);
    }
    let headlight = graph.try_get_script_of::<PlayerController>(player).map_or(Handle::NONE, |it| *it.headlight);
    if let Ok(light) = graph.try_get_node_mut(headlight) {
        let mut place = **light.local_transform().position() * taller;
        place.z = place.z.max(radius);
        light.local_transform_mut().set_position(place);
    }
    Ok(())
}

fn machine_in(graph: &Graph) -> Result<Handle<Node>> {
    let animator = graph.try_get_script_of::<CharacterAnimator>(graph.get_root());
    animator.map(|animator| *animator.machine).map_err(|_| lacks("CharacterAnimator"))
}

pub fn is_character(graph: &Graph) -> bool {
    machine_in(graph).is_ok()
}

/// The root of the model whose clips a prefab plays.
pub fn model_in(graph: &Graph) -> Result<Handle<Node>> {
    let machine = graph.try_get_of_type::<AnimationBlendingStateMachine>(machine_in(graph)?);
    let player = machine.map_err(|_| lacks("state machine"))?.animation_player();
    graph.try_get(player).map(|player| player.parent()).map_err(|_| lacks("animation player"))
}

fn copy_of(prefab: &ModelResource) -> Scene {
    let (mut scene, _) = prefab.data_ref().get_scene().clone_one_to_one();
    let player = scene.graph.get_root();
    surefoot::restore_inherited_settings(&mut scene.graph, player);
    scene
}

/// Moves what was put on the old model's nodes to the new one's of the same names. Returns those pairs.
fn move_over(graph: &mut Graph, old: Handle<Node>, new: Handle<Node>, keeps_edits: bool) -> NodeHandleMap<Node> {
    let (model, mut twins, mut queue) = (graph[old].resource(), NodeHandleMap::default(), vec![(old, new)]);
    let named: Vec<_> = graph.traverse_iter(new).map(|(handle, node)| (node.name_owned(), handle)).collect();
    // The engine warns of every handle that the map lacks.
    for (handle, _) in graph.pair_iter() {
        twins.insert(handle, handle);
    }
    while let Some((node, twin)) = queue.pop() {
        twins.insert(node, twin);
        carry_over::scripts(graph, node, twin);
        if keeps_edits && (node == old || graph[node].name() == graph[twin].name()) {
            carry_over::settings(graph, node, twin);
            carry_over::blend_weights(graph, node, twin);
        }
        for child in graph[node].children().to_vec() {
            if graph[child].resource() != model || SOCKETS.contains(&graph[node].name()) {
                graph.link_nodes(child, twin);
            } else {
                // What hung from a bone that is gone goes to the nearest one above it.
                let named = named.iter().find(|(name, _)| name == graph[child].name());
                queue.push((child, named.map_or(twin, |(_, handle)| *handle)));
            }
        }
    }
    twins
}

/// Puts a model and a state machine for it in the place of `old`.
fn swap(
    scene: &mut Scene,
    old: Handle<Node>,
    model: &ModelResource,
    character: &Character,
    keeps_edits: bool,
) -> Result<Handle<Node>> {
    let new = model.instantiate(scene);
    let graph = &mut scene.graph;
    let (player, parent, old_machine) = (graph.get_root(), graph[old].parent(), machine_in(graph)?);
    let bones = graph.traverse_handle_iter(new).collect();
    let twins = move_over(graph, old, new, keeps_edits);
    let edited = graph.find(old, &mut carry_over::has_edited_clips).filter(|_| keeps_edits);
    if let Some(player) = edited.map(|(player, _)| player) {
        carry_over::clips(graph, player, &twins);
    }
    let machine = retarget(graph, old_machine, bones, character, keeps_edits)?;
    carry_over::scripts(graph, old_machine, machine);
    for child in graph[old_machine].children().to_vec() {
        graph.link_nodes(child, machine);
    }
    graph.remove_node(old_machine);
    graph.remove_node(old);
    for node in graph.linear_iter_mut().filter(|node| node.has_scripts_assigned()) {
        twins.remap_handles(node, &[TypeId::of::<UntypedResource>()]);
    }
    graph.link_nodes(new, parent);
    graph.link_nodes(machine, parent);
    let animator = graph.try_get_script_of_mut::<CharacterAnimator>(player).map_err(|_| lacks("CharacterAnimator"))?;
    *animator.machine = machine;
    Ok(new)
}

/// Enters the new skeleton's names. One that the user has emptied stays so, if `keeps_empty`.
fn name_bones(graph: &mut Graph, character: &Character, keeps_empty: bool) -> Result {
    let player = graph.get_root();
    let animator = graph.try_get_script_of_mut::<CharacterAnimator>(player).map_err(|_| lacks("CharacterAnimator"))?;
    let (names, found) = (&mut animator.bones, character.bones.clone());
    for (name, bone) in [
        (&mut names.hips, found.hips),
        (&mut names.spine, found.spine),
        (&mut names.chest, found.chest),
        (&mut names.head, found.head),
        (&mut names.left_foot, found.left_foot),
        (&mut names.right_foot, found.right_foot),
        (&mut names.off_hand, found.off_hand),
    ] {
        if !(keeps_empty && name.is_empty()) {
            **name = bone;
        }
    }
    Ok(())
}

fn finish(mut scene: Scene, character: &Character, keeps_empty: bool) -> Result<Scene> {
    let player = scene.graph.get_root();
    name_bones(&mut scene.graph, character, keeps_empty)?;
    let model = model_in(&scene.graph)?;
    for name in &character.see_through {
        let node = find(&scene.graph, model, name)?;
        if let Some(mesh) = scene.graph[node].cast_mut::<Mesh>() {
            mesh.set_render_path(RenderPath::Forward);
            mesh.set_cast_shadows(false);
        }
    }
    fit(&mut scene.graph, player, character).map(|()| scene)
}

/// Puts an enemy's hit box on the new head, whatever that is named and however it is turned.
fn seat_skull(graph: &mut Graph, model: Handle<Node>, character: &Character) -> Option<()> {
    let (skull, _) = graph.find_first_by_script::<HitBox>(model)?;
    let Some((head, _)) = graph.find_by_name(model, &character.bones.head).filter(|_| !character.bones.head.is_empty())
    else {
        graph.remove_node(skull);
        return None;
    };
    graph.link_nodes(skull, head);
    graph.update_hierarchical_data();
    let (neck, hit_box) = (graph[head].global_position(), graph.try_get_script_of_mut::<HitBox>(skull).ok()?);
    let rise = ((character.height - neck.y) / 2.0).clamp(0.05 * character.height, 0.25 * character.height);
    *hit_box.radius = hit_box.radius.max(rise);
    graph.set_global_position(skull, neck + Vector3::y() * rise);
    Some(())
}

/// A style's prefab, with the model in the mannequin's place.
pub fn recast(style: &ModelResource, model: &ModelResource, character: &Character) -> Result<Scene> {
    let mut scene = copy_of(style);
    // An enemy has its model with no prefab round it.
    let mannequin = find(&scene.graph, scene.graph.get_root(), "Character").or_else(|_| model_in(&scene.graph))?;
    let new = swap(&mut scene, mannequin, model, character, false)?;
    seat_skull(&mut scene.graph, new, character);
    finish(scene, character, false)
}

/// An earlier run's prefab, whose model now has other bones, meshes or clips.
pub fn replace_model(prefab: &ModelResource, model: &ModelResource, character: &Character) -> Result<Scene> {
    let mut scene = copy_of(prefab);
    let old = model_in(&scene.graph)?;
    let placed = scene.graph[old].local_transform().clone();
    let new = swap(&mut scene, old, model, character, true)?;
    *scene.graph[new].local_transform_mut() = placed;
    finish(scene, character, false)
}

/// An earlier run's prefab, whose model is laid out as it was.
pub fn refit(prefab: &ModelResource, character: &Character) -> Result<Scene> {
    finish(copy_of(prefab), character, true)
}
