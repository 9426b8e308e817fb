//! Where all that moves was in one tick.

use super::characters::Move;
use crate::prelude::*;
use fyrox::fxhash::FxHashMap;
use parry3d::math::Pose;

#[derive(Clone, Copy)]
pub(super) struct Body {
    pub(super) node: Handle<Node>,
    /// In its parent's space.
    pub(super) position: Vec3,
    pub(super) rotation: Quat,
    pub(super) velocity: Vec3,
    /// Whether physics moves it. The engine hears a tick late of a move that a script makes.
    pub(super) is_driven: bool,
    pub(super) is_character: bool,
    pub(super) last_move: Option<Move>,
}

impl Body {
    pub(super) fn is_at(&self, other: &Self) -> bool {
        (self.position, self.rotation) == (other.position, other.rotation)
    }
}

/// The rigid bodies that can move, and the scenery that has moved, after the moves of one tick.
#[derive(Default)]
pub(crate) struct Moment {
    /// In the order of their handles.
    pub(super) bodies: Vec<Body>,
    pub(super) previous_poses: FxHashMap<Handle<Node>, Pose>,
}

impl Moment {
    pub(super) fn body(&self, node: Handle<Node>) -> Option<&Body> {
        let at = self.bodies.binary_search_by_key(&node.index(), |body| body.node.index()).ok()?;
        Some(&self.bodies[at]).filter(|body| body.node == node)
    }

    pub(super) fn velocity(&self, body: Handle<Node>) -> Option<Vec3> {
        self.body(body).map(|body| body.velocity)
    }

    pub(super) fn previous_pose(&self, collider: Handle<Node>) -> Option<Pose> {
        self.previous_poses.get(&collider).copied()
    }
}
