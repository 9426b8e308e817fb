//! Which nodes become objects, with their properties and lights.

use super::support::*;
use glam::Vec3;
use serde_json::json;
use surefoot_rigging::{Level, LightKind};

#[test]
fn only_objects_that_are_scripted_or_named_by_a_property_are_parents() {
    let level = read(json!([
        {"name": "Group", "children": [1, 4], "translation": [10, 0, 0]},
        {"name": "Lift", "children": [2], "scale": [2, 2, 2], "extras": {"Platform.path": ["Top"]}},
        {"name": "Tagged", "children": [3], "extras": {"note": 1}},
        {"name": "Deck", "mesh": CUBE, "translation": [0, 1, 0]},
        {"name": "Top", "children": [5]},
        {"name": "Marker"},
        {},
    ]));
    let parents: Vec<_> = level.objects.iter().map(|object| (object.name.as_str(), object.parent)).collect();
    assert_eq!(parents, [("Lift", None), ("Top", None), ("Tagged", Some(0)), ("Marker", Some(1)), ("Deck", Some(0))]);
    let deck = object(&level, "Deck");
    assert_eq!((deck.position, deck.scale), ([0.0, 2.0, 0.0], [2.0; 3]));
    assert_eq!(object(&level, "Top").position, [10.0, 0.0, 0.0]);
}

#[test]
fn properties_keep_their_order() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), document(json!([{"mesh": CUBE, "extras": "here"}])));
    document.json["buffers"][0]["uri"] = json!("level.bin");
    let (file, text) = (folder.path().join("level.gltf"), document.json.to_string());
    std::fs::write(folder.path().join("level.bin"), &document.bytes).unwrap();
    std::fs::write(&file, text.replace(r#""here""#, r#"{"z": 1, "a": {"b": [true]}}"#)).unwrap();
    let level = Level::read(&file).unwrap();
    assert_eq!(level.objects[0].properties, [("z".to_owned(), json!(1)), ("a".to_owned(), json!({"b": [true]}))]);
    assert_eq!(level.inputs.len(), 2);
}

#[test]
fn only_the_default_scene_is_read() {
    let mut document = document(["First", "Second"].map(|name| json!({"name": name, "mesh": CUBE})));
    (document.json["scenes"], document.json["scene"]) = (json!([{"nodes": [0]}, {"nodes": [1]}]), json!(1));
    assert_eq!(names(&try_read(&document).unwrap()), ["Second"]);
}

#[test]
fn lights_and_cameras_face_as_the_engines_do_and_both_of_blenders_units_agree() {
    let read = |version: &str, sun: f32, lamp: f32| {
        let light = |name: &str, at: usize| json!({"name": name, "extensions": {"KHR_lights_punctual": {"light": at}}});
        let mut document =
            document([json!({"mesh": CUBE}), json!({"name": "Eye", "camera": 0}), light("Sun", 0), light("Spot", 1)]);
        document.json["asset"]["generator"] = json!(format!("Khronos glTF Blender I/O v{version}"));
        document.json["extensions"]["KHR_lights_punctual"]["lights"] = json!([
            {"type": "directional", "intensity": sun},
            {"type": "spot", "intensity": lamp, "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
        ]);
        try_read(&document).unwrap()
    };
    for level in [read("1.8.19", 1.0, 100.0), read("4.2.57", 683.0, 5435.1)] {
        for (name, axis) in [("Sun", Vec3::NEG_Y), ("Spot", Vec3::NEG_Y), ("Eye", Vec3::Z)] {
            let object = object(&level, name);
            assert!(pose(&level, object).transform_vector3(axis).distance(Vec3::NEG_Z) < 1e-4, "{name}");
            assert!(object.light.is_none_or(|light| (light.intensity - 1.0).abs() < 0.01), "{object:?}");
        }
        assert_eq!(object(&level, "Spot").light.unwrap().kind, LightKind::Spot { inner: 0.5, outer: 1.0 });
    }
}

#[test]
fn a_shot_has_its_cameras_lens() {
    let shot = |name: &str, camera: usize| json!({"name": name, "camera": camera, "extras": {"CameraShot.once": 1}});
    let mut document =
        document([json!({"mesh": CUBE}), json!({"name": "Plain", "camera": 0}), shot("Near", 0), shot("Flat", 1)]);
    document.json["cameras"] = json!([{"perspective": {"yfov": 30f64.to_radians()}}, {"orthographic": {"ymag": 2}}]);
    let level = try_read(&document).unwrap();
    let properties = |name| serde_json::Value::from_iter(object(&level, name).properties.clone());
    assert_eq!(properties("Near"), json!({"CameraShot.field_of_view": 30.0, "CameraShot.once": 1}));
    assert_eq!([properties("Plain"), properties("Flat")], [json!({}), json!({"CameraShot.once": 1})]);
}
