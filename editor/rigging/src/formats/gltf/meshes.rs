//! Reads glTF meshes, with their skins and morph targets.

use super::{attributes::Attributes, data::Data, materials, schema};
use crate::{
    error::{item, Problem, Result},
    formats::limits::{count_shifts, count_triangles, keep_morphs, Totals},
    source::{Bind, Morph, Part, Source, Surface, Vertex},
};
use glam::{Affine2, Mat4, Vec3, Vec4};
use std::collections::BTreeMap;

/// Its node's name, or else its mesh's, or else that of the nearest node above it. gltfpack moves meshes to nameless nodes.
pub fn name(source: &Source, node: usize, mesh: &schema::Mesh) -> String {
    let above = source.lineage(node).take(source.nodes.len()).map(|above| &source.nodes[above].name);
    let name = [&source.nodes[node].name, &mesh.name].into_iter().chain(above).find(|name| !name.is_empty());
    let name = name.map_or("Mesh", String::as_str);
    let is_free =
        |name: &String| *name == source.nodes[node].name || source.parts.iter().all(|part| part.name != *name);
    let numbered = (2..).map(|number| format!("{name} {number}"));
    [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

pub fn read(
    data: &Data,
    name: String,
    index: usize,
    mesh: &schema::Mesh,
    source: &mut Source,
    totals: &mut Totals,
) -> Result<Part> {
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
    let morphs = morphs(&name, node, mesh, source);
    let mut surfaces = Vec::new();
    for primitive in &mesh.primitives {
        let surface = surface(data, primitive, skin.is_some(), morphs.len(), totals)?;
        if surface.triangles.is_empty() {
            source.note(format!("The points and lines of {name} are left out."));
        }
        if primitive.attributes.contains_key("WEIGHTS_1") {
            source.note("Each vertex follows only its four heaviest bones.");
        }
        surfaces.push(surface);
    }
    Ok(Part { name, node: index, skinned: skin.is_some(), binds, surfaces, morphs })
}

fn morphs(name: &str, node: &schema::Node, mesh: &schema::Mesh, source: &mut Source) -> Vec<Morph> {
    let count = mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
    // VRM 0 has the names on the primitives.
    let extras = || [&mesh.extras].into_iter().chain(mesh.primitives.iter().map(|primitive| &primitive.extras));
    let morph = |at: usize| Morph {
        name: extras().find_map(|extras| extras["targetNames"][at].as_str()).map_or(at.to_string(), str::to_owned),
        weight: node.weights.get(at).or(mesh.weights.get(at)).copied().unwrap_or(0.0),
    };
    (0..keep_morphs(source, name, count)).map(morph).collect()
}

fn surface(
    data: &Data,
    primitive: &schema::Primitive,
    skinned: bool,
    morphs: usize,
    totals: &mut Totals,
) -> Result<Surface> {
    let attributes = Attributes::new(data, primitive)?;
    let corners = attributes.corners()?;
    let triangles: Vec<_> = match primitive
        .mode
        .filter(|_| !attributes.is_packed())
        .unwrap_or(gltf::json::mesh::TRIANGLES)
    {
        gltf::json::mesh::TRIANGLES => corners.chunks_exact(3).map(|three| [three[0], three[1], three[2]]).collect(),
        gltf::json::mesh::TRIANGLE_STRIP => {
            corners.windows(3).enumerate().map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        gltf::json::mesh::TRIANGLE_FAN => corners.windows(2).skip(1).map(|two| [corners[0], two[0], two[1]]).collect(),
        _ => Vec::new(),
    };
    count_triangles(totals, triangles.len())?;
    // Primitives often share one long list of vertices, of which each uses a few.
    let mut used: Vec<usize> = triangles.iter().flatten().copied().collect();
    used.sort_unstable();
    used.dedup();
    let positions = attributes.get("POSITION", &used)?;
    if let Some(missing) = used.get(positions.len()) {
        return Err(Problem::damaged(format!("it refers to vertex {missing}, which it does not have")));
    }

    let material = primitive.material.map(|index| item(&data.document.materials, index, "material")).transpose()?;
    let (uv_set, uv_transform) = material.map_or((0, Affine2::IDENTITY), materials::uv_mapping);
    let is_toon = primitive.material.is_some_and(|index| materials::is_toon(data.document, index));
    let mut colours = attributes.get("COLOR_0", &used)?;
    if is_toon {
        colours.clear();
    }
    let normals = attributes.get("NORMAL", &used)?;
    let tangents = attributes.get("TANGENT", &used)?;
    let colour_kind = primitive.attributes.get("COLOR_0").map(|&accessor| &data.document.accessors[accessor].r#type);
    let opaque = if colour_kind.is_some_and(|kind| kind != "VEC4") { Vec4::W } else { Vec4::ZERO };
    let uvs = attributes.get(&format!("TEXCOORD_{uv_set}"), &used)?;
    let mut influences = Vec::new();
    let sets = if skinned { 2 } else { 0 };
    for set in 0..sets {
        let joints = attributes.get::<4>(&format!("JOINTS_{set}"), &used)?;
        influences.push((joints, attributes.get::<4>(&format!("WEIGHTS_{set}"), &used)?));
    }
    let vertex = |index: usize| {
        let mut vertex = Vertex::at(positions[index].into());
        vertex.normal = normals.get(index).map_or(vertex.normal, |&normal| normal.into());
        vertex.colour = colours.get(index).map_or(vertex.colour, |&colour| Vec4::from(colour) + opaque);
        vertex.tangent = tangents.get(index).map_or(vertex.tangent, |&tangent| tangent.into());
        vertex.uv = uvs.get(index).map_or(vertex.uv, |&uv| uv_transform.transform_point2(uv.into()));
        let sets = influences.iter().filter_map(|(joints, weights)| joints.get(index).zip(weights.get(index)));
        vertex.weigh(sets.flat_map(|(joints, weights)| joints.map(|joint| joint as usize).into_iter().zip(*weights)));
        vertex
    };
    count_shifts(totals, morphs, used.len())?;
    let shifts = |target: &BTreeMap<String, usize>| {
        let rows = |name: &str| target.get(name).map_or(Ok(Vec::new()), |&accessor| data.rows::<3>(accessor));
        let lists = [rows("POSITION")?, rows("NORMAL")?];
        let shift = |&index: &usize| lists.each_ref().map(|list| list.get(index).map_or(Vec3::ZERO, |&it| it.into()));
        Ok(used.iter().map(shift).collect())
    };
    let renumber = |corner: usize| used.partition_point(|&index| index < corner);
    Ok(Surface {
        vertices: (0..used.len()).map(vertex).collect(),
        triangles: triangles.into_iter().map(|triangle| triangle.map(renumber)).collect(),
        material: primitive.material,
        shifts: primitive.targets.iter().take(morphs).map(shifts).collect::<Result<_>>()?,
    })
}
