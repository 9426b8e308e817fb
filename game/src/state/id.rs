//! What a node is known by, in a save and on another machine.

use fyrox::{core::pool::Handle, fxhash::FxHashMap, scene::node::Node};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The bits of an order that tell the parts of one prefab apart.
const PART_BITS: u32 = 24;

/// Means the same node in every copy of a game, whatever its name, place and handle. A level's node has it from the
/// level's file. One that is made in play has it from its maker and the tick.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(#[serde(with = "postcard::fixint::le")] u64);

impl Id {
    /// That of no node.
    pub const NONE: Self = Self(0);

    /// Another id, made from this one and some numbers.
    pub(crate) fn derive(self, numbers: &[u64]) -> Self {
        Self(numbers.iter().fold(self.0, |hash, number| fingerprint(hash, &number.to_le_bytes())).max(1))
    }

    /// The id as a number.
    pub fn to_bits(self) -> u64 {
        self.0
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:016x}", self.0)
    }
}

/// FNV-1a. Saves hold these, so it must be the same on every platform and in every release.
pub(crate) fn fingerprint(seed: u64, bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(seed ^ 0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

/// A node's id, and its place in the order in which scripts run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub id: Id,
    pub order: u64,
}

impl Identity {
    /// That of the node that was the `count`th to be made, leaving out the parts of prefabs.
    pub fn new(id: Id, count: u64) -> Self {
        Self { id, order: count << PART_BITS }
    }

    /// That of a part of the prefab that this is the top of. `original` is the part's handle in the prefab.
    pub fn of_part(self, original: Handle<Node>) -> Self {
        let index = u64::from(original.index());
        Self { id: self.id.derive(&[index]), order: self.order + index }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Entry {
    node: Handle<Node>,
    /// The top of the prefab that it came with, or itself.
    top: Handle<Node>,
    identity: Identity,
}

/// The identities of a scene's nodes. Sounds and effects have none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ids {
    by_index: Vec<Entry>,
    nodes: FxHashMap<Id, Handle<Node>>,
    count: u64,
}

impl Ids {
    fn entry(&self, node: Handle<Node>) -> Option<&Entry> {
        self.by_index.get(node.index() as usize).filter(|entry| entry.node == node && node.is_some())
    }

    pub fn identity(&self, node: Handle<Node>) -> Option<Identity> {
        self.entry(node).map(|entry| entry.identity)
    }

    pub fn top(&self, node: Handle<Node>) -> Option<Handle<Node>> {
        self.entry(node).map(|entry| entry.top)
    }

    pub fn node(&self, id: Id) -> Handle<Node> {
        self.nodes.get(&id).copied().unwrap_or_default()
    }

    pub fn insert(&mut self, node: Handle<Node>, top: Handle<Node>, identity: Identity) {
        let index = node.index() as usize;
        if self.by_index.len() <= index {
            self.by_index.resize(index + 1, Entry::default());
        }
        self.remove(self.by_index[index].node);
        self.by_index[index] = Entry { node, top, identity };
        self.nodes.insert(identity.id, node);
        self.count = self.count.max(identity.order >> PART_BITS);
    }

    pub fn tie(&mut self, node: Handle<Node>, top: Handle<Node>) {
        if self.entry(node).is_some() {
            self.by_index[node.index() as usize].top = top;
        }
    }

    /// Adds a node after all others, under `id` or, if that is taken, one made from it.
    pub fn push(&mut self, node: Handle<Node>, mut id: Id) {
        while self.nodes.contains_key(&id) {
            id = id.derive(&[self.count]);
        }
        self.insert(node, node, Identity::new(id, self.count + 1));
    }

    pub fn remove(&mut self, node: Handle<Node>) {
        if let Some(identity) = self.identity(node) {
            self.nodes.remove(&identity.id);
            self.by_index[node.index() as usize] = Entry::default();
        }
    }
}
