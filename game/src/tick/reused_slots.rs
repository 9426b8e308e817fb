//! Mends an engine fault: a node that takes the pool slot of one that was moved and removed in the same update is
//! taken for that one, and is drawn at the origin until it next moves.

use crate::prelude::*;
use fyrox::{fxhash::FxHashSet, scene::graph::event::GraphEvent};
use std::sync::mpsc::{channel, Receiver};

#[derive(Default)]
pub(crate) struct ReusedSlots(Option<Receiver<GraphEvent>>);

impl SceneState for ReusedSlots {
    const SYSTEMS: &'static [System] = &[(Stage::Last, |tick| {
        let (graph, mut freed) = (&mut tick.scene.graph, FxHashSet::default());
        let events = tick.store.get_mut::<Self>().0.get_or_insert_with(|| {
            let (sender, receiver) = channel();
            graph.event_broadcaster.subscribe(sender);
            receiver
        });
        for event in events.try_iter() {
            match event {
                GraphEvent::Removed(node) => _ = freed.insert(node.index()),
                GraphEvent::Added(node) if freed.contains(&node.index()) && graph.is_valid_handle(node) => {
                    graph.update_hierarchical_data_for_descendants(node)
                }
                GraphEvent::Added(_) => {}
            }
        }
    })];
}
