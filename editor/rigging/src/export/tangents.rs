//! The tangents that glTF prescribes for a normal map when the file has none. Fyrox's own would invert its green.

use crate::source::Vertex;
use bevy_mikktspace::{Geometry, TangentSpace};

struct Triangles<'a>(&'a mut [[Vertex; 3]]);

impl Geometry for Triangles<'_> {
    fn num_faces(&self) -> usize {
        self.0.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[face][corner].position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[face][corner].normal.into()
    }

    /// Green points up the picture, and glTF counts V down it.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        [self.0[face][corner].uv.x, 1.0 - self.0[face][corner].uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.0[face][corner].tangent = space.map(|space| space.tangent_encoded()).unwrap_or_default().into();
    }
}

pub fn generate(triangles: &mut [[Vertex; 3]]) {
    // It has no way to fail yet, and a corner that is left without a tangent is given one later.
    drop(bevy_mikktspace::generate_tangents(&mut Triangles(triangles)));
}
