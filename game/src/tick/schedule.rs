//! The enrolled scripts, and running them stage by stage.

use super::{
    context::{Entry, Frame, Schedule, Tick, TickFn},
    packing::Packed,
    stage::Stage,
};
use crate::{platform::Instant, prelude::*};
use fyrox::script::{Script, ScriptTrait};
use std::time::Duration;
use strum::IntoEnumIterator;

/// Numbers nodes as their scripts start. Handles would not do: a sound or an effect takes one too.
#[derive(Clone, Default)]
pub(super) struct CreationOrder {
    by_index: Vec<(Handle<Node>, u32)>,
    count: u32,
}

impl CreationOrder {
    pub fn of(&mut self, node: Handle<Node>) -> u32 {
        let index = node.index() as usize;
        if self.by_index.len() <= index {
            self.by_index.resize(index + 1, Default::default());
        }
        if self.by_index[index].0 != node {
            self.count = self.count.wrapping_add(1);
            self.by_index[index] = (node, self.count);
        }
        self.by_index[index].1
    }
}

impl Visit for CreationOrder {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let known = self.by_index.iter().filter(|(node, _)| node.is_some());
        let mut rows =
            Packed(known.flat_map(|(node, order)| [node.index(), node.generation(), *order].map(u64::from)).collect());
        let mut region = visitor.enter_region(name)?;
        rows.visit("Nodes", &mut region)?;
        for row in rows.0.chunks_exact(3).filter(|_| region.is_reading()) {
            let node = Handle::new(row[0] as u32, row[1] as u32);
            self.of(node);
            self.by_index[row[0] as usize].1 = row[2] as u32;
        }
        self.count.visit("Count", &mut region)
    }
}

/// Holds a script's place on its node while the script runs.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4102")]
struct Vacant;

impl ScriptTrait for Vacant {}

pub(crate) fn borrow(graph: &mut Graph, node: Handle<Node>, index: usize) -> Option<Script> {
    give_back(graph, node, index, Script::new(Vacant))
}

pub(crate) fn give_back(graph: &mut Graph, node: Handle<Node>, index: usize, script: Script) -> Option<Script> {
    let place = graph.try_get_node_mut(node).ok()?.script_mut(index)?;
    Some(std::mem::replace(place, script))
}

impl Entry<TickFn> {
    fn play(&self, tick: &mut Tick, dt: f32) {
        if let Some(mut script) = borrow(&mut tick.scene.graph, self.node, self.index) {
            (tick.node, tick.order, tick.dt) = (self.node, self.order, dt);
            (self.run)(&mut script, tick);
            give_back(&mut tick.scene.graph, self.node, self.index, script);
        }
    }
}

impl Tick<'_> {
    /// Runs what one node has enrolled for some stages, as a replay.
    pub(crate) fn run_again(&mut self, node: Handle<Node>, stages: &[Stage]) {
        let (schedule, own) = (self.schedule, (self.node, self.order, self.dt, self.flow.is_replaying));
        self.flow.is_replaying = true;
        let entries = stages.iter().flat_map(|stage| &schedule.stages[*stage as usize]);
        entries.filter(|entry| entry.node == node).for_each(|entry| entry.play(self, self.flow.step));
        (self.node, self.order, self.dt, self.flow.is_replaying) = own;
    }
}

impl Schedule {
    pub fn clear(&mut self) {
        self.stages.iter_mut().for_each(Vec::clear);
        self.drawing.clear();
    }

    pub fn sort(&mut self) {
        self.stages.iter_mut().for_each(|entries| entries.sort_by_key(|entry| entry.order));
    }

    /// Plays `dt` seconds. Returns what the `Body` stage cost, or none in a pause.
    pub fn step(&self, tick: &mut Tick, dt: f32) -> Option<Duration> {
        let (root, mut is_held, mut body_time) = (tick.scene.graph.get_root(), false, None);
        tick.flow.step = dt;
        for (stage, entries) in Stage::iter().zip(&self.stages) {
            // A pause begins and ends between whole steps of the simulation.
            if stage == Stage::Prepare {
                is_held = tick.is_paused();
                if !is_held {
                    tick.flow.sleepers.advance(dt);
                }
            }
            if is_held && !stage.runs_in_pause() || stage.is_presentation() && !tick.has_presentation() {
                continue;
            }
            let began = (stage == Stage::Body).then(Instant::now);
            for &(due, system) in tick.store.systems.clone().iter() {
                if due == stage {
                    (tick.node, tick.dt) = (root, dt);
                    system(tick);
                }
            }
            for entry in entries {
                let due = if stage.runs_in_pause() { Some(dt) } else { tick.flow.sleepers.due(entry.node, dt) };
                let Some(due) = due else { continue };
                entry.play(tick, due);
            }
            body_time = began.map(|began| began.elapsed()).or(body_time);
        }
        body_time
    }

    /// `timing` gives a node's blend, and the time between its last two updates.
    pub fn pose(&self, frame: &mut Frame, timing: impl Fn(Handle<Node>) -> (f32, f32)) {
        for entry in &self.drawing {
            if let Some(mut script) = borrow(frame.graph, entry.node, entry.index) {
                (frame.node, (frame.blend, frame.dt)) = (entry.node, timing(entry.node));
                (entry.run)(&mut script, frame);
                give_back(frame.graph, entry.node, entry.index, script);
            }
        }
    }
}
