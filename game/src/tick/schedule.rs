//! The enrolled scripts, and running them stage by stage.

use super::Shared;
use crate::{prelude::*, world::Journey};
use fyrox::script::{Script, ScriptTrait};
use std::time::{Duration, Instant};

pub(super) struct Entry {
    pub stage: Stage,
    pub node: Handle<Node>,
    pub index: usize,
    pub tick: TickFn,
    pub draw: DrawFn,
}

type TickFn = Box<dyn Fn(&mut Script, &mut Tick) + Send>;
type DrawFn = Box<dyn Fn(&mut Script, &mut Frame) + Send>;

/// Holds a script's place on its node while the script runs.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4102")]
struct Vacant;

impl ScriptTrait for Vacant {}

pub(super) fn borrow(graph: &mut Graph, node: Handle<Node>, index: usize) -> Option<Script> {
    give_back(graph, node, index, Script::new(Vacant))
}

pub(super) fn give_back(graph: &mut Graph, node: Handle<Node>, index: usize, script: Script) -> Option<Script> {
    let place = graph.try_get_node_mut(node).ok()?.script_mut(index)?;
    Some(std::mem::replace(place, script))
}

impl Entry {
    pub fn run(&self, tick: &mut Tick, dt: f32) {
        if let Some(mut script) = borrow(&mut tick.scene.graph, self.node, self.index) {
            (tick.node, tick.dt) = (self.node, dt);
            (self.tick)(&mut script, tick);
            give_back(&mut tick.scene.graph, self.node, self.index, script);
        }
    }
}

/// Runs entries that are in stage order for `dt` seconds. Returns what moving the bodies cost.
pub(super) fn step(entries: &[Entry], tick: &mut Tick, dt: f32) -> Duration {
    tick.dt = dt;
    Journey::advance(tick);
    tick.shared.input.sample(dt);
    tick.shared.paces.clear();
    tick.shared.enemies_seen = [tick.shared.enemies_seen[1], 0];
    tick.shared.hit_boxes.begin_tick();
    tick.shared.notice.1 -= dt;
    let mut body_time = Duration::ZERO;
    for stage in entries.chunk_by(|a, b| a.stage == b.stage) {
        let began = (stage[0].stage == Stage::Body).then(Instant::now);
        if began.is_some() {
            tick.shared.collision.begin_tick(&tick.scene.graph);
        }
        for entry in stage {
            if let Some(due) = tick.shared.paces.get(&entry.node).map_or(Some(dt), |pace| pace.due) {
                entry.run(tick, due);
            }
        }
        body_time += began.map_or(Duration::ZERO, |began| began.elapsed());
    }
    tick.shared.recent_events.clear();
    body_time
}

pub(super) fn pose(entries: &[Entry], graph: &mut Graph, shared: &mut Shared, blend: f32, dt: f32, screen: Vec2) {
    let mut frame = Frame { blend, dt, node: Handle::NONE, graph, shared, screen };
    for entry in entries {
        if let Some(mut script) = borrow(frame.graph, entry.node, entry.index) {
            frame.node = entry.node;
            (frame.blend, frame.dt) =
                frame.shared.paces.get(&entry.node).map_or((blend, dt), |pace| pace.stretch(blend, dt));
            (entry.draw)(&mut script, &mut frame);
            give_back(frame.graph, entry.node, entry.index, script);
        }
    }
}
