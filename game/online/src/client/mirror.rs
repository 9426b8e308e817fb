//! What a client has been sent of the level's nodes, and showing them.

use super::bodies::{Body, News};
use crate::{delta, NodeHandle, Vec3};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::{BTreeMap, VecDeque};
use surefoot::{
    character::CharacterBody,
    registry::Between,
    replica::{Catalog, View},
    state::Id,
    tick::Tick,
};

const MAX_ENTITIES: usize = 1 << 16;
const MAX_SAMPLES: usize = 48;
/// All views together may take this many bytes.
const MAX_BYTES: usize = 128 << 20;
/// In seconds: how long news of a node is kept while there is no such node, and how far a platform is played on.
const ORPHAN_TIME: f32 = 10.0;
const MAX_CATCH_UP: f32 = 2.0;

struct Sample {
    tick: u64,
    bytes: Vec<u8>,
    view: View,
}

#[derive(Default)]
struct Entity {
    id: Id,
    /// Oldest first, and never none.
    samples: VecDeque<Sample>,
    /// The tick of the newest baseline that the server has used. It will use none older.
    baseline: u64,
    missing_for: f32,
    /// The tick of the sample that it has come to rest at, or that its prediction was last held against.
    settled: Option<u64>,
    body: Body,
    /// For one that is predicted: its views in the last ticks.
    predictions: VecDeque<(u64, Vec<u8>)>,
}

#[derive(Default)]
pub struct Mirror {
    /// By their numbers.
    entities: BTreeMap<u64, Entity>,
    size: usize,
    /// The tick of the newest snapshot.
    pub newest: Option<u64>,
}

/// Why some updates were not all taken up.
pub enum Refusal {
    /// It lacks a baseline. The rest of the packet cannot be read, and the server must not hear that it came.
    Unknown,
    Damaged,
}

impl Entity {
    /// The samples on either side of a time.
    fn around(&mut self, graph: &Graph, time: f64, dt: f32) -> Option<(Between<'_, View>, u64)> {
        let later =
            self.samples.partition_point(|sample| (sample.tick as f64) < time).min(self.samples.len().checked_sub(1)?);
        let unneeded = self.samples.partition_point(|sample| sample.tick < self.baseline).min(later.saturating_sub(1));
        self.samples.drain(..unneeded);
        let (earlier, later) = (later.saturating_sub(1) - unneeded, later - unneeded);
        self.samples.range_mut(earlier..=later).for_each(|sample| sample.view.resolve(graph));
        let (before, after) = (&self.samples[earlier], &self.samples[later]);
        let ticks = (after.tick - before.tick).max(1) as f64;
        let share = (1.0 + (time - after.tick as f64) / ticks).max(if earlier == later { 1.0 } else { 0.0 }) as f32;
        Some((Between { before: &before.view, after: &after.view, share, seconds: ticks as f32 * dt }, after.tick))
    }

    /// Plays a predicted node on from the server's newest word, unless that is what it had foreseen.
    fn reconcile(&mut self, tick: &mut Tick, node: NodeHandle, catalog: &Catalog) {
        let now = tick.number();
        self.predictions.retain(|(then, _)| *then < now && (now - then) as f32 * tick.dt <= MAX_CATCH_UP);
        let Some(sample) = self.samples.back_mut().filter(|sample| sample.tick <= now) else { return };
        let is_foreseen = |(then, bytes): &(u64, Vec<u8>)| *then == sample.tick && *bytes == sample.bytes;
        let mut first = now;
        if self.settled.replace(sample.tick) != Some(sample.tick) && !self.predictions.iter().any(is_foreseen) {
            sample.view.resolve(&tick.scene.graph);
            Catalog::show(tick, node, Between { before: &sample.view, after: &sample.view, share: 1.0, seconds: 0.0 });
            self.predictions.clear();
            first = sample.tick.max(now.saturating_sub((MAX_CATCH_UP / tick.dt) as u64));
        }
        for number in first..=now {
            if number > first {
                tick.replay_node(node, number);
            }
            self.predictions.extend(catalog.view(&tick.scene.graph, node).map(|view| (number, view)));
        }
        let unneeded = self.samples.partition_point(|sample| sample.tick < self.baseline);
        self.samples.drain(..unneeded.min(self.samples.len() - 1));
    }
}

