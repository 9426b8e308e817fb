//! The model's textures: read where the paint depends on them, and redrawn where Fyrox would misread them.

use crate::{
    error::{Problem, Result},
    source::{Image, Texture},
};
use glam::{Vec2, Vec3, Vec4};
use gltf::json::texture::{CLAMP_TO_EDGE, MIRRORED_REPEAT};
use image::{
    codecs::png::PngEncoder,
    imageops::{resize, FilterType},
    ColorType, DynamicImage, ImageFormat, Rgba, RgbaImage,
};
use std::{borrow::Cow, cell::OnceCell};

/// From linear light, which glTF's numbers are in, to sRGB, which Fyrox takes them for.
pub fn to_srgb(colour: Vec4) -> Vec4 {
    let encode = |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    colour.truncate().map(encode).extend(colour.w)
}

pub fn to_linear(colour: Vec4) -> Vec4 {
    let decode = |level: f32| if level <= 0.040_45 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) };
    colour.truncate().map(decode).extend(colour.w)
}

pub fn texel(colour: Vec4) -> Rgba<u8> {
    Rgba((colour * 255.0).round().to_array().map(|level| level as u8))
}

fn levels(texel: Rgba<u8>) -> Vec4 {
    Vec4::from(texel.0.map(f32::from)) / 255.0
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

enum Picture<'a> {
    /// The texels are kept only once they are needed, as a level may have gigabytes of them.
    File {
        bytes: &'a [u8],
        texels: OnceCell<RgbaImage>,
        /// Whether it can be written as it is.
        is_portable: bool,
        is_opaque: bool,
    },
    Drawn(RgbaImage),
}

/// TGA is the one kind that has no signature.
fn format(bytes: &[u8]) -> ImageFormat {
    image::guess_format(bytes).unwrap_or(ImageFormat::Tga)
}

fn load(bytes: &[u8]) -> Option<DynamicImage> {
    let picture = image::load_from_memory_with_format(bytes, format(bytes)).ok();
    picture.filter(|picture| picture.width() > 0 && picture.height() > 0)
}

/// The texels of a file that has been loaded before.
fn reload(bytes: &[u8]) -> RgbaImage {
    load(bytes).map_or_else(|| RgbaImage::new(1, 1), DynamicImage::into_rgba8)
}

fn is_opaque(texels: &RgbaImage) -> bool {
    texels.pixels().all(|texel| texel[3] == u8::MAX)
}

impl<'a> Picture<'a> {
    fn decode(Image { name, bytes }: &'a Image) -> Result<Self> {
        let picture = load(bytes)
            .ok_or_else(|| Problem::Model(format!("its texture {name} is damaged; save it again as PNG or JPEG")))?;
        // glTF allows only these two formats. In WebGL 2, Fyrox draws grey pictures red and 16-bit ones black.
        let is_portable = matches!(format(bytes), ImageFormat::Png | ImageFormat::Jpeg)
            && matches!(picture.color(), ColorType::Rgb8 | ColorType::Rgba8);
        let is_opaque = !picture.color().has_alpha() || is_opaque(&picture.into_rgba8());
        Ok(Self::File { bytes, texels: OnceCell::new(), is_portable, is_opaque })
    }

    fn texels(&self) -> &RgbaImage {
        match self {
            Self::File { bytes, texels, .. } => texels.get_or_init(|| reload(bytes)),
            Self::Drawn(texels) => texels,
        }
    }
}

/// The source's images, in their order, and then those that were drawn from them.
pub struct Pictures<'a>(Vec<Picture<'a>>);

impl<'a> Pictures<'a> {
    pub fn decode(images: &'a [Image]) -> Result<Self> {
        images.iter().map(Picture::decode).collect::<Result<_>>().map(Self)
    }

    pub fn alpha(&self, texture: Texture, uv: Vec2) -> f32 {
        let picture = self.0[texture.image].texels();
        let along = |axis: usize, size: u32| {
            let share = match texture.wrap[axis] {
                Some(CLAMP_TO_EDGE) => uv[axis],
                Some(MIRRORED_REPEAT) => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                _ => uv[axis].rem_euclid(1.0),
            };
            ((share * size as f32) as u32).min(size - 1)
        };
        levels(picture[(along(0, picture.width()), along(1, picture.height()))]).w
    }

    pub fn is_opaque(&self, texture: Texture) -> bool {
        match &self.0[texture.image] {
            Picture::File { is_opaque, .. } => *is_opaque,
            Picture::Drawn(texels) => is_opaque(texels),
        }
    }

    /// Draws new pictures from some others, texel by texel, at the size of the largest. A missing one counts as white.
    /// None if all are missing.
    pub fn combine<const IN: usize, const OUT: usize>(
        &mut self,
        maps: [Option<Texture>; IN],
        mut draw: impl FnMut([Vec4; IN]) -> [Vec4; OUT],
    ) -> Option<[Texture; OUT]> {
        let texels = |map: &Texture| self.0[map.image].texels();
        let largest = *maps.iter().flatten().max_by_key(|map| texels(map).len())?;
        let (width, height) = texels(&largest).dimensions();
        let at_size = |map: Texture| match texels(&map) {
            own if own.dimensions() == (width, height) => Cow::Borrowed(own),
            own if map.magnify == Some(gltf::json::texture::NEAREST) => {
                Cow::Owned(resize(own, width, height, FilterType::Nearest))
            }
            own => Cow::Owned(resize(own, width, height, FilterType::Triangle)),
        };
        let inputs = maps.map(|map| map.map(at_size));
        let mut outputs = [(); OUT].map(|()| RgbaImage::new(width, height));
        for place in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let drawn = draw(inputs.each_ref().map(|input| input.as_ref().map_or(Vec4::ONE, |it| levels(it[place]))));
            for (output, colour) in outputs.iter_mut().zip(drawn) {
                output[place] = texel(colour);
            }
        }
        Some(outputs.map(|texels| {
            self.0.push(Picture::Drawn(texels));
            Texture { image: self.0.len() - 1, ..largest }
        }))
    }

    /// The user's own bytes where they will do, and otherwise a PNG.
    pub fn encoded(&self, image: usize, change: Change) -> Result<Vec<u8>> {
        let (mut changed, mut file) = match self.0[image] {
            Picture::File { bytes, is_portable: true, is_opaque, .. }
                if change == Change::None || is_opaque && matches!(change, Change::Alpha(1.0..)) =>
            {
                return Ok(bytes.to_vec())
            }
            Picture::File { bytes, is_portable, .. } => (reload(bytes), is_portable.then_some(bytes)),
            Picture::Drawn(ref texels) => (texels.clone(), None),
        };
        for pixel in changed.pixels_mut() {
            let (before, colour) = (*pixel, levels(*pixel));
            *pixel = texel(match change {
                Change::None => break,
                Change::Alpha(gain) => colour.with_w(amplified(colour.w, gain)),
                Change::Linear => to_linear(colour),
                Change::Relief(scale) => {
                    let normal = (colour.truncate() * 2.0 - 1.0) * Vec3::new(scale, scale, 1.0);
                    (normal.normalize_or(Vec3::Z) / 2.0 + 0.5).extend(colour.w)
                }
            });
            file = file.filter(|_| *pixel == before);
        }
        file.map_or_else(|| png(&changed), |file| Ok(file.to_vec()))
    }
}

pub fn amplified(alpha: f32, gain: f32) -> f32 {
    if gain.is_infinite() {
        1.0
    } else {
        (alpha * gain).min(1.0)
    }
}
