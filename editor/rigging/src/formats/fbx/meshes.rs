//! Reads FBX meshes, with their skins and morph targets.

use super::{
    file::index,
    materials::{self, Mapping},
    numbers::{matrix, vector},
};
use crate::{
    error::{item, Result},
    formats::limits::{count_shifts, keep_morphs, Totals},
    source::{Bind, Morph, Part, Source, Surface, Vertex},
};
use glam::{Vec2, Vec3};
use std::collections::HashMap;

pub fn read(
    node: &ufbx::Node,
    mesh: &ufbx::Mesh,
    mappings: &[Mapping],
    source: &mut Source,
    totals: &mut Totals,
) -> Result<Part> {
    let channels = mesh.blend_deformers.iter().flat_map(|deformer| deformer.channels.iter());
    let mut shapes: Vec<_> = channels.filter_map(|channel| Some((channel, channel.target_shape.as_ref()?))).collect();
    shapes.truncate(keep_morphs(source, &node.element.name, shapes.len()));
    let own = Bind { node: index(&node.element), inverse: matrix(&node.geometry_to_node) };
    let skin = mesh.skin_deformers.first().filter(|skin| !skin.clusters.is_empty());
    let bind = |cluster: &ufbx::Ref<ufbx::SkinCluster>| match &cluster.bone_node {
        Some(bone) => Bind { node: index(&bone.element), inverse: matrix(&cluster.geometry_to_bone) },
        None => own,
    };
    let binds = skin.map_or(vec![own], |skin| skin.clusters.as_ref().iter().map(bind).collect());
    if skin.is_some_and(|skin| skin.max_weights_per_vertex > 4) {
        source.note("Each vertex follows only its four heaviest bones.");
    }
    let mut surfaces = Vec::new();
    for (slot, faces) in mesh.material_parts.iter().enumerate() {
        let material = node.materials.get(slot).map(|material| index(&material.element));
        let mapping = material.and_then(|material| mappings.get(material)).cloned().unwrap_or_default();
        let mut surface = Surface { material, ..Surface::default() };
        let (mut known, mut corners, mut points) = (HashMap::new(), Vec::new(), Vec::new());
        for &face in faces.face_indices.iter() {
            let count = ufbx::triangulate_face_vec(&mut corners, mesh, *item(&mesh.faces, face as usize, "face")?);
            for triangle in corners.chunks_exact(3).take(count as usize) {
                let triangle = [0, 1, 2].map(|corner| {
                    let corner = triangle[corner] as usize;
                    let vertex = vertex(mesh, skin.map(|skin| &**skin), &mapping, corner);
                    let looks = [vertex.normal, vertex.uv.extend(0.0), vertex.colour.truncate()];
                    let key = (mesh.vertex_indices[corner], looks.map(|look| look.to_array().map(f32::to_bits)));
                    *known.entry(key).or_insert_with(|| {
                        points.push(key.0);
                        surface.vertices.push(vertex);
                        surface.vertices.len() - 1
                    })
                });
                surface.triangles.push(triangle);
            }
        }
        if materials::settle_colours(&mut surface.vertices, material.and_then(|it| source.materials.get(it))) {
            source.note(format!(
                "The vertex colours of {} are left out, as its material does not seem to use them.",
                node.element.name
            ));
        }
        count_shifts(totals, shapes.len(), points.len())?;
        surface.shifts = shapes.iter().map(|(_, shape)| shifts(shape, &points)).collect();
        surfaces.push(surface);
    }
    let morphs =
        shapes.iter().map(|(it, _)| Morph { name: it.element.name.to_string(), weight: it.weight as f32 }).collect();
    Ok(Part { name: node.element.name.to_string(), node: own.node, skinned: skin.is_some(), binds, surfaces, morphs })
}

fn shifts(shape: &ufbx::BlendShape, points: &[u32]) -> Vec<[Vec3; 2]> {
    let shift = |&point: &u32| {
        let at = ufbx::get_blend_shape_offset_index(shape, point as usize) as usize;
        [&shape.position_offsets, &shape.normal_offsets].map(|list| list.get(at).copied().map_or(Vec3::ZERO, vector))
    };
    points.iter().map(shift).collect()
}

fn vertex(mesh: &ufbx::Mesh, skin: Option<&ufbx::SkinDeformer>, mapping: &Mapping, corner: usize) -> Vertex {
    let mut vertex = Vertex::at(vector(mesh.vertex_position[corner]));
    if mesh.vertex_normal.exists {
        vertex.normal = vector(mesh.vertex_normal[corner]);
    }
    let uvs = mesh
        .uv_sets
        .iter()
        .find(|set| set.name == mapping.uv_set.as_str())
        .map_or(&mesh.vertex_uv, |set| &set.vertex_uv);
    if uvs.exists {
        let uv = mapping.transform.transform_point2(Vec2::new(uvs[corner].x as f32, uvs[corner].y as f32));
        vertex.uv = uv.with_y(1.0 - uv.y);
    }
    if mesh.vertex_color.exists {
        let colour = mesh.vertex_color[corner];
        vertex.colour = Vec3::new(colour.x as f32, colour.y as f32, colour.z as f32).powf(2.2).extend(1.0);
    }
    if let Some((skin, span)) =
        skin.and_then(|skin| Some((skin, skin.vertices.get(mesh.vertex_indices[corner] as usize)?)))
    {
        let weights = skin.weights.iter().skip(span.weight_begin as usize).take(span.num_weights as usize);
        vertex.weigh(weights.map(|weight| (weight.cluster_index as usize, weight.weight as f32)));
    }
    vertex
}
