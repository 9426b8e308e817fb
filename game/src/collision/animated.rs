//! Mends an engine fault in platforms that an animation moves.
//!
//! The engine updates nodes in the order of its pool, and a kinematic body takes back its pose from
//! physics. So one that comes after its animation player never moves.

use crate::prelude::*;
use fyrox::scene::{
    animation::{absm::AnimationBlendingStateMachine, AnimationPlayer, AnimationPose, BoundValueCollectionExt},
    rigidbody::{RigidBody, RigidBodyType},
};

/// Each such body, after the animation player or state machine that moves it.
#[derive(Default)]
pub(super) struct Animated(Vec<[Handle<Node>; 2]>);

fn is_kinematic(graph: &Graph, body: Handle<Node>) -> bool {
    let kind = graph.try_get_of_type::<RigidBody>(body).map(RigidBody::body_type);
    matches!(kind, Ok(RigidBodyType::KinematicPositionBased | RigidBodyType::KinematicVelocityBased))
}

/// What a node applied in the engine's last update.
fn applied_poses(node: &Node) -> Vec<&AnimationPose> {
    let player = node.cast::<AnimationPlayer>().filter(|player| player.is_auto_apply());
    let clips = player.into_iter().flat_map(|player| player.animations().iter()).filter(|clip| clip.is_enabled());
    let machine = node.cast::<AnimationBlendingStateMachine>().map(|it| it.machine().pose());
    clips.map(|clip| clip.pose()).chain(machine).filter(|_| node.is_globally_enabled()).collect()
}

impl Animated {
    pub fn notice(&mut self, graph: &Graph, node: Handle<Node>) {
        let machine = graph.try_get_of_type::<AnimationBlendingStateMachine>(node);
        let player = machine.map_or(node, |machine| machine.animation_player().to_base());
        let Ok(player) = graph.try_get_of_type::<AnimationPlayer>(player) else { return };
        for body in player.animations().iter().flat_map(|clip| clip.track_bindings().values()).map(|it| it.target()) {
            if body.index() > node.index() && is_kinematic(graph, body) && !self.0.contains(&[node, body]) {
                self.0.push([node, body]);
            }
        }
    }

    /// Call it before any script has run.
    pub fn mend(&mut self, graph: &mut Graph) {
        self.0.retain(|pair| pair.iter().all(|node| graph.is_valid_handle(*node)));
        for &[mover, body] in &self.0 {
            let poses = applied_poses(&graph[mover]).into_iter().filter_map(|pose| pose.poses().get(&body));
            for values in poses.map(|pose| pose.values.clone()).collect::<Vec<_>>() {
                values.apply(&mut graph[body]);
            }
        }
    }
}
