//! The user's level in one form, whichever format it came in. Nothing in it moves.

use super::{
    light::Light,
    mesh::{normal_matrix, Bind, Part, Surface},
};
use crate::error::Result;
use glam::{Mat4, Quat};
use serde_json::Value;

#[derive(Default)]
pub struct Scene {
    /// Parents first.
    pub nodes: Vec<SceneNode>,
    /// Each once, however many nodes have it.
    pub meshes: Vec<Mesh>,
    /// Whether a skin or a clip would have moved any of it.
    pub is_animated: bool,
}

#[derive(Default)]
pub struct SceneNode {
    pub name: String,
    pub parent: Option<usize>,
    /// In metres, with Y up. It may mirror and shear.
    pub world: Mat4,
    /// The turn that makes a light shine along -Y, or a camera look along +Z.
    pub aim: Quat,
    pub mesh: Option<usize>,
    pub light: Option<Light>,
    pub is_camera: bool,
    /// A perspective camera's, from top to bottom, in degrees.
    pub field_of_view: Option<f32>,
    pub is_bone: bool,
    pub is_hidden: bool,
    pub properties: Vec<(String, Value)>,
}

/// In the space of its node.
pub struct Mesh {
    pub name: String,
    pub surfaces: Vec<Surface>,
}

impl Mesh {
    /// Fixes a part in one pose. `to_node` takes the vertices that follow a bind to the space of the part's node.
    pub fn posed(mut part: Part, to_node: impl Fn(&Bind) -> Result<Mat4>) -> Result<Self> {
        part.check()?;
        let matrices = part.binds.iter().map(to_node).collect::<Result<Vec<_>>>()?;
        for surface in &mut part.surfaces {
            for (shifts, morph) in std::mem::take(&mut surface.shifts).into_iter().zip(&part.morphs) {
                for (vertex, [place, normal]) in surface.vertices.iter_mut().zip(shifts) {
                    vertex.position += place * morph.weight;
                    vertex.normal += normal * morph.weight;
                }
            }
            if matrices != [Mat4::IDENTITY] {
                for vertex in &mut surface.vertices {
                    let matrix = (0..4).map(|slot| matrices[vertex.joints[slot]] * vertex.weights[slot]).sum();
                    *vertex = vertex.transformed(&matrix, &normal_matrix(matrix));
                }
            }
            if matrices[0].determinant() < 0.0 {
                for triangle in &mut surface.triangles {
                    triangle.swap(1, 2);
                }
            }
        }
        Ok(Self { name: part.name, surfaces: part.surfaces })
    }

    pub fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|surface| surface.triangles.len()).sum()
    }
}
