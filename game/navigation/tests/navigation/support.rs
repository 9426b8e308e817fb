//! Solids to build levels from, and the motor's view of them.

use parry3d::bounding_volume::BoundingVolume;
use surefoot_motor::{Kind, Obstacle, ObstacleId, Settings, Shape, Surroundings};

pub use parry3d::math::{Pose, Rotation, Vector};
pub use parry3d::{bounding_volume::Aabb, glamx::vec3, shape::SharedShape};
pub use surefoot_navigation::{Agent, Hint, Navmesh, Routes};

pub type Solid = (SharedShape, Pose);

pub const AGENT: Agent = Agent { radius: 0.35, height: 1.8, step_offset: 0.3, slope_limit: 45.0 };
pub const EVERYWHERE: Aabb = Aabb { mins: Vector::splat(f32::NEG_INFINITY), maxs: Vector::INFINITY };
/// On either side of whatever a test puts on the [`floor`].
pub const WEST: Vector = vec3(-6.0, 0.0, 0.0);
pub const EAST: Vector = vec3(6.0, 0.0, 0.0);

pub const TICK: f32 = 1.0 / 60.0;
pub const SPEED: f32 = 4.0;
pub const ARRIVED: f32 = 0.15;

pub fn block(mins: [f32; 3], maxs: [f32; 3]) -> Solid {
    let bounds = Aabb::new(mins.into(), maxs.into());
    let half = bounds.half_extents();
    (SharedShape::cuboid(half.x, half.y, half.z), Pose::from_translation(bounds.center()))
}

/// Sixteen metres square, with its top at zero.
pub fn floor() -> Solid {
    block([-8.0, -1.0, -8.0], [8.0, 0.0, 8.0])
}

pub fn turned(solids: &[Solid], turn: Rotation) -> Vec<Solid> {
    solids.iter().map(|(shape, pose)| (shape.clone(), Pose::from_rotation(turn) * *pose)).collect()
}

pub fn settings(Agent { radius, height, step_offset, slope_limit }: Agent) -> Settings {
    Settings { radius, height, step_offset, slope_limit, ..Settings::default() }
}

pub fn length(path: &[Vector]) -> f32 {
    path.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

pub struct World(Vec<(Shape, Pose, Aabb)>);

impl World {
    pub fn new(solids: &[Solid]) -> Self {
        Self(solids.iter().map(|(shape, pose)| (Shape::new(shape.clone()), *pose, shape.compute_aabb(pose))).collect())
    }
}

impl Surroundings for World {
    fn near(&mut self, region: Aabb, visit: &mut dyn FnMut(Obstacle<'_>)) {
        for (index, (shape, pose, _)) in self.0.iter().enumerate().filter(|(_, it)| it.2.intersects(&region)) {
            let id = ObstacleId(index as u64);
            visit(Obstacle { id, kind: Kind::Fixed, shape, pose: *pose, previous_pose: *pose });
        }
    }

    fn pose_of(&mut self, id: ObstacleId) -> Option<Pose> {
        Some(self.0[id.0 as usize].1)
    }
}
