//! The enrolled scripts, and running them stage by stage.

use super::{
    context::{Entry, Frame, Schedule, Tick, TickFn},
    directory::Directory,
    role::Role,
    stage::Stage,
};
use crate::{platform::Instant, prelude::*, support::nodes::Vacant};
use fyrox::script::Script;
use std::time::Duration;
use strum::IntoEnumIterator;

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
            (tick.node, tick.dt) = (self.node, dt);
            (self.run)(&mut script, tick);
            give_back(&mut tick.scene.graph, self.node, self.index, script);
            tick.adopt_newcomers(self.node);
        }
    }
}

impl Tick<'_> {
    fn adopt_newcomers(&mut self, maker: Handle<Node>) {
        self.flow.newcomers.adopt(&mut self.scene.graph, maker, self.flow.number);
    }

    fn empty_outbox(&mut self) {
        while !self.flow.outbox.get_mut().is_empty() {
            for (node, work) in self.flow.outbox.take() {
                (self.node, self.dt) = (node, self.flow.step);
                work(self);
                self.adopt_newcomers(node);
            }
        }
    }

    /// Runs what a node and those under it have enrolled for some stages, as tick `number` once more.
    /// `prepare` is called before each stage.
    pub(crate) fn run_again(
        &mut self,
        top: Handle<Node>,
        number: u64,
        stages: impl Iterator<Item = Stage>,
        mut prepare: impl FnMut(&mut Self, Stage),
    ) {
        let (graph, schedule) = (&self.scene.graph, self.schedule);
        let Some(directory) = Directory::find(graph) else { return };
        let scripted = graph.traverse_iter(top).filter(|(_, node)| node.has_scripts_assigned());
        let mut nodes: Vec<_> = scripted.map(|(node, _)| (directory.order_of(node), node)).collect();
        nodes.sort_unstable();

        let own = (self.node, self.dt, self.stage, self.flow.number, self.flow.is_replaying);
        let draws = std::mem::take(&mut self.flow.draws);
        (self.flow.number, self.flow.is_replaying) = (number, true);
        for stage in stages {
            prepare(self, stage);
            self.stage = stage;
            let entries = &schedule.stages[stage as usize];
            for &(order, node) in &nodes {
                let rest = &entries[entries.partition_point(|entry| entry.order < order)..];
                for entry in rest.iter().take_while(|entry| entry.order == order).filter(|entry| entry.node == node) {
                    entry.play(self, self.flow.step);
                }
            }
        }
        (self.node, self.dt, self.stage, self.flow.number, self.flow.is_replaying) = own;
        self.flow.draws = draws;
    }
}

impl Schedule {
    pub fn clear(&mut self) {
        self.stages.iter_mut().for_each(Vec::clear);
        self.drawing.clear();
    }

    pub fn sort(&mut self, directory: &Directory) {
        for entries in &mut self.stages {
            for entry in entries.iter_mut() {
                entry.order = directory.order_of(entry.node);
            }
            entries.sort_by_key(|entry| entry.order);
        }
    }

    /// Leaves out what is another machine's to run.
    pub fn keep_own(&mut self, graph: &Graph, role: &Role) {
        for (stage, entries) in Stage::iter().zip(&mut self.stages) {
            entries.retain(|entry| role.runs(graph, entry.node, entry.index, stage));
        }
    }

    /// Plays `dt` seconds. Returns what the `Body` stage cost, or none in a pause.
    pub fn step(&self, tick: &mut Tick, dt: f32) -> Option<Duration> {
        let (root, mut is_held, mut body_time) = (tick.scene.graph.get_root(), false, None);
        tick.flow.step = dt;
        for (stage, entries) in Stage::iter().zip(&self.stages) {
            // A pause begins and ends between whole steps of the simulation.
            if stage == Stage::Prepare {
                is_held = Role::is_stopped(tick.store, tick.flow);
                if !is_held {
                    tick.flow.number += 1;
                    tick.flow.draws.clear();
                    tick.flow.sleepers.advance(dt);
                }
            }
            if is_held && !stage.runs_in_pause() || stage.is_presentation() && !tick.has_presentation() {
                continue;
            }
            tick.stage = stage;
            let began = (stage == Stage::Body).then(Instant::now);
            match stage {
                Stage::Body => Directory::note_moves(&mut tick.scene.graph, tick.flow.number),
                Stage::Outbox => tick.empty_outbox(),
                _ => {}
            }
            for &(due, system) in tick.store.systems.clone().iter() {
                if due == stage {
                    (tick.node, tick.dt) = (root, dt);
                    system(tick);
                    tick.adopt_newcomers(root);
                }
            }
            for entry in entries {
                let due = if stage.runs_in_pause() { Some(dt) } else { tick.flow.sleepers.due(entry.node, dt) };
                let Some(due) = due else { continue };
                entry.play(tick, due);
            }
            if stage >= Stage::Outbox {
                tick.empty_outbox();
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
