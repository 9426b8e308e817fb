//! One scene's state, as a save holds it: postcard's bytes of a [`Record`].
//!
//! Every node gets back the very handle that it had, so that a script's plain fields need no translating.

use super::scripts::{Entries, SavedScripts};
use crate::{
    assets::{LevelKey, NodeState, Pose},
    prelude::*,
    state::{Floats, Identity},
    tick::{Packed, SavedConductor},
};
use fyrox::fxhash::FxHashSet;

/// How a save finds a prefab's node again.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct PartKey {
    pub handle: Handle<Node>,
    /// Fingerprints of its engine id and of its name. A save before version 3 has 0 for the first.
    pub uuid: u64,
    pub name: u64,
    pub is_root: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Prefab {
    /// The resource, as the engine visits it.
    pub resource: Packed,
    pub parts: Vec<PartKey>,
}

/// Nodes that were copied from a prefab in play, and are still together.
#[derive(Serialize, Deserialize)]
pub(super) struct Instance {
    /// Places in `Record::prefabs`, and in that one's parts.
    pub prefab: u32,
    pub top: u32,
    /// The node of each part, or none for one that it lacks.
    pub nodes: Vec<Handle<Node>>,
}

/// Nodes that code made in play.
#[derive(Serialize, Deserialize)]
pub(super) struct Built {
    pub handles: Vec<Handle<Node>>,
    /// The nodes, as the engine visits them.
    pub nodes: Packed,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Change {
    pub handle: Handle<Node>,
    pub state: NodeState,
    /// The pose that the level or prefab gave it, if play has changed that. An edit then moves it along.
    pub first_pose: Option<Pose>,
    /// Where a character or a dynamic body is in the world. It stays there through any edit.
    pub in_world: Option<(Vec3, Quat)>,
    pub scripts: SavedScripts,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub file: Option<String>,
    /// The nodes of that file.
    pub level: Vec<(LevelKey, Handle<Node>)>,
    /// Each node that is still there, parents first, and its parent unless that is the level's or the prefab's.
    /// A prefab's part that is in its place may be left out.
    pub tree: Vec<(Handle<Node>, Handle<Node>)>,
    /// Those that do not follow from the top of their prefab.
    pub identities: Vec<(Handle<Node>, Identity)>,
    pub prefabs: Vec<Prefab>,
    pub instances: Vec<Instance>,
    pub built: Vec<Built>,
    pub changes: Vec<Change>,
    /// How many handles the scene had, and `Origin::generation`.
    pub capacity: u32,
    pub generation: u32,
    pub conductor: SavedConductor,
}

impl Record {
    /// Leaves out the places and states whose numbers the engine could not bear.
    pub fn drop_wild_numbers(&mut self, entries: &Entries) {
        self.changes.retain(|change| Floats::of(change).is_some_and(|floats| floats.are_sane()));
        for script in self.changes.iter_mut().flat_map(|change| &mut change.scripts.present) {
            let codec = entries.get(&script.kind).and_then(|entry| entry.state);
            script.state.take_if(|(_, bytes)| codec.is_none_or(|codec| !(codec.is_sane)(&bytes.0)));
        }
    }

    /// Whether its handles are those of one scene. A file has a checksum, but a server may send anything.
    pub fn is_consistent(&self) -> bool {
        const MAX_NODES: u32 = 1 << 22;
        const MAX_TICKS: u64 = 1 << 40;
        let fits = |node: &Handle<Node>| node.index() < self.capacity && node.generation() < u32::MAX / 2;
        let are_distinct = |nodes: &mut dyn Iterator<Item = Handle<Node>>| {
            let mut seen = FxHashSet::default();
            nodes
                .filter(|node| node.is_some())
                .all(|node| fits(&node) && node.generation() > 0 && seen.insert(node.index()))
        };
        let present: FxHashSet<_> = self.tree.iter().map(|(node, _)| *node).collect();
        let level = self.level.iter().map(|(_, node)| *node).filter(|node| present.contains(node));
        let made = self.instances.iter().flat_map(|it| &it.nodes).chain(self.built.iter().flat_map(|it| &it.handles));
        self.capacity <= MAX_NODES
            && self.conductor.ticks_played < MAX_TICKS
            && are_distinct(&mut level.chain(made.copied()))
            && are_distinct(&mut self.tree.iter().map(|(node, _)| *node))
            && self.level.iter().all(|(_, node)| fits(node))
    }
}
