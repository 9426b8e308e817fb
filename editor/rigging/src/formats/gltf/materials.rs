//! Reads glTF materials, and the extensions that decide their colour.

use super::{data::Data, schema::Document};
use crate::{
    error::{item, Result},
    source::{Alpha, Material, Scalar, Source, Texture, ALPHA, BLUE, GREEN, RED},
};
use glam::{Affine2, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

const GLOSSY: &str = "KHR_materials_pbrSpecularGlossiness";

pub fn or<'a, T: Deserialize<'a>>(value: &'a Value, default: T) -> T {
    T::deserialize(value).unwrap_or(default)
}

/// The factor and the texture that give a material its colour.
fn colouring(material: &Value) -> (&Value, &Value) {
    match material["extensions"].get(GLOSSY) {
        Some(glossy) => (&glossy["diffuseFactor"], &glossy["diffuseTexture"]),
        None => {
            let metallic = &material["pbrMetallicRoughness"];
            (&metallic["baseColorFactor"], &metallic["baseColorTexture"])
        }
    }
}

/// Whether it has one of VRM's own shaders, which take no notice of vertex colours or of metal.
pub fn is_toon(document: &Document, index: usize) -> bool {
    let shader = document.extensions["VRM"]["materialProperties"][index]["shader"].as_str();
    shader.is_some_and(|shader| shader.starts_with("VRM/"))
        || document.materials[index]["extensions"].get("VRMC_materials_mtoon").is_some()
}

/// Those that it has, the most telling first.
fn maps(material: &Value) -> impl Iterator<Item = &Value> {
    let others = ["normalTexture", "emissiveTexture", "occlusionTexture"].map(|map| &material[map]);
    let first = [colouring(material).1, &material["pbrMetallicRoughness"]["metallicRoughnessTexture"]];
    first.into_iter().chain(others).filter(|map| map.is_object())
}

/// The UV set that a material uses, and its transform. The engine knows only set 0, as it is.
pub fn uv_mapping(material: &Value) -> (usize, Affine2) {
    mapping(maps(material).next().unwrap_or(&Value::Null))
}

fn mapping(texture: &Value) -> (usize, Affine2) {
    let transform = &texture["extensions"]["KHR_texture_transform"];
    let (scale, offset) =
        (Vec2::from(or(&transform["scale"], [1.0; 2])), Vec2::from(or(&transform["offset"], [0.0; 2])));
    let set = or(&transform["texCoord"], or(&texture["texCoord"], 0));
    (set, Affine2::from_scale_angle_translation(scale, -or(&transform["rotation"], 0.0_f32), offset))
}

struct Textures<'a> {
    data: &'a Data<'a>,
    source: &'a mut Source,
    images: HashMap<usize, Option<usize>>,
}

impl Textures<'_> {
    fn image(&mut self, index: usize) -> Result<Option<usize>> {
        if let Some(known) = self.images.get(&index) {
            return Ok(*known);
        }
        let image = item(&self.data.document.images, index, "image")?;
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self.data.fetch(uri)?,
            (None, view) => view.map(|view| self.data.copy_view(view)).transpose()?,
        };
        let name = image.uri.as_ref().filter(|uri| !uri.starts_with("data:")).unwrap_or(&image.name);
        let added = self.source.add_image(name, bytes);
        self.images.insert(index, added);
        Ok(added)
    }

    fn get(&mut self, reference: &Value) -> Result<Option<Texture>> {
        let Some(index) = or(&reference["index"], None) else { return Ok(None) };
        let document = self.data.document;
        let texture = item(&document.textures, index, "texture")?;
        let sampler = texture.sampler.map(|sampler| item(&document.samplers, sampler, "sampler")).transpose()?;
        let (wrap, magnify) = sampler.map(|it| ([it.wrap_s, it.wrap_t], it.mag_filter)).unwrap_or_default();
        let Some(image) = texture.source.or(or(&texture.extensions["EXT_texture_webp"]["source"], None)) else {
            self.source.notes.push(format!("Texture {index} is left out; save it as PNG or JPEG."));
            return Ok(None);
        };
        Ok(self.image(image)?.map(|image| Texture { image, wrap, magnify }))
    }
}

pub fn read(data: &Data, source: &mut Source) -> Result<()> {
    let mut textures = Textures { data, source, images: HashMap::new() };
    for (index, material) in data.document.materials.iter().enumerate() {
        let name = or(&material["name"], format!("Material {index}"));
        let (pbr, extensions) = (&material["pbrMetallicRoughness"], &material["extensions"]);
        let (factor, texture) = colouring(material);
        let alpha = match or(&material["alphaMode"], "OPAQUE") {
            "MASK" => Alpha::Mask(or(&material["alphaCutoff"], 0.5)),
            "BLEND" => Alpha::Blend,
            _ => Alpha::Opaque,
        };
        let mut others = maps(material).filter(|map| mapping(map) != uv_mapping(material));
        if others.next().is_some() {
            textures.source.note(format!("The maps of {name} all use the same UVs, as the engine has one set."));
        }
        let (metallic, roughness) = if let Some(glossy) = extensions.get(GLOSSY) {
            textures.source.note(format!("The specular colour of {name} is left out."));
            let map = textures.get(&glossy["specularGlossinessTexture"])?;
            (Scalar::even(0.0), Scalar::scaled(map, ALPHA, or(&glossy["glossinessFactor"], 1.0)).inverted())
        } else if is_toon(data.document, index) || extensions.get("KHR_materials_unlit").is_some() {
            (Scalar::even(0.0), Scalar::even(or(&pbr["roughnessFactor"], 1.0)))
        } else {
            let map = textures.get(&pbr["metallicRoughnessTexture"])?;
            // A factor of 1 that was meant for a map would turn the whole surface to metal.
            let map_is_lost = map.is_none() && pbr.get("metallicRoughnessTexture").is_some();
            let metallic = if map_is_lost { 0.0 } else { or(&pbr["metallicFactor"], 1.0) };
            (Scalar::scaled(map, BLUE, metallic), Scalar::scaled(map, GREEN, or(&pbr["roughnessFactor"], 1.0)))
        };
        let occlusion = Scalar {
            black: 1.0 - or(&material["occlusionTexture"]["strength"], 1.0),
            ..Scalar::scaled(textures.get(&material["occlusionTexture"])?, RED, 1.0)
        };
        let strength = or(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0_f32);
        let emission = Vec3::from(or(&material["emissiveFactor"], [0.0; 3])) * strength;
        let emission_map = textures.get(&material["emissiveTexture"])?;
        let glow_is_lost = emission_map.is_none() && material.get("emissiveTexture").is_some();
        let material = Material {
            name,
            colour: Vec4::from(or(factor, [1.0; 4])),
            alpha,
            normal_scale: or(&material["normalTexture"]["scale"], 1.0),
            metallic,
            roughness,
            occlusion,
            emission: if glow_is_lost { Vec3::ZERO } else { emission.clamp(Vec3::ZERO, Vec3::MAX) },
            double_sided: or(&material["doubleSided"], false),
            colour_map: textures.get(texture)?,
            opacity_map: None,
            normal_map: textures.get(&material["normalTexture"])?,
            emission_map,
        };
        textures.source.materials.push(material);
    }
    Ok(())
}
