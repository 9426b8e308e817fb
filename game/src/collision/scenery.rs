//! Static bodies, and the nodes above any body. Few of them ever move, so a tick's record has only those that have.

use super::moment::Body;
use crate::prelude::*;
use fyrox::fxhash::FxHashMap;

struct Watched {
    first: Body,
    has_moved: bool,
    /// The last round in which it was noted.
    round: u64,
}

#[derive(Default)]
pub(super) struct Scenery {
    nodes: FxHashMap<Handle<Node>, Watched>,
    /// Those that have moved, each where it was before that.
    pub moved: Vec<Body>,
    round: u64,
}

impl Scenery {
    pub fn begin_round(&mut self, graph: &Graph) {
        self.round += 1;
        self.nodes.retain(|node, _| graph.is_valid_handle(*node));
        self.moved.retain(|first| graph.is_valid_handle(first.node));
    }

    /// Returns whether it has ever moved, or none if it has been noted in this round already.
    pub fn note(&mut self, now: Body) -> Option<bool> {
        let watched = self.nodes.entry(now.node).or_insert(Watched { first: now, has_moved: false, round: 0 });
        if std::mem::replace(&mut watched.round, self.round) == self.round {
            return None;
        }
        if !watched.has_moved && !watched.first.is_at(&now) {
            watched.has_moved = true;
            self.moved.push(watched.first);
        }
        Some(watched.has_moved)
    }

    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.nodes.contains_key(&node)
    }
}
