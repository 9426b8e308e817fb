use crate::{prelude::*, support::smoothing::ROUNDING};

/// The seconds until each weapon may be used again.
#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct Cooldowns(Vec<Wait>);

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Wait {
    weapon: Handle<Node>,
    left: f32,
}

impl Cooldowns {
    /// A wait that runs out keeps its overshoot for one tick, so that held fire suits any tick rate.
    pub fn advance(&mut self, dt: f32) {
        self.0.retain(|wait| wait.left > ROUNDING);
        self.0.iter_mut().for_each(|wait| wait.left -= dt);
    }

    pub fn is_ready(&self, weapon: Handle<Node>) -> bool {
        self.0.iter().all(|wait| wait.weapon != weapon || wait.left <= ROUNDING)
    }

    pub fn extend(&mut self, weapon: Handle<Node>, seconds: f32) {
        let seconds = seconds.max(2.0 * ROUNDING);
        match self.0.iter_mut().find(|wait| wait.weapon == weapon) {
            Some(wait) => wait.left += seconds,
            None => self.0.push(Wait { weapon, left: seconds }),
        }
    }
}

/// A press that came a little before it could act.
#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct EarlyPress(f32);

impl EarlyPress {
    /// How long one is remembered, in seconds.
    const PATIENCE: f32 = 0.2;

    /// Returns whether one waits.
    pub fn advance(&mut self, pressed: bool, dt: f32) -> bool {
        self.keep_for(Self::PATIENCE, pressed, dt)
    }

    /// The same, with a patience of its own.
    pub fn keep_for(&mut self, seconds: f32, pressed: bool, dt: f32) -> bool {
        self.0 = if pressed { seconds } else { (self.0 - dt).max(0.0) };
        self.0 > 0.0
    }

    pub fn forget(&mut self) {
        self.0 = 0.0;
    }
}
