//! Levels, and a capsule that follows the routes through them.

use parry3d::bounding_volume::BoundingVolume;
use surefoot_motor::{Kind, Motor, Obstacle, ObstacleId, Settings, Shape, State, Surroundings};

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

pub struct Level {
    pub mesh: Navmesh,
    world: World,
    agent: Agent,
}

impl Level {
    pub fn new(solids: &[Solid]) -> Self {
        Self::baked_for(AGENT, solids)
    }

    pub fn baked_for(agent: Agent, solids: &[Solid]) -> Self {
        let mesh = Navmesh::bake(solids, EVERYWHERE, agent).unwrap();
        Self { mesh, world: World::new(solids), agent }
    }

    pub fn routes(&self, goal: Vector) -> Routes {
        let mut routes = Routes::default();
        routes.lead_to(&self.mesh, goal);
        routes
    }

    pub fn first_corner(&self, feet: Vector, goal: Vector) -> Option<Vector> {
        self.routes(goal).next_corner(&self.mesh, feet, &mut Hint::default())
    }

    /// Where the feet are on each tick until the routes end. Being led without ever getting there fails the test.
    pub fn follow(&mut self, routes: &Routes, start: Vector) -> Vec<Vector> {
        let settings = settings(self.agent);
        let (mut motor, mut state, mut hint) = (Motor::default(), State::at(start), Hint::default());
        let mut path = vec![start];
        for _ in 0..3000 {
            let Some(corner) = routes.next_corner(&self.mesh, state.feet, &mut hint) else { return path };
            let ahead = (corner - state.feet).with_y(0.0);
            if ahead.length() < ARRIVED
                && routes
                    .next_corner(&self.mesh, corner, &mut hint.clone())
                    .is_some_and(|it| it.distance(corner) < 0.01)
            {
                return path;
            }
            let fall = if state.ground.is_some() { 0.0 } else { SPEED };
            let velocity = ahead.normalize_or_zero() * SPEED - Vector::Y * fall;
            motor.advance(&mut state, &settings, velocity, TICK, &mut self.world);
            path.push(state.feet);
        }
        panic!(
            "from {start}, stuck at {} and led to {:?}",
            state.feet,
            routes.next_corner(&self.mesh, state.feet, &mut hint)
        );
    }

    /// The path, if it ends at the goal.
    pub fn walk(&mut self, start: Vector, goal: Vector) -> Option<Vec<Vector>> {
        let path = self.follow(&self.routes(goal), start);
        (path[path.len() - 1].distance(goal) < 2.0 * ARRIVED).then_some(path)
    }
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
