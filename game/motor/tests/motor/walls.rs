//! Walls, corners, doorways and ceilings.

use crate::support::*;

#[test]
fn a_wall_takes_only_the_part_of_the_velocity_that_meets_it() {
    let bricks = (-2..12).map(|x| cuboid(v(x as f32, 1.5, 1.0), v(1.0, 3.0, 1.0)));
    let solids: Vec<_> = bricks.chain([floor()]).collect();
    for degrees in [0.0, 10.0, 45.0, 80.0] {
        for mut walker in walkers(&solids, Vector::ZERO) {
            let wish = heading(degrees, 4.0);
            walker.walk(wish, 0.4);
            for tick in walker.walk(wish, 1.5) {
                assert_near(tick.feet.z, 0.5 - RADIUS, CLOSE);
                assert_near(tick.feet.y, 0.0, CLOSE);
                assert!(tick.velocity.abs_diff_eq(v(wish.x, 0.0, 0.0), 0.05), "{tick:?}");
            }
        }
    }
}

#[test]
fn corners_hold_still_and_let_go() {
    for degrees in [15.0_f32, 40.0, 90.0, 135.0, 165.0] {
        let [left, right] = corner(degrees, 4.0);
        for mut walker in walkers(&[floor(), left, right], Vector::ZERO) {
            walker.walk(heading(2.0, 5.0), 2.0);
            walker.assert_held(heading(2.0, 5.0));
            let depth = RADIUS / (degrees.to_radians() / 2.0).sin();
            assert_near(walker.feet().z, 4.0 - depth, 0.02);
            walker.walk_freely(heading(180.0, 5.0), 0.3);
        }
    }
}

#[test]
fn momentum_does_not_rock_a_character_in_a_wide_corner() {
    for (degrees, speed) in [(120.0, 4.0), (150.0, 2.0), (150.0, 8.0), (165.0, 5.0)] {
        let [left, right] = corner(degrees, 2.0);
        for mut walker in walkers(&[floor(), left, right], v(0.2, 0.0, 0.0)) {
            // A critically damped spring, whose rate loses what the walls block.
            let (target, stiffness, mut rate) = (heading(1.0, speed), 20.0, Vector::ZERO);
            let mut path = 0.0;
            for index in 0..walker.ticks(5.0) {
                let (error, decay) = (walker.velocity.with_y(0.0) - target, (-stiffness * walker.dt).exp());
                let change = (rate + error * stiffness) * walker.dt;
                rate = (rate - change * stiffness) * decay;
                let wish = target + (error + change) * decay;
                let tick = walker.tick(wish);
                let blocked = (wish - tick.velocity).with_y(0.0);
                if blocked.length() > 1e-4 {
                    rate = rate.reject_from(blocked);
                }
                if index > walker.ticks(4.0) {
                    path += tick.moved.length();
                }
            }
            assert!(path < 0.002, "{path} m in a corner of {degrees} at {speed} m/s");
        }
    }
}

#[test]
fn a_doorway_guides_in_what_fits_and_stops_what_does_not() {
    for (width, fits) in [(0.68, false), (0.71, true), (0.9, true)] {
        let post = |side: f32| cuboid(v(side * (1.0 + width / 2.0), 1.5, 1.0), v(2.0, 3.0, 0.02));
        for mut walker in walkers(&[floor(), post(-1.0), post(1.0)], v(0.2, 0.0, 0.0)) {
            walker.walk(heading(0.0, 6.0), 1.0);
            assert_eq!(walker.feet().z > 1.0, fits, "width {width}");
        }
    }
}

#[test]
fn no_speed_passes_a_thin_wall() {
    for speed in [30.0, 200.0, 3000.0] {
        for mut walker in walkers(&[floor(), block([9.0, 9.001], [0.0, 50.0])], Vector::ZERO) {
            walker.walk(heading(0.0, speed), 0.4);
            assert_near(walker.feet().z, 9.0 - RADIUS, CLOSE);
        }
    }
}

#[test]
fn a_ceiling_that_comes_down_stops_like_a_wall() {
    for degrees in [8.0_f32, 30.0, 60.0, 88.0] {
        let tilt = Rotation::from_rotation_x(degrees.to_radians());
        let ceiling = placed(block([-9.0, 9.0], [0.0, 1.0]), tilt, v(0.0, 1.8, 3.0));
        for mut walker in walkers(&[floor(), ceiling], Vector::ZERO) {
            walker.walk(heading(0.0, 4.0), 1.0);
            walker.assert_held(heading(0.0, 4.0));
            let (sine, cosine) = degrees.to_radians().sin_cos();
            assert_near(walker.feet().z, 3.0 - RADIUS * (1.0 - cosine) / sine, 0.035);
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}

#[test]
fn a_capsule_put_into_floor_and_wall_takes_the_shortest_way_out() {
    for depth in [0.01, 0.15, 0.3] {
        let solids = [floor(), block([RADIUS - depth, 2.0], [0.0, 3.0])];
        for mut walker in walkers(&solids, v(0.0, -depth, 0.0)) {
            let tick = walker.tick(Vector::ZERO);
            assert!(tick.feet.abs_diff_eq(v(0.0, 0.0, -depth), CLOSE), "{tick:?}");
            assert!(!tick.outcome.crushed && tick.velocity == Vector::ZERO);
        }
    }
}
