//! Turns the engine's updates into ticks of one length.

/// An update that is always longer than this many seconds is split evenly.
const LONGEST_STEP: f32 = 0.05;
/// After a longer hitch than this many ticks, the rest of it is dropped.
const MAX_STEPS: f32 = 64.0;

#[derive(Default)]
pub(super) struct Pace {
    /// The engine's usual update and its last one, in seconds.
    usual: Option<f32>,
    last: f32,
    /// What hitches have left over, or have been rounded up by.
    lag: f32,
}

impl Pace {
    /// How many ticks an update of `dt` seconds has, and their length.
    pub fn steps(&mut self, dt: f32) -> (u32, f32) {
        if dt <= f32::EPSILON {
            return (0, 0.0);
        }
        // A hitch is longer than the usual update, and does not come twice alike. Anything else is a new rate.
        let is_repeated = std::mem::replace(&mut self.last, dt) == dt;
        let usual = self.usual.filter(|usual| dt > *usual && !is_repeated).unwrap_or(dt);
        self.usual = Some(usual);
        let parts = (usual / LONGEST_STEP).ceil();
        let step = usual / parts;
        if dt == usual {
            return (parts.min(MAX_STEPS) as u32, step);
        }
        let steps = ((dt + self.lag) / step).round().max(1.0);
        self.lag += dt - steps * step;
        (steps.min(MAX_STEPS) as u32, step)
    }
}
