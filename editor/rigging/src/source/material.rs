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

/// A texel's channels.
pub const RED: usize = 0;
pub const GREEN: usize = 1;
pub const BLUE: usize = 2;
pub const ALPHA: usize = 3;

/// A number from 0 to 1 that one channel of a map may vary.
#[derive(Clone, Copy)]
pub struct Scalar {
    pub map: Option<Texture>,
    pub channel: usize,
    /// Its value where the channel is 0.
    pub black: f32,
    /// Its value where the channel is 1, and everywhere if there is no map.
    pub white: f32,
}

impl Scalar {
    pub fn scaled(map: Option<Texture>, channel: usize, factor: f32) -> Self {
        Self { map, channel, black: 0.0, white: factor.clamp(0.0, 1.0) }
    }

    pub fn even(value: f32) -> Self {
        Self::scaled(None, RED, value)
    }

    /// Turns glossiness into roughness.
    pub fn inverted(self) -> Self {
        Self { black: 1.0 - self.black, white: 1.0 - self.white, ..self }
    }

    /// Whether it is only a factor on that channel.
    pub fn is_scaled(&self, channel: usize) -> bool {
        self.channel == channel && self.black == 0.0
    }

    pub fn at(&self, texel: Vec4) -> f32 {
        self.black + (self.white - self.black) * texel[self.channel]
    }
}

/// Colours are linear.
#[derive(Clone)]
pub struct Material {
    pub name: String,
    pub colour: Vec4,
    pub metallic: Scalar,
    pub roughness: Scalar,
    pub occlusion: Scalar,
    pub emission: Vec3,
    pub double_sided: bool,
    pub alpha: Alpha,
    pub normal_scale: f32,
    pub colour_map: Option<Texture>,
    /// Its alpha, or else its red, takes the place of the colour map's alpha.
    pub opacity_map: Option<Texture>,
    pub normal_map: Option<Texture>,
    pub emission_map: Option<Texture>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: "Plain".into(),
            colour: Vec4::new(0.8, 0.8, 0.8, 1.0),
            metallic: Scalar::even(0.0),
            roughness: Scalar::even(0.7),
            occlusion: Scalar::even(1.0),
            emission: Vec3::ZERO,
            double_sided: false,
            alpha: Alpha::Opaque,
            normal_scale: 1.0,
            colour_map: None,
            opacity_map: None,
            normal_map: None,
            emission_map: None,
        }
    }
}

impl Material {
    pub fn has_maps(&self) -> bool {
        let scalars = [self.metallic, self.roughness, self.occlusion].map(|scalar| scalar.map);
        [self.colour_map, self.opacity_map, self.normal_map, self.emission_map]
            .iter()
            .chain(&scalars)
            .any(Option::is_some)
    }
}
