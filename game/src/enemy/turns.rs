//! Those who stand round one enemy, in the order in which they will attack it.

use crate::{combat::is_alive, prelude::*, tick::visit_as_bytes};

#[derive(Default)]
pub(super) struct Turns(Vec<(Handle<Node>, Vec<Handle<Node>>)>);

impl SceneState for Turns {
    const SAVED_AS: Option<&'static str> = Some("surefoot.turns");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        visit_as_bytes(&mut self.0, "Queues", visitor)
    }
}

/// Any AI can wait its turn with the kit's swordsmen.
impl Tick<'_> {
    /// Has the running script's node queue for an enemy, and for no other. Returns the whole queue, first in turn first.
    /// One that is dead, disabled or gone loses its place.
    pub fn join_queue(&mut self, enemy: Handle<Node>) -> &[Handle<Node>] {
        let (node, graph) = (self.node, &self.scene.graph);
        let Turns(queues) = self.store.get_mut();
        for (other, queue) in queues.iter_mut() {
            let is_there = |it: &Handle<Node>| is_alive(graph, *it) && graph[*it].is_globally_enabled();
            queue.retain(|it| if *it == node { *other == enemy } else { *other != enemy || is_there(it) });
        }
        queues.retain(|(other, queue)| !queue.is_empty() && graph.is_valid_handle(*other));
        let place = queues.iter().position(|(other, _)| *other == enemy).unwrap_or_else(|| {
            queues.push((enemy, Vec::new()));
            queues.len() - 1
        });
        let queue = &mut queues[place].1;
        if !queue.contains(&node) {
            queue.push(node);
        }
        queue
    }

    /// Gives up its place, as it should once it has had its turn.
    pub fn leave_queue(&mut self) {
        for (_, queue) in &mut self.store.get_mut::<Turns>().0 {
            queue.retain(|it| *it != self.node);
        }
    }
}
