use crate::{character::CharacterBody, prelude::*};

/// The share of a body's height that is looked at.
const CHEST_LEVEL: f32 = 0.68;

/// The point of a node to look at, once what it rides has carried it.
pub(super) fn chest_of(graph: &Graph, node: Handle<Node>) -> Vec3 {
    let above = |body: &CharacterBody| body.carried() + body.up() * body.current_height() * CHEST_LEVEL;
    graph.world_position(node) + graph.script(node).map_or(Vec3::zeros(), above)
}
