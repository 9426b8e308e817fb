//! The axes that a navmesh is baked in: the world's, or those of a deck that moves or of another up.

use crate::{character::CharacterBody, prelude::*, support::nodes::arc};
use fyrox::core::algebra::Isometry3;

/// Two ups are the same if the cosine between them is above this.
pub(super) const SAME_UP: f32 = 0.999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub(super) struct Space {
    /// The collider that it moves with. With none, it stands still.
    pub deck: Handle<Node>,
    /// Takes +Y to its up, within the deck's own axes.
    frame: Quat,
}

/// Where a character will be once what it rides has carried it, or where any other node is.
pub(super) fn place_of(graph: &Graph, node: Handle<Node>) -> Vec3 {
    graph.world_position(node) + graph.script(node).map_or(Vec3::zeros(), CharacterBody::carried)
}

impl Space {
    pub fn still(body: &CharacterBody) -> Self {
        Self { deck: Handle::NONE, frame: if body.up().y > SAME_UP { Quat::identity() } else { body.frame() } }
    }

    pub fn riding(graph: &Graph, body: &CharacterBody, deck: Handle<Node>) -> Self {
        let up = graph.world_rotation(deck).inverse() * body.up();
        let upside_down = Quat::from_axis_angle(&Vec3::x_axis(), std::f32::consts::PI);
        Self { deck, frame: if up.y < 0.0 { arc(-Vec3::y(), up) * upside_down } else { arc(Vec3::y(), up) } }
    }

    /// From its axes to the world's.
    pub fn pose(&self, graph: &Graph) -> Isometry3<f32> {
        Isometry3::from_parts(graph.world_position(self.deck).into(), graph.world_rotation(self.deck) * self.frame)
    }

    pub fn has_up(&self, graph: &Graph, up: Vec3) -> bool {
        (graph.world_rotation(self.deck) * self.frame * Vec3::y()).dot(&up) > SAME_UP
    }
}
