//! Surefoot's tools for the Fyrox editor: a menu, gizmos, a scene check and importers for characters and levels.

mod actions;
mod carry_over;
mod commands;
mod draft;
mod earlier;
mod importing;
mod level;
mod menu;
mod outputs;
mod play_online;
mod recast;
mod record;
mod rig_command;
mod styles;
mod wiring;

pub use commands::{run_command, run_command_with};

use fyroxed_base::Editor;
use styles::{prefab_of, STYLES};

type Result<T = ()> = std::result::Result<T, String>;

/// Adds the kit's scripts and its tools.
pub fn install(editor: &mut Editor) {
    editor.add_game_plugin(surefoot::Surefoot::default());
    add_tools(editor);
}

/// Adds the tools alone, for an editor that gets the scripts from a hot-reloaded library.
pub fn add_tools(editor: &mut Editor) {
    editor.add_editor_plugin(menu::Tools::default());
}
