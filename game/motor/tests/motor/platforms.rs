//! Being carried, pushed and crushed.

use crate::support::*;

fn deck() -> Solid {
    cuboid(v(0.0, -0.1, 0.0), v(8.0, 0.2, 8.0))
}

#[test]
fn a_platform_carries_its_rider_in_any_direction() {
    for kind in [Kind::Moving, Kind::Fixed, Kind::Dynamic] {
        for velocity in [v(3.0, 0.0, -2.0), v(0.0, 25.0, 0.0), v(1.0, -25.0, 0.0)] {
            for mut walker in walkers(&[], v(0.0, 0.01, 0.0)) {
                let platform = walker.add(kind, deck());
                walker.settle();
                for _ in 0..walker.ticks(1.0) {
                    walker.drive(platform, velocity, 0.0);
                    let tick = walker.tick(heading(0.0, 1.0));
                    let carried = walker.world.frame.inverse() * walker.placement.rotation * velocity * walker.dt;
                    assert!(tick.outcome.carried.abs_diff_eq(carried, 1e-4), "{tick:?}");
                    assert!(tick.ground.is_some() && !tick.outcome.crushed);
                }
                assert!(walker.feet().abs_diff_eq(velocity + Vector::Z, 0.01));
            }
        }
    }
}

#[test]
fn a_turntable_turns_its_rider_and_brings_it_round() {
    for spin in [1.0, -4.0] {
        for mut walker in walkers(&[], v(0.0, 0.0, 3.0)) {
            let table = walker.add(Kind::Moving, deck());
            walker.settle();
            let mut turned = 0.0;
            for _ in 0..walker.ticks(2.0) {
                walker.drive(table, Vector::ZERO, spin);
                turned += walker.tick(Vector::ZERO).outcome.turned;
            }
            assert_near(turned, 2.0 * spin, 1e-3);
            assert!(walker.feet().abs_diff_eq(heading(turned.to_degrees(), 3.0), 0.01));
        }
    }
}

#[test]
fn a_cabin_of_separate_thin_walls_keeps_its_rider_at_speed() {
    for mut walker in walkers(&[], Vector::ZERO) {
        let parts = [deck(), block([0.4, 0.41], [0.0, 3.0]), block([-0.41, -0.4], [0.0, 3.0])];
        let parts = parts.map(|part| walker.add(Kind::Moving, part));
        walker.settle();
        for _ in 0..walker.ticks(1.0) {
            for part in &parts {
                walker.drive(*part, v(0.0, 0.0, 30.0), 0.0);
            }
            assert!(!walker.tick(Vector::ZERO).outcome.crushed);
        }
        assert_near(walker.feet().z, 30.0, 0.01);
    }
}

#[test]
fn a_fixed_wall_scrapes_a_rider_along() {
    for mut walker in walkers(&[block([1.0, 1.01], [0.1, 3.0])], Vector::ZERO) {
        let platform = walker.add(Kind::Moving, deck());
        walker.settle();
        for _ in 0..walker.ticks(1.0) {
            walker.drive(platform, v(2.0, 0.0, 3.0), 0.0);
            walker.tick(Vector::ZERO);
        }
        assert!(walker.feet().abs_diff_eq(v(2.0, 0.0, 1.0 - RADIUS), 0.01));
    }
}

#[test]
fn a_moving_wall_pushes_however_thin_and_fast_and_does_not_drag() {
    for speed in [0.5, 5.0, 18.0] {
        for mut walker in walkers(&[floor()], Vector::ZERO) {
            let wall = walker.add(Kind::Moving, block([-0.41, -0.4], [0.0, 3.0]));
            for _ in 0..walker.ticks(1.0) {
                walker.drive(wall, v(2.0, 0.0, speed), 0.0);
                assert!(!walker.tick(Vector::ZERO).outcome.crushed);
            }
            assert!(walker.feet().abs_diff_eq(v(0.0, 0.0, speed - 0.4 + RADIUS), 0.01), "{}", walker.feet());
        }
    }
}

#[test]
fn a_crush_is_reported_and_pushes_nobody_through_the_level() {
    let room = [block([-9.0, 9.0], [-0.01, 0.0]), block([1.0, 1.01], [0.0, 3.0]), block([-9.0, 9.0], [3.0, 3.01])];
    let presses = [
        (block([-2.0, -1.0], [0.0, 3.0]), Vector::Z),
        (block([-3.0, 0.9], [2.0, 2.9]), Vector::NEG_Y),
        (block([-3.0, 0.9], [-1.0, -0.1]), Vector::Y),
    ];
    for (press, direction) in presses {
        for (kind, speed) in [(Kind::Moving, 1.0), (Kind::Moving, 12.0), (Kind::Dynamic, 3.0), (Kind::Character, 3.0)] {
            for mut walker in walkers(&room, Vector::ZERO) {
                let id = walker.add(kind, press.clone());
                let mut crushed = false;
                for _ in 0..walker.ticks(4.0 / speed) {
                    walker.drive(id, direction * speed, 0.0);
                    let tick = walker.tick(Vector::ZERO);
                    crushed |= tick.outcome.crushed;
                    assert!(tick.feet.z < 1.0 && (-CLOSE..1.2 + CLOSE).contains(&tick.feet.y), "{tick:?}");
                }
                assert!(crushed, "{kind:?} along {direction}");
            }
        }
    }
}

#[test]
fn teleporting_the_platform_or_the_rider_parts_them() {
    let mut walker = Walker::new(World::default(), Vector::ZERO);
    let platform = walker.add(Kind::Moving, deck());
    walker.settle();
    let riding = walker.state;
    walker.state.feet = v(0.0, 50.0, 0.0);
    walker.world.shift(platform, Vector::X, Rotation::IDENTITY);
    assert_eq!(walker.tick(Vector::ZERO).outcome.carried, Vector::ZERO);

    walker.state = riding;
    walker.world.shift(platform, Vector::X * 100.0, Rotation::IDENTITY);
    let tick = walker.tick(Vector::ZERO);
    assert_eq!((tick.outcome.carried, tick.ground), (Vector::ZERO, None));
}
