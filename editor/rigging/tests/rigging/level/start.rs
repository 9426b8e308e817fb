//! Where the player is put.

use super::support::*;
use glam::Vec3;
use serde_json::{json, Value};

fn floor(half: f32) -> Value {
    block("Floor", [-half, -1.0, -half], [half, 0.0, half])
}

fn feet(nodes: impl Into<Value>) -> Vec3 {
    read(nodes).start.unwrap().0.into()
}

#[test]
fn it_is_the_middle_of_the_largest_floor_and_faces_along_it() {
    let (feet, yaw) = read([floor(3.0), block("Road", [20.0, 0.0, -2.0], [60.0, 5.0, 2.0])]).start.unwrap();
    assert!(Vec3::from(feet).distance(Vec3::new(40.0, 5.0, 0.0)) < 0.5 && yaw % 180.0 == 90.0, "{feet:?} {yaw}");
}

#[test]
fn a_room_is_preferred_to_its_larger_roof() {
    let feet = feet([floor(5.0), block("Roof", [-7.0, 3.0, -7.0], [7.0, 3.3, 7.0])]);
    assert!(feet.length() < 0.5, "{feet}");
}

#[test]
fn it_is_not_inside_a_solid_under_a_low_ceiling_or_on_a_scripted_object() {
    let mut lift = block("Lift", [-4.0, 0.0, -4.0], [4.0, 0.1, 4.0]);
    lift["extras"] = json!({"Platform.speed": 1});
    for obstacle in
        [block("Keep", [-4.0, -0.5, -4.0], [4.0, 6.0, 4.0]), block("Table", [-4.0, 1.5, -4.0], [4.0, 1.6, 4.0]), lift]
    {
        let feet = feet([floor(10.0), obstacle]);
        assert!(feet.y == 0.0 && feet.abs().max_element() >= 4.5, "{feet}");
    }
}

#[test]
fn a_box_with_things_inside_it_is_a_room() {
    let feet =
        feet([block("Room", [-6.0, 0.0, -6.0], [6.0, 4.0, 6.0]), block("Crate", [3.0, 0.0, 3.0], [4.0, 1.0, 4.0])]);
    assert!(feet.length() < 0.5, "{feet}");
}

#[test]
fn a_vast_floor_is_looked_at_closely_enough_to_miss_a_post() {
    let feet = feet([floor(5000.0), block("Post", [-0.2, 0.0, -0.2], [0.2, 3.0, 0.2])]);
    assert!(feet.y == 0.0 && (0.7..50.0).contains(&feet.length()), "{feet}");
}

#[test]
fn there_is_none_on_a_small_piece_a_wall_top_a_steep_slope_or_what_is_not_solid() {
    let slope = json!({"mesh": SQUARE, "scale": [9, 9, 9], "rotation": glam::Quat::from_rotation_x(0.75).to_array()});
    let lawn = json!({"name": "Lawn-nocol", "mesh": SQUARE, "scale": [9, 9, 9]});
    for node in [floor(1.5), block("Wall", [0.0; 3], [50.0, 3.0, 0.6]), slope, lawn] {
        assert_eq!(read([node.clone()]).start, None, "{node}");
    }
}
