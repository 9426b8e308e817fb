//! Moves a material's maps into the channels that Fyrox reads them from.

use super::pictures::Pictures;
use crate::source::{Material, Scalar, ALPHA, BLUE, GREEN, RED};
use glam::Vec4;

/// Afterwards the opacity is in the colour's alpha, metal and roughness are the blue and green of one map, each
/// with only a factor, and the occlusion is a map's red as it is.
pub fn pack(mut material: Material, pictures: &mut Pictures) -> Material {
    if let Some(opacity) = material.opacity_map.take() {
        let channel = if pictures.is_opaque(opacity) { RED } else { ALPHA };
        let draw = |[colour, opacity]: [Vec4; 2]| [colour.with_w(opacity[channel])];
        material.colour_map = pictures.combine([material.colour_map, Some(opacity)], draw).map(|[map]| map);
    }

    let Material { metallic, roughness, occlusion, .. } = material;
    let is_packed = metallic.map == roughness.map && metallic.is_scaled(BLUE) && roughness.is_scaled(GREEN);
    if !is_packed {
        let draw = |[metal, rough]: [Vec4; 2]| [Vec4::new(1.0, roughness.at(rough), metallic.at(metal), 1.0)];
        if let Some([map]) = pictures.combine([metallic.map, roughness.map], draw) {
            material.metallic = Scalar::scaled(Some(map), BLUE, 1.0);
            material.roughness = Scalar::scaled(Some(map), GREEN, 1.0);
        }
    }

    if !(occlusion.is_scaled(RED) && occlusion.white == 1.0) {
        let map = pictures.combine([occlusion.map], |[texel]| [Vec4::ONE.with_x(occlusion.at(texel))]);
        material.occlusion = Scalar::scaled(map.map(|[map]| map), RED, 1.0);
    }
    material
}
