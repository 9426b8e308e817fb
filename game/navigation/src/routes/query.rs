//! One walker's query of a search, and its bounds.

use crate::{ground::polygon::Spot, layout::Area, mesh::Navmesh, queue::Priority};
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;
use serde::{Deserialize, Serialize};

/// The work allowed in a tick. One is about the time that a sight line takes to cross a polygon.
const MAX_EFFORT: u32 = 30_000;
/// Past this much work in a tick, the rest is kept for walkers that have no way yet.
pub const MAX_REFINING_EFFORT: u32 = MAX_EFFORT / 4;
/// How far, in tiles, a search strays from the line between the walker and the goal.
const DETOUR: f32 = 12.0;
/// How many tiles are asked for ahead of a search that is held up.
const AHEAD: u8 = 6;

/// Why a search cannot go on for now.
#[derive(Clone, Copy, PartialEq)]
pub enum Halt {
    Unbaked,
    OutOfBudget,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Query {
    pub walker: Spot,
    #[serde(with = "crate::as_floats")]
    pub goal: Vector,
    /// The side of a tile.
    pub tile: f32,
}

impl Query {
    pub fn check(&self, effort: u32) -> Result<(), Halt> {
        if effort < MAX_EFFORT {
            Ok(())
        } else {
            Err(Halt::OutOfBudget)
        }
    }

    pub fn detour(&self) -> f32 {
        DETOUR * self.tile
    }

    pub fn allows(&self, point: Vector) -> bool {
        let (offset, along) = ((point - self.goal).xz(), (self.walker.at - self.goal).xz());
        let part = (offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        (offset - along * part).length_squared() <= self.detour().powi(2)
    }

    /// Asks for the tiles that a search is likely to need next, so that baking need not wait for another call.
    pub fn prefetch(&self, mesh: &mut Navmesh, from: Vector, to: Vector) {
        for tiles in 1..=AHEAD {
            let point = from.move_towards(to, f32::from(tiles) * self.tile);
            mesh.need(Area::around(point, self.tile / 2.0), Priority::Prefetch);
        }
    }
}
