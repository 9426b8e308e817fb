//! The playground with a dash on the C key: `cargo run --example dash`.

mod dash;

use dash::Dash;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use surefoot::{character::PlayerController, Surefoot};

#[derive(Visit, Reflect, Debug, Clone)]
struct DashPlugin;

impl Plugin for DashPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        context.serialization_context.script_constructors.add::<Dash>("Dash");
        Ok(())
    }

    // In a game of your own you would add the script to the player in the editor instead.
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        for node in context.scenes.iter_mut().flat_map(|scene| scene.graph.linear_iter_mut()) {
            if node.has_script::<PlayerController>() && !node.has_script::<Dash>() {
                node.add_script(Dash::default());
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    surefoot_executor::run(|engine| {
        engine.add_plugin(Surefoot::default());
        engine.add_plugin(DashPlugin);
        Ok(())
    })
}
