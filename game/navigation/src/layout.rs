//! How the level is cut into cells and tiles.

use crate::agent::Agent;
use parry3d::bounding_volume::Aabb;
use parry3d::glamx::{Vec2, Vec3Swizzles};
use parry3d::math::Vector;
use serde::{Deserialize, Serialize};

/// The side of a tile, in cells.
pub const TILE: i32 = 48;
/// How many cells beyond a tile are baked with it, so that it agrees with its neighbours.
pub const BORDER: i32 = 6;
/// Beyond this distance from the origin, `f32` is coarser than a voxel.
pub const MAX_COORDINATE: f32 = 1e6;
/// A whole number keeps the mesh exactly one radius from the walls.
pub const CELLS_IN_RADIUS: u16 = 3;

/// The place of a tile, along X and Z. A tile spans every height.
pub type Key = (i32, i32);

pub fn is_sane(point: Vector) -> bool {
    point.abs().cmplt(Vector::splat(MAX_COORDINATE)).all()
}

/// A rectangle in the XZ plane.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Area {
    #[serde(with = "crate::as_floats")]
    pub low: Vec2,
    #[serde(with = "crate::as_floats")]
    pub high: Vec2,
}

impl Area {
    pub fn between(one: Vector, other: Vector) -> Self {
        Self { low: one.min(other).xz(), high: one.max(other).xz() }
    }

    pub fn around(point: Vector, reach: f32) -> Self {
        Self::between(point, point).grown(reach)
    }

    pub fn of(bounds: &Aabb) -> Self {
        Self { low: bounds.mins.xz(), high: bounds.maxs.xz() }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn merged(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn touches(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    pub fn column(self) -> Aabb {
        Aabb::new(
            Vector::new(self.low.x, -MAX_COORDINATE, self.low.y),
            Vector::new(self.high.x, MAX_COORDINATE, self.high.y),
        )
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Layout {
    pub agent: Agent,
    /// The width of a voxel.
    pub cell: f32,
}

impl Layout {
    pub fn new(agent: Agent) -> Self {
        Self { agent, cell: agent.radius / f32::from(CELLS_IN_RADIUS) }
    }

    /// The side of a tile.
    pub fn tile(&self) -> f32 {
        TILE as f32 * self.cell
    }

    /// The corner of a cell. Every tile gets the very same number for it.
    pub fn place(&self, x: i32, z: i32) -> Vec2 {
        Vec2::new(x as f32, z as f32) * self.cell
    }

    pub fn area(&self, (x, z): Key) -> Area {
        Area { low: self.place(x * TILE, z * TILE), high: self.place((x + 1) * TILE, (z + 1) * TILE) }
    }

    pub fn key(&self, point: Vec2) -> Key {
        let point = point.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE));
        let tiles = (point / self.tile()).floor();
        (tiles.x as i32, tiles.y as i32)
    }

    pub fn keys(&self, area: Area) -> impl Iterator<Item = Key> {
        let (first, last) = (self.key(area.low), self.key(area.high));
        (first.1..last.1 + 1).flat_map(move |z| (first.0..last.0 + 1).map(move |x| (x, z)))
    }
}
