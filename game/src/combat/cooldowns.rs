use crate::{prelude::*, smoothing::ROUNDING};

/// The seconds until each weapon may be used again.
#[derive(Default)]
pub(super) struct Cooldowns(Vec<(Handle<Node>, f32)>);

impl Cooldowns {
    /// A wait that runs out keeps its overshoot for one tick, so that held fire suits any tick rate.
    pub fn advance(&mut self, dt: f32) {
        self.0.retain(|(_, left)| *left > ROUNDING);
        self.0.iter_mut().for_each(|(_, left)| *left -= dt);
    }

    pub fn is_ready(&self, weapon: Handle<Node>) -> bool {
        self.0.iter().all(|(waiting, left)| *waiting != weapon || *left <= ROUNDING)
    }

    pub fn extend(&mut self, weapon: Handle<Node>, seconds: f32) {
        let seconds = seconds.max(2.0 * ROUNDING);
        match self.0.iter_mut().find(|(waiting, _)| *waiting == weapon) {
            Some((_, left)) => *left += seconds,
            None => self.0.push((weapon, seconds)),
        }
    }
}
