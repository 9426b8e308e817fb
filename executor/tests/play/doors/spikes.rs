use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*},
    plugin::{error::GameResult, PluginRegistrationContext},
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    combat::Damage,
    registry::{Pen, Registry},
    state,
    tick::{check_ranges, run_in_stage, Stage, Tick},
};

/// Hurts whatever is in its sensor, once a second.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6f1d0c52-3e8a-4b47-9a21-c4e5d7b8f903")] // make a new one for each script
#[visit(optional)]
pub struct Spikes {
    /// Hit points that each stab takes.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    pub damage: InheritableVariable<f32>,
    #[reflect(hidden)]
    cooldown: f32,
}

// What play changes, for saves and snapshots.
state!(Spikes { cooldown: f32 });

impl Spikes {
    fn tick(&mut self, tick: &mut Tick) {
        self.cooldown -= tick.dt;
        if self.cooldown > 0.0 {
            return;
        }
        for body in tick.bodies_in_trigger() {
            tick.hurt(body, Damage::new(*self.damage, tick.node));
            self.cooldown = 1.0;
        }
    }
}

impl ScriptTrait for Spikes {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        check_ranges(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::World, Self::tick);
        Ok(())
    }
}

/// Call this from your plugin's `register`.
pub fn register(context: &PluginRegistrationContext) {
    Registry::new(context)
        .add::<Spikes>("Spikes")
        .state()
        .check(|inspection| inspection.require_sensor())
        .gizmo(|pen| pen.sensors(Pen::DANGER));
}
