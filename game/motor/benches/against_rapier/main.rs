//! Times the motor beside Rapier's character controller, on the same worlds with the same input.
//!
//! Both find colliders through the same Rapier broad phase. Their rounds alternate and the best of
//! each counts, so that a busy machine disturbs the ratios little.

mod worlds;

use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;
use std::{hint::black_box, time::Instant};
use surefoot_motor::{Kind, Motor, Obstacle, ObstacleId, Settings, State, Surroundings};
use worlds::World;

const ROUNDS: usize = 25;
const TICKS: usize = 1200;
const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 4.0;
const GRAVITY: f32 = 20.0;

/// A world, loaded for both controllers.
struct Arena {
    bodies: RigidBodySet,
    colliders: ColliderSet,
    broad_phase: BroadPhaseBvh,
    /// By collider index.
    shapes: Vec<surefoot_motor::Shape>,
    start: Vector,
    /// The horizontal velocity for each tick.
    input: Vec<Vector>,
}

/// One timed walk.
#[derive(Clone, Copy)]
struct Lap {
    microseconds: f64,
    /// Shows whether the two controllers did comparable work.
    metres: f32,
}

struct Nearby<'a> {
    queries: QueryPipeline<'a>,
    shapes: &'a [surefoot_motor::Shape],
}

impl Surroundings for Nearby<'_> {
    fn near(&mut self, region: Aabb, visit: &mut dyn FnMut(Obstacle<'_>)) {
        for (handle, collider) in self.queries.intersect_aabb_conservative(region) {
            let (index, _) = handle.into_raw_parts();
            visit(Obstacle {
                id: ObstacleId(index.into()),
                kind: Kind::Fixed,
                shape: &self.shapes[index as usize],
                pose: *collider.position(),
                previous_pose: *collider.position(),
            });
        }
    }

    fn pose_of(&mut self, id: ObstacleId) -> Option<Pose> {
        let (collider, _) = self.queries.colliders.get_unknown_gen(id.0 as u32)?;
        Some(*collider.position())
    }
}

impl Arena {
    fn new(world: World) -> Self {
        let (bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
        let shapes = world.colliders.iter().map(|it| it.shared_shape().clone());
        let shapes = shapes.map(surefoot_motor::Shape::new).collect();
        let added: Vec<_> = world.colliders.into_iter().map(|it| colliders.insert(it)).collect();
        let (mut broad_phase, parameters) = (BroadPhaseBvh::new(), IntegrationParameters::default());
        broad_phase.update(&parameters, &colliders, &bodies, &added, &[], &mut Vec::new());
        let wish = |tick| Rotation::from_rotation_y((world.steer)(tick as f32 * DT)) * Vector::Z * SPEED;
        Self { bodies, colliders, broad_phase, shapes, start: world.start, input: (0..TICKS).map(wish).collect() }
    }

    fn queries(&self) -> QueryPipeline<'_> {
        let filter = QueryFilter::default();
        self.broad_phase.as_query_pipeline(&DefaultQueryDispatcher, &self.bodies, &self.colliders, filter)
    }

    /// Walks with `step`, which takes a velocity and gives the displacement and whether it landed.
    fn lap(&self, mut step: impl FnMut(Vector) -> (Vector, bool)) -> Lap {
        let (mut fall, mut metres) = (0.0, 0.0);
        let began = Instant::now();
        for wish in &self.input {
            fall -= GRAVITY * DT;
            let (moved, grounded) = black_box(step(wish.with_y(fall)));
            metres += moved.length();
            if grounded {
                fall = 0.0;
            }
        }
        Lap { microseconds: began.elapsed().as_secs_f64() * 1e6 / TICKS as f64, metres }
    }

    fn with_motor(&self) -> Lap {
        let (mut motor, settings) = (Motor::default(), Settings::default());
        let mut nearby = Nearby { queries: self.queries(), shapes: &self.shapes };
        let mut state = State::at(self.start);
        self.lap(|velocity| {
            let before = state.feet;
            motor.advance(&mut state, &settings, velocity, DT, &mut nearby);
            (state.feet - before, state.ground.is_some())
        })
    }

    fn with_rapier(&self) -> Lap {
        let Settings { radius, height, step_offset, .. } = Settings::default();
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(step_offset),
                min_width: CharacterLength::Absolute(0.1),
                include_dynamic_bodies: true,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(step_offset)),
            ..Default::default()
        };
        let (capsule, queries) = (Capsule::new_y(height / 2.0 - radius, radius), self.queries());
        let mut pose = Pose::from_translation(self.start + Vector::Y * height / 2.0);
        self.lap(|velocity| {
            let moved = controller.move_shape(DT, &queries, &capsule, &pose, velocity * DT, |_| {});
            pose.translation += moved.translation;
            (moved.translation, moved.grounded)
        })
    }
}

/// The best lap of each, taken in turns.
fn race(first: impl Fn() -> Lap, second: impl Fn() -> Lap) -> (Lap, Lap) {
    let best = |a: Lap, b: Lap| {
        if a.microseconds < b.microseconds {
            a
        } else {
            b
        }
    };
    (1..ROUNDS).fold((first(), second()), |(a, b), _| (best(a, first()), best(b, second())))
}

fn main() {
    let worlds = [
        ("boxes", worlds::boxes(1000)),
        ("fine mesh", worlds::fine_mesh(100_000)),
        ("rolling terrain", worlds::rolling_terrain()),
        ("stairs", worlds::stairs()),
        ("corner", worlds::corner()),
    ];
    println!("world             Rapier µs  motor µs   ratio   metres walked: Rapier, motor");
    let ratios = worlds.map(|(name, world)| {
        let arena = Arena::new(world);
        let (rapier, motor) = race(|| arena.with_rapier(), || arena.with_motor());
        let ratio = rapier.microseconds / motor.microseconds;
        println!(
            "{name:17} {:9.2} {:9.2} {ratio:7.1}   {:.1}, {:.1}",
            rapier.microseconds, motor.microseconds, rapier.metres, motor.metres
        );
        ratio
    });
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("geometric mean {mean:30.1}\n");

    let growths = [
        ("1,000 to 10,000 colliders", worlds::boxes(1000), worlds::boxes(10_000)),
        ("100,000 to 1,000,000 triangles", worlds::fine_mesh(100_000), worlds::fine_mesh(1_000_000)),
    ];
    for (name, small, large) in growths {
        let (small, large) = (Arena::new(small), Arena::new(large));
        let (small, large) = race(|| small.with_motor(), || large.with_motor());
        let (from, to) = (small.microseconds, large.microseconds);
        println!("{name}: {from:.2} to {to:.2} µs, {:.2} times", to / from);
    }
}
