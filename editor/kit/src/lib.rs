//! Surefoot's tools for the Fyrox editor: a menu, gizmos, a scene check and a character importer.

mod actions;
mod menu;
mod recast;
mod rig_command;

pub use rig_command::run_command;

use fyroxed_base::Editor;

/// The prefabs in `data/prefabs` that can be played as.
const STYLES: [&str; 5] = ["shooter", "explorer", "adventurer", "first_person", "side_scroller"];

fn prefab_of(style: &str) -> String {
    format!("data/prefabs/{style}.rgs")
}

/// Adds the kit's scripts and its tools.
pub fn install(editor: &mut Editor) {
    editor.add_game_plugin(surefoot::Surefoot::default());
    add_tools(editor);
}

/// Adds the tools alone, for an editor that gets the scripts from a hot-reloaded library.
pub fn add_tools(editor: &mut Editor) {
    editor.add_editor_plugin(menu::Tools::default());
}
