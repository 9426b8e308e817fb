//! Reads a glTF file's default scene as a level.

use super::{
    data::Data,
    extensions,
    lights::{self, LIGHTS},
    materials::{self, or},
    meshes,
    schema::{Document, Extras},
};
use crate::{
    error::{item, Problem, Result},
    formats::limits::{check_level_nodes, Totals},
    source::{rotation, Bind, Mesh, Node, Scene, SceneNode, Source},
};
use glam::{Mat4, Quat, Vec3};
use serde_json::Value;
use std::{
    collections::{HashMap, HashSet},
    f32::consts::{FRAC_PI_2, PI},
};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Every node, parents first.
fn order(document: &Document, nodes: &[Node]) -> Result<Vec<usize>> {
    let mut order: Vec<usize> = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
    // A node may list a child twice.
    let (mut next, mut seen) = (0, HashSet::new());
    while let Some(&node) = order.get(next) {
        order.extend(document.nodes[node].children.iter().filter(|&&child| seen.insert(child)));
        next += 1;
    }
    if order.len() < nodes.len() {
        return Err(Problem::damaged("its nodes form a cycle"));
    }
    Ok(order)
}

/// Where the copies of a node's mesh are, in its space. Empty if it has only the one.
fn instances(data: &Data, extensions: &Value) -> Result<Vec<Mat4>> {
    let rows = |name: &str| match or(&extensions[INSTANCING]["attributes"][name], None) {
        Some(accessor) => {
            check_level_nodes(item(&data.document.accessors, accessor, "accessor")?.count)?;
            data.rows::<4>(accessor)
        }
        None => Ok(Vec::new()),
    };
    let (places, turns, scales) = (rows("TRANSLATION")?, rows("ROTATION")?, rows("SCALE")?);
    let instance = |at: usize| {
        Mat4::from_scale_rotation_translation(
            scales.get(at).map_or(Vec3::ONE, |scale| Vec3::from_slice(scale)),
            turns.get(at).map_or(Quat::IDENTITY, |&turn| rotation(turn.into())),
            places.get(at).map_or(Vec3::ZERO, |place| Vec3::from_slice(place)),
        )
    };
    Ok((0..places.len().max(turns.len()).max(scales.len())).map(instance).collect())
}

/// The node's mesh, which is skinned by `worlds` if it has a skin.
fn mesh(
    data: &Data,
    [node, mesh]: [usize; 2],
    worlds: &[Mat4],
    source: &mut Source,
    totals: &mut Totals,
) -> Result<Mesh> {
    let mesh = item(&data.document.meshes, mesh, "mesh")?;
    let name = if mesh.name.is_empty() { &data.document.nodes[node].name } else { &mesh.name };
    let part = meshes::read(data, name.clone(), node, mesh, source, totals)?;
    let (is_skinned, from_world) = (part.skinned, worlds[node].inverse());
    Mesh::posed(part, |bind: &Bind| {
        let matrix = from_world * *item(worlds, bind.node, "node")? * bind.inverse;
        Ok(if is_skinned && matrix.is_finite() { matrix } else { Mat4::IDENTITY })
    })
}

pub fn read(data: &Data, nodes: &[Node]) -> Result<(Scene, Source)> {
    let (document, mut source, mut totals) = (data.document, Source::default(), Totals::of_level());
    let order = order(document, nodes)?;
    let mut worlds = vec![Mat4::IDENTITY; nodes.len()];
    for &node in &order {
        let local = document.nodes[node].matrix.as_ref().map_or(nodes[node].rest.matrix(), Mat4::from_cols_array);
        worlds[node] = nodes[node].parent.map_or(local, |parent| worlds[parent] * local);
    }
    extensions::note_lost(document, &[LIGHTS, INSTANCING], &mut source);
    materials::read(data, &mut source)?;
    if document.scenes.len() > 1 {
        source.note(format!("Of its {} scenes, only the default one is read.", document.scenes.len()));
    }
    let roots: HashSet<usize> = document.scenes.get(document.scene).iter().flat_map(|it| &it.nodes).copied().collect();
    for &root in &roots {
        item(nodes, root, "node")?;
    }
    let bones: HashSet<usize> = document.skins.iter().flat_map(|skin| &skin.joints).copied().collect();
    let mut scene = Scene { is_animated: !bones.is_empty() || !document.animations.is_empty(), ..Scene::default() };
    let (mut places, mut known) = (vec![None; nodes.len()], HashMap::new());
    for index in order {
        let (node, parent) = (&document.nodes[index], nodes[index].parent.and_then(|parent| places[parent]));
        if parent.is_none() && !roots.is_empty() && !roots.contains(&index) {
            continue;
        }
        let mut own = None;
        if let Some(mesh_index) = node.mesh {
            let is_posed = node.skin.is_some() || !node.weights.is_empty();
            let place = *known.entry((mesh_index, is_posed.then_some(index))).or_insert(scene.meshes.len());
            if place == scene.meshes.len() {
                scene.meshes.push(mesh(data, [index, mesh_index], &worlds, &mut source, &mut totals)?);
            }
            own = Some(place);
        }
        let (light, copies) = (lights::read(document, index)?, instances(data, &node.extensions)?);
        let is_hidden = node.extensions["KHR_node_visibility"]["visible"] == false
            || parent.is_some_and(|parent: usize| scene.nodes[parent].is_hidden);
        let lens = node.camera.and_then(|camera| document.cameras.get(camera)?["perspective"]["yfov"].as_f64());
        places[index] = Some(scene.nodes.len());
        scene.nodes.push(SceneNode {
            name: node.name.clone(),
            parent,
            world: worlds[index],
            // Both face -Z in glTF.
            aim: match (light, node.camera) {
                (Some(_), _) => Quat::from_rotation_x(FRAC_PI_2),
                (_, Some(_)) => Quat::from_rotation_y(PI),
                _ => Quat::IDENTITY,
            },
            mesh: own.filter(|_| copies.is_empty()),
            light,
            is_camera: node.camera.is_some(),
            field_of_view: lens.map(|radians| radians.to_degrees() as f32),
            is_bone: bones.contains(&index),
            is_hidden,
            properties: if let Extras::Table(entries) = &node.extras { entries.clone() } else { Vec::new() },
        });
        check_level_nodes(scene.nodes.len() - 1 + copies.len())?;
        for copy in copies {
            let world = worlds[index] * copy;
            scene.nodes.push(SceneNode { parent: places[index], world, mesh: own, is_hidden, ..SceneNode::default() });
        }
    }
    source.files = data.files.take();
    Ok((scene, source))
}
