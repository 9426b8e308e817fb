//! From shapes to polygons, by way of Recast's voxels.

mod floors;
mod grid;
mod outlines;
mod solids;

use crate::mesh::{Navmesh, MOST_SIDES};
use grid::Grid;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::shape::SharedShape;
use rerecast::DetailNavmesh;
use solids::Solid;
use std::{fmt::Display, panic};

/// How far apart, in cells, the height of the ground within a polygon is sampled.
const HEIGHT_SAMPLING: f32 = 6.0;
/// How far the mesh may stray from the sampled ground, as a part of the agent's height.
const HEIGHT_ERROR: f32 = 0.06;

/// The body that a navmesh is baked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    /// How far routes keep from walls and drops.
    pub radius: f32,
    /// The lowest roof that routes pass under.
    pub height: f32,
    /// The highest ledge that routes cross, up or down.
    pub step_offset: f32,
    /// The steepest slope that routes use, in degrees.
    pub slope_limit: f32,
}

impl Agent {
    fn check(&self) -> Result<(), String> {
        let sizes = 0.01..=100.0;
        if !sizes.contains(&self.radius) || !sizes.contains(&self.height) {
            Err("The radius and height of a walker must be between 0.01 and 100 metres.".into())
        } else if !(0.0..=self.height).contains(&self.step_offset) {
            Err("The step offset of a walker must be between zero and its height.".into())
        } else if !(0.0..=90.0).contains(&self.slope_limit) {
            Err("The slope limit of a walker must be between 0 and 90 degrees.".into())
        } else {
            Ok(())
        }
    }
}

impl Navmesh {
    /// Finds the ground within `region` that `agent` can walk on.
    ///
    /// Meshes are two-sided, and no floor is left inside a convex solid. Solids and triangles that
    /// are not finite are left out. A level without ground gives the empty mesh.
    ///
    /// # Errors
    ///
    /// A sentence for the level's designer, if the agent makes no sense, a shape is of an unknown
    /// kind, or the level is too large or too intricate.
    pub fn bake(solids: &[(SharedShape, Pose)], region: Aabb, agent: Agent) -> Result<Self, String> {
        agent.check()?;
        if !region.mins.cmple(region.maxs).all() {
            return Err("The navigation region is not a valid box.".into());
        }
        // A roof just above the region still takes headroom from the floor within it.
        let mut reach = region;
        reach.maxs.y += agent.height;
        let solids = solids::gather(solids, &reach)?;
        let filled = solids.iter().map(|solid| solid.bounds).reduce(|all, one| all.merged(&one));
        let Some(bounds) = filled.and_then(|filled| filled.intersection(&region)) else {
            return Ok(Self::default());
        };
        let grid = Grid::new(bounds, agent)?;
        // Recast indexes fixed buffers, which freak geometry could overrun. That must not end the game.
        panic::catch_unwind(panic::AssertUnwindSafe(|| build(&solids, &grid)))
            .unwrap_or_else(|_| Err(too_intricate("Recast gave up")))
    }
}

fn build(solids: &[Solid], grid: &Grid) -> Result<Navmesh, String> {
    let mut floors = floors::find(solids, grid)?;
    let outlines = outlines::trace(&mut floors)?;
    let polygons = outlines.into_polygon_mesh(MOST_SIDES as u16).map_err(too_intricate)?;
    let detail = DetailNavmesh::new(&polygons, &floors, grid.cell * HEIGHT_SAMPLING, grid.agent.height * HEIGHT_ERROR)
        .map_err(too_intricate)?;
    Ok(Navmesh::new(&polygons, &detail, grid.agent))
}

fn too_intricate(cause: impl Display) -> String {
    format!("The level is too intricate for a navmesh ({cause}). Simplify its colliders or bake a smaller region.")
}
