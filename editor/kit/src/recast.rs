//! Copies a rig's prefab with another character in the mannequin's place.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        animation::{absm::prelude::*, AnimationPlayer},
        base::BaseBuilder,
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        Scene,
    },
};
use surefoot::{
    animation::CharacterAnimator,
    character::{CharacterBody, PlayerController},
    CameraRig,
};
use surefoot_rigging::{Character, SOCKETS};

type Result<T = ()> = std::result::Result<T, String>;

fn lacks(what: &str) -> String {
    format!("the style's prefab has no {what}; restore it from the starter files")
}

fn find(graph: &Graph, under: Handle<Node>, name: &str) -> Result<Handle<Node>> {
    graph.find_by_name(under, name).map(|(node, _)| node).ok_or_else(|| lacks(name))
}

/// The same states and transitions, with the new model's clips and bones.
fn retarget(graph: &mut Graph, old: Handle<Node>, model: Handle<Node>, character: &Character) -> Result<Handle<Node>> {
    let old = graph.try_get_of_type::<AnimationBlendingStateMachine>(old).map_err(|_| lacks("state machine"))?;
    let player: Handle<AnimationPlayer> = find(graph, model, "AnimationPlayer")?.to_variant();
    let [old_clips, clips] =
        [old.animation_player(), player].map(|player| graph.try_get(player).map(AnimationPlayer::animations));
    let (old_clips, clips) = old_clips.ok().zip(clips.ok()).ok_or_else(|| lacks("animation player"))?;
    let is_upper = |node: &Node| character.bones.upper_body.iter().any(|name| name == node.name());
    let legs: Vec<_> = graph.traverse_iter(model).filter(|(_, node)| !is_upper(node)).map(|(bone, _)| bone).collect();
    let mut machine = (**old.machine()).clone();
    for layer in machine.layers_mut() {
        if !layer.mask().inner().is_empty() {
            layer.set_mask(legs.clone().into());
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
    let body = graph.try_get_script_of_mut::<CharacterBody>(player).map_err(|_| lacks("CharacterBody"))?;
    let (taller, wider) = (character.height / *body.height, character.radius - *body.radius);
    (*body.height, *body.radius) = (character.height, character.radius);
    *body.crouch_height = (*body.crouch_height * taller).max(2.0 * character.radius);
    let collider = *body.collider;
    if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) {
        let axis = |height: f32| [0.0, height, 0.0].into();
        collider.set_shape(ColliderShape::capsule(
            axis(character.radius),
            axis(character.height - character.radius),
            character.radius,
        ));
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
        place.z = place.z.max(character.radius);
        light.local_transform_mut().set_position(place);
    }
    Ok(())
}

pub fn recast(style: &ModelResource, model: &ModelResource, character: &Character) -> Result<Scene> {
    let (mut scene, _) = style.data_ref().get_scene().clone_one_to_one();
    let player = scene.graph.get_root();
    surefoot::restore_inherited_settings(&mut scene.graph, player);
    let visual = *scene.graph.try_get_script_of::<CharacterBody>(player).map_err(|_| lacks("CharacterBody"))?.visual;
    let machine =
        *scene.graph.try_get_script_of::<CharacterAnimator>(player).map_err(|_| lacks("CharacterAnimator"))?.machine;
    let old = find(&scene.graph, player, "Character")?;
    let new = model.instantiate(&mut scene);

    let graph = &mut scene.graph;
    graph.link_nodes(new, visual);
    for socket in SOCKETS {
        let (from, to) = (find(graph, old, socket)?, find(graph, new, socket)?);
        graph[from].children().to_vec().into_iter().for_each(|held| graph.link_nodes(held, to));
    }
    let machine = retarget(graph, machine, new, character)?;
    graph.link_nodes(machine, visual);
    graph.remove_node(old);

    let animator = graph.try_get_script_of_mut::<CharacterAnimator>(player).map_err(|_| lacks("CharacterAnimator"))?;
    let (names, found) = (&mut animator.bones, character.bones.clone());
    (*names.hips, *names.spine, *names.chest) = (found.hips, found.spine, found.chest);
    (*names.left_foot, *names.right_foot, *names.off_hand) = (found.left_foot, found.right_foot, found.off_hand);
    *animator.machine = machine;
    fit(graph, player, character).map(|()| scene)
}
