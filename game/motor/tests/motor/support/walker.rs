//! A character with gravity, in a world that is placed and ticked in several ways.

use super::*;

pub const GRAVITY: f32 = 20.0;
pub const RADIUS: f32 = 0.35;
/// Covers the skin that the motor keeps, and rounding far from the origin.
pub const CLOSE: f32 = 0.004;

/// One tick's result, in the test's own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    pub feet: Vector,
    pub moved: Vector,
    pub velocity: Vector,
    pub ground: Option<Vector>,
    pub outcome: Outcome,
}

pub struct Walker {
    pub world: World,
    pub motor: Motor,
    pub settings: Settings,
    pub state: State,
    pub dt: f32,
    /// In the test's own coordinates.
    pub velocity: Vector,
    /// From the test's own coordinates to the world's.
    pub placement: Pose,
    /// The part of that which is a turn about the character's up.
    yaw: Rotation,
    meshes: bool,
}

/// The same situation at three tick rates, turned, far from the origin and with any up, as boxes and as meshes.
pub fn walkers(solids: &[Solid], feet: Vector) -> impl Iterator<Item = Walker> + '_ {
    let placements = [
        (60.0, 0.0, Vector::ZERO, false, Vector::ZERO),
        (60.0, 0.0, Vector::ZERO, true, Vector::ZERO),
        (30.0, 0.7, v(140.0, -17.0, 90.0), false, Vector::ZERO),
        (30.0, 2.9, v(-61.0, 4.0, 33.0), true, Vector::ZERO),
        (144.0, 4.1, v(-120.0, 19.0, -149.0), false, Vector::ZERO),
        (144.0, 5.3, v(8.0, -3.0, -130.0), true, Vector::ZERO),
        (60.0, 1.3, v(30.0, -9.0, 75.0), false, v(0.0, 0.0, std::f32::consts::PI)),
        (30.0, 3.7, v(-45.0, 12.0, 20.0), true, v(1.1, 0.4, -0.8)),
        (144.0, 0.2, v(90.0, 7.0, -60.0), false, v(-2.0, 0.9, 0.5)),
    ];
    placements.into_iter().map(move |(rate, yaw, offset, meshes, tilt)| {
        println!("{rate} Hz, turned by {yaw}, tilted by {tilt}, meshes: {meshes}");
        let (yaw, frame) = (Rotation::from_rotation_y(yaw), Rotation::from_scaled_axis(tilt));
        let placement = Pose::from_parts(offset, frame * yaw);
        let mut walker =
            Walker { dt: 1.0 / rate, placement, yaw, meshes, ..Walker::new(World::default(), placement * feet) };
        walker.world.frame = frame;
        for solid in solids {
            walker.add(Kind::Fixed, solid.clone());
        }
        walker
    })
}

impl Walker {
    pub fn new(world: World, feet: Vector) -> Self {
        Self {
            world,
            motor: Motor::default(),
            settings: Settings::default(),
            state: State::at(feet),
            dt: 1.0 / 60.0,
            velocity: Vector::ZERO,
            placement: Pose::IDENTITY,
            yaw: Rotation::IDENTITY,
            meshes: false,
        }
    }

    pub fn add(&mut self, kind: Kind, (pose, shape): Solid) -> ObstacleId {
        let mesh = if self.meshes { as_mesh(&shape) } else { None };
        self.world.add(kind, (self.placement * pose, mesh.unwrap_or(shape)))
    }

    /// Moves an obstacle for one tick.
    pub fn drive(&mut self, id: ObstacleId, velocity: Vector, spin: f32) {
        let by = self.placement.rotation * velocity * self.dt;
        self.world.shift(id, by, Rotation::from_axis_angle(self.world.frame * Vector::Y, spin * self.dt));
    }

    pub fn feet(&self) -> Vector {
        self.placement.inverse_transform_point(self.state.feet)
    }

    pub fn ticks(&self, seconds: f32) -> usize {
        (seconds / self.dt).round() as usize
    }

    /// One tick at the horizontal velocity `wish`, checking what must hold after every move.
    pub fn tick(&mut self, wish: Vector) -> Tick {
        let (turn, before) = (self.placement.rotation, self.state.feet);
        let half_gravity = GRAVITY * self.dt / 2.0;
        let asked = wish.with_y(self.velocity.y - half_gravity);
        let outcome = self.motor.advance(&mut self.state, &self.settings, self.yaw * asked, self.dt, &mut self.world);
        let velocity = self.yaw.inverse() * outcome.velocity;
        self.velocity = velocity;
        if self.state.ground.is_none() {
            self.velocity.y -= half_gravity;
        }
        let feet = self.feet();
        assert!(velocity.length() <= asked.length() * 1.00001, "{asked} became {velocity}");
        let overlap = self.world.overlap(Kind::Fixed, self.state.feet, &self.settings, 0.005);
        assert_eq!(overlap, None, "in a solid at {feet}");
        Tick {
            feet,
            moved: turn.inverse() * (self.state.feet - before),
            velocity,
            ground: self.state.ground.map(|it| turn.inverse() * it.normal),
            outcome,
        }
    }

    pub fn walk(&mut self, wish: Vector, seconds: f32) -> Vec<Tick> {
        (0..self.ticks(seconds)).map(|_| self.tick(wish)).collect()
    }

    /// Falls the little way from where it was put to the ground.
    #[track_caller]
    pub fn settle(&mut self) {
        self.walk(Vector::ZERO, 0.5);
        assert!(self.state.ground.is_some(), "no ground at {}", self.feet());
    }

    /// Walks, and checks that every tick is on the ground and at full horizontal speed.
    #[track_caller]
    pub fn walk_freely(&mut self, wish: Vector, seconds: f32) -> Vec<Tick> {
        let ticks = self.walk(wish, seconds);
        for tick in &ticks {
            let error = (tick.moved.with_y(0.0) - wish * self.dt).length();
            assert!(tick.ground.is_some(), "in the air: {tick:?}");
            assert!(error < 5e-4 && tick.velocity.abs_diff_eq(wish, 1e-3), "held back from {wish}: {tick:?}");
        }
        ticks
    }

    /// Checks that pushing for a second neither moves the character nor takes it off the ground.
    #[track_caller]
    pub fn assert_held(&mut self, wish: Vector) {
        let ticks = self.walk(wish, 1.0);
        let path: f32 = ticks.iter().map(|tick| tick.moved.length()).sum();
        assert!(path < 0.002, "moved {path} m near {}", self.feet());
        assert!(ticks.iter().all(|tick| tick.ground.is_some()), "in the air at {}", self.feet());
    }
}

pub fn highest(ticks: &[Tick]) -> f32 {
    ticks.iter().map(|tick| tick.feet.y).fold(f32::MIN, f32::max)
}
