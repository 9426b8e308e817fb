//! Reads glTF, GLB and VRM.

mod attributes;
mod data;
mod extensions;
mod lights;
mod materials;
mod meshes;
mod meshopt;
mod scene;
mod schema;

use super::{
    limits::{check_counts, check_level_nodes, Totals},
    visibility::{by_visibility, HIDDEN},
};
use crate::{
    error::{item, Problem, Result},
    files,
    source::{rotation, Channel, Interpolation, Node, Property, Scene, Source, Take, Transform},
};
use data::Data;
use glam::{Mat4, Vec3, Vec4};
use schema::Document;
use std::path::Path;

const GLB_HEADER: u32 = 12;

pub fn read(bytes: &[u8], path: &Path) -> Result<Source> {
    let (document, chunk) = parse(bytes)?;
    check_counts(document.nodes.len(), document.animations.len())?;
    let data = Data::load(&document, chunk, path)?;
    let mut source = Source { nodes: nodes(&document)?, ..Source::default() };
    extensions::read(&document, &mut source);
    materials::read(&data, &mut source)?;
    let meshes = document.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.mesh?)));
    let meshes = meshes.map(|(index, mesh)| Ok((index, item(&document.meshes, mesh, "mesh")?)));
    let (shown, hidden) =
        by_visibility(meshes.collect::<Result<_>>()?, |&(node, _)| is_shown(&document, &source, node));
    let mut totals = Totals::of_character();
    for (node, mesh) in shown {
        let part = meshes::read(&data, meshes::name(&source, node, mesh), node, mesh, &mut source, &mut totals)?;
        source.parts.push(part);
    }
    let hidden: Vec<_> = hidden.into_iter().map(|(node, mesh)| meshes::name(&source, node, mesh)).collect();
    source.note_list(HIDDEN, &hidden);
    for (index, animation) in document.animations.iter().enumerate() {
        if animation.channels.iter().any(|channel| channel.target.path == "weights") {
            source.note("The clips do not move the morph targets; set their weights on the mesh or from a script.");
        }
        source.takes.push(take(&data, index, animation)?);
    }
    Ok(source)
}

pub fn read_scene(bytes: &[u8], path: &Path) -> Result<(Scene, Source)> {
    let (document, chunk) = parse(bytes)?;
    check_level_nodes(document.nodes.len())?;
    scene::read(&Data::load(&document, chunk, path)?, &nodes(&document)?)
}

fn is_shown(document: &Document, source: &Source, node: usize) -> bool {
    // The nodes have not yet been checked for cycles.
    let lineage = || source.lineage(node).take(source.nodes.len());
    let is_hidden = |above: usize| document.nodes[above].extensions["KHR_node_visibility"]["visible"] == false;
    let scene = document.scenes.get(document.scene);
    scene.is_none_or(|scene| lineage().any(|above| scene.nodes.contains(&above))) && !lineage().any(is_hidden)
}

fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>)> {
    let (json, chunk) = if bytes.starts_with(b"glTF") {
        // The library subtracts the header from the stated length without looking.
        let length = bytes.get(8..).and_then(|rest| rest.first_chunk()).map(|length| u32::from_le_bytes(*length));
        if length.is_none_or(|length| length < GLB_HEADER || length as usize > bytes.len()) {
            return Err(Problem::damaged("it is cut short"));
        }
        let glb = gltf::Glb::from_slice(bytes).map_err(Problem::damaged)?;
        (glb.json, glb.bin.map(Vec::from))
    } else {
        (bytes.into(), None)
    };
    let document: Document =
        serde_json::from_str(files::text(&json).trim_end_matches('\0')).map_err(Problem::damaged)?;
    if !document.asset.version.starts_with('2') {
        return Err(Problem::Model("it is not glTF 2.0; export the character as that, or as FBX".into()));
    }
    Ok((document, chunk))
}

fn nodes(document: &Document) -> Result<Vec<Node>> {
    let node = |node: &schema::Node| {
        let (scale, turn, position) = match node.matrix {
            Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
            None => (
                node.scale.map_or(Vec3::ONE, Vec3::from),
                glam::Quat::from_array(node.rotation),
                node.translation.into(),
            ),
        };
        Node {
            name: node.name.clone(),
            role: None,
            parent: None,
            rest: Transform { position, rotation: rotation(turn.into()), scale },
        }
    };
    let mut nodes: Vec<_> = document.nodes.iter().map(node).collect();
    for (parent, node) in document.nodes.iter().enumerate() {
        for &child in &node.children {
            item(&nodes, child, "node")?;
            if nodes[child].parent.replace(parent).is_some_and(|other| other != parent) {
                return Err(Problem::damaged(format!("node {child} has two parents, or is in a cycle")));
            }
        }
    }
    Ok(nodes)
}

fn take(data: &Data, index: usize, animation: &schema::Animation) -> Result<Take> {
    let mut channels = Vec::new();
    for channel in &animation.channels {
        let (node, property) = match (channel.target.node, channel.target.path.as_str()) {
            (Some(node), "translation") => (node, Property::Position),
            (Some(node), "rotation") => (node, Property::Rotation),
            (Some(node), "scale") => (node, Property::Scale),
            _ => continue,
        };
        let curve = item(&animation.samplers, channel.sampler, "sampler")?;
        let interpolation = match curve.interpolation.as_str() {
            "STEP" => Interpolation::Step,
            "CUBICSPLINE" => Interpolation::Cubic,
            _ => Interpolation::Linear,
        };
        let times = data.rows::<1>(curve.input)?.into_flattened();
        let values = data.rows(curve.output)?.into_iter().map(Vec4::from).collect();
        channels.push(Channel { node, property, interpolation, times, values });
    }
    let name = if animation.name.is_empty() { format!("Animation {index}") } else { animation.name.clone() };
    Ok(Take { name, channels, travel: None })
}
