//! The model's textures: read where the paint depends on them, and redrawn where Fyrox would misread them.

use crate::{
    error::{Problem, Result},
    source::{Image, Texture},
};
use glam::{Vec2, Vec3, Vec4};
use gltf::json::texture::{CLAMP_TO_EDGE, MIRRORED_REPEAT};
use image::{codecs::png::PngEncoder, ImageFormat, Rgba, RgbaImage};

/// From linear light, which glTF's numbers are in, to sRGB, which Fyrox takes them for.
pub fn to_srgb(colour: Vec4) -> Vec4 {
    let encode = |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    colour.truncate().map(encode).extend(colour.w)
}

fn to_linear(colour: Vec4) -> Vec4 {
    let decode = |level: f32| if level <= 0.040_45 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) };
    colour.truncate().map(decode).extend(colour.w)
}

pub fn texel(colour: Vec4) -> Rgba<u8> {
    Rgba((colour * 255.0).round().to_array().map(|level| level as u8))
}

pub fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut bytes)).map_err(Problem::damaged)?;
    Ok(bytes)
}

/// What is done to a picture on its way out.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    None,
    /// Multiplies the alpha. Infinity makes it opaque.
    Alpha(f32),
    /// For the blended pass, which does not decode sRGB.
    Linear,
    /// Scales a normal map's slopes.
    Relief(f32),
}

pub struct Pictures<'a> {
    images: &'a [Image],
    /// None for a kind that only the engine decodes.
    decoded: Vec<Option<RgbaImage>>,
}

impl<'a> Pictures<'a> {
    pub fn decode(images: &'a [Image]) -> Result<Self> {
        let decode = |Image { name, bytes }: &Image| {
            // TGA is the one kind that has no signature.
            let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
            match image::load_from_memory_with_format(bytes, format) {
                Ok(picture) if picture.width() > 0 && picture.height() > 0 => Ok(Some(picture.into_rgba8())),
                _ if format == ImageFormat::Dds => Ok(None),
                _ => Err(Problem::Model(format!("its texture {name} is damaged; save it again as PNG or JPEG"))),
            }
        };
        Ok(Self { images, decoded: images.iter().map(decode).collect::<Result<_>>()? })
    }

    pub fn alpha(&self, texture: Texture, uv: Vec2) -> f32 {
        let Some(picture) = &self.decoded[texture.image] else { return 1.0 };
        let along = |axis: usize, size: u32| {
            let share = match texture.wrap[axis] {
                Some(CLAMP_TO_EDGE) => uv[axis],
                Some(MIRRORED_REPEAT) => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                _ => uv[axis].rem_euclid(1.0),
            };
            ((share * size as f32) as u32).min(size - 1)
        };
        f32::from(picture[(along(0, picture.width()), along(1, picture.height()))][3]) / 255.0
    }

    /// The user's own bytes, unless the change makes a difference.
    pub fn encoded(&self, image: usize, change: Change) -> Result<Vec<u8>> {
        let own = || Ok(self.images[image].bytes.clone());
        let Some(picture) = self.decoded[image].as_ref().filter(|_| change != Change::None) else { return own() };
        let mut changed = picture.clone();
        for pixel in changed.pixels_mut() {
            let colour = Vec4::from(pixel.0.map(f32::from)) / 255.0;
            *pixel = texel(match change {
                Change::None => colour,
                Change::Alpha(gain) => colour.with_w(amplified(colour.w, gain)),
                Change::Linear => to_linear(colour),
                Change::Relief(scale) => {
                    let normal = (colour.truncate() * 2.0 - 1.0) * Vec3::new(scale, scale, 1.0);
                    (normal.normalize_or(Vec3::Z) / 2.0 + 0.5).extend(colour.w)
                }
            });
        }
        if changed == *picture {
            return own();
        }
        png(&changed)
    }
}

pub fn amplified(alpha: f32, gain: f32) -> f32 {
    if gain.is_infinite() {
        1.0
    } else {
        (alpha * gain).min(1.0)
    }
}
