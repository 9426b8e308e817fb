//! Turns scrolling into notches.

use super::control::Button;

/// Smooth scrolling that pauses for this many seconds has ended.
const GESTURE_GAP: f32 = 0.15;
/// How far a trackpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;
/// A browser gives a notch as 4 to 120 pixels, and less when the page is zoomed. A swipe begins with 1 or 2.
const SMALLEST_NOTCH: f32 = 2.5;
/// How far from a whole number of notches a wheel's travel can be.
const ROUNDING: f32 = 0.01;

#[derive(Default)]
pub(super) struct Wheel {
    travel: f32,
    /// Seconds until a swipe on a trackpad counts as over.
    gesture_left: f32,
    has_stepped: bool,
    /// The pixels in a notch, for as long as all of a gesture has come in whole notches.
    notch: Option<f32>,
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
        Some(self.step())
    }

    /// As `turn`, where a wheel and a trackpad both give pixels. A wheel's come in equal steps.
    pub fn scroll(&mut self, pixels: f32, scrolling: bool) -> Option<Button> {
        let size = pixels.abs();
        if size == 0.0 {
            return None;
        }
        let notch = if self.gesture_left > 0.0 { self.notch } else { Some(size) };
        // A slow frame makes one event of several notches.
        let is_even = |notch: &f32| {
            let count = notch.max(size) / notch.min(size);
            size >= SMALLEST_NOTCH && (count - count.round()).abs() < ROUNDING
        };
        self.notch = notch.filter(is_even).map(|notch| notch.min(size));
        self.gesture_left = GESTURE_GAP;
        if self.notch.is_none() {
            return self.turn(pixels / PIXELS_PER_NOTCH, scrolling);
        }
        self.travel = pixels;
        Some(self.step())
    }

    fn step(&mut self) -> Button {
        self.has_stepped = self.gesture_left > 0.0;
        if std::mem::take(&mut self.travel) > 0.0 {
            Button::WheelUp
        } else {
            Button::WheelDown
        }
    }

    pub fn wait(&mut self, dt: f32) {
        self.gesture_left -= dt;
        if self.gesture_left <= 0.0 && std::mem::take(&mut self.has_stepped) {
            self.travel = 0.0;
        }
    }
}
