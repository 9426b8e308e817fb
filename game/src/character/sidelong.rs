//! Swings a rig's picture round to one side of its view. It is only for show: aim and the stick keep the view.

use super::viewpoint::Lens;
use crate::{
    prelude::*,
    support::smoothing::{closing, lerp},
};

/// A smaller swing than this, in degrees, is none.
const UNSEEN: f32 = 0.01;
/// It swings back this many times as slowly, so that a last blow is still seen from the side.
const RETURN_SLOWDOWN: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sidelong {
    /// Degrees, for the coming tick.
    pub wanted: f32,
    /// In the last two ticks: its degrees, and the shares of the shoulder offset and the boom that walls have taken.
    angles: [f32; 2],
    squeezes: [Vec2; 2],
    /// None while it is not swung.
    pub lens: Option<Lens>,
}

impl Sidelong {
    /// Returns this tick's degrees, if there are any, and the squeeze to go on from. `usual` is that of the view's boom.
    pub fn advance(&mut self, usual: Vec2, [swing_time, ease_out_time]: [f32; 2], dt: f32) -> Option<(f32, &mut Vec2)> {
        let last = if self.lens.take().is_some() { self.squeezes[1] } else { usual };
        let swing_time = if self.wanted == 0.0 { swing_time * RETURN_SLOWDOWN } else { swing_time };
        let angle = lerp(self.angles[1], std::mem::take(&mut self.wanted), closing(swing_time, dt));
        self.angles = [self.angles[1], if angle.abs() > UNSEEN { angle } else { 0.0 }];
        self.squeezes = [last, last * (1.0 - closing(ease_out_time, dt))];
        (self.angles[1] != 0.0).then_some((angle, &mut self.squeezes[1]))
    }

    /// Its degrees and its squeeze, a share of the way between the last two ticks.
    pub fn between(&self, share: f32) -> Option<(f32, Vec2)> {
        let [before, now] = self.squeezes;
        self.lens.map(|_| (lerp(self.angles[0], self.angles[1], share), before.lerp(&now, share)))
    }
}
