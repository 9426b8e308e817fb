//! Putting a body's nodes, and the engine's rigid body, where it has moved to.

use super::CharacterBody;
use crate::{
    collision::{is_misplaced, Collision},
    prelude::*,
};
use fyrox::{
    core::algebra::{Isometry3, Matrix4},
    scene::{
        collider::Collider,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// The engine drops a teleport that is much shorter than this many metres.
const LEAST_TELEPORT: f32 = 2e-3;
const NEARLY_HALF_TURN: f32 = 179.9;

/// Whether a node is the scene's root, and has not been moved.
pub(super) fn is_origin(graph: &Graph, node: &Node) -> bool {
    node.handle() == graph.get_root() && node.global_transform() == Matrix4::identity()
}

/// Any write sends the engine a message, and has it update all that is under the node.
fn set_pose(node: &mut Node, position: Vec3, rotation: Quat) {
    if **node.local_transform().position() != position || **node.local_transform().rotation() != rotation {
        node.local_transform_mut().set_position(position).set_rotation(rotation);
    }
}

fn colliders(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = &Collider> {
    graph[body].children().iter().filter_map(|child| graph[*child].cast::<Collider>())
}

/// A body that touches another or is tied to one keeps its type. Rapier puts bodies into islands as they meet, leaves
/// static ones out, and does not regroup them afterwards.
#[inline(never)]
fn set_static(tick: &mut Tick, is_static: bool, wanted: bool) {
    let (graph, joints) = (&mut tick.scene.graph, tick.store.get_mut::<Collision>().joints());
    let tied: Vec<_> = joints.tied_to(graph, tick.node).collect();
    let is_untouched = |collider: &Collider| collider.active_contacts(&graph.physics).next().is_none();
    if is_static != wanted && tied.is_empty() && colliders(graph, tick.node).all(is_untouched) {
        let kind = if wanted { RigidBodyType::Static } else { RigidBodyType::KinematicPositionBased };
        graph[tick.node.to_variant::<RigidBody>()].set_body_type(kind);
    }
    for other in tied.into_iter().filter(|_| is_static) {
        if let Ok(it) = graph.try_get_mut_of_type::<RigidBody>(other) {
            RigidBody::wake_up(it);
        }
    }
}

impl CharacterBody {
    /// Placing the node teleports its body, which therefore shoves nothing with unlimited force.
    pub(super) fn place_nodes(&self, tick: &mut Tick, rotation: Quat, is_at_root: bool, is_first: bool) {
        let (graph, position) = (&mut tick.scene.graph, self.position());
        if is_at_root {
            set_pose(&mut graph[tick.node], position, rotation);
        } else {
            graph.place(tick.node, position, rotation);
        }
        match graph.try_get_node_mut(*self.visual) {
            Ok(visual)
                if visual.parent() == tick.node
                    && self.memory.now.step_lag == 0.0
                    && self.glide(1.0) == Vec3::zeros() =>
            {
                set_pose(visual, Vec3::zeros(), Quat::identity())
            }
            _ => self.pose_visual(graph, 1.0),
        }
        let own = graph[tick.node].cast::<RigidBody>().map(RigidBody::body_type);
        let is_static = own == Some(RigidBodyType::Static) && !is_first;
        if !is_static && own != Some(RigidBodyType::KinematicPositionBased) {
            return tick.complain("CharacterBody", "put it on a rigid body of type Kinematic Position Based");
        }
        // The engine works on every kinematic body in every tick, and on no static one.
        let rests = tick.sleeps_next() && is_at_root && self.is_teleported_exactly(&tick.scene.graph, tick.node);
        if rests || is_static {
            set_static(tick, is_static, rests);
        }
        let body = &mut tick.scene.graph[tick.node.to_variant::<RigidBody>()];
        if body.body_type() != RigidBodyType::Static {
            body.set_next_kinematic_position(Isometry3::from_parts(position.into(), rotation));
        }
    }

    /// The engine drops the shortest teleports and misreads some rotations. Only a kinematic target makes those good.
    #[inline(never)]
    fn is_teleported_exactly(&self, graph: &Graph, node: Handle<Node>) -> bool {
        let (before, now) = (self.memory.before, self.memory.now);
        let is_still = (before.position, before.yaw, before.frame) == (now.position, now.yaw, now.frame);
        (is_still || (now.position - before.position).amax() > LEAST_TELEPORT)
            && colliders(graph, node).all(|it| self.is_same_at_any_yaw(graph, it) || !is_misplaced(graph, it))
    }

    /// A yaw short of a half turn may be misread, but only as another yaw.
    fn is_same_at_any_yaw(&self, graph: &Graph, collider: &Collider) -> bool {
        let is_upright = self.frame() == Quat::identity() && self.yaw().abs() < NEARLY_HALF_TURN;
        is_upright
            && collider.handle() == *self.collider
            && self.center.xz() == Vec2::zeros()
            && **collider.local_transform().rotation() == Quat::identity()
            && **graph[collider.parent()].local_transform().scale() == Vec3::repeat(1.0)
    }
}
