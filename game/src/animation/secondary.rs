use crate::prelude::*;

/// What the animator adds to the clips to give a character weight. It changes nothing of how the body moves.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct SecondaryMotion {
    /// Whether the feet stay put and step round when the body turns on the spot.
    pub step_round: Setting<bool>,
    /// The farthest that the body leans into a turn or a change of speed, in degrees. 0 is off.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 1.0)]
    pub lean: Setting<f32>,
    /// Whether letting go of the stick at a run brakes on one leg.
    pub planted_stop: Setting<bool>,
    /// On, a landing is light, deep or hard by the speed of the fall. Off, all are alike.
    pub graded_landings: Setting<bool>,
    /// A faster fall lands hard, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub hard_landing_speed: Setting<f32>,
    /// Whether the head looks where the view does.
    pub head_look: Setting<bool>,
    /// Whether a flinch and a death go away from the blow.
    pub directional_flinch: Setting<bool>,
}

impl Default for SecondaryMotion {
    fn default() -> Self {
        Self {
            step_round: true.into(),
            lean: 12.0.into(),
            planted_stop: true.into(),
            graded_landings: true.into(),
            hard_landing_speed: 13.0.into(),
            head_look: true.into(),
            directional_flinch: true.into(),
        }
    }
}
