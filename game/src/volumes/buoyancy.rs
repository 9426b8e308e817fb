use super::{regions::Volumes, volume::Volume, water::Water};
use crate::{
    collision::{reach, Collision},
    prelude::*,
};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

/// The water lifts four points of the underside, this share of the way out to its corners.
const SPREAD: f32 = 0.7;
/// The share of its speed through the water that it loses in a second, as a rate.
const DRAG: f32 = 6.0;
/// A stiffer lift than this many radians in a step of the engine's would shake.
const STIFFEST: f32 = 0.5;

/// Floats a dynamic rigid body in `Water`, as a raft.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4205")]
#[visit(optional)]
#[non_exhaustive]
pub struct Buoyancy {
    /// The hull.
    pub volume: Volume,
    /// The share of the hull's height that is under water at rest.
    #[reflect(min_value = 0.05, max_value = 0.95, step = 0.05)]
    pub draught: Setting<f32>,
    /// Of its colliders. A lift from farther out would have more leverage than the body has inertia, and spin it.
    #[visit(skip)]
    #[reflect(hidden)]
    reach: Runtime<Option<f32>>,
}

impl Default for Buoyancy {
    fn default() -> Self {
        Self {
            volume: Volume::new(Vec3::new(3.0, 0.4, 3.0), Vec3::zeros()),
            draught: 0.4.into(),
            reach: Default::default(),
        }
    }
}

impl Staged for Buoyancy {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        let hull = self.volume.region(graph, tick.node);
        let body =
            graph.try_get_of_type::<RigidBody>(tick.node).ok().filter(|it| it.body_type() == RigidBodyType::Dynamic);
        let Some((velocity, spin)) = body.map(|body| (body.lin_vel(), body.ang_vel())) else {
            return tick.complain("Buoyancy", "nothing floats; put it on a rigid body of type Dynamic");
        };
        let mass = tick.store.get_mut::<Collision>().mass(graph, tick.node);
        let Some(volumes) = tick.store.get::<Volumes>() else { return };
        let gravity = volumes.pull_at(graph, hull.center);
        let Some(up) = (-gravity).try_normalize(1e-3) else { return };
        *self.reach = self.reach.or_else(|| reach(graph, tick.node));
        let height = 2.0 * hull.half_size.y;
        let at_rest = (height * *self.draught).max(gravity.norm() * (tick.physics_dt / STIFFEST).powi(2));
        for (x, z) in [(-SPREAD, -SPREAD), (-SPREAD, SPREAD), (SPREAD, -SPREAD), (SPREAD, SPREAD)] {
            let arm = hull.rotation * hull.half_size.component_mul(&Vec3::new(x, 0.0, z));
            let arm = self.reach.map_or(arm, |reach| arm.cap_magnitude(reach));
            let Some(wet) = volumes.water_at(hull.center + arm - up * height / 2.0, up, height) else { continue };
            let flow = graph.script(wet.water).map_or(Vec3::zeros(), |water: &Water| water.flow(graph, wet.water));
            let lift = (wet.depth / at_rest).min(1.0 / *self.draught);
            let drag = (flow - velocity - spin.cross(&arm)) * (DRAG * lift.min(1.0)).min(STIFFEST / tick.physics_dt);
            if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(tick.node) {
                body.wake_up();
                let force = (drag - gravity * lift) * mass / 4.0;
                body.apply_force_at_point(force * (tick.dt / tick.physics_dt), hull.center + arm);
            }
        }
    }
}

staged_script!(Buoyancy);
