//! The nodes of a level that clients are sent, each with its newest view.

use crate::{NodeHandle, Vec3};
use fyrox::{graph::SceneGraph, scene::Scene};
use std::{cell::RefCell, rc::Rc};
use surefoot::{
    character::PlayerController,
    replica::{self, Catalog, Change, Watcher},
    state::Id,
    Assets,
};

pub struct Entity {
    /// No other in this level ever has it.
    pub number: u64,
    pub id: Id,
    pub node: NodeHandle,
    pub view: Rc<[u8]>,
    pub changed_at: u64,
    /// This snapshot's updates, each by the tick of its baseline. Most clients have one of a few.
    pub updates: RefCell<Vec<(Option<u64>, Vec<u8>)>>,
    pub position: Vec3,
    pub is_player: bool,
    pub is_predicted: bool,
    /// The player whose client flies it by itself.
    pub flown_by: Option<NodeHandle>,
}

pub struct World {
    pub catalog: Catalog,
    watcher: Watcher,
    /// The place of one that is gone is used again.
    pub entities: Vec<Option<Entity>>,
    count: u64,
}

impl World {
    pub fn new(scene: &mut Scene, assets: &Assets) -> Self {
        let catalog = Catalog::new(&assets.resources);
        Self { watcher: Watcher::new(scene, &catalog), catalog, entities: Vec::new(), count: 0 }
    }

    /// What has come and gone since the last call, each with the player who must not be told.
    pub fn changes(&mut self, scene: &mut Scene, assets: &Assets) -> Vec<(Change, Option<NodeHandle>)> {
        let (changes, graph) = (self.watcher.changes(scene, &self.catalog, assets), &scene.graph);
        let mut free = 0;
        for node in self.watcher.take_lively() {
            let Ok(own) = graph.try_get_node(node) else { continue };
            self.count += 1;
            let entity = Entity {
                number: self.count,
                id: Id::of(graph, node),
                node,
                view: Rc::default(),
                changed_at: 0,
                updates: RefCell::default(),
                position: Vec3::zeros(),
                is_player: own.has_script::<PlayerController>(),
                is_predicted: self.catalog.is_predicted(own),
                flown_by: replica::flown_by(graph, node),
            };
            free += self.entities[free..].iter().take_while(|place| place.is_some()).count();
            self.entities.resize_with(self.entities.len().max(free + 1), || None);
            self.entities[free] = Some(entity);
        }
        let with_flier = |change: Change| {
            let flier = replica::flown_by(graph, change.id().node(graph));
            (change, flier)
        };
        changes.into_iter().map(with_flier).collect()
    }

    /// Takes the views of a tick.
    pub fn look(&mut self, scene: &Scene, tick: u64) {
        for place in &mut self.entities {
            place.take_if(|entity| entity.id.node(&scene.graph) != entity.node);
            place.iter_mut().for_each(|entity| entity.updates.get_mut().clear());
            let view = place.as_ref().and_then(|entity| self.catalog.view(&scene.graph, entity.node));
            if let Some((entity, view)) = place.as_mut().zip(view) {
                entity.position = scene.graph[entity.node].global_position();
                if *entity.view != *view {
                    (entity.view, entity.changed_at) = (view.into(), tick);
                }
            }
        }
    }
}
