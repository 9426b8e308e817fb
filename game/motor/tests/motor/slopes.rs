//! Slopes on both sides of the limit.

use crate::support::*;

#[test]
fn a_walkable_slope_is_stood_on_and_crossed_at_full_speed_in_any_direction() {
    for degrees in [5.0_f32, 25.0, 45.0] {
        for mut walker in walkers(&[ramp(degrees, Vector::ZERO, [-20.0, 20.0])], v(0.0, 0.2, 0.0)) {
            walker.settle();
            walker.assert_held(Vector::ZERO);
            assert_near(walker.feet().z, 0.0, 1e-3);
            for direction in [0.0, 50.0, 90.0, 180.0, 230.0] {
                for tick in walker.walk_freely(heading(direction, 9.0), 0.4) {
                    assert_near(tick.ground.unwrap().y, degrees.to_radians().cos(), 1e-3);
                    assert_eq!(tick.outcome.stepped, 0.0);
                }
            }
        }
    }
}

#[test]
fn a_crest_launches_nobody() {
    for (degrees, speed) in [(15.0_f32, 12.0), (30.0, 3.0), (44.0, 12.0)] {
        let crest = v(0.0, 2.0 * degrees.to_radians().sin(), 3.0);
        let solids = [floor(), ramp(degrees, crest, [-3.0, 0.0]), ramp(-degrees, crest, [0.0, 3.0])];
        for mut walker in walkers(&solids, Vector::ZERO) {
            let ticks = walker.walk_freely(heading(0.0, speed), 6.0 / speed);
            assert!(highest(&ticks) < crest.y + CLOSE);
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}

#[test]
fn a_steep_slope_is_a_wall() {
    for degrees in [46.0, 60.0, 85.0] {
        for mut walker in walkers(&[floor(), ramp(degrees, v(0.0, 0.0, 1.0), [0.0, 9.0])], Vector::ZERO) {
            assert!(highest(&walker.walk(heading(0.0, 8.0), 0.5)) < CLOSE);
            walker.assert_held(heading(0.0, 8.0));
            let wish = heading(40.0, 5.0);
            for tick in walker.walk(wish, 0.5) {
                assert!(tick.velocity.abs_diff_eq(v(wish.x, 0.0, 0.0), 0.01), "{tick:?}");
            }
        }
    }
}

#[test]
fn jumping_at_a_steep_slope_gains_no_more_than_a_jump() {
    for degrees in [47.0, 70.0] {
        for mut walker in walkers(&[floor(), ramp(degrees, v(0.0, 0.0, 1.0), [0.0, 9.0])], Vector::ZERO) {
            for _ in 0..walker.ticks(3.0) {
                if walker.state.ground.is_some() {
                    assert_near(walker.feet().y, 0.0, CLOSE);
                    walker.velocity.y = 6.0;
                }
                assert!(walker.tick(heading(0.0, 8.0)).feet.y < 0.9 + CLOSE);
            }
        }
    }
}

#[test]
fn a_steep_bank_beside_a_ramp_does_not_hold_up_the_climb_or_the_descent() {
    let bank = placed(
        ramp(60.0, Vector::ZERO, [-12.0, 12.0]),
        Rotation::from_rotation_y(90_f32.to_radians()),
        v(0.6, 0.0, 0.0),
    );
    for direction in [60.0, 150.0] {
        for mut walker in walkers(&[ramp(20.0, Vector::ZERO, [-20.0, 20.0]), bank.clone()], v(0.0, 0.1, 0.0)) {
            walker.settle();
            let wish = heading(direction, 4.0);
            walker.walk(wish, 1.0);
            let crease = v(20_f32.to_radians().tan() / 60_f32.to_radians().tan(), 0.0, 1.0);
            for tick in walker.walk(wish, 1.0) {
                assert!(tick.ground.is_some(), "{tick:?}");
                assert!(tick.velocity.abs_diff_eq(wish.project_onto(crease), 0.02), "{tick:?}");
            }
        }
    }
}

#[test]
fn a_gully_of_steep_faces_is_ground() {
    for (degrees, incline) in [(50.0, 0.0_f32), (75.0, 0.0), (60.0, 15.0)] {
        let tilt = Rotation::from_rotation_z(incline.to_radians());
        let sides = [ramp(degrees, Vector::ZERO, [0.0, 9.0]), ramp(-degrees, Vector::ZERO, [-9.0, 0.0])];
        for mut walker in walkers(&sides.map(|side| placed(side, tilt, Vector::ZERO)), v(0.0, 2.0, 0.1)) {
            walker.walk(Vector::ZERO, 1.5);
            walker.assert_held(heading(0.0, 4.0));
            walker.walk_freely(heading(90.0, 4.0), 0.5);
            walker.walk_freely(heading(270.0, 4.0), 0.5);
        }
    }
}

#[test]
fn the_slope_limit_is_a_setting() {
    for (limit, climbs) in [(10.0, false), (29.0, false), (31.0, true), (80.0, true)] {
        for mut walker in walkers(&[floor(), ramp(30.0, v(0.0, 0.0, 1.0), [0.0, 9.0])], Vector::ZERO) {
            walker.settings.slope_limit = limit;
            walker.walk(heading(0.0, 4.0), 1.0);
            assert_eq!(walker.feet().y > CLOSE, climbs, "limit {limit}");
        }
    }
}
