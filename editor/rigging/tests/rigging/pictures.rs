//! Every picture is of a kind that Fyrox draws rightly in WebGL 2, which has no grey or 16-bit textures for it.

use crate::{
    badge::{add_texture, badged, encoded, file_of, linear, shaded, textured},
    played::Played,
    support::import,
};
use image::{ColorType, DynamicImage, GrayImage, ImageFormat, Luma};
use std::{fs, path::Path};

fn is_portable(file: &[u8]) -> bool {
    matches!(image::guess_format(file), Ok(ImageFormat::Png | ImageFormat::Jpeg))
        && matches!(image::load_from_memory(file).unwrap().color(), ColorType::Rgb8 | ColorType::Rgba8)
}

#[test]
fn any_kind_of_picture_becomes_eight_bit_colour_and_one_that_is_so_is_kept_as_it_is() {
    let grey = DynamicImage::from(GrayImage::from_pixel(8, 8, Luma([120])));
    for (file, is_kept) in [
        (encoded(grey.clone(), ImageFormat::Png), false),
        (encoded(grey.clone(), ImageFormat::Jpeg), false),
        (encoded(grey.to_luma_alpha8(), ImageFormat::Png), false),
        (encoded(grey.to_luma16(), ImageFormat::Png), false),
        (encoded(grey.to_rgb16(), ImageFormat::Png), false),
        (encoded(grey.to_rgba16(), ImageFormat::Png), false),
        (encoded(grey.to_rgb16(), ImageFormat::Tiff), false),
        (encoded(grey.to_rgb8(), ImageFormat::Bmp), false),
        (encoded(grey.to_rgb8(), ImageFormat::Tga), false),
        (encoded(grey.to_rgb8(), ImageFormat::WebP), false),
        (encoded(grey.to_rgb8(), ImageFormat::Png), true),
        (encoded(grey.to_rgb8(), ImageFormat::Jpeg), true),
    ] {
        let mut document = badged(textured("MASK"), None);
        document.json["materials"][0]["occlusionTexture"] = add_texture(&mut document, "any.tga", &file);
        let played = import(&document).0;
        let written: Vec<_> = played.0.images().map(|image| file_of(&played, &image)).collect();
        assert!(written.iter().all(|written| is_portable(written) && (*written == file) == is_kept));
        let colour = shaded(&played, [0.5; 2]).colour;
        assert!(colour.truncate().abs_diff_eq([linear(120.0 / 255.0); 3].into(), 0.005), "{colour}");
    }
}

#[test]
fn a_picture_that_cannot_be_decoded_is_left_out_and_named() {
    let mut document = badged(textured("OPAQUE"), None);
    add_texture(&mut document, "skin.dds", &[b"DDS ", &[0; 124][..]].concat());
    let (played, imported) = import(&document);
    assert!(played.0.images().len() == 0 && imported.report.contains("skin.dds is left out"));
}

/// How many pictures there are in a folder, those inside its models included.
fn check_pictures(folder: &Path) -> usize {
    let check = |path: &Path| {
        let files = match path.extension() {
            _ if path.is_dir() => return check_pictures(path),
            Some(extension) if extension == "glb" => {
                let model = Played::new(&fs::read(path).unwrap());
                model.0.images().map(|image| file_of(&model, &image).to_vec()).collect()
            }
            _ if ImageFormat::from_path(path).is_ok() => vec![fs::read(path).unwrap()],
            _ => Vec::new(),
        };
        assert!(files.iter().all(|file| is_portable(file)), "save {} in 8-bit colour", path.display());
        files.len()
    };
    fs::read_dir(folder).unwrap().map(|entry| check(&entry.unwrap().path())).sum()
}

#[test]
fn the_kits_own_pictures_are_eight_bit_colour() {
    assert!(check_pictures(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data")) > 30);
}
