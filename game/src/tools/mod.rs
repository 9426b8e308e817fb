//! What the editor and `--check` know about a scene that is not playing.
//!
//! Scripts are read only by reflection here: after a hot reload their layout may differ from ours.

mod check;
mod damage;
mod fields;
mod files;
mod gizmos;
mod ground;
mod languages;
mod navmesh;
mod solids;
mod usage;
mod wires;

pub use crate::assets::{DROPPED_SCRIPTS, IMPORTED_LEVEL};
pub use check::{check_all, check_scene};
pub use damage::{damaged_files, damaged_metas};
pub use fields::{add_script, set_field, Lookup};
pub use files::unknown_scripts;
pub use gizmos::draw_gizmos;
pub use ground::way_to_room;
pub use languages::{check_languages, words_in};
pub use navmesh::navmesh_lines;
pub use wires::{draw_wires, sources_on};
