//! Fits cells to a region that is baked at once.

use super::{collider::Collider, grid, solids};
use crate::agent::Agent;
use crate::layout::{Layout, CELLS_IN_RADIUS};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// Bounds the time and memory of a bake.
const MOST_COLUMNS: f32 = 3.3e6;

/// None if there is nothing in the region.
pub fn lay_out(colliders: &[Collider], region: Aabb, agent: Agent) -> Result<Option<Layout>, String> {
    if !region.mins.cmple(region.maxs).all() {
        return Err("The navigation region is not a valid box.".into());
    }
    // A roof just above the region still takes headroom from the floor within it.
    let mut reach = region;
    reach.maxs.y += agent.height;
    let (solids, outcome) = solids::gather(colliders, &reach);
    outcome?;
    let filled = solids.iter().map(|solid| solid.bounds).reduce(|all, one| all.merged(&one));
    let Some(bounds) = filled.and_then(|filled| filled.intersection(&region)) else { return Ok(None) };

    let size = bounds.extents();
    let fits = |&cell: &f32| {
        size.x * size.z <= MOST_COLUMNS * cell * cell
            && size.x.max(size.z) < grid::MOST_ACROSS * cell
            && size.y + agent.height <= grid::MOST_ACROSS * grid::layer(&agent, cell, 0.0)
    };
    let cell = CELLS_IN_RADIUS.into_iter().map(|cells| agent.radius / cells).find(fits).ok_or_else(|| {
        format!(
            "The level is {:.0} by {:.0} metres and {:.0} high, which is too large for the navmesh of a walker of \
             this size. Bake a smaller region.",
            size.x, size.z, size.y
        )
    })?;
    Ok(Some(Layout { agent, cell, origin: bounds.mins, region: Some(bounds) }))
}
