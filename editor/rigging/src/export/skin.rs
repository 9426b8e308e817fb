//! The parts as meshes on one skin. Fyrox keeps one bind matrix for each bone, whatever the part.

use super::{
    buffer::Buffer,
    paint::{Coat, Painter},
    primitive::{add_surface, Placed, Primitive},
};
use crate::{
    joint::Joint,
    performer::Performer,
    source::{normal_matrix, Bind, Morph, Part, Surface, Vertex},
};
use glam::{Mat3, Mat4, Vec3};
use gltf::json::accessor::UNSIGNED_BYTE;
use serde_json::{json, Value};
use std::collections::BTreeMap;

/// A mesh that has been written, and still needs a node.
pub struct Mesh {
    /// The part whose morph targets it has.
    pub part: Option<usize>,
    pub is_see_through: bool,
}

/// A surface in the rest pose, with bones for joints.
fn bake(surface: &Surface, binds: &[(usize, Mat4)]) -> (Vec<Vertex>, Vec<Vec<[Vec3; 2]>>) {
    let bake = |(at, vertex): (usize, &Vertex)| {
        let matrix: Mat4 = (0..4).map(|slot| binds[vertex.joints[slot]].1 * vertex.weights[slot]).sum();
        let (linear, for_normals) = (Mat3::from_mat4(matrix), normal_matrix(matrix));
        let turned = |normal: Vec3| (for_normals * normal).normalize_or_zero();
        let baked =
            Vertex { joints: vertex.joints.map(|joint| binds[joint].0), ..vertex.transformed(&matrix, &for_normals) };
        let shift =
            |shifts: &Vec<[Vec3; 2]>| [linear * shifts[at][0], turned(vertex.normal + shifts[at][1]) - baked.normal];
        (baked, surface.shifts.iter().map(shift).collect())
    };
    surface.vertices.iter().enumerate().map(bake).unzip()
}

fn primitive(buffer: &mut Buffer, material: usize, own: &Primitive) -> Value {
    let Primitive { vertices, shifts, .. } = own;
    // glTF wants 0 in a slot that has no weight.
    let slots = vertices.iter().flat_map(|vertex| vertex.joints.into_iter().zip(vertex.weights));
    let joints = slots.map(|(joint, weight)| if weight > 0.0 { joint as u8 } else { 0 });
    let mut primitive = own.write(buffer, material);
    primitive["attributes"]["JOINTS_0"] = buffer.accessor(joints, UNSIGNED_BYTE, "VEC4", vertices.len()).into();
    primitive["attributes"]["WEIGHTS_0"] = buffer.floats(vertices.iter().map(|vertex| vertex.weights)).into();
    if !shifts[0].is_empty() {
        let target = |morph: usize| {
            let [places, normals] =
                [0, 1].map(|kind| buffer.floats(shifts.iter().map(|it| it[morph][kind].to_array())));
            json!({"POSITION": places, "NORMAL": normals})
        };
        primitive["targets"] = (0..shifts[0].len()).map(target).collect();
    }
    primitive
}

fn mesh(primitives: Vec<Value>, morphs: &[Morph]) -> Value {
    let mut mesh = json!({"primitives": primitives});
    if !morphs.is_empty() {
        mesh["weights"] = morphs.iter().map(|morph| morph.weight).collect();
        mesh["extras"] = json!({"targetNames": Vec::from_iter(morphs.iter().map(|morph| &morph.name))});
    }
    mesh
}

/// Parts share a mesh, apart from those with morph targets and what is see-through, which Fyrox needs apart.
pub fn write(document: &mut Value, buffer: &mut Buffer, model: &Performer, painter: &mut Painter) -> Vec<Mesh> {
    let Performer { source, rig, placement } = model;
    let (reference, rest) = (rig.reference().world(rig), rig.rest.world(rig));
    let bind = |bind: &Bind| {
        let bone = rig.bone_of[bind.node].unwrap_or_default();
        let to_rest = Mat4::from_scale(Vec3::splat(placement.size)) * (rest[bone] * reference[bone].inverse()).matrix();
        (bone, to_rest * placement.reference[bind.node] * bind.inverse)
    };
    // The palette's size must be known before any UV is.
    let coats = |part: &Part| part.surfaces.iter().map(|surface| painter.coats(surface)).collect();
    let coats: Vec<Vec<Vec<Coat>>> = source.parts.iter().map(coats).collect();
    let mut groups: BTreeMap<Option<usize>, BTreeMap<usize, Primitive>> = BTreeMap::new();
    for (at, (part, coats)) in source.parts.iter().zip(&coats).enumerate() {
        let (binds, group) = (Vec::from_iter(part.binds.iter().map(bind)), (!part.morphs.is_empty()).then_some(at));
        for (surface, coats) in part.surfaces.iter().zip(coats) {
            let (vertices, shifts) = bake(surface, &binds);
            let placed = Placed { surface, coats, vertices, shifts, is_mirrored: binds[0].1.determinant() < 0.0 };
            add_surface(groups.entry(group).or_default(), &placed, painter);
        }
    }
    let (mut meshes, mut written) = (Vec::new(), Vec::new());
    for (&part, primitives) in &groups {
        for is_see_through in [false, true] {
            let own = primitives.iter().filter(|(paint, _)| painter.paints[**paint].is_see_through == is_see_through);
            let own: Vec<Value> = own.map(|(paint, own)| primitive(buffer, *paint, own)).collect();
            if !own.is_empty() {
                written.push(mesh(own, part.map_or(&[], |part| &source.parts[part].morphs)));
                meshes.push(Mesh { part, is_see_through });
            }
        }
    }
    document["meshes"] = written.into();
    let joints: Vec<usize> = (0..rig.bones.len()).filter(|&bone| rig.bones[bone].node.is_some()).collect();
    let sized = |bone: usize| Joint { position: rest[bone].position * placement.size, ..rest[bone] };
    let inverses = buffer.floats(joints.iter().map(|&bone| sized(bone).inverse().matrix().to_cols_array()));
    document["skins"] = json!([{"joints": joints, "inverseBindMatrices": inverses}]);
    meshes
}
