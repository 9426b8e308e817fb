use std::process::ExitCode;
use surefoot_executor::Game;

fn game() -> Game {
    Game::new("Surefoot").with_title_scene("data/scenes/title.rgs")
}

#[cfg(not(feature = "dylib"))]
fn main() -> ExitCode {
    game().run(|_| Ok(()))
}

#[cfg(feature = "dylib")]
fn main() -> ExitCode {
    game().run_without_kit(|engine| {
        engine.add_dynamic_plugin_custom(surefoot::HotReload::load("game_dylib")?);
        Ok(())
    })
}
