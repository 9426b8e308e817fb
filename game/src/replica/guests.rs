//! The characters of a server's clients. Each is known by its player's name, which a save keeps.

use crate::{
    character::{CameraRig, Place, PlayerController},
    level::Deathmatch,
    prelude::*,
    restore_inherited_settings,
    save::{is_guest, players_in, seat_one},
    world::{is_rig, player_in},
};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};

/// The character of the guest of that name. It is disabled while its player is away.
pub fn guest_named(graph: &Graph, name: &str) -> Option<Handle<Node>> {
    let is_named =
        |node: &Node| node.try_get_script().is_some_and(|it: &PlayerController| it.guest.as_deref() == Some(name));
    graph.pair_iter().find(|(_, node)| is_named(node)).map(|(node, _)| node)
}

/// Removes every guest's character.
pub fn remove_guests(graph: &mut Graph) {
    while let Some(guest) = players_in(graph).into_iter().find(|node| is_guest(&graph[*node])) {
        graph.remove_node(guest);
    }
}

/// What and where those who join begin: as a copy of the prefab of the scene's first player, beside that one.
#[derive(Clone, Default)]
pub struct Entrance {
    rig: Option<ModelResource>,
    place: Option<Place>,
}

impl Entrance {
    /// Call it in each new scene, before anyone joins. On a dedicated server, the scene's own players are removed.
    pub fn open(&mut self, scene: &mut Scene, is_dedicated: bool) {
        let graph = &mut scene.graph;
        let (guests, own): (Vec<_>, Vec<_>) = players_in(graph).into_iter().partition(|node| is_guest(&graph[*node]));
        let first = own.first().or(guests.first()).copied();
        let rig_of = |player: Option<&Handle<Node>>| graph[*player?].resource();
        self.rig = rig_of(own.first()).or(self.rig.take()).or(rig_of(guests.first()));
        self.place = first.map(|first| Place::of(graph, first));
        for player in own.into_iter().filter(|_| is_dedicated) {
            graph.remove_node(player);
        }
    }

    /// Makes a guest's character, of a rig of its own choice or else the usual one. None if that is no player.
    /// In a `Deathmatch`, everyone has the usual one.
    pub fn admit(&self, scene: &mut Scene, name: &str, rig: Option<ModelResource>) -> Option<Handle<Node>> {
        let is_contest = scene.graph.linear_iter().any(|node| node.has_script::<Deathmatch>());
        let rig = rig.filter(|_| !is_contest).or(self.rig.clone()).filter(is_rig)?;
        let (host, root, graph) = (Conductor::of(scene).player(), rig.instantiate(scene), &mut scene.graph);
        restore_inherited_settings(graph, root);
        let player = player_in(graph, root)?;
        if let Some(place) = graph.is_valid_handle(host).then(|| Place::of(graph, host)).or(self.place) {
            place.put(graph, player);
        }
        Self::hand_over(scene, player, name);
        Some(player)
    }

    /// Makes a player in the scene the character of the guest of that name. It is disabled until that one plays.
    pub fn hand_over(scene: &mut Scene, player: Handle<Node>, name: &str) {
        let Some(controller) = scene.graph.script_mut::<PlayerController>(player) else { return };
        (*controller.guest, *controller.seat) = (Some(name.to_owned()), 1);
        scene.graph[player].set_name(name);
        scene.graph[player].set_enabled(false);
        CameraRig::set_in_use(&mut scene.graph, player, false);
        seat_one(scene, player);
    }
}
