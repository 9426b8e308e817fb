//! Nodes whose scripts run once in several ticks.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, Visit)]
struct Sleeper {
    node: Handle<Node>,
    /// Seconds since it last ran, and from then until it next runs.
    waited: f32,
    span: f32,
    /// The time that it covers, if it runs in this step.
    due: Option<f32>,
    /// It has woken, and has not been put to sleep again.
    is_awake: bool,
}

/// By the index of the node, as each script of a crowd asks in every tick.
#[derive(Clone, Default)]
pub(crate) struct Sleepers {
    places: Vec<u32>,
    all: Vec<Sleeper>,
}

impl Sleepers {
    fn place(&self, node: Handle<Node>) -> Option<usize> {
        let place = *self.places.get(node.index() as usize)? as usize;
        self.all.get(place).is_some_and(|sleeper| sleeper.node == node).then_some(place)
    }

    fn note_places(&mut self, from: usize) {
        for (place, sleeper) in self.all.iter().enumerate().skip(from) {
            let index = sleeper.node.index() as usize;
            self.places.resize(self.places.len().max(index + 1), u32::MAX);
            self.places[index] = place as u32;
        }
    }

    /// `dt` is the time that the node covers in this step.
    pub fn add(&mut self, node: Handle<Node>, span: f32, dt: f32) {
        let sleeper = Sleeper { node, span, due: Some(dt), ..Default::default() };
        match self.place(node) {
            Some(place) => self.all[place] = sleeper,
            None => {
                self.all.push(sleeper);
                self.note_places(self.all.len() - 1);
            }
        }
    }

    /// Begins a step of `dt`.
    pub fn advance(&mut self, dt: f32) {
        let count = self.all.len();
        self.all.retain(|sleeper| !sleeper.is_awake);
        self.note_places(if self.all.len() < count { 0 } else { count });
        for sleeper in &mut self.all {
            sleeper.waited += dt;
            sleeper.is_awake = sleeper.waited >= sleeper.span - dt / 2.0;
            sleeper.due = sleeper.is_awake.then(|| std::mem::take(&mut sleeper.waited));
        }
    }

    /// The time that a node's scripts cover in a step of `dt`, if they run in it.
    pub fn due(&self, node: Handle<Node>, dt: f32) -> Option<f32> {
        self.place(node).map_or(Some(dt), |place| self.all[place].due)
    }

    /// Whether a node sleeps right through the coming `dt`.
    pub fn sleeps_through(&self, node: Handle<Node>, dt: f32) -> bool {
        let sleeper = self.place(node).map(|place| &self.all[place]);
        sleeper.is_some_and(|sleeper| !sleeper.is_awake && sleeper.waited + dt < sleeper.span - dt / 2.0)
    }

    /// For a frame `blend` of the way through a tick of `dt`: how far it lies between a node's last two
    /// updates, and the time between them.
    pub fn stretch(&self, node: Handle<Node>, blend: f32, dt: f32) -> (f32, f32) {
        let sleeper = self.place(node).map(|place| &self.all[place]).filter(|it| dt > 0.0 && it.span > dt * 1.5);
        sleeper.map_or((blend, dt), |it| (((it.waited + blend * dt) / it.span).min(1.0), it.span))
    }
}

impl Visit for Sleepers {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.all.visit(name, visitor).map(|()| self.note_places(0))
    }
}
