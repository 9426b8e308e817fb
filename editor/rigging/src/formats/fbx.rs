//! Reads FBX.

use super::limits::{check_counts, count_shifts, count_triangles, keep_morphs, Totals};
use crate::{
    error::{item, Problem, Result},
    files,
    source::{
        rotation, Alpha, Bind, Channel, Interpolation, Material, Morph, Node, Part, Property, Source, Surface, Take,
        Texture, Transform, Vertex,
    },
};
use glam::{Mat4, Vec2, Vec3, Vec4};
use std::{collections::HashMap, path::Path};

const MOST_MEMORY: usize = 1 << 30;

fn allocator() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MOST_MEMORY, ..Default::default() }
}

fn damaged(error: ufbx::Error) -> Problem {
    Problem::damaged(&*error.description)
}

fn vector(vector: ufbx::Vec3) -> Vec3 {
    Vec3::from([vector.x, vector.y, vector.z].map(|number| number as f32))
}

fn quaternion(turn: ufbx::Quat) -> Vec4 {
    Vec4::from([turn.x, turn.y, turn.z, turn.w].map(|number| number as f32))
}

fn matrix(m: &ufbx::Matrix) -> Mat4 {
    let columns =
        [m.m00, m.m10, m.m20, 0.0, m.m01, m.m11, m.m21, 0.0, m.m02, m.m12, m.m22, 0.0, m.m03, m.m13, m.m23, 1.0];
    Mat4::from_cols_array(&columns.map(|number| number as f32))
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
    let (mut source, mut totals, mut images) = (Source::default(), Totals::default(), HashMap::new());
    for node in &scene.nodes {
        let ufbx::Transform { translation, rotation: turn, scale } = node.local_transform;
        let rest =
            Transform { position: vector(translation), rotation: rotation(quaternion(turn)), scale: vector(scale) };
        let parent = node.parent.as_ref().map(|parent| index(&parent.element));
        source.nodes.push(Node { name: node.element.name.to_string(), role: None, parent, rest });
        if let Some(mesh) = &node.mesh {
            count_triangles(&mut totals, mesh.num_triangles)?;
            let part = part(node, mesh, &mut source, &mut totals)?;
            source.parts.push(part);
        }
    }
    for stack in &scene.anim_stacks {
        source.takes.push(take(&scene, stack)?);
    }
    for from in &scene.materials {
        let material = material(from, |map| {
            let texture = map.texture.as_ref()?.file_textures.first()?;
            let load = || source.add_image(&texture.relative_filename, picture(texture, path));
            images.entry(texture.file_index).or_insert_with(load).map(|image| Texture { image, ..Texture::default() })
        });
        let opacity = [&from.pbr.opacity, &from.fbx.transparency_color].into_iter().find_map(file_of);
        if opacity.is_some() && opacity != file_of(&from.pbr.base_color) {
            source.note(format!("The opacity map of {} is left out; put it in its colour's alpha.", material.name));
        }
        source.materials.push(material);
    }
    Ok(source)
}

fn file_of(map: &ufbx::MaterialMap) -> Option<u32> {
    Some(map.texture.as_ref()?.file_textures.first()?.file_index)
}

fn picture(texture: &ufbx::Texture, model: &Path) -> Option<Vec<u8>> {
    if texture.content.size > 0 {
        return Some(texture.content.to_vec());
    }
    let path = files::beside(model, &texture.relative_filename).or(files::beside(model, &texture.absolute_filename))?;
    files::read(&path, files::MOST_MODEL_MEGABYTES).ok()
}

fn material(from: &ufbx::Material, mut texture: impl FnMut(&ufbx::MaterialMap) -> Option<Texture>) -> Material {
    let (pbr, plain) = (&from.pbr, Material::default());
    let number = |map: &ufbx::MaterialMap| map.has_value.then_some(map.value_vec4.x as f32);
    let colour_map = texture(&pbr.base_color);
    // Some exporters write zero for a material that is meant to be solid.
    let opacity = number(&pbr.opacity).filter(|opacity| *opacity > 0.0).unwrap_or(1.0);
    let tint = pbr.base_color.value_vec4;
    Material {
        name: from.element.name.to_string(),
        // A texture replaces the colour here, where in glTF it multiplies it.
        colour: match (colour_map, pbr.base_color.has_value) {
            (Some(_), _) => Vec4::ONE.with_w(opacity),
            (None, true) => Vec4::new(tint.x as f32, tint.y as f32, tint.z as f32, opacity),
            (None, false) => plain.colour,
        },
        metallic: number(&pbr.metalness).unwrap_or(plain.metallic),
        roughness: number(&pbr.roughness).unwrap_or(plain.roughness),
        // FBX does not say, and the programs that write it draw both sides.
        double_sided: true,
        alpha: if opacity < 1.0 { Alpha::Blend } else { Alpha::Mask(0.5) },
        colour_map,
        normal_map: texture(&pbr.normal_map),
        ..plain
    }
}

fn part(node: &ufbx::Node, mesh: &ufbx::Mesh, source: &mut Source, totals: &mut Totals) -> Result<Part> {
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
    let mut surfaces = Vec::new();
    for (slot, faces) in mesh.material_parts.iter().enumerate() {
        let material = node.materials.get(slot).map(|material| index(&material.element));
        let mut surface = Surface { material, ..Surface::default() };
        let (mut known, mut corners, mut points) = (HashMap::new(), Vec::new(), Vec::new());
        for &face in faces.face_indices.iter() {
            let count = ufbx::triangulate_face_vec(&mut corners, mesh, *item(&mesh.faces, face as usize, "face")?);
            for triangle in corners.chunks_exact(3).take(count as usize) {
                let triangle = [0, 1, 2].map(|corner| {
                    let corner = triangle[corner] as usize;
                    let vertex = vertex(mesh, skin.map(|skin| &**skin), corner);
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

fn vertex(mesh: &ufbx::Mesh, skin: Option<&ufbx::SkinDeformer>, corner: usize) -> Vertex {
    let mut vertex = Vertex::at(vector(mesh.vertex_position[corner]));
    if mesh.vertex_normal.exists {
        vertex.normal = vector(mesh.vertex_normal[corner]);
    }
    if mesh.vertex_uv.exists {
        vertex.uv = Vec2::new(mesh.vertex_uv[corner].x as f32, 1.0 - mesh.vertex_uv[corner].y as f32);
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
