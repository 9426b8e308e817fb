//! Gives a scene's nodes their ids, and keeps those where a script that has only the graph can find them.

use super::{memory::Runtime, packing::visit_as_bytes};
use crate::{
    platform::Sendable,
    prelude::*,
    state::{Id, Identity, Ids},
    support::nodes::{is_left_out_of_saves, number_of},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::uuid::Uuid,
    engine::SerializationContext,
    fxhash::FxHashMap,
    scene::graph::event::GraphEvent,
    script::{Script, ScriptTrait},
};
use std::{
    fmt,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{channel, Receiver},
        Arc,
    },
};

/// Holds the ids of a scene's nodes. It adds itself beside the `Conductor`, which is out of reach while it runs a tick.
#[derive(Reflect, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4103")]
pub(crate) struct Directory {
    #[reflect(hidden)]
    pub ids: Ids,
    /// The number of the last tick whose bodies have moved.
    #[reflect(hidden)]
    pub last_moved: u64,
    #[reflect(hidden)]
    pub links: Runtime<Links>,
}

/// What snapshots need beside the ids.
#[derive(Default)]
pub(crate) struct Links {
    resources: Option<Sendable<ResourceManager>>,
    pub constructors: Option<Sendable<Arc<SerializationContext>>>,
    has_snapshots: AtomicBool,
    /// The tick that each restored node is at, until the end of this one.
    pub rewound: FxHashMap<Handle<Node>, u64>,
}

impl fmt::Debug for Directory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Directory")
    }
}

impl Visit for Directory {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        self.last_moved.visit("LastMoved", &mut region)?;
        visit_as_bytes(&mut self.ids, "Ids", &mut region)
    }
}

impl ScriptTrait for Directory {}

impl Directory {
    pub fn find(graph: &Graph) -> Option<&Self> {
        graph.script(graph.get_root())
    }

    pub fn of(graph: &mut Graph) -> &mut Self {
        let root = graph.get_root();
        if !graph[root].has_script::<Self>() {
            graph[root].add_script(Self::default());
        }
        graph.script_mut(root).expect("it was just added")
    }

    pub fn id_of(graph: &Graph, node: Handle<Node>) -> Id {
        Self::find(graph).map_or(Id::NONE, |directory| directory.id(graph, node))
    }

    /// A part that an `Impostor` has taken out of the graph keeps its id as long as its character is there.
    pub fn id(&self, graph: &Graph, node: Handle<Node>) -> Id {
        let is_there =
            |_: &_| graph.is_valid_handle(node) || self.ids.top(node).is_some_and(|it| graph.is_valid_handle(it));
        self.ids.identity(node).filter(is_there).map_or(Id::NONE, |identity| identity.id)
    }

    /// A script on an effect runs after all others.
    pub fn order_of(&self, node: Handle<Node>) -> u64 {
        self.ids.identity(node).map_or(u64::MAX, |identity| identity.order)
    }

    pub fn last_moved(graph: &Graph) -> u64 {
        Self::find(graph).map_or(0, |directory| directory.last_moved)
    }

    pub(super) fn note_moves(graph: &mut Graph, tick: u64) {
        Self::of(graph).last_moved = tick;
    }

    pub fn connect(&mut self, resources: &ResourceManager) {
        self.links.resources = Some(Sendable(resources.clone()));
    }

    /// None until play has begun.
    pub fn resources(&self) -> Option<&ResourceManager> {
        self.links.resources.as_ref().map(|resources| &resources.0)
    }

    /// A new script of a type, in an online game.
    pub fn make_script(&self, kind: &Uuid) -> Option<Script> {
        self.links.constructors.as_ref()?.0.script_constructors.try_create(kind)
    }

    pub fn note_snapshot(&self) {
        self.links.has_snapshots.store(true, Ordering::Relaxed);
    }

    /// Whether a snapshot has ever been taken, so that a replay may follow.
    pub fn has_snapshots(&self) -> bool {
        self.links.has_snapshots.load(Ordering::Relaxed)
    }
}

