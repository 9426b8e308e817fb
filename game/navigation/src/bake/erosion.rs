//! Keeps the floors a radius from walls and drops, except where that would close a way that the agent fits through.

use super::fit::{Fit, Fitter};
use super::floors::{all_floors, beside, Floor, DIRECTIONS};
use super::{grid::Grid, solids::Solid};
use crate::layout::{BORDER, CELLS_IN_RADIUS, TILE};
use parry3d::glamx::IVec2;
use rerecast::{AreaType, CompactHeightfield};

pub fn erode(field: &mut CompactHeightfield, solids: &[Solid], grid: &Grid) {
    let floors = field.areas.clone();
    let is_low = |index: usize| u16::from(field.spans[index].height()) < grid.ample_headroom;
    let high: Vec<_> =
        (0..floors.len()).map(|it| if is_low(it) { AreaType::NOT_WALKABLE } else { floors[it] }).collect();
    let inland = eroded(field, &floors);
    let open = if high == floors { inland.clone() } else { eroded(field, &high) };
    field.areas = floors;

    // The outermost cells cannot be judged, as what lies beyond them is unknown. They hold on to what leads to them.
    let margin = i32::from(CELLS_IN_RADIUS);
    let judged = margin..TILE + 2 * BORDER - margin;
    let mut kept: Vec<_> = field.areas.iter().map(|it| it.is_walkable()).collect();
    let (mut fitter, mut blocked, mut fringe, mut last_resort) = (None, Vec::new(), Vec::new(), Vec::new());
    for floor @ (x, z, index) in all_floors(field) {
        let cell = IVec2::new(x, z);
        if !kept[index] || open[index] || !judged.contains(&x) || !judged.contains(&z) {
            continue;
        }
        let cells = IVec2::new(field.width.into(), field.height.into());
        match fitter.get_or_insert_with(|| Fitter::new(solids, grid, cells)).fit(cell, field.spans[index].y) {
            Fit::Free | Fit::Brink if inland[index] => {}
            Fit::Tight | Fit::Brink => last_resort.push(floor),
            Fit::Free => fringe.push(floor),
            Fit::Blocked => {
                kept[index] = false;
                blocked.push(floor);
            }
        }
    }
    part_corners(field, &mut kept, &blocked);
    fringe.retain(|floor| kept[floor.2]);
    last_resort.retain(|floor| kept[floor.2]);

    let mut left = fringe.clone();
    // These go first, so that what stays is on the plank and off the wall wherever it can be.
    peel(field, &mut kept, &mut last_resort);
    left.extend(last_resort);
    for _ in 0..CELLS_IN_RADIUS {
        peel(field, &mut kept, &mut left);
    }
    widen(field, &mut kept, &left, &fringe);
    for (area, _) in field.areas.iter_mut().zip(kept).filter(|it| !it.1) {
        *area = AreaType::NOT_WALKABLE;
    }
}

/// Which of `areas` are at least a radius from their edge.
fn eroded(field: &mut CompactHeightfield, areas: &[AreaType]) -> Vec<bool> {
    field.areas.copy_from_slice(areas);
    field.erode_walkable_area(CELLS_IN_RADIUS);
    field.areas.iter().map(|it| it.is_walkable()).collect()
}

/// Takes away floors that meet only at a corner, between two that are blocked. Routes would slip through there.
fn part_corners(field: &CompactHeightfield, kept: &mut [bool], blocked: &[Floor]) {
    let mut pinched = Vec::new();
    for &floor in blocked {
        let around = DIRECTIONS.map(|side| beside(field, floor, side).filter(|it| kept[it.2]));
        for side in DIRECTIONS {
            let hand = (side + 1) % 4;
            let (Some(one), Some(other)) = (around[usize::from(side)], around[usize::from(hand)]) else { continue };
            if beside(field, one, hand).is_some_and(|it| !kept[it.2]) {
                pinched.extend([one, other]);
            }
        }
    }
    for floor in pinched {
        kept[floor.2] = false;
    }
}

/// Takes a layer off `left` from each side in turn. What stays is the middle of doorways, planks and small tops.
fn peel(field: &CompactHeightfield, kept: &mut [bool], left: &mut Vec<Floor>) {
    for side in DIRECTIONS {
        let peeled: Vec<_> = left.iter().filter(|&&floor| can_peel(field, kept, floor, side)).collect();
        for floor in peeled {
            kept[floor.2] = false;
        }
        left.retain(|floor| kept[floor.2]);
    }
}

/// A line one cell wide has no room for a straight route, so it gets back its neighbours in the fringe.
fn widen(field: &CompactHeightfield, kept: &mut [bool], left: &[Floor], fringe: &[Floor]) {
    let mut is_fringe = vec![false; kept.len()];
    for floor in fringe {
        is_fringe[floor.2] = true;
    }
    for &floor in left {
        for side in DIRECTIONS {
            let Some(next) = beside(field, floor, side).filter(|it| is_fringe[it.2] || kept[it.2]) else { continue };
            kept[next.2] = true;
            if let Some(diagonal) = beside(field, next, (side + 1) % 4).filter(|it| is_fringe[it.2]) {
                kept[diagonal.2] = true;
            }
        }
    }
}

/// Whether a floor is bare on one side, and its neighbours stay joined without it.
fn can_peel(field: &CompactHeightfield, kept: &[bool], floor: Floor, side: u8) -> bool {
    let next = |from: Floor, direction: u8| beside(field, from, direction % 4).filter(|it| kept[it.2]);
    if next(floor, side).is_some() {
        return false;
    }
    let Some(behind) = next(floor, side + 2) else { return false };
    [side + 1, side + 3].into_iter().all(|hand| match next(floor, hand) {
        Some(neighbour) => next(neighbour, side + 2).is_some_and(|corner| Some(corner) == next(behind, hand)),
        None => true,
    })
}
