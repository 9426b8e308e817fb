//! What names say of their objects.

use super::support::*;
use glam::{Mat4, Vec3};
use serde_json::json;

#[test]
fn suffixes_decide_what_is_drawn_and_solid() {
    // The name that is left, whether it is drawn, and whether each solid is convex and a sensor.
    let cases: [(_, _, _, &[(bool, bool)]); 8] = [
        ("Protocol", "Protocol", true, &[(false, false)]),
        ("Wall-col", "Wall", true, &[(false, false)]),
        ("Wall_ConvCol.001", "Wall.001", true, &[(true, false)]),
        ("Wall$colonly", "Wall", false, &[(false, false)]),
        ("Стена-CONVCOLONLY", "Стена", false, &[(true, false)]),
        ("Grass-nocol", "Grass", true, &[]),
        ("Zone-sensor", "Zone", false, &[(true, true)]),
        ("UCX_Nothing", "UCX_Nothing", false, &[(true, false)]),
    ];
    for (name, stem, is_drawn, solids) in cases {
        let level = read(json!([{"name": name, "mesh": CUBE}]));
        let object = object(&level, stem);
        let own: Vec<_> = object.solids.iter().map(|solid| (solid.is_convex, solid.is_sensor)).collect();
        assert_eq!((!object.meshes.is_empty(), &own[..]), (is_drawn, solids), "{name}");
    }
}

#[test]
fn some_suffixes_reach_children_and_some_leave_things_out() {
    let level = read(json!([
        {"name": "Sketch-noimp", "children": [1]},
        {"name": "Gone-col", "mesh": CUBE},
        {"name": "Plants-nocol", "children": [3, 4]},
        {"name": "Fern", "mesh": CUBE},
        {"name": "Oak-col", "mesh": CUBE},
        {"name": "Paths-navmesh", "mesh": CUBE},
        {"name": "Screen-occonly", "mesh": CUBE},
        {"name": "Hut_LOD0", "mesh": CUBE},
        {"name": "Hut_LOD1", "mesh": CUBE},
    ]));
    assert_eq!(names(&level), ["Hut_LOD0", "Fern", "Oak"]);
    assert_eq!(["Fern", "Oak"].map(|name| object(&level, name).solids.len()), [0, 1]);
    assert!(level.report.contains("Left out (-noimp): Sketch\n"), "{}", level.report);
}

#[test]
fn unreals_hulls_replace_the_solid_of_their_object_even_if_hidden() {
    let hidden = json!({"KHR_node_visibility": {"visible": false}});
    let mut document = document(json!([
        {"name": "UCX_Arch_01", "mesh": CUBE, "translation": [0, 9, 0], "extensions": hidden},
        {"name": "Arch", "mesh": CUBE, "translation": [5, 0, 0], "scale": [2, 3, -4]},
        {"name": "UBX_Arch_02", "mesh": 2},
        {"name": "Ghost", "mesh": CUBE, "extensions": hidden},
    ]));
    let pillars = [-3.0, 3.0].map(|x| Vec::from_iter(cube().iter().map(|it| it.map(|point| point + Vec3::X * x))));
    add_mesh(&mut document, "Pillars", &pillars.concat());
    let level = try_read(&document).unwrap();
    let arch = object(&level, "Arch");
    assert_eq!((level.objects.len(), arch.solids.len()), (1, 3));
    for (solid, place) in arch.solids.iter().zip([Vec3::Y * 9.0, Vec3::X * -3.0, Vec3::X * 3.0]) {
        assert!(solid.is_convex);
        assert_is_cube(&placed(&level, arch, &solid.mesh), Mat4::from_translation(place));
    }
}

#[test]
fn a_flat_convex_solid_falls_back_to_triangles() {
    let level = read(json!([{"name": "Ramp-convcol", "mesh": SQUARE, "rotation": [0.3, 0.1, 0, 0.9]}]));
    assert!(!level.objects[0].solids[0].is_convex && level.report.contains("Too flat"));
}

#[test]
fn names_are_made_unique_and_those_that_were_so_are_kept() {
    let level =
        read(["Wall-col", "Wall", "Wall", "Wall 2", "", "-col"].map(|name| json!({"name": name, "mesh": CUBE})));
    assert_eq!(names(&level), ["Wall 3", "Wall", "Wall 4", "Wall 2", "Cube", "Object"]);
}
