//! What is written looks, under Fyrox's shader, as the user's file does in a glTF viewer.

use crate::{
    badge::{
        add_texture, badged, badges, encoded, halves, picture, set_attribute, shaded, shown, textured, CORNERS, UVS,
    },
    support::{import, try_import},
};
use glam::{Vec2, Vec3, Vec4};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;

#[test]
fn a_normal_maps_red_points_right_in_its_picture_and_its_green_up_on_both_sides() {
    let material = json!({"normalTexture": {"index": 0}, "doubleSided": true});
    for (flip, given) in [(1.0, None), (-1.0, None), (1.0, Some([0.0, 1.0, 0.0, -1.0]))] {
        let mut document = badged(material.clone(), halves([255; 2]));
        set_attribute(&mut document, "TEXCOORD_0", UVS.map(|uv| (Vec2::from(uv) * Vec2::new(flip, 1.0)).into()));
        if let Some(tangent) = given {
            set_attribute(&mut document, "TANGENT", [tangent; 4]);
        }
        let (red, green) = if given.is_some() { (Vec3::Y, Vec3::X) } else { (Vec3::X * flip, Vec3::Y) };
        let played = import(&document).0;
        let badge = &badges(&played)[0];
        let reader = badge.reader(|_| played.0.blob.as_deref());
        let normals: Vec<Vec3> = reader.read_normals().unwrap().map(Vec3::from).collect();
        for (normal, tangent) in normals.iter().zip(reader.read_tangents().unwrap().map(Vec4::from)) {
            assert!(tangent.truncate().distance(red * normal.z) < 1e-3, "{tangent}");
            assert!((normal.cross(tangent.truncate()) * tangent.w).distance(green * normal.z) < 1e-3, "{tangent}");
        }
        let places: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let corners: Vec<usize> = reader.read_indices().unwrap().into_u32().map(|it| it as usize).collect();
        let facing = |it: &[usize]| (places[it[1]] - places[it[0]]).cross(places[it[2]] - places[it[0]]).normalize().z;
        assert!(corners.chunks(3).all(|triangle| facing(triangle) * normals[triangle[0]].z > 0.99));
        assert_eq!(
            Vec::from_iter(corners.chunks(3).map(|triangle| facing(triangle) > 0.0)),
            [true, true, false, false]
        );
    }
}

#[test]
fn a_normal_maps_strength_is_put_into_its_picture() {
    let slope = RgbaImage::from_pixel(1, 1, Rgba([218, 128, 218, 255]));
    let played = import(&badged(json!({"normalTexture": {"index": 0, "scale": 0.5}}), Some(slope))).0;
    let [x, _, z, _] = picture(&played, badges(&played)[0].material().normal_texture().unwrap().texture())[(0, 0)].0;
    assert!(((f32::from(x) - 127.5) / (f32::from(z) - 127.5) - 0.5).abs() < 0.02);
}

#[test]
fn alpha_is_cut_where_the_material_says() {
    for (mode, cutoff, alphas, is_drawn) in [
        ("OPAQUE", 0.5, [0, 90], [true, true]),
        ("MASK", 0.2, [40, 60], [false, true]),
        ("MASK", 0.9, [220, 240], [false, true]),
        ("MASK", 0.0, [0, 255], [true, true]),
        ("BLEND", 0.5, [0, 255], [false, true]),
    ] {
        let mut material = textured(mode);
        material["alphaCutoff"] = json!(cutoff);
        let (played, imported) = import(&badged(material, halves(alphas)));
        assert!(imported.see_through.is_empty());
        for (place, colour) in shown(&played) {
            assert_eq!(colour.w >= 0.5, is_drawn[usize::from(place.x > 0.0)], "{mode} {cutoff} {colour}");
            assert!((colour.x - 188.0 / 255.0).abs() < 0.01);
        }
    }
}

#[test]
fn what_is_see_through_gets_a_blended_mesh_of_its_own() {
    let plain = json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 0.4]}});
    for document in [badged(plain, None), badged(textured("BLEND"), halves([102; 2]))] {
        let (played, imported) = import(&document);
        assert_eq!(imported.see_through, ["SkinSeeThrough"]);
        let node = played.0.nodes().find(|node| node.name() == Some("SkinSeeThrough")).unwrap();
        assert!(node.mesh().unwrap().primitives().all(|it| it.material().name() == Some("Badge")));
        assert!(shown(&played).iter().all(|(_, colour)| colour.abs_diff_eq(Vec4::new(0.5, 0.5, 0.5, 0.4), 0.01)));
        assert!(imported.report.contains("see-through parts of Badge are not lit"));
    }
}

#[test]
fn vertex_colours_are_kept_in_one_material() {
    let mut document = badged(json!({}), None);
    let colours = [[1.0, 0.0, 0.0], [0.0, 0.216, 0.0], [0.0, 0.0, 1.0], [0.216, 1.0, 1.0]];
    set_attribute(&mut document, "COLOR_0", colours);
    let played = import(&document).0;
    assert_eq!(badges(&played).len(), 1);
    for (place, colour) in shown(&played) {
        let corner = CORNERS.iter().position(|corner| place.distance((*corner).into()) < 1e-3).unwrap();
        let wanted = Vec3::from(colours[corner]).map(|light| if light == 0.216 { 0.502 } else { light });
        assert!(colour.abs_diff_eq(wanted.extend(1.0), 0.01), "{colour}");
    }
}

