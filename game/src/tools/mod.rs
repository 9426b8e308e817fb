//! What the editor and `--check` know about a scene that is not playing.
//!
//! Scripts are read only by reflection here: after a hot reload their layout may differ from ours.

mod check;
mod files;
mod gizmos;
mod reading;
mod rules;

pub use check::check_scene;
pub use files::unknown_scripts;
pub use gizmos::draw_gizmos;
