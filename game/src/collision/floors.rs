//! What scripts have said of floors in this tick. It holds for every collider at or under their nodes.

use crate::prelude::*;
use fyrox::fxhash::{FxHashMap, FxHashSet};

#[derive(Clone, Default)]
pub(crate) struct Floors {
    pub one_way: FxHashSet<Handle<Node>>,
    /// The grip, and the surface's velocity in the world.
    pub tractions: FxHashMap<Handle<Node>, (f32, Vec3)>,
}

impl Floors {
    pub fn clear(&mut self) {
        self.one_way.clear();
        self.tractions.clear();
    }

    pub fn is_one_way(&self, graph: &Graph, collider: Handle<Node>) -> bool {
        !self.one_way.is_empty() && graph.lineage(collider).any(|(node, _)| self.one_way.contains(&node))
    }

    pub fn traction(&self, graph: &Graph, collider: Handle<Node>) -> Option<(f32, Vec3)> {
        let nearest = || graph.lineage(collider).find_map(|(node, _)| self.tractions.get(&node).copied());
        (!self.tractions.is_empty()).then(nearest)?
    }
}
