//! Hitches, nonsense and broken geometry.

use crate::support::*;

const NONSENSE: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-30, 1e6];

fn closed_room() -> World {
    let room = as_mesh(&SharedShape::cuboid(3.0, 3.0, 3.0)).unwrap();
    World::of([(Pose::translation(0.0, 3.0, 0.0), room)])
}

/// Makes a few moves in the room, and returns where they end.
#[track_caller]
fn survive(settings: Settings, velocity: Vector, dt: f32) -> Vector {
    let (mut world, mut motor, mut state) = (closed_room(), Motor::default(), State::default());
    for _ in 0..3 {
        let outcome = motor.advance(&mut state, &settings, velocity, dt, &mut world);
        let all = state.feet + outcome.velocity + outcome.carried + outcome.turned + outcome.stepped;
        assert!(all.is_finite(), "{settings:?} {velocity} {dt}: {outcome:?}");
    }
    state.feet
}

#[track_caller]
fn assert_in_room(feet: Vector) {
    assert!((feet - Vector::Y * 3.0).abs().max_element() <= 3.0, "escaped to {feet}");
}

#[test]
fn no_tick_or_velocity_leaves_a_closed_room() {
    for dt in NONSENSE.into_iter().chain([2.0, 0.016]) {
        for speed in NONSENSE.into_iter().chain([55.0]) {
            for direction in [v(1.0, -1.0, 0.3), v(-0.2, 1.0, 1.0)] {
                assert_in_room(survive(Settings::default(), direction * speed, dt));
            }
        }
    }
}

#[test]
fn absurd_settings_give_finite_answers() {
    let (normal, velocity) = (Settings::default(), v(30.0, -5.0, 20.0));
    for value in NONSENSE {
        assert_in_room(survive(Settings { slope_limit: value, ..normal }, velocity, 0.1));
        assert_in_room(survive(Settings { step_offset: value, ..normal }, velocity, 0.1));
        // These may not fit in the room at all.
        survive(Settings { radius: value, ..normal }, velocity, 0.1);
        survive(Settings { height: value, ..normal }, velocity, 0.1);
    }
}

#[test]
fn a_zero_tick_changes_nothing() {
    let mut walker = Walker::new(World::of([floor()]), Vector::ZERO);
    walker.settle();
    let before = walker.state;
    walker.dt = 0.0;
    assert_eq!(walker.tick(v(3.0, 0.0, 0.0)).velocity, v(3.0, 0.0, 0.0));
    assert_eq!(walker.state, before);
}

#[test]
fn a_hitch_takes_the_same_stairs_as_many_short_ticks() {
    for mut walker in walkers(&stairs(12, 0.2, 0.3), Vector::ZERO) {
        walker.dt = 2.0;
        walker.walk_freely(heading(0.0, 4.0), 2.0);
        assert_near(walker.feet().y, 2.4, CLOSE);
    }
}

#[test]
fn a_position_that_is_not_finite_never_reaches_the_world() {
    let (mut world, mut motor, settings) = (closed_room(), Motor::default(), Settings::default());
    for bad in [Vector::NAN, Vector::INFINITY] {
        assert_eq!(motor.advance(&mut State::at(bad), &settings, Vector::X, 0.1, &mut world), Outcome::default());
        assert!(!motor.fits(bad, &settings, &mut world));
        assert_eq!(motor.sweep_ball(bad, Vector::X, 0.1, &mut world), 0.0);
        assert_eq!(motor.sweep_ball(Vector::Y, bad, 0.1, &mut world), 0.0);
    }
    assert_eq!(world.queries, 0);
}

#[test]
fn ground_whose_pose_turns_to_nan_is_let_go() {
    let mut walker = Walker::new(World::of([floor()]), Vector::ZERO);
    walker.settle();
    walker.world.entry(ObstacleId(0)).pose.translation.x = f32::NAN;
    let Walker { motor, state, settings, world, .. } = &mut walker;
    motor.advance(state, settings, Vector::NEG_Y, 0.1, world);
    assert!(state.feet.is_finite() && state.ground.is_none());
}

#[test]
fn degenerate_triangles_in_a_floor_are_not_felt() {
    let points = vec![
        v(-9.0, 0.0, -9.0),
        v(9.0, 0.0, -9.0),
        v(0.0, 0.0, 9.0),
        v(0.0, 0.0, 1.0),
        v(0.0, 0.0, 2.0),
        v(1e-7, 0.0, 3.0),
    ];
    let faces = vec![[0, 1, 2], [3, 3, 3], [3, 4, 4], [3, 4, 2], [3, 4, 5], [0, 1, 2]];
    let mesh = (Pose::IDENTITY, SharedShape::trimesh(points, faces).unwrap());
    for walker in walkers(&[mesh], v(0.0, 0.002, 0.0)) {
        let Walker { mut motor, mut state, settings, mut world, placement, dt, .. } = walker;
        for _ in 0..(1.0 / dt).round() as usize {
            let velocity = world.frame.inverse() * placement.rotation * v(0.0, -1.0, 4.0);
            motor.advance(&mut state, &settings, velocity, dt, &mut world);
            assert_near(state.ground.unwrap().normal.dot(world.frame * Vector::Y), 1.0, 1e-3);
        }
        assert!(state.feet.abs_diff_eq(placement * v(0.0, 0.0, 4.0), CLOSE));
    }
}
