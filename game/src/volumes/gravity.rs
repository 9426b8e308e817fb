use super::{regions::Volumes, volume::Volume};
use crate::prelude::*;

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

staged_script!(GravityVolume);
