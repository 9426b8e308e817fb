//! Writes a GLB that is only a list of meshes, each on a root node of its own.

use super::{
    buffer::Buffer,
    materials,
    paint::{Coat, Paint, Painter},
    pictures::Pictures,
    primitive::{add_surface, Placed},
};
use crate::{
    error::Result,
    source::{normal_matrix, Mesh, Source},
    unique_names::UniqueNames,
};
use glam::{Mat4, Vec3, Vec4};
use gltf::json::accessor::UNSIGNED_INT;
use serde_json::{json, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The engine's loader gives these names to nodes of its own.
const RESERVED: [&str; 2] = ["AnimationPlayer", "__ROOT__"];

pub struct MeshLibrary<'a> {
    meshes: &'a [Mesh],
    /// For each surface of each mesh that is drawn.
    coats: BTreeMap<usize, Vec<Vec<Coat>>>,
    painter: Painter<'a>,
    buffer: Buffer,
    names: UniqueNames,
    written: Vec<Value>,
    /// The nodes whose meshes must be blended.
    pub see_through: Vec<String>,
}

impl<'a> MeshLibrary<'a> {
    /// Only the meshes in `drawn` can be drawn, as the palette's size must be known before any UV is.
    pub fn new(source: &'a Source, meshes: &'a [Mesh], drawn: &BTreeSet<usize>) -> Result<Self> {
        let mut painter = Painter::new(source, Pictures::decode(&source.images)?);
        let mut coats = |mesh: &Mesh| mesh.surfaces.iter().map(|surface| painter.coats(surface)).collect();
        Ok(Self {
            meshes,
            coats: drawn.iter().map(|&mesh| (mesh, coats(&meshes[mesh]))).collect(),
            painter,
            buffer: Buffer::default(),
            names: UniqueNames::without(RESERVED),
            written: Vec::new(),
            see_through: Vec::new(),
        })
    }

    fn add(&mut self, name: &str, primitives: Vec<Value>) -> String {
        let name = self.names.take(name);
        self.written.push(json!({"name": name, "primitives": primitives}));
        name
    }

    /// Joins meshes into one, or two if some of it is see-through, and returns the names.
    pub fn add_drawn(&mut self, name: &str, pieces: &[(usize, Mat4)]) -> Vec<String> {
        let mut primitives = BTreeMap::new();
        for &(mesh, matrix) in pieces {
            let (for_normals, is_mirrored) = (normal_matrix(matrix), matrix.determinant() < 0.0);
            for (surface, coats) in self.meshes[mesh].surfaces.iter().zip(&self.coats[&mesh]) {
                let vertices = surface.vertices.iter().map(|it| it.transformed(&matrix, &for_normals)).collect();
                let placed = Placed { surface, coats, vertices, shifts: Vec::new(), is_mirrored };
                add_surface(&mut primitives, &placed, &self.painter);
            }
        }
        let mut names = Vec::new();
        for (is_see_through, ending) in [(false, ""), (true, " see-through")] {
            let own =
                primitives.iter().filter(|(paint, _)| self.painter.paints[**paint].is_see_through == is_see_through);
            let own: Vec<Value> = own.map(|(paint, own)| own.write(&mut self.buffer, *paint)).collect();
            if !own.is_empty() {
                let name = self.add(&format!("{name}{ending}"), own);
                if is_see_through {
                    self.see_through.push(name.clone());
                }
                names.push(name);
            }
        }
        names
    }

    /// Whether drawing a mesh adds its back faces.
    pub fn has_backs(&self, mesh: usize) -> bool {
        self.meshes[mesh].surfaces.iter().any(|surface| self.painter.material(surface.material).double_sided)
    }

    /// Adds a mesh that is only to collide with, and returns its name.
    pub fn add_bare(&mut self, name: &str, points: &[Vec3], triangles: &[[u32; 3]]) -> String {
        let corners = triangles.as_flattened();
        let indices = corners.iter().flat_map(|corner| corner.to_le_bytes());
        // The engine drops what has no material.
        let primitive = json!({
            "material": self.painter.index_of(Paint { material: None, tint: Some(Vec4::ONE), is_see_through: false }),
            "indices": self.buffer.accessor(indices, UNSIGNED_INT, "SCALAR", corners.len()),
            "attributes": {"POSITION": self.buffer.floats(points.iter().map(Vec3::to_array))},
        });
        self.add(name, vec![primitive])
    }

    /// The GLB, and notes of what could not be kept.
    pub fn finish(mut self) -> Result<(Vec<u8>, Vec<String>)> {
        let mut document = json!({"asset": {"version": "2.0", "generator": "Surefoot"}, "scene": 0});
        materials::write(&mut document, &mut self.buffer, &mut self.painter)?;
        document["scenes"] = json!([{"nodes": Vec::from_iter(0..self.written.len())}]);
        let node = |(index, mesh): (usize, &Value)| json!({"name": mesh["name"], "mesh": index});
        document["nodes"] = self.written.iter().enumerate().map(node).collect();
        document["meshes"] = self.written.into();
        Ok((self.buffer.into_glb(document)?, self.painter.notes))
    }
}
