//! Tells the second click of a double click from a new one.

use crate::prelude::*;

/// The most seconds between the two clicks.
const INTERVAL: f32 = 0.5;
/// The furthest apart that they are, in pixels at a ratio of 1. A finger is less exact than a mouse.
const REACH: f32 = 20.0;

/// The last click that was meant for a menu.
#[derive(Default)]
pub(super) struct Clicks {
    place: Vec2,
    time_left: f32,
}

impl Clicks {
    /// Returns whether a click here doubles the last one, and forgets that.
    pub fn take_double(&mut self, place: Vec2) -> bool {
        std::mem::take(&mut self.time_left) > 0.0 && place.metric_distance(&self.place) < REACH
    }

    /// Remembers a click, and returns whether it doubles the last one.
    pub fn add(&mut self, place: Vec2) -> bool {
        let is_double = self.take_double(place);
        *self = Self { place, time_left: INTERVAL };
        is_double
    }

    pub fn wait(&mut self, dt: f32) {
        self.time_left -= dt;
    }
}
