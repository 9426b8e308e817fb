//! Reads glTF and GLB.

mod data;
mod materials;
mod schema;

use super::{
    check_counts, count_triangles,
    take::{rotation, Channel, Interpolation, Property},
    Bind, Node, Part, Source, Surface, Take, Transform, Vertex,
};
use crate::{
    error::{item, Problem, Result},
    files,
};
use data::Data;
use glam::{Affine2, Mat4, Vec3, Vec4};
use schema::Document;
use std::path::Path;

const GLB_HEADER: u32 = 12;

pub fn read(bytes: &[u8], path: &Path) -> Result<Source> {
    let (document, chunk) = parse(bytes)?;
    check_counts(document.nodes.len(), document.animations.len())?;
    let data = Data::load(&document, chunk, path)?;
    let mut source = Source { nodes: nodes(&document)?, ..Source::default() };
    materials::read(&data, &mut source)?;
    let shown = document.scenes.get(document.scene).map(|scene| &scene.nodes);
    let mut triangles = 0;
    for (index, node) in document.nodes.iter().enumerate() {
        let root = source.lineage(index).take(source.nodes.len() + 1).last().unwrap_or(index);
        let is_elsewhere = document.scenes.len() > 1 && shown.is_some_and(|roots| !roots.contains(&root));
        if let Some(mesh) = node.mesh.filter(|_| !is_elsewhere) {
            source.parts.push(part(&data, index, item(&document.meshes, mesh, "mesh")?, &mut triangles)?);
        }
    }
    for (index, animation) in document.animations.iter().enumerate() {
        source.takes.push(take(&data, index, animation)?);
    }
    Ok(source)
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
    if let Some(packing) = document.extensions_required.iter().find(|name| name.ends_with("_compression")) {
        let cure = "export it without Draco or meshopt compression";
        return Err(Problem::Model(format!("its meshes are packed with {packing}; {cure}")));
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

fn part(data: &Data, index: usize, mesh: &schema::Mesh, triangles: &mut usize) -> Result<Part> {
    let node = &data.document.nodes[index];
    let has_weights = mesh.primitives.iter().any(|primitive| primitive.attributes.contains_key("WEIGHTS_0"));
    let skin = node.skin.filter(|_| has_weights).map(|skin| item(&data.document.skins, skin, "skin")).transpose()?;
    let binds = match skin {
        Some(skin) => {
            let matrices =
                skin.inverse_bind_matrices.map(|matrices| data.rows(matrices)).transpose()?.unwrap_or_default();
            let inverse = |joint: usize| matrices.get(joint).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            skin.joints.iter().enumerate().map(|(joint, &node)| Bind { node, inverse: inverse(joint) }).collect()
        }
        None => vec![Bind { node: index, inverse: Mat4::IDENTITY }],
    };
    let mut surfaces = Vec::new();
    for primitive in &mesh.primitives {
        let surface = surface(data, primitive, skin.is_some(), triangles)?;
        surfaces.push(surface);
    }
    Ok(Part { name: node.name.clone(), node: index, skinned: skin.is_some(), binds, surfaces })
}

fn attribute<const N: usize>(data: &Data, primitive: &schema::Primitive, name: &str) -> Result<Vec<[f32; N]>> {
    primitive.attributes.get(name).map_or(Ok(Vec::new()), |&accessor| data.rows(accessor))
}

fn surface(data: &Data, primitive: &schema::Primitive, skinned: bool, triangle_total: &mut usize) -> Result<Surface> {
    let positions = attribute(data, primitive, "POSITION")?;
    let corners: Vec<usize> = match primitive.indices {
        Some(indices) => data.rows(indices)?.into_iter().map(|[index]| index as usize).collect(),
        None => (0..positions.len()).collect(),
    };
    let triangles: Vec<_> = match primitive.mode.unwrap_or(gltf::json::mesh::TRIANGLES) {
        gltf::json::mesh::TRIANGLES => corners.chunks_exact(3).map(|three| [three[0], three[1], three[2]]).collect(),
        gltf::json::mesh::TRIANGLE_STRIP => {
            corners.windows(3).enumerate().map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        gltf::json::mesh::TRIANGLE_FAN => corners.windows(2).skip(1).map(|two| [corners[0], two[0], two[1]]).collect(),
        _ => Vec::new(),
    };
    count_triangles(triangle_total, triangles.len())?;
    // Primitives often share one long list of vertices, of which each uses a few.
    let mut used: Vec<usize> = triangles.iter().flatten().copied().collect();
    used.sort_unstable();
    used.dedup();

    let material = primitive.material.map(|index| item(&data.document.materials, index, "material")).transpose()?;
    let (uv_set, uv_transform) = material.map_or((0, Affine2::IDENTITY), materials::uv_mapping);
    let (normals, colours) = (attribute(data, primitive, "NORMAL")?, attribute(data, primitive, "COLOR_0")?);
    let uvs = attribute(data, primitive, &format!("TEXCOORD_{uv_set}"))?;
    let mut influences = Vec::new();
    for set in (0..2).filter(|_| skinned) {
        let joints = attribute::<4>(data, primitive, &format!("JOINTS_{set}"))?;
        influences.push((joints, attribute::<4>(data, primitive, &format!("WEIGHTS_{set}"))?));
    }
    let vertex = |&index: &usize| {
        let mut vertex = Vertex::at((*item(&positions, index, "vertex")?).into());
        vertex.normal = normals.get(index).map_or(vertex.normal, |&normal| normal.into());
        vertex.colour = colours.get(index).map_or(vertex.colour, |&colour| colour.into());
        vertex.uv = uvs.get(index).map_or(vertex.uv, |&uv| uv_transform.transform_point2(uv.into()));
        let sets = influences.iter().filter_map(|(joints, weights)| joints.get(index).zip(weights.get(index)));
        vertex.weigh(sets.flat_map(|(joints, weights)| joints.map(|joint| joint as usize).into_iter().zip(*weights)));
        Ok(vertex)
    };
    let renumber = |corner: usize| used.partition_point(|&index| index < corner);
    Ok(Surface {
        vertices: used.iter().map(vertex).collect::<Result<_>>()?,
        triangles: triangles.into_iter().map(|triangle| triangle.map(renumber)).collect(),
        material: primitive.material,
    })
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
    Ok(Take { name, channels })
}
