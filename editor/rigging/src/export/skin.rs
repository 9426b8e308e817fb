//! All the parts as one skinned mesh. Fyrox keeps one bind matrix for each bone, whatever the part.

use super::Buffer;
use crate::{
    placement::Placement,
    rig::Rig,
    source::{Source, Vertex},
};
use glam::{Mat3, Mat4, Vec2, Vec3};
use serde_json::{json, Value};
use std::collections::{BTreeMap, HashMap};

const BYTE: u32 = 5121;
const INTEGER: u32 = 5125;
/// Fyrox ignores vertex colours, so they become materials, with this many levels in each channel.
pub const SHADES: f32 = 11.0;

/// A material, and the vertex colour that tints it.
pub type Paint = (Option<usize>, [u8; 3]);

#[derive(Default)]
struct Primitive {
    vertices: Vec<Vertex>,
    corners: Vec<u32>,
}

/// The vertex in the rest pose, with bones for joints.
fn bake(vertex: &Vertex, binds: &[(usize, Mat4)]) -> Vertex {
    let matrix: Mat4 = (0..4).map(|slot| binds[vertex.joints[slot]].1 * vertex.weights[slot]).sum();
    let normal = (Mat3::from_mat4(matrix).inverse().transpose() * vertex.normal).normalize_or_zero();
    Vertex {
        position: matrix.transform_point3(vertex.position),
        normal,
        joints: vertex.joints.map(|joint| binds[joint].0),
        ..*vertex
    }
}

fn primitives(source: &Source, rig: &Rig, placement: &Placement) -> BTreeMap<Paint, Primitive> {
    let (reference, rest) = (rig.reference().world(rig), rig.rest(source, placement).world(rig));
    let mut primitives: BTreeMap<Paint, Primitive> = BTreeMap::new();
    for part in &source.parts {
        let bind = |bind: &crate::source::Bind| {
            let bone = rig.bone_of[bind.node].unwrap_or_default();
            (bone, (rest[bone] * reference[bone].inverse()).matrix() * placement.reference[bind.node] * bind.inverse)
        };
        let binds: Vec<_> = part.binds.iter().map(bind).collect();
        let is_mirrored = binds[0].1.determinant() < 0.0;
        for surface in &part.surfaces {
            let material = surface.material.and_then(|material| source.materials.get(material));
            let (vertices, mut known) =
                (surface.vertices.iter().map(|vertex| bake(vertex, &binds)).collect::<Vec<_>>(), HashMap::new());
            let sides: &[bool] =
                if material.is_some_and(|material| material.double_sided) { &[false, true] } else { &[false] };
            for (&[a, b, c], &is_back) in
                surface.triangles.iter().flat_map(|triangle| sides.iter().map(move |side| (triangle, side)))
            {
                let corners = if is_mirrored == is_back { [a, b, c] } else { [a, c, b] };
                let [a, b, c] = corners.map(|corner| vertices[corner]);
                let tint = ((a.colour + b.colour + c.colour) / 3.0)
                    .to_array()
                    .map(|light| (light.sqrt() * SHADES).round() as u8);
                let (paint, face) =
                    ((surface.material, tint), (b.position - a.position).cross(c.position - a.position));
                let primitive = primitives.entry(paint).or_default();
                for corner in corners {
                    let mut vertex = vertices[corner];
                    let is_flat = vertex.normal == Vec3::ZERO;
                    vertex.normal = if is_flat {
                        face.normalize_or(Vec3::Y)
                    } else if is_back {
                        -vertex.normal
                    } else {
                        vertex.normal
                    };
                    // Fyrox derives tangents from the UVs, and its shader needs tangents.
                    if material.is_none_or(|material| material.colour_map.is_none() && material.normal_map.is_none())
                        && a.uv == b.uv
                    {
                        vertex.uv = Vec2::new(
                            vertex.position.dot(Vec3::new(0.83, 0.13, 0.54)),
                            vertex.position.dot(Vec3::new(-0.21, 0.96, 0.17)),
                        );
                    }
                    let key = (paint, corner, vertex.normal.to_array().map(f32::to_bits));
                    primitive.corners.push(*known.entry(key).or_insert_with(|| {
                        primitive.vertices.push(vertex);
                        primitive.vertices.len() as u32 - 1
                    }));
                }
            }
        }
    }
    primitives
}

/// Returns what each of the mesh's materials is to be.
pub fn write(
    document: &mut Value,
    buffer: &mut Buffer,
    source: &Source,
    rig: &Rig,
    placement: &Placement,
) -> Vec<Paint> {
    let primitives = primitives(source, rig, placement);
    let written = primitives.values().enumerate().map(|(material, Primitive { vertices, corners })| {
        let joints = vertices.iter().flat_map(|vertex| vertex.joints.map(|joint| joint as u8));
        json!({
            "material": material,
            "indices": buffer.accessor(corners.iter().flat_map(|corner| corner.to_le_bytes()), INTEGER, "SCALAR", corners.len()),
            "attributes": {
                "POSITION": buffer.floats(vertices.iter().map(|vertex| vertex.position.to_array())),
                "NORMAL": buffer.floats(vertices.iter().map(|vertex| vertex.normal.to_array())),
                "TEXCOORD_0": buffer.floats(vertices.iter().map(|vertex| vertex.uv.to_array())),
                "JOINTS_0": buffer.accessor(joints, BYTE, "VEC4", vertices.len()),
                "WEIGHTS_0": buffer.floats(vertices.iter().map(|vertex| vertex.weights)),
            },
        })
    });
    document["meshes"] = json!([{"name": "Skin", "primitives": written.collect::<Value>()}]);
    let joints: Vec<usize> = (0..rig.bones.len()).filter(|&bone| rig.bones[bone].node.is_some()).collect();
    let rest = rig.rest(source, placement).world(rig);
    let inverses = buffer.floats(joints.iter().map(|&bone| rest[bone].inverse().matrix().to_cols_array()));
    document["skins"] = json!([{"joints": joints, "inverseBindMatrices": inverses}]);
    primitives.into_keys().collect()
}
