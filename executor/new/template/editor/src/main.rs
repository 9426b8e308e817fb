//! FyroxEd with the kit and the game's scripts. An argument names the scene to open; `rig` and `level` import files.

use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    surefoot_editor::run_command_with(|engine| engine.add_plugin(game::GamePlugin));
    let event_loop = EventLoop::new()?;
    let scene = std::env::args_os().nth(1).unwrap_or(game::FIRST_LEVEL.into());
    let mut editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes: vec![scene.into()],
        named_objects: false,
    }));
    share_engine_with_hot_reload(&mut editor);
    surefoot_editor::install(&mut editor);
    #[cfg(feature = "dylib")]
    editor.add_dynamic_plugin_custom(surefoot::HotReload::load(game::HOT_LIBRARY)?)?;
    #[cfg(not(feature = "dylib"))]
    editor.add_game_plugin(game::GamePlugin);
    editor.run(event_loop);
    Ok(())
}

/// The stock hot-reload build has a profile and flags of its own, and so compiles the engine again.
fn share_engine_with_hot_reload(editor: &mut Editor) {
    for profile in &mut editor.settings.build.profiles {
        for command in profile.build_commands.iter_mut().chain([&mut profile.run_command]) {
            if let Some(argument) = command.args.iter_mut().find(|argument| *argument == "dev-hot-reload") {
                "dev".clone_into(argument);
                command.environment_variables.retain(|variable| variable.name != "RUSTFLAGS");
            }
        }
    }
}
