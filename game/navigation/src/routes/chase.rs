//! Keeps a search up with a moving goal and a changing mesh, a little each tick.

use super::query::Halt;
use super::search::Search;
use super::steer::{self, Hint, Step, BESIDE};
use crate::ground::polygon::Spot;
use crate::{layout::Area, mesh::Navmesh, queue::Priority};
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;
use serde::{Deserialize, Serialize};

// These distances are in tiles.
/// A goal that moves this far at once is another goal, and the old ways are no use.
const TELEPORT_DISTANCE: f32 = 3.0;
/// The way for a walker farther than this from the goal would take more tiles than a mesh keeps.
const RANGE: f32 = 400.0;

// Time passes with each call of `lead_to` and of `work`, so at two for a tick.
/// A search is not given up while it has kept a walker waiting this lately...
const RECENT: u64 = 30;
/// ...unless it is this old, and waits for tiles, which the next search will get just as soon,
const BAKING_PATIENCE: u64 = 60;
/// or is this old, and still has work to do.
const SEARCHING_PATIENCE: u64 = 360;

#[derive(Default, Serialize, Deserialize)]
pub struct Chase {
    #[serde(with = "crate::as_floats")]
    goal: Option<Vector>,
    /// The ground that stands for the goal.
    end: Option<Spot>,
    /// Whether enough is baked around the goal to be sure of `end`.
    is_placed: bool,
    search: Option<Search>,
    /// Answers for the walkers that the search has not got to.
    previous: Option<Search>,
    /// The work done this tick.
    effort: u32,
    leads: u64,
    /// Of the mesh, when it was last looked at.
    clock: u64,
    started: u64,
    /// When a walker last waited for tiles, and for time.
    unbaked: Option<u64>,
    out_of_budget: Option<u64>,
}

impl Chase {
    pub fn lead_to(&mut self, mesh: &Navmesh, goal: Option<Vector>) {
        if !self
            .goal
            .zip(goal)
            .is_some_and(|(old, new)| old.distance(new) < TELEPORT_DISTANCE * mesh.ground.layout.tile())
        {
            *self = Self::default();
        }
        self.goal = goal;
        self.leads += 1;
        self.start_tick(mesh);
    }

    pub fn next_step(&mut self, mesh: &mut Navmesh, feet: Vector, hint: &mut Hint) -> Step {
        let Some(goal) = self.goal else { return Step::Wait };
        if self.clock != mesh.clock {
            self.start_tick(mesh);
        }
        // A caller that never starts another tick still gets there in the end.
        self.effort = self.effort.saturating_sub(1);
        let (radius, tile) = (mesh.ground.layout.agent.radius, mesh.ground.layout.tile());
        let is_baked = mesh.need(Area::around(feet, 0.0), Priority::Underfoot);
        let mut spot = is_baked.then(|| hint.locate(&mesh.ground, feet, radius)).flatten();
        if is_baked && spot.is_none() && mesh.need(Area::around(feet, BESIDE * radius), Priority::Underfoot) {
            spot = hint.locate(&mesh.ground, feet, BESIDE * radius);
        }
        let is_in_range = (goal - feet).xz().length() < RANGE * tile;
        if is_in_range && !self.is_placed {
            self.place(mesh, goal);
        }
        let Some(spot) = spot else { return Step::Wait };
        let end = self.end.filter(|_| self.is_placed);
        if let Some(point) = steer::directly(&mesh.ground, feet, spot, end, hint) {
            return Step::Walk(point);
        }
        if is_in_range && self.is_placed {
            self.solve(mesh, goal, spot);
        }
        self.known_step(mesh, feet, spot, hint).unwrap_or_else(|| {
            for tiles in [0.5, 1.0, 1.5] {
                mesh.need(Area::around(feet.move_towards(goal, tiles * tile), radius), Priority::Underfoot);
            }
            steer::toward_goal(&mesh.ground, spot, goal).map_or(Step::Wait, Step::Walk)
        })
    }

    /// The step by what has been searched so far.
    fn known_step(&self, mesh: &Navmesh, feet: Vector, spot: Spot, hint: &mut Hint) -> Option<Step> {
        self.search.iter().chain(&self.previous).find_map(|search| {
            let (ways, is_to_goal) = search.ways(spot.polygon)?;
            let end = self.end.filter(|&end| {
                // From the source of an old search, the goal may be behind a wall.
                is_to_goal
                    && spot.at.distance(ways.source.at) < mesh.ground.layout.agent.radius
                    && mesh.ground.graph.sees(ways.source, end, &mut 0)
            });
            steer::along(&mesh.ground, ways, feet, spot, end, hint)
        })
    }

    fn now(&self) -> u64 {
        self.leads + self.clock
    }

    fn start_tick(&mut self, mesh: &Navmesh) {
        (self.clock, self.effort, self.is_placed) = (mesh.clock, 0, false);
        let reach = BESIDE * mesh.ground.layout.agent.radius;
        self.end = self.goal.and_then(|goal| Some(mesh.ground.nearest(goal, reach)?.end(goal)));
    }

    /// Once a tick: asks for the ground at the goal, and retires a search that no longer serves.
    fn place(&mut self, mesh: &mut Navmesh, goal: Vector) {
        let reach = BESIDE * mesh.ground.layout.agent.radius;
        let doubt = self.end.map_or(reach, |end| end.at.distance(goal).min(reach));
        self.is_placed = mesh.need(Area::around(goal, doubt), Priority::Underfoot);
        if !self.is_placed || self.search.as_mut().is_none_or(|search| search.serves(mesh, goal, self.end)) {
            return;
        }
        let now = self.now();
        let [is_baking, is_searching] =
            [self.unbaked, self.out_of_budget].map(|it| it.is_some_and(|at| now - at < RECENT));
        let age = now - self.started;
        if is_baking && age < BAKING_PATIENCE || is_searching && age < SEARCHING_PATIENCE {
            return;
        }
        let retired = self.search.take();
        let size = |search: &Option<Search>| search.as_ref().map_or(0, Search::size);
        if !(is_baking || is_searching) || size(&retired) >= size(&self.previous) {
            self.previous = retired;
        }
    }

    fn solve(&mut self, mesh: &mut Navmesh, goal: Vector, spot: Spot) {
        let now = self.now();
        let search = self.search.get_or_insert_with(|| {
            (self.started, self.unbaked, self.out_of_budget) = (now, None, None);
            Search::new(mesh, goal, self.end)
        });
        match search.solve(mesh, spot, &mut self.effort) {
            // Walkers that have no way yet come first.
            Ok(()) if now == self.started || self.out_of_budget.is_some_and(|at| now - at < RECENT) => {}
            Ok(()) => search.refine(mesh, spot, &mut self.effort),
            Err(Halt::Unbaked) => self.unbaked = Some(now),
            Err(Halt::OutOfBudget) => self.out_of_budget = Some(now),
        }
    }
}
