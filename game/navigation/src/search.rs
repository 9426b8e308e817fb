//! The way from every corner of an island to one point on it.
//!
//! This is Theta* without a heuristic: a corner leads to where its neighbour leads if it can see that
//! far, so ways bend only where something is in the way.

use crate::mesh::{Navmesh, Spot};
use std::{cmp::Reverse, collections::BinaryHeap};

/// How a corner gets to the point that was searched from.
#[derive(Clone, Copy, Default)]
pub struct Way {
    pub length: f32,
    /// The corner to walk straight at, or none if the point itself is in sight.
    pub next: Option<u16>,
}

/// Rewrites the ways of the island that `source` is on.
pub fn search(mesh: &Navmesh, source: Spot, ways: &mut [Way]) {
    for &corner in &mesh.islands[mesh.island_of(source.polygon)] {
        ways[corner as usize] = Way { length: f32::INFINITY, next: None };
    }
    let place = |corner: u16| mesh.corners[corner as usize].at;
    let mut is_settled = vec![false; ways.len()];
    // The bits of floats that are not negative sort as the floats do.
    let mut open = BinaryHeap::new();
    for &corner in mesh.polygons[source.polygon as usize].corners() {
        ways[corner as usize].length = place(corner).distance(source.at);
        open.push(Reverse((ways[corner as usize].length.to_bits(), corner)));
    }
    while let Some(Reverse((_, corner))) = open.pop() {
        if std::mem::replace(&mut is_settled[corner as usize], true) {
            continue;
        }
        let Way { length, next } = ways[corner as usize];
        let (bend, rest) = next.map_or((source.at, 0.0), |next| (place(next), ways[next as usize].length));
        for &polygon in &mesh.corners[corner as usize].polygons {
            for &neighbour in mesh.polygons[polygon as usize].corners() {
                let from = Spot { at: place(neighbour), polygon };
                let known = &mut ways[neighbour as usize];
                let straight = Way { length: from.at.distance(bend) + rest, next };
                if is_settled[neighbour as usize] || straight.length >= known.length {
                    continue;
                }
                let is_in_sight = next.map_or_else(|| mesh.sees(from, source), |next| mesh.sees_corner(from, next));
                let bent = Way { length: from.at.distance(place(corner)) + length, next: Some(corner) };
                let way = if is_in_sight { straight } else { bent };
                if way.length < known.length {
                    *known = way;
                    open.push(Reverse((way.length.to_bits(), neighbour)));
                }
            }
        }
    }
}
