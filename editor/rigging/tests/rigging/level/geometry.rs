//! Every triangle ends up where the file has it, in as few meshes as will do.

use super::support::*;
use crate::document::Document;
use base64::{engine::general_purpose::STANDARD, Engine};
use glam::{Mat4, Quat, Vec3};
use image::RgbImage;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use surefoot_rigging::Level;

/// A cube from -1 to 1 with normals and UVs, as Google's encoder packs it.
const DRACO_CUBE: &str = "RFJBQ08CAgEBAAAACAwCCwAAA1+rCgEBEJwEKDurWVUEQ0W8RwP/AAAAAQABAQABAAkDAAACAQMJAgABAgEBCQMAAgMB\
    AQEAAwMBKAEYAwDIsKhgABwAAAAAAP8HAAAAAIC/AACAvwAAgL8AAABACwUBAQALA7ktJQkbJQkE3bAfvAD8D+B/ABAqAAwAAAABAsBAAAAAAP8DAAAA\
    AAA+AAAAAAAAgD8KBgMBAQEBAUABAP8AAAB/AAAA/wKhQQgA";

pub fn draco_cube() -> Document {
    let mut document = document(json!([{"name": "Packed", "mesh": 2}]));
    let view = document.view(&STANDARD.decode(DRACO_CUBE).unwrap());
    let accessor = document.push("accessors", json!({"componentType": 5126, "count": 24, "type": "VEC3"}));
    let primitive = json!({
        "attributes": {"POSITION": accessor, "NORMAL": accessor},
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0, "NORMAL": 2}}},
    });
    document.push("meshes", json!({"primitives": [primitive]}));
    document
}

#[test]
fn nested_nodes_may_mirror_and_shear() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..40 {
        let (mut nodes, mut worlds) = (Vec::new(), vec![Mat4::IDENTITY]);
        for depth in 0..3 {
            let mut vector = || Vec3::from([(); 3].map(|()| random.gen_range(-2.0..2.0)));
            let scale = vector().map(|size| size + 0.3 * size.signum());
            let local = Mat4::from_scale_rotation_translation(scale, Quat::from_scaled_axis(vector()), vector());
            worlds.push(worlds[depth] * local);
            nodes.push(json!({
                "name": format!("Box {depth}"),
                "mesh": CUBE,
                "matrix": local.to_cols_array(),
                "children": Vec::from_iter((depth < 2).then_some(depth + 1)),
                "extras": if random.gen() { json!({"Door.key": 1}) } else { json!(null) },
            }));
        }
        let level = read(nodes);
        for (object, world) in level.objects.iter().zip(&worlds[1..]) {
            assert!(object.scale.iter().all(|size| *size > 0.0));
            assert_is_cube(&placed(&level, object, &object.meshes[0]), *world);
            assert_is_cube(&placed(&level, object, &object.solids[0].mesh), *world);
        }
    }
}

#[test]
fn a_repeated_mesh_is_stored_once_and_once_more_for_its_mirror_image() {
    let turn = Quat::from_rotation_y(0.7).to_array();
    let scales = [[1.0, 1.0, 1.0], [30.0, 0.1, 2.0], [-1.0, 1.0, 1.0], [1.0, 2.0, -3.0]];
    let level = read(scales.map(|scale| json!({"mesh": CUBE, "scale": scale, "rotation": turn})));
    let meshes: Vec<_> = level.objects.iter().map(|object| object.meshes.join("+")).collect();
    assert_eq!(meshes, ["Cube", "Cube", "Cube mirrored", "Cube mirrored"]);
    assert_eq!(library(&level).nodes().count(), 2);
}

#[test]
fn a_cube_that_is_scaled_flat_is_kept_and_one_scaled_to_nothing_is_not() {
    let level = read([block("Flat", [0.0; 3], [4.0, 0.0, 4.0]), block("Gone", [9.0; 3], [9.0; 3])]);
    assert_eq!((names(&level), level.bounds), (vec!["Flat"], [[0.0; 3], [4.0, 0.0, 4.0]]));
    assert_eq!(placed(&level, &level.objects[0], &level.objects[0].solids[0].mesh).len(), 4);
}

#[test]
fn instances_become_objects() {
    let mut document = document(json!([{"name": "Rock-nocol", "mesh": CUBE, "translation": [0, 5, 0]}]));
    let places = document.floats([[0.0, 0.0, 0.0], [7.0, 0.0, 0.0]]);
    document.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    let level = try_read(&document).unwrap();
    assert_eq!((names(&level), level.objects[1].position), (vec!["Rock", "Rock 2"], [7.0, 5.0, 0.0]));
    assert!(level.objects.iter().all(|object| object.meshes == ["Cube"] && object.solids.is_empty()));
}