#[test]
fn many_vertex_colours_make_few_materials_and_the_report_says_when_they_are_simplified() {
    for (material, max_count, is_simplified) in [(json!({}), 2, false), (textured("OPAQUE"), 17, true)] {
        let mut document = badged(material, halves([255; 2]));
        let count = document.json["accessors"][0]["count"].as_u64().unwrap();
        let colours =
            document.floats((0..count).map(|at| [7, 11, 13].map(|base| (at / 3 % base) as f32 / base as f32)));
        document.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = json!(colours);
        document.json["meshes"][0]["primitives"][0]["material"] = json!(0);
        let (played, imported) = import(&document);
        assert!((max_count / 3..=max_count).contains(&played.0.materials().len()), "{}", played.0.materials().len());
        assert_eq!(imported.report.contains("vertex colours"), is_simplified);
    }
}

#[test]
fn morph_targets_keep_their_names_weights_and_shapes_at_the_new_size() {
    let mut document = badged(json!({}), None);
    let bulge = document.floats([[0.0, 0.0, 0.1], [0.0; 3], [0.0; 3], [0.0; 3]]);
    let mesh = &mut document.json["meshes"][1];
    mesh["primitives"][0]["targets"] = json!([{}, {"POSITION": bulge}]);
    (mesh["weights"], mesh["extras"]) = (json!([0, 0.25]), json!({"targetNames": ["Still", "Bulge"]}));
    let root = document.push("nodes", json!({"children": [0], "scale": [100, 100, 100], "rotation": [0, 1, 0, 0]}));
    document.json["scenes"] = json!([{"nodes": [root]}]);
    let (played, imported) = import(&document);
    let mesh = played.0.nodes().find(|node| node.name() == Some("Badge")).unwrap().mesh().unwrap();
    assert_eq!(mesh.weights().unwrap(), [0.0, 0.25]);
    assert!(String::from_utf8_lossy(&imported.glb).contains(r#""targetNames":["Still","Bulge"]"#));
    let badge = mesh.primitives().next().unwrap();
    let reader = badge.reader(|_| played.0.blob.as_deref());
    let places: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
    let shifts: Vec<Vec3> = reader.read_morph_targets().nth(1).unwrap().0.unwrap().map(Vec3::from).collect();
    let side = places[0].distance(places[1]);
    assert!(shifts[0].distance(Vec3::Z * side / 2.0) < 1e-4 && shifts[1..] == [Vec3::ZERO; 3], "{shifts:?}");
}

#[test]
fn what_cannot_be_kept_is_listed_and_a_damaged_texture_is_named() {
    let mut material = textured("OPAQUE");
    material["occlusionTexture"] = json!({"index": 0, "texCoord": 1});
    let mut document = badged(material, halves([255; 2]));
    document.json["extensionsUsed"] = json!(["KHR_materials_clearcoat", "KHR_texture_transform"]);
    let report = import(&document).1.report;
    assert!(report.contains("not kept: KHR_materials_clearcoat\n") && report.contains("same UVs"), "{report}");

    document.json["images"][0]["bufferView"] = json!(document.view(b"\x89PNG\r\n\x1a\n and no more"));
    assert!(try_import(&document).unwrap_err().contains("its texture badge.png is damaged"));
}

#[test]
fn a_material_is_metal_unless_it_says_otherwise_or_has_a_shader_without_metal() {
    for (material, metallic, roughness) in [
        (json!({}), 1.0, 1.0),
        (json!({"pbrMetallicRoughness": {"roughnessFactor": 0.2}}), 1.0, 0.2),
        (json!({"pbrMetallicRoughness": {"metallicFactor": 0.5}}), 0.5, 1.0),
        (json!({"extensions": {"KHR_materials_unlit": {}}}), 0.0, 1.0),
        (json!({"extensions": {"VRMC_materials_mtoon": {}}}), 0.0, 1.0),
        (json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"glossinessFactor": 0.75}}}), 0.0, 0.25),
    ] {
        let shaded = shaded(&import(&badged(material.clone(), None)).0, [0.5; 2]);
        assert_eq!([shaded.metallic, shaded.roughness], [metallic, roughness], "{material}");
    }
}

#[test]
fn a_map_of_glossiness_and_the_strength_of_occlusion_are_put_into_their_pictures() {
    let mut document = badged(json!({}), None);
    let mut map =
        add_texture(&mut document, "", &encoded(RgbaImage::from_pixel(1, 1, Rgba([51, 0, 0, 204])), ImageFormat::Png));
    let glossy = json!({"glossinessFactor": 0.5, "specularGlossinessTexture": map});
    map["strength"] = json!(0.5);
    document.json["materials"][0]["extensions"] = json!({"KHR_materials_pbrSpecularGlossiness": glossy});
    document.json["materials"][0]["occlusionTexture"] = map;
    let shaded = shaded(&import(&document).0, [0.5; 2]);
    assert!((shaded.roughness - 0.6).abs() < 0.01 && (shaded.occlusion - 0.6).abs() < 0.01, "{shaded:?}");
}

#[test]
fn a_toon_material_takes_no_notice_of_vertex_colours() {
    for (material, vrm, level) in [
        (json!({"extensions": {"VRMC_materials_mtoon": {}}}), json!({}), 1.0),
        (json!({}), json!({"VRM": {"materialProperties": [{"shader": "VRM/MToon"}]}}), 1.0),
        (json!({}), json!({"VRM": {"materialProperties": [{"shader": "VRM_USE_GLTFSHADER"}]}}), 0.0),
    ] {
        let mut document = badged(material, None);
        document.json["extensions"] = vrm;
        set_attribute(&mut document, "COLOR_0", [[0.0; 3]; 4]);
        let colour = shaded(&import(&document).0, [0.5; 2]).colour;
        assert!(colour.abs_diff_eq(Vec3::splat(level).extend(1.0), 0.001), "{colour}");
    }
}
