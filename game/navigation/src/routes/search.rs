//! All that has been found out about one place of the goal.

use super::query::{Halt, Query, MAX_REFINING_EFFORT};
use super::{
    field::Field,
    survey::{is_enclosed, survey},
    ways::Ways,
};
use crate::ground::polygon::{Match, Spot};
use crate::{layout::Area, mesh::Navmesh};
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

// These distances are in radii of the agent.
/// How far the goal moves, in plain sight, before the ways to it are searched again.
const DRIFT: f32 = 6.0;
/// The same for walkers that cannot reach it, which never get to see where it is now.
const BLIND_DRIFT: f32 = 2.0;
/// The side of the squares within which walkers can share the best way out of a polygon.
const SQUARE: f32 = 6.0;

#[derive(Serialize, Deserialize)]
pub struct Search {
    #[serde(with = "crate::as_floats")]
    goal: Vector,
    /// None if there is no ground near the goal.
    main: Option<Field>,
    /// For walkers that cannot reach the goal: where each polygon is led instead.
    #[serde(serialize_with = "crate::save::sorted")]
    ends: FxHashMap<u32, Match>,
    /// The ways to those ends, by their polygon.
    #[serde(serialize_with = "crate::save::sorted")]
    fallbacks: FxHashMap<u32, Field>,
    /// For each polygon that has its way, the fallback that it follows, if any.
    #[serde(serialize_with = "crate::save::sorted")]
    solved: FxHashMap<u32, Option<u32>>,
    /// The squares of those polygons that have been searched for.
    refined: BTreeSet<(u32, [i32; 2])>,
    /// The ground that the fallbacks depend on.
    area: Area,
    revision: u64,
    /// The mesh has changed under it.
    is_stale: bool,
}

impl Search {
    pub fn new(mesh: &Navmesh, goal: Vector, end: Option<Spot>) -> Self {
        Self {
            goal,
            main: end.map(|end| Field::new(mesh, end)),
            ends: FxHashMap::default(),
            fallbacks: FxHashMap::default(),
            solved: FxHashMap::default(),
            refined: BTreeSet::new(),
            area: Area::around(goal, mesh.ground.layout.tile()),
            revision: mesh.revision,
            is_stale: false,
        }
    }

    pub fn size(&self) -> usize {
        self.main.iter().chain(self.fallbacks.values()).map(|field| field.ways.known.len()).sum()
    }

    /// Whether it is still good for the mesh and the goal as they are now.
    pub fn serves(&mut self, mesh: &Navmesh, goal: Vector, end: Option<Spot>) -> bool {
        let area = self.main.as_ref().map_or(self.area, |main| main.area.merged(self.area));
        self.is_stale |= mesh.has_changed(area.grown(mesh.ground.layout.tile()), self.revision);
        self.revision = mesh.revision;
        let is_in_sight = match (&self.main, end) {
            (Some(main), Some(end)) => mesh.ground.graph.sees(main.ways.source, end, &mut 0),
            (main, end) => main.is_none() && end.is_none(),
        };
        let drift = if self.ends.is_empty() { DRIFT } else { BLIND_DRIFT } * mesh.ground.layout.agent.radius;
        !self.is_stale && is_in_sight && self.goal.distance(goal) < drift
    }

    /// The ways that may lead on from a polygon, and whether they end at the goal.
    pub fn ways(&self, polygon: u32) -> Option<(&Ways, bool)> {
        let surveyed = || self.ends.get(&polygon).map(|end| end.spot.polygon);
        match self.solved.get(&polygon).copied().unwrap_or_else(surveyed) {
            Some(end) => Some((&self.fallbacks.get(&end)?.ways, false)),
            None => Some((&self.main.as_ref()?.ways, true)),
        }
    }

    /// Searches on until the walker has its way.
    pub fn solve(&mut self, mesh: &mut Navmesh, walker: Spot, effort: &mut u32) -> Result<(), Halt> {
        if self.solved.contains_key(&walker.polygon) {
            return Ok(());
        }
        let query = Query { walker, goal: self.goal, tile: mesh.ground.layout.tile() };
        query.check(*effort)?;
        let reach = |main: &mut Field| match main.reach(mesh, &query, effort) {
            Err(Halt::Unbaked) if is_enclosed(mesh, &query, main.ways.source.polygon, effort) => Ok(false),
            outcome => outcome,
        };
        if self.main.as_mut().map_or(Ok(false), reach)? {
            self.solved.insert(walker.polygon, None);
            return Ok(());
        }
        // The way may only have been cut by a tile that was baked again. The next search will show.
        if self.is_stale {
            return Ok(());
        }
        if !self.ends.contains_key(&walker.polygon) {
            survey(mesh, &query, &mut self.ends, effort)?;
        }
        let end = self.ends[&walker.polygon].spot;
        let field = self.fallbacks.entry(end.polygon).or_insert_with(|| Field::new(mesh, end));
        let outcome = field.reach(mesh, &query, effort);
        // A door anywhere that the survey went may be what opens the way.
        self.area = self.area.merged(Area::between(walker.at, self.goal).grown(query.detour()));
        outcome?;
        self.solved.insert(walker.polygon, Some(end.polygon));
        Ok(())
    }

    /// Searches on for a walker whose polygon was solved for another place. The best way from one end of a long
    /// polygon can be a detour from the other. The walker has a way meanwhile, so this uses only spare time.
    pub fn refine(&mut self, mesh: &mut Navmesh, walker: Spot, effort: &mut u32) {
        let square = (walker.at.xz() / (SQUARE * mesh.ground.layout.agent.radius)).floor();
        let key = (walker.polygon, square.as_ivec2().to_array());
        if *effort >= MAX_REFINING_EFFORT || self.refined.contains(&key) {
            return;
        }
        let field = match self.solved.get(&walker.polygon) {
            Some(Some(end)) => self.fallbacks.get_mut(end),
            Some(None) => self.main.as_mut(),
            None => return,
        };
        let query = Query { walker, goal: self.goal, tile: mesh.ground.layout.tile() };
        if field.is_some_and(|field| field.reach(mesh, &query, effort).is_ok()) {
            self.refined.insert(key);
        }
    }
}
