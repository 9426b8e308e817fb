//! Takes a character's model out of the graph, and puts it back with every handle as it was.

use crate::{
    combat::{MeleeWeapon, StowedHitBox},
    nodes::discard,
    prelude::*,
};
use fyrox::scene::{graph::SubGraph, transform::Transform};

/// A model that is out of the graph.
pub(super) struct Parked {
    pub machine: Handle<Node>,
    parts: Vec<SubGraph>,
    /// Nodes with scripts, such as guns, stay. Each has the bone that it came from, and its place there.
    kept: Vec<(Handle<Node>, Handle<Node>, Transform)>,
}

fn find_scripted(graph: &Graph, under: Handle<Node>, found: &mut Vec<Handle<Node>>) {
    for &child in graph[under].children() {
        let is_blade = graph[child].script_count() == 1 && graph[child].has_script::<MeleeWeapon>();
        let goes = is_blade || StowedHitBox::bare(&graph[child]).is_some();
        if graph[child].has_scripts_assigned() && !goes || graph[child].is_collider() {
            found.push(child);
        } else {
            find_scripted(graph, child, found);
        }
    }
}

impl Parked {
    /// The state machine goes too, wherever it is.
    pub fn take(graph: &mut Graph, visual: Handle<Node>, machine: Handle<Node>) -> Self {
        let mut staying = Vec::new();
        find_scripted(graph, visual, &mut staying);
        let keep = |&node: &Handle<Node>| {
            let home = (node, graph[node].parent(), graph[node].local_transform().clone());
            let (position, rotation) = (graph.world_position(node), graph.world_rotation(node));
            graph.link_nodes(node, visual);
            graph.place(node, position, rotation);
            home
        };
        let kept = staying.iter().map(keep).collect();
        let mut going: Vec<_> =
            graph[visual].children().iter().copied().filter(|child| !staying.contains(child)).collect();
        going.extend(Some(machine).filter(|it| graph.is_valid_handle(*it) && !graph.is_within(*it, visual)));
        // Blades and hit boxes go first and alone, as only a node with no children can be discarded.
        let scripted: Vec<_> = going
            .iter()
            .flat_map(|part| graph.traverse_iter(*part))
            .filter(|(_, node)| node.has_scripts_assigned())
            .collect();
        let first: Vec<_> =
            scripted.iter().rev().flat_map(|(own, node)| node.children().iter().chain([own])).copied().collect();
        going.retain(|part| !first.contains(part));
        going.splice(..0, first);
        Self { machine, parts: going.into_iter().map(|part| graph.take_reserve_sub_graph(part)).collect(), kept }
    }

    pub fn put_back(mut self, graph: &mut Graph) {
        self.parts.drain(..).rev().for_each(|part| _ = graph.put_sub_graph_back(part));
        for (node, parent, transform) in self.kept.drain(..) {
            if graph.is_valid_handle(node) {
                graph.link_nodes(node, parent);
                *graph[node].local_transform_mut() = transform;
            }
        }
    }

    /// Frees the handles of one whose character is gone.
    pub fn discard(mut self, graph: &mut Graph) {
        self.parts.drain(..).for_each(|part| graph.forget_sub_graph(part));
    }
}

/// It is dropped with its scene. The engine's tickets would panic at that.
impl Drop for Parked {
    fn drop(&mut self) {
        let nodes = self.parts.drain(..).flat_map(|part| part.descendants.into_iter().chain([part.root]));
        let untie = |(ticket, node)| {
            std::mem::forget(ticket);
            node
        };
        let scripted: Vec<Node> = nodes.map(untie).filter(|node: &Node| node.has_scripts_assigned()).collect();
        if !scripted.is_empty() {
            discard(scripted);
        }
    }
}
