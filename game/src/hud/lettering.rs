//! Text as a texture.

use crate::prelude::*;
use fyrox::{
    core::color::Color,
    gui::font::Font,
    resource::texture::{CompressionOptions, Texture, TextureImportOptions, TextureResource, TextureWrapMode},
};

/// Letters are drawn this many pixels high, or smaller if the picture would be larger than `MAX_SIDE`.
const LETTER: f32 = 64.0;
const MAX_SIDE: f32 = 1024.0;
/// The space round the text, in lines.
const MARGIN: f32 = 0.25;
const MAX_LETTERS: usize = 2000;

fn width_of(font: &mut Font, text: &str, size: f32) -> f32 {
    text.chars().map(|letter| font.glyph_advance(letter, size)).sum()
}

/// Breaks text between words, into lines of about a width.
fn wrap(font: &mut Font, text: &str, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && width_of(font, &format!("{line} {word}"), LETTER) > width {
                lines.push(std::mem::take(&mut line));
            }
            line = if line.is_empty() { word.to_owned() } else { format!("{line} {word}") };
        }
        lines.push(line);
    }
    lines
}

/// The lines that show the text largest in a picture of some proportions, and that picture's height.
fn lay_out(font: &mut Font, text: &str, aspect: f32) -> (Vec<String>, f32) {
    let spacing = font.ascender(LETTER) - font.descender(LETTER);
    let mut height = spacing * (1.0 + MARGIN);
    loop {
        let room = height * aspect - 2.0 * MARGIN * spacing;
        let lines = wrap(font, text, room);
        let fits_across = lines.iter().all(|line| width_of(font, line, LETTER) <= room);
        if fits_across && spacing * (lines.len() as f32 + MARGIN) <= height {
            return (lines, height);
        }
        height *= 1.1;
    }
}

/// Mixes ink into a picture's pixels, with the letter's origin at `pen`. Returns its width.
fn stamp(font: &mut Font, letter: char, size: f32, pen: Vec2, mut mix: impl FnMut(Vec2, u8)) -> Option<f32> {
    let (glyph, side) = (font.glyph(letter, size)?.clone(), font.page_size());
    let page = font.atlases.get(&size.into())?.pages.get(glyph.page_index)?;
    let source = (glyph.tex_coords[0] * side as f32).map(|at| at.round() as usize);
    let corner = pen + Vec2::new(glyph.bitmap_left, -glyph.bitmap_top - glyph.bitmap_height);
    for y in 0..glyph.bitmap_height as usize {
        for x in 0..glyph.bitmap_width as usize {
            mix(corner + Vec2::new(x as f32, y as f32), *page.pixels.get((source.y + y) * side + source.x + x)?);
        }
    }
    Some(glyph.advance)
}

/// The text in the middle of a picture that is `aspect` times as wide as it is high.
pub(super) fn letter(font: &mut Font, text: &str, aspect: f32, [ink, paper]: [Color; 2]) -> Option<TextureResource> {
    let text: String = text.chars().take(MAX_LETTERS).collect();
    let (lines, height) = lay_out(font, &text, aspect);
    // A few sizes, as the font keeps an atlas for each.
    let shrink = (MAX_SIDE / (height * aspect.max(1.0))).min(1.0).log2().floor().exp2();
    let (size, picture) =
        (LETTER * shrink, (Vec2::new(aspect, 1.0) * height * shrink).map(|side| side.ceil().max(1.0)));
    let (rise, spacing) = (font.ascender(size), font.ascender(size) - font.descender(size));
    let mut pixels = vec![paper; picture.product() as usize];
    for (index, line) in lines.iter().enumerate() {
        let top = (picture.y - spacing * lines.len() as f32) / 2.0 + spacing * index as f32;
        let mut pen = Vec2::new((picture.x - width_of(font, line, size)) / 2.0, top + rise);
        for letter in line.chars() {
            let mix = |at: Vec2, cover: u8| {
                if (0.0..picture.x).contains(&at.x) && (0.0..picture.y).contains(&at.y) {
                    let pixel = &mut pixels[at.y as usize * picture.x as usize + at.x as usize];
                    *pixel = pixel.lerp(ink, f32::from(cover) / 255.0);
                }
            };
            pen.x += stamp(font, letter, size, pen.map(f32::round), mix).unwrap_or_default();
        }
    }
    // The engine makes mip levels only for a file, and the simplest is a TGA: true colour, from the top down.
    let [width, height] = [picture.x, picture.y].map(|side| (side as u16).to_le_bytes());
    let mut file = [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &width, &height, &[32, 0x28]].concat();
    file.extend(pixels.iter().flat_map(|it| [it.b, it.g, it.r, it.a]));
    let options = TextureImportOptions::default()
        .with_compression(CompressionOptions::NoCompression)
        .with_s_wrap_mode(TextureWrapMode::ClampToEdge)
        .with_t_wrap_mode(TextureWrapMode::ClampToEdge);
    Texture::load_from_memory(&file, options).ok().map(TextureResource::new_embedded)
}
