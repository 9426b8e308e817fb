use super::{regions::Volumes, volume::Volume};
use crate::prelude::*;

/// A box that is climbed on either of its broad faces. Pieces that meet end to end are one ladder.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4200")]
#[visit(optional)]
#[non_exhaustive]
pub struct Ladder {
    /// The box round the rungs. Its Y runs up the ladder, and its thinner side is the one from front to back.
    pub volume: Volume,
    /// From one rung to the next, in metres, before the node's scale. The first is half of this above the bottom.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.01)]
    pub rung_spacing: Setting<f32>,
    /// Played on taking hold, and at every other rung.
    pub rung_sound: SoundSetting,
}

impl Default for Ladder {
    fn default() -> Self {
        Self {
            volume: Volume::new(Vec3::new(0.8, 2.4, 0.2), Vec3::y() * 1.2),
            rung_spacing: 0.3.into(),
            rung_sound: None.into(),
        }
    }
}

impl Staged for Ladder {
    const STAGE: Stage = Stage::Control;

    fn tick(&mut self, tick: &mut Tick) {
        let region = self.volume.region(&tick.scene.graph, tick.node);
        tick.store.get_mut::<Volumes>().ladders.push(region);
    }
}

staged_script!(Ladder);
