//! What queries must know of characters, beyond what the engine's broad phase does.

use crate::prelude::*;
use fyrox::fxhash::{FxHashMap, FxHashSet};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// The broad phase has a collider that is new, or has been teleported, within this many ticks.
const ARRIVAL_TICKS: u64 = 2;

struct Arrival {
    collider: Handle<Node>,
    bounds: Aabb,
    tick: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    stride: Vec3,
    /// The part of it that it was carried.
    ride: Vec3,
    pub is_of_this_tick: bool,
}

/// By their rigid bodies.
#[derive(Default)]
pub(crate) struct Characters {
    all: FxHashSet<Handle<Node>>,
    /// Those that have not yet found a place, and are in nobody's way.
    unplaced: FxHashSet<Handle<Node>>,
    /// The last move of each that went anywhere.
    moves: FxHashMap<Handle<Node>, Move>,
    arrivals: Vec<Arrival>,
    /// The farthest that one has moved in this tick, unknown as yet to the broad phase.
    pub(super) slack: f32,
    /// While a move is tried out, how far a deck would have gone that the trial holds still.
    pub(super) held_back: Vec3,
    tick: u64,
}

impl Characters {
    /// Characters block, but are no floor or step.
    pub fn add(&mut self, body: Handle<Node>, is_placed: bool) {
        self.all.insert(body);
        if !is_placed {
            self.unplaced.insert(body);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.all.iter().copied()
    }

    pub fn contains(&self, body: Handle<Node>) -> bool {
        self.all.contains(&body)
    }

    pub(super) fn is_unplaced(&self, body: Handle<Node>) -> bool {
        !self.unplaced.is_empty() && self.unplaced.contains(&body)
    }

    /// Call it when one is put somewhere, or stands up. It must stay within `bounds` for the next few ticks.
    pub fn note_arrival(&mut self, body: Handle<Node>, collider: Handle<Node>, bounds: Aabb) {
        self.unplaced.remove(&body);
        self.arrivals.push(Arrival { collider, bounds, tick: self.tick });
    }

    /// Call it after each move, with how far it went in this tick and how much of that it was carried.
    pub fn note_move(&mut self, body: Handle<Node>, stride: Vec3, ride: Vec3) {
        if [stride, ride] != [Vec3::zeros(); 2] {
            self.moves.insert(body, Move { stride, ride, is_of_this_tick: true });
        } else {
            self.moves.remove(&body);
        }
    }

    /// Has queries look this much farther, for what is not where the broad phase has it.
    pub fn widen(&mut self, distance: f32) {
        self.slack = self.slack.max(distance);
    }

    pub(super) fn last_move(&self, body: Handle<Node>) -> Option<Move> {
        self.moves.get(&body).copied()
    }

    pub(super) fn set_last_move(&mut self, body: Handle<Node>, last: Option<Move>) {
        match last {
            Some(last) => self.moves.insert(body, last),
            None => self.moves.remove(&body),
        };
    }

    pub(super) fn stride(&self, body: Handle<Node>) -> Vec3 {
        self.moves.get(&body).map_or(Vec3::zeros(), |it| it.stride) - self.held_back
    }

    /// A deck moves before its riders do. Until then they count as carried already, or those that move first
    /// would run into the rest.
    pub(super) fn pending_ride(&self, body: Handle<Node>, is_moving: bool) -> Vec3 {
        let pending = self.moves.get(&body).filter(|it| !(is_moving && it.is_of_this_tick));
        let ride = pending.map_or(Vec3::zeros(), |it| it.ride);
        // Every collider of every query comes here, so only a trial pays for the look-up.
        if self.held_back != Vec3::zeros() && self.contains(body) {
            ride - self.held_back
        } else {
            ride
        }
    }

    /// The colliders in a region that the broad phase may not have there yet.
    pub(super) fn arrivals_in(&self, region: Aabb) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.arrivals.iter().filter(move |it| it.bounds.intersects(&region)).map(|it| it.collider)
    }

    pub(super) fn begin_moves(&mut self) {
        self.tick += 1;
        self.arrivals.retain(|it| it.tick + ARRIVAL_TICKS >= self.tick);
        self.slack = 0.0;
        for last in self.moves.values_mut() {
            last.is_of_this_tick = false;
            self.slack = self.slack.max(last.ride.norm());
        }
    }

    pub(super) fn forget_removed(&mut self, graph: &Graph) {
        self.all.retain(|body| graph.is_valid_handle(*body));
        self.unplaced.retain(|body| graph.is_valid_handle(*body));
        self.moves.retain(|body, _| graph.is_valid_handle(*body));
    }
}
