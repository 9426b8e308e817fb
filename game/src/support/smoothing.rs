//! Smoothing that is exact for any time step, so nothing depends on the tick rate.

use std::ops::{Add, Mul, Sub};

/// Summed tick lengths miss a round time by about this much.
pub const ROUNDING: f32 = 1e-4;
/// Stands in for a time of zero, which means "at once".
pub const INSTANT: f32 = 1e-5;

/// The share of a gap that closes in `dt` when it shrinks by e every `time` seconds.
pub fn closing(time: f32, dt: f32) -> f32 {
    1.0 - (-dt / time.max(INSTANT)).exp()
}

/// Moves `value` toward `target` by at most `max_change`.
pub fn toward(value: f32, target: f32, max_change: f32) -> f32 {
    if (target - value).abs() <= max_change {
        target
    } else {
        value + max_change.copysign(target - value)
    }
}

/// Moves a 0-to-1 blend toward on or off so that the whole way takes `time` seconds.
pub fn fade(value: f32, on: bool, time: f32, dt: f32) -> f32 {
    toward(value, f32::from(on), dt / time.max(INSTANT))
}

/// Rounds off both ends of a 0-to-1 blend.
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// The same angle within ±180 degrees. One already there is returned bit for bit.
pub fn wrap_degrees(angle: f32) -> f32 {
    if angle.abs() <= 180.0 {
        angle
    } else {
        (angle + 180.0).rem_euclid(360.0) - 180.0
    }
}

/// One step of a critically damped spring.
pub struct Spring<T> {
    /// The distance from the target at the end of the step.
    pub gap: T,
    /// The mean distance over the step.
    pub mean_gap: T,
    pub rate: T,
}

pub fn spring<T>(gap: T, rate: T, smooth_time: f32, dt: f32) -> Spring<T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let omega = 2.0 / smooth_time.max(INSTANT);
    let x = omega * dt;
    let decay = (-x).exp();
    let mean_decay = -(-x).exp_m1() / x;
    let drift = rate + gap * omega;
    Spring {
        gap: (gap + drift * dt) * decay,
        mean_gap: gap * mean_decay + drift * ((mean_decay - decay) / omega),
        rate: (rate - drift * x) * decay,
    }
}
