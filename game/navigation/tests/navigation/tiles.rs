//! Levels that are baked as they are needed.

use crate::{game::*, support::*};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Walls and crates strewn over a square.
pub fn clutter(random: &mut ChaCha8Rng, half: f32, count: usize) -> Vec<Solid> {
    let solid = |_| {
        let height = [0.8, 2.0, 4.0][random.gen_range(0..3)];
        let shape = SharedShape::cuboid(random.gen_range(0.3..3.0), height, random.gen_range(0.1..1.0));
        let at = vec3(random.gen_range(-half..half), 0.0, random.gen_range(-half..half));
        (shape, Pose::from_parts(at, Rotation::from_rotation_y(random.gen_range(0.0..3.0))))
    };
    (0..count).map(solid).chain([plain()]).collect()
}

#[test]
fn a_long_walk_bakes_only_a_corridor() {
    let mut game = Game::new(&[plain(), block([-1.0, 0.0, -15.0], [1.0, 3.0, 15.0])], abilities(3.0, 1.0, 2.0, true));
    let trip = game.go(vec3(-190.0, 0.0, -62.0), vec3(190.0, 0.0, 62.0));
    assert!(trip.has_arrived && length(&trip.path) < 410.0, "{}", length(&trip.path));
    assert!(game.baked < 400 && trip.waited < 30, "{} tiles, {} ticks", game.baked, trip.waited);
}

#[test]
fn tile_borders_do_not_bend_a_path() {
    let mut game = Game::new(&[plain()], Abilities::default());
    game.settle(cube(40.0));
    for turn in 0..72 {
        let goal = Rotation::from_rotation_y((turn as f32 * 5.0).to_radians()) * Vector::X * 33.6;
        assert_eq!(game.tick(-goal, goal, &mut Hint::default()), Step::Walk(goal));
    }
    let (start, goal) = (vec3(-31.0, 0.0, 7.0), vec3(40.0, 0.0, -23.0));
    let trip = Game::new(&[plain()], Abilities::default()).go(start, goal);
    assert!(length(&trip.path) < start.distance(goal) + 0.05, "{}", length(&trip.path));
}

#[test]
fn a_goal_out_of_reach_bakes_only_so_much() {
    let pen = [(-2.0, -2.0, 2.0, -1.8), (-2.0, 1.8, 2.0, 2.0), (-2.0, -2.0, -1.8, 2.0), (1.8, -2.0, 2.0, 2.0)];
    let solids: Vec<_> = pen.iter().map(|it| block([it.0, 0.0, it.1], [it.2, 3.0, it.3])).chain([plain()]).collect();
    let outside = vec3(30.0, 0.0, 0.0);
    for (start, goal, x) in [(Vector::ZERO, outside, 1.4), (outside, Vector::X, 2.4)] {
        let mut game = Game::new(&solids, Abilities::default());
        let trip = game.go(start, goal);
        assert!(trip.path.last().unwrap().distance(Vector::X * x) < 0.3);
        assert!(game.baked < 150 && trip.waited < 120, "{} tiles, {} ticks", game.baked, trip.waited);
    }
}

#[test]
fn the_storeys_of_a_tower_are_told_apart() {
    let mut game = Game::new(&[floor()], abilities(0.0, 0.0, 0.0, true));
    for storey in 1..=25 {
        let (y, side) = (storey as f32 * 4.0, if storey % 2 == 0 { 1.0 } else { -1.0 });
        game.scene.solids.push(block([side - 4.0, y - 0.2, -3.0], [side + 4.0, y, 3.0]));
        game.scene.ladders.push(Ladder::new(vec3(-3.1 * side, y - 4.0, 0.0), vec3(-3.1 * side, y, 0.0), Vector::X));
    }
    for (start, goal) in [(0.0, 100.0), (60.0, 48.0)] {
        let trip = game.go(Vector::Y * start, Vector::Y * goal);
        assert!(trip.has_arrived && trip.links.len() as f32 == (goal - start).abs() / 4.0);
    }
}

#[test]
fn cluttered_levels_are_crossed_the_same_way_each_time() {
    for seed in 0..12 {
        let [first, second] = [(); 2].map(|()| {
            let solids = clutter(&mut ChaCha8Rng::seed_from_u64(seed), 15.0, 60);
            let mut game = Game::new(&solids, abilities(3.0, 1.0, 2.0, false));
            let trip = game.go(vec3(-20.0, 0.0, -9.0), vec3(20.0, 0.0, 7.0));
            (trip, game.mesh.triangles().collect::<Vec<_>>(), game.mesh.links().collect::<Vec<_>>())
        });
        assert!(first.0.has_arrived && length(&first.0.path) < 60.0, "seed {seed}");
        assert!(first == second, "seed {seed}");
    }
}

#[test]
fn walkers_in_clutter_never_get_stuck() {
    let mut arrivals = 0;
    for seed in 0..20 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let able = if seed % 2 == 0 { abilities(4.0, 1.3, 2.0, false) } else { Abilities::default() };
        let mut game = Game::new(&clutter(random, 15.0, 70), able);
        game.settle(cube(16.0));
        for _ in 0..10 {
            let [start, goal] = [(); 2].map(|()| {
                let point = vec3(random.gen_range(-15.0..15.0), 0.0, random.gen_range(-15.0..15.0));
                game.mesh.nearest(point, 10.0).unwrap()
            });
            if game.go(start, goal).has_arrived {
                arrivals += 1;
            }
        }
    }
    assert!(arrivals > 160, "{arrivals}");
}

#[test]
fn tiles_long_unused_are_forgotten() {
    let mut game = Game::new(&[floor()], Abilities::default());
    game.settle(cube(10.0));
    for stretch in 1..=8 {
        game.mesh.want(cube(70.0).translated(Vector::X * 200.0 * stretch as f32));
        while game.mesh.work(&mut game.scene, 1) == Ok(1) {}
    }
    assert_eq!(game.mesh.triangles().count(), 0);
    assert!(game.go(WEST, EAST).has_arrived);
}
