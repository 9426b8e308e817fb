//! Lights, in the engine's units.

use glam::Vec3;
use std::f32::consts::PI;

/// The power of a Blender lamp that is taken for an ordinary one.
pub const ORDINARY_WATTS: f32 = 100.0;

/// A light, which shines along its object's -Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Linear.
    pub color: [f32; 3],
    /// Fyrox's, where about 1 is an ordinary lamp or sun.
    pub intensity: f32,
    /// In metres. It means nothing for a sun.
    pub range: f32,
}

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// One way, everywhere.
    Sun,
    /// Every way from a point.
    Point,
    /// In a cone.
    Spot {
        /// The full angle of the cone that is evenly lit, in radians.
        inner: f32,
        /// The full angle of the cone outside which there is no light.
        outer: f32,
    },
}

/// Unlike `clamp`, it makes a number of what is none.
fn within(value: f32, min: f32, max: f32) -> f32 {
    value.max(min).min(max)
}

impl Light {
    /// `power` is as Blender shows it: a lamp's watts, or a sun's strength.
    pub(crate) fn new(kind: LightKind, color: Vec3, power: f32, range: Option<f32>) -> Self {
        // The engine's lamps fade evenly over their range, so most of the power goes into that.
        let intensity = match kind {
            _ if power <= 0.0 => 0.0,
            LightKind::Sun => within(power.sqrt(), 0.1, 2.0),
            _ => within((power / ORDINARY_WATTS).powf(0.25), 0.5, 2.0),
        };
        let range = range.filter(|range| *range > 0.0).unwrap_or(within(power.sqrt(), 5.0, 30.0)).min(1000.0);
        let kind = match kind {
            LightKind::Spot { inner, outer } => {
                let outer = within(outer, 0.02, PI - 0.02);
                LightKind::Spot { inner: within(inner, 0.0, outer), outer }
            }
            other => other,
        };
        let color = (color / color.max_element().max(1.0)).to_array().map(|level| within(level, 0.0, 1.0));
        Self { kind, color, intensity, range }
    }
}
