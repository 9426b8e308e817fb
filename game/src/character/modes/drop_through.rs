use crate::{
    character::{CharacterBody, Mode, ModeStep},
    input::Action,
    prelude::*,
};

/// It sets off this many metres a second faster than the floor is going down, and is clear after this many seconds.
const SPEED: f32 = 1.0;
const TIME: f32 = 0.06;

/// Dropping through a `OneWayFloor` on crouch with jump.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct DropThrough {
    /// Off, a crouched character jumps from a one-way floor as from any other.
    pub enabled: Setting<bool>,
    #[reflect(hidden)]
    pub(in crate::character) time_left: Saved<f32>,
}

impl Default for DropThrough {
    fn default() -> Self {
        Self { enabled: true.into(), time_left: Default::default() }
    }
}

impl DropThrough {
    fn is_asked(&self, step: &mut ModeStep) -> bool {
        let body = step.tick.sibling::<CharacterBody>().filter(|_| *self.enabled);
        let crouching = body.filter(|body| body.is_crouched() || step.intent.buttons.has(Action::Crouch));
        crouching.and_then(CharacterBody::ground).is_some_and(|floor| step.tick.is_one_way(floor.collider))
    }
}

impl Mode for DropThrough {
    fn name(&self) -> &'static str {
        "drop"
    }

    fn priority(&self) -> i32 {
        4
    }

    fn claims_jump(&mut self, step: &mut ModeStep) -> bool {
        self.is_asked(step)
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let starts = step.pressed.has(Action::Jump) && self.is_asked(step);
        if starts {
            (step.velocity.y, *self.time_left) = (-SPEED, TIME);
        }
        starts
    }

    fn goes_on(&mut self, _step: &mut ModeStep) -> bool {
        *self.time_left > 0.0
    }

    fn advance(&mut self, step: &mut ModeStep) {
        *self.time_left -= step.dt;
        step.passes_one_way = true;
        step.steer(step.settings.air_control);
        step.fall(1.0);
    }
}
