//! Gives each node a name of its own, and finds what its name says of it.

use super::suffix::{self, Suffix};
use crate::{source::Scene, unique_names::UniqueNames};

pub struct Label {
    /// With no suffix. Others may have the same.
    pub stem: String,
    pub suffix: Option<Suffix>,
}

/// A node with no name takes that of the node above it, as gltfpack and instancing put meshes on such nodes.
pub fn labels(scene: &Scene) -> Vec<Label> {
    let (mut labels, mut names) = (Vec::<Label>::new(), Vec::<&str>::new());
    for node in &scene.nodes {
        let mesh = node.mesh.map_or("", |mesh| &scene.meshes[mesh].name);
        let above = node.parent.map_or("", |parent| names[parent]);
        names.push([&node.name, above, mesh].into_iter().find(|name| !name.trim().is_empty()).unwrap_or(""));
        let (stem, suffix) = suffix::split(names[labels.len()]);
        let stem = stem.replace(char::is_control, " ");
        labels.push(Label {
            stem: if stem.trim().is_empty() { "Object".to_owned() } else { stem },
            // Godot reads one on the mesh too.
            suffix: suffix.or(suffix::split(mesh).1),
        });
    }
    labels
}

/// A name for each of some nodes. One that needs no change has the first claim to it.
pub fn unique(scene: &Scene, labels: &[Label], nodes: &[usize]) -> Vec<String> {
    let (mut taken, mut names) = (UniqueNames::default(), vec![String::new(); nodes.len()]);
    for round in 0..3 {
        for (name, &node) in names.iter_mut().zip(nodes).filter(|(name, _)| name.is_empty()) {
            let stem = &labels[node].stem;
            if round == 2 || taken.is_free(stem) && (round == 1 || *stem == scene.nodes[node].name) {
                *name = taken.take(stem);
            }
        }
    }
    names
}
