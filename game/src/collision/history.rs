//! Puts all that moves where it was in a past tick, so that a replay meets the world as it was.

use super::{
    moment::{Body, Moment},
    queries::Collision,
    replica::Phase,
};
use crate::prelude::*;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use std::sync::Arc;

/// Characters farther than this many metres from the one that is replayed are left where they are.
const NEAR: f32 = 10.0;
/// The broad phase has only the present. Queries look at most this many metres farther for what has gone since.
const MAX_SLACK: f32 = 10.0;

/// What a replay has changed, to be put back.
#[derive(Default)]
pub(crate) struct Present {
    bodies: Vec<Body>,
    phase: Phase,
    slack: f32,
}

impl Collision {
    fn body_now(&self, node: &Node) -> Option<Body> {
        let (body, local, characters) = (node.cast::<RigidBody>()?, node.local_transform(), &self.cache.characters);
        let is_character = characters.contains(node.handle());
        (is_character || body.body_type() != RigidBodyType::Static).then(|| Body {
            node: node.handle(),
            position: **local.position(),
            rotation: **local.rotation(),
            velocity: body.lin_vel(),
            is_character,
            last_move: characters.last_move(node.handle()),
        })
    }

    fn put(&mut self, graph: &mut Graph, body: &Body) {
        let Ok(node) = graph.try_get_node_mut(body.node) else { return };
        if (**node.local_transform().position(), **node.local_transform().rotation()) != (body.position, body.rotation)
        {
            node.local_transform_mut().set_position(body.position).set_rotation(body.rotation);
        }
        if body.is_character {
            self.cache.characters.set_last_move(body.node, body.last_move);
        }
    }

    pub fn moment(&self, graph: &Graph) -> Moment {
        let bodies = graph.linear_iter().filter_map(|node| self.body_now(node)).collect();
        Moment { bodies, previous_poses: self.cache.previous_poses() }
    }

    /// Puts what moves where it was in a tick, but for one character and all under it. Other characters have yet to
    /// move in that tick, and are as the tick `before` left them.
    pub fn rewind(&mut self, graph: &mut Graph, past: &Arc<Moment>, before: &Moment, own: Handle<Node>) -> Present {
        let mut present = Present { bodies: Vec::new(), phase: self.cache.phase, slack: self.cache.characters.slack };
        let place = graph.world_position(own);
        for then in &past.bodies {
            let is_far = |graph: &Graph| graph.world_position(then.node).metric_distance(&place) > NEAR;
            let Some(now) = graph.try_get_node(then.node).ok().and_then(|node| self.body_now(node)) else { continue };
            if then.is_character && is_far(graph) || graph.is_within(then.node, own) {
                continue;
            }
            let mut then = *before.body(then.node).filter(|_| then.is_character).unwrap_or(then);
            if let Some(last) = &mut then.last_move {
                last.is_of_this_tick = false;
            }
            if then.is_character || (then.position, then.rotation) != (now.position, now.rotation) {
                let turn = then.rotation.angle_to(&now.rotation);
                let gone = then.position.metric_distance(&now.position) + turn * NEAR;
                self.cache.characters.widen(present.slack + gone.min(MAX_SLACK));
                self.put(graph, &then);
                present.bodies.push(now);
            }
        }
        (self.cache.past, self.cache.phase) = (Some(past.clone()), Phase::Looking);
        present
    }

    /// In a replay, has the characters that `has_moved` accepts make their moves of that tick.
    pub fn replay_moves(
        &mut self,
        graph: &mut Graph,
        present: &Present,
        has_moved: impl Fn(&Graph, Handle<Node>) -> bool,
    ) {
        let Some(past) = self.cache.past.clone() else { return };
        self.cache.phase = Phase::Replaying;
        for body in present.bodies.iter().filter(|body| body.is_character) {
            if let Some(then) = past.body(body.node).filter(|_| has_moved(graph, body.node)) {
                self.put(graph, then);
            }
        }
    }

    pub fn return_to(&mut self, graph: &mut Graph, present: Present) {
        for body in &present.bodies {
            self.put(graph, body);
        }
        (self.cache.past, self.cache.phase, self.cache.characters.slack) = (None, present.phase, present.slack);
    }
}
