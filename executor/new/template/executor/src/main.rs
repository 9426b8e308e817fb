//! The desktop program. `--help` lists its options.

use std::process::ExitCode;

#[cfg(not(feature = "dylib"))]
fn main() -> ExitCode {
    game::game().run(game::add_plugin)
}

/// With hot reload, the scripts come from a library.
#[cfg(feature = "dylib")]
fn main() -> ExitCode {
    game::game().run(|engine| {
        engine.add_dynamic_plugin_custom(surefoot::HotReload::load(game::HOT_LIBRARY)?);
        Ok(())
    })
}
