//! How another machine makes a node that was made in play.

use super::{built, record::Built, scripts::SavedScripts};
use crate::{
    assets::{by_uuid, NodeState},
    prelude::*,
    registry::Scripts,
    restore_inherited_settings, Assets,
};
use fyrox::{
    core::uuid::Uuid,
    resource::model::{Model, ModelResourceExtension},
};
use std::task::Poll;

#[derive(Serialize, Deserialize)]
enum Source {
    Prefab(Uuid),
    Built(Vec<Built>, SavedScripts),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Recipe {
    source: Source,
    state: NodeState,
}

impl Recipe {
    /// A prefab's copy comes with its parts, and any other node alone.
    pub fn of(graph: &mut Graph, node: Handle<Node>, assets: &Assets) -> Option<Self> {
        let own = graph.try_get_node(node).ok()?;
        let (state, prefab) = (NodeState::of(own), own.resource().filter(|_| own.is_resource_instance_root()));
        if let Some(prefab) = prefab.filter(|prefab| !prefab.kind().is_embedded()) {
            return Some(Self { source: Source::Prefab(prefab.resource_uuid()), state });
        }
        let entries = Scripts::of(&assets.resources);
        let scripts = SavedScripts::of(&mut graph[node], &[], &|_, _| false, &entries.read()).ok()?;
        Some(Self { source: Source::Built(built::write(graph, &[node]).ok()?, scripts), state })
    }

    /// It is pending while its prefab loads, and none if it cannot be made.
    pub fn make(&self, scene: &mut Scene, assets: &Assets) -> Poll<Option<Handle<Node>>> {
        let node = match &self.source {
            Source::Prefab(prefab) => match by_uuid::<Model>(&assets.resources, *prefab) {
                Some(prefab) if prefab.is_loading() => return Poll::Pending,
                prefab => prefab.filter(|prefab| prefab.is_ok()).map(|prefab| {
                    let node = prefab.instantiate(scene);
                    restore_inherited_settings(&mut scene.graph, node);
                    node
                }),
            },
            Source::Built(nodes, scripts) => {
                let read = nodes.first().and_then(|nodes| built::read(nodes, &assets.unpacker()).ok()?.pop());
                read.filter(|(_, node)| node.children().is_empty() && node.parent().is_none()).map(|(_, mut node)| {
                    _ = scripts.apply(&mut node, assets, &Scripts::of(&assets.resources).read());
                    scene.graph.add_node(node)
                })
            }
        };
        if let Some(node) = node {
            self.state.apply(&mut scene.graph[node]);
        }
        Poll::Ready(node)
    }
}
