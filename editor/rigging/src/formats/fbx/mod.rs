//! Reads FBX.

mod axes;
mod file;
mod materials;
mod meshes;
mod numbers;
mod properties;
mod scene;

pub use scene::read_scene;

use super::{
    limits::{check_counts, count_triangles, Totals},
    visibility::{by_visibility, HIDDEN},
};
use crate::{
    error::Result,
    source::{rotation, Channel, Interpolation, Node, Property, Source, Take, Transform},
};
use file::{allocator, damaged, index, load};
use glam::Vec4;
use materials::is_from_blender;
use numbers::{quaternion, vector};
use std::path::Path;

pub fn read(bytes: &[u8], path: &Path) -> Result<Source> {
    let scene = load(bytes)?;
    check_counts(scene.nodes.len(), scene.anim_stacks.len())?;
    let (mut source, mut totals) = (Source::default(), Totals::of_character());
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
        let part = meshes::read(node, mesh, &mappings, &mut source, &mut totals)?;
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
    Ok(Take { name: stack.element.name.to_string(), channels, travel: None })
}
