//! Materials, with their pictures embedded.

use super::{
    buffer::Buffer,
    glow,
    paint::{as_written, gain, Paint, Painter},
    pictures::{png, Change},
};
use crate::{
    error::Result,
    source::{Material, Texture},
};
use glam::Vec4;
use gltf::json::texture::{LINEAR, REPEAT};
use serde_json::{json, Value};
use std::collections::BTreeMap;

/// The textures that the materials use. None is the palette.
#[derive(Default)]
struct Textures(Vec<Option<(Texture, Change)>>);

impl Textures {
    fn reference(&mut self, texture: Option<(Texture, Change)>) -> Value {
        if !self.0.contains(&texture) {
            self.0.push(texture);
        }
        json!({"index": self.0.iter().position(|known| *known == texture)})
    }
}

/// The material of each paint, with its tint in its colour and its glow fitted.
fn tinted(painter: &mut Painter) -> Vec<Material> {
    let (paints, mut untinted) = (painter.paints.clone(), BTreeMap::new());
    let key = |paint: &Paint| (paint.material, paint.is_see_through);
    let mut counts = BTreeMap::new();
    for paint in &paints {
        *counts.entry(key(paint)).or_insert(0) += 1;
    }
    let tinted = |paint: &Paint| {
        let own = painter.material(paint.material);
        let tint = |own: Material| Material { colour: own.colour * paint.tint.unwrap_or(Vec4::ONE), ..own };
        let mut fit = |own: &Material| {
            let (fitted, is_changed) = glow::fit(own, paint.is_see_through, &mut painter.pictures);
            if is_changed {
                painter.note(format!(
                    "Where {} glows it is made lighter or less metallic, so that the glow shows.",
                    own.name
                ));
            }
            fitted
        };
        // Tints share their pictures, or there would be a set for each.
        if own.has_maps() && counts[&key(paint)] > 1 {
            tint(untinted.entry(key(paint)).or_insert_with(|| fit(&own)).clone())
        } else {
            fit(&tint(own))
        }
    };
    paints.iter().map(tinted).collect()
}

fn material(own: &Material, paint: &Paint, textures: &mut Textures) -> Value {
    let tinted = paint.tint.and(Some(own.colour));
    let colour = tinted.map_or(Vec4::ONE, |colour| as_written(colour, own, paint.is_see_through));
    // The factor's alpha stops at 1, so the picture takes any more.
    let change = match tinted.map_or(1.0, |colour| colour.w) * gain(own) {
        _ if paint.is_see_through => Change::Linear,
        ..=1.0 => Change::None,
        gain @ 1.0..=f32::MAX => Change::Alpha(gain),
        _ => Change::Alpha(f32::INFINITY),
    };
    let mut pbr = json!({"baseColorFactor": colour.to_array(), "metallicFactor": own.metallic.white, "roughnessFactor": own.roughness.white});
    if paint.tint.is_none() {
        pbr["baseColorTexture"] = textures.reference(None);
    }
    let mut add = |holder: &mut Value, key: &str, texture: Option<Texture>, change: Change| {
        if let Some(texture) = texture {
            holder[key] = textures.reference(Some((texture, change)));
        }
    };
    add(&mut pbr, "baseColorTexture", own.colour_map, change);
    add(&mut pbr, "metallicRoughnessTexture", own.metallic.map, Change::None);
    let mut material = json!({
        "name": own.name,
        "alphaMode": if paint.is_see_through { "BLEND" } else { "MASK" },
        "emissiveFactor": own.emission.to_array(),
        "pbrMetallicRoughness": pbr,
    });
    let relief = if own.normal_scale == 1.0 { Change::None } else { Change::Relief(own.normal_scale) };
    add(&mut material, "normalTexture", own.normal_map, relief);
    add(&mut material, "emissiveTexture", own.emission_map, Change::None);
    add(&mut material, "occlusionTexture", own.occlusion.map, Change::None);
    material
}

pub fn write(document: &mut Value, buffer: &mut Buffer, painter: &mut Painter) -> Result<()> {
    let mut textures = Textures::default();
    document["materials"] =
        tinted(painter).iter().zip(&painter.paints).map(|(own, paint)| material(own, paint, &mut textures)).collect();
    let (mut images, mut samplers, mut views) = (Vec::new(), Vec::new(), BTreeMap::new());
    for texture in &textures.0 {
        let (bytes, sampler) = match *texture {
            Some((Texture { image, wrap, magnify }, change)) => {
                let [across, down] = wrap.map(|wrap| wrap.unwrap_or(REPEAT));
                let sampler = json!({"wrapS": across, "wrapT": down, "magFilter": magnify.unwrap_or(LINEAR)});
                (painter.pictures.encoded(image, change)?, sampler)
            }
            // Mipmaps would mix the cells.
            None => (png(&painter.palette.picture())?, json!({"magFilter": LINEAR, "minFilter": LINEAR})),
        };
        let kind = if bytes.starts_with(b"\xff\xd8") { "image/jpeg" } else { "image/png" };
        // A picture may be sampled in several ways, or be in the user's file twice.
        let view = *views.entry(bytes).or_insert_with_key(|bytes| buffer.view(bytes.iter().copied()));
        images.push(json!({"bufferView": view, "mimeType": kind}));
        samplers.push(sampler);
    }
    if !images.is_empty() {
        document["textures"] = (0..images.len()).map(|index| json!({"source": index, "sampler": index})).collect();
        (document["images"], document["samplers"]) = (images.into(), samplers.into());
    }
    Ok(())
}