#[test]
fn back_faces_are_drawn_but_not_collided_with_and_glass_is_listed() {
    let mut document = document(json!([{"name": "Pane", "mesh": CUBE}]));
    let glass = json!({"baseColorFactor": [1, 1, 1, 0.4]});
    document.push("materials", json!({"doubleSided": true, "alphaMode": "BLEND", "pbrMetallicRoughness": glass}));
    document.json["meshes"][CUBE]["primitives"][0]["material"] = json!(0);
    let level = try_read(&document).unwrap();
    let pane = &level.objects[0];
    assert_eq!((&level.see_through, placed(&level, pane, &pane.meshes[0]).len()), (&pane.meshes, 24));
    assert_is_cube(&placed(&level, pane, &pane.solids[0].mesh), Mat4::IDENTITY);
}

#[test]
fn a_texture_beside_the_file_is_embedded_once_whatever_its_case() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), document(json!([{"mesh": CUBE}, {"mesh": SQUARE}])));
    let picture = folder.path().join("Brick Wall.PNG");
    RgbImage::new(2, 2).save(&picture).unwrap();
    document.push("images", json!({"uri": "brick%20wall.png"}));
    for (index, wrap) in [10497, 33071].into_iter().enumerate() {
        document.push("samplers", json!({"wrapS": wrap}));
        document.push("textures", json!({"source": 0, "sampler": index}));
        document.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}}));
        document.json["meshes"][index]["primitives"][0]["material"] = json!(index);
    }
    let file = document.write(&folder, "level.glb");
    let (level, bytes) = (Level::read(&file).unwrap(), std::fs::read(&picture).unwrap());
    assert_eq!(level.glb.windows(bytes.len()).filter(|window| *window == bytes).count(), 1);
    assert_eq!(level.inputs, [file, picture]);
    assert!(
        level.report.starts_with("2 objects, 14 triangles, 2 materials, 1 texture, 0 lights\n"),
        "{}",
        level.report
    );
    assert!(try_read(&document).unwrap().report.contains("is missing; put it beside the level"));
}

#[test]
fn draco_is_unpacked() {
    let level = try_read(&draco_cube()).unwrap();
    assert_is_cube(&placed(&level, &level.objects[0], &level.objects[0].meshes[0]), Mat4::IDENTITY);
}

#[test]
fn a_skinned_model_stands_still_without_its_bones() {
    let level = Level::read(&crate::support::mannequin_file()).unwrap();
    assert!((level.bounds[1][1] - 1.8).abs() < 0.05 && level.report.contains("rest pose"), "{}", level.report);
    assert!(!names(&level).contains(&"Hips"));
}

#[test]
fn many_plain_objects_are_merged_by_region() {
    let place = |at: usize| [(at % 40) as f32 * 3.0, 0.0, (at / 40) as f32 * 3.0];
    let mut nodes = Vec::from_iter(
        (0..1200).map(|at| json!({"name": format!("Rock {at}"), "mesh": CUBE, "translation": place(at)})),
    );
    nodes.push(json!({"name": "Door", "extras": {"Door.target": "Rock 7"}, "children": [1201]}));
    nodes.push(json!({"name": "Handle", "mesh": CUBE}));
    let level = read(nodes.clone());
    assert!(level.objects.len() < 60 && level.report.contains("1199 plain objects are merged"), "{}", level.report);
    assert_eq!(level.objects[object(&level, "Handle").parent.unwrap()].name, "Door");
    assert_eq!(object(&level, "Rock 7").position, place(7));
    let chunk = object(&level, "Chunk 1 0");
    let triangles = placed(&level, chunk, &chunk.solids[0].mesh);
    assert!(triangles.as_flattened().iter().all(|point| (15.0..33.0).contains(&point.x)));
    assert_eq!(triangles.len(), 12 * (5 * 6 - 1));

    nodes[0]["translation"] = json!([1, 0, 1]);
    assert_eq!(names(&read(nodes)), names(&level));
}

#[test]
fn vertex_colours_that_are_mostly_black_are_masks_and_others_are_paint() {
    for (black, shade, is_mask) in [(30, 0.0, true), (30, 0.002, true), (30, 0.02, false), (10, 0.0, false)] {
        let mut document = document(json!([{"name": "Ground", "mesh": CUBE}]));
        let colours = document.floats((0..36).map(|at| if at < black { [shade; 3] } else { [1.0, 0.0, 0.0] }));
        document.json["meshes"][CUBE]["primitives"][0]["attributes"]["COLOR_0"] = json!(colours);
        let level = try_read(&document).unwrap();
        assert_eq!((level.report.contains("masks"), library(&level).images().count() == 0), (is_mask, is_mask));
    }
}
