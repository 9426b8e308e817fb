//! Divides the floors into patches and traces their outlines.
//!
//! Recast's watershed can leave a hole in a patch, which `rerecast` then paves over. A patch made
//! here has one run of cells in each row, so it has no hole, and it stays within the tile.

use super::failure::too_intricate;
use super::floors::{all_floors, beside, Floor, DIRECTIONS, EAST, NORTH, WEST};
use crate::layout::{BORDER, TILE};
use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, ContourSet, RegionId};
use std::iter::successors;

/// How far, in cells, an outline may stray. Just over one turns a jagged diagonal into a line.
const OUTLINE_ERROR: f32 = 1.1;

type Point = [i64; 2];

pub fn trace(field: &mut CompactHeightfield) -> Result<ContourSet, String> {
    divide(field)?;
    let mut outlines = field.build_contours(OUTLINE_ERROR, 0, BuildContoursFlags::empty());
    for outline in &mut outlines.contours {
        if is_tangled(outline) {
            follow_cells(outline);
        }
        // Recast would take away the flagged corners on the border, and leave slivers.
        for (_, flags) in &mut outline.vertices {
            *flags = 0;
        }
    }
    outlines.contours.extend(all_floors(field).filter_map(|floor| lone_cell(field, floor)));
    Ok(outlines)
}

/// Recast traces no patch of a single cell, which would cut a narrow way that passes through it.
fn lone_cell(field: &CompactHeightfield, floor: Floor) -> Option<Contour> {
    let region = field.spans[floor.2].region;
    if region == RegionId::NONE || region.contains(RegionId::BORDER_REGION) {
        return None;
    }
    let mut neighbours = 0;
    for next in DIRECTIONS.into_iter().filter_map(|side| beside(field, floor, side)) {
        if field.spans[next.2].region == region {
            return None;
        }
        if field.spans[next.2].region != RegionId::NONE {
            neighbours += 1;
        }
    }
    // As in Recast, a corner is as high as the highest of the floors around it.
    let corner = |(side, (x, z)): (u8, (i32, i32))| {
        let around = [[side, (side + 1) % 4], [(side + 1) % 4, side]].into_iter().flat_map(|[first, second]| {
            let next = beside(field, floor, first);
            [next, next.and_then(|next| beside(field, next, second))]
        });
        let y = around.flatten().fold(field.spans[floor.2].y, |y, it| y.max(field.spans[it.2].y));
        ([(floor.0 + x) as u16, y, (floor.1 + z) as u16].into(), 0)
    };
    (neighbours > 1).then(|| Contour {
        vertices: DIRECTIONS.into_iter().zip([(0, 1), (1, 1), (1, 0), (0, 0)]).map(corner).collect(),
        region,
        area: field.areas[floor.2],
        ..Contour::default()
    })
}

fn divide(field: &mut CompactHeightfield) -> Result<(), String> {
    let mut patches = vec![0; field.spans.len()];
    let mut count = 0;
    let mut row = Vec::new();
    // Each side of the border is a patch that is not traced, so outlines have a corner wherever they meet one.
    for (x, z, index) in all_floors(field).filter(|floor| field.areas[floor.2].is_walkable()) {
        let (x, z) = (x - BORDER, z - BORDER);
        if let Some(side) = [x < 0, x >= TILE, z < 0, z >= TILE].iter().position(|&is_beyond| is_beyond) {
            patches[index] = RegionId::BORDER_REGION.bits() | (side as u16 + 1);
        }
    }
    for seed in all_floors(field) {
        if patches[seed.2] != 0 || !field.areas[seed.2].is_walkable() {
            continue;
        }
        count += 1;
        if count == RegionId::BORDER_REGION.bits() {
            return Err(too_intricate("too many patches of ground"));
        }
        let free_beside = |patches: &[u16], floor, direction| {
            beside(field, floor, direction).filter(|&to| patches[to.2] == 0 && field.areas[to.2].is_walkable())
        };
        let mut next = Some(seed);
        while let Some(start) = next {
            row.clear();
            for direction in [WEST, EAST] {
                row.extend(successors(Some(start), |&floor| free_beside(&patches, floor, direction)));
            }
            for floor in &row {
                patches[floor.2] = count;
            }
            next = row.iter().find_map(|&floor| free_beside(&patches, floor, NORTH));
        }
    }
    for (span, patch) in field.spans.iter_mut().zip(patches) {
        span.region = patch.into();
    }
    field.max_region = count.into();
    Ok(())
}

/// Straightening the walls of a thin patch can make them meet, or turn the patch inside out.
fn is_tangled(outline: &Contour) -> bool {
    let points: Vec<Point> = outline.vertices.iter().map(|(at, _)| [at.x.into(), at.z.into()]).collect();
    let edges: Vec<_> = points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| [*a, *b]).collect();
    let is_clockwise = edges.iter().map(|&[a, b]| turn([0, 0], a, b)).sum::<i64>() < 0;
    let straddles = |[a, b]: [Point; 2], [c, d]: [Point; 2]| turn(a, b, c).signum() * turn(a, b, d).signum() < 0;
    let splits = |[a, b]: [Point; 2], c: Point| {
        turn(a, b, c) == 0 && (c[0] - a[0]) * (c[0] - b[0]) + (c[1] - a[1]) * (c[1] - b[1]) < 0
    };
    let meet = |one, other: [Point; 2]| straddles(one, other) && straddles(other, one) || splits(one, other[0]);
    !is_clockwise || edges.iter().any(|&one| edges.iter().any(|&other| meet(one, other)))
}

/// Keeps every corner of the cells, and every point at which the neighbouring patch changes.
fn follow_cells(outline: &mut Contour) {
    let raw = &outline.raw_vertices;
    let point = |index: usize| [raw[index % raw.len()].0.x.into(), raw[index % raw.len()].0.z.into()];
    let matters = |&index: &usize| {
        turn(point(index + raw.len() - 1), point(index), point(index + 1)) != 0
            || raw[index].1.bits() != raw[(index + 1) % raw.len()].1.bits()
    };
    outline.vertices = (0..raw.len()).filter(matters).map(|index| (raw[index].0, 0)).collect();
}

fn turn(a: Point, b: Point, c: Point) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
