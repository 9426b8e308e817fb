use crate::{character::Stance, prelude::*};
use std::f32::consts::TAU;

/// How steady the shooter is. It picks both the crosshair's look and the spread of a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AimState {
    /// Running, or in the air.
    Running,
    FineSightWalking,
    FineSight,
    Crouched,
    Walking,
    #[default]
    Idle,
}

/// The radius that shots scatter over in each state, one metre ahead, in metres. The gun's accuracy is added.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Spread {
    /// Running, or in the air, in metres.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub running: Setting<f32>,
    /// In fine sight and walking upright, in metres.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub fine_sight_walking: Setting<f32>,
    /// In fine sight otherwise, in metres.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub fine_sight: Setting<f32>,
    /// Crouched, in metres.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub crouched: Setting<f32>,
    /// Really moving, in metres.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub walking: Setting<f32>,
    /// Standing still, in metres.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub idle: Setting<f32>,
}

impl Default for Spread {
    fn default() -> Self {
        Self {
            running: 0.1.into(),
            fine_sight_walking: 0.06.into(),
            fine_sight: 0.001.into(),
            crouched: 0.015.into(),
            walking: 0.06.into(),
            idle: 0.035.into(),
        }
    }
}

impl Spread {
    pub fn of(&self, state: AimState) -> f32 {
        match state {
            AimState::Running => *self.running,
            AimState::FineSightWalking => *self.fine_sight_walking,
            AimState::FineSight => *self.fine_sight,
            AimState::Crouched => *self.crouched,
            AimState::Walking => *self.walking,
            AimState::Idle => *self.idle,
        }
    }

    pub(crate) fn set(&mut self, state: AimState, spread: f32) {
        let setting = match state {
            AimState::Running => &mut self.running,
            AimState::FineSightWalking => &mut self.fine_sight_walking,
            AimState::FineSight => &mut self.fine_sight,
            AimState::Crouched => &mut self.crouched,
            AimState::Walking => &mut self.walking,
            AimState::Idle => &mut self.idle,
        };
        **setting = spread;
    }
}

impl AimState {
    pub(crate) const ALL: [Self; 6] =
        [Self::Running, Self::FineSightWalking, Self::FineSight, Self::Crouched, Self::Walking, Self::Idle];

    pub(super) fn of(stance: Stance, fine_sight: bool) -> Self {
        match (stance, fine_sight) {
            (
                Stance::Running
                | Stance::Airborne
                | Stance::Flying
                | Stance::Rolling
                | Stance::Climbing
                | Stance::Swimming,
                _,
            ) => Self::Running,
            (Stance::Walking, true) => Self::FineSightWalking,
            (_, true) => Self::FineSight,
            (Stance::Crouching | Stance::Sliding, false) => Self::Crouched,
            (Stance::Walking, false) => Self::Walking,
            (Stance::Standing, false) => Self::Idle,
        }
    }
}

/// A direction through an evenly chosen point of a disc that faces the camera one metre ahead.
pub(super) fn scatter(camera: Quat, radius: f32, random: [f32; 2]) -> Vec3 {
    let (distance, angle) = (radius * random[0].sqrt(), random[1] * TAU);
    camera * Vec3::new(distance * angle.cos(), distance * angle.sin(), 1.0).normalize()
}
