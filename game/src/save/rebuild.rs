//! Gives a scene the nodes of a record, each at the handle that it had.

use super::{
    built,
    matching::{pair_level, pair_parts, part_key},
    record::{Instance, Prefab, Record},
};
use crate::{
    assets::{restore_inherited_settings, Origin},
    prelude::*,
    state::Ids,
    support::nodes::discard,
    tick::Unpacker,
};
use fyrox::{
    asset::untyped::UntypedResource,
    fxhash::{FxHashMap, FxHashSet},
    graph::NodeHandleMap,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::pivot::Pivot,
};
use std::any::TypeId;

/// A node on its way to its saved handle.
struct Loose {
    handle: Handle<Node>,
    /// Where the level or prefab has it.
    parent: Handle<Node>,
    node: Node,
}

/// Takes nodes out of a graph, and gives them and all that they refer to their new handles. Parents come first.
fn take_out(graph: &mut Graph, nodes: &[Handle<Node>], handles: &NodeHandleMap<Node>) -> Vec<Loose> {
    let take = |old: &Handle<Node>| {
        let [handle, parent] =
            [*old, graph[*old].parent()].map(|it| handles.inner().get(&it).copied().unwrap_or_default());
        let (ticket, node) = graph.take_reserve(*old);
        let mut node = graph.forget_ticket(ticket, node);
        handles.remap_handles(&mut node, &[TypeId::of::<UntypedResource>()]);
        Loose { handle, parent, node }
    };
    let mut loose: Vec<_> = nodes.iter().rev().map(take).collect();
    loose.reverse();
    loose
}

/// A prefab as it is now, with each of its nodes' place among the parts that were saved.
pub(super) struct Source {
    resource: ModelResource,
    places: FxHashMap<Handle<Node>, usize>,
}

impl Source {
    /// None for a prefab that is gone.
    pub async fn load(saved: &Prefab, unpacker: &Unpacker) -> Option<Self> {
        let mut resource = None::<ModelResource>;
        unpacker.unpack(&saved.resource.0, |visitor| resource.visit("Prefab", visitor)).ok()?;
        let resource = resource?.await.ok()?;
        let keys: Vec<_> = {
            let model = resource.data_ref();
            let graph = &model.get_scene().graph;
            graph.traverse_handle_iter(graph.get_root()).map(|node| part_key(graph, node)).collect()
        };
        let pairs = keys.iter().zip(pair_parts(&saved.parts, &keys));
        Some(Self { resource, places: pairs.filter_map(|(key, place)| Some((key.handle, place?))).collect() })
    }
}

pub(super) struct Rebuild {
    loose: Vec<Loose>,
    /// The first index that the saved scene did not use.
    next_index: u32,
    /// Where the level has each of its nodes that were saved, for one whose new parent play had removed.
    level_places: FxHashMap<Handle<Node>, (Vec3, Quat)>,
    pub ids: Ids,
}

impl Rebuild {
    pub fn new(graph: &Graph, record: &Record) -> Self {
        let (root, mut ids) = (graph.get_root(), Ids::default());
        let saved_root = record.tree.first().map(|(root, _)| *root);
        for &(node, identity) in record.identities.iter().filter(|(node, _)| node.index() < record.capacity) {
            if Some(node) == saved_root {
                ids.insert(root, root, identity);
            } else if node.index() != root.index() {
                ids.insert(node, node, identity);
            }
        }
        let next_index = record.capacity.max(root.index() + 1);
        Self { loose: Vec::new(), next_index, level_places: Default::default(), ids }
    }

    fn fresh_handle(&mut self) -> Handle<Node> {
        self.next_index += 1;
        Handle::new(self.next_index - 1, 1)
    }

    /// Takes the nodes of the level's file but for those that play had removed, and tells the origin their new handles.
    pub fn take_level(&mut self, graph: &mut Graph, origin: &mut Origin, record: &Record) {
        let places =
            pair_level(&record.level, &origin.nodes.iter().map(|node| (node.key, node.handle)).collect::<Vec<_>>());
        let present: FxHashSet<_> = record.tree.iter().map(|(node, _)| *node).collect();
        let (root, mut handles, mut removed) = (graph.get_root(), NodeHandleMap::default(), FxHashSet::default());
        handles.insert(root, root);
        for (node, place) in origin.nodes.iter().zip(places).skip(1) {
            let saved = place.map(|at| record.level[at].1).filter(|saved| saved.index() != root.index());
            let handle = saved.unwrap_or_else(|| self.fresh_handle());
            handles.insert(node.handle, handle);
            if saved.is_some_and(|saved| !present.contains(&saved)) {
                removed.insert(handle);
                continue;
            }
            if saved.is_some() {
                self.level_places
                    .insert(handle, (graph.world_position(node.handle), graph.world_rotation(node.handle)));
            }
            if self.ids.identity(handle).is_none() {
                self.ids.push(handle, node.key.id);
            }
        }
        let old: Vec<_> = origin.nodes.iter().skip(1).map(|node| node.handle).collect();
        self.loose = take_out(graph, &old, &handles);
        for script in graph[root].scripts_mut() {
            handles.remap_handles_any(&mut **script, "", &[TypeId::of::<UntypedResource>()]);
        }
        for (known, loose) in origin.nodes.iter_mut().skip(1).zip(&self.loose) {
            (known.handle, known.parent, known.scripts) =
                (loose.handle, loose.parent, loose.node.scripts().cloned().collect());
        }
        origin.note_handles();
        discard(self.loose.extract_if(.., |loose| removed.contains(&loose.handle)).map(|loose| loose.node));
    }

