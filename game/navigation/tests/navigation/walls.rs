//! Getting past things on level ground.

use crate::{game::*, support::*};

fn doorway(width: f32, middle: f32) -> [Solid; 3] {
    let (left, right) = (middle - width / 2.0, middle + width / 2.0);
    [floor(), block([-0.1, 0.0, -8.0], [0.1, 3.0, left]), block([-0.1, 0.0, right], [0.1, 3.0, 8.0])]
}

#[test]
fn open_ground_is_crossed_in_a_straight_line() {
    let mut game = Game::settled(&[floor()]);
    for turn in 0..72 {
        let goal = Rotation::from_rotation_y((turn as f32 * 5.0).to_radians()) * EAST;
        assert_eq!(game.first_step(-goal, goal), Step::Walk(goal));
    }
}

#[test]
fn a_wall_is_passed_at_its_nearer_end() {
    let mut game = Game::settled(&[floor(), block([-0.1, 0.0, -2.0], [0.1, 3.0, 4.0])]);
    let path = game.walk(WEST, EAST).unwrap();
    assert!(path.iter().all(|feet| feet.z < 0.1));
    assert!(length(&path) < 13.2, "{}", length(&path));
}

#[test]
fn a_trap_is_left_by_its_mouth() {
    let back = block([1.0, 0.0, -3.0], [1.2, 3.0, 3.0]);
    let [left, right] = [-3.0, 2.8].map(|z| block([-4.0, 0.0, z], [1.2, 3.0, z + 0.2]));
    let mut game = Game::settled(&[floor(), back, left, right]);
    assert!(game.walk(Vector::ZERO, EAST).unwrap().iter().any(|feet| feet.x < -4.0));
    let from_outside = game.walk(WEST, EAST).unwrap();
    assert!(from_outside.iter().all(|feet| !(-3.9..1.0).contains(&feet.x) || feet.z.abs() > 3.0));
}

#[test]
fn a_doorway_is_open_however_it_lies_on_the_grid() {
    for step in 0..16 {
        let turn = Rotation::from_rotation_y((step as f32 * 6.0).to_radians());
        let mut game = Game::settled(&turned(&doorway(1.2, 2.0 + step as f32 * 0.13), turn));
        assert!(game.walk(turn * WEST, turn * EAST).is_some(), "{step}");
    }
}

#[test]
fn a_gap_narrower_than_the_agent_is_shut() {
    for step in 0..6 {
        let turn = Rotation::from_rotation_y((step as f32 * 9.0).to_radians());
        let mut game = Game::settled(&turned(&doorway(0.68, step as f32 * 0.13), turn));
        assert_eq!(game.walk(turn * WEST, turn * EAST), None, "{step}");
    }
}

#[test]
fn feet_pressed_into_a_corner_are_led_out() {
    let mut game = Game::settled(&doorway(1.2, 3.0));
    for start in [vec3(-0.45, 0.0, 0.0), vec3(-0.45, 0.0, -7.95), vec3(-0.45, 0.0, 2.4)] {
        assert!(game.walk(start, EAST).is_some(), "{start}");
    }
}
