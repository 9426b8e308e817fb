//! `fits` and `sweep_ball`.

use crate::support::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn standing_up_fits_only_with_headroom() {
    for (ceiling, fits) in [(1.3, false), (1.78, false), (1.81, true)] {
        let [left, right] = corner(90.0, 1.0);
        for mut walker in walkers(&[floor(), left, right, block([-5.0, 5.0], [ceiling, 3.0])], Vector::ZERO) {
            walker.add(Kind::Trigger, block([-5.0, 5.0], [0.0, 1.0]));
            walker.settings.height = 1.1;
            walker.walk(heading(0.0, 2.0), 1.0);
            let Walker { motor, world, state, settings, .. } = &mut walker;
            assert!(motor.fits(state.feet, settings, world));
            assert_eq!(motor.fits(state.feet, &Settings::default(), world), fits);
        }
    }
}

#[test]
fn a_ball_stops_a_radius_from_a_wall_and_passes_triggers_and_characters() {
    let mut world = World::of([block([20.0, 20.001], [-9.0, 9.0])]);
    world.add(Kind::Trigger, block([1.0, 2.0], [-9.0, 9.0]));
    world.add(Kind::Character, block([3.0, 4.0], [-9.0, 9.0]));
    for radius in [0.001, 0.2, 3.0] {
        for length in [10.0, 25.0, 5000.0] {
            let free = Motor::default().sweep_ball(Vector::ZERO, v(0.3, 0.1, 1.0) * length, radius, &mut world);
            assert_near(free * length, length.min(20.0 - radius), 1e-3);
        }
    }
}

#[test]
fn a_ball_that_starts_in_a_solid_may_only_leave() {
    let (mut world, mut motor) = (World::of([floor()]), Motor::default());
    assert_eq!(motor.sweep_ball(Vector::Y * 0.1, v(1.0, -0.1, 0.0), 0.2, &mut world), 0.0);
    assert_eq!(motor.sweep_ball(Vector::Y * 0.1, v(1.0, 0.1, 0.0), 0.2, &mut world), 1.0);
}

#[test]
fn a_ball_goes_up_to_any_shape_and_never_into_it() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut vector = || Vector::from_array([(); 3].map(|()| rng.gen_range(-1.0..1.0)));
    let mut motor = Motor::default();
    for shape in all_shapes(1.0) {
        let mut hits = 0;
        for _ in 0..150 {
            let mut world = World::of([(Pose::new(Vector::ZERO, vector() * 3.0), shape.clone())]);
            let (from, radius) = (vector().normalize() * 4.0, 0.3 + vector().x * 0.25);
            let motion = (vector() - from) * 2.0;
            let free = motor.sweep_ball(from, motion, radius, &mut world);
            let entry = world.entry(ObstacleId(0));
            let gap = |share: f32| entry.reference.distance_to_point(&entry.pose, from + motion * share, true) - radius;
            assert!((0..=100).all(|i| gap(free * i as f32 / 100.0) > -1e-3), "{shape:?} was entered");
            if free < 1.0 {
                hits += 1;
                assert_near(gap(free), 0.0, 1e-3);
            }
        }
        assert!(hits > 30, "{shape:?} was hit only {hits} times");
    }
}
