//! The tiles that wait to be baked.

use crate::pack::{pack_enum, pack_struct};
use crate::{layout::Key, map::Map};
use std::collections::BTreeMap;

/// Why a tile waits, from the most urgent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Stale,
    Underfoot,
    Searched,
    Foreseen,
}

pack_enum!(Urgency { 0: Stale, 1: Underfoot, 2: Searched, 3: Foreseen });

/// First come, first served, within each urgency.
#[derive(Default)]
pub struct Queue {
    order: BTreeMap<(Urgency, u64), Key>,
    places: Map<Key, (Urgency, u64)>,
    tickets: u64,
}

pack_struct!(Queue { order, places, tickets });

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
