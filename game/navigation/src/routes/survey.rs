//! Finds how near a walker can get to a goal that it cannot reach.

use super::query::{Halt, Query};
use crate::ground::graph::Graph;
use crate::ground::polygon::{Match, WALL};
use crate::{layout::Area, mesh::Navmesh, queue::Priority};
use parry3d::glamx::Vec3Swizzles;
use rustc_hash::{FxHashMap, FxHashSet};
use std::{cmp::Reverse, collections::BinaryHeap};

/// How far, in tiles, a survey backs away from the goal to look for a way nearer.
const RETREAT: f32 = 4.0;
/// Bounds the time of a survey, which is not spread over ticks.
const MAX_POLYGONS: usize = 3000;
/// The largest enclosure that is recognised from within: how many tiles it reaches, and its polygons.
const MAX_ENCLOSURE: f32 = 6.0;
const MAX_ENCLOSURE_POLYGONS: usize = 400;

/// Whether the walker is surely in a small enclosure without the goal's polygon.
///
/// A search from the goal would bake everything within its bounds to find that out.
pub fn is_enclosed(mesh: &mut Navmesh, query: &Query, goal: u32, effort: &mut u32) -> bool {
    let start = query.walker;
    let (mut seen, mut open) = (FxHashSet::from_iter([start.polygon]), BinaryHeap::from([Reverse((0, start.polygon))]));
    while let Some(Reverse((_, index))) = open.pop() {
        *effort += 20;
        let bounds = mesh.ground.graph.polygon(index).bounds;
        let is_far = (bounds.center() - start.at).xz().length() > MAX_ENCLOSURE * query.tile;
        let surroundings = Area::of(&bounds).grown(mesh.link_reach.max(mesh.ground.layout.cell));
        if index == goal
            || is_far
            || seen.len() > MAX_ENCLOSURE_POLYGONS
            || !mesh.need(surroundings, Priority::Searched)
        {
            return false;
        }
        let graph = &mesh.ground.graph;
        // Going toward the goal asks for the tiles that the walker will want anyway.
        for (next, _) in onward(graph, index).filter(|it| seen.insert(it.0)) {
            open.push(Reverse((graph.polygon(next).bounds.center().distance(query.goal).to_bits(), next)));
        }
    }
    true
}

/// The polygons that one leads to, and whether each takes a link.
fn onward(graph: &Graph, polygon: u32) -> impl Iterator<Item = (u32, bool)> + '_ {
    let polygon = graph.polygon(polygon);
    let walks = polygon.sides.iter().filter(|side| side.beyond != WALL).map(|side| (side.beyond, false));
    walks.chain(polygon.exits.iter().filter_map(|&exit| Some((graph.corner(exit).link?.1, true))))
}

/// Adds to `ends` the walker's polygon and others that it can walk to, each with the best point that they reach.
pub fn survey(
    mesh: &mut Navmesh,
    query: &Query,
    ends: &mut FxHashMap<u32, Match>,
    effort: &mut u32,
) -> Result<(), Halt> {
    let Query { walker, goal, tile } = *query;
    let layout = mesh.ground.layout;
    let mut best = Match { face: 0, spot: walker, gap: f32::INFINITY };
    // Whether each polygon took a link to get to, so that there may be no way back.
    let mut seen = FxHashMap::from_iter([(walker.polygon, false)]);
    // The bits of floats that are not negative sort as the floats do.
    let mut open = BinaryHeap::from([Reverse((0, walker.polygon))]);
    while let Some(Reverse((min_gap, index))) = open.pop() {
        *effort += 20;
        if f32::from_bits(min_gap) > best.gap + RETREAT * tile || seen.len() > MAX_POLYGONS {
            break;
        }
        let is_past_link = seen[&index];
        if let Some(&end) = ends.get(&index) {
            if !is_past_link || end.gap < best.gap {
                best = end;
            }
            if is_past_link {
                continue;
            } else {
                break;
            }
        }
        let bounds = mesh.ground.graph.polygon(index).bounds;
        if !mesh.need(Area::of(&bounds).grown(mesh.link_reach.max(layout.cell)), Priority::Searched) {
            query.prefetch(mesh, bounds.center(), goal);
            return Err(Halt::Unbaked);
        }
        // A link is not worth crossing to get a hair nearer.
        let reach = best.gap - if is_past_link { layout.cell } else { 0.0 };
        best = mesh.ground.match_on(index, goal, reach).unwrap_or(best);

        let graph = &mesh.ground.graph;
        for (next, is_link) in onward(graph, index) {
            let beyond = graph.polygon(next);
            if !seen.contains_key(&next) && query.allows(beyond.bounds.center()) {
                seen.insert(next, is_past_link || is_link);
                open.push(Reverse((beyond.min_gap(goal, &layout.agent).to_bits(), next)));
            }
        }
    }
    for (polygon, _) in seen.into_iter().filter(|(_, is_past_link)| !is_past_link) {
        ends.entry(polygon).or_insert(best);
    }
    Ok(())
}
