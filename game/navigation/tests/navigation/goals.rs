//! Goals that move, or are where no walker can be.

use crate::support::*;

#[test]
fn a_goal_off_the_mesh_counts_as_the_nearest_ground() {
    let mut level = Level::new(&[floor(), block([2.0, 0.0, -1.0], [4.0, 1.0, 1.0])]);
    for (goal, nearest) in [
        (vec3(6.0, 1.2, 0.0), EAST),
        (vec3(6.0, 50.0, 5.0), vec3(6.0, 0.0, 5.0)),
        (vec3(4.1, 0.0, 0.0), vec3(4.4, 0.0, 0.0)),
        (vec3(3.4, 1.0, 0.0), vec3(4.4, 0.0, 0.0)),
        (vec3(100.0, 0.0, 0.0), vec3(7.6, 0.0, 0.0)),
    ] {
        let end = *level.follow(&level.routes(goal), WEST).last().unwrap();
        assert!(end.distance(nearest) < 0.3, "{goal} ends at {end}");
    }
}

#[test]
fn there_is_no_way_from_a_far_island_or_from_nowhere() {
    let level = Level::new(&[floor(), block([20.0, -1.0, -2.0], [24.0, 0.0, 2.0])]);
    let island = vec3(22.0, 0.0, 0.0);
    assert_eq!(level.first_corner(island, WEST), None);
    assert_eq!(level.first_corner(vec3(14.0, 0.0, 0.0), WEST), None);
    assert_eq!(level.first_corner(island + Vector::X, island), Some(island));
}

#[test]
fn a_moving_goal_is_reached_wherever_it_stops() {
    let mut level = Level::new(&[floor(), block([-0.1, 0.0, -3.0], [0.1, 3.0, 3.0])]);
    let mut routes = Routes::default();
    for step in 0..60 {
        let angle = step as f32 * 0.11;
        let goal = vec3(1.2 * angle.cos(), 0.0, 4.5 * angle.sin());
        routes.lead_to(&level.mesh, goal);
        let end = *level.follow(&routes, WEST).last().unwrap();
        assert!(end.distance(goal) < 0.2, "{goal} ends at {end}");
    }
}

#[test]
fn hints_and_routes_from_another_mesh_are_harmless() {
    let posts = (-7..7).map(|z| block([0.0, 0.0, z as f32], [0.2, 3.0, z as f32 + 0.2]));
    let (busy, plain) = (Level::new(&posts.chain([floor()]).collect::<Vec<_>>()), Level::new(&[floor()]));
    let (mut routes, mut hint) = (busy.routes(EAST), Hint::default());
    assert!(routes.next_corner(&busy.mesh, vec3(-1.0, 0.0, 6.0), &mut hint).is_some());
    assert_eq!(routes.next_corner(&plain.mesh, WEST, &mut hint), None);
    routes.lead_to(&plain.mesh, EAST);
    assert_eq!(routes.next_corner(&plain.mesh, WEST, &mut hint), Some(EAST));
}
