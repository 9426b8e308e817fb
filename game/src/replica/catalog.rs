use crate::{
    registry::{Scripts, Sharing},
    state::{fingerprint, Codec},
};
use fyrox::{asset::manager::ResourceManager, core::uuid::Uuid, fxhash::FxHashMap, scene::node::Node, script::Script};

#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub uuid: Uuid,
    /// What it goes by in a packet.
    pub key: u32,
    pub state: Option<Codec>,
    pub sharing: Sharing,
}

/// What the registry says of each type of script online.
#[derive(Clone, Default)]
pub struct Catalog {
    kinds: FxHashMap<Uuid, Kind>,
    keys: FxHashMap<u32, Uuid>,
}

impl Catalog {
    pub fn new(resources: &ResourceManager) -> Self {
        let (scripts, mut catalog) = (Scripts::of(resources), Self::default());
        for (&uuid, entry) in scripts.read().iter() {
            let key = fold(fingerprint(0, uuid.as_bytes()));
            catalog.kinds.insert(uuid, Kind { uuid, key, state: entry.state, sharing: entry.sharing });
            catalog.keys.insert(key, uuid);
        }
        catalog
    }

    /// Differs between two builds that have other scripts, or other versions of their states.
    pub fn checksum(&self) -> u32 {
        let of = |kind: &Kind| fingerprint(kind.state.map_or(0, |state| state.version.into()), kind.uuid.as_bytes());
        fold(self.kinds.values().map(of).fold(0, u64::wrapping_add))
    }

    pub(super) fn of(&self, script: &Script) -> Option<&Kind> {
        self.kinds.get(&script.id())
    }

    pub(super) fn by_key(&self, key: u32) -> Option<&Kind> {
        self.kinds.get(self.keys.get(&key)?)
    }

    pub(super) fn common_scripts(&self) -> impl Iterator<Item = Uuid> + '_ {
        self.kinds.values().filter(|kind| kind.sharing.runs_on_clients).map(|kind| kind.uuid)
    }

    pub(super) fn has_view(&self, node: &Node) -> bool {
        node.scripts().any(|script| self.of(script).is_some_and(|kind| kind.sharing.view.is_some()))
    }

    /// Whether clients play a node in step with their own characters, as they do a `MovingPlatform`.
    pub fn is_predicted(&self, node: &Node) -> bool {
        node.scripts().any(|script| self.of(script).is_some_and(|kind| kind.sharing.is_predicted))
    }
}

pub(super) fn fold(hash: u64) -> u32 {
    (hash ^ hash >> 32) as u32
}
