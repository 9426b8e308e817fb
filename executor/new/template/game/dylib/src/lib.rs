//! The entry point that the executor and the editor load, and load again when it is rebuilt.

use fyrox::plugin::Plugin;

#[no_mangle]
pub fn fyrox_plugin() -> Box<dyn Plugin> {
    Box::new(game::GamePlugin)
}
