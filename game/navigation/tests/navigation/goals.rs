//! Goals that move, or are where no walker can be.

use crate::{game::*, support::*};

#[test]
fn a_goal_off_the_mesh_counts_as_the_nearest_ground() {
    let mut game = Game::settled(&[floor(), block([2.0, 0.0, -1.0], [4.0, 1.0, 1.0])]);
    for (goal, nearest) in [
        (vec3(6.0, 1.2, 0.0), EAST),
        (vec3(6.0, 50.0, 5.0), vec3(6.0, 0.0, 5.0)),
        (vec3(4.1, 0.0, 0.0), vec3(4.4, 0.0, 0.0)),
        (vec3(3.4, 1.0, 0.0), vec3(4.4, 0.0, 0.0)),
        (vec3(100.0, 0.0, 0.0), vec3(7.6, 0.0, 0.0)),
    ] {
        let end = *game.follow(WEST, goal).last().unwrap();
        assert!(end.distance(nearest) < 0.3, "{goal} ends at {end}");
    }
}

#[test]
fn there_is_no_way_from_a_far_island_or_from_nowhere() {
    let mut game = Game::settled(&[floor(), block([20.0, -1.0, -2.0], [24.0, 0.0, 2.0])]);
    let island = vec3(22.0, 0.0, 0.0);
    let end = *game.follow(island, WEST).last().unwrap();
    assert!(end.distance(vec3(20.4, 0.0, 0.0)) < 0.3, "{end}");
    assert_eq!(game.first_step(vec3(14.0, 0.0, 0.0), WEST), Step::Wait);
    assert_eq!(game.first_step(island + Vector::X, island), Step::Walk(island));
}

#[test]
fn a_moving_goal_is_reached_wherever_it_stops() {
    let mut game = Game::settled(&[floor(), block([-0.1, 0.0, -3.0], [0.1, 3.0, 3.0])]);
    for step in 0..60 {
        let angle = step as f32 * 0.11;
        let goal = vec3(1.2 * angle.cos(), 0.0, 4.5 * angle.sin());
        let end = *game.follow(WEST, goal).last().unwrap();
        assert!(end.distance(goal) < 0.2, "{goal} ends at {end}");
    }
}

#[test]
fn hints_and_routes_from_another_mesh_are_harmless() {
    let posts = (-7..7).map(|z| block([0.0, 0.0, z as f32], [0.2, 3.0, z as f32 + 0.2]));
    let mut busy = Game::settled(&posts.chain([floor()]).collect::<Vec<_>>());
    let (mut plain, mut hint) = (Game::settled(&[floor()]), Hint::default());
    assert!(matches!(busy.tick(vec3(-1.0, 0.0, 6.0), EAST, &mut hint), Step::Walk(_)));
    assert_eq!(busy.routes.next_step(&mut plain.mesh, WEST, &mut hint), Step::Wait);
    busy.routes.lead_to(&plain.mesh, EAST);
    assert_eq!(busy.routes.next_step(&mut plain.mesh, WEST, &mut hint), Step::Walk(EAST));
}
