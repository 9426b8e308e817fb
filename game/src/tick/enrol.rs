//! How a script takes its place in the tick.

use super::{
    conductor::Conductor,
    context::{Entry, Frame, Tick},
    ranges::{enforce_ranges, short_name},
    stage::Stage,
};
use crate::prelude::*;
use fyrox::{
    scene::Scene,
    script::{ScriptContext, ScriptTrait},
};

/// Call this from a script's `on_update`, and `work` is called with that script in `stage` of this tick.
/// Within a stage, nodes run in the order in which they were made.
pub fn run_in_stage<T: ScriptTrait>(
    ctx: &mut ScriptContext,
    stage: Stage,
    work: impl Fn(&mut T, &mut Tick) + Send + 'static,
) {
    if let Some(schedule) = Conductor::of(ctx.scene).enrolling() {
        schedule.stages[stage as usize].push(Entry {
            order: 0,
            node: ctx.handle,
            index: ctx.script_index,
            // Function items have no size, so boxing one allocates nothing.
            run: Box::new(move |script, tick| {
                if let Some(script) = script.cast_mut() {
                    work(script, tick);
                }
            }),
        });
    }
}

/// Call this from a script's `on_update`, and `work` is called with that script before each frame
/// until the next tick, and once more with a `blend` of 1 before that tick.
pub fn run_before_drawing<T: ScriptTrait>(ctx: &mut ScriptContext, work: impl Fn(&mut T, &mut Frame) + Send + 'static) {
    if Conductor::is_asleep(ctx) {
        return;
    }
    if let Some(schedule) = Conductor::of(ctx.scene).enrolling() {
        schedule.drawing.push(Entry {
            order: 0,
            node: ctx.handle,
            index: ctx.script_index,
            run: Box::new(move |script, frame| {
                if let Some(script) = script.cast_mut() {
                    work(script, frame);
                }
            }),
        });
    }
}

/// Call this from a script's `on_start`. Each of its numbers that has a `min_value` and a `max_value` is then held to
/// that range, now and from now on, with a message that names the field.
pub fn check_ranges(script: &mut impl ScriptTrait, ctx: &mut ScriptContext) {
    Conductor::of(ctx.scene).watch_ranges(ctx.handle, script.id());
    let (name, mut found) = (short_name(script), Vec::new());
    enforce_ranges(script, name, &mut found);
    for (field, cure) in found {
        Conductor::complain(ctx.scene, ctx.handle, &field, cure);
    }
}

pub(crate) trait Staged: ScriptTrait {
    const STAGE: Stage;

    /// Called as the script starts, and again after a hot reload.
    fn begin(&mut self, _scene: &mut Scene, _node: Handle<Node>) {}

    fn tick(&mut self, tick: &mut Tick);

    /// Enrols for what it does outside its own stage.
    fn enrol_more(&self, _ctx: &mut ScriptContext) {}
}

/// Makes a type a script that checks its ranges at the start and runs in its stage.
macro_rules! staged_script {
    ($script:ty) => {
        impl fyrox::script::ScriptTrait for $script {
            fn on_start(&mut self, ctx: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                $crate::tick::check_ranges(self, ctx);
                self.begin(ctx.scene, ctx.handle);
                Ok(())
            }

            fn on_update(&mut self, ctx: &mut fyrox::script::ScriptContext) -> fyrox::plugin::error::GameResult {
                if !$crate::Conductor::is_asleep(ctx) {
                    $crate::tick::run_in_stage(ctx, Self::STAGE, Self::tick);
                    self.enrol_more(ctx);
                }
                Ok(())
            }
        }
    };
}
pub(crate) use staged_script;
