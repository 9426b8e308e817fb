//! Nodes that come, go and change their parents.

use super::{
    catalog::Catalog,
    views::{is_carried, Look},
};
use crate::{
    animation::Impostor,
    character::CameraRig,
    combat::is_bare_hit_box,
    prelude::*,
    save::{place::Place, seat_one, Recipe},
    state::{Floats, Id},
    tick::Directory,
    Assets,
};
use fyrox::{
    fxhash::FxHashSet,
    scene::{
        graph::event::GraphEvent,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::{
    sync::mpsc::{channel, Receiver},
    task::Poll,
};

#[derive(Serialize, Deserialize)]
enum Kind {
    Made { parent: Id, recipe: Recipe },
    Moved { parent: Id, place: Place },
    Removed,
}

/// Something that has happened to a node. A client must apply each, in their order.
#[derive(Serialize, Deserialize)]
pub struct Change {
    id: Id,
    kind: Kind,
}

impl Change {
    pub fn id(&self) -> Id {
        self.id
    }

    /// Returns false while a prefab is still loading, and must then be called again. What makes no sense is passed over.
    pub fn apply(&self, scene: &mut Scene, assets: &Assets) -> bool {
        let (node, root) = (self.id.node(&scene.graph), scene.graph.get_root());
        let parent = match &self.kind {
            Kind::Made { parent, .. } | Kind::Moved { parent, .. } => parent.node(&scene.graph),
            Kind::Removed => Handle::NONE,
        };
        [node, parent].into_iter().for_each(|part| _ = Impostor::make_whole(scene, part));
        let is_there = scene.graph.is_valid_handle(node);
        let find = |graph: &Graph, id: &Id| Some(id.node(graph)).filter(|node| graph.is_valid_handle(*node));
        match &self.kind {
            Kind::Made { parent, recipe } if node.is_none() && self.id != Id::NONE => {
                let is_sane = Floats::of(recipe).is_some_and(|floats| floats.are_sane());
                let Some(parent) = find(&scene.graph, parent).filter(|_| is_sane) else { return true };
                let Poll::Ready(made) = recipe.make(scene, assets) else { return false };
                if let Some(made) = made {
                    scene.graph.link_nodes(made, parent);
                    Directory::of(&mut scene.graph).ids.push(made, self.id);
                    CameraRig::set_in_use(&mut scene.graph, made, false);
                    seat_one(scene, made);
                }
            }
            Kind::Moved { parent, place } if is_there && place.is_sane() => {
                if let Some(parent) = find(&scene.graph, parent).filter(|it| !scene.graph.is_within(*it, node)) {
                    scene.graph.link_nodes(node, parent);
                    place.apply(&mut scene.graph, node);
                    scene.graph.show(node, true);
                }
            }
            Kind::Removed if is_there && node != root => scene.graph.remove_node(node),
            _ => {}
        }
        Conductor::adopt_nodes_of(scene);
        true
    }
}

struct Watched {
    node: Handle<Node>,
    id: Id,
    parent: Handle<Node>,
    is_carried: bool,
    /// How it has looked so far. None once it is among those whose views are sent.
    still: Option<Look>,
}

/// Follows a server's scene.
pub struct Watcher {
    events: Receiver<GraphEvent>,
    watched: Vec<Watched>,
    lively: Vec<Handle<Node>>,
}

impl Watcher {
    pub fn new(scene: &mut Scene, catalog: &Catalog) -> Self {
        Conductor::adopt_nodes_of(scene);
        let (sender, events) = channel();
        scene.graph.event_broadcaster.subscribe(sender);
        let mut watcher = Self { events, watched: Vec::new(), lively: Vec::new() };
        for node in scene.graph.in_order(scene.graph.get_root()) {
            watcher.watch(&scene.graph, node, catalog);
        }
        watcher
    }

    /// Of what a character carries, only its weapons and the like are watched: a crowd has too many bones.
    fn watch(&mut self, graph: &Graph, node: Handle<Node>, catalog: &Catalog) {
        let (own, id, is_carried) = (&graph[node], Id::of(graph, node), is_carried(graph, node));
        let is_of_note = own.has_scripts_assigned() && !is_bare_hit_box(own) || own.is_resource_instance_root();
        if id == Id::NONE || is_carried && !is_of_note {
            return;
        }
        let can_move = own.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Static);
        let is_lively = catalog.has_view(own) || can_move && !is_carried;
        self.lively.extend(is_lively.then_some(node));
        let still = (!is_lively).then(|| Look::of(own, is_carried, catalog));
        self.watched.push(Watched { node, id, parent: own.parent(), is_carried, still });
    }

    /// The nodes whose views have come to be worth sending since the last call. Scenery is not, until it changes.
    pub fn take_lively(&mut self) -> Vec<Handle<Node>> {
        std::mem::take(&mut self.lively)
    }

    /// What has happened since the last call. Call it between two of the engine's updates.
    pub fn changes(&mut self, scene: &mut Scene, catalog: &Catalog, assets: &Assets) -> Vec<Change> {
        Conductor::adopt_nodes_of(scene);
        let (graph, mut added, mut removed) = (&mut scene.graph, Vec::new(), FxHashSet::default());
        for event in self.events.try_iter() {
            match event {
                GraphEvent::Added(node) => added.push(node),
                GraphEvent::Removed(node) => _ = removed.insert(node),
            }
        }
        added.retain(|node| graph.is_valid_handle(*node) && Id::of(graph, *node) != Id::NONE);
        added.sort_by_cached_key(|node| graph.lineage(*node).count());
        let mut changes = Vec::new();
        for node in added {
            let is_top = Directory::of(graph).ids.top(node) == Some(node);
            if let Some(recipe) = is_top.then(|| Recipe::of(graph, node, assets)).flatten() {
                let parent = Id::of(graph, graph[node].parent());
                changes.push(Change { id: Id::of(graph, node), kind: Kind::Made { parent, recipe } });
            }
            self.watch(graph, node, catalog);
        }
        for watched in &mut self.watched {
            let Ok(node) = graph.try_get_node(watched.node) else { continue };
            // An impostor only borrows a gun from its bone.
            if watched.parent != node.parent() && Impostor::standing_in_for(graph, node.parent()).is_none() {
                watched.parent = node.parent();
                watched.is_carried = is_carried(graph, watched.node);
                let kind = Kind::Moved { parent: Id::of(graph, node.parent()), place: Place::of(node) };
                changes.push(Change { id: watched.id, kind });
            }
            if watched.still.take_if(|still| *still != Look::of(node, watched.is_carried, catalog)).is_some() {
                self.lively.push(watched.node);
            }
        }
        let gone = self.watched.extract_if(.., |watched| !removed.is_empty() && removed.contains(&watched.node));
        changes.extend(gone.map(|watched| Change { id: watched.id, kind: Kind::Removed }));
        changes
    }
}
