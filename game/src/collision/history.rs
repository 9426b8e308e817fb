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
/// The broad phase has only the present. Queries look this many metres farther for what has gone since, and are
/// always offered what has gone beyond.
const MAX_SLACK: f32 = 10.0;

/// What a replay has changed, to be put back.
#[derive(Default)]
pub(crate) struct Present {
    bodies: Vec<Body>,
    phase: Phase,
    slack: f32,
}

impl Collision {
    fn body_now(&self, node: &Node) -> Body {
        let (local, characters) = (node.local_transform(), &self.cache.characters);
        let [velocity, spin] = node.cast::<RigidBody>().map_or([Vec3::zeros(); 2], |it| [it.lin_vel(), it.ang_vel()]);
        Body {
            node: node.handle(),
            position: **local.position(),
            rotation: **local.rotation(),
            velocity,
            is_driven: [velocity, spin] != [Vec3::zeros(); 2],
            is_character: characters.contains(node.handle()),
            last_move: characters.last_move(node.handle()),
        }
    }

    fn can_move(&self, node: &Node) -> bool {
        let can_move = |body: &RigidBody| body.body_type() != RigidBodyType::Static || self.is_character(node.handle());
        node.cast().is_some_and(can_move)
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

    pub fn moment(&mut self, graph: &Graph) -> Moment {
        let mut bodies = Vec::new();
        self.cache.scenery.begin_round(graph);
        for node in graph.linear_iter().filter(|node| node.is_rigid_body()) {
            let mut scenery = node.handle();
            if self.can_move(node) {
                let now = self.body_now(node);
                bodies.push(now);
                // A floor that has come loose is in no record from before that.
                if self.cache.scenery.contains(now.node) {
                    self.cache.scenery.note(now);
                }
                scenery = node.parent();
            }
            for (_, above) in graph.lineage(scenery) {
                let now = self.body_now(above);
                match (!self.can_move(above)).then(|| self.cache.scenery.note(now)).flatten() {
                    Some(true) => bodies.push(now),
                    Some(false) => {}
                    None => break,
                }
            }
        }
        bodies.sort_unstable_by_key(|body| body.node.index());
        Moment { bodies, previous_poses: self.cache.previous_poses() }
    }

    /// Tells queries of the colliders that go with a node, which is put back by about `distance` metres.
    fn note_displaced(&mut self, graph: &Graph, body: &Body, distance: f32) {
        let is_far = distance > MAX_SLACK;
        if is_far || !body.is_character {
            for (collider, _) in graph.traverse_iter(body.node).filter(|(_, node)| node.is_collider()) {
                self.cache.displace(collider, is_far);
            }
        }
    }

    /// Puts what moves where it was in a tick, but for one character and all under it. Other characters have yet to
    /// move in that tick, and are as the tick `before` left them.
    pub fn rewind(&mut self, graph: &mut Graph, past: &Arc<Moment>, before: &Moment, own: Handle<Node>) -> Present {
        let mut present = Present { bodies: Vec::new(), phase: self.cache.phase, slack: self.cache.characters.slack };
        let place = graph.world_position(own);
        let still_then: Vec<_> =
            self.cache.scenery.moved.iter().filter(|it| past.body(it.node).is_none()).copied().collect();
        for then in past.bodies.iter().chain(&still_then) {
            let Ok(node) = graph.try_get_node(then.node) else { continue };
            let now = self.body_now(node);
            let mut then = *before.body(then.node).filter(|_| then.is_character).unwrap_or(then);
            let way = then.position.metric_distance(&now.position);
            let was_far = then.is_character && graph.world_position(then.node).metric_distance(&place) > NEAR + way;
            if was_far || !then.is_character && then.is_at(&now) || graph.is_within(then.node, own) {
                continue;
            }
            if let Some(last) = &mut then.last_move {
                last.is_of_this_tick = false;
            }
            let gone = way + then.rotation.angle_to(&now.rotation) * NEAR;
            self.cache.characters.widen(present.slack + gone.min(MAX_SLACK));
            self.note_displaced(graph, &then, gone);
            self.put(graph, &then);
            present.bodies.push(now);
        }
        self.cache.displaced.extend(past.previous_poses.keys());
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

    /// Has queries meet these colliders wherever they are, though the broad phase has them elsewhere.
    pub fn offer(&mut self, colliders: impl Iterator<Item = Handle<Node>>) {
        self.cache.far_displaced.clear();
        self.cache.far_displaced.extend(colliders);
    }

    pub fn return_to(&mut self, graph: &mut Graph, present: Present) {
        for body in &present.bodies {
            self.put(graph, body);
        }
        self.cache.displaced.clear();
        self.cache.far_displaced.clear();
        (self.cache.past, self.cache.phase, self.cache.characters.slack) = (None, present.phase, present.slack);
    }
}
