//! Turns scrolling into notches.

use super::control::Button;

/// Smooth scrolling that pauses for this many seconds has ended.
const GESTURE_GAP: f32 = 0.15;

#[derive(Default)]
pub(super) struct Wheel {
    travel: f32,
    /// Seconds until a swipe on a trackpad counts as over.
    gesture_left: f32,
    has_stepped: bool,
}

impl Wheel {
    /// A wheel steps at each notch. A swipe, which comes in fractions and coasts on, steps once
    /// unless it is `scrolling` through a list.
    pub fn turn(&mut self, notches: f32, scrolling: bool) -> Option<Button> {
        if notches.fract() != 0.0 || self.gesture_left > 0.0 {
            self.gesture_left = GESTURE_GAP;
        }
        self.travel += notches;
        if self.travel.abs() < 1.0 || self.has_stepped && !scrolling {
            return None;
        }
        self.has_stepped = self.gesture_left > 0.0;
        Some(if std::mem::take(&mut self.travel) > 0.0 { Button::WheelUp } else { Button::WheelDown })
    }

    pub fn wait(&mut self, dt: f32) {
        self.gesture_left -= dt;
        if self.gesture_left <= 0.0 && std::mem::take(&mut self.has_stepped) {
            self.travel = 0.0;
        }
    }
}
