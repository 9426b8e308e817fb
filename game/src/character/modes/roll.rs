use crate::{
    character::{Facing, Mode, ModeStep, Stamina, Stance},
    input::Action,
    prelude::*,
    support::nodes::{yaw_of, yaw_rotation},
    support::smoothing::{wrap_degrees, ROUNDING},
};

/// A roll turns the body its way at this many degrees a second.
const TURN_SPEED: f32 = 1800.0;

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
    /// What it costs a character that has `Stamina`, in points.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub stamina: Setting<f32>,
    /// Played as it starts.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    pub(in crate::character) memory: Saved<Memory>,
}

impl Default for Roll {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            distance: 4.0.into(),
            duration: 0.5.into(),
            safe_time: 0.3.into(),
            cooldown: 0.4.into(),
            stamina: 20.0.into(),
            sound: None.into(),
            memory: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(in crate::character) struct Memory {
    /// Seconds since a press that has not yet become a roll.
    press_age: Option<f32>,
    elapsed: f32,
    direction: Vec3,
    wait: f32,
}

/// A side view that is turning round rolls once it faces the right way.
fn is_turning_round(step: &ModeStep) -> bool {
    step.is_side_view() && step.forward.dot(&(yaw_rotation(step.yaw) * Vec3::z())) <= 0.0
}

impl Mode for Roll {
    fn name(&self) -> &'static str {
        "roll"
    }

    fn priority(&self) -> i32 {
        20
    }

    /// A press just before landing waits as long as that of a jump does. One during the cool-down does not.
    fn prepare(&mut self, step: &mut ModeStep) {
        let memory = &mut *self.memory;
        memory.wait -= step.dt;
        let aged = memory.press_age.map(|age| if is_turning_round(step) { age } else { age + step.dt });
        let waiting = aged.filter(|age| *age <= step.settings.jump_buffer.max(step.dt));
        memory.press_age = if step.pressed.has(Action::Roll) && memory.wait <= ROUNDING { Some(0.0) } else { waiting };
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let memory = &mut *self.memory;
        let is_ready = *self.enabled && memory.wait <= ROUNDING && step.is_grounded;
        let starts = is_ready
            && memory.press_age.take_if(|_| !is_turning_round(step)).is_some()
            && Stamina::pay(&mut step.tick.scene.graph, step.tick.node, *self.stamina);
        if starts {
            let along_stick = step.heading.try_normalize(f32::EPSILON).filter(|_| !step.is_side_view());
            (memory.elapsed, memory.direction) = (0.0, along_stick.unwrap_or(step.forward));
            step.last_yaw = step.yaw;
            step.play_sound(&self.sound);
        }
        starts
    }

    fn goes_on(&mut self, _step: &mut ModeStep) -> bool {
        self.memory.elapsed < *self.duration - ROUNDING
    }

    fn advance(&mut self, step: &mut ModeStep) {
        let memory = &mut *self.memory;
        let max_turn = if step.settings.facing == Facing::View { 0.0 } else { TURN_SPEED * step.dt };
        step.yaw = step.last_yaw + wrap_degrees(yaw_of(memory.direction) - step.last_yaw).clamp(-max_turn, max_turn);
        let share = ((*self.duration - memory.elapsed) / step.dt).min(1.0);
        memory.elapsed += step.dt;
        (step.stance, step.is_low, step.is_dodging) = (Some(Stance::Rolling), true, memory.elapsed <= *self.safe_time);
        // It hands over at the speed that the stick asks for.
        let (rolling, target) = (memory.direction * (*self.distance / *self.duration), step.target_velocity());
        let end = if memory.elapsed >= *self.duration - ROUNDING { target } else { rolling };
        step.set_level_velocity(target.lerp(&rolling, share), end);
        step.fall(1.0);
    }

    fn end(&mut self, _step: &mut ModeStep) {
        self.memory.wait = *self.cooldown;
    }
}
