//! Makes a material glow under Fyrox's shader as it does in a glTF viewer.
//!
//! glTF adds the glow to the lit surface. Fyrox takes it for light that falls on the surface, and stops it at 1,
//! so what is black, metal or occluded stays dark. It also reads the glow's map as linear.

use super::pictures::{to_linear, to_srgb, Pictures};
use crate::source::{Material, Scalar, BLUE, RED};
use glam::{Vec3, Vec4};

/// The share of light that a surface which is no metal mirrors.
const MIRRORED: f32 = 0.04;

/// One point of a surface, in linear light.
#[derive(Clone, Copy)]
struct Spot {
    colour: Vec3,
    metallic: f32,
    occlusion: f32,
    glow: Vec3,
}

/// The share of a glow that the shader shows, where white plastic shows all of it.
fn shown(colour: Vec3, metallic: f32) -> Vec3 {
    colour * (1.0 - metallic) * (1.0 - Vec3::splat(MIRRORED).lerp(colour, metallic)) / (1.0 - MIRRORED)
}

impl Spot {
    /// Changes the surface no more than it must for the glow to show.
    fn fitted(self, is_see_through: bool) -> Self {
        let glow = self.glow / self.glow.max_element().max(1.0);
        if is_see_through || glow == Vec3::ZERO {
            // The blended pass shows the colour unlit, and nothing else.
            return Self { colour: (self.colour + glow).min(Vec3::ONE), glow: Vec3::ZERO, ..self };
        }
        let colour = self.colour.max(glow);
        let is_enough = |metallic: f32| shown(colour, metallic).cmpge(glow).all();
        let mut metallic = if is_enough(self.metallic) { self.metallic..self.metallic } else { 0.0..self.metallic };
        while metallic.end - metallic.start > 1.0 / 255.0 {
            let middle = metallic.start.midpoint(metallic.end);
            metallic = if is_enough(middle) { middle..metallic.end } else { metallic.start..middle };
        }
        let light = (glow / shown(colour, metallic.start).max(Vec3::splat(1e-6))).min(Vec3::ONE);
        let occlusion = self.occlusion.max(light.max_element()).max(1e-6);
        Self { colour, metallic: metallic.start, occlusion, glow: light / occlusion }
    }
}

/// Also says whether the surface had to change. Its maps must have been packed.
pub fn fit(own: &Material, is_see_through: bool, pictures: &mut Pictures) -> (Material, bool) {
    let (mut material, mut is_changed) = (own.clone(), false);
    if own.emission == Vec3::ZERO {
        material.emission_map = None;
        return (material, false);
    }
    let mut fit = |[colour, metal, occlusion, glow]: [Vec4; 4]| {
        let spot = Spot {
            colour: (own.colour * to_linear(colour)).truncate().clamp(Vec3::ZERO, Vec3::ONE),
            metallic: own.metallic.at(metal),
            occlusion: own.occlusion.at(occlusion),
            glow: own.emission * to_linear(glow).truncate(),
        };
        let fitted = spot.fitted(is_see_through);
        is_changed |= !is_see_through && (fitted.colour != spot.colour || fitted.metallic != spot.metallic);
        fitted
    };
    let draw = |texels: [Vec4; 4]| {
        let spot = fit(texels);
        let surface = Vec4::new(spot.occlusion, texels[1].y, spot.metallic, 1.0);
        [to_srgb(spot.colour.extend(texels[0].w)), surface, spot.glow.extend(1.0)]
    };
    match pictures.combine([own.colour_map, own.metallic.map, own.occlusion.map, own.emission_map], draw) {
        Some([colour, surface, glow]) => {
            (material.colour, material.colour_map) = (Vec3::ONE.extend(own.colour.w), Some(colour));
            (material.emission, material.emission_map) = (Vec3::ONE, Some(glow));
            material.occlusion = Scalar::scaled(own.occlusion.map.and(Some(surface)), RED, 1.0);
            if own.metallic.white > 0.0 {
                material.metallic = Scalar::scaled(Some(surface), BLUE, 1.0);
            }
        }
        None => {
            let spot = fit([Vec4::ONE; 4]);
            (material.colour, material.emission) = (spot.colour.extend(own.colour.w), spot.glow);
            material.metallic = Scalar::even(spot.metallic);
        }
    }
    (material, is_changed)
}
