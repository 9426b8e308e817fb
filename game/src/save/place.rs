use crate::{prelude::*, support::nodes::blend};
use fyrox::{
    core::algebra::Isometry3,
    scene::rigidbody::{RigidBody, RigidBodyType},
};

/// A node's pose in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
    /// The linear and angular velocity of a body that moves by them.
    pub velocity: Option<[Vec3; 2]>,
}

impl Place {
    pub fn of(node: &Node) -> Self {
        let is_free = |kind| matches!(kind, RigidBodyType::Dynamic | RigidBodyType::KinematicVelocityBased);
        let body = node.cast::<RigidBody>().filter(|body| is_free(body.body_type()));
        let (local, velocity) = (node.local_transform(), body.map(|body| [body.lin_vel(), body.ang_vel()]));
        Self { position: **local.position(), rotation: **local.rotation(), velocity }
    }

    pub fn apply(self, graph: &mut Graph, node: Handle<Node>) {
        if Self::of(&graph[node]) == self {
            return;
        }
        graph[node].local_transform_mut().set_position(self.position).set_rotation(self.rotation);
        let pose = Isometry3::from_parts(graph.world_position(node).into(), graph.world_rotation(node));
        let Some(body) = graph[node].cast_mut::<RigidBody>() else { return };
        if let Some([linear, angular]) = self.velocity {
            body.set_lin_vel(linear);
            body.set_ang_vel(angular);
            body.wake_up();
        } else if body.body_type() == RigidBodyType::KinematicPositionBased {
            // Or the engine would go on to the target that it was last given.
            body.set_next_kinematic_position(pose);
        }
    }

    /// A share of the way to another, from 0 to 1.
    pub fn toward(self, other: Self, share: f32) -> Self {
        if share >= 1.0 || self == other {
            return other;
        }
        let velocity = self.velocity.zip(other.velocity).map(|(a, b)| [0, 1].map(|at| a[at].lerp(&b[at], share)));
        Self {
            position: self.position.lerp(&other.position, share),
            rotation: blend(self.rotation, other.rotation, share),
            velocity,
        }
    }

    /// Whether the engine can bear it.
    pub(crate) fn is_sane(&self) -> bool {
        let size = self.velocity.iter().flatten().chain([&self.position]).map(|vector| vector.norm()).sum::<f32>();
        size < 1e7 && (self.rotation.coords.norm() - 1.0).abs() < 0.01
    }
}
