//! Who a navmesh is for.

use serde::{Deserialize, Serialize};

/// The body that a navmesh is baked for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    /// How far routes keep from walls and drops.
    pub radius: f32,
    /// The lowest roof that routes pass under.
    pub height: f32,
    /// The highest ledge that routes cross, up or down.
    pub step_offset: f32,
    /// The steepest slope that routes use, in degrees.
    pub slope_limit: f32,
}

impl Agent {
    pub(crate) fn check(&self) -> Result<(), String> {
        let sizes = 0.01..=100.0;
        if !sizes.contains(&self.radius) || !sizes.contains(&self.height) {
            Err("The radius and height of a walker must be between 0.01 and 100 metres.".into())
        } else if !(0.0..=self.height).contains(&self.step_offset) {
            Err("The step offset of a walker must be between zero and its height.".into())
        } else if !(0.0..=90.0).contains(&self.slope_limit) {
            Err("The slope limit of a walker must be between 0 and 90 degrees.".into())
        } else {
            Ok(())
        }
    }
}
