//! Taking the player elsewhere behind a fade: to another place, another rig or another scene.

use crate::{
    character::{CharacterBody, PlayerController, View},
    combat::Respawn,
    nodes::yaw_rotation,
    prelude::*,
    smoothing::fade,
    Assets, Conductor,
};
use fyrox::{
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{Scene, SceneContainer},
};
use std::path::PathBuf;

#[derive(Clone)]
pub(crate) enum Destination {
    Node(Handle<Node>),
    Rig(ModelResource),
    /// With an `arrival` the player comes along, to the node of that name. Without, the scene starts afresh.
    Scene {
        path: PathBuf,
        arrival: Option<String>,
    },
}

impl Destination {
    /// Scenes travel between systems, so a path typed on Windows works anywhere.
    pub fn scene(path: &str, arrival: Option<String>) -> Self {
        Self::Scene { path: path.replace('\\', "/").into(), arrival }
    }
}

pub(crate) struct Journey {
    /// None once the player is there and the view is clearing.
    destination: Option<Destination>,
    /// The node to name if it fails.
    origin: Handle<Node>,
    fade_time: f32,
    /// How dark the screen is, from 0 to 1.
    pub shade: f32,
}

impl Journey {
    pub fn new(destination: Destination, origin: Handle<Node>, fade_time: f32) -> Self {
        Self { destination: Some(destination), origin, fade_time, shade: 0.0 }
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.destination, Some(Destination::Scene { .. }))
    }

    /// A scene is left to `change_scene`, as no script may replace the scene that runs it.
    pub fn advance(tick: &mut Tick) {
        let Some(journey) = &mut tick.shared.journey else { return };
        journey.shade = fade(journey.shade, journey.destination.is_some(), journey.fade_time, tick.dt);
        if journey.destination.is_none() && journey.shade == 0.0 {
            tick.shared.journey = None;
        } else if journey.shade == 1.0 && !journey.is_loading() {
            let player = tick.shared.player;
            match journey.destination.take() {
                Some(Destination::Node(target)) => {
                    let place = Place::of(&tick.scene.graph, target);
                    place.put(&mut tick.scene.graph, player);
                    tick.announce(Event::Teleport { character: player });
                }
                Some(Destination::Rig(rig)) => change_rig(tick, &rig),
                _ => {}
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Place {
    feet: Vec3,
    yaw: f32,
}

impl Place {
    fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let view = graph.script::<PlayerController>(node).and_then(PlayerController::known_view);
        Self { feet: graph.world_position(node), yaw: view.map_or_else(|| graph.world_yaw(node), |view| view.yaw) }
    }

    fn put(self, graph: &mut Graph, player: Handle<Node>) {
        graph.place(player, self.feet, yaw_rotation(self.yaw));
        send_character(graph, player, self.feet, self.yaw);
    }
}

/// From its next move it stands there at rest, and faces and looks along `yaw`.
pub(crate) fn send_character(graph: &mut Graph, character: Handle<Node>, feet: Vec3, yaw: f32) {
    if let Some(body) = graph.script_mut::<CharacterBody>(character) {
        body.teleport(feet);
        body.face(yaw);
    }
    if let Some(controller) = graph.script_mut::<PlayerController>(character) {
        controller.set_view(View { yaw, pitch: 0.0 });
    }
}

fn change_rig(tick: &mut Tick, rig: &ModelResource) {
    let old = tick.shared.player;
    if tick.scene.graph.is_valid_handle(old) {
        let new = rig.instantiate(tick.scene);
        let graph = &mut tick.scene.graph;
        crate::restore_inherited_settings(graph, new);
        let new = player_in(graph, new).unwrap_or(new);
        Place::of(graph, old).put(graph, new);
        let checkpoint = graph.script::<Respawn>(old).and_then(Respawn::checkpoint);
        graph.script_mut::<Respawn>(new).into_iter().for_each(|respawn| respawn.set_checkpoint(checkpoint));
        graph.remove_node(old);
        tick.shared.player = new;
        tick.layouts.renew();
    }
}

pub(super) fn player_in(graph: &Graph, root: Handle<Node>) -> Option<Handle<Node>> {
    graph.find_first_by_script::<PlayerController>(root).map(|(player, _)| player)
}

/// Copies the whole player, so that users' own scripts and weapons come along as well.
fn bring(from: &Graph, player: Handle<Node>, to: &mut Graph, arrival: &str) -> Result<(), String> {
    let own = player_in(to, to.get_root());
    let spot = if arrival.is_empty() {
        own.ok_or("it has no player to take the place of; give an arrival")?
    } else {
        to.find_by_name_from_root(arrival).ok_or(format!("it has no node named {arrival:?}; enter one that it has"))?.0
    };
    let place = Place::of(to, spot);
    if from.is_valid_handle(player) {
        own.into_iter().for_each(|own| to.remove_node(own));
        let (copy, _) = from.copy_node(player, to, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {});
        place.put(to, copy);
        to.script_mut::<Respawn>(copy).into_iter().for_each(|respawn| respawn.set_checkpoint(None));
    }
    Ok(())
}

/// Loads the scene that a teleport or the menu has asked for, and removes the one that asked.
/// The plugin calls it every tick; a program that steps the engine by hand must do so itself.
pub fn change_scene(scenes: &mut SceneContainer, assets: &Assets) -> Option<Handle<Scene>> {
    let (old, path, arrival) = scenes.pair_iter_mut().find_map(|(handle, scene)| {
        let journey = Conductor::find(scene)?.shared().journey.as_mut().filter(|journey| journey.shade == 1.0)?;
        match journey.destination.take_if(|destination| matches!(destination, Destination::Scene { .. }))? {
            Destination::Scene { path, arrival } => Some((handle, path, arrival)),
            _ => None,
        }
    })?;
    let scene = &mut scenes[old];
    let player = Conductor::of(scene).player();
    let loaded = assets.scene(&path).and_then(|mut new| {
        let brought = arrival.map_or(Ok(()), |arrival| bring(&scene.graph, player, &mut new.graph, &arrival));
        brought.map(|()| new).map_err(|cause| format!("{}: {cause}", path.display()))
    });
    match loaded {
        Ok(mut new) => {
            let player = player_in(&new.graph, new.graph.get_root()).unwrap_or_default();
            Conductor::of(&mut new).take_over(Conductor::of(scene), player);
            scenes.remove(old);
            Some(scenes.add(new))
        }
        Err(cause) => {
            let shared = Conductor::of(scene).shared();
            let origin = shared.journey.as_ref().map_or(Handle::NONE, |journey| journey.origin);
            shared.notify(format!("{} could not be opened", path.display()));
            let field =
                if scene.graph.script::<super::Teleport>(origin).is_some() { "Teleport.scene" } else { "scene" };
            Conductor::complain(scene, origin, field, cause);
            None
        }
    }
}
