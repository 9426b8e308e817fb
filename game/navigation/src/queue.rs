//! The tiles that wait to be baked.

use crate::layout::Key;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Why a tile waits, from the most urgent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Urgency {
    Stale,
    Underfoot,
    Searched,
    Foreseen,
}

/// First come, first served, within each urgency.
#[derive(Default, Serialize, Deserialize)]
pub struct Queue {
    order: BTreeMap<(Urgency, u64), Key>,
    #[serde(serialize_with = "crate::save::sorted")]
    places: FxHashMap<Key, (Urgency, u64)>,
    tickets: u64,
}

impl Queue {
    /// Bounds the memory of a mesh that is asked for more than it is given time for.
    const LONGEST: usize = 16_384;

    pub fn push(&mut self, key: Key, urgency: Urgency) {
        if self.places.get(&key).is_some_and(|place| place.0 <= urgency) {
            return;
        }
        self.tickets += 1;
        if let Some(old) = self.places.insert(key, (urgency, self.tickets)) {
            self.order.remove(&old);
        }
        self.order.insert((urgency, self.tickets), key);
        if let Some(last) = self.order.last_entry().filter(|_| self.places.len() > Self::LONGEST) {
            self.places.remove(&last.remove());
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
