//! Brings a scene that has just been loaded from its file to the state in a record.

use super::{
    capture::prefab_row,
    record::{Instance, Record},
};
use crate::{
    animation::CharacterAnimator,
    character::CharacterBody,
    collision::{add_stand_ins, Collision},
    enemy::Maps,
    event::Events,
    nodes::{discard, handle_of},
    origin::Origin,
    prelude::*,
    restore_inherited_settings,
    sighting::Throng,
    world::{InteractTarget, SceneChange},
    Assets,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::pool::PayloadContainer,
    fxhash::{FxHashMap, FxHashSet},
    graph::NodeHandleMap,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{graph::GraphUpdateSwitches, pivot::Pivot},
};
use std::any::TypeId;

/// Free handles move on by this many generations, past any that a script may still hold to a node that is gone.
const GENERATION_LEAP: u32 = 1 << 20;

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

struct Rebuild {
    loose: Vec<Loose>,
    /// The first index that the saved scene did not use.
    next_index: u32,
}

impl Rebuild {
    fn fresh_handle(&mut self) -> Handle<Node> {
        self.next_index += 1;
        Handle::new(self.next_index - 1, 1)
    }

    /// Returns the nodes that play had removed.
    fn take_level(&mut self, graph: &mut Graph, origin: &mut Origin, record: &Record) -> FxHashSet<Handle<Node>> {
        let rows = || record.level.0.chunks_exact(3);
        let by_key = |column: usize| rows().map(|row| (row[column], handle_of(row[2]))).collect::<FxHashMap<_, _>>();
        let (exact, loose, root) = (by_key(0), by_key(1), graph.get_root());
        let claimed: FxHashSet<_> = origin.nodes.iter().filter_map(|node| exact.get(&node.exact_key)).collect();
        let mut handles = NodeHandleMap::default();
        for node in &origin.nodes {
            let moved = || loose.get(&node.loose_key).filter(|it| node.loose_key != 0 && !claimed.contains(it));
            let saved = exact.get(&node.exact_key).or_else(moved).copied().filter(|it| it.index() != root.index());
            handles.insert(
                node.handle,
                if node.handle == root { root } else { saved.unwrap_or_else(|| self.fresh_handle()) },
            );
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
        let present: FxHashSet<_> = record.tree.0.iter().step_by(2).map(|it| handle_of(*it)).collect();
        rows().map(|row| handle_of(row[2])).filter(|handle| !present.contains(handle)).collect()
    }

    /// A prefab that is gone gives nothing. Its nodes are known by handle and name, or failing that by name.
    fn take_instance(&mut self, instance: &Instance) -> Option<()> {
        let prefab = instance.prefab.clone().filter(ModelResource::is_ok)?;
        let mut scratch = Scene::new();
        let root = prefab.instantiate(&mut scratch);
        let graph = &mut scratch.graph;
        restore_inherited_settings(graph, root);
        let all: Vec<_> = graph.traverse_handle_iter(root).collect();
        let source = prefab.data_ref();
        let row_of =
            |node: Handle<Node>| prefab_row(node, &source.get_scene().graph[graph[node].original_handle_in_resource()]);
        let mut unmatched: Vec<_> = all.iter().map(|node| row_of(*node)).collect();
        drop(source);

        let (mut handles, mut lost, mut top) = (NodeHandleMap::default(), FxHashSet::default(), None);
        for row in instance.nodes.0.chunks_exact(3).chain(instance.lost.0.chunks_exact(3)) {
            let found = unmatched
                .iter()
                .position(|it| it[1..] == row[1..])
                .or_else(|| unmatched.iter().position(|it| it[2] == row[2]));
            let node = found.map(|at| handle_of(unmatched.remove(at)[0]));
            top.get_or_insert(node);
            match node {
                Some(node) if handle_of(row[0]).is_some() => _ = handles.insert(node, handle_of(row[0])),
                node => lost.extend(node),
            }
        }
        let top = top??;
        let is_wanted = |node: &Handle<Node>| {
            graph.is_within(*node, top) && !graph.lineage(*node).any(|(it, _)| lost.contains(&it))
        };
        let mut wanted: Vec<_> = all.iter().copied().filter(is_wanted).collect();
        wanted.sort_by_key(|node| graph.lineage(*node).count());
        for node in all {
            if !handles.inner().contains_key(&node) {
                handles.insert(node, if wanted.contains(&node) { self.fresh_handle() } else { Handle::NONE });
            }
        }
        lost.into_iter().for_each(|node| graph.link_nodes(node, graph.get_root()));
        self.loose.extend(take_out(graph, &wanted, &handles));
        Some(())
    }

    /// What has lost its parent to an edit of the level is left out.
    fn put_in(mut self, graph: &mut Graph, record: &Record, generation: u32) {
        let (root, rows) =
            (graph.get_root(), || record.tree.0.chunks_exact(2).map(|row| [row[0], row[1]].map(handle_of)));
        let usual_parents: Vec<_> = self.loose.iter().map(|loose| (loose.handle, loose.parent)).collect();
        self.loose.sort_by_key(|loose| loose.handle.index());
        let (mut loose, mut fillers) =
            (self.loose.into_iter().filter(|it| it.handle.index() != root.index()).peekable(), Vec::new());
        for index in (0..self.next_index).filter(|index| *index != root.index()) {
            match loose.next_if(|it| it.handle.index() == index) {
                Some(Loose { handle, node, .. }) => graph.add_node_at_handle(node, handle),
                None => fillers.push(Handle::new(index, generation)),
            }
        }
        for &filler in fillers.iter().rev() {
            graph.add_node_at_handle(Node::new(Pivot::default()), filler);
            graph.remove_node(filler);
        }

        let mut parents: FxHashMap<_, _> = usual_parents.iter().copied().collect();
        let saved_root = rows().next().map(|[root, _]| root);
        parents.extend(
            rows()
                .filter(|[_, parent]| parent.is_some())
                .map(|[node, it]| (node, if Some(it) == saved_root { root } else { it })),
        );
        let mut orphans = Vec::new();
        for node in rows().map(|[node, _]| node).chain(usual_parents.iter().map(|(node, _)| *node)) {
            match parents.remove(&node).filter(|_| node != root && graph.is_valid_handle(node)) {
                Some(parent) if graph.is_valid_handle(parent) && !graph.is_within(parent, node) => {
                    graph.link_nodes(node, parent)
                }
                Some(_) => orphans.push(node),
                None => {}
            }
        }
        for orphan in orphans {
            if graph.is_valid_handle(orphan) {
                graph.remove_node(orphan);
            }
        }
    }
}

/// Has the engine make its colliders with no time passing, so that the very first tick can be played.
fn warm_up(graph: &mut Graph) {
    graph.update_hierarchical_data();
    add_stand_ins(graph, |graph, node| graph.script::<CharacterBody>(graph[node].parent()).is_none());
    for _ in 0..2 {
        let switches = GraphUpdateSwitches {
            node_overrides: Some(Default::default()),
            delete_dead_nodes: false,
            ..Default::default()
        };
        graph.update(Vec2::repeat(1.0), 0.0, switches);
    }
}

pub(super) fn read(bytes: &[u8], assets: &Assets) -> Result<Record, String> {
    let mut record = Record::default();
    let read = assets.unpacker().unpack(bytes, |visitor| record.visit("Scene", visitor));
    read.map(|()| record).map_err(|error| format!("it is damaged ({error})"))
}

pub(super) async fn restore(scene: &mut Scene, mut record: Record, assets: &Assets) -> Result<(), String> {
    for prefab in record.instances.iter().filter_map(|instance| instance.prefab.clone()) {
        _ = prefab.await;
    }
    let mut origin = std::mem::take(Conductor::of(scene).store_mut().get_mut::<Origin>());
    let graph = &mut scene.graph;
    let mut rebuild = Rebuild { loose: Vec::new(), next_index: record.capacity.max(graph.get_root().index() + 1) };
    let removed = rebuild.take_level(graph, &mut origin, &record);
    discard(rebuild.loose.extract_if(.., |loose| removed.contains(&loose.handle)).map(|loose| loose.node));
    record.instances.iter().for_each(|instance| _ = rebuild.take_instance(instance));
    let built = record
        .built
        .iter_mut()
        .filter_map(|it| Some(Loose { handle: it.handle, parent: Handle::NONE, node: it.node.take()? }));
    rebuild.loose.extend(built);
    origin.generation = record.generation % (u32::MAX / 2) + GENERATION_LEAP;
    rebuild.put_in(graph, &record, origin.generation);

    let (unpacker, damaged) = (assets.unpacker(), |error| format!("a script in it could not be read: {error}"));
    let saved_root = record.tree.0.first().map(|root| handle_of(*root));
    for change in &record.changes {
        let handle = if Some(change.handle) == saved_root { graph.get_root() } else { change.handle };
        let Ok(node) = graph.try_get_node_mut(handle) else { continue };
        change.state.iter().for_each(|state| state.apply(node));
        change.scripts.iter().try_for_each(|scripts| scripts.apply(node, assets)).map_err(damaged)?;
    }
    for (node, pose) in record.changes.iter().filter_map(|change| Some((change.handle, change.pose.as_ref()?))) {
        CharacterAnimator::load_pose(graph, node, &pose.0, &unpacker);
    }
    warm_up(graph);

    let conductor = Conductor::of(scene);
    conductor.load(record.conductor, &unpacker);
    let store = conductor.store_mut();
    *store.get_mut() = origin;
    // These have work to do before any script asks for them.
    store
        .wake::<Collision>()
        .wake::<Events>()
        .wake::<InteractTarget>()
        .wake::<SceneChange>()
        .wake::<Throng>()
        .wake::<Maps>();
    Ok(())
}
