//! Decides how each triangle is drawn. Fyrox has no vertex colours, cuts away all that has less than half its
//! alpha, and blends only whole meshes, unlit.

use super::{
    channels,
    pictures::{amplified, texel, to_srgb, Pictures},
};
use crate::source::{add_note, Alpha, Material, Source, Surface, Vertex};
use glam::{Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use std::collections::{BTreeMap, HashMap};

/// Each is a draw call.
const MAX_TINTS: usize = 16;
/// Alpha under the first is as good as none, and over the second as good as solid.
const CLEAR: f32 = 0.02;
const SOLID: f32 = 0.95;
/// Where a triangle's alpha is looked at, as weights of its corners.
const PROBES: [[f32; 3]; 7] = [
    [0.34, 0.33, 0.33],
    [0.8, 0.1, 0.1],
    [0.1, 0.8, 0.1],
    [0.1, 0.1, 0.8],
    [0.45, 0.45, 0.1],
    [0.1, 0.45, 0.45],
    [0.45, 0.1, 0.45],
];

/// One of the materials that are written.
#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub material: Option<usize>,
    /// What its vertex colours have in common. None if they are in the palette.
    pub tint: Option<Vec4>,
    pub is_see_through: bool,
}

/// A paint in a form that can be sorted.
type PaintKey = (Option<usize>, Option<[u32; 4]>, bool);

/// How one triangle is drawn.
#[derive(Clone, Copy)]
pub struct Coat {
    pub paint: usize,
    /// In the palette.
    pub cell: Option<usize>,
}

/// What a material's alpha is multiplied by, for its cut to fall where Fyrox cuts.
pub fn gain(material: &Material) -> f32 {
    match material.alpha {
        Alpha::Mask(cutoff) if cutoff > 0.0 => 0.5 / cutoff,
        Alpha::Blend => 1.0,
        _ => f32::INFINITY,
    }
}

/// A colour of a material as Fyrox must be given it.
pub fn as_written(colour: Vec4, material: &Material, is_see_through: bool) -> Vec4 {
    let colour = colour.clamp(Vec4::ZERO, Vec4::ONE);
    if is_see_through {
        colour
    } else {
        to_srgb(colour).with_w(amplified(colour.w, gain(material)))
    }
}

/// A texture of vertex colours. A triangle gets a square of four texels, and filtering blends its corners.
#[derive(Default)]
pub struct Palette(HashMap<[Rgba<u8>; 4], usize>);

impl Palette {
    fn cell(&mut self, [a, b, c]: [Vec4; 3]) -> usize {
        let next = self.0.len();
        *self.0.entry([a, b, c, b + c - a].map(texel)).or_insert(next)
    }

    fn cells_across(&self) -> usize {
        self.0.len().isqrt() + 1
    }

    fn place(&self, cell: usize, corner: usize) -> (u32, u32) {
        let across = self.cells_across();
        ((cell % across * 2 + corner % 2) as u32, (cell / across * 2 + corner / 2) as u32)
    }

    pub fn uv(&self, cell: usize, corner: usize) -> Vec2 {
        let (x, y) = self.place(cell, corner);
        (Vec2::new(x as f32, y as f32) + 0.5) / (2 * self.cells_across()) as f32
    }

    pub fn picture(&self) -> RgbaImage {
        let side = 2 * self.cells_across() as u32;
        let mut picture = RgbaImage::new(side, side);
        for (texels, &cell) in &self.0 {
            for corner in 0..4 {
                picture[self.place(cell, corner)] = texels[corner];
            }
        }
        picture
    }
}

/// Sorts colours into few enough groups, and gives each the mean of its own.
fn grouped(colours: &[Vec4]) -> Vec<Vec4> {
    let mut levels = 255.0;
    loop {
        let key = |colour: &Vec4| (to_srgb(*colour) * levels).round().to_array().map(|level| level as u8);
        let mut groups: BTreeMap<[u8; 4], (Vec4, f32)> = BTreeMap::new();
        for colour in colours {
            let (mean, count) = groups.entry(key(colour)).or_default();
            *count += 1.0;
            *mean += (*colour - *mean) / *count;
        }
        if groups.len() <= MAX_TINTS {
            return colours.iter().map(|colour| groups[&key(colour)].0).collect();
        }
        levels *= 0.7;
    }
}

