//! Spreads the ways to one point over the mesh, as far as its walkers need.
//!
//! This is Theta* run backward from the goal: a corner leads to where its neighbour leads if it can see
//! that far, so ways bend only where something is in the way. It heads for one walker at a time, and
//! what it finds for one serves the rest.

use super::query::{Halt, Query};
use super::ways::{Way, Ways};
use crate::ground::{polygon::Spot, Ground};
use crate::{layout::Area, link::Link, mesh::Navmesh, queue::Priority};
use parry3d::math::Vector;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{cmp::Ordering, collections::BinaryHeap};

/// Overrating the distance left keeps a search narrow, for ways that are at worst this much too long.
const HEURISTIC_WEIGHT: f32 = 1.1;
/// A corner is expanded again only for a way that is shorter by this many radii.
const MIN_GAIN: f32 = 1.0;
/// How many of the tasks that are next in line ask for their tiles along with one that is held up.
const PREFETCHED_TASKS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Task {
    Corner(u32),
    /// The links that end on a polygon. They wait their turn, as finding them takes the tiles all around.
    Links(u32),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Entry {
    task: Task,
    #[serde(with = "crate::as_floats")]
    at: Vector,
    length: f32,
    /// Infinite if it is out of the present walker's bounds.
    rank: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Field {
    pub ways: Ways,
    /// All the ground that it depends on.
    pub area: Area,
    open: BinaryHeap<Entry>,
    /// For each polygon whose links are open, the length that they were entered with.
    #[serde(serialize_with = "crate::save::sorted")]
    linking: FxHashMap<u32, f32>,
    /// What the ranks are for.
    query: Option<Query>,
}

impl Field {
    pub fn new(mesh: &Navmesh, source: Spot) -> Self {
        let mut field = Self {
            ways: Ways { source, known: FxHashMap::default() },
            area: Area::around(source.at, 0.0),
            open: BinaryHeap::new(),
            linking: FxHashMap::default(),
            query: None,
        };
        let graph = &mesh.ground.graph;
        for corner in graph.polygon(source.polygon).corners() {
            let at = graph.corner(corner).at;
            field.offer(corner, Way { at, length: at.distance(source.at), next: None, is_expanded: false }, 0.0);
        }
        field.open_links(mesh, source.polygon, source.at, 0.0);
        field
    }

    /// Spreads until the walker's way is known to be good. False if it has none within its bounds.
    pub fn reach(&mut self, mesh: &mut Navmesh, query: &Query, effort: &mut u32) -> Result<bool, Halt> {
        let (graph, walker) = (&mesh.ground.graph, query.walker);
        let mut best = self.ways.best(graph, walker, None, effort).map(|it| it.1);
        let is_expanded = |corner| self.ways.of(graph, corner).is_some_and(|way| way.is_expanded);
        if best.is_some() && graph.polygon(walker.polygon).corners().all(is_expanded) {
            return Ok(true);
        }
        self.rerank(query, effort);
        while let Some(&entry) = self.open.peek().filter(|it| it.rank < best.unwrap_or(f32::INFINITY)) {
            query.check(*effort)?;
            if !self.is_due(&entry) {
                self.open.pop();
                continue;
            }
            let area = needs(mesh, &entry);
            if !mesh.need(area, Priority::Searched) {
                for next in self.next_in_line() {
                    mesh.need(needs(mesh, &next), Priority::Prefetch);
                }
                query.prefetch(mesh, entry.at, walker.at);
                return Err(Halt::Unbaked);
            }
            self.area = self.area.merged(area);
            self.open.pop();
            self.perform(mesh, entry.task, effort);
            let graph = &mesh.ground.graph;
            if matches!(entry.task, Task::Corner(it) if graph.corner(it).polygons.contains(&walker.polygon)) {
                best = self.ways.best(graph, walker, None, effort).map(|it| it.1);
            }
        }
        Ok(best.is_some())
    }

    /// The first task and those that follow it. The heap's own order would depend on when it was last ranked.
    fn next_in_line(&mut self) -> Vec<Entry> {
        let mut line = Vec::new();
        while line.len() <= PREFETCHED_TASKS {
            let Some(entry) = self.open.pop() else { break };
            if self.is_due(&entry) {
                line.push(entry);
            }
        }
        self.open.extend(&line);
        line.retain(|entry| entry.rank.is_finite());
        line
    }

    fn rerank(&mut self, query: &Query, effort: &mut u32) {
        if self.query.replace(*query).is_none_or(|old| old.walker.at != query.walker.at) {
            let mut entries = std::mem::take(&mut self.open).into_vec();
            *effort += entries.len() as u32 / 2;
            // Ranking is most of the work for a crowd, so the heap is kept small.
            entries.retain(|entry| self.is_due(entry));
            for entry in &mut entries {
                entry.rank = self.rank(entry.at, entry.length);
            }
            self.open = entries.into();
        }
    }

    /// False if the task has been done since, or entered again with a shorter way.
    fn is_due(&self, entry: &Entry) -> bool {
        match entry.task {
            Task::Corner(corner) => {
                self.ways.known.get(&corner).is_some_and(|way| !way.is_expanded && entry.length <= way.length)
            }
            Task::Links(polygon) => self.linking.contains_key(&polygon),
        }
    }

    fn rank(&self, at: Vector, length: f32) -> f32 {
        match &self.query {
            Some(query) if query.allows(at) => length + HEURISTIC_WEIGHT * at.distance(query.walker.at),
            Some(_) => f32::INFINITY,
            None => length,
        }
    }

    fn perform(&mut self, mesh: &Navmesh, task: Task, effort: &mut u32) {
        *effort += 10;
        match task {
            Task::Corner(corner) => self.expand(mesh, corner, effort),
            Task::Links(polygon) => self.follow_links(&mesh.ground, polygon, effort),
        }
    }

    fn expand(&mut self, mesh: &Navmesh, corner: u32, effort: &mut u32) {
        let (graph, radius) = (&mesh.ground.graph, mesh.ground.layout.agent.radius);
        let Some(&way) = self.ways.of(graph, corner).filter(|way| !way.is_expanded) else { return };
        self.ways.known.insert(corner, Way { is_expanded: true, ..way });
        let bend = self.ways.place(graph, way.next);
        for &polygon in &graph.corner(corner).polygons {
            self.open_links(mesh, polygon, way.at, way.length);
            for neighbour in graph.polygon(polygon).corners() {
                *effort += 1;
                let at = graph.corner(neighbour).at;
                let known = self.ways.of(graph, neighbour).map_or(f32::INFINITY, |it| it.length);
                let mut found =
                    Way { at, length: at.distance(way.at) + way.length, next: Some(corner), is_expanded: false };
                if let Some(length) = bend.map(|(bend, rest)| at.distance(bend) + rest) {
                    if length < known && self.ways.sees(graph, Spot { at, polygon }, way.next, effort) {
                        found = Way { length, next: way.next, ..found };
                    }
                }
                if found.length < known && found.next != Some(neighbour) {
                    self.offer(neighbour, found, MIN_GAIN * radius);
                }
            }
        }
    }

    fn open_links(&mut self, mesh: &Navmesh, polygon: u32, at: Vector, length: f32) {
        if mesh.link_reach > 0.0 && self.linking.get(&polygon).is_none_or(|&known| length < known) {
            self.linking.insert(polygon, length);
            self.push(Task::Links(polygon), at, length + Link::BASE_COST * mesh.ground.layout.agent.radius);
        }
    }

    fn follow_links(&mut self, ground: &Ground, polygon: u32, effort: &mut u32) {
        let (graph, radius) = (&ground.graph, ground.layout.agent.radius);
        if self.linking.remove(&polygon).is_none() {
            return;
        }
        for &start in &graph.polygon(polygon).entries {
            *effort += 1;
            let Some((link, _)) = graph.corner(start).link else { continue };
            let Some((_, rest)) = self.ways.best(graph, Spot { at: link.to, polygon }, None, effort) else { continue };
            let length = rest + link.cost(radius);
            if self.ways.of(graph, start).is_none_or(|known| length < known.length) {
                let way = Way { at: link.from, length, next: Some(start), is_expanded: false };
                self.offer(start, way, MIN_GAIN * radius);
            }
        }
    }

    /// Takes a way that is better than the one known.
    fn offer(&mut self, corner: u32, way: Way, min_gain: f32) {
        let is_done = |old: &Way| old.is_expanded && old.at == way.at && old.length - way.length < min_gain;
        let is_expanded = self.ways.known.get(&corner).is_some_and(is_done);
        self.ways.known.insert(corner, Way { is_expanded, ..way });
        if !is_expanded {
            self.push(Task::Corner(corner), way.at, way.length);
        }
    }

    fn push(&mut self, task: Task, at: Vector, length: f32) {
        self.open.push(Entry { task, at, length, rank: self.rank(at, length) });
    }
}

/// The ground that must be baked before a task is done, so that no later tile can add to it.
fn needs(mesh: &Navmesh, entry: &Entry) -> Area {
    let own = Area::around(entry.at, mesh.ground.layout.cell / 2.0);
    match entry.task {
        Task::Corner(_) => own,
        Task::Links(polygon) => {
            let area = Area::of(&mesh.ground.graph.polygon(polygon).bounds).grown(mesh.link_reach);
            // The slot may have been freed since.
            if area.touches(own) {
                area
            } else {
                own
            }
        }
    }
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.total_cmp(&self.rank).then(other.task.cmp(&self.task))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}
