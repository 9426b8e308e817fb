//! Steps, stairs and ledges.

use crate::support::*;

#[test]
fn a_step_is_taken_without_slowing_at_any_speed_and_angle() {
    for height in [0.02, 0.15, 0.3] {
        for (degrees, speed) in [(0.0, 0.3), (0.0, 15.0), (40.0, 4.0), (82.0, 6.0)] {
            for mut walker in walkers(&[floor(), block([0.5, 30.0], [0.0, height])], Vector::ZERO) {
                let wish = heading(degrees, speed);
                let up = walker.walk_freely(wish, 1.0 / wish.z);
                assert_near(highest(&up), height, CLOSE);
                assert_near(up.iter().map(|tick| tick.outcome.stepped).sum(), height, 0.02);
                assert!(up.iter().all(|tick| tick.ground.unwrap().y > 0.999));
                walker.walk_freely(-wish, 1.0 / wish.z);
                assert_near(walker.feet().y, 0.0, CLOSE);
            }
        }
    }
}

#[test]
fn the_step_offset_is_exact_whatever_the_radius() {
    for (radius, offset) in [(0.35, 0.3), (0.2, 0.45), (0.35, 0.35), (0.6, 0.25)] {
        for (extra, climbs) in [(-0.01, true), (0.015, false)] {
            for speed in [0.5, 9.0] {
                let height = offset + extra;
                for mut walker in walkers(&[floor(), block([0.8, 30.0], [0.0, height])], Vector::ZERO) {
                    (walker.settings.radius, walker.settings.step_offset) = (radius, offset);
                    let ticks = walker.walk(heading(20.0, speed), 1.5 / speed);
                    assert_near(highest(&ticks), if climbs { height } else { 0.0 }, CLOSE);
                    assert!(ticks.iter().all(|tick| tick.ground.is_some()));
                }
            }
        }
    }
}

#[test]
fn stairs_are_walked_up_and_down_at_full_speed() {
    for (rise, tread) in [(0.17, 0.3), (0.25, 0.22), (0.29, 0.3)] {
        for (degrees, speed) in [(0.0, 1.5), (0.0, 9.0), (55.0, 5.0)] {
            for mut walker in walkers(&stairs(10, rise, tread), Vector::ZERO) {
                let wish = heading(degrees, speed);
                walker.walk_freely(wish, 4.5 / wish.z);
                assert_near(walker.feet().y, 10.0 * rise, CLOSE);
                walker.walk_freely(-wish, 4.5 / wish.z);
                assert_near(walker.feet().y, 0.0, CLOSE);
            }
        }
    }
}

#[test]
fn one_can_stop_anywhere_on_stairs() {
    for mut walker in walkers(&stairs(10, 0.2, 0.28), v(0.0, 0.0, 0.5)) {
        for _ in 0..12 {
            walker.walk(heading(0.0, 0.7), 0.1);
            walker.assert_held(Vector::ZERO);
        }
    }
}

#[test]
fn stairs_are_climbed_while_pressing_on_a_wall() {
    let mut solids = stairs(10, 0.2, 0.28);
    solids.push(cuboid(v(1.0, 3.0, 0.0), v(1.0, 6.0, 30.0)));
    for mut walker in walkers(&solids, Vector::ZERO) {
        let wish = heading(50.0, 5.0);
        let ticks = walker.walk(wish, 2.0);
        assert!(ticks.iter().all(|tick| tick.ground.is_some()));
        assert_near(walker.feet().z, wish.z * 2.0, 0.01);
    }
}

#[test]
fn a_step_needs_only_the_headroom_that_it_uses() {
    for (spare, passes) in [(0.01, true), (-0.01, false)] {
        let solids = [floor(), block([1.0, 30.0], [0.0, 0.2]), block([-3.0, 30.0], [2.0 + spare, 3.0])];
        for mut walker in walkers(&solids, Vector::ZERO) {
            if passes {
                walker.walk_freely(heading(0.0, 7.0), 0.5);
            } else {
                walker.walk(heading(0.0, 7.0), 0.5);
                walker.assert_held(heading(0.0, 7.0));
                assert!(walker.feet().z < 1.0);
            }
        }
    }
}

#[test]
fn rails_pipes_and_bevelled_kerbs_are_stepped_over() {
    let pipe = (Pose::translation(0.0, 0.12, 1.0), SharedShape::capsule_x(9.0, 0.12));
    let rail = block([1.0, 1.01], [0.0, 0.25]);
    let bevel = placed(block([0.0, 0.1], [-0.1, 0.0]), Rotation::from_rotation_x(-1.0), v(0.0, 0.1, 1.0));
    let kerb = block([1.0 + 0.1 * 1_f32.cos(), 1.6], [0.0, 0.1 + 0.1 * 1_f32.sin()]);
    for mut solids in [vec![pipe], vec![rail], vec![bevel, kerb]] {
        solids.push(floor());
        for mut walker in walkers(&solids, Vector::ZERO) {
            walker.walk_freely(heading(0.0, 3.0), 1.0);
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}

#[test]
fn a_ledge_is_fallen_from_not_snapped_down() {
    for height in [0.8, 3.0] {
        for mut walker in walkers(&[floor(), block([-3.0, 1.0], [0.0, height])], v(0.0, height, 0.0)) {
            let ticks = walker.walk(heading(0.0, 3.0), 1.5);
            let falling = ticks.iter().filter(|tick| tick.ground.is_none()).count();
            assert_near(falling as f32 * walker.dt, (2.0 * height / GRAVITY).sqrt(), 0.07);
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}

#[test]
fn a_lip_on_a_wall_is_no_foothold() {
    let solids = [floor(), block([1.0, 2.0], [0.0, 1.0]), block([1.03, 2.0], [1.0, 9.0])];
    for mut walker in walkers(&solids, v(0.0, 2.0, 0.6)) {
        let ticks = walker.walk(heading(0.0, 2.0), 1.5);
        assert!(ticks.iter().all(|tick| tick.ground.is_none() || tick.feet.y < CLOSE));
        assert_near(walker.feet().y, 0.0, CLOSE);
    }
}
