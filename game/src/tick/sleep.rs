//! Nodes whose scripts run once in several ticks.

use super::throttle::Throttle;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sleeper {
    pub node: Handle<Node>,
    pub throttle: Throttle,
    /// The time that it covers, if it runs in this step.
    pub due: Option<f32>,
    /// It has woken, and has not been put to sleep again.
    pub is_awake: bool,
}

/// By the index of the node, as each script of a crowd asks in every tick.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Sleeper>", into = "Vec<Sleeper>")]
pub(crate) struct Sleepers {
    places: Vec<u32>,
    all: Vec<Sleeper>,
}

impl From<Vec<Sleeper>> for Sleepers {
    fn from(mut all: Vec<Sleeper>) -> Self {
        // Damaged bytes must not ask for a table of any size.
        all.retain(|sleeper| sleeper.node.index() < 1 << 24);
        let mut sleepers = Self { places: Vec::new(), all };
        sleepers.note_places(0);
        sleepers
    }
}

impl From<Sleepers> for Vec<Sleeper> {
    fn from(sleepers: Sleepers) -> Self {
        sleepers.all
    }
}

impl Sleepers {
    fn place(&self, node: Handle<Node>) -> Option<usize> {
        let place = *self.places.get(node.index() as usize)? as usize;
        self.all.get(place).is_some_and(|sleeper| sleeper.node == node).then_some(place)
    }

    fn get(&self, node: Handle<Node>) -> Option<&Sleeper> {
        self.place(node).map(|place| &self.all[place])
    }

    fn note_places(&mut self, from: usize) {
        for (place, sleeper) in self.all.iter().enumerate().skip(from) {
            let index = sleeper.node.index() as usize;
            self.places.resize(self.places.len().max(index + 1), u32::MAX);
            self.places[index] = place as u32;
        }
    }

    /// `dt` is the time that the node covers in this step.
    pub fn add(&mut self, node: Handle<Node>, throttle: Throttle, dt: f32) {
        let sleeper = Sleeper { node, throttle, due: Some(dt), is_awake: false };
        match self.place(node) {
            Some(place) => self.all[place] = sleeper,
            None => {
                self.all.push(sleeper);
                self.note_places(self.all.len() - 1);
            }
        }
    }

    /// Has a node run in the next step of `dt`, for the time that it has slept.
    pub fn wake(&mut self, node: Handle<Node>, dt: f32) {
        if let Some(place) = self.place(node) {
            let throttle = &mut self.all[place].throttle;
            throttle.span = throttle.span.min(throttle.waited + dt);
        }
    }

    /// Begins a step of `dt`.
    pub fn advance(&mut self, dt: f32) {
        let count = self.all.len();
        self.all.retain(|sleeper| !sleeper.is_awake);
        self.note_places(if self.all.len() < count { 0 } else { count });
        for sleeper in &mut self.all {
            sleeper.due = sleeper.throttle.advance(dt);
            sleeper.is_awake = sleeper.due.is_some();
        }
    }

    /// The time that a node's scripts cover in a step of `dt`, if they run in it.
    pub fn due(&self, node: Handle<Node>, dt: f32) -> Option<f32> {
        self.get(node).map_or(Some(dt), |sleeper| sleeper.due)
    }

    /// Whether a node sleeps right through the coming `dt`.
    pub fn sleeps_through(&self, node: Handle<Node>, dt: f32) -> bool {
        self.get(node).is_some_and(|sleeper| !sleeper.is_awake && sleeper.throttle.skips(dt))
    }

    /// As [`Throttle::stretch`], for a node.
    pub fn stretch(&self, node: Handle<Node>, blend: f32, dt: f32) -> (f32, f32) {
        self.get(node).map_or((blend, dt), |sleeper| sleeper.throttle.stretch(blend, dt))
    }
}
