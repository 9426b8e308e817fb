//! Levels made of cubes, and what an imported one puts in the world.

use crate::document::Document;
use glam::{Mat4, Quat, Vec3};
use gltf::Gltf;
use serde_json::{json, Value};
use surefoot_rigging::{Level, Object};

/// The meshes that every level has. Both reach from -1 to 1.
pub const CUBE: usize = 0;
pub const SQUARE: usize = 1;

/// They face outward.
pub fn cube() -> Vec<[Vec3; 3]> {
    let side = |(axis, sign): (usize, f32)| {
        let [out, u, v] = [Vec3::AXES[axis] * sign, Vec3::AXES[(axis + 1) % 3] * sign, Vec3::AXES[(axis + 2) % 3]];
        [[out - u - v, out + u - v, out + u + v], [out - u - v, out + u + v, out - u + v]]
    };
    (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]).flat_map(side).collect()
}

pub fn add_mesh(document: &mut Document, name: &str, triangles: &[[Vec3; 3]]) -> usize {
    let positions = document.floats(triangles.as_flattened().iter().map(Vec3::to_array));
    document.push("meshes", json!({"name": name, "primitives": [{"attributes": {"POSITION": positions}}]}))
}

pub fn document(nodes: impl Into<Value>) -> Document {
    let json = json!({"asset": {"version": "2.0"}, "buffers": [{}], "nodes": nodes.into()});
    let mut document = Document { json, bytes: Vec::new() };
    add_mesh(&mut document, "Cube", &cube());
    add_mesh(&mut document, "Square", &Vec::from_iter(cube()[4..6].iter().map(|it| it.map(|point| point.with_y(0.0)))));
    document
}

/// A cube that reaches from one corner to another.
pub fn block(name: &str, min: [f32; 3], max: [f32; 3]) -> Value {
    let (middle, scale) = (Vec3::from(min).midpoint(max.into()), (Vec3::from(max) - Vec3::from(min)) / 2.0);
    json!({"name": name, "mesh": CUBE, "translation": middle.to_array(), "scale": scale.to_array()})
}

pub fn try_read(document: &Document) -> Result<Level, String> {
    let folder = tempfile::tempdir().unwrap();
    Level::read(&document.write(&folder, "level.glb")).map_err(|error| error.to_string())
}

pub fn read(nodes: impl Into<Value>) -> Level {
    try_read(&document(nodes)).unwrap()
}

pub fn object<'a>(level: &'a Level, name: &str) -> &'a Object {
    level.objects.iter().find(|object| object.name == name).unwrap_or_else(|| panic!("{name}: {:?}", names(level)))
}

pub fn names(level: &Level) -> Vec<&str> {
    level.objects.iter().map(|object| object.name.as_str()).collect()
}

/// Its place in the world, without its scale.
pub fn pose(level: &Level, object: &Object) -> Mat4 {
    let own = Mat4::from_rotation_translation(Quat::from_array(object.rotation), object.position.into());
    object.parent.map_or(own, |parent| pose(level, &level.objects[parent]) * own)
}

/// The library, checked for what the engine's loader needs.
pub fn library(level: &Level) -> Gltf {
    let library = Gltf::from_slice(&level.glb).unwrap();
    for node in library.nodes() {
        let mesh = node.mesh().unwrap();
        assert!(mesh.index() == node.index() && mesh.primitives().all(|it| it.material().index().is_some()));
        assert_eq!(library.nodes().filter(|other| other.name() == node.name()).count(), 1);
    }
    library
}

/// Where an object puts the triangles of a mesh of the library.
pub fn placed(level: &Level, object: &Object, mesh: &str) -> Vec<[Vec3; 3]> {
    let (library, matrix) = (library(level), pose(level, object) * Mat4::from_scale(object.scale.into()));
    let mut corners = Vec::new();
    for primitive in library.nodes().find(|node| node.name() == Some(mesh)).unwrap().mesh().unwrap().primitives() {
        let reader = primitive.reader(|_| library.blob.as_deref());
        let points: Vec<Vec3> = reader.read_positions().unwrap().map(|it| matrix.transform_point3(it.into())).collect();
        corners.extend(reader.read_indices().unwrap().into_u32().map(|index| points[index as usize]));
    }
    corners.as_chunks().0.to_vec()
}

/// Negative if the triangles face inward.
pub fn volume(triangles: &[[Vec3; 3]]) -> f32 {
    let origin = triangles[0][0];
    triangles.iter().map(|it| it.map(|point| point - origin)).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// Asserts that triangles are the cube under a matrix, and face outward.
pub fn assert_is_cube(triangles: &[[Vec3; 3]], matrix: Mat4) {
    for corner in cube().as_flattened().iter().map(|&corner| matrix.transform_point3(corner)) {
        assert!(triangles.as_flattened().iter().any(|it| it.distance(corner) < 0.01), "{corner} in {triangles:?}");
    }
    assert!((volume(triangles) / (8.0 * matrix.determinant().abs()) - 1.0).abs() < 0.01, "{}", volume(triangles));
}
