//! An ability from outside the kit: a burst of speed on an action of its own.

use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    gui::message::KeyCode,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    character::{run_ability, Ability, Step},
    input::{Button, Control, NamedAction},
    state,
};

pub const DASH: NamedAction =
    NamedAction::new("dash", "Dash", &[Control::Key(KeyCode::KeyC), Control::Button(Button::PadRightBumper)]);

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d5a3c6e-91b7-4f28-8c44-6e2f7a1b9d30")]
#[visit(optional)]
pub struct Dash {
    /// Speed during the dash, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub speed: InheritableVariable<f32>,
    /// How long it lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    pub duration: InheritableVariable<f32>,
    #[reflect(hidden)]
    time_left: f32,
    #[reflect(hidden)]
    direction: Vector3<f32>,
}

state!(Dash { time_left: f32, direction: Vector3<f32> });

impl Default for Dash {
    fn default() -> Self {
        Self { speed: 20.0.into(), duration: 0.2.into(), time_left: 0.0, direction: Vector3::zeros() }
    }
}

impl Ability for Dash {
    fn steer(&mut self, step: &mut Step) {
        if step.pressed.has(DASH) && self.time_left <= 0.0 {
            if let Some(direction) = step.heading.try_normalize(f32::EPSILON) {
                self.direction = direction;
                self.time_left = *self.duration;
            }
        }
        if self.time_left > 0.0 {
            self.time_left -= step.dt;
            step.velocity = self.direction * *self.speed;
        }
    }
}

impl ScriptTrait for Dash {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_ability::<Self>(ctx);
        Ok(())
    }
}
