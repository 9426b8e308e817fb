fn main() -> std::process::ExitCode {
    surefoot_executor::run(|engine| {
        #[cfg(feature = "dylib")]
        engine.add_dynamic_plugin_custom(surefoot::HotReload::load("game_dylib")?);
        #[cfg(not(feature = "dylib"))]
        engine.add_plugin(surefoot::Surefoot::default());
        Ok(())
    })
}
