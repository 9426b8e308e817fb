//! A level that cannot be used is refused with its cause, and none causes a panic.

use super::{fbx, geometry::draco_cube, support::*};
use crate::document::Document;
use glam::Vec3;
use rand::{seq::SliceRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{json, Value};
use std::fs;
use surefoot_rigging::Level;

fn assert_refused(document: &Document, cause: &str) {
    let error = try_read(document).map(|level| level.report).unwrap_err();
    assert!(error.contains(cause) && !error.contains("character"), "{error}");
}

fn assert_is_sound(level: &Level) {
    let numbers = level.objects.iter().flat_map(|it| [&it.position[..], &it.rotation, &it.scale]).flatten();
    assert!(numbers.chain(level.bounds.as_flattened()).all(|number| number.is_finite()), "{:?}", level.objects);
    library(level);
}

#[test]
fn faults_are_named() {
    let cases = [
        (json!([{"name": "Empty"}]), "no meshes"),
        (json!([{"mesh": 9}]), "mesh 9"),
        (json!([{"mesh": CUBE, "children": [1]}, {"children": [0]}]), "cycle"),
        (json!([{"mesh": CUBE, "translation": [1e39, 0, 0]}]), "not a number"),
        (json!([{"mesh": CUBE, "translation": [6e6, 0, 0]}]), "from the origin"),
        (json!(vec![json!({}); 100_001]), "more than 100000 objects; split it"),
    ];
    for (nodes, cause) in cases {
        assert_refused(&document(nodes), cause);
    }
    let mut document = document(vec![json!({"mesh": 2}); 4000]);
    add_mesh(&mut document, "Rubble", &cube().repeat(100));
    assert_refused(&document, "more than 4000000 triangles");
    document.json["nodes"] = json!([{"mesh": add_mesh(&mut document, "Hole", &[[Vec3::NAN; 3]])}]);
    assert_refused(&document, "Hole has values that are not numbers");
    document.json["nodes"] = json!([{"mesh": add_mesh(&mut document, "Dot-colonly", &[[Vec3::ONE; 3]])}]);
    assert_refused(&document, "any area");
    document.bytes.truncate(100);
    assert_refused(&document, "cut short");
}

/// The draco cube among nodes of most kinds.
fn varied() -> Document {
    let mut document = draco_cube();
    document.json["extensions"]["KHR_lights_punctual"]["lights"] =
        json!([{"type": "spot", "intensity": 9, "range": 9}]);
    for node in [
        block("Floor", [-3.0, -1.0, -3.0], [3.0, 0.0, 3.0]),
        json!({"name": "Door-convcol", "mesh": CUBE, "scale": [1, -2, 1], "children": [3], "extras": {"a.b": 1}}),
        json!({"name": "UCX_Floor", "mesh": CUBE, "scale": [1, 1, 1], "rotation": [0.1, 0.2, 0.3, 0.9]}),
        json!({"mesh": SQUARE, "scale": [1, 1, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}}),
    ] {
        document.push("nodes", node);
    }
    document
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(|value| numbers(value, found)),
        Value::Object(values) => values.values_mut().for_each(|value| numbers(value, found)),
        Value::Number(_) => found.push(value),
        _ => {}
    }
}

#[test]
fn wrong_numbers_cause_no_panic() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let wrong = [json!(0), json!(1), json!(3), json!(-1), json!(1e-20), json!(1e19), json!(3e38), json!(u64::MAX)];
    for _ in 0..600 {
        let (mut document, mut found) = (varied(), Vec::new());
        numbers(&mut document.json, &mut found);
        for _ in 0..random.gen_range(1..4) {
            **found.choose_mut(&mut random).unwrap() = wrong.choose(&mut random).unwrap().clone();
        }
        if let Ok(level) = try_read(&document) {
            assert_is_sound(&level);
        }
    }
}

#[test]
fn damaged_bytes_cause_no_panic() {
    let (mut random, folder) = (ChaCha8Rng::seed_from_u64(3), tempfile::tempdir().unwrap());
    let glb = fs::read(varied().write(&folder, "level.glb")).unwrap();
    let fbx = fbx::text("FBX SDK", "", 100.0, [[1; 3]; 3]).into_bytes();
    for (name, whole) in [("level.glb", glb), ("level.fbx", fbx)] {
        for round in 0..600 {
            let (mut bytes, file) = (whole.clone(), folder.path().join(name));
            // Damage to the text at the start mostly ends the reading at once.
            let at = random.gen_range([0, bytes.len() - 800, bytes.len() - 200][round % 3]..bytes.len());
            match round % 10 {
                0 => bytes.truncate(at),
                1..5 => bytes[at] = random.gen_range(b'0'..=b'9'),
                _ => bytes[at] = random.gen(),
            }
            fs::write(&file, bytes).unwrap();
            if let Ok(level) = Level::read(&file) {
                assert_is_sound(&level);
            }
        }
    }
}
