//! Finds the voxels on which the agent may be able to stand.
//!
//! Recast's own filters are not used for ledges and low obstacles: they reject slopes near the limit
//! on a coarse grid, and let a steep bank higher than a step pass.

use super::{failure::too_intricate, grid::Grid, solids::Solid};
use crate::{agent::Agent, layout::CELLS_IN_RADIUS};
use parry3d::math::Vector;
use rerecast::{Aabb3d, AreaType, CompactHeightfield, Heightfield, HeightfieldBuilder};
use std::iter::successors;

// Where faces meet at one height, Recast keeps the greater of these.
const LEVEL: AreaType = AreaType(3);
const SLOPE: AreaType = AreaType(2);
const STEEP: AreaType = AreaType(1);
const BLOCKED: AreaType = AreaType::NOT_WALKABLE;

/// The cosine of the steepest face that counts as level.
const LEVEL_COSINE: f32 = 0.9999;
/// Keeps a slope of just the limit from failing by rounding.
const COSINE_SLACK: f32 = 1e-5;
/// Faces whose tops are this many layers apart are at one height.
const SAME_HEIGHT: u16 = 1;

/// Recast's directions.
pub const WEST: u8 = 0;
pub const NORTH: u8 = 1;
pub const EAST: u8 = 2;
const SOUTH: u8 = 3;
pub const DIRECTIONS: [u8; 4] = [WEST, NORTH, EAST, SOUTH];

/// One floor in one column: x, z and its index in the field.
pub type Floor = (i32, i32, usize);

