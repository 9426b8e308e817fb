//! The tiles that wait to be baked.

use crate::layout::Key;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Why a tile waits, from the most urgent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Priority {
    Stale,
    Underfoot,
    Searched,
    Prefetch,
}

/// First come, first served, within each priority.
#[derive(Default, Serialize, Deserialize)]
pub struct Queue {
    order: BTreeMap<(Priority, u64), Key>,
    #[serde(serialize_with = "crate::save::sorted")]
    places: FxHashMap<Key, (Priority, u64)>,
    tickets: u64,
}

impl Queue {
    /// Bounds the memory of a mesh that is asked for more than it is given time for.
    const MAX_LENGTH: usize = 16_384;

    pub fn push(&mut self, key: Key, priority: Priority) {
        if self.places.get(&key).is_some_and(|place| place.0 <= priority) {
            return;
        }
        self.tickets += 1;
        if let Some(old) = self.places.insert(key, (priority, self.tickets)) {
            self.order.remove(&old);
        }
        self.order.insert((priority, self.tickets), key);
        if self.places.len() > Self::MAX_LENGTH {
            if let Some((_, last)) = self.order.pop_last() {
                self.places.remove(&last);
            }
        }
    }

    pub fn pop(&mut self) -> Option<Key> {
        let (_, key) = self.order.pop_first()?;
        self.places.remove(&key);
        Some(key)
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }
}
