//! Joins floors that a player can walk between, and picks a place on the best of them.

use super::columns::{Face, Floor, Grid, MAX_SLOPE_DEGREES, MAX_STEP};
use glam::Vec3;
use std::collections::VecDeque;

/// In square metres.
const MIN_AREA: f32 = 12.0;
/// Metres to the nearest wall or edge: what is needed, and what is worth leaving the very middle for.
const MIN_CLEARANCE: f32 = 0.5;
const GOOD_CLEARANCE: f32 = 2.0;
/// Open space beyond this many metres makes no view better.
const MAX_VIEW: f32 = 30.0;
/// A quarter turn apart, from +Z to +X.
const WAYS: [[i32; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

pub struct Walks {
    grid: Grid,
    floors: Vec<Floor>,
    /// The floor that is a step away in each of the ways.
    links: Vec<[Option<u32>; 4]>,
}

impl Walks {
    pub fn new(faces: &[Face], grid: Grid) -> Self {
        let (floors, max_rise) = (grid.floors(faces), MAX_STEP.max(Self::max_slope_rise(grid)));
        let mut links = vec![[None; 4]; floors.len()];
        for way in 0..2 {
            // The floors are in order, and so are their neighbours.
            let mut next = 0;
            for (own, floor) in floors.iter().enumerate() {
                let square = [0, 1].map(|axis| floor.square[axis] + WAYS[way][axis]);
                while floors.get(next).is_some_and(|it| (it.square, it.height) < (square, floor.height - max_rise)) {
                    next += 1;
                }
                if floors.get(next).is_some_and(|it| it.square == square && it.height <= floor.height + max_rise) {
                    (links[own][way], links[next][way + 2]) = (Some(next as u32), Some(own as u32));
                }
            }
        }
        Self { grid, floors, links }
    }

    fn max_slope_rise(grid: Grid) -> f32 {
        grid.side * MAX_SLOPE_DEGREES.to_radians().tan()
    }

    /// The floor that is next to one, at a number of eighths of a turn from +Z.
    fn step(&self, floor: usize, eighths: usize) -> Option<usize> {
        let next = self.links[floor][eighths / 2]? as usize;
        if eighths.is_multiple_of(2) {
            return Some(next);
        }
        Some(self.links[next][(eighths / 2 + 1) % 4]? as usize)
    }

    /// For each floor, the metres from its middle to a wall, an edge or a step.
    fn clearances(&self) -> Vec<f32> {
        let (side, count) = (self.grid.side, self.floors.len());
        let is_even = |floor: usize, eighths: usize| {
            let max_rise = Self::max_slope_rise(self.grid) * if eighths.is_multiple_of(2) { 1.0 } else { 1.42 };
            let rise = |next: usize| (self.floors[next].height - self.floors[floor].height).abs();
            self.step(floor, eighths).is_some_and(|next| rise(next) <= max_rise)
        };
        let mut queue: VecDeque<usize> = (0..count).filter(|&floor| !(0..8).all(|way| is_even(floor, way))).collect();
        let mut clearances = vec![f32::INFINITY; count];
        for &floor in &queue {
            clearances[floor] = side / 2.0;
        }
        while let Some(floor) = queue.pop_front().filter(|&floor| clearances[floor] < GOOD_CLEARANCE) {
            for next in (0..8).filter_map(|way| self.step(floor, way)) {
                if clearances[next].is_infinite() {
                    clearances[next] = clearances[floor] + side;
                    queue.push_back(next);
                }
            }
        }
        clearances
    }

    /// The floors of each area that is connected.
    fn regions(&self) -> Vec<Vec<usize>> {
        let (mut regions, mut is_reached) = (Vec::new(), vec![false; self.floors.len()]);
        for first in 0..self.floors.len() {
            if std::mem::replace(&mut is_reached[first], true) {
                continue;
            }
            let (mut region, mut next) = (vec![first], 0);
            while let Some(&floor) = region.get(next) {
                let around = self.links[floor].into_iter().flatten().map(|it| it as usize);
                region.extend(around.filter(|&it| !std::mem::replace(&mut is_reached[it], true)));
                next += 1;
            }
            regions.push(region);
        }
        regions
    }

    /// The way in which one can walk farthest. Of equals, the first.
    fn yaw(&self, floor: usize) -> f32 {
        let reach = |eighths: usize| {
            let stride = self.grid.side * if eighths.is_multiple_of(2) { 1.0 } else { std::f32::consts::SQRT_2 };
            let walk = std::iter::successors(Some(floor), |&floor| self.step(floor, eighths));
            // A room's corner is farther than its walls, but no better to look at.
            (walk.count() as f32 * stride).min(MAX_VIEW) * if eighths.is_multiple_of(2) { 1.0 } else { 0.6 }
        };
        (0..8).rev().max_by_key(|&eighths| reach(eighths).round() as u32).unwrap_or(0) as f32 * 45.0
    }

    /// Where the feet go, and the yaw in degrees.
    pub fn start(&self) -> Option<(Vec3, f32)> {
        let clearances = self.clearances();
        let has_room = |floor: &usize| clearances[*floor] >= MIN_CLEARANCE;
        let worth = |&floor: &usize| match self.floors[floor] {
            Floor { is_roof: true, .. } => 1,
            Floor { is_upstairs: true, .. } => 10,
            _ => 20,
        };
        let is_large = |region: &Vec<usize>| region.len() as f32 * self.grid.side.powi(2) >= MIN_AREA;
        let regions = self.regions().into_iter().filter(|region| is_large(region) && region.iter().any(has_room));
        let region = regions.max_by_key(|region| region.iter().filter(|it| has_room(it)).map(worth).sum::<usize>())?;

        let place = |floor: usize| self.grid.middle(self.floors[floor].square);
        let mean = |axis: usize| {
            let sum: i64 = region.iter().map(|&floor| i64::from(self.floors[floor].square[axis])).sum();
            (sum / region.len() as i64) as i32
        };
        let middle = self.grid.middle([0, 1].map(mean));
        let cost = |&floor: &usize| {
            let upstairs = if self.floors[floor].is_upstairs { GOOD_CLEARANCE } else { 0.0 };
            place(floor).distance(middle) + 4.0 * (GOOD_CLEARANCE - clearances[floor]).max(0.0) + upstairs
        };
        let best = region.into_iter().filter(has_room).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        Some((Vec3::new(place(best).x, self.floors[best].height, place(best).y), self.yaw(best)))
    }
}
