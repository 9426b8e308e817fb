//! Mends an engine fault in platforms that move by their velocity.
//!
//! After each step the engine turns a body's matrix back into the node's rotation with an
//! iteration that, past a quarter turn, now and then fails to converge. The next tick teleports the
//! body to that wrong rotation, and its rider with it.

use crate::prelude::*;
use fyrox::{
    fxhash::FxHashMap,
    scene::rigidbody::{RigidBody, RigidBodyType},
};

/// The engine teleports a body whose node is turned by more than about this, in radians.
const NOTICED: f32 = 1e-3;

/// Those bodies, and the rotation that each is due to have next.
#[derive(Default, Visit, Serialize, Deserialize)]
pub(crate) struct Spinners(FxHashMap<Handle<Node>, Option<Quat>>);

fn spin_of(graph: &Graph, body: Handle<Node>) -> Option<Vec3> {
    let body = graph.try_get_of_type::<RigidBody>(body).ok()?;
    (body.body_type() == RigidBodyType::KinematicVelocityBased && body.is_globally_enabled()).then(|| body.ang_vel())
}

impl Spinners {
    pub(super) fn notice(&mut self, graph: &Graph, body: Handle<Node>) {
        if spin_of(graph, body).is_some() {
            self.0.entry(body).or_default();
        }
    }

    /// Call it after every script and before a physics step of `dt`.
    pub fn predict(&mut self, graph: &Graph, dt: f32) {
        self.0.retain(|body, due| {
            *due = spin_of(graph, *body).map(|spin| Quat::from_scaled_axis(spin * dt) * graph.world_rotation(*body));
            due.is_some()
        });
    }

    /// Call it before any script has run, so that a script's own turn is not taken for the fault.
    pub fn mend(&mut self, graph: &mut Graph) {
        for (body, due) in self.0.iter_mut().filter_map(|(body, due)| Some((*body, due.take()?))) {
            // One that does not spin keeps every bit of a rotation that the engine is known to read.
            let slack = if spin_of(graph, body) == Some(Vec3::zeros()) { 0.0 } else { NOTICED };
            if 2.0 * (due.inverse() * graph.world_rotation(body)).imag().norm() > slack {
                graph.face(body, due);
            }
        }
    }
}
