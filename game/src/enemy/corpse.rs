use crate::{character::CharacterBody, prelude::*};

/// Has a dead character block nothing, and go away after some seconds. Returns whether it has only just died.
pub(super) fn lay_down(tick: &mut Tick, seconds: f32) -> bool {
    let collider = tick.sibling::<CharacterBody>().map(|body| *body.collider).unwrap_or_default();
    let graph = &mut tick.scene.graph;
    let is_fresh = graph[tick.node].lifetime().is_none();
    if is_fresh {
        graph[tick.node].set_lifetime(Some(seconds));
        graph.try_get_node_mut(collider).into_iter().for_each(|collider| _ = collider.set_enabled(false));
    }
    is_fresh
}
