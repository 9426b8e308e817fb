//! Triangles as Fyrox must be given them: sorted by paint, with normals, tangents and back faces.

use super::{
    buffer::Buffer,
    paint::{Coat, Painter},
    tangents,
};
use crate::source::{Surface, Vertex};
use glam::{Vec3, Vec4};
use gltf::json::accessor::UNSIGNED_INT;
use serde_json::{json, Value};
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Primitive {
    pub vertices: Vec<Vertex>,
    pub corners: Vec<u32>,
    /// For each vertex, how each morph target moves it and its normal.
    pub shifts: Vec<Vec<[Vec3; 2]>>,
}

impl Primitive {
    pub fn write(&self, buffer: &mut Buffer, material: usize) -> Value {
        let Self { vertices, corners, .. } = self;
        let indices = corners.iter().flat_map(|corner| corner.to_le_bytes());
        json!({
            "material": material,
            "indices": buffer.accessor(indices, UNSIGNED_INT, "SCALAR", corners.len()),
            "attributes": {
                "POSITION": buffer.floats(vertices.iter().map(|vertex| vertex.position.to_array())),
                "NORMAL": buffer.floats(vertices.iter().map(|vertex| vertex.normal.to_array())),
                "TANGENT": buffer.floats(vertices.iter().map(|vertex| vertex.tangent.to_array())),
                "TEXCOORD_0": buffer.floats(vertices.iter().map(|vertex| vertex.uv.to_array())),
            },
        })
    }
}

/// A surface, with its vertices where they are to be written.
pub struct Placed<'a> {
    pub surface: &'a Surface,
    pub coats: &'a [Coat],
    pub vertices: Vec<Vertex>,
    /// As a primitive's. Empty for a mesh that never moves.
    pub shifts: Vec<Vec<[Vec3; 2]>>,
    pub is_mirrored: bool,
}

/// With a normal, even if the file leaves it to be drawn flat.
fn with_normals(corners: [Vertex; 3], is_mirrored: bool) -> [Vertex; 3] {
    let [a, b, c] = corners.map(|corner| corner.position);
    let face = (b - a).cross(c - a).normalize_or(Vec3::Y) * if is_mirrored { -1.0 } else { 1.0 };
    corners.map(|corner| Vertex { normal: corner.normal.normalize_or(face), ..corner })
}

/// The shader needs a tangent even where there is no normal map.
fn square_tangent(Vertex { normal, tangent, .. }: Vertex) -> Vec4 {
    let along = tangent.truncate().reject_from_normalized(normal).try_normalize();
    along.unwrap_or_else(|| normal.any_orthonormal_vector()).extend(if tangent.w < 0.0 { -1.0 } else { 1.0 })
}

/// Adds each triangle to the primitive of its paint.
pub fn add_surface(primitives: &mut BTreeMap<usize, Primitive>, placed: &Placed, painter: &Painter) {
    let &Placed { surface, coats, ref vertices, ref shifts, is_mirrored } = placed;
    let material = painter.material(surface.material);
    let corners = |triangle: &[usize; 3]| with_normals(triangle.map(|corner| vertices[corner]), is_mirrored);
    let mut with_tangents = Vec::new();
    if material.normal_map.is_some() && vertices.iter().all(|vertex| vertex.tangent.w == 0.0) {
        with_tangents.extend(surface.triangles.iter().map(corners));
        tangents::generate(&mut with_tangents);
    }
    // Fyrox draws no back faces, so they become triangles of their own.
    for &side in if material.double_sided { &[1.0, -1.0][..] } else { &[1.0] } {
        let order = if is_mirrored == (side < 0.0) { [0, 1, 2] } else { [0, 2, 1] };
        // Most vertices look the same in all their triangles, and need no hashing.
        let (mut firsts, mut others) = (vec![None; vertices.len()], HashMap::new());
        for (at, (indices, coat)) in surface.triangles.iter().zip(coats).enumerate() {
            let triangle = with_tangents.get(at).copied().unwrap_or_else(|| corners(indices));
            let primitive = primitives.entry(coat.paint).or_default();
            for corner in order {
                let (own, index) = (triangle[corner], indices[corner]);
                let uv = coat.cell.map_or(own.uv, |cell| painter.palette.uv(cell, corner));
                let vertex = Vertex { normal: own.normal * side, tangent: square_tangent(own) * side, uv, ..own };
                let (normal, tangent, next) = (vertex.normal, vertex.tangent, primitive.vertices.len() as u32);
                let looks = [normal.x, normal.y, normal.z, tangent.x, tangent.y, tangent.z, tangent.w, uv.x, uv.y];
                let key = (coat.paint, looks.map(f32::to_bits));
                let written = match firsts[index].get_or_insert((key, next)) {
                    (first, written) if *first == key => *written,
                    _ => *others.entry((index, key)).or_insert(next),
                };
                primitive.corners.push(written);
                if written == next {
                    primitive.vertices.push(vertex);
                    if let Some(shifts) = shifts.get(index) {
                        primitive.shifts.push(shifts.iter().map(|[place, normal]| [*place, *normal * side]).collect());
                    }
                }
            }
        }
    }
}
