//! Materials, with their pictures embedded.

use super::{
    skin::{Paint, SHADES},
    Buffer,
};
use crate::source::{Source, Texture};
use glam::Vec3;
use serde_json::{json, Value};

const REPEAT: u32 = 10497;
const LINEAR: u32 = 9729;

pub fn write(document: &mut Value, buffer: &mut Buffer, source: &Source, paints: &[Paint]) {
    let mut textures: Vec<Texture> = Vec::new();
    let mut materials = Vec::new();
    for (material, tint) in paints {
        let own = material.and_then(|material| source.materials.get(material)).cloned().unwrap_or_default();
        let tint = Vec3::from_array(tint.map(|shade| (f32::from(shade) / SHADES).powi(2)));
        // Fyrox reads the colour factor as sRGB.
        let colour = (own.colour.truncate() * tint).clamp(Vec3::ZERO, Vec3::ONE).powf(1.0 / 2.2).extend(1.0);
        let mut material = json!({
            "name": own.name,
            "emissiveFactor": own.emission.to_array(),
            "pbrMetallicRoughness": {"baseColorFactor": colour.to_array(), "metallicFactor": own.metallic, "roughnessFactor": own.roughness},
        });
        let mut add = |holder: &mut Value, key: &str, texture: Option<Texture>| {
            let Some(texture) = texture else { return };
            if !textures.contains(&texture) {
                textures.push(texture);
            }
            holder[key] = json!({"index": textures.iter().position(|known| *known == texture)});
        };
        add(&mut material["pbrMetallicRoughness"], "baseColorTexture", own.colour_map);
        add(&mut material["pbrMetallicRoughness"], "metallicRoughnessTexture", own.metallic_roughness_map);
        add(&mut material, "normalTexture", own.normal_map);
        add(&mut material, "emissiveTexture", own.emission_map);
        add(&mut material, "occlusionTexture", own.occlusion_map);
        materials.push(material);
    }
    document["materials"] = materials.into();
    if textures.is_empty() {
        return;
    }
    let image = |texture: &Texture| {
        let bytes = &source.images[texture.image];
        let kind = if bytes.starts_with(b"\xff\xd8") { "image/jpeg" } else { "image/png" };
        json!({"bufferView": buffer.view(bytes.iter().copied()), "mimeType": kind})
    };
    let sampler = |texture: &Texture| {
        let [across, down] = texture.wrap.map(|wrap| wrap.unwrap_or(REPEAT));
        json!({"wrapS": across, "wrapT": down, "magFilter": texture.magnify.unwrap_or(LINEAR)})
    };
    document["images"] = textures.iter().map(image).collect();
    document["samplers"] = textures.iter().map(sampler).collect();
    document["textures"] = (0..textures.len()).map(|index| json!({"source": index, "sampler": index})).collect();
}
