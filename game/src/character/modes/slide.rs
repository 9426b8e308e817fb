use crate::{
    character::{Mode, ModeStep, Stance},
    input::Action,
    prelude::*,
    support::nodes::flat,
    support::smoothing::{lerp, ROUNDING},
};

/// A slide that a wall has slowed to this many metres a second is over.
const STOPPED: f32 = 0.2;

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
    #[reflect(hidden)]
    pub(in crate::character) memory: Saved<Memory>,
}

impl Default for Slide {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            min_speed: 5.0.into(),
            duration: 0.8.into(),
            cooldown: 0.4.into(),
            sound: None.into(),
            memory: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(in crate::character) struct Memory {
    time_left: f32,
    wait: f32,
}

impl Mode for Slide {
    fn name(&self) -> &'static str {
        "slide"
    }

    fn priority(&self) -> i32 {
        20
    }

    fn allows_jump(&self) -> bool {
        true
    }

    fn prepare(&mut self, step: &mut ModeStep) {
        self.memory.wait -= step.dt;
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let is_asked = *self.enabled && step.is_grounded && step.pressed.has(Action::Crouch);
        let starts = is_asked && self.memory.wait <= ROUNDING && flat(step.velocity).norm() > *self.min_speed;
        if starts {
            self.memory.time_left = *self.duration;
            step.play_sound(&self.sound);
        }
        starts
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        self.memory.time_left > ROUNDING && !step.has_jumped && flat(step.velocity).norm() >= STOPPED
    }

    fn advance(&mut self, step: &mut ModeStep) {
        (step.stance, step.is_low, step.yaw) = (Some(Stance::Sliding), true, step.last_yaw);
        let (start, speed) = (flat(step.velocity), flat(step.velocity).norm());
        let end = start.cap_magnitude(lerp(
            speed,
            step.settings.crouch_speed.min(speed),
            (step.dt / self.memory.time_left).min(1.0),
        ));
        self.memory.time_left -= step.dt;
        step.set_level_velocity((start + end) / 2.0, end);
        step.fall(1.0);
    }

    fn end(&mut self, _step: &mut ModeStep) {
        self.memory.wait = *self.cooldown;
    }
}
