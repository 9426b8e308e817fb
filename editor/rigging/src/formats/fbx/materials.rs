//! Reads FBX materials. A texture takes the place of a value here, where in glTF it multiplies it.

use super::numbers::matrix;
use crate::{
    files,
    source::{Alpha, Material, Scalar, Source, Texture, Vertex, BLUE, GREEN, RED},
};
use glam::{Affine2, Vec2, Vec3, Vec3Swizzles, Vec4};
use gltf::json::texture::CLAMP_TO_EDGE;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};
use ufbx::MaterialMap;

pub fn is_from_blender(scene: &ufbx::Scene) -> bool {
    scene.metadata.exporter == ufbx::Exporter::BlenderBinary
}

/// Programs write a grey at least this light for a colour that was never set.
const UNSET_GREY: f32 = 0.5;

/// Which UVs a texture lies on, and how it is tiled over them.
#[derive(Clone, Default, PartialEq)]
pub struct Mapping {
    pub uv_set: String,
    pub transform: Affine2,
}

impl Mapping {
    fn of(texture: &ufbx::Texture, is_from_blender: bool) -> Self {
        let transform = if is_from_blender {
            // It inverts the scale, and writes radians where degrees belong.
            let read = |name| texture.element.props.find_prop(name).map(|prop| xyz(prop.value_vec4));
            let scale = read("Scaling").map_or(Vec2::ONE, |scale| scale.xy().recip());
            let [turn, shift] = ["Rotation", "Translation"].map(|name| read(name).unwrap_or_default());
            Affine2::from_scale_angle_translation(scale, -turn.z, shift.xy())
        } else {
            let matrix = matrix(&texture.texture_to_uv);
            let [x, y, shift] = [0, 1, 3].map(|column| matrix.col(column).truncate().xy());
            Affine2::from_cols(x, y, shift)
        };
        Self {
            uv_set: texture.uv_set.to_string(),
            transform: if transform.is_finite() { transform } else { Affine2::IDENTITY },
        }
    }
}

fn xyz(value: ufbx::Vec4) -> Vec3 {
    Vec3::from([value.x, value.y, value.z].map(|number| number as f32))
}

fn file_of(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref().filter(|_| map.texture_enabled)?.file_textures.first().map(|file| &**file)
}

fn number(map: &MaterialMap) -> Option<f32> {
    map.has_value.then_some(map.value_vec4.x as f32).filter(|number| number.is_finite())
}

fn colour(map: &MaterialMap) -> Option<Vec3> {
    map.has_value.then_some(xyz(map.value_vec4)).filter(|colour| colour.is_finite())
}

fn picture(texture: &ufbx::Texture, model: &Path, read: &mut Vec<PathBuf>) -> Option<Vec<u8>> {
    if texture.content.size > 0 {
        return Some(texture.content.to_vec());
    }
    let path = files::beside(model, &texture.relative_filename).or(files::beside(model, &texture.absolute_filename))?;
    read.push(path.clone());
    files::read(&path, files::MAX_MODEL_MEGABYTES).ok()
}

struct Reader<'a> {
    source: &'a mut Source,
    model: &'a Path,
    is_from_blender: bool,
    images: HashMap<u32, Option<usize>>,
    /// The files that the material in hand uses, the most telling first.
    used: Vec<(u32, Mapping)>,
}

