use crate::state::Id;
use serde::{Deserialize, Serialize};

/// Has something done once in several ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Throttle {
    /// Seconds since it was last done, and from then until the next time.
    pub waited: f32,
    pub span: f32,
}

impl Throttle {
    /// One that is due within `interval` seconds, and after one step of `dt` at the soonest.
    /// Nodes differ a little by their ids, so that those spawned together do not all come due together.
    pub fn new(interval: f32, dt: f32, id: Id) -> Self {
        let interval = interval * (1.0 - (id.to_bits() % 7) as f32 / 28.0);
        Self { waited: 0.0, span: (interval / dt).ceil().max(1.0) * dt }
    }

    /// Whether it is not yet due after the coming `dt`.
    pub fn skips(&self, dt: f32) -> bool {
        self.waited + dt < self.span - dt / 2.0
    }

    /// Returns the seconds since it was last done, if it is due.
    pub fn advance(&mut self, dt: f32) -> Option<f32> {
        let is_due = !self.skips(dt);
        self.waited += dt;
        is_due.then(|| std::mem::take(&mut self.waited))
    }

    /// For a frame `blend` of the way through a tick of `dt`: how far it lies between the last two times, and the
    /// seconds between those.
    pub fn stretch(&self, blend: f32, dt: f32) -> (f32, f32) {
        if dt > 0.0 && self.span > dt * 1.5 {
            (((self.waited + blend * dt) / self.span).min(1.0), self.span)
        } else {
            (blend, dt)
        }
    }
}
