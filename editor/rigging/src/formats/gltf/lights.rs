//! Reads KHR_lights_punctual.

use super::{materials::or, schema::Document};
use crate::{
    error::{item, Result},
    source::{Light, LightKind},
};
use std::f32::consts::{FRAC_PI_4, PI};

pub const LIGHTS: &str = "KHR_lights_punctual";
/// Blender's figure.
const LUMENS_PER_WATT: f32 = 683.0;
/// A sun above this is in lux, and one below it has a strength around 1, as many programs write.
const MIN_LUX: f32 = 30.0;

/// Before 3.4, Blender wrote watts where candelas belong.
fn is_in_watts(generator: &str) -> bool {
    let Some((_, version)) = generator.split_once("Blender I/O v") else { return false };
    let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
    numbers < vec![3, 4]
}

pub fn read(document: &Document, node: usize) -> Result<Option<Light>> {
    let Some(index) = or(&document.nodes[node].extensions[LIGHTS]["light"], None) else { return Ok(None) };
    let light = item(document.extensions[LIGHTS]["lights"].as_array().map_or(&[], Vec::as_slice), index, "light")?;
    let cone = |name: &str, default: f32| 2.0 * or(&light["spot"][name], default);
    let kind = match or(&light["type"], "") {
        "directional" => LightKind::Sun,
        "spot" => LightKind::Spot { inner: cone("innerConeAngle", 0.0), outer: cone("outerConeAngle", FRAC_PI_4) },
        _ => LightKind::Point,
    };
    let intensity = or(&light["intensity"], 1.0);
    let power = match kind {
        LightKind::Sun if intensity > MIN_LUX => intensity / LUMENS_PER_WATT,
        LightKind::Sun => intensity,
        _ if is_in_watts(&document.asset.generator) => intensity,
        _ => intensity * 4.0 * PI / LUMENS_PER_WATT,
    };
    Ok(Some(Light::new(kind, or(&light["color"], [1.0; 3]).into(), power, or(&light["range"], None))))
}