impl Id {
    /// That of a node. It is `NONE` for an effect, and for a node that is gone or was added outside a stage since the
    /// last tick.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        Directory::id_of(graph, node)
    }

    /// The node that has this id, or none.
    pub fn node(self, graph: &Graph) -> Handle<Node> {
        Directory::find(graph).map_or(Handle::NONE, |directory| directory.ids.node(self))
    }

    /// That of a node as a level's file has it. Copies of a prefab share the engine's id, so the node's slot in the file
    /// counts too. The editor changes neither as it renames, moves or regroups.
    pub(crate) fn in_level(graph: &Graph, node: Handle<Node>) -> Self {
        // The editor gives the root a new id and slot as it saves.
        if node == graph.get_root() {
            return Self::NONE.derive(&[0]);
        }
        let (high, low) = graph[node].instance_id().0.as_u64_pair();
        Self::NONE.derive(&[high, low, number_of(node)])
    }
}

/// Hears of the nodes that are added to a scene.
#[derive(Default)]
pub(crate) struct Newcomers {
    events: Option<Receiver<GraphEvent>>,
    /// How many each node has made in the tick of this number.
    made: (u64, FxHashMap<Id, u64>),
}

impl Newcomers {
    pub(super) fn is_listening(&self) -> bool {
        self.events.is_some()
    }

    /// Adopts the nodes that are there already: those of the level's file first.
    pub(super) fn listen(&mut self, graph: &mut Graph, level: impl Iterator<Item = Handle<Node>>, tick: u64) {
        let (sender, receiver) = channel();
        graph.event_broadcaster.subscribe(sender);
        self.events = Some(receiver);
        let mut ids = std::mem::take(&mut Directory::of(graph).ids);
        let mut level: Vec<_> = level.chain([graph.get_root()]).filter(|node| graph.is_valid_handle(*node)).collect();
        level.sort_by_key(|node| node.index());
        for node in level {
            if ids.identity(node).is_none() {
                ids.push(node, Id::in_level(graph, node));
            }
        }
        for node in graph.in_order(graph.get_root()) {
            self.adopt_one(graph, &mut ids, node, Id::NONE, tick);
        }
        Directory::of(graph).ids = ids;
    }

    /// Takes all that has been added since the last call to be the work of `maker`, which may be none.
    #[inline]
    pub(super) fn adopt(&mut self, graph: &mut Graph, maker: Handle<Node>, tick: u64) {
        if let Some(first) = self.next_event() {
            self.adopt_from(first, graph, maker, tick);
        }
    }

    fn next_event(&self) -> Option<GraphEvent> {
        self.events.as_ref()?.try_recv().ok()
    }

    #[cold]
    fn adopt_from(&mut self, first: GraphEvent, graph: &mut Graph, maker: Handle<Node>, tick: u64) {
        let mut ids = std::mem::take(&mut Directory::of(graph).ids);
        let (maker, mut next) = (ids.identity(maker).map_or(Id::NONE, |it| it.id), Some(first));
        while let Some(event) = next {
            match event {
                GraphEvent::Added(node) => self.adopt_one(graph, &mut ids, node, maker, tick),
                GraphEvent::Removed(node) => ids.remove(node),
            }
            next = self.next_event();
        }
        Directory::of(graph).ids = ids;
    }

    fn adopt_one(&mut self, graph: &Graph, ids: &mut Ids, handle: Handle<Node>, maker: Id, tick: u64) {
        let Ok(node) = graph.try_get_node(handle) else { return };
        if ids.identity(handle).is_some() || graph.lineage(handle).any(|(_, it)| is_left_out_of_saves(it)) {
            return;
        }
        if let Some((top, identity)) = part_identity(graph, ids, node) {
            return ids.insert(handle, top, identity);
        }
        if std::mem::replace(&mut self.made.0, tick) != tick {
            self.made.1.clear();
        }
        let count = self.made.1.entry(maker).or_default();
        *count += 1;
        ids.push(handle, maker.derive(&[tick, *count]));
    }
}

/// For a node that came as a part of a prefab: that prefab's top, and the identity that follows from it.
fn part_identity(graph: &Graph, ids: &Ids, node: &Node) -> Option<(Handle<Node>, Identity)> {
    let prefab = node.resource().filter(|_| !node.is_resource_instance_root())?;
    let top =
        ids.top(node.parent()).filter(|top| graph.try_get_node(*top).is_ok_and(|it| it.resource() == Some(prefab)))?;
    let identity = ids.identity(top)?.of_part(node.original_handle_in_resource());
    ids.node(identity.id).is_none().then_some((top, identity))
}
