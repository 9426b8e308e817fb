//! From shapes to the polygons of one tile, by way of Recast's voxels.

mod collider;
mod erosion;
mod face;
mod failure;
mod fit;
mod floors;
mod grid;
mod outlines;
mod solids;

pub use collider::Collider;

use crate::layout::{Key, Layout, BORDER};
use failure::too_intricate;
use grid::Grid;
use parry3d::math::Vector;
use rerecast::{DetailNavmesh, PolygonNavmesh};
use solids::Solid;
use std::panic;

const MAX_SIDES: usize = 6;
/// How far apart, in cells, the height of the ground within a polygon is sampled.
const HEIGHT_SAMPLING: f32 = 6.0;
/// How far the mesh may stray from the sampled ground, as a part of the agent's height.
const HEIGHT_ERROR: f32 = 0.06;

/// A convex polygon that is not yet part of a mesh.
pub struct Patch {
    /// The start of each side, and the patch of the same tile that lies beyond it.
    pub outline: Vec<(Vector, Option<u16>)>,
    pub faces: Vec<[Vector; 3]>,
}

/// What could be baked of a tile, and what went wrong.
pub fn tile(colliders: &[Collider], layout: &Layout, key: Key) -> (Vec<Patch>, Result<(), String>) {
    let column = layout.area(key).grown(BORDER as f32 * layout.cell).column();
    // Recast indexes fixed buffers, which freak geometry could overrun. That must not end the game.
    let attempt = panic::AssertUnwindSafe(|| {
        let (solids, outcome) = solids::gather(colliders, &column);
        let patches = match floors::heights(&solids, &layout.agent) {
            Some(heights) => build(&solids, &Grid::new(layout, key, heights)?, layout)?,
            None => Vec::new(),
        };
        Ok((patches, outcome))
    });
    let baked = panic::catch_unwind(attempt).unwrap_or_else(|_| Err(too_intricate("Recast gave up")));
    baked.unwrap_or_else(|error| (Vec::new(), Err(error)))
}

fn build(solids: &[Solid], grid: &Grid, layout: &Layout) -> Result<Vec<Patch>, String> {
    let mut floors = floors::find(solids, grid)?;
    erosion::erode(&mut floors, solids, grid);
    let outlines = outlines::trace(&mut floors)?;
    let polygons = outlines.into_polygon_mesh(MAX_SIDES as u16).map_err(too_intricate)?;
    let detail = DetailNavmesh::new(&polygons, &floors, grid.cell * HEIGHT_SAMPLING, grid.agent.height * HEIGHT_ERROR)
        .map_err(too_intricate)?;

    let place = |index: u16| {
        let voxel = polygons.vertices[index as usize];
        let flat = layout.place(grid.first.x + i32::from(voxel.x), grid.first.y + i32::from(voxel.z));
        Vector::new(flat.x, grid.bounds.mins.y + f32::from(voxel.y) * grid.layer, flat.y)
    };
    let parts = polygons.polygons().zip(polygons.polygon_neighbors.chunks_exact(MAX_SIDES)).zip(&detail.meshes);
    let patches = parts.map(|((corners, beyond), part)| {
        let beyond = beyond.iter().map(|&it| (it != PolygonNavmesh::NO_CONNECTION).then_some(it));
        let points = &detail.vertices[part.base_vertex_index as usize..];
        let triangles = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        Patch {
            outline: corners.map(place).zip(beyond).collect(),
            faces: triangles.iter().map(|it| it.map(|index| points[index as usize].to_array().into())).collect(),
        }
    });
    Ok(patches.collect())
}
