//! A character leaning on dynamic bodies.

use crate::{collision::node_of, nodes::flat, prelude::*};
use fyrox::scene::rigidbody::RigidBody;
use surefoot_motor::{Contact, Kind};

/// A contact whose normal is more vertical than this is stood on, not pushed.
const SIDE_ON: f32 = 0.7;
/// A pusher keeps this much more speed than what it pushes, so that it stays in touch.
const LEAN: f32 = 0.3;

pub(super) struct Push {
    /// Where the character is trying to go.
    pub effort: Vec3,
    /// The most force that it has.
    pub force: f32,
    /// The part of its velocity that the move blocked.
    pub blocked: Vec3,
}

impl Push {
    /// Shoves the bodies in the way. Returns the blocked velocity that the character keeps after
    /// all: starting from rest behind a crate every tick would make it stutter.
    pub fn apply(mut self, tick: &mut Tick, contacts: &[Contact]) -> Vec3 {
        let graph = &mut tick.scene.graph;
        let mut kept = Vec3::zeros();
        let mut last = None;
        for contact in contacts.iter().filter(|c| c.kind == Kind::Dynamic && c.normal.y.abs() < SIDE_ON) {
            let direction = -flat(contact.normal.into()).normalize();
            let effort = self.effort.dot(&direction);
            if effort <= 0.0 || last.replace(contact.id) == Some(contact.id) {
                continue;
            }
            let Ok(parent) = graph.try_get_node(node_of(contact.id)).map(|collider| collider.parent()) else {
                continue;
            };
            let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(parent) else { continue };
            let speed = body.lin_vel().dot(&direction);
            let force = (body.mass() * (effort - speed) / tick.physics_dt).min(self.force).max(0.0);
            self.force -= force;
            body.wake_up();
            // Impulses would let a body creep that friction ought to hold.
            body.apply_force(direction * force * (tick.dt / tick.physics_dt));
            let regained = direction * (speed.max(0.0) + LEAN).min(self.blocked.dot(&direction)).max(0.0);
            self.blocked -= regained;
            kept += regained;
        }
        kept
    }
}
