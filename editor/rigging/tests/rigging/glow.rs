//! A glow is added to the surface, as in a glTF viewer, whatever that surface is.

use crate::{
    badge::{add_texture, badged, encoded, linear, set_attribute, shaded, shown},
    support::import,
};
use glam::{Vec3, Vec4};
use image::{ImageFormat, Rgba, RgbaImage};
use rand::{Rng, SeedableRng};
use serde_json::json;

#[test]
fn an_even_glow_shows_on_black_on_metal_and_at_any_strength() {
    let green = Vec3::Y;
    for (colour, metallic, glow, strength, wanted) in [
        (Vec3::ZERO, 0.0, green, 1.0, green),
        (Vec3::ZERO, 1.0, green, 0.3, green * 0.3),
        (Vec3::X, 0.0, green, 1.0, green),
        (Vec3::new(1.0, 0.7, 0.3), 1.0, Vec3::ONE, 0.1, Vec3::splat(0.1)),
        (Vec3::splat(0.5), 0.0, Vec3::new(1.0, 0.5, 0.0), 8.0, Vec3::new(1.0, 0.5, 0.0)),
    ] {
        let material = json!({
            "pbrMetallicRoughness": {"baseColorFactor": colour.extend(1.0).to_array(), "metallicFactor": metallic},
            "emissiveFactor": glow.to_array(),
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": strength}},
        });
        let (played, imported) = import(&badged(material, None));
        let shaded = shaded(&played, [0.5; 2]);
        assert!(shaded.glow.abs_diff_eq(wanted, 0.005), "{shaded:?}");
        assert!(shaded.colour.truncate().abs_diff_eq(colour.max(wanted), 0.005), "{shaded:?}");
        assert!(imported.report.contains("Where Badge glows"));
    }
}

#[test]
fn a_mapped_glow_shows_on_any_maps_and_leaves_the_rest_of_the_surface_alone() {
    const SIDE: u32 = 8;
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    let mut noise = || RgbaImage::from_fn(SIDE, SIDE, |_, _| Rgba([random.gen(), random.gen(), random.gen(), 255]));
    let (colour, surface, mut glow) = (noise(), noise(), noise());
    for texel in glow.pixels_mut().step_by(2) {
        *texel = Rgba([0, 0, 0, 255]);
    }
    let mut document = badged(json!({}), None);
    let [colour_map, surface_map, glow_map] =
        [&colour, &surface, &glow].map(|map| add_texture(&mut document, "", &encoded(map.clone(), ImageFormat::Png)));
    document.json["materials"][0] = json!({
        "name": "Badge",
        "pbrMetallicRoughness": {"baseColorTexture": colour_map, "metallicRoughnessTexture": surface_map, "roughnessFactor": 0.5},
        "occlusionTexture": surface_map,
        "emissiveTexture": glow_map,
        "emissiveFactor": [1, 0.5, 1],
    });
    let played = import(&document).0;
    for (x, y, _) in glow.enumerate_pixels() {
        let [colour, surface, glow] =
            [&colour, &surface, &glow].map(|map| Vec4::from(map[(x, y)].0.map(f32::from)).truncate() / 255.0);
        let shaded = shaded(&played, [x, y].map(|at| (at as f32 + 0.5) / SIDE as f32));
        assert!(shaded.glow.abs_diff_eq(glow.map(linear) * Vec3::new(1.0, 0.5, 1.0), 0.015), "{shaded:?} {glow}");
        assert!((shaded.roughness - surface.y / 2.0).abs() < 0.005);
        if glow == Vec3::ZERO {
            assert!(shaded.colour.truncate().abs_diff_eq(colour.map(linear), 0.005));
            assert!((shaded.metallic - surface.z).abs() < 0.005 && (shaded.occlusion - surface.x).abs() < 0.005);
        }
    }
}

#[test]
fn a_glow_shows_over_black_vertex_colours() {
    let mut document = badged(json!({"emissiveFactor": [0, 0.5, 0]}), None);
    set_attribute(&mut document, "COLOR_0", [[0.0; 3], [0.0; 3], [0.0; 3], [1.0, 0.0, 0.0]]);
    assert!(shaded(&import(&document).0, [0.5; 2]).glow.abs_diff_eq(Vec3::Y * 0.5, 0.005));
}

#[test]
fn what_is_see_through_has_its_glow_in_its_colour() {
    let pbr = json!({"baseColorFactor": [0.1, 0, 0, 0.4]});
    let material = json!({"alphaMode": "BLEND", "pbrMetallicRoughness": pbr, "emissiveFactor": [0, 0.5, 0]});
    let colour = shown(&import(&badged(material, None)).0)[0].1;
    assert!(colour.abs_diff_eq(Vec4::new(0.1, 0.5, 0.0, 0.4), 0.005), "{colour}");
}
