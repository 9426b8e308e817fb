//! What a level is made of.

use crate::source::Light;
use serde_json::Value;

/// One thing in a level. A camera has no mesh, and looks along its +Z with +Y up.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Unique in the level, with any suffix such as `-col` taken off, and the same from one import to the next.
    pub name: String,
    /// The nearest object above it that has a property named `prefab`, or one with a dot in its name.
    pub parent: Option<usize>,
    /// In metres, with Y up. Relative to the parent's position and rotation, but not to its scale.
    pub position: [f32; 3],
    /// A quaternion: x, y, z and w.
    pub rotation: [f32; 4],
    /// All positive. It applies to this object's meshes and solids, and not to its children.
    pub scale: [f32; 3],
    /// The names of the library's meshes that are drawn here.
    pub meshes: Vec<String>,
    /// What can be collided with here.
    pub solids: Vec<Solid>,
    /// It shines along the object's -Y.
    pub light: Option<Light>,
    /// Its custom properties: glTF's `extras` in the file's order, or FBX's user properties in order of name.
    pub properties: Vec<(String, Value)>,
}

/// The shape of a collider.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solid {
    /// The name of a mesh of the library, in the object's space and scale. It need not be one that is drawn.
    pub mesh: String,
    /// Whether it is the mesh's convex hull, and not its triangles. A hull is never flat.
    pub is_convex: bool,
    /// Whether it only tells what enters it.
    pub is_sensor: bool,
}
