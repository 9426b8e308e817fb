//! Reads glTF materials, and the extensions that decide their colour.

use super::data::Data;
use crate::{
    error::{item, Result},
    source::{Alpha, Material, Source, Texture},
};
use glam::{Affine2, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

fn or<'a, T: Deserialize<'a>>(value: &'a Value, default: T) -> T {
    T::deserialize(value).unwrap_or(default)
}

/// The factor and the texture that give a material its colour.
fn colouring(material: &Value) -> (&Value, &Value) {
    match material["extensions"].get("KHR_materials_pbrSpecularGlossiness") {
        Some(glossy) => (&glossy["diffuseFactor"], &glossy["diffuseTexture"]),
        None => {
            let metallic = &material["pbrMetallicRoughness"];
            (&metallic["baseColorFactor"], &metallic["baseColorTexture"])
        }
    }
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
        let metallic_roughness_map = textures.get(&pbr["metallicRoughnessTexture"])?;
        // glTF's default is solid metal, which is seldom meant unless a map says where.
        let metallic = or(&pbr["metallicFactor"], f32::from(metallic_roughness_map.is_some()));
        let strength = or(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0_f32);
        let emission_map = textures.get(&material["emissiveTexture"])?;
        let glow_is_lost = emission_map.is_none() && material.get("emissiveTexture").is_some();
        let material = Material {
            name,
            colour: Vec4::from(or(factor, [1.0; 4])),
            alpha,
            normal_scale: or(&material["normalTexture"]["scale"], 1.0),
            metallic,
            roughness: or(&pbr["roughnessFactor"], 1.0),
            emission: Vec3::from(or(&material["emissiveFactor"], [0.0; 3])) * strength * f32::from(!glow_is_lost),
            double_sided: or(&material["doubleSided"], false),
            colour_map: textures.get(texture)?,
            metallic_roughness_map,
            normal_map: textures.get(&material["normalTexture"])?,
            emission_map,
            occlusion_map: textures.get(&material["occlusionTexture"])?,
        };
        textures.source.materials.push(material);
    }
    Ok(())
}
