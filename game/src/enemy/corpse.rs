use crate::{character::CharacterBody, prelude::*};

impl Tick<'_> {
    /// Has the running script's dead character block nothing, and go away after some seconds. Call it in every tick
    /// while it is dead: it returns true the first time.
    pub fn lay_down(&mut self, seconds: f32) -> bool {
        let collider = self.sibling::<CharacterBody>().map(|body| *body.collider).unwrap_or_default();
        let graph = &mut self.scene.graph;
        if graph[self.node].lifetime().is_some() {
            return false;
        }
        graph[self.node].set_lifetime(Some(seconds));
        if let Ok(collider) = graph.try_get_node_mut(collider) {
            collider.set_enabled(false);
        }
        true
    }
}