/// The lowest and highest points of the faces that could be stood on.
pub fn heights(solids: &[Solid], agent: &Agent) -> Option<(f32, f32)> {
    let walkable = walkable_cosine(agent);
    let floors = solids.iter().flat_map(|solid| {
        solid.triangles.iter().filter(move |corners| matches!(area_of(solid, corners, walkable), LEVEL | SLOPE))
    });
    floors.flatten().map(|it| (it.y, it.y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

pub fn find(solids: &[Solid], grid: &Grid) -> Result<CompactHeightfield, String> {
    let mut voxels = rasterize(solids, grid)?;
    voxels.filter_walkable_low_height_spans(grid.headroom);
    let mut field = voxels.into_compact(grid.headroom, grid.step.max(grid.rise)).map_err(too_intricate)?;
    cut_ledges(&mut field, grid);
    settle_areas(&mut field, grid);
    for solid in solids {
        block_inside(&mut field, solid, grid);
    }
    Ok(field)
}

pub fn floors_at(field: &CompactHeightfield, x: u16, z: u16) -> impl Iterator<Item = Floor> {
    field.cell_at(x, z).index_range().map(move |index| (x.into(), z.into(), index))
}

/// Row by row.
pub fn all_floors(field: &CompactHeightfield) -> impl Iterator<Item = Floor> + '_ {
    (0..field.height).flat_map(move |z| (0..field.width).flat_map(move |x| floors_at(field, x, z)))
}

pub fn beside(field: &CompactHeightfield, (x, z, index): Floor, direction: u8) -> Option<Floor> {
    field.spans[index].con(direction).map(|link| field.con_indices(x, z, direction, link))
}

fn rasterize(solids: &[Solid], grid: &Grid) -> Result<Heightfield, String> {
    let aabb = Aabb3d { min: grid.bounds.mins.to_array().into(), max: grid.bounds.maxs.to_array().into() };
    let mut voxels =
        HeightfieldBuilder { aabb, cell_size: grid.cell, cell_height: grid.layer }.build().map_err(too_intricate)?;
    let walkable = walkable_cosine(&grid.agent);
    let mut faces: Vec<_> = solids
        .iter()
        .flat_map(|solid| solid.triangles.iter().map(move |corners| (area_of(solid, corners, walkable), corners)))
        .collect();
    // In any other order, a floor passes its area on to a steep face that rises out of it.
    // From the top down, each face goes to the head of Recast's list for its column.
    faces.sort_by(|a, b| b.0 .0.cmp(&a.0 .0).then(b.1[0].y.total_cmp(&a.1[0].y)));
    for (area, corners) in faces {
        let corners = corners.map(|corner| corner.to_array().into());
        voxels.rasterize_triangle(corners, area, SAME_HEIGHT).map_err(too_intricate)?;
    }
    Ok(voxels)
}

pub fn walkable_cosine(agent: &Agent) -> f32 {
    agent.slope_limit.to_radians().cos() - COSINE_SLACK
}

fn area_of(solid: &Solid, &[a, b, c]: &[Vector; 3], walkable: f32) -> AreaType {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let is_underside = solid.inside.as_ref().is_some_and(|it| normal.dot(a - it.middle) * normal.y < -1e-3);
    match normal.y.abs() {
        _ if is_underside => BLOCKED,
        cosine if cosine < walkable => STEEP,
        cosine if cosine < LEVEL_COSINE => SLOPE,
        _ => LEVEL,
    }
}

/// A slope may rise by more than a step from cell to cell. Nothing else may.
fn cut_ledges(field: &mut CompactHeightfield, grid: &Grid) {
    if grid.rise <= grid.step {
        return;
    }
    let is_ledge = |from: usize, to: usize| {
        field.spans[from].y.abs_diff(field.spans[to].y) > grid.step
            && field.areas[from] != SLOPE
            && field.areas[to] != SLOPE
    };
    let ledges: Vec<_> = all_floors(field)
        .flat_map(|floor| DIRECTIONS.map(|direction| (floor, direction)))
        .filter(|&(floor, direction)| beside(field, floor, direction).is_some_and(|to| is_ledge(floor.2, to.2)))
        .collect();
    for ((_, _, index), direction) in ledges {
        field.spans[index].set_con(direction, None);
    }
}

/// Leaves each floor either walkable or blocked.
fn settle_areas(field: &mut CompactHeightfield, grid: &Grid) {
    let highest = ((grid.top - grid.bounds.mins.y) / grid.layer).ceil() as u16 + 1;
    let mut areas = vec![BLOCKED; field.areas.len()];
    for floor @ (_, _, index) in all_floors(field) {
        if field.spans[index].y <= highest && (field.areas[index] != STEEP || is_stepped_over(field, floor, grid)) {
            areas[index] = LEVEL;
        }
    }
    field.areas = areas;
}

/// A bevel or a pipe is too steep to stand on, but is narrow and no higher than a step.
fn is_stepped_over(field: &CompactHeightfield, steep: Floor, grid: &Grid) -> bool {
    [[WEST, EAST], [NORTH, SOUTH]].into_iter().any(|directions| {
        let (mut lowest, mut highest) = (u16::MAX, 0);
        let has_ground_on_both_sides = directions.into_iter().all(|direction| {
            let way = successors(Some(steep), |&floor| beside(field, floor, direction));
            way.take(2 * usize::from(CELLS_IN_RADIUS) + 1).any(|(_, _, index)| {
                lowest = lowest.min(field.spans[index].y);
                highest = highest.max(field.spans[index].y);
                field.areas[index] != STEEP
            })
        });
        has_ground_on_both_sides && highest - lowest <= grid.step
    })
}

/// Only surfaces become voxels, so a large solid would be a room.
fn block_inside(field: &mut CompactHeightfield, solid: &Solid, grid: &Grid) {
    let Some(inside) = &solid.inside else { return };
    let first = (solid.bounds.mins - grid.bounds.mins) / grid.cell;
    let end = ((solid.bounds.maxs - grid.bounds.mins) / grid.cell).ceil();
    let waists = [first.y, end.y].map(|cells| (cells * grid.cell - grid.agent.height / 2.0) / grid.layer);
    let (lowest, highest) = (waists[0] as u16, waists[1] as u16);
    for z in first.z as u16..(end.z as u16).min(field.height) {
        for x in first.x as u16..(end.x as u16).min(field.width) {
            let column = field.cell_at(x, z).index_range();
            let below = field.spans[column.clone()].partition_point(|span| span.y < lowest);
            for index in column.skip(below).take_while(|&index| field.spans[index].y <= highest) {
                let up = f32::from(field.spans[index].y) * grid.layer + grid.agent.height / 2.0;
                let waist = grid.bounds.mins
                    + Vector::new((f32::from(x) + 0.5) * grid.cell, up, (f32::from(z) + 0.5) * grid.cell);
                if solid.bounds.contains_local_point(waist) && inside.shape.contains_point(&inside.pose, waist) {
                    field.areas[index] = BLOCKED;
                }
            }
        }
    }
}
