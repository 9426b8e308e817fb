//! The parts as meshes on one skin. Fyrox keeps one bind matrix for each bone, whatever the part.

use super::{
    buffer::Buffer,
    paint::{Coat, Painter},
    tangents,
};
use crate::{
    joint::Joint,
    performer::Performer,
    source::{Bind, Morph, Part, Surface, Vertex},
};
use glam::{Mat3, Mat4, Vec3, Vec4};
use gltf::json::accessor::{UNSIGNED_BYTE, UNSIGNED_INT};
use serde_json::{json, Value};
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
struct Primitive {
    vertices: Vec<Vertex>,
    corners: Vec<u32>,
    /// For each vertex, how each morph target moves it and its normal.
    shifts: Vec<Vec<[Vec3; 2]>>,
}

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
        let (linear, tangent) = (Mat3::from_mat4(matrix), vertex.tangent);
        let for_normals = linear.inverse().transpose();
        let turned = |normal: Vec3| (for_normals * normal).normalize_or_zero();
        let baked = Vertex {
            position: matrix.transform_point3(vertex.position),
            normal: turned(vertex.normal),
            tangent: (linear * tangent.truncate())
                .normalize_or_zero()
                .extend(tangent.w * linear.determinant().signum()),
            joints: vertex.joints.map(|joint| binds[joint].0),
            ..*vertex
        };
        let shift =
            |shifts: &Vec<[Vec3; 2]>| [linear * shifts[at][0], turned(vertex.normal + shifts[at][1]) - baked.normal];
        (baked, surface.shifts.iter().map(shift).collect())
    };
    surface.vertices.iter().enumerate().map(bake).unzip()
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

fn add_surface(
    primitives: &mut BTreeMap<usize, Primitive>,
    (surface, coats): (&Surface, &[Coat]),
    binds: &[(usize, Mat4)],
    painter: &Painter,
) {
    let (material, (vertices, shifts)) = (painter.material(surface.material), bake(surface, binds));
    let is_mirrored = binds[0].1.determinant() < 0.0;
    let corners = |triangle: &[usize; 3]| with_normals(triangle.map(|corner| vertices[corner]), is_mirrored);
    let mut triangles: Vec<[Vertex; 3]> = surface.triangles.iter().map(corners).collect();
    if material.normal_map.is_some() && vertices.iter().all(|vertex| vertex.tangent.w == 0.0) {
        tangents::generate(&mut triangles);
    }
    // Fyrox draws no back faces, so they become triangles of their own.
    for &side in if material.double_sided { &[1.0, -1.0][..] } else { &[1.0] } {
        let (order, mut known) = (if is_mirrored == (side < 0.0) { [0, 1, 2] } else { [0, 2, 1] }, HashMap::new());
        for ((triangle, indices), coat) in triangles.iter().zip(&surface.triangles).zip(coats) {
            let primitive = primitives.entry(coat.paint).or_default();
            for corner in order {
                let (own, index) = (triangle[corner], indices[corner]);
                let uv = coat.cell.map_or(own.uv, |cell| painter.palette.uv(cell, corner));
                let vertex = Vertex { normal: own.normal * side, tangent: square_tangent(own) * side, uv, ..own };
                let looks = [vertex.normal.extend(0.0), vertex.tangent, uv.extend(0.0).extend(0.0)];
                let key = (coat.paint, index, looks.map(|look| look.to_array().map(f32::to_bits)));
                primitive.corners.push(*known.entry(key).or_insert_with(|| {
                    primitive.vertices.push(vertex);
                    primitive
                        .shifts
                        .push(shifts[index].iter().map(|[place, normal]| [*place, *normal * side]).collect());
                    primitive.vertices.len() as u32 - 1
                }));
            }
        }
    }
}

fn primitive(buffer: &mut Buffer, material: usize, Primitive { vertices, corners, shifts }: &Primitive) -> Value {
    // glTF wants 0 in a slot that has no weight.
    let slots = vertices.iter().flat_map(|vertex| vertex.joints.into_iter().zip(vertex.weights));
    let joints = slots.map(|(joint, weight)| if weight > 0.0 { joint as u8 } else { 0 });
    let indices = corners.iter().flat_map(|corner| corner.to_le_bytes());
    let mut primitive = json!({
        "material": material,
        "indices": buffer.accessor(indices, UNSIGNED_INT, "SCALAR", corners.len()),
        "attributes": {
            "POSITION": buffer.floats(vertices.iter().map(|vertex| vertex.position.to_array())),
            "NORMAL": buffer.floats(vertices.iter().map(|vertex| vertex.normal.to_array())),
            "TANGENT": buffer.floats(vertices.iter().map(|vertex| vertex.tangent.to_array())),
            "TEXCOORD_0": buffer.floats(vertices.iter().map(|vertex| vertex.uv.to_array())),
            "JOINTS_0": buffer.accessor(joints, UNSIGNED_BYTE, "VEC4", vertices.len()),
            "WEIGHTS_0": buffer.floats(vertices.iter().map(|vertex| vertex.weights)),
        },
    });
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
            add_surface(groups.entry(group).or_default(), (surface, coats), &binds, painter);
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
