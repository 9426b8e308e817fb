//! A first script. Copy this file to start another.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::tick::{run_in_stage, Stage, Tick};

/// Shows a few words, a second into the level.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4300")] // make a new one for each script, with `uuidgen`
#[visit(optional)]
pub struct Greeting {
    /// A key from data/languages, or plain words.
    pub text: InheritableVariable<String>,
}

impl Default for Greeting {
    fn default() -> Self {
        Self { text: String::from("greeting").into() }
    }
}

impl Greeting {
    fn tick(&mut self, tick: &mut Tick) {
        let ticks_in_a_second = (1.0 / tick.dt).round() as u64;
        if tick.number() == ticks_in_a_second {
            tick.show_notice(self.text.as_str());
        }
    }
}

impl ScriptTrait for Greeting {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::World, Self::tick);
        Ok(())
    }
}
