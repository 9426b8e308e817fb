//! How the horizontal velocity closes on what the stick asks for.

use crate::{
    prelude::*,
    support::smoothing::{closing, spring, INSTANT},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Within this many metres a second, a speed counts as reached.
const LOCK: f32 = 0.1;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4111")]
#[non_exhaustive]
pub enum SpeedProfile {
    /// A critically damped spring: soft at both ends.
    #[default]
    Damped,
    /// Closes on the target at a fixed rate: a sharp start and a soft arrival.
    Rate,
    /// Starts at the walk speed and rises to the run speed while the stick is held.
    Ramp,
}

/// A velocity over one tick. The body moves by the mean, so distances suit any tick rate.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub mean: Vec3,
    pub end: Vec3,
}

/// `lead` is how far the spring is already bound to carry the velocity. It is kept in place of an
/// acceleration, which a change of `smooth_time`, as on leaving the ground, would turn into free speed.
pub(super) fn damped(velocity: Vec3, lead: &mut Vec3, target: Vec3, smooth_time: f32, dt: f32) -> Course {
    let half_time = smooth_time.max(INSTANT) / 2.0;
    let step = spring(velocity - target, *lead / half_time, smooth_time, dt);
    *lead = step.rate * half_time;
    Course { mean: target + step.mean_gap, end: target + step.gap }
}

pub(super) fn rate(velocity: Vec3, target: Vec3, per_second: f32, dt: f32) -> Course {
    let gap = velocity - target;
    let closed = closing(1.0 / per_second, dt);
    let left = gap * (1.0 - closed);
    Course {
        mean: target + gap * (closed / (per_second * dt)),
        end: if left.norm() <= LOCK { target } else { target + left },
    }
}

/// Builds on the speed really held along `heading`, so that a wall starts the ramp again.
/// It has no say over a character that is thrown backwards, or faster than the ramp goes.
pub(super) fn ramp(
    velocity: Vec3,
    heading: Vec3,
    min_speed: f32,
    max_speed: f32,
    ramp_time: f32,
    dt: f32,
) -> Option<Course> {
    let (direction, push) = (heading.try_normalize(f32::EPSILON)?, heading.norm());
    let (min_speed, max_speed) = (min_speed * push, max_speed.max(min_speed) * push);
    let start =
        Some(velocity.dot(&direction)).filter(|along| (-LOCK..=max_speed + LOCK).contains(along))?.max(min_speed);
    let end = (start + (max_speed - min_speed) * dt / ramp_time.max(dt)).min(max_speed);
    Some(Course { mean: direction * (start + end) / 2.0, end: direction * end })
}
