//! An FBX file imports as the same model in a GLB does.

use crate::{
    badge::{add_texture, badged, badges, encoded, shaded, shown, CORNERS, UVS},
    figure::AVERAGE,
    played::Played,
    support::{import, listed},
};
use glam::{Vec2, Vec3};
use image::{GrayImage, ImageFormat, Luma, Rgb, RgbImage};
use serde_json::json;
use std::fs;
use surefoot_rigging::{Character, Import};

const BLENDER: &str = "Blender (stable FBX IO) - 3.4.1 - 4.37.1";
const MAYA: &str = "FBX SDK/FBX Plugins version 2020.2";

/// A figure of rigid squares, with a badge. Properties are names with their numbers.
#[derive(Default)]
struct Fbx<'a> {
    creator: &'a str,
    material: &'a [(&'a str, &'a str)],
    /// The material's property that each picture is on.
    maps: &'a [(&'a str, Vec<u8>)],
    tiling: &'a [(&'a str, &'a str)],
    badge: &'a [(&'a str, &'a str)],
    /// For each corner of the badge.
    colours: Option<[[f32; 4]; 4]>,
}

fn properties(list: &[(&str, &str)]) -> String {
    let lines: String =
        list.iter().map(|(name, value)| format!("P: \"{name}\", \"\", \"\", \"A\",{value}\n")).collect();
    format!("Properties70: {{\n{lines}}}\n")
}

fn array(name: &str, numbers: &[f32]) -> String {
    format!("{name}: *{} {{\na: {}\n}}\n", numbers.len(), Vec::from_iter(numbers.iter().map(f32::to_string)).join(","))
}

fn square(id: usize, corners: [[f32; 3]; 4], colours: Option<[[f32; 4]; 4]>) -> String {
    let layer = |kind: &str, values: String| {
        format!("{kind}: 0 {{\nMappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\n{values}}}\n")
    };
    let shape = array("Vertices", corners.as_flattened()) + &array("PolygonVertexIndex", &[0.0, 1.0, 2.0, -4.0]);
    let uvs = layer("LayerElementUV", array("UV", UVS.map(|[u, v]| [u, 1.0 - v]).as_flattened()));
    let colours = colours.map(|it| layer("LayerElementColor", array("Colors", it.as_flattened()))).unwrap_or_default();
    format!("Geometry: {id}, \"Geometry::\", \"Mesh\" {{\n{shape}{uvs}{colours}}}\n")
}

impl Fbx<'_> {
    fn import(&self) -> (Played, Character) {
        let (folder, skeleton) = (tempfile::tempdir().unwrap(), AVERAGE.document(&[]).json);
        let model = |id: usize, name: &str, own: &[(&str, &str)]| {
            format!("Model: {id}, \"Model::{name}\", \"Mesh\" {{\n{}}}\n", properties(own))
        };
        let mut objects = square(1, CORNERS.map(|[x, y, _]| [x / 4.0, (y - 1.3) / 4.0, 0.0]), None)
            + &square(2, CORNERS.map(|[x, y, z]| [x, y - 1.0, z]), self.colours)
            + &model(3, "Badge", self.badge)
            + &format!(
                "Material: 4, \"Material::Badge\", \"\" {{\nShadingModel: \"phong\"\n{}}}\n",
                properties(self.material)
            );
        let mut links = vec![(100, 0), (3, 100), (2, 3), (4, 3)];
        for (bone, id) in skeleton["nodes"].as_array().unwrap().iter().filter(|it| it["mesh"].is_null()).zip(100..) {
            let place = bone["translation"].to_string().replace(['[', ']'], "");
            objects += &model(id, bone["name"].as_str().unwrap(), &[("Lcl Translation", &place)]);
            links.push((1, id));
            links.extend(
                bone["children"].as_array().unwrap().iter().map(|it| (100 + it.as_u64().unwrap() as usize, id)),
            );
        }
        let mut links: String = links.iter().map(|(child, parent)| format!("C: \"OO\",{child},{parent}\n")).collect();
        for ((property, picture), id) in self.maps.iter().zip(10..) {
            fs::write(folder.path().join(format!("{id}.png")), picture).unwrap();
            let file = format!("FileName: \"{id}.png\"\nRelativeFilename: \"{id}.png\"\n");
            objects += &format!("Texture: {id}, \"Texture::\", \"\" {{\n{file}{}}}\n", properties(self.tiling));
            links += &format!("C: \"OP\",{id},4, \"{property}\"\n");
        }
        let header = format!("FBXHeaderExtension: {{\nFBXVersion: 7400\nCreator: \"{}\"\n}}\n", self.creator);
        let settings = format!("GlobalSettings: {{\n{}}}\n", properties(&[("UnitScaleFactor", "100")]));
        let file = folder.path().join("hero.fbx");
        fs::write(&file, format!("{header}{settings}Objects: {{\n{objects}}}\nConnections: {{\n{links}}}\n")).unwrap();
        let imported = Import::new(file).run().unwrap();
        (Played::new(&imported.glb), imported)
    }
}

fn grey(level: u8) -> Vec<u8> {
    encoded(GrayImage::from_pixel(2, 2, Luma([level])), ImageFormat::Png)
}

