//! A client's own character: played at once, and played again from where the server says that it went wrong.

use crate::{command::Command, protocol::ticks_in, NodeHandle};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use std::collections::VecDeque;
use surefoot::{
    character::{CharacterBody, PlayerMovement},
    replica::{Catalog, Correction},
    save::Snapshot,
    tick::Tick,
};

/// How many seconds of the past are kept.
const HISTORY: f32 = 1.0;

struct Played {
    tick: u64,
    command: Command,
    /// After that tick.
    state: Option<Snapshot>,
}

#[derive(Default)]
pub struct Prediction {
    pub character: NodeHandle,
    /// Ticks that follow each other, oldest first.
    history: VecDeque<Played>,
    /// Those that have come and are yet to be taken up, each with its number and tick.
    corrections: Vec<(u8, u64, Correction)>,
    /// The number and the tick of the last that was taken up.
    pub corrected: (u8, u64),
    /// How many have been news, and how many metres the last of those moved the character.
    pub count: u32,
    pub last_distance: f32,
}

fn body(graph: &mut Graph, character: NodeHandle) -> Option<&mut CharacterBody> {
    graph.try_get_node_mut(character).ok()?.try_get_script_mut()
}

impl Prediction {
    pub fn forget(&mut self) {
        self.history.clear();
    }

    pub fn add_correction(&mut self, number: u8, tick: u64, correction: Correction) {
        const MAX_WAITING: usize = 16;
        if tick > self.corrected.1 {
            self.corrections.drain(..self.corrections.len().saturating_sub(MAX_WAITING));
            self.corrections.push((number, tick, correction));
        }
    }

    /// The last commands, oldest first, for up to so many ticks.
    pub fn commands(&self, count: usize) -> impl DoubleEndedIterator<Item = Command> + '_ {
        self.history.range(self.history.len().saturating_sub(count)..).map(|played| played.command)
    }

    /// Call it once the intent has been chosen. The character then acts on that as the server will get it.
    pub fn note_intent(&mut self, tick: &mut Tick) {
        let (number, kept) = (tick.number(), ticks_in(HISTORY, tick.dt) as usize);
        let node = tick.scene.graph.try_get_node_mut(self.character).ok();
        let Some(movement) = node.and_then(|node| node.try_get_script_mut::<PlayerMovement>()) else {
            return self.forget();
        };
        let command = Command::new(movement.requested_intent());
        movement.set_intent(command.intent());
        self.history.drain(..self.history.len().saturating_sub(kept));
        self.history.push_back(Played { tick: number, command, state: None });
    }

    /// Call it at the end of a tick.
    pub fn reconcile(&mut self, tick: &mut Tick, catalog: &Catalog) {
        if let Some(last) = self.history.back_mut() {
            last.state = Snapshot::of(&tick.scene.graph, self.character);
        }
        let mut corrections = std::mem::take(&mut self.corrections);
        corrections.sort_by_key(|(_, tick, _)| *tick);
        let Some(before) = body(&mut tick.scene.graph, self.character).map(|body| body.position()) else { return };
        let mut is_news = false;
        for (number, then, correction) in corrections {
            self.corrected = (number, then);
            is_news |= self.take_up(tick, then, &correction, catalog);
        }
        if let Some(body) = body(&mut tick.scene.graph, self.character).filter(|_| is_news) {
            (self.count, self.last_distance) = (self.count + 1, body.position().metric_distance(&before));
            body.glide_from(before);
        }
    }

    /// Returns whether it was news. One for a tick that is not kept counts for the last.
    fn take_up(&mut self, tick: &mut Tick, then: u64, correction: &Correction, catalog: &Catalog) -> bool {
        let Some(last) = self.history.len().checked_sub(1) else { return false };
        let first = self.history.iter().position(|played| played.tick == then).unwrap_or(last);
        let restore = |played: &Played, graph: &mut Graph| played.state.iter().for_each(|state| state.restore(graph));
        restore(&self.history[first], &mut tick.scene.graph);
        if !catalog.apply(&mut tick.scene.graph, self.character, correction) {
            restore(&self.history[last], &mut tick.scene.graph);
            return false;
        }
        for (at, played) in self.history.iter_mut().enumerate().skip(first) {
            if at > first {
                tick.replay(self.character, played.command.intent());
            }
            played.state = Snapshot::of(&tick.scene.graph, self.character);
        }
        true
    }
}
