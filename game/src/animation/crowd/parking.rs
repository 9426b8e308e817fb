//! Takes a character's model out of the graph, and puts it back with every handle as it was.

use crate::{
    assets::{NodeState, Pose},
    combat::{is_bare_hit_box, MeleeWeapon},
    prelude::*,
    support::nodes::{discard, is_left_out_of_saves},
};
use fyrox::scene::{graph::SubGraph, transform::Transform};

/// What a save must know of a parked node. Reading the nodes themselves would take most of a crowd's save.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub handle: Handle<Node>,
    pub parent: Handle<Node>,
    /// Its node in the prefab, if it has no script and differs from that by its pose at most.
    pub original: Option<Handle<Node>>,
    pub is_posed: bool,
}

/// A model that is out of the graph.
pub(super) struct Parked {
    pub machine: Handle<Node>,
    /// One for each of `nodes`, if it is all here and all of one prefab. A save can then read it where it is.
    summaries: Option<Vec<Summary>>,
    parts: Vec<SubGraph>,
    /// Nodes with scripts, such as guns, stay. Each has the bone that it came from, and its place there.
    kept: Vec<(Handle<Node>, Handle<Node>, Transform)>,
}

fn find_scripted(graph: &Graph, under: Handle<Node>, found: &mut Vec<Handle<Node>>) {
    for &child in graph[under].children() {
        let is_blade = graph[child].script_count() == 1 && graph[child].has_script::<MeleeWeapon>();
        let goes = is_blade || is_bare_hit_box(&graph[child]);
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
        let mut first = Vec::new();
        for part in scripted.iter().rev().flat_map(|(own, node)| node.children().iter().chain([own])) {
            if !first.contains(part) {
                first.push(*part);
            }
        }
        going.retain(|part| !first.contains(part));
        going.splice(..0, first);
        let parts = going.into_iter().map(|part| graph.take_reserve_sub_graph(part)).collect();
        let mut parked = Self { machine, summaries: None, parts, kept };
        parked.summaries = parked.summarise(graph, visual);
        parked
    }

    fn summarise(&self, graph: &Graph, visual: Handle<Node>) -> Option<Vec<Summary>> {
        let prefab = graph[visual].resource().filter(|it| self.kept.is_empty() && !it.kind().is_embedded())?;
        let is_of_prefab = |node: &Node| node.resource().as_ref() == Some(&prefab);
        let (state, mut summaries) = (prefab.state(), Vec::new());
        let source = &state.data_ref()?.get_scene().graph;
        for part in self.parts.iter().rev() {
            graph.try_get_node(part.parent).map_or(true, is_of_prefab).then_some(())?;
            let descendants = part.descendants.iter().map(|(_, node)| (node, node.parent()));
            for (node, parent) in [(&part.root.1, part.parent)].into_iter().chain(descendants) {
                let handle = node.original_handle_in_resource();
                let original = source.try_get_node(handle).ok().filter(|_| is_of_prefab(node))?;
                let is_plain =
                    !node.has_scripts_assigned() && !original.has_scripts_assigned() && !is_left_out_of_saves(node);
                let is_plain = is_plain && NodeState::since(node, &NodeState::of(original), false).is_empty();
                let is_posed = Pose::of(node) != Pose::of(original);
                summaries.push(Summary {
                    handle: node.handle(),
                    parent,
                    original: is_plain.then_some(handle),
                    is_posed,
                });
            }
        }
        Some(summaries)
    }

    pub fn has_summaries(&self) -> bool {
        self.summaries.is_some()
    }

    /// Parents come first. It is empty unless it has summaries.
    pub fn nodes(&mut self) -> impl Iterator<Item = (&mut Node, Summary)> {
        let parts = self.parts.iter_mut().rev();
        let nodes = parts.flat_map(|part| [&mut part.root].into_iter().chain(&mut part.descendants));
        nodes.map(|(_, node)| node).zip(self.summaries.iter().flatten().copied())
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
