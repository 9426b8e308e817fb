//! Level and rolling ground, however it is put together.

use crate::support::*;

fn assert_level_in_every_direction(solids: &[Solid]) {
    for degrees in [0.0, 3.0, 45.0, 121.0, 270.0] {
        for mut walker in walkers(solids, Vector::ZERO) {
            for tick in walker.walk_freely(heading(degrees, 5.0), 0.7) {
                assert_near(tick.feet.y, 0.0, CLOSE);
                assert_near(tick.ground.unwrap().y, 1.0, 1e-4);
                assert_eq!(tick.outcome.stepped, 0.0);
            }
        }
    }
}

#[test]
fn seams_between_tiles_do_not_catch() {
    let tile = |i: i32| cuboid(v((i / 9 - 4) as f32, -0.5, (i % 9 - 4) as f32), Vector::ONE);
    assert_level_in_every_direction(&(0..81).map(tile).collect::<Vec<_>>());
}

#[test]
fn seams_between_triangles_do_not_catch() {
    assert_level_in_every_direction(&[terrain(80, |_, _| 0.0)]);
}

#[test]
fn rolling_ground_neither_slows_nor_steers() {
    let hills = [terrain(40, |x, z| 0.3 * (1.4 * x).sin() * (1.1 * z).sin())];
    for (degrees, speed) in [(20.0, 2.0), (65.0, 7.0), (200.0, 5.0)] {
        for mut walker in walkers(&hills, v(0.0, 0.1, 0.0)) {
            walker.settle();
            walker.walk_freely(heading(degrees, speed), 1.0);
        }
    }
}

#[test]
fn cracks_are_walked_over() {
    for width in [0.01, 0.1, 0.3, 0.45] {
        let banks = [block([-2.0, 1.0], [-2.0, 0.0]), block([1.0 + width, 9.0], [-2.0, 0.0])];
        for mut walker in walkers(&banks, Vector::ZERO) {
            walker.walk_freely(heading(10.0, 3.0), 1.0);
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}

#[test]
fn ground_that_was_forgotten_is_found_again() {
    let flight = stairs(8, 0.2, 0.3);
    for (mut walker, mut forgetful) in walkers(&flight, Vector::ZERO).zip(walkers(&flight, Vector::ZERO)) {
        for _ in 0..walker.ticks(1.5) {
            forgetful.state.ground = None;
            let (a, b) = (walker.tick(heading(0.0, 3.0)), forgetful.tick(heading(0.0, 3.0)));
            assert!(a.feet.abs_diff_eq(b.feet, 1e-3), "{a:?} {b:?}");
        }
    }
}

#[test]
fn ground_that_is_removed_stops_holding() {
    let mut walker = Walker::new(World::of([floor()]), Vector::ZERO);
    walker.settle();
    walker.world.remove(walker.state.ground.unwrap().id);
    let ticks = walker.walk(Vector::ZERO, 0.5);
    assert!(ticks.iter().all(|tick| tick.ground.is_none()));
    assert_near(walker.feet().y, -GRAVITY * 0.25 / 2.0, 0.01);
}

#[test]
fn an_ordinary_move_asks_the_world_once() {
    for mut walker in walkers(&stairs(10, 0.18, 0.3), v(0.0, 0.01, 0.0)) {
        walker.settle();
        walker.world.queries = 0;
        let ticks = walker.walk(heading(15.0, 4.0), 2.0);
        assert_eq!(walker.world.queries, ticks.len());
    }
}
