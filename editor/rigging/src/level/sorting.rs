//! Decides which nodes become objects, and what is drawn and solid in each.

use super::{
    frame::Frame,
    item::{Collider, Item},
    names::{self, Label},
    report::Report,
    suffix::{finest_detail, hull_owners, Suffix, SUFFIXES},
};
use crate::source::{Scene, SceneNode};
use glam::{Mat4, Vec3};
use serde_json::Value;
use std::collections::{HashMap, HashSet};

/// Whether a mesh is drawn, and how it is solid.
fn uses(suffix: Option<Suffix>) -> (bool, Option<Collider>) {
    match suffix {
        None | Some(Suffix::Col) => (true, Some(Collider::Triangles)),
        Some(Suffix::ConvCol) => (true, Some(Collider::Hull)),
        Some(Suffix::NoCol) => (true, None),
        Some(Suffix::ColOnly) => (false, Some(Collider::Triangles)),
        Some(Suffix::ConvColOnly) => (false, Some(Collider::Hull)),
        Some(Suffix::Sensor) => (false, Some(Collider::Sensor)),
        Some(Suffix::NoImp | Suffix::Navmesh | Suffix::OccOnly) => (false, None),
    }
}

/// Adds every text in a property's value, in small letters. Any may be an object's name, or JSON that holds some.
fn add_texts(value: &Value, texts: &mut HashSet<String>) {
    match value {
        Value::String(text) => match serde_json::from_str(text) {
            Ok(inner @ (Value::Array(_) | Value::Object(_))) => add_texts(&inner, texts),
            _ => texts.extend(text.split(',').chain([text.as_str()]).map(|name| name.trim().to_lowercase())),
        },
        Value::Array(values) => values.iter().for_each(|value| add_texts(value, texts)),
        Value::Object(values) => values.values().for_each(|value| add_texts(value, texts)),
        _ => {}
    }
}

/// Whether a matrix leaves triangles any area. Some makers hide a thing by scaling it to nothing.
fn has_area(world: Mat4) -> bool {
    let [x, y, z] = [world.x_axis, world.y_axis, world.z_axis].map(|axis| axis.truncate());
    [x.cross(y), y.cross(z), z.cross(x)].iter().any(|side| side.length_squared() > 0.0)
}

/// An item for each node that is not left out, with no parent yet.
fn drafts(scene: &Scene, labels: &[Label], report: &mut Report) -> Vec<Option<Item>> {
    // A file that shows no mesh is still meant to have them.
    let shows_any = scene.nodes.iter().any(|node| node.mesh.is_some() && !node.is_hidden);
    let stems: HashSet<&str> = labels.iter().map(|label| label.stem.as_str()).collect();
    let (mut drafts, mut suffixes) = (Vec::new(), Vec::new());
    for (node, label) in scene.nodes.iter().zip(labels) {
        let above = node.parent.and_then(|parent| suffixes[parent]);
        let mut suffix = match above {
            Some(Suffix::NoImp) => above,
            Some(Suffix::NoCol) => label.suffix.or(above),
            _ => label.suffix,
        };
        if finest_detail(&label.stem).is_some_and(|finest| stems.contains(finest.as_str())) {
            report.list("Left out, as they are coarser levels of detail", &label.stem);
            suffix = Some(Suffix::NoImp);
        }
        suffixes.push(suffix);
        if let Some((_, word, effect)) = SUFFIXES.iter().find(|it| Some(it.0) == label.suffix && Some(it.0) == suffix) {
            report.list(&format!("{effect} (-{word})"), &label.stem);
        }
        let is_hull = hull_owners(&label.stem).is_some();
        let (is_drawn, collider) = match uses(suffix) {
            (false, None) => {
                drafts.push(None);
                continue;
            }
            _ if is_hull => (false, Some(Collider::Hulls)),
            uses => uses,
        };
        let mut item = Item::new(String::new(), Frame::nearest(node.world * Mat4::from_quat(node.aim)));
        if node.mesh.is_none() && (node.light.is_some() || node.is_camera) {
            item.frame.scale = Vec3::ONE;
        }
        let mesh = node.mesh.filter(|&mesh| !scene.meshes[mesh].surfaces.is_empty());
        // Makers hide what is only to collide with.
        let is_hidden = node.is_hidden && shows_any && is_drawn || !has_area(node.world);
        if is_hidden && (mesh.is_some() || node.light.is_some()) {
            report.list("Left out, as they are hidden", &label.stem);
        } else if let Some(mesh) = mesh {
            item.drawn.extend(is_drawn.then_some((mesh, node.world)));
            item.solids.extend(collider.map(|collider| (collider, vec![(mesh, node.world)])));
        }
        (item.light, item.properties) = (node.light.filter(|_| !is_hidden), node.properties.clone());
        let is_shot = node.properties.iter().any(|(name, _)| name.trim().starts_with("CameraShot."));
        if let Some(degrees) = node.field_of_view.filter(|degrees| is_shot && *degrees > 0.0) {
            // First, so that the maker's own replaces it.
            item.properties.insert(0, ("CameraShot.field_of_view".into(), degrees.into()));
        }
        drafts.push(Some(item));
    }
    drafts
}

