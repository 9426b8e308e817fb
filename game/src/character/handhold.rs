use crate::prelude::*;

/// A line that hands hold on to, in the world: an edge, or the middle of a ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Handhold {
    /// A point on the line, near the body.
    pub point: Vec3,
    /// The way that the line runs, and the way from it toward the body.
    pub along: Vec3,
    pub normal: Vec3,
    /// How far along the line `point` is, in metres. Hands stay put while this changes, and then catch up.
    pub travel: f32,
    /// Rungs lie at each multiple of this along the line, up to `last_rung`. An edge has 0.
    pub rung_spacing: f32,
    pub last_rung: f32,
    /// How firmly it is held, from 0 to 1.
    pub weight: f32,
}

impl Handhold {
    pub fn new(point: Vec3, along: Vec3, normal: Vec3) -> Self {
        Self { point, along, normal, travel: 0.0, rung_spacing: 0.0, last_rung: f32::MAX, weight: 1.0 }
    }

    pub fn is_edge(&self) -> bool {
        self.rung_spacing == 0.0
    }
}
