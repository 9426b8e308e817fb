use crate::{collision::Collision, prelude::*};

/// Makes the colliders at and under this node solid only to feet that come from above.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4202")]
#[visit(optional)]
#[non_exhaustive]
pub struct OneWayFloor {}

impl Staged for OneWayFloor {
    const STAGE: Stage = Stage::Platform;

    fn tick(&mut self, tick: &mut Tick) {
        tick.store.get_mut::<Collision>().floors().one_way.insert(tick.node);
    }
}

staged_script!(OneWayFloor);

impl Tick<'_> {
    /// Whether a collider belongs to a `OneWayFloor`.
    pub fn is_one_way(&mut self, collider: Handle<Node>) -> bool {
        self.store.get_mut::<Collision>().floors().is_one_way(&self.scene.graph, collider)
    }
}

/// Makes the colliders at and under this node ice, or a conveyor belt.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4203")]
#[visit(optional)]
#[non_exhaustive]
pub struct Traction {
    /// How quickly a character speeds up and slows down here, as a share of the usual. Ice is 0.1.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
    pub grip: Setting<f32>,
    /// How fast the surface runs along this node's own axes, in metres a second.
    #[reflect(min_value = -50.0, max_value = 50.0, step = 0.5)]
    pub belt: Setting<Vec3>,
}

impl Default for Traction {
    fn default() -> Self {
        Self { grip: 1.0.into(), belt: Vec3::zeros().into() }
    }
}

impl Staged for Traction {
    const STAGE: Stage = Stage::Control;

    fn tick(&mut self, tick: &mut Tick) {
        let belt = tick.scene.graph.world_rotation(tick.node) * *self.belt;
        tick.store.get_mut::<Collision>().floors().tractions.insert(tick.node, (*self.grip, belt));
    }
}

staged_script!(Traction);
