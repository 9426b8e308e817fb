//! Chooses the voxels of a tile.

use crate::agent::Agent;
use crate::layout::{Key, Layout, BORDER, TILE};
use parry3d::glamx::IVec2;
use parry3d::{bounding_volume::Aabb, math::Vector};

/// Recast counts layers in 16 bits.
const MAX_LAYERS: f32 = 65_000.0;
/// Recast counts headroom in 8 bits, which must hold ample headroom.
const MAX_HEADROOM: f32 = 250.0;
/// With fewer layers than this in the agent's height, a mesh is useless.
const MIN_HEADROOM: f32 = 8.0;
/// How much nearer to each other than its height, in radii, a floor and a roof can be within two cells of a capsule's axis.
const ROUNDED: f32 = 0.7;
/// How much more than its height, in radii, a capsule needs between a floor and a roof that both slope by 45°.
const SLANTED: f32 = 0.83;

pub struct Grid {
    pub agent: Agent,
    /// What is turned into voxels.
    pub bounds: Aabb,
    /// The first cell, counted from the origin. The tile itself starts `BORDER` cells in.
    pub first: IVec2,
    /// No floor is above this height.
    pub top: f32,
    /// The width of a voxel.
    pub cell: f32,
    /// The height of a voxel.
    pub layer: f32,
    /// With fewer layers than this over a floor, the agent surely does not fit.
    pub headroom: u16,
    /// With this many it surely does, even where a slope or a step lifts it.
    pub ample_headroom: u16,
    /// The step offset in layers.
    pub step: u16,
    /// How many layers the steepest walkable slope rises from one cell to the next.
    pub rise: u16,
}

impl Grid {
    /// For floors between two heights.
    pub fn new(layout: &Layout, key: Key, (lowest, highest): (f32, f32)) -> Result<Self, String> {
        let Layout { agent, cell } = *layout;
        let rise = rise(&agent, cell);
        let ample = ample_headroom(&agent, cell);
        let corner = IVec2::from(key) * TILE;
        let (first, end) = (corner - BORDER, corner + TILE + BORDER);
        // A bevel, which is no floor itself, may be a step above or below one.
        let (bottom, top) = (lowest - agent.step_offset, highest + agent.step_offset);

        let layer = layer(&agent, cell, (top - bottom + ample) / MAX_LAYERS);
        let (low, high) = (layout.place(first.x, first.y), layout.place(end.x, end.y));
        if layer * MIN_HEADROOM > agent.height {
            return Err(format!(
                "The floors near x = {:.0}, z = {:.0} span {:.0} metres of height, which is too large for a navmesh.",
                low.x,
                low.y,
                top - bottom
            ));
        }
        // Tiles share their layers. An odd part of one keeps floors at round heights off the edge between two.
        let base = ((bottom / layer).floor() - 1.37) * layer;
        Ok(Self {
            agent,
            bounds: Aabb::new(Vector::new(low.x, base, low.y), Vector::new(high.x, top + ample, high.y)),
            first,
            top,
            cell,
            layer,
            headroom: ((agent.height - ROUNDED * agent.radius).max(agent.height / 2.0) / layer).ceil() as u16,
            ample_headroom: (ample / layer).ceil() as u16,
            step: (agent.step_offset / layer + 1e-3) as u16,
            rise: (rise / layer) as u16 + 2,
        })
    }
}

/// The height of a voxel, which is no less than `min_height`.
fn layer(agent: &Agent, cell: f32, min_height: f32) -> f32 {
    let thinnest = (ample_headroom(agent, cell) / MAX_HEADROOM).max(min_height);
    // With a whole number of layers in a step, a ledge of just that height never rounds to more.
    let step = (agent.step_offset / thinnest).floor();
    if step > 0.0 {
        agent.step_offset / step
    } else {
        thinnest
    }
}

fn ample_headroom(agent: &Agent, cell: f32) -> f32 {
    agent.height + agent.step_offset.max(rise(agent, cell)) + SLANTED * agent.radius.min(agent.height / 2.0)
}

fn rise(agent: &Agent, cell: f32) -> f32 {
    (cell * agent.slope_limit.to_radians().tan().abs()).min(agent.height / 2.0)
}
