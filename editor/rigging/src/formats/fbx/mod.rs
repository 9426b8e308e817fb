//! Reads FBX.

mod materials;
mod numbers;

use super::{
    limits::{check_counts, count_shifts, count_triangles, keep_morphs, Totals},
    visibility::{by_visibility, HIDDEN},
};
use crate::{
    error::{item, Problem, Result},
    source::{
        rotation, Bind, Channel, Interpolation, Morph, Node, Part, Property, Source, Surface, Take, Transform, Vertex,
    },
};
use glam::{Vec2, Vec3, Vec4};
use materials::{is_from_blender, Mapping};
use numbers::{matrix, quaternion, vector};
use std::{collections::HashMap, path::Path};

const MAX_MEMORY: usize = 1 << 30;

fn allocator() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MAX_MEMORY, ..Default::default() }
}

fn damaged(error: ufbx::Error) -> Problem {
    Problem::damaged(&*error.description)
}

fn index(element: &ufbx::Element) -> usize {
    element.typed_id as usize
}

pub fn read(bytes: &[u8], path: &Path) -> Result<Source> {
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        use_blender_pbr_material: true,
        generate_missing_normals: true,
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(damaged)?;
    check_counts(scene.nodes.len(), scene.anim_stacks.len())?;
    let (mut source, mut totals) = (Source::default(), Totals::default());
    let mappings = materials::read(&scene, path, &mut source);
    for node in &scene.nodes {
        let ufbx::Transform { translation, rotation: turn, scale } = node.local_transform;
        let rest =
            Transform { position: vector(translation), rotation: rotation(quaternion(turn)), scale: vector(scale) };
        let parent = node.parent.as_ref().map(|parent| index(&parent.element));
        source.nodes.push(Node { name: node.element.name.to_string(), role: None, parent, rest });
    }
    let meshes = scene.nodes.iter().filter_map(|node| Some((node, node.mesh.as_ref()?))).collect();
    let (shown, hidden) = by_visibility(meshes, |(node, _)| is_shown(&scene, node));
    for (node, mesh) in shown {
        count_triangles(&mut totals, mesh.num_triangles)?;
        let part = part(node, mesh, &mappings, &mut source, &mut totals)?;
        source.parts.push(part);
    }
    source.note_list(HIDDEN, &Vec::from_iter(hidden.iter().map(|(node, _)| node.element.name.to_string())));
    for stack in &scene.anim_stacks {
        source.takes.push(take(&scene, stack)?);
    }
    Ok(source)
}

fn is_shown(scene: &ufbx::Scene, node: &ufbx::Node) -> bool {
    let is_hidden = |node: &ufbx::Node| {
        let mut layers = scene.display_layers.iter().filter(|layer| !layer.visible);
        !node.visible || layers.any(|layer| layer.nodes.iter().any(|it| index(&it.element) == index(&node.element)))
    };
    // In Blender, hiding an armature leaves its meshes in sight.
    let mut lineage =
        std::iter::successors(Some(node), |node| node.parent.as_deref().filter(|_| !is_from_blender(scene)));
    !lineage.any(is_hidden)
}

fn part(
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

fn take(scene: &ufbx::Scene, stack: &ufbx::AnimStack) -> Result<Take> {
    let options = ufbx::BakeOpts {
        trim_start_time: true,
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ..Default::default()
    };
    let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(damaged)?;
    let mut channels = Vec::new();
    for node in baked.nodes.iter() {
        let vectors = |keys: &[ufbx::BakedVec3]| -> (Vec<f32>, Vec<Vec4>) {
            keys.iter().map(|key| (key.time as f32, vector(key.value).extend(0.0))).unzip()
        };
        let curves = [
            (Property::Position, vectors(&node.translation_keys)),
            (Property::Rotation, node.rotation_keys.iter().map(|key| (key.time as f32, quaternion(key.value))).unzip()),
            (Property::Scale, vectors(&node.scale_keys)),
        ];
        for (property, (times, values)) in curves.into_iter().filter(|(_, (times, _))| !times.is_empty()) {
            let (node, interpolation) = (node.typed_id as usize, Interpolation::Linear);
            channels.push(Channel { node, property, interpolation, times, values });
        }
    }
    Ok(Take { name: stack.element.name.to_string(), channels })
}