    /// An instance has the parts that were saved, and what an edit has added under those.
    pub fn take_instance(&mut self, instance: &Instance, source: &Source, scratch: &mut Scene) {
        let root = source.resource.instantiate(scratch);
        let graph = &mut scratch.graph;
        restore_inherited_settings(graph, root);
        let top = instance.nodes.get(instance.top as usize).copied().unwrap_or_default();
        let all = graph.in_order(root);
        let (mut handles, mut wanted) = (NodeHandleMap::default(), Vec::new());
        for &node in &all {
            let original = graph[node].original_handle_in_resource();
            let is_under_wanted = handles.inner().get(&graph[node].parent()).is_some_and(|it: &Handle<_>| it.is_some());
            let handle = match source.places.get(&original) {
                Some(place) => instance.nodes.get(*place).copied().unwrap_or_default(),
                None if is_under_wanted => self.fresh_handle(),
                None => Handle::NONE,
            };
            handles.insert(node, handle);
            if handle.is_none() {
                continue;
            }
            wanted.push(node);
            if let Some(usual) = self.ids.identity(top).filter(|_| handle != top).map(|it| it.of_part(original)) {
                self.ids.insert(handle, top, self.ids.identity(handle).unwrap_or(usual));
            }
        }
        let unwanted: Vec<_> = all.into_iter().filter(|node| handles.inner()[node].is_none()).collect();
        for &node in &unwanted {
            graph.link_nodes(node, graph.get_root());
            // Play may have taken it elsewhere, and a setting still means it.
            let own = self.ids.identity(top).map(|top| top.of_part(graph[node].original_handle_in_resource()));
            handles.insert(node, own.map_or(Handle::NONE, |own| self.ids.node(own.id)));
        }
        let mut loose = take_out(graph, &wanted, &handles);
        // An edit may have put a part under one that this instance has lost.
        for part in loose.iter_mut().filter(|part| part.parent.is_none() && part.handle != top) {
            part.parent = top;
        }
        self.loose.append(&mut loose);
        for node in unwanted {
            graph.remove_node(node);
        }
    }

    pub fn take_built(&mut self, record: &Record, unpacker: &Unpacker) -> VisitResult {
        for batch in &record.built {
            let nodes = built::read(batch, unpacker)?.into_iter();
            self.loose.extend(nodes.map(|(handle, node)| Loose { handle, parent: Handle::NONE, node }));
        }
        Ok(())
    }

    /// Each node hangs under the one before it for now. Taking one from under the root takes as long as the root has children.
    fn add_nodes(&mut self, graph: &mut Graph, generation: u32) {
        let (root, mut last) = (graph.get_root(), graph.get_root());
        self.loose.sort_by_key(|loose| loose.handle.index());
        let (mut loose, mut fillers) =
            (self.loose.drain(..).filter(|it| it.handle.index() != root.index()).peekable(), Vec::new());
        for index in (0..self.next_index).filter(|index| *index != root.index()) {
            match loose.next_if(|it| it.handle.index() == index) {
                Some(Loose { handle, node, .. }) => {
                    graph.add_node_at_handle(node, handle);
                    graph.link_nodes(handle, std::mem::replace(&mut last, handle));
                }
                None => fillers.push(Handle::new(index, generation)),
            }
        }
        for &filler in fillers.iter().rev() {
            graph.add_node_at_handle(Node::new(Pivot::default()), filler);
            graph.remove_node(filler);
        }
    }

    /// What has lost its parent to an edit is left out, unless the level still has it. Returns the ids.
    pub fn put_in(mut self, graph: &mut Graph, record: &Record, generation: u32) -> Ids {
        let (root, saved_root) = (graph.get_root(), record.tree.first().map(|(root, _)| *root));
        let usual: Vec<_> = self.loose.iter().map(|loose| (loose.handle, loose.parent)).collect();
        self.add_nodes(graph, generation);

        let mut parents: FxHashMap<_, _> = usual.iter().copied().collect();
        for &(node, parent) in record.tree.iter().filter(|(_, parent)| parent.is_some()) {
            if let Some(own) = parents.get_mut(&node) {
                *own = if Some(parent) == saved_root { root } else { parent };
            }
        }
        // Play and an edit may each have put one of two nodes under the other.
        let is_own_ancestor = |node: Handle<Node>| {
            let above = std::iter::successors(parents.get(&node), |it| parents.get(it));
            above.take(parents.len()).any(|it| *it == node)
        };
        let (mut linked, mut orphans) = (FxHashSet::default(), Vec::new());
        for node in record.tree.iter().chain(&usual).map(|(node, _)| *node) {
            let Some(&parent) = parents.get(&node).filter(|_| graph.is_valid_handle(node) && linked.insert(node))
            else {
                continue;
            };
            if graph.is_valid_handle(parent) && !is_own_ancestor(node) {
                graph.link_nodes(node, parent);
            } else {
                graph.link_nodes(node, root);
                orphans.push(node);
            }
        }
        for orphan in orphans {
            match self.level_places.get(&orphan) {
                Some(&(position, rotation)) => graph.place(orphan, position, rotation),
                None => graph.remove_node(orphan),
            }
        }
        self.ids
    }
}