/// Moves each of Unreal's hulls to the object that it is named after, whose own solid it replaces.
fn give_hulls(nodes: &[SceneNode], labels: &[Label], drafts: &mut [Option<Item>], report: &mut Report) {
    let (mut beside, mut anywhere) = (HashMap::new(), HashMap::new());
    for node in (0..nodes.len()).rev().filter(|&node| drafts[node].as_ref().is_some_and(|it| !it.drawn.is_empty())) {
        beside.insert((nodes[node].parent, &labels[node].stem), node);
        anywhere.insert(&labels[node].stem, node);
    }
    for (node, label) in labels.iter().enumerate() {
        let Some(names) = hull_owners(&label.stem) else { continue };
        let Some(hull) = drafts[node].as_mut().filter(|hull| !hull.solids.is_empty()) else { continue };
        // Copies of a group have the same names in them.
        let parent = nodes[node].parent;
        let find = |name: &String| {
            let above = parent.filter(|&parent| labels[parent].stem == *name && anywhere.contains_key(name));
            above.or(beside.get(&(parent, name)).or(anywhere.get(name)).copied())
        };
        let Some(owner) = names.iter().find_map(find) else {
            report.list("Hulls that stand alone, as no object has their name", &label.stem);
            continue;
        };
        let solids = std::mem::take(&mut hull.solids);
        let Some(item) = &mut drafts[owner] else { continue };
        if item.solids.first().is_none_or(|(collider, _)| *collider != Collider::Hulls) {
            item.solids.clear();
            report.list("Solid by their hulls (UCX_)", &labels[owner].stem);
        }
        item.solids.extend(solids);
    }
}

/// Parents first.
pub fn items(scene: &Scene, report: &mut Report) -> Vec<Item> {
    let labels = names::labels(scene);
    let mut drafts = drafts(scene, &labels, report);
    give_hulls(&scene.nodes, &labels, &mut drafts, report);
    let groups: HashSet<usize> = scene.nodes.iter().filter_map(|node| node.parent).collect();
    let mut targets = HashSet::new();
    for (_, value) in scene.nodes.iter().flat_map(|node| &node.properties).filter(|(name, _)| name.contains('.')) {
        add_texts(value, &mut targets);
    }
    // For each node, the item that its children belong to.
    let (mut items, mut kept, mut holders) = (Vec::new(), Vec::new(), vec![None; drafts.len()]);
    for (index, (node, draft)) in scene.nodes.iter().zip(drafts).enumerate() {
        holders[index] = node.parent.and_then(|parent| holders[parent]);
        let Some(mut item) = draft else { continue };
        (item.parent, item.is_target) = (holders[index], targets.contains(&labels[index].stem.to_lowercase()));
        let is_empty = node.mesh.is_none() && node.light.is_none() && !node.name.is_empty();
        let is_marker = is_empty && (item.is_target || !node.is_bone && !groups.contains(&index));
        let has_content = item.pieces().next().is_some() || item.light.is_some() || !item.properties.is_empty();
        if has_content || is_marker || node.is_camera {
            if item.is_scripted() || item.is_target {
                holders[index] = Some(items.len());
            }
            items.push(item);
            kept.push(index);
        }
    }
    for (item, name) in items.iter_mut().zip(names::unique(scene, &labels, &kept)) {
        item.name = name;
    }
    items
}
