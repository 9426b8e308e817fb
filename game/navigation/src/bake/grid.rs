//! Chooses the size of the voxels.

use super::Agent;
use parry3d::{bounding_volume::Aabb, math::Vector};

/// Bounds the time and memory of a bake.
const MOST_COLUMNS: f32 = 3.3e6;
/// Recast counts columns along a side, and layers, in 16 bits.
const MOST_ACROSS: f32 = 65_000.0;
/// Recast counts headroom in 8 bits, which must hold the agent's height on top of a step.
const MOST_HEADROOM: f32 = 250.0;
/// From fine to coarse. Whole numbers keep exactly one radius from the walls.
const CELLS_IN_RADIUS: [f32; 4] = [3.0, 2.0, 1.0, 0.5];

pub struct Grid {
    pub agent: Agent,
    /// What is turned into voxels.
    pub bounds: Aabb,
    /// Ground above this height is outside the region.
    pub top: f32,
    /// The width of a voxel.
    pub cell: f32,
    /// The height of a voxel.
    pub layer: f32,
    /// The agent's radius in cells.
    pub radius: u16,
    /// The agent's height in layers.
    pub headroom: u16,
    /// The step offset in layers.
    pub step: u16,
    /// How many layers the steepest walkable slope rises from one cell to the next.
    pub rise: u16,
}

impl Grid {
    pub fn new(mut bounds: Aabb, agent: Agent) -> Result<Self, String> {
        let size = bounds.extents();
        let too_large = || {
            format!(
                "The level is {:.0} by {:.0} metres and {:.0} high, which is too large for the navmesh of a walker \
                 of this size. Bake a smaller region.",
                size.x, size.z, size.y
            )
        };
        let fits = |cell: f32| size.x * size.z <= MOST_COLUMNS * cell * cell && size.x.max(size.z) < MOST_ACROSS * cell;
        let cells = CELLS_IN_RADIUS.into_iter().find(|cells| fits(agent.radius / cells)).ok_or_else(too_large)?;
        let cell = agent.radius / cells;

        let rise = (cell * agent.slope_limit.to_radians().tan().abs()).min(agent.height / 2.0);
        let thinnest = (agent.height + agent.step_offset.max(rise)) / MOST_HEADROOM;
        // With a whole number of layers in a step, a ledge of just that height never rounds to more.
        let step = (agent.step_offset / thinnest).floor();
        let layer = if step > 0.0 { agent.step_offset / step } else { thinnest };
        if size.y + agent.height > MOST_ACROSS * layer {
            return Err(too_large());
        }

        let top = bounds.maxs.y;
        // An odd part of a layer, so that floors at round heights do not lie on the edge between two.
        bounds.mins.y -= 1.37 * layer;
        bounds.maxs = (bounds.maxs + Vector::Y * agent.height).max(bounds.mins + cell);
        Ok(Self {
            agent,
            bounds,
            top,
            cell,
            layer,
            radius: cells.ceil() as u16,
            headroom: (agent.height / layer).ceil() as u16,
            step: step as u16,
            rise: (rise / layer) as u16 + 2,
        })
    }
}