impl Reader<'_> {
    fn texture(&mut self, map: &MaterialMap) -> Option<Texture> {
        let file = file_of(map)?;
        self.used.push((file.file_index, Mapping::of(file, self.is_from_blender)));
        let load = || {
            let bytes = picture(file, self.model, &mut self.source.files);
            self.source.add_image(&file.relative_filename, bytes)
        };
        let image = (*self.images.entry(file.file_index).or_insert_with(load))?;
        let wrap = [file.wrap_u, file.wrap_v].map(|wrap| (wrap == ufbx::WrapMode::Clamp).then_some(CLAMP_TO_EDGE));
        Some(Texture { image, wrap, magnify: None })
    }

    /// A grey map is the same in any channel, and a packed one has glTF's.
    fn scalar(&mut self, map: &MaterialMap, channel: usize) -> Option<Scalar> {
        self.texture(map).map(|texture| Scalar::scaled(Some(texture), channel, 1.0))
    }

    fn roughness(&mut self, from: &ufbx::Material) -> Option<Scalar> {
        // Only Blender puts roughness in the map for shininess.
        let is_shininess = from.shader_type == ufbx::ShaderType::FbxPhong;
        let map = self.scalar(&from.pbr.roughness, GREEN).map(|map| if is_shininess { map.inverted() } else { map });
        map.or_else(|| self.scalar(&from.pbr.glossiness, GREEN).map(Scalar::inverted))
            .or(number(&from.pbr.roughness).map(Scalar::even))
    }

    fn emission(&mut self, pbr: &ufbx::MaterialPbrMaps) -> (Vec3, Option<Texture>) {
        let (tint, strength) = (&pbr.emission_color, &pbr.emission_factor);
        let [own_tint, own_strength] = [colour(tint).unwrap_or_default(), Vec3::splat(number(strength).unwrap_or(1.0))];
        let (emission, map) = match [tint, strength].map(|map| file_of(map).is_some()) {
            [true, _] => self.texture(tint).map(|map| (own_strength, Some(map))).unwrap_or_default(),
            [_, true] => self.texture(strength).map(|map| (own_tint, Some(map))).unwrap_or_default(),
            _ => (own_tint * own_strength, None),
        };
        (emission.clamp(Vec3::ZERO, Vec3::MAX), map)
    }

    fn material(&mut self, from: &ufbx::Material) -> Material {
        let (pbr, plain) = (&from.pbr, Material::default());
        let colour_map = self.texture(&pbr.base_color);
        let tint = if colour_map.is_some() { Some(Vec3::ONE) } else { colour(&pbr.base_color) };
        let mut veils = [&pbr.opacity, &from.fbx.transparency_color, &from.fbx.transparency_factor].into_iter();
        let is_same = |a: Texture| colour_map.is_some_and(|b| a.image == b.image);
        let opacity_map = veils.find_map(|map| self.texture(map)).filter(|map| !is_same(*map));
        let stated = from.element.props.find_prop("Opacity").map(|prop| prop.value_vec4.x as f32);
        // Some exporters write zero for a material that is meant to be solid.
        let opacity = number(&pbr.opacity).or(stated).filter(|opacity| *opacity > 0.0).unwrap_or(1.0);
        let (emission, emission_map) = self.emission(pbr);
        let metallic = self.scalar(&pbr.metalness, BLUE).or(number(&pbr.metalness).map(Scalar::even));
        Material {
            name: from.element.name.to_string(),
            colour: tint.unwrap_or(plain.colour.truncate()).extend(opacity.min(1.0)),
            metallic: metallic.unwrap_or(plain.metallic),
            roughness: self.roughness(from).unwrap_or(plain.roughness),
            occlusion: self.scalar(&pbr.ambient_occlusion, RED).unwrap_or(plain.occlusion),
            emission,
            // FBX does not say, and the programs that write it draw both sides.
            double_sided: true,
            alpha: if opacity < 1.0 || opacity_map.is_some() || file_of(&pbr.opacity).is_some() {
                Alpha::Blend
            } else if self.is_from_blender {
                // It would have linked the alpha if that were used.
                Alpha::Opaque
            } else {
                Alpha::Mask(0.5)
            },
            normal_scale: number(&from.fbx.bump_factor).filter(|_| self.is_from_blender).unwrap_or(1.0),
            colour_map,
            opacity_map,
            normal_map: self.texture(&pbr.normal_map),
            emission_map,
        }
    }

    /// Notes what is lost of the material that was just read, and gives the mapping that all its maps get.
    fn finish(&mut self, from: &ufbx::Material) -> Mapping {
        let (name, used) = (&from.element.name, std::mem::take(&mut self.used));
        let is_used = |file: &ufbx::Ref<ufbx::Texture>| used.iter().any(|(index, _)| *index == file.file_index);
        let lost = from.textures.iter().filter(|link| !link.texture.file_textures.as_ref().iter().all(is_used));
        let lost: Vec<_> = lost.map(|link| link.material_prop.to_string()).collect();
        self.source.note_list(&format!("Maps of {name} that are left out"), &lost);
        let mapping = used.first().map(|(_, mapping)| mapping.clone()).unwrap_or_default();
        if used.iter().any(|(_, other)| *other != mapping) {
            self.source.note(format!("The maps of {name} all use the same UVs, as the engine has one set."));
        }
        mapping
    }
}

/// Adds the scene's materials, and returns the mapping of each.
pub fn read(scene: &ufbx::Scene, model: &Path, source: &mut Source) -> Vec<Mapping> {
    let is_from_blender = is_from_blender(scene);
    let mut reader = Reader { source, model, is_from_blender, images: HashMap::new(), used: Vec::new() };
    let read = |from: &ufbx::Ref<ufbx::Material>| {
        let material = reader.material(from);
        reader.source.materials.push(material);
        reader.finish(from)
    };
    scene.materials.iter().map(read).collect()
}

/// FBX does not say whether a material uses the vertex colours, and they are often a mask for something else. They
/// count where the material has no colour of its own and they are not mostly black. Returns whether any were dropped.
pub fn settle_colours(vertices: &mut [Vertex], material: Option<&Material>) -> bool {
    let plain = Material::default();
    let (colour, map) = material.map_or((plain.colour, None), |material| (material.colour, material.colour_map));
    let is_unset = map.is_none() && colour.x >= UNSET_GREY && colour.truncate() == Vec3::splat(colour.x);
    let black = vertices.iter().filter(|vertex| vertex.colour.truncate() == Vec3::ZERO).count();
    let is_painted = vertices.iter().any(|vertex| vertex.colour != Vec4::ONE);
    let is_used = is_painted && is_unset && 2 * black <= vertices.len();
    for vertex in vertices {
        // They take the place of the grey, which the material will multiply them by.
        vertex.colour = if is_used { vertex.colour / colour.with_w(1.0) } else { Vec4::ONE };
    }
    is_painted && !is_used
}
