//! Settings, made safe and put in the form that the stages use.

use super::tolerances::{MAX_LEG_LENGTH, SKIN};
use crate::geometry::{one_way::Lander, Capsule};
use crate::Settings;
use parry3d::glamx::Vec3A;

/// Degrees allowed beyond the slope limit, so that a ramp built at the limit is walkable.
const SLOPE_GRACE: f32 = 0.1;
/// The steepest descent, as height over distance, that a walk follows whatever the slope limit.
const MAX_SNAP_GRADIENT: f32 = 3.0;
/// As a share of the height.
const MAX_PUSH: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Body {
    /// With its skin, and with its feet at the origin.
    pub capsule: Capsule,
    /// Without the skin.
    pub radius: f32,
    pub step: f32,
    /// The least Y of a walkable normal.
    pub walkable: f32,
    /// The height that a walkable slope can gain or lose over a metre.
    pub gradient: f32,
    /// One on each axis that the character may move along, otherwise zero.
    pub freedom: Vec3A,
}

impl Body {
    pub fn new(settings: &Settings) -> Self {
        let default = Settings::default();
        let within = |value: f32, default: f32, min: f32, max: f32| {
            let value = if value.is_nan() { default } else { value };
            value.clamp(min, max)
        };
        let radius = within(settings.radius, default.radius, 0.01, 100.0);
        let height = within(settings.height, default.height, 2.0 * radius, 1000.0);
        let slope = within(settings.slope_limit, default.slope_limit, 0.0, 85.0);
        let (sine, cosine) = (slope + SLOPE_GRACE).to_radians().sin_cos();
        Self {
            capsule: Capsule { base: Vec3A::Y * radius, length: height - 2.0 * radius, radius: radius + SKIN },
            radius,
            step: within(settings.step_offset, default.step_offset, 0.0, height),
            walkable: cosine,
            gradient: (sine / cosine).min(MAX_SNAP_GRADIENT),
            freedom: Vec3A::new(1.0, 1.0, if settings.lock_z { 0.0 } else { 1.0 }),
        }
    }

    pub fn lander(&self, carried: Vec3A, is_on_one: bool) -> Lander {
        Lander { capsule: self.capsule.moved(carried), carried, walkable: self.walkable, is_on_one }
    }

    /// The furthest that one move may push the capsule out of overlaps.
    pub fn max_push(&self) -> f32 {
        ((self.capsule.length + 2.0 * self.radius) * MAX_PUSH).min(MAX_LEG_LENGTH)
    }

    /// How far below itself a walk looks for the ground after going `distance`.
    pub fn snap(&self, distance: f32) -> f32 {
        self.step + distance * self.gradient + 4.0 * SKIN
    }
}
