//! VRM, meshopt compression, and files that have been damaged.

use crate::{
    document::Document,
    figure::{flail, Figure, AVERAGE},
    played::Played,
    support::{import, try_import},
};
use heck::ToLowerCamelCase;
use rand::{Rng, SeedableRng};
use serde_json::{json, Value};

#[test]
fn a_vrm_is_rigged_by_its_own_table_of_bones() {
    let figure = Figure { has_fingers: true, ..AVERAGE };
    let plain = import(&figure.document(&[])).0.frame("aim_rifle", 0.0);
    for version in [0, 1] {
        let (mut document, mut bones) = (figure.document(&[]), Vec::new());
        let names: Vec<String> = figure.posed(|_| Default::default()).into_iter().map(|(name, _)| name).collect();
        // Names that mislead: each bone has that of the next.
        let name_of = |node: usize| &names[(node + 1) % names.len()];
        for (node, name) in names.iter().enumerate() {
            let words = [
                ("Spine0", "Spine"),
                ("Spine1", "Chest"),
                ("Spine2", "UpperChest"),
                ("1", "Proximal"),
                ("2", "Intermediate"),
                ("3", "Distal"),
            ];
            bones.push((
                words.iter().fold(name.clone(), |name, (from, to)| name.replace(from, to)).to_lower_camel_case(),
                node,
            ));
            document.json["nodes"][node]["name"] = json!(name_of(node));
        }
        if version == 0 {
            let bones: Value = bones.iter().map(|(bone, node)| json!({"bone": bone, "node": node})).collect();
            document.json["extensions"] = json!({"VRM": {"humanoid": {"humanBones": bones}}});
            // VRM 0 faces -Z.
            document.push("nodes", json!({"children": [0], "rotation": [0, 1, 0, 0]}));
        } else {
            let bones: Value = bones.iter().map(|(bone, node)| (bone.as_str(), json!({"node": node}))).collect();
            document.json["extensions"] = json!({"VRMC_vrm": {"humanoid": {"humanBones": bones}}});
        }
        let (played, imported) = import(&document);
        let frame = played.frame("aim_rifle", 0.0);
        for (node, name) in names.iter().enumerate() {
            assert!(frame.place(name_of(node)).distance(plain.place(name)) < 0.005, "{name} in VRM {version}");
        }
        assert!(imported.report.contains("spring bones"));
    }
}

/// The figure with its positions, indices and rotations packed, each in the way that gltfpack would.
fn packed() -> Document {
    let mut document = AVERAGE.document(&[("Fly", flail)]);
    let floats = |document: &Document, accessor: usize| -> Vec<f32> {
        let view = &document.json["bufferViews"][accessor];
        let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        document.bytes[start..][..length].as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    };
    let pack = |document: &mut Document, view: usize, bytes: Vec<u8>, mut how: Value| {
        (how["buffer"], how["byteOffset"], how["byteLength"]) =
            (json!(0), json!(document.bytes.len()), json!(bytes.len()));
        document.view(&bytes);
        document.json["bufferViews"][view] = json!({"buffer": 1, "extensions": {"EXT_meshopt_compression": how}});
    };
    let positions = document.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"].as_u64().unwrap() as usize;
    let count = floats(&document, positions).len() / 3;
    let indices = document.accessor(&[], 5123, "SCALAR", count);
    document.json["meshes"][0]["primitives"][0]["indices"] = json!(indices);
    let bytes = meshopt::encode_index_buffer(&Vec::from_iter(0..count as u32), count).unwrap();
    pack(&mut document, indices, bytes, json!({"mode": "TRIANGLES", "byteStride": 2, "count": count}));

    let rows = meshopt::encode_filter_exp::<3>(
        floats(&document, positions).as_chunks().0,
        20,
        meshopt::EncodeExpMode::Separate,
    );
    let how = json!({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "byteStride": 12, "count": count});
    pack(&mut document, positions, meshopt::encode_vertex_buffer(&rows).unwrap(), how);
    for sampler in document.json["animations"][0]["samplers"].clone().as_array().unwrap() {
        let output = sampler["output"].as_u64().unwrap() as usize;
        let rows = meshopt::encode_filter_quat(floats(&document, output).as_chunks().0, 16);
        let how = json!({"mode": "ATTRIBUTES", "filter": "QUATERNION", "byteStride": 8, "count": rows.len()});
        pack(&mut document, output, meshopt::encode_vertex_buffer(&rows).unwrap(), how);
        document.json["accessors"][output]["componentType"] = json!(5122);
        document.json["accessors"][output]["normalized"] = json!(true);
    }
    document.push("buffers", json!({"extensions": {"EXT_meshopt_compression": {"fallback": true}}}));
    document.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    document
}

#[test]
fn a_model_packed_with_meshopt_is_the_same_as_the_plain_one() {
    let [plain, packed] = [AVERAGE.document(&[("Fly", flail)]), packed()].map(|document| import(&document).0);
    let outline = |played: &Played| {
        let (frame, flesh) = (played.frame("fly", 0.4), played.flesh(|_| true));
        Vec::from_iter(flesh.into_iter().map(|(bone, point)| frame.0[&bone].transform_point3(point)))
    };
    let (plain, packed) = (outline(&plain), outline(&packed));
    assert_eq!(plain.len(), packed.len());
    assert!(plain.iter().all(|point| packed.iter().any(|other| other.distance(*point) < 0.001)));
}

#[test]
fn a_packed_model_with_random_damage_is_rigged_or_refused_but_never_panics() {
    let (whole, mut random) = (packed(), rand_chacha::ChaCha8Rng::seed_from_u64(3));
    let outcomes: Vec<bool> = (0..40)
        .map(|_| {
            let mut document = whole.clone();
            let views = document.json["bufferViews"].as_array_mut().unwrap();
            let mut packings: Vec<_> =
                views.iter_mut().filter_map(|it| it.pointer_mut("/extensions/EXT_meshopt_compression")).collect();
            let (packing, key) = (random.gen_range(0..packings.len()), random.gen_range(0..8));
            match ["count", "byteStride", "byteLength", "byteOffset"].get(key) {
                Some(key) => packings[packing][key] = json!([0, 5, 300, u64::MAX][random.gen_range(0..4)]),
                None => {
                    let at = random.gen_range(0..document.bytes.len() - 64);
                    random.fill(&mut document.bytes[at..at + 64]);
                }
            }
            try_import(&document).is_ok()
        })
        .collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_model_whose_draco_data_cannot_be_unpacked_is_told_the_cure() {
    let mut document = AVERAGE.document(&[]);
    document.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    let packed = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    document.json["meshes"][0]["primitives"][0]["extensions"] = packed;
    let error = try_import(&document).unwrap_err();
    assert!(error.contains("export it without Draco compression") && !error.contains("damaged"), "{error}");
}
