//! A character leaning and standing on dynamic bodies.

use crate::{
    collision::{node_of, Collision},
    prelude::*,
    support::nodes::flat,
};
use surefoot_motor::Kind;

/// A contact whose normal is more vertical than this is stood on, not pushed.
const SIDE_ON: f32 = 0.7;
/// A pusher keeps this much more speed than what it pushes, so that it stays in touch.
const LEAN: f32 = 0.3;

pub(super) struct Push {
    /// Where the character is trying to go.
    pub effort: Vec3,
    /// The most force that it has.
    pub force: f32,
    /// The character's, which the velocities are in.
    pub frame: Quat,
    /// The velocity of what carries it.
    pub carried: Vec3,
    /// The part of its velocity that the move blocked.
    pub blocked: Vec3,
}

impl Push {
    /// Shoves the bodies in the way of the last move. Returns the blocked velocity that the character keeps after
    /// all: starting from rest behind a crate every tick would make it stutter.
    pub fn apply(mut self, tick: &mut Tick) -> Vec3 {
        let (graph, collision) = (&mut tick.scene.graph, tick.store.get_mut::<Collision>());
        let contacts: Vec<_> =
            collision.motor().contacts().iter().filter(|it| it.kind == Kind::Dynamic).copied().collect();
        let mut kept = Vec3::zeros();
        let (mut last, mut forces) = (None, Vec::new());
        for contact in contacts {
            let normal = self.frame.inverse() * Vec3::from(contact.normal);
            let direction = -flat(normal).normalize();
            let effort = self.effort.dot(&direction);
            if normal.y.abs() >= SIDE_ON || effort <= 0.0 || last.replace(contact.id) == Some(contact.id) {
                continue;
            }
            let Ok(parent) = graph.try_get_node(node_of(contact.id)).map(|collider| collider.parent()) else {
                continue;
            };
            let mass = collision.mass(graph, parent);
            let speed = (self.frame.inverse() * collision.velocity(graph, parent) - self.carried).dot(&direction);
            let force = (mass * (effort - speed) / tick.physics_dt).min(self.force).max(0.0);
            self.force -= force;
            // Impulses would let a body creep that friction ought to hold.
            forces.push((parent, self.frame * direction * force * (tick.dt / tick.physics_dt)));
            let regained = direction * (speed.max(0.0) + LEAN).min(self.blocked.dot(&direction)).max(0.0);
            self.blocked -= regained;
            kept += regained;
        }
        for (body, force) in forces {
            tick.push_body(body, move |body| body.apply_force(force));
        }
        kept
    }
}

/// Puts a character's weight on the collider that it stands on at `point`, if that is dynamic. Returns whether it is.
pub(super) fn press_ground(tick: &mut Tick, collider: Handle<Node>, point: Vec3, up: Vec3, mass: f32) -> bool {
    let contacts = tick.store.get_mut::<Collision>().motor().contacts();
    if !contacts.iter().any(|contact| contact.kind == Kind::Dynamic && node_of(contact.id) == collider) {
        return false;
    }
    let graph = &mut tick.scene.graph;
    let (gravity, parent) = (graph.physics.gravity.norm(), graph[collider].parent());
    let ground_mass = tick.store.get_mut::<Collision>().mass(graph, parent);
    if mass > 0.0 {
        // The character adds no inertia to what it rides, so its whole weight would shoot a light body away.
        let weight = gravity * mass * ground_mass / (mass + ground_mass);
        let force = -up * weight * (tick.dt / tick.physics_dt);
        tick.push_body(parent, move |body| body.apply_force_at_point(force, point));
    }
    true
}
