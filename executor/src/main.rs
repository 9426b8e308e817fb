use std::process::ExitCode;
use surefoot_executor::Game;

#[cfg(not(feature = "dylib"))]
fn main() -> ExitCode {
    Game::new("Surefoot").run(|_| Ok(()))
}

#[cfg(feature = "dylib")]
fn main() -> ExitCode {
    Game::new("Surefoot").run_without_kit(|engine| {
        engine.add_dynamic_plugin_custom(surefoot::HotReload::load("game_dylib")?);
        Ok(())
    })
}
