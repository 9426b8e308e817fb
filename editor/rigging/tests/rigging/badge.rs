//! A square on a figure's chest, for trying a material on.

use crate::{document::Document, figure::AVERAGE, played::Played};
use glam::{Vec3, Vec4};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use serde_json::{json, Value};
use std::io::Cursor;

/// A square on the chest that faces ahead, from its top left corner as a viewer sees it.
pub const CORNERS: [[f32; 3]; 4] = [[-0.1, 1.4, 0.3], [-0.1, 1.2, 0.3], [0.1, 1.2, 0.3], [0.1, 1.4, 0.3]];
pub const UVS: [[f32; 2]; 4] = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]];

/// A figure with a badge, whose mesh is the second and whose material is the first.
pub fn badged(mut material: Value, picture: Option<RgbaImage>) -> Document {
    let mut document = AVERAGE.document(&[]);
    if let Some(picture) = picture {
        add_texture(&mut document, "badge.png", &encoded(picture, ImageFormat::Png));
    }
    let attributes = json!({
        "POSITION": document.floats(CORNERS),
        "NORMAL": document.floats([[0.0, 0.0, 1.0]; 4]),
        "TEXCOORD_0": document.floats(UVS),
        "JOINTS_0": document.accessor(&[0; 16], 5121, "VEC4", 4),
        "WEIGHTS_0": document.floats([[1.0, 0.0, 0.0, 0.0]; 4]),
    });
    let indices = document.accessor(&[0, 1, 2, 0, 2, 3], 5121, "SCALAR", 6);
    material["name"] = json!("Badge");
    document.push("materials", material);
    document.push("meshes", json!({"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}));
    document.push("nodes", json!({"name": "Badge", "mesh": 1, "skin": 0}));
    document
}

pub fn set_attribute<const N: usize>(document: &mut Document, name: &str, values: [[f32; N]; 4]) {
    document.json["meshes"][1]["primitives"][0]["attributes"][name] = json!(document.floats(values));
}

pub fn badges(played: &Played) -> Vec<gltf::Primitive<'_>> {
    played.0.meshes().flat_map(|mesh| mesh.primitives()).filter(|it| it.material().name() == Some("Badge")).collect()
}

pub fn picture(played: &Played, texture: gltf::Texture) -> RgbaImage {
    image::load_from_memory(file_of(played, &texture.source())).unwrap().into_rgba8()
}

/// What Fyrox's shader takes for the colour of each vertex of the badge, with its place.
pub fn shown(played: &Played) -> Vec<(Vec3, Vec4)> {
    let mut shown = Vec::new();
    for badge in badges(played) {
        let (pbr, reader) = (badge.material().pbr_metallic_roughness(), badge.reader(|_| played.0.blob.as_deref()));
        let white = RgbaImage::from_pixel(1, 1, Rgba([255; 4]));
        let picture = pbr.base_color_texture().map_or(white, |it| picture(played, it.texture()));
        for (place, [u, v]) in reader.read_positions().unwrap().zip(reader.read_tex_coords(0).unwrap().into_f32()) {
            let texel = image::imageops::sample_bilinear(&picture, u, v).unwrap().0.map(f32::from);
            shown.push((place.into(), Vec4::from(pbr.base_color_factor()) * Vec4::from(texel) / 255.0));
        }
    }
    shown
}

/// The left half has the first alpha, and the right half the second.
pub fn halves(alphas: [u8; 2]) -> Option<RgbaImage> {
    Some(RgbaImage::from_fn(8, 8, |x, _| Rgba([188, 188, 188, alphas[x as usize / 4]])))
}

pub fn textured(mode: &str) -> Value {
    json!({"alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})
}

pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Returns what a material refers to it by.
pub fn add_texture(document: &mut Document, name: &str, bytes: &[u8]) -> Value {
    let view = document.view(bytes);
    let image = document.push("images", json!({"name": name, "bufferView": view}));
    json!({"index": document.push("textures", json!({"source": image}))})
}

pub fn file_of<'a>(played: &'a Played, image: &gltf::Image) -> &'a [u8] {
    let gltf::image::Source::View { view, .. } = image.source() else { panic!("it is not embedded") };
    &played.0.blob.as_ref().unwrap()[view.offset()..][..view.length()]
}

/// What Fyrox's shader has for one point of the badge, in linear light.
#[derive(Debug)]
pub struct Shaded {
    pub colour: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    pub occlusion: f32,
    /// What is seen of it in the dark, from straight ahead, where white plastic would show all of its glow.
    pub glow: Vec3,
}

pub fn linear(level: f32) -> f32 {
    if level <= 0.04045 {
        level / 12.92
    } else {
        ((level + 0.055) / 1.055).powf(2.4)
    }
}

pub fn shaded(played: &Played, [u, v]: [f32; 2]) -> Shaded {
    let material = badges(played)[0].material();
    let pbr = material.pbr_metallic_roughness();
    let texel = |texture: Option<gltf::Texture>| {
        let texel = texture.map(|it| image::imageops::sample_nearest(&picture(played, it), u, v).unwrap());
        texel.map_or(Vec4::ONE, |texel| Vec4::from(texel.0.map(f32::from)) / 255.0)
    };
    let written = Vec4::from(pbr.base_color_factor()) * texel(pbr.base_color_texture().map(|it| it.texture()));
    let surface = texel(pbr.metallic_roughness_texture().map(|it| it.texture()));
    let (colour, metallic) = (written.truncate().map(linear), pbr.metallic_factor() * surface.z);
    let occlusion = texel(material.occlusion_texture().map(|it| it.texture())).x;
    let light =
        Vec3::from(material.emissive_factor()) * texel(material.emissive_texture().map(|it| it.texture())).truncate();
    let diffuse = (1.0 - Vec3::splat(0.04).lerp(colour, metallic)) * (1.0 - metallic) / 0.96;
    Shaded {
        colour: colour.extend(written.w),
        metallic,
        roughness: pbr.roughness_factor() * surface.y,
        occlusion,
        glow: light.min(Vec3::ONE) * colour * diffuse * occlusion,
    }
}
