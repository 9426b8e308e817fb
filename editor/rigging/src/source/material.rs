//! What a surface looks like.

use glam::{Vec3, Vec4};

/// An encoded picture.
pub struct Image {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    Opaque,
    /// What has less alpha than this is cut away.
    Mask(f32),
    Blend,
}

/// A picture, and glTF's codes for how it is sampled.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Texture {
    pub image: usize,
    pub wrap: [Option<u32>; 2],
    pub magnify: Option<u32>,
}

/// Colours are linear.
#[derive(Clone)]
pub struct Material {
    pub name: String,
    pub colour: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    pub emission: Vec3,
    pub double_sided: bool,
    pub alpha: Alpha,
    pub normal_scale: f32,
    pub colour_map: Option<Texture>,
    pub metallic_roughness_map: Option<Texture>,
    pub normal_map: Option<Texture>,
    pub emission_map: Option<Texture>,
    pub occlusion_map: Option<Texture>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: "Plain".into(),
            colour: Vec4::new(0.8, 0.8, 0.8, 1.0),
            metallic: 0.0,
            roughness: 0.7,
            emission: Vec3::ZERO,
            double_sided: false,
            alpha: Alpha::Opaque,
            normal_scale: 1.0,
            colour_map: None,
            metallic_roughness_map: None,
            normal_map: None,
            emission_map: None,
            occlusion_map: None,
        }
    }
}

impl Material {
    pub fn has_maps(&self) -> bool {
        let maps =
            [self.colour_map, self.metallic_roughness_map, self.normal_map, self.emission_map, self.occlusion_map];
        maps.iter().any(Option::is_some)
    }
}
