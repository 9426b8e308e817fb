use crate::{platform, prelude::*};
use std::hash::{BuildHasher, RandomState};

/// One game from its start, through its changes of scene and its saves. Restarting or choosing a level begins another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playthrough {
    pub id: u64,
    pub seconds: f64,
}

impl Default for Playthrough {
    fn default() -> Self {
        Self { id: RandomState::new().hash_one(platform::date()), seconds: 0.0 }
    }
}

impl Playthrough {
    pub fn of(scene: &mut Scene) -> &mut Self {
        Conductor::of(scene).store_mut().get_mut()
    }

    /// Whether this is the same game as `other`, and no earlier in it.
    pub fn follows(&self, other: &Self) -> bool {
        self.id == other.id && self.seconds >= other.seconds
    }
}

impl SceneState for Playthrough {
    // This stage stops in a pause.
    const SYSTEMS: &'static [System] =
        &[(Stage::Rules, |tick| tick.store.get_mut::<Self>().seconds += f64::from(tick.dt))];
}
