//! Finds the drops, jumps and ladders that pass over a tile.
//!
//! A link is made when the last of the tiles under its ends is baked.

mod clearance;
mod ladders;
mod ledges;
mod site;

use crate::layout::{Area, Key, Layout};
use crate::{abilities::Abilities, bake::Collider, ground::Ground, level::Ladder};
use site::Site;

/// Bounds the work for a tile, in tiles.
const MAX_REACH: f32 = 2.0;
/// The ground that a ladder which leans a little depends on, in tiles.
const LADDER_REACH: f32 = 0.9;

/// How far from either end of a link the ground matters to it.
pub fn reach(layout: &Layout, abilities: &Abilities) -> f32 {
    let ladders = if abilities.climbs_ladders { LADDER_REACH * layout.tile() } else { 0.0 };
    ledges::reach(&layout.agent, abilities).min(MAX_REACH * layout.tile()).max(ladders)
}

/// Returns where links were added that a search could not have known to wait for.
/// The colliders after the first `solid_count` are one-way floors.
pub fn add(
    ground: &mut Ground,
    key: Key,
    abilities: &Abilities,
    colliders: &[Collider],
    solid_count: usize,
    ladders: &[Ladder],
) -> Vec<Area> {
    let (area, reach) = (ground.layout.area(key), reach(&ground.layout, abilities));
    let mut site = Site { agent: ground.layout.agent, ground, area, colliders };
    ledges::add(&mut site, abilities, reach);
    site.colliders = &colliders[..solid_count];
    let linked = ladders.iter().filter_map(|ladder| ladders::add(&mut site, ladder));
    linked.filter(|area| (area.high - area.low).max_element() > reach).collect()
}
