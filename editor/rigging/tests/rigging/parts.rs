//! Which meshes are kept, and what they are called.

use crate::{
    badge::{badged, badges},
    document::Document,
    figure::AVERAGE,
    support::{import, import_with, listed},
};
use glam::{Mat4, Quat, Vec3};
use serde_json::{json, Value};

const HELD: &str = "Held things";
const STAYING: &str = "Meshes that seem to have a weapon";

fn node(document: &Document, name: &str) -> usize {
    document.json["nodes"].as_array().unwrap().iter().position(|node| node["name"] == name).unwrap()
}

fn add_child(document: &mut Document, parent: usize, child: Value) -> usize {
    let child = document.push("nodes", child);
    document.json["nodes"][parent]["children"].as_array_mut().unwrap().push(json!(child));
    child
}

#[test]
fn a_nameless_part_is_named_by_its_mesh_or_its_parent() {
    for (mesh, holder, names) in [("Lute", "Holder", "Lute, Lute 2"), ("", "Lantern", "Lantern, Lantern 2")] {
        let mut document = badged(json!({}), None);
        let (badge, hand) = (node(&document, "Badge"), node(&document, "RightHand"));
        document.json["nodes"][badge] = json!({});
        document.json["meshes"][1]["name"] = json!(mesh);
        let holder = add_child(&mut document, hand, json!({"name": holder, "children": []}));
        for _ in 0..2 {
            add_child(&mut document, holder, json!({"mesh": 1}));
        }
        assert_eq!(listed(&import(&document).1, HELD), Some(names));
        let (first, second) = names.split_once(", ").unwrap();
        let (played, imported) = import_with(&document, &format!("keep = ['{second}']"));
        assert_eq!((badges(&played).len(), listed(&imported, HELD)), (1, Some(first)));
    }
}

#[test]
fn a_mesh_that_a_viewer_does_not_show_is_left_out_and_listed() {
    let whole = badged(json!({}), None);
    let [body, badge] = ["Body", "Badge"].map(|name| node(&whole, name));
    for (scenes, is_visible, is_shown) in [
        (json!([{"nodes": [0, body, badge]}]), true, true),
        (json!([{"nodes": [0, body, badge]}]), false, false),
        (json!([{"nodes": [0, body]}]), true, false),
        (json!([{"nodes": [0, body]}, {"nodes": [badge]}]), true, false),
    ] {
        let mut document = whole.clone();
        document.json["scenes"] = scenes;
        document.json["nodes"][badge]["extensions"] = json!({"KHR_node_visibility": {"visible": is_visible}});
        let (played, imported) = import(&document);
        assert_eq!(badges(&played).is_empty(), !is_shown);
        assert_eq!(listed(&imported, "Meshes left out"), (!is_shown).then_some("Badge"));
    }
}

/// A blade at the right hand, with the badge's material, skinned to a new bone. It is part of the body's mesh
/// unless it is given a name.
fn armed(bone: &str, parent: Option<&str>, mesh: Option<&str>) -> Document {
    let mut document = badged(json!({}), None);
    let rest = AVERAGE.posed(|_| Quat::IDENTITY);
    let place = |name: &str| rest.iter().find(|(bone, _)| bone == name).unwrap().1;
    let joint = match parent.map(|parent| node(&document, parent)) {
        Some(parent) => add_child(&mut document, parent, json!({"name": bone})),
        None => document.push("nodes", json!({"name": bone})),
    };
    let bound = rest.iter().map(|(_, place)| *place).chain([parent.map_or(Mat4::IDENTITY, place)]);
    let inverses = document.floats(bound.map(|place| place.inverse().to_cols_array()));
    document.json["skins"][0] =
        json!({"joints": Vec::from_iter((0..rest.len()).chain([joint])), "inverseBindMatrices": inverses});

    let mut blade = document.json["meshes"][1]["primitives"][0].clone();
    let corners = [Vec3::ZERO, Vec3::Z, Vec3::new(0.0, 0.05, 1.0), Vec3::Y * 0.05];
    blade["attributes"]["POSITION"] =
        json!(document.floats(corners.map(|it| place("RightHand").transform_point3(it).into())));
    blade["attributes"]["JOINTS_0"] = json!(document.accessor(&[rest.len() as u8; 16], 5121, "VEC4", 4));
    let badge = node(&document, "Badge");
    document.json["nodes"][badge] = mesh.map_or(json!({}), |name| json!({"name": name, "mesh": 1, "skin": 0}));
    let own = usize::from(mesh.is_some());
    document.json["meshes"][1]["primitives"] = json!([]);
    document.json["meshes"][own]["primitives"].as_array_mut().unwrap().push(blade);
    document
}

#[test]
fn a_skinned_weapon_is_left_out_whether_or_not_it_is_a_mesh_of_its_own() {
    let body = import(&AVERAGE.document(&[])).0.flesh(|_| true).len();
    for (bone, parent, mesh, name) in [
        ("Sword", Some("RightHand"), None, "Sword"),
        ("weapon.R", None, None, "weapon.R"),
        ("weapon.R", None, Some("Cube"), "Cube"),
        ("Bone.007", None, Some("Sword"), "Sword"),
        ("Bone.007", Some("RightHand"), Some("Cube"), "Cube"),
    ] {
        let document = armed(bone, parent, mesh);
        let (played, imported) = import(&document);
        assert_eq!((played.flesh(|_| true).len(), listed(&imported, HELD)), (body, Some(name)), "{bone} {mesh:?}");
        let (played, imported) = import_with(&document, &format!("keep = ['{name}']"));
        assert_eq!((badges(&played).len(), listed(&imported, STAYING)), (1, None));
    }
}

#[test]
fn a_weapon_that_stays_is_reported() {
    for (bone, parent, mesh) in
        [("Bone.007", "RightHand", None), ("Sword", "Hips", None), ("Belt", "Hips", Some("Sword"))]
    {
        let (played, imported) = import(&armed(bone, Some(parent), mesh));
        assert_eq!((badges(&played).len(), listed(&imported, STAYING)), (1, mesh.or(Some("Body"))));
    }
    assert_eq!(listed(&import(&AVERAGE.document(&[])).1, STAYING), None);
}
