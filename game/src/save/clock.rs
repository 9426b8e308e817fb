use crate::prelude::*;

/// The seconds that the game has run.
#[derive(Default)]
pub(super) struct Clock(pub f64);

impl SceneState for Clock {
    const SYSTEMS: &'static [System] = &[(Stage::Last, |tick| tick.store.get_mut::<Self>().0 += f64::from(tick.dt))];
    const SAVED_AS: Option<&'static str> = Some("surefoot.clock");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.0.visit("Seconds", visitor)
    }

    fn outlives_scene(&mut self) -> bool {
        true
    }
}
