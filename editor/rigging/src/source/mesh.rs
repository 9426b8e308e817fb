//! Geometry.

use crate::error::{item, Problem, Result};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    /// Zero if the file has none.
    pub normal: Vec3,
    /// Likewise. `w` is the sign that glTF gives the bitangent.
    pub tangent: Vec4,
    pub uv: Vec2,
    pub colour: Vec4,
    /// Places in the part's binds, the heaviest first.
    pub joints: [usize; 4],
    pub weights: [f32; 4],
}

pub fn normal_matrix(matrix: Mat4) -> Mat3 {
    Mat3::from_mat4(matrix).inverse().transpose()
}

impl Vertex {
    pub fn at(position: Vec3) -> Self {
        let weights = [1.0, 0.0, 0.0, 0.0];
        Self {
            position,
            normal: Vec3::ZERO,
            uv: Vec2::ZERO,
            tangent: Vec4::ZERO,
            colour: Vec4::ONE,
            joints: [0; 4],
            weights,
        }
    }

    /// `for_normals` is the inverse transpose of the matrix.
    pub fn transformed(&self, matrix: &Mat4, for_normals: &Mat3) -> Self {
        let linear = Mat3::from_mat4(*matrix);
        let along = (linear * self.tangent.truncate()).normalize_or_zero();
        Self {
            position: matrix.transform_point3(self.position),
            normal: (*for_normals * self.normal).normalize_or_zero(),
            tangent: along.extend(self.tangent.w * linear.determinant().signum()),
            ..*self
        }
    }

    /// Keeps the four heaviest influences, which is all that the engine reads.
    pub fn weigh(&mut self, influences: impl Iterator<Item = (usize, f32)>) {
        // Some files name a joint twice, which glTF forbids.
        let mut totals = BTreeMap::new();
        for (joint, weight) in influences.filter(|(_, weight)| weight.is_normal() && *weight > 0.0) {
            *totals.entry(joint).or_insert(0.0) += weight;
        }
        let mut influences: Vec<(usize, f32)> = totals.into_iter().collect();
        influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        influences.truncate(4);
        let total: f32 = influences.iter().map(|(_, weight)| weight).sum();
        let Some(&(heaviest, _)) = influences.first() else { return };
        self.joints = [heaviest; 4];
        for (slot, (joint, weight)) in influences.into_iter().enumerate() {
            (self.joints[slot], self.weights[slot]) = (joint, weight / total);
        }
    }
}

#[derive(Clone, Default)]
pub struct Surface {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[usize; 3]>,
    pub material: Option<usize>,
    /// For each of the part's morph targets, how it moves each vertex and its normal.
    pub shifts: Vec<Vec<[Vec3; 2]>>,
}

#[derive(Clone)]
pub struct Morph {
    pub name: String,
    pub weight: f32,
}

/// A node that vertices follow, and the matrix that takes them into its space.
#[derive(Clone, Copy)]
pub struct Bind {
    pub node: usize,
    pub inverse: Mat4,
}

/// One mesh. A rigid one has a single bind.
#[derive(Clone, Default)]
pub struct Part {
    pub name: String,
    /// The node that it came on, in the user's file.
    pub node: usize,
    pub skinned: bool,
    pub binds: Vec<Bind>,
    pub surfaces: Vec<Surface>,
    pub morphs: Vec<Morph>,
}

/// Numbers indices into a list of `count` afresh, in the order that they come. Returns the old number of each new one.
fn renumber<'a>(indices: impl Iterator<Item = &'a mut usize>, count: usize) -> Vec<usize> {
    let (mut used, mut places) = (Vec::new(), vec![None; count]);
    for index in indices {
        *index = *places[*index].get_or_insert_with(|| {
            used.push(*index);
            used.len() - 1
        });
    }
    used
}

impl Part {
    /// Takes out the triangles that follow only the nodes that `is_taken` picks, as a part of their own.
    pub fn split_off(&mut self, is_taken: impl Fn(usize) -> bool) -> Self {
        let mut taken = self.clone();
        for (part, keeps_taken) in [(&mut *self, false), (&mut taken, true)] {
            let follows = |vertex: &Vertex| vertex.joints.iter().all(|&joint| is_taken(part.binds[joint].node));
            for Surface { vertices, triangles, .. } in &mut part.surfaces {
                triangles.retain(|triangle| triangle.iter().all(|&corner| follows(&vertices[corner])) == keeps_taken);
            }
            part.drop_unused();
        }
        taken
    }

    /// Drops empty surfaces, the vertices that no triangle has and the binds that no vertex follows.
    fn drop_unused(&mut self) {
        self.surfaces.retain(|surface| !surface.triangles.is_empty());
        for surface in &mut self.surfaces {
            let used = renumber(surface.triangles.iter_mut().flatten(), surface.vertices.len());
            surface.vertices = used.iter().map(|&at| surface.vertices[at]).collect();
            for shifts in &mut surface.shifts {
                *shifts = used.iter().map(|&at| shifts[at]).collect();
            }
        }
        let vertices = self.surfaces.iter_mut().flat_map(|surface| &mut surface.vertices);
        let used = renumber(vertices.flat_map(|vertex| &mut vertex.joints), self.binds.len());
        self.binds = used.iter().map(|&at| self.binds[at]).collect();
    }

    /// Checks indices and numbers, and drops what is not used.
    pub(super) fn check(&mut self) -> Result<()> {
        for surface in &mut self.surfaces {
            for &corner in surface.triangles.iter().flatten() {
                for joint in item(&surface.vertices, corner, "vertex")?.joints {
                    item(&self.binds, joint, "joint")?;
                }
            }
            surface.shifts.resize_with(self.morphs.len(), || vec![[Vec3::ZERO; 2]; surface.vertices.len()]);
        }
        self.drop_unused();
        let mut vertices = self.surfaces.iter().flat_map(|surface| &surface.vertices);
        let mut shifts = self.surfaces.iter().flat_map(|surface| &surface.shifts).flatten().flatten();
        if vertices.all(|it| it.position.is_finite() && it.uv.is_finite() && it.colour.is_finite())
            && shifts.all(|shift| shift.is_finite())
            && self.binds.iter().all(|bind| bind.inverse.is_finite())
        {
            return Ok(());
        }
        Err(Problem::damaged(format!("the mesh {} has values that are not numbers", self.name)))
    }

    /// Each vertex in a pose, with the node that it mostly follows.
    pub fn points(&self, world: &[Mat4]) -> impl Iterator<Item = (Vec3, usize)> + '_ {
        let matrices: Vec<_> = self.binds.iter().map(|bind| world[bind.node] * bind.inverse).collect();
        self.surfaces.iter().flat_map(|surface| &surface.vertices).map(move |vertex| {
            let pull =
                |slot: usize| matrices[vertex.joints[slot]].transform_point3(vertex.position) * vertex.weights[slot];
            ((0..4).map(pull).sum(), self.binds[vertex.joints[0]].node)
        })
    }
}