fn coloured(levels: [u8; 3]) -> Vec<u8> {
    encoded(RgbImage::from_pixel(4, 4, Rgb(levels)), ImageFormat::Png)
}

#[test]
fn glow_metal_and_roughness_maps_are_as_in_its_twin() {
    let mut twin = badged(json!({}), None);
    let [colour, surface, glow] =
        [[200, 150, 90], [0, 77, 153], [0, 90, 0]].map(|levels| add_texture(&mut twin, "", &coloured(levels)));
    let pbr = json!({"baseColorTexture": colour, "metallicRoughnessTexture": surface});
    twin.json["materials"][0] = json!({"name": "Badge", "pbrMetallicRoughness": pbr, "emissiveTexture": glow, "emissiveFactor": [0.5, 0.5, 0.5]});
    let maps = [
        ("DiffuseColor", coloured([200, 150, 90])),
        ("EmissiveColor", coloured([0, 90, 0])),
        ("ReflectionFactor", grey(153)),
        ("Shininess", grey(77)),
        ("SpecularFactor", grey(9)),
    ];
    let material = &[("EmissiveColor", "0,0,0"), ("EmissiveFactor", "0.5"), ("ReflectionFactor", "0")];
    let (played, imported) = Fbx { creator: BLENDER, material, maps: &maps, ..Fbx::default() }.import();
    let [own, twin] = [played, import(&twin).0].map(|played| shaded(&played, [0.5; 2]));
    assert!(own.glow.y > 0.04 && own.metallic > 0.5, "{own:?}");
    assert_eq!(format!("{own:?}"), format!("{twin:?}"));
    assert_eq!(listed(&imported, "Maps of Badge that are left out"), Some("SpecularFactor"));
}

#[test]
fn shininess_is_the_opposite_of_roughness_and_a_glow_needs_no_map() {
    let (material, maps) = (&[("EmissiveColor", "0,0.5,0")], &[("ShininessExponent", grey(204))]);
    let shaded = shaded(&Fbx { creator: MAYA, material, maps, ..Fbx::default() }.import().0, [0.5; 2]);
    assert!((shaded.roughness - 0.2).abs() < 0.005 && shaded.glow.abs_diff_eq(Vec3::Y * 0.5, 0.005), "{shaded:?}");
}

#[test]
fn an_opacity_map_becomes_the_colours_alpha() {
    let maps = &[("DiffuseColor", coloured([255; 3])), ("TransparentColor", grey(102))];
    let (played, imported) = Fbx { creator: MAYA, maps, ..Fbx::default() }.import();
    assert_eq!(imported.see_through, ["SkinSeeThrough"]);
    assert!((shaded(&played, [0.5; 2]).colour.w - 0.4).abs() < 0.005);
}

#[test]
fn tiling_is_read_as_each_program_writes_it() {
    for (creator, scaling, rotation) in [(MAYA, "4,2,1", "0,0,90"), (BLENDER, "0.25,0.5,1", "0,0,-1.5707963")] {
        let tiling = &[("Scaling", scaling), ("Rotation", rotation), ("Translation", "0.5,0.25,0"), ("WrapModeU", "1")];
        let played = Fbx { creator, maps: &[("DiffuseColor", grey(9))], tiling, ..Fbx::default() }.import().0;
        let badge = &badges(&played)[0];
        let uvs = badge.reader(|_| played.0.blob.as_deref()).read_tex_coords(0).unwrap().into_f32();
        let uvs: Vec<Vec2> = uvs.map(Vec2::from).collect();
        for [u, v] in UVS {
            let wanted = Vec2::new(0.5 - 2.0 * v, 1.0 - (0.25 + 4.0 * u));
            assert!(uvs.iter().any(|uv| uv.distance(wanted) < 1e-4), "{creator} {uvs:?}");
        }
        let sampler = badge.material().pbr_metallic_roughness().base_color_texture().unwrap().texture().sampler();
        assert_eq!(format!("{:?} {:?}", sampler.wrap_s(), sampler.wrap_t()), "ClampToEdge Repeat");
    }
}

#[test]
fn a_hidden_mesh_is_left_out_and_listed() {
    let (played, imported) = Fbx { badge: &[("Visibility", "0")], ..Fbx::default() }.import();
    assert!(badges(&played).is_empty());
    assert_eq!(listed(&imported, "Meshes left out"), Some("Badge"));
}

#[test]
fn vertex_colours_count_only_on_a_material_with_no_colour_of_its_own() {
    let (black, red, white) = ([0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0], [("DiffuseColor", coloured([255; 3]))]);
    for (colour, maps, painted, wanted) in [
        ("0.8,0.8,0.8", &white[..], red, Vec3::ONE),
        ("0,0,1", &[], red, Vec3::Z),
        ("1,1,1", &[], black, Vec3::ONE),
        ("0.8,0.8,0.8", &[], red, Vec3::X),
    ] {
        let material = &[("DiffuseColor", colour)];
        let (played, imported) = Fbx { material, maps, colours: Some([painted; 4]), ..Fbx::default() }.import();
        let shown = shown(&played)[0].1;
        assert!(shown.abs_diff_eq(wanted.extend(1.0), 0.005), "{colour} {shown}");
        assert_eq!(imported.report.contains("vertex colours of Badge are left out"), wanted != Vec3::X);
    }
}
