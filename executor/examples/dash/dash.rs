//! An ability from outside the kit: a burst of speed on the `ability1` action.

use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    character::{run_ability, Ability, Step},
    input::Action,
};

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

impl Default for Dash {
    fn default() -> Self {
        Self { speed: 20.0.into(), duration: 0.2.into(), time_left: 0.0, direction: Vector3::zeros() }
    }
}

impl Ability for Dash {
    fn steer(&mut self, step: &mut Step) {
        if step.pressed.has(Action::Ability1) && self.time_left <= 0.0 {
            if let Some(direction) = step.heading.try_normalize(f32::EPSILON) {
                (self.direction, self.time_left) = (direction, *self.duration);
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
