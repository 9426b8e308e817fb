//! Jumps, falls and landings.

use crate::support::*;

#[test]
fn a_jump_is_as_high_against_a_wall_as_in_the_open() {
    let courses = (0..6).map(|i| block([0.5, 1.0], [i as f32 * 0.5, (i + 1) as f32 * 0.5]));
    let solids: Vec<_> = courses.chain([floor()]).collect();
    for speed in [0.0, 6.0] {
        for mut walker in walkers(&solids, Vector::ZERO) {
            walker.walk(heading(0.0, speed), 0.3);
            walker.velocity.y = 8.0;
            let ticks = walker.walk(heading(0.0, speed), 1.0);
            assert_near(highest(&ticks), 8.0 * 8.0 / (2.0 * GRAVITY), 0.02);
            let flying = ticks.iter().filter(|tick| tick.ground.is_none()).count();
            assert_near(flying as f32 * walker.dt, 16.0 / GRAVITY, 0.04);
        }
    }
}

#[test]
fn a_ceiling_ends_the_rise_and_keeps_the_run() {
    for mut walker in walkers(&[floor(), block([-9.0, 9.0], [2.2, 3.0])], Vector::ZERO) {
        walker.velocity.y = 8.0;
        let ticks = walker.walk(heading(0.0, 3.0), 0.4);
        assert_near(highest(&ticks), 0.4, CLOSE);
        assert_near(walker.feet().z, 3.0 * walker.dt * ticks.len() as f32, 0.005);
        assert!(walker.state.ground.is_some());
    }
}

#[test]
fn no_fall_passes_a_thin_floor() {
    for speed in [5.0, 55.0, 2000.0] {
        for mut walker in walkers(&[block([-3.0, 3.0], [-0.001, 0.0])], v(0.0, 7.0, 0.0)) {
            walker.velocity.y = -speed;
            walker.walk(Vector::ZERO, 1.0);
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}

#[test]
fn landing_on_a_slope_keeps_the_run_and_adds_nothing_to_it() {
    for wish in [Vector::ZERO, heading(0.0, 3.0), heading(180.0, 1.0)] {
        for mut walker in walkers(&[ramp(35.0, Vector::ZERO, [-9.0, 9.0])], v(0.0, 2.0, 0.0)) {
            for tick in walker.walk(wish, 1.0) {
                assert!(tick.velocity.with_y(0.0).abs_diff_eq(wish, 1e-3), "{tick:?}");
            }
            assert_near(walker.feet().z, wish.z, 0.005);
            assert!(walker.state.ground.is_some());
        }
    }
}

#[test]
fn hopping_up_a_slope_or_stairs_costs_no_speed() {
    for solids in [vec![floor(), ramp(40.0, v(0.0, 0.0, 1.0), [0.0, 30.0])], stairs(30, 0.18, 0.3)] {
        for mut walker in walkers(&solids, Vector::ZERO) {
            for _ in 0..walker.ticks(1.0) {
                if walker.state.ground.is_some() {
                    walker.velocity.y = 3.0;
                }
                let tick = walker.tick(heading(0.0, 8.0));
                assert_near(tick.velocity.z, 8.0, 1e-3);
            }
        }
    }
}

#[test]
fn a_steep_slope_is_slid_down_as_gravity_says() {
    for degrees in [50.0_f32, 70.0] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let start = v(0.0, (RADIUS + 0.002) / cosine - RADIUS, 0.0);
        for mut walker in walkers(&[ramp(degrees, Vector::ZERO, [-20.0, 5.0])], start) {
            for _ in 0..walker.ticks(1.0) {
                assert!(walker.tick(walker.velocity).ground.is_none());
            }
            assert_near(walker.feet().distance(start), GRAVITY * sine / 2.0, 0.1);
        }
    }
}

#[test]
fn pressing_into_a_leaning_corner_does_not_hold_up_a_fall() {
    let [left, right] = corner(90.0, 0.0);
    for lean in [v(0.04, 0.0, 0.0), v(0.15, 0.0, 0.15), v(0.3, 0.0, -0.3)] {
        let leaning = |wall: &Solid| placed(wall.clone(), Rotation::from_scaled_axis(lean), Vector::NEG_Y * 0.5);
        for mut walker in walkers(&[floor(), leaning(&left), leaning(&right)], v(0.0, 1.5, -1.5)) {
            let ticks = walker.walk(heading(10.0, 8.0), 2.0);
            assert!(ticks.iter().all(|tick| tick.moved.y < 1e-3));
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}
