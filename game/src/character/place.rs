//! Where a character is sent: to spawn, to come back, or through a teleport.

use super::{body::CharacterBody, controller::PlayerController, intent::View, movement::PlayerMovement};
use crate::{prelude::*, support::nodes::yaw_rotation};

#[derive(Clone, Copy)]
enum Heading {
    /// Along the +Z of a rotation in the world.
    Along(Quat),
    /// By a yaw, and perhaps under the up of another character.
    Yaw(f32, Option<Quat>),
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    feet: Vec3,
    heading: Heading,
}

impl Place {
    pub fn new(feet: Vec3, yaw: f32) -> Self {
        Self { feet, heading: Heading::Yaw(yaw, None) }
    }

    /// That of any node. One who takes a character's place also takes its up and looks its way.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let (feet, rotation) = (graph.world_position(node), graph.world_rotation(node));
        let Some(body) = graph.script::<CharacterBody>(node) else {
            return Self { feet, heading: Heading::Along(rotation) };
        };
        let view = graph.script::<PlayerController>(node).and_then(PlayerController::known_view);
        let yaw = view.map_or_else(|| body.yaw_of(rotation), |view| view.yaw);
        Self { feet, heading: Heading::Yaw(yaw, Some(body.home_frame())) }
    }

    /// From its next move the character stands here at rest, or as near as there is room.
    pub fn put(self, graph: &mut Graph, character: Handle<Node>) {
        let Some(body) = graph.script_mut::<CharacterBody>(character) else {
            return graph.move_to(character, self.feet);
        };
        let yaw = match self.heading {
            Heading::Along(rotation) => body.yaw_of(rotation),
            Heading::Yaw(yaw, frame) => {
                if let Some(frame) = frame.filter(|frame| *frame != body.home_frame()) {
                    body.set_frame(frame);
                }
                yaw
            }
        };
        body.teleport_near(self.feet);
        body.face(yaw);
        // One that has never moved is drawn, and known to enemies, where its node is.
        if !body.is_placed() {
            let rotation = body.home_frame() * yaw_rotation(yaw);
            graph.place(character, self.feet, rotation);
        }
        if let Some(movement) = graph.script_mut::<PlayerMovement>(character) {
            movement.look_along(yaw);
        }
        if let Some(controller) = graph.script_mut::<PlayerController>(character) {
            controller.set_view(View { yaw, pitch: 0.0 });
        }
    }
}
