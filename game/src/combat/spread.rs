use crate::{character::Stance, prelude::*};
use rand::Rng;
use std::f32::consts::TAU;

/// How steady the shooter is. It picks both the crosshair's look and the spread of a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

impl AimState {
    pub(super) fn of(stance: Stance, fine_sight: bool) -> Self {
        match (stance, fine_sight) {
            (Stance::Running | Stance::Airborne | Stance::Flying | Stance::Rolling, _) => Self::Running,
            (Stance::Walking, true) => Self::FineSightWalking,
            (_, true) => Self::FineSight,
            (Stance::Crouching | Stance::Sliding, false) => Self::Crouched,
            (Stance::Walking, false) => Self::Walking,
            (Stance::Standing, false) => Self::Idle,
        }
    }
}

/// A direction through an evenly chosen point of a disc that faces the camera one metre ahead.
pub(super) fn scatter(camera: Quat, radius: f32, random: &mut impl Rng) -> Vec3 {
    let (distance, angle) = (radius * random.gen::<f32>().sqrt(), random.gen_range(0.0..TAU));
    camera * Vec3::new(distance * angle.cos(), distance * angle.sin(), 1.0).normalize()
}