impl Mirror {
    pub fn read(&mut self, tick: u64, mut updates: &[u8], catalog: &Catalog) -> Result<(), Refusal> {
        self.newest = self.newest.max(Some(tick));
        while !updates.is_empty() {
            let mut number = || delta::read_number(&mut updates).ok_or(Refusal::Damaged);
            let (number, back) = (number()?, number()?);
            let (id, base, then) = if back == 0 {
                let (id, rest) = postcard::take_from_bytes(updates).map_err(|_| Refusal::Damaged)?;
                updates = rest;
                (id, &[][..], 0)
            } else {
                let then = tick.checked_sub(back >> 1).ok_or(Refusal::Damaged)?;
                let entity = self.entities.get(&number).ok_or(Refusal::Unknown)?;
                let base = entity.samples.iter().find(|sample| sample.tick == then).ok_or(Refusal::Unknown)?;
                (entity.id, &base.bytes[..], then)
            };
            let bytes = delta::read(base, back != 0 && back & 1 == 0, &mut updates).ok_or(Refusal::Damaged)?;
            self.size += bytes.len();
            let has_room = self.size <= MAX_BYTES && self.entities.len() <= MAX_ENTITIES;
            let view = catalog.read(&bytes).filter(|_| has_room).ok_or(Refusal::Damaged)?;
            let entity = self.entities.entry(number).or_insert_with(|| Entity { id, ..Default::default() });
            entity.baseline = entity.baseline.max(then);
            if let Err(place) = entity.samples.binary_search_by_key(&tick, |sample| sample.tick) {
                entity.samples.insert(place, Sample { tick, bytes, view });
                entity.samples.drain(..entity.samples.len().saturating_sub(MAX_SAMPLES));
            }
        }
        Ok(())
    }

    /// Shows the nodes that are no characters, and lets go of those that have long been gone. That is not done at once,
    /// as snapshots that were on their way still build on them.
    pub fn show_things(&mut self, tick: &mut Tick, time: f64, own: NodeHandle, catalog: &Catalog) {
        let player = tick.scene.graph.try_get_node(own).map_or(Vec3::zeros(), |own| own.global_position());
        // Physics steps after the scripts, so bodies are as the last tick left them.
        let (now, newest) = ((tick.number() - 1, tick.dt), self.newest.unwrap_or(0));
        self.size = 0;
        self.entities.retain(|_, entity| {
            self.size += entity.samples.iter().map(|sample| sample.bytes.len()).sum::<usize>();
            let node = entity.id.node(&tick.scene.graph);
            entity.missing_for = if node.is_some() { 0.0 } else { entity.missing_for + tick.dt };
            let Ok(thing) = tick.scene.graph.try_get_node(node) else { return entity.missing_for < ORPHAN_TIME };
            if thing.has_script::<CharacterBody>() || catalog.is_predicted(thing) {
                return true;
            }
            let last = entity.samples.back().and_then(|sample| Some((sample.view.place()?, sample.tick)));
            let is_free = last.is_some_and(|(place, _)| place.velocity.is_some());
            if !is_free && entity.settled == entity.samples.back().map(|sample| sample.tick) {
                return true;
            }
            let is_own =
                std::iter::successors(Some(node), |it| Some(tick.scene.graph.try_get_node(*it).ok()?.parent()))
                    .any(|it| it == own && own.is_some());
            let Some((views, later)) = entity.around(&tick.scene.graph, time, tick.dt) else { return true };
            let (is_over, to) = (views.share >= 1.0, views.after.place());
            let shown = views.before.place().zip(to).map(|(from, to)| from.toward(to, views.share)).or(to);
            if is_own {
                Catalog::adopt(tick, node, views.nearer());
            } else {
                Catalog::show(tick, node, views);
            }
            entity.settled = is_over.then_some(later);
            match shown.zip(last) {
                Some((shown, (place, then))) if is_free => {
                    entity.body.steer(
                        &mut tick.scene.graph,
                        node,
                        News { place, tick: then, newest, shown },
                        player,
                        now,
                    );
                }
                Some((shown, _)) => shown.apply(&mut tick.scene.graph, node),
                None => {}
            }
            true
        });
    }

    pub fn show_characters(&mut self, tick: &mut Tick, time: f64, own: NodeHandle) {
        for entity in self.entities.values_mut() {
            let node = entity.id.node(&tick.scene.graph);
            let is_character = tick.scene.graph.try_get_node(node).is_ok_and(|it| it.has_script::<CharacterBody>());
            match is_character.then(|| entity.around(&tick.scene.graph, time, tick.dt)).flatten() {
                Some((views, _)) if node == own => Catalog::adopt(tick, node, views.nearer()),
                Some((views, _)) => Catalog::show(tick, node, views),
                None => {}
            }
        }
    }

    /// Call it at the end of a tick.
    pub fn reconcile(&mut self, tick: &mut Tick, catalog: &Catalog) {
        for entity in self.entities.values_mut() {
            let node = entity.id.node(&tick.scene.graph);
            let is_predicted = |it: &Node| catalog.is_predicted(it) && !it.has_script::<CharacterBody>();
            if tick.scene.graph.try_get_node(node).is_ok_and(is_predicted) {
                entity.reconcile(tick, node, catalog);
            }
        }
    }

    /// Call it when the clock is set, as what has been predicted is then of other ticks.
    pub fn forget_predictions(&mut self) {
        for entity in self.entities.values_mut() {
            (entity.settled, entity.body) = Default::default();
            entity.predictions.clear();
        }
    }
}
