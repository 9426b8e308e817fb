//! Calls plugins by hand. The engine does so only in its own loop, which follows the wall clock.

use crate::Result;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::{ApplicationLoopController, Engine},
    plugin::{error::GameResult, Plugin, PluginContainer, PluginContext},
};
use std::cell::Cell;
use surefoot::input::GameInfo;
use surefoot_online::Online;

/// Holds a plugin's place in the engine while the plugin runs.
#[derive(Visit, Reflect, Debug, Clone)]
struct Vacant;

impl Plugin for Vacant {}

pub fn game_info(engine: &Engine) -> GameInfo {
    engine.plugins().iter().find_map(|plugin| plugin.cast::<GameInfo>()).cloned().unwrap_or_default()
}

/// The engine's plugin for online play, which is added if it has none.
pub fn online(engine: &mut Engine) -> Online {
    let found = engine.plugins().iter().find_map(|plugin| plugin.cast::<Online>()).cloned();
    found.unwrap_or_else(|| {
        let online = Online::new(game_info(engine));
        engine.add_plugin(online.clone());
        online
    })
}

/// Calls each plugin, and fails on the first one's error. `running` is cleared by one that asks to exit.
pub fn call(
    engine: &mut Engine,
    dt: f32,
    running: &Cell<bool>,
    method: impl Fn(&mut dyn Plugin, PluginContext) -> GameResult,
) -> Result {
    (0..engine.plugins().len()).try_for_each(|index| {
        let mut plugin = std::mem::replace(&mut engine.plugins_mut()[index], PluginContainer::Static(Box::new(Vacant)));
        let context = PluginContext {
            elapsed_time: engine.elapsed_time(),
            scenes: &mut engine.scenes,
            resource_manager: &engine.resource_manager,
            user_interfaces: &mut engine.user_interfaces,
            graphics_context: &mut engine.graphics_context,
            dt,
            lag: &mut 0.0,
            serialization_context: &engine.serialization_context,
            widget_constructors: &engine.widget_constructors,
            dyn_type_constructors: &engine.dyn_type_constructors,
            performance_statistics: &Default::default(),
            script_processor: &engine.script_processor,
            loop_controller: ApplicationLoopController::Headless { running },
            task_pool: &mut engine.task_pool,
            input_state: &Default::default(),
        };
        let outcome = method(&mut *plugin, context).map_err(|error| {
            format!("{} failed: {}", plugin.type_name(), error.to_string().lines().next().unwrap_or_default())
        });
        engine.plugins_mut()[index] = plugin;
        outcome
    })
}
