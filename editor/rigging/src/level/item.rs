//! An object whose meshes are not yet written.

use super::frame::Frame;
use crate::source::{Light, Mesh};
use glam::{Mat4, Vec3};
use serde_json::Value;

/// One of the scene's meshes, and where it is in the world.
pub type Piece = (usize, Mat4);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Collider {
    Triangles,
    Hull,
    /// A hull for each part that is not joined to the rest, as in Unreal.
    Hulls,
    Sensor,
}

pub struct Item {
    pub name: String,
    pub parent: Option<usize>,
    /// In the world.
    pub frame: Frame,
    pub drawn: Vec<Piece>,
    /// The pieces of each are joined into one mesh.
    pub solids: Vec<(Collider, Vec<Piece>)>,
    pub light: Option<Light>,
    pub properties: Vec<(String, Value)>,
    /// Whether a property of any object names it.
    pub is_target: bool,
}

impl Item {
    pub fn new(name: String, frame: Frame) -> Self {
        let (drawn, solids, properties) = Default::default();
        Self { name, parent: None, frame, drawn, solids, light: None, properties, is_target: false }
    }

    /// Whether it will be a prefab or have a script or a type of body, and so may move and take its children along.
    pub fn is_scripted(&self) -> bool {
        let is_known = |name: &str| ["prefab", "body"].iter().any(|it| name.trim().eq_ignore_ascii_case(it));
        self.properties.iter().any(|(name, _)| is_known(name) || name.contains('.'))
    }

    /// All that is drawn or solid, each once.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        let mut drawn = self.drawn.iter().peekable();
        // Both lists are in the same order.
        let solid = self.solids.iter().flat_map(|(_, pieces)| pieces);
        self.drawn.iter().chain(solid.filter(move |piece| drawn.next_if_eq(piece).is_none()))
    }
}

/// A piece's triangles, which face the same way if it is mirrored.
pub fn triangles(meshes: &[Mesh], (mesh, matrix): Piece) -> impl Iterator<Item = [Vec3; 3]> + '_ {
    let order = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    meshes[mesh].surfaces.iter().flat_map(move |surface| {
        let points: Vec<Vec3> = surface.vertices.iter().map(|it| matrix.transform_point3(it.position)).collect();
        surface.triangles.iter().map(move |triangle| order.map(|corner| points[triangle[corner]]))
    })
}

/// The least and the greatest corner of the box round some pieces. Not finite if any vertex is not.
pub fn bounds<'a>(meshes: &[Mesh], pieces: impl IntoIterator<Item = &'a Piece>) -> [Vec3; 2] {
    let [mut min, mut max] = [Vec3::INFINITY, Vec3::NEG_INFINITY];
    for (mesh, matrix) in pieces {
        for vertex in meshes[*mesh].surfaces.iter().flat_map(|surface| &surface.vertices) {
            let point = matrix.transform_point3(vertex.position);
            let point = if point.is_finite() { point } else { Vec3::INFINITY };
            (min, max) = (min.min(point), max.max(point));
        }
    }
    [min, max]
}
