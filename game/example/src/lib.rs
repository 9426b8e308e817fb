//! A game that adds a way of moving, a pickup, a pause menu, a turret and a companion to the kit.

pub mod coin;
pub mod companion;
pub mod pause_menu;
pub mod turret;
pub mod wall_run;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::Engine,
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
};
use surefoot::registry::Registry;
use surefoot_executor::Game;

#[derive(Visit, Reflect, Debug, Default, Clone)]
pub struct ExamplePlugin;

impl Plugin for ExamplePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let registry = Registry::new(&context);
        registry.add::<coin::Coin>("Coin").state();
        registry.add::<wall_run::WallRun>("WallRun").state().needs(&["PlayerMovement"]);
        registry
            .add::<turret::Turret>("Turret")
            .state()
            .needs(&["Senses"])
            .check(|inspection| inspection.require_prefab("projectile"));
        registry.add::<companion::Companion>("Companion").needs(&["Navigator"]);
        registry.add::<pause_menu::SmallMenu>("SmallMenu").check(|inspection| inspection.require_layout());
        Ok(())
    }
}

pub fn game() -> Game {
    Game::new("Surefoot example").with_scene("game/example/level.rgs").with_actions(&[wall_run::WALL_RUN])
}

pub fn add_plugin(engine: &mut Engine) -> Result<(), String> {
    engine.add_plugin(ExamplePlugin);
    Ok(())
}
