use super::{registry::Volumes, volume::Volume};
use crate::{collision::Collision, prelude::*};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

/// Inside it, up for characters, projectiles and dynamic bodies is this node's +Y, or away from a point.
/// Of several, the smallest counts.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4201")]
#[visit(optional)]
#[non_exhaustive]
pub struct GravityVolume {
    /// Where it holds.
    pub volume: Volume,
    /// On, it is a ball as wide as the volume's longest side, and pulls toward its middle, as a planet does.
    pub toward_center: Setting<bool>,
}

impl Default for GravityVolume {
    fn default() -> Self {
        Self { volume: Volume::new(Vec3::repeat(10.0), Vec3::zeros()), toward_center: false.into() }
    }
}

impl Staged for GravityVolume {
    const STAGE: Stage = Stage::Control;

    fn tick(&mut self, tick: &mut Tick) {
        let region = self.volume.region(&tick.scene.graph, tick.node);
        tick.store.get_mut::<Volumes>().gravities.push((region, *self.toward_center));
    }
}

/// The engine has one gravity, so a dynamic body in a volume gets a force that makes up the difference.
pub(super) fn pull_loose_bodies(tick: &mut Tick) {
    let Some(volumes) = tick.store.get::<Volumes>().filter(|it| !it.gravities.is_empty()) else { return };
    let graph = &mut tick.scene.graph;
    let bodies = graph.linear_iter().filter(|node| node.is_rigid_body()).filter_map(|node| node.cast::<RigidBody>());
    let pulls: Vec<_> = bodies
        .filter(|body| body.body_type() == RigidBodyType::Dynamic && body.is_globally_enabled())
        .map(|body| (body.handle(), volumes.pull_at(graph, body.global_position()) - *graph.physics.gravity))
        .filter(|(_, pull)| *pull != Vec3::zeros())
        .collect();
    for (node, pull) in pulls {
        let mass = tick.store.get_mut::<Collision>().mass(graph, node);
        let body = &mut graph[node.to_variant::<RigidBody>()];
        let force = pull * mass * body.gravity_scale();
        body.apply_force(force * (tick.dt / tick.physics_dt));
    }
}

staged_script!(GravityVolume);
