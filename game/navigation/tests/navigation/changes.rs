//! Levels that change after they are baked.

use crate::{game::*, support::*, tiles::clutter};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn wall(from: f32, to: f32) -> Solid {
    block([-0.1, 0.0, from], [0.1, 3.0, to])
}

fn set_door(game: &mut Game, door: &Solid, is_shut: bool) {
    if is_shut {
        game.scene.solids.push(door.clone());
    } else {
        game.scene.solids.pop();
    }
    game.mesh.invalidate(door.0.compute_aabb(&door.1));
}

#[test]
fn a_door_opens_and_shuts() {
    let mut game = Game::new(&[floor(), wall(-8.0, 3.0), wall(4.4, 8.0)], Abilities::default());
    for is_shut in [true, false, true, false] {
        set_door(&mut game, &wall(3.0, 4.4), is_shut);
        let trip = game.go(WEST, EAST);
        assert_eq!(trip.has_arrived, !is_shut);
        assert!(!is_shut || trip.path.last().unwrap().distance(vec3(-0.5, 0.0, 0.0)) < 0.3);
    }
}

#[test]
fn a_shut_door_is_walked_around() {
    let mut game = Game::new(&[floor(), wall(-8.0, -1.0), wall(1.0, 6.0)], Abilities::default());
    game.settle(cube(12.0));
    assert!(length(&game.go(WEST, EAST).path) < 12.1);
    set_door(&mut game, &wall(-1.0, 1.0), true);
    let trip = game.go(WEST, EAST);
    assert!(trip.has_arrived && trip.waited == 0 && trip.path.iter().any(|feet| feet.z > 6.0));
}

#[test]
fn stale_tiles_are_kept_and_baked_first() {
    let mut game = Game::new(&[plain()], Abilities::default());
    game.settle(cube(10.0));
    game.mesh.want(cube(100.0));
    let middle = vec3(3.0, 0.0, 3.0);
    set_door(&mut game, &block([2.0, 0.0, 2.0], [4.0, 3.0, 4.0]), true);
    assert!(game.mesh.nearest(middle, 0.5).is_some());
    assert_eq!(game.mesh.work(&mut game.scene, 1), Ok(1));
    assert_eq!(game.mesh.nearest(middle, 0.5), None);
    assert!((1.2..1.6).contains(&game.mesh.nearest(middle, 2.0).unwrap().distance(middle)));
}

#[test]
fn links_come_and_go_with_the_level() {
    let mut game = Game::new(&[floor(), block([0.2, 0.0, -8.0], [8.0, 2.0, 8.0])], abilities(3.0, 0.0, 0.0, false));
    game.settle(cube(20.0));
    let count = game.mesh.links().count();
    for is_shut in [true, false, true, false] {
        set_door(&mut game, &block([0.0, 0.0, -9.0], [0.2, 9.0, 9.0]), is_shut);
        game.settle(cube(20.0));
        assert_eq!(game.mesh.links().count(), if is_shut { 0 } else { count });
        assert_eq!(game.go(EAST.with_y(2.0), WEST).has_arrived, !is_shut);
    }
}

#[test]
fn a_crowd_is_led_on_while_the_level_keeps_changing() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut game = Game::new(&clutter(random, 15.0, 50), abilities(3.0, 1.0, 2.0, false));
    let place = |turn: f32, distance: f32| Rotation::from_rotation_y(turn) * Vector::X * distance;
    let mut crowd: Vec<_> = (0..40).map(|it| (place(it as f32, 30.0), Hint::default())).collect();
    let mut goal = Vector::ZERO;
    for tick in 0..2400 {
        if tick < 1200 && tick % 10 == 0 {
            let (shape, pose) = &mut game.scene.solids[random.gen_range(0..50)];
            game.mesh.invalidate(shape.compute_aabb(pose));
            pose.translation = place(random.gen_range(0.0..7.0), random.gen_range(0.0..15.0));
            game.mesh.invalidate(shape.compute_aabb(pose));
        }
        goal = place(tick.min(1200) as f32 * 0.005, 20.0);
        game.mesh.work(&mut game.scene, 1).unwrap();
        game.routes.lead_to(&game.mesh, goal);
        for (feet, hint) in &mut crowd {
            match game.routes.next_step(&mut game.mesh, *feet, hint) {
                Step::Walk(to) => *feet = feet.move_towards(to, SPEED * TICK),
                Step::Cross(link) => *feet = link.to,
                Step::Wait => {}
            }
        }
    }
    let astray: Vec<_> = crowd.iter().filter(|it| it.0.distance(goal) > ARRIVED).collect();
    assert!(astray.is_empty(), "{astray:?}");
}
