//! The slide and the roll: low moves that take over the velocity for a while.

use super::speed::Course;
use crate::{
    prelude::*,
    smoothing::{lerp, ROUNDING},
};

/// Crouching at speed.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Slide {
    /// Whether this character can slide.
    pub enabled: Setting<bool>,
    /// Crouching above this speed slides, in metres a second.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub min_speed: Setting<f32>,
    /// How long it takes to slow to the crouch speed, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub duration: Setting<f32>,
    /// The wait before the next slide, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub cooldown: Setting<f32>,
    /// Played as it starts.
    pub sound: SoundSetting,
}

impl Default for Slide {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            min_speed: 5.0.into(),
            duration: 0.8.into(),
            cooldown: 0.4.into(),
            sound: None.into(),
        }
    }
}

/// A dodge along the stick, or else the way the body faces.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Roll {
    /// Whether this character can roll.
    pub enabled: Setting<bool>,
    /// How far it goes, in metres.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub distance: Setting<f32>,
    /// How long it takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub duration: Setting<f32>,
    /// How long the character cannot be hurt from its start, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub safe_time: Setting<f32>,
    /// The wait before the next roll, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub cooldown: Setting<f32>,
    /// Played as it starts.
    pub sound: SoundSetting,
}

impl Default for Roll {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            distance: 4.0.into(),
            duration: 0.5.into(),
            safe_time: 0.3.into(),
            cooldown: 0.4.into(),
            sound: None.into(),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Dodge {
    #[default]
    None,
    Sliding {
        left: f32,
    },
    Rolling {
        elapsed: f32,
        direction: Vec3,
    },
}

#[derive(Default)]
pub(super) struct DodgeMemory {
    pub phase: Dodge,
    slide_wait: f32,
    roll_wait: f32,
}

impl DodgeMemory {
    pub fn try_slide(&mut self, slide: &Slide, speed: f32) -> bool {
        let starts =
            *slide.enabled && self.phase == Dodge::None && self.slide_wait <= ROUNDING && speed > *slide.min_speed;
        if starts {
            self.phase = Dodge::Sliding { left: *slide.duration };
        }
        starts
    }

    pub fn try_roll(&mut self, roll: &Roll, direction: Vec3) -> bool {
        let starts = *roll.enabled && self.phase == Dodge::None && self.roll_wait <= ROUNDING;
        if starts {
            self.phase = Dodge::Rolling { elapsed: 0.0, direction };
        }
        starts
    }

    /// Ends a dodge that has run its course, or a slide that was cut short, and counts cool-downs.
    pub fn expire(&mut self, slide: &Slide, roll: &Roll, cut_slide: bool, dt: f32) {
        self.slide_wait -= dt;
        self.roll_wait -= dt;
        match self.phase {
            Dodge::Sliding { left } if left <= ROUNDING || cut_slide => {
                (self.phase, self.slide_wait) = (Dodge::None, *slide.cooldown)
            }
            Dodge::Rolling { elapsed, .. } if elapsed >= *roll.duration - ROUNDING => {
                (self.phase, self.roll_wait) = (Dodge::None, *roll.cooldown);
            }
            _ => {}
        }
    }

    /// The horizontal velocity while a dodge lasts. A roll hands over at `target`.
    pub fn steer(&mut self, roll: &Roll, velocity: Vec3, target: Vec3, crouch_speed: f32, dt: f32) -> Option<Course> {
        match &mut self.phase {
            Dodge::None => None,
            Dodge::Sliding { left } => {
                let speed = velocity.norm();
                let slowed = lerp(speed, crouch_speed.min(speed), (dt / *left).min(1.0));
                *left -= dt;
                Some(Course::linear(velocity, velocity.cap_magnitude(slowed)))
            }
            Dodge::Rolling { elapsed, direction } => {
                let share = ((*roll.duration - *elapsed) / dt).min(1.0);
                *elapsed += dt;
                let rolling = *direction * (*roll.distance / *roll.duration);
                let end = if *elapsed >= *roll.duration - ROUNDING { target } else { rolling };
                Some(Course { mean: target.lerp(&rolling, share), end })
            }
        }
    }
}
