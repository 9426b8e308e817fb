//! The game's title, scenes and scripts. The desktop program, the web page, the editor and the tests all start here.

pub mod greeting;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::Engine,
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
};
use surefoot::registry::Registry;
use surefoot_executor::Game;

pub const TITLE: &str = "{{title_in_rust}}";
pub const TITLE_SCENE: &str = "data/scenes/title.rgs";
pub const FIRST_LEVEL: &str = "data/scenes/level.rgs";
/// The library that hot reload loads, as `game/dylib/Cargo.toml` names it.
pub const HOT_LIBRARY: &str = "{{library}}_hot";

pub fn game() -> Game {
    Game::new(TITLE).with_title_scene(TITLE_SCENE).with_scene(FIRST_LEVEL)
}

#[derive(Visit, Reflect, Debug, Default, Clone)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        // Each script needs a line here.
        let registry = Registry::new(&context);
        registry.add::<greeting::Greeting>("Greeting");
        Ok(())
    }
}

pub fn add_plugin(engine: &mut Engine) -> Result<(), String> {
    engine.add_plugin(GamePlugin);
    Ok(())
}
