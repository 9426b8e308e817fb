//! Reads an FBX file as a level.

use super::{
    axes,
    file::{index, load},
    materials::{self, is_from_blender},
    meshes,
    numbers::{matrix, vector},
    properties,
};
use crate::{
    error::{item, Result},
    formats::limits::{check_level_nodes, count_triangles, Totals},
    source::{Bind, Light, LightKind, Mesh, Scene, SceneNode, Source, ORDINARY_WATTS},
};
use glam::{Mat4, Quat, Vec3};
use std::{
    collections::{HashMap, HashSet},
    f32::consts::FRAC_PI_2,
    path::Path,
};

fn light(light: &ufbx::Light, is_from_blender: bool) -> Light {
    let [inner, outer] = [light.inner_angle, light.outer_angle].map(|angle| angle.to_radians() as f32);
    let kind = match light.type_ {
        ufbx::LightType::Directional => LightKind::Sun,
        ufbx::LightType::Spot => LightKind::Spot { inner, outer },
        _ => LightKind::Point,
    };
    // Blender writes its watts, and other programs 1 for an ordinary lamp.
    let unit = if is_from_blender || kind == LightKind::Sun { 1.0 } else { ORDINARY_WATTS };
    Light::new(kind, vector(light.color), light.intensity as f32 * unit, None)
}

/// The nodes on hidden layers, and all but the finest of each group's levels of detail.
fn hidden(file: &ufbx::Scene) -> HashSet<usize> {
    let on_layers = file.display_layers.iter().filter(|layer| !layer.visible).flat_map(|layer| layer.nodes.iter());
    let groups = file.nodes.iter().filter(|node| node.attrib_type == ufbx::ElementType::LodGroup);
    on_layers.chain(groups.flat_map(|group| group.children.iter().skip(1))).map(|node| index(&node.element)).collect()
}

pub fn read_scene(bytes: &[u8], path: &Path) -> Result<(Scene, Source)> {
    let file = load(bytes)?;
    // The root is the library's own.
    check_level_nodes(file.nodes.len().saturating_sub(1))?;
    let (mut source, mut totals, is_from_blender) = (Source::default(), Totals::of_level(), is_from_blender(&file));
    source.notes.extend(axes::note(&file));
    let mappings = materials::read(&file, path, &mut source);
    let (turn, unit) = axes::of_plain_object(&file);
    let plain = Mat4::from_scale_rotation_translation(Vec3::splat(unit), turn, Vec3::ZERO);
    let is_animated = !file.skin_deformers.is_empty() || !file.anim_curves.is_empty();
    let mut scene = Scene { is_animated, ..Scene::default() };
    let (hidden, mut known) = (hidden(&file), HashMap::new());
    for node in &file.nodes {
        let (own, world) = (index(&node.element), matrix(&node.node_to_world) * plain.inverse());
        // The library lists parents first.
        let parent = node.parent.as_ref().map(|parent| index(&parent.element)).filter(|&parent| parent < own);
        let mut place = None;
        if let Some(mesh) = &node.mesh {
            // The materials and an offset belong to the node, and not to the mesh that it shares.
            let key = (
                index(&mesh.element),
                Vec::from_iter(node.materials.iter().map(|material| index(&material.element))),
                matrix(&node.geometry_to_node).to_cols_array().map(f32::to_bits),
                (!mesh.skin_deformers.is_empty()).then_some(own),
            );
            place = Some(*known.entry(key).or_insert(scene.meshes.len()));
            if place == Some(scene.meshes.len()) {
                count_triangles(&mut totals, mesh.num_triangles)?;
                let mut part = meshes::read(node, mesh, &mappings, &mut source, &mut totals)?;
                if !mesh.element.name.is_empty() {
                    part.name = mesh.element.name.to_string();
                }
                scene.meshes.push(Mesh::posed(part, |bind: &Bind| {
                    let skinned = world.inverse() * matrix(&item(&file.nodes, bind.node, "node")?.node_to_world);
                    Ok(if bind.node != own && skinned.is_finite() { skinned } else { plain } * bind.inverse)
                })?);
            }
        }
        // In Blender, hiding an object leaves its children in sight.
        let is_inside_hidden = !is_from_blender && parent.is_some_and(|parent| scene.nodes[parent].is_hidden);
        let lens = node.camera.as_ref().filter(|it| it.projection_mode == ufbx::ProjectionMode::Perspective);
        scene.nodes.push(SceneNode {
            name: if node.is_scale_helper { String::new() } else { node.element.name.to_string() },
            parent,
            world,
            // Whatever the axes, FBX's lights face their node's -Y and its cameras +X.
            aim: match (&node.light, &node.camera) {
                (Some(_), _) => turn,
                (_, Some(_)) => turn * Quat::from_rotation_y(FRAC_PI_2),
                _ => Quat::IDENTITY,
            },
            mesh: place,
            light: node.light.as_ref().filter(|it| it.cast_light).map(|it| light(it, is_from_blender)),
            is_camera: node.camera.is_some(),
            field_of_view: lens.map(|it| it.field_of_view_deg.y as f32),
            is_bone: node.bone.is_some(),
            is_hidden: !node.visible || hidden.contains(&own) || is_inside_hidden,
            properties: properties::read(node),
        });
    }
    Ok((scene, source))
}