pub struct Painter<'a> {
    materials: Vec<Material>,
    pub pictures: Pictures<'a>,
    pub paints: Vec<Paint>,
    indices: BTreeMap<PaintKey, usize>,
    pub palette: Palette,
    pub notes: Vec<String>,
}

impl<'a> Painter<'a> {
    pub fn new(source: &Source, mut pictures: Pictures<'a>) -> Self {
        let materials = source.materials.iter().map(|own| channels::pack(own.clone(), &mut pictures)).collect();
        Self {
            materials,
            pictures,
            paints: Vec::new(),
            indices: BTreeMap::new(),
            palette: Palette::default(),
            notes: Vec::new(),
        }
    }

    pub fn material(&self, index: Option<usize>) -> Material {
        index.and_then(|index| self.materials.get(index)).cloned().unwrap_or_default()
    }

    /// Hair and lashes are mostly solid or clear, and look better lit with a hard edge. Glass and veils are neither.
    fn is_see_through(&self, material: &Material, corners: [&Vertex; 3]) -> bool {
        let alpha = |[a, b, c]: [f32; 3]| {
            let uv = corners[0].uv * a + corners[1].uv * b + corners[2].uv * c;
            let own = Vec3::new(a, b, c).dot(corners.map(|corner| corner.colour.w).into());
            material.colour.w * own * material.colour_map.map_or(1.0, |map| self.pictures.alpha(map, uv))
        };
        let (min_alpha, max_alpha) =
            PROBES.map(alpha).into_iter().fold((1.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        (CLEAR..SOLID).contains(&max_alpha) && (min_alpha > CLEAR || max_alpha < 0.5)
    }

    pub fn note(&mut self, note: String) {
        add_note(&mut self.notes, note);
    }

    /// Its place among the paints, to which it is added if it is new.
    pub fn index_of(&mut self, paint: Paint) -> usize {
        // Adding zero makes the two zeros one.
        let tint = paint.tint.map(|tint| (tint + 0.0).to_array().map(f32::to_bits));
        *self.indices.entry((paint.material, tint, paint.is_see_through)).or_insert_with(|| {
            self.paints.push(paint);
            self.paints.len() - 1
        })
    }

    /// One for each triangle.
    pub fn coats(&mut self, surface: &Surface) -> Vec<Coat> {
        let material = self.material(surface.material);
        let corners = |triangle: &[usize; 3]| triangle.map(|corner| &surface.vertices[corner]);
        let first = surface.vertices[0].colour;
        let is_even = surface.vertices.iter().all(|vertex| vertex.colour == first);
        let tints = match (is_even, material.has_maps() || material.emission != Vec3::ZERO) {
            (true, _) => vec![first; surface.triangles.len()],
            // The palette needs the UVs for itself, and a glow is fitted to one colour.
            (false, true) => {
                self.note(format!("The vertex colours of {} are simplified.", material.name));
                let mean = |triangle| corners(triangle).iter().map(|corner| corner.colour / 3.0).sum();
                grouped(&surface.triangles.iter().map(mean).collect::<Vec<_>>())
            }
            (false, false) => Vec::new(),
        };
        let (mut coats, mut kinds) = (Vec::new(), [false; 2]);
        for (at, corners) in surface.triangles.iter().map(corners).enumerate() {
            let is_see_through = material.alpha == Alpha::Blend && self.is_see_through(&material, corners);
            kinds[usize::from(is_see_through)] = true;
            let paint = Paint { material: surface.material, tint: tints.get(at).copied(), is_see_through };
            let colours =
                || corners.map(|corner| as_written(material.colour * corner.colour, &material, is_see_through));
            let cell = paint.tint.is_none().then(|| self.palette.cell(colours()));
            coats.push(Coat { paint: self.index_of(paint), cell });
        }
        if kinds[0] && material.alpha == Alpha::Blend && material.colour_map.is_some() {
            self.note(format!("The solid parts of {} have hard edges, so that they can be lit.", material.name));
        }
        if kinds[1] {
            self.note(format!("The see-through parts of {} are not lit, and cast no shadow.", material.name));
        }
        coats
    }
}
