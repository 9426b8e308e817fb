use crate::{
    character::{CharacterBody, Mode, ModeStep},
    input::Action,
    prelude::*,
    support::nodes::{across, flat},
};

/// A face whose normal has less Y than this, up or down, is a wall.
const UPRIGHT: f32 = 0.35;
/// Two walls are one if the cosine between them is above this, and their faces are within a body's width.
const SAME_WAY: f32 = 0.7;
/// Seconds for which the stick has no say, or it would steer straight back.
const DURATION: f32 = 0.25;

/// Jumping off a wall in the air, though not twice running off the same one.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct WallJump {
    /// Whether this character can jump off walls.
    pub enabled: Setting<bool>,
    /// How long before or after touching a wall a press counts, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub window: Setting<f32>,
    /// How fast it leaves the wall, in metres a second. It rises at the jump speed.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
    pub push_off_speed: Setting<f32>,
    /// Played on each one.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    pub(in crate::character) memory: Saved<Memory>,
}

impl Default for WallJump {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            window: 0.15.into(),
            push_off_speed: 5.0.into(),
            sound: None.into(),
            memory: Default::default(),
        }
    }
}

/// In the world.
#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Wall {
    point: Vec3,
    normal: Vec3,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(in crate::character) struct Memory {
    /// The last wall touched, and the seconds since.
    wall: Option<Wall>,
    wall_age: f32,
    /// The one last jumped from, until it has something to stand on or hold.
    used: Option<Wall>,
    press_age: Option<f32>,
    time: f32,
}

impl WallJump {
    /// A wall that may be jumped from now.
    fn wall(&self, step: &ModeStep) -> Option<Wall> {
        let body = step.tick.sibling::<CharacterBody>().filter(|body| *self.enabled && !body.is_grounded())?;
        let touch = body.contacts().find(|touch| body.in_frame(touch.normal).y.abs() < UPRIGHT);
        let recent = self.memory.wall.filter(|_| self.memory.wall_age < *self.window);
        let wall = touch.map(|touch| Wall { point: touch.point, normal: touch.normal }).or(recent)?;
        let is_same = |used: Wall| {
            used.normal.dot(&wall.normal) > SAME_WAY
                && (wall.point - used.point).dot(&used.normal).abs() < 2.0 * step.size.radius
        };
        (!self.memory.used.is_some_and(is_same)).then_some(wall)
    }
}

impl Mode for WallJump {
    fn name(&self) -> &'static str {
        "wall_jump"
    }

    fn priority(&self) -> i32 {
        6
    }

    fn claims_jump(&mut self, step: &mut ModeStep) -> bool {
        self.wall(step).is_some()
    }

    fn prepare(&mut self, step: &mut ModeStep) {
        if !*self.enabled {
            return;
        }
        let is_held = step.air_time == 0.0 || step.last_handhold.is_some();
        let touches = step.tick.sibling().is_some_and(|body: &CharacterBody| body.contacts().next().is_some());
        // On a deck, the walls come along.
        if let Some(used) = &mut self.memory.used {
            used.point += step.carried;
        }
        let (wall, memory) = (self.wall(step), &mut *self.memory);
        memory.wall_age = if touches { 0.0 } else { memory.wall_age + step.dt };
        (memory.wall, memory.used) = (wall, memory.used.filter(|_| !is_held));
        let waiting = memory.press_age.map(|age| age + step.dt).filter(|age| *age <= *self.window);
        memory.press_age =
            step.pressed.has(Action::Jump).then_some(0.0).or(waiting).filter(|_| !is_held && !step.has_jumped);
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let Some(wall) = self.memory.wall.filter(|_| *self.enabled && self.memory.press_age.is_some()) else {
            return false;
        };
        let away = flat(step.frame.inverse() * wall.normal).normalize();
        step.velocity =
            across(flat(step.velocity), away) + away * *self.push_off_speed + Vec3::y() * step.settings.jump_speed;
        *self.memory = Memory { used: Some(wall), ..Default::default() };
        step.tick.announce(Event::Jump { character: step.tick.node });
        step.play_sound(&self.sound);
        true
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        self.memory.time < DURATION && !step.is_grounded && self.memory.wall.is_none()
    }

    fn advance(&mut self, step: &mut ModeStep) {
        self.memory.time += step.dt;
        step.fall(1.0);
        if let Some(wall) = self.memory.used {
            step.turn_toward(step.frame.inverse() * wall.normal);
        }
        (step.animation, step.animation_phase) = (Some("wall_jump"), Some((self.memory.time / DURATION).min(1.0)));
    }
}
