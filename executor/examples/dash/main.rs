//! The playground with a dash on the C key: `cargo run --example dash`.

mod dash;

use dash::{Dash, DASH};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use surefoot::{character::PlayerController, registry::Registry};
use surefoot_executor::Game;

#[derive(Visit, Reflect, Debug, Clone)]
struct DashPlugin;

impl Plugin for DashPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        Registry::new(&context).add::<Dash>("Dash").state();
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
    Game::new("Surefoot").with_actions(&[DASH]).run(|engine| {
        engine.add_plugin(DashPlugin);
        Ok(())
    })
}
