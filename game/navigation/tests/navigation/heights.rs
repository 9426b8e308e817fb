//! Stairs, ramps, ledges, roofs and floors above each other.

use crate::{game::*, support::*};

/// Rises eastward from x = 0 across the whole floor, to a level top.
fn bank(degrees: f32, height: f32) -> [Solid; 2] {
    let run = height / degrees.to_radians().tan();
    let section = [(0.0, 0.0), (run, height), (8.0, height), (8.0, 0.0)];
    let points: Vec<_> = section.iter().flat_map(|&(x, y)| [vec3(x, y, -8.0), vec3(x, y, 8.0)]).collect();
    [floor(), (SharedShape::convex_hull(&points).unwrap(), Pose::IDENTITY)]
}

/// The same both ways, along the grid and across it.
#[track_caller]
fn assert_passable(agent: Agent, solids: &[Solid], top: f32, expected: bool) {
    for degrees in [0.0_f32, 20.0, 45.0] {
        let turn = Rotation::from_rotation_y(degrees.to_radians());
        let mut game = Game::settled_for(agent, &turned(solids, turn));
        let (low, high) = (turn * WEST, turn * EAST.with_y(top));
        assert_eq!(game.walk(low, high).is_some(), expected, "up to {top}, turned {degrees}");
        assert_eq!(game.walk(high, low).is_some(), expected, "down from {top}, turned {degrees}");
    }
}

#[test]
fn stairs_are_climbed() {
    let tread = |step: u8| block([f32::from(step) * 0.3, 0.0, 2.0], [4.0, f32::from(step + 1) * 0.2, 3.5]);
    let solids: Vec<_> = (0..12).map(tread).chain([floor(), block([4.0, 0.0, -8.0], [8.0, 2.4, 8.0])]).collect();
    assert_passable(AGENT, &solids, 2.4, true);
}

#[test]
fn ramps_are_used_up_to_the_limit() {
    for (degrees, height, expected) in
        [(10.0, 0.7, true), (44.0, 3.0, true), (46.0, 3.0, false), (60.0, 0.4, false), (70.0, 0.25, true)]
    {
        assert_passable(AGENT, &bank(degrees, height), height, expected);
    }
}

#[test]
fn ledges_are_crossed_up_to_the_step_offset() {
    for (height, expected) in [(0.1, true), (0.3, true), (0.31, false), (1.0, false)] {
        assert_passable(AGENT, &[floor(), block([0.0, 0.0, -8.0], [8.0, height, 8.0])], height, expected);
    }
}

#[test]
fn an_agent_that_cannot_step_still_uses_ramps() {
    let agent = Agent { step_offset: 0.0, ..AGENT };
    assert_passable(agent, &bank(40.0, 2.0), 2.0, true);
    assert_passable(agent, &[floor(), block([0.0, 0.0, -8.0], [8.0, 0.1, 8.0])], 0.1, false);
}

#[test]
fn roofs_are_passed_only_with_headroom() {
    for (height, expected) in [(1.79, false), (1.83, true)] {
        assert_passable(AGENT, &[floor(), block([-1.0, height, -9.0], [1.0, 2.5, 9.0])], 0.0, expected);
    }
}

#[test]
fn a_low_vault_is_followed_to_its_dead_end() {
    let half = [(0.0, 0.8), (1.45, 0.8), (1.675, 0.693), (1.84, 0.4)];
    let section = half.into_iter().chain([(1.9, 0.0)]).chain(half.into_iter().rev().map(|(y, z)| (y, -z)));
    let points = section.flat_map(|(y, z)| [vec3(-4.0, y, z), vec3(7.0, y, z)]).collect();
    let vault = SharedShape::trimesh(points, (0..16).map(|it| [it, it + 1, it + 2]).collect()).unwrap();
    assert_passable(AGENT, &[floor(), (vault, Pose::IDENTITY), block([7.0, 0.0, -1.0], [7.1, 2.0, 1.0])], 0.0, true);
}

#[test]
fn a_bridge_and_the_path_under_it_are_told_apart() {
    let deck = block([-1.0, 2.2, -7.0], [1.0, 2.4, 3.0]);
    let tread = |step: u8| block([-1.0, 0.0, 3.0], [1.0, f32::from(step + 1) * 0.2, 6.6 - f32::from(step) * 0.3]);
    let mut game = Game::settled(&(0..12).map(tread).chain([floor(), deck]).collect::<Vec<_>>());
    let (under, over) = (vec3(0.0, 0.0, -3.0), vec3(0.0, 2.4, -3.0));
    assert_eq!(game.first_step(WEST, EAST), Step::Walk(EAST));
    for (start, goal) in [(under, over), (over, under)] {
        assert!(game.walk(start, goal).unwrap().iter().any(|feet| feet.z > 6.0));
    }

    let mut hint = Hint::default();
    for (feet, is_straight) in [(over, false), (under, true), (over, false)] {
        assert_eq!(game.tick(feet, EAST, &mut hint) == Step::Walk(EAST), is_straight);
    }
}
