//! What the editor and `--check` know about a scene that is not playing.
//!
//! Scripts are read only by reflection here: after a hot reload their layout may differ from ours.

mod check;
mod damage;
mod files;
mod gizmos;
mod navmesh;
mod solids;

pub use check::{check_all, check_scene};
pub use damage::{damaged_files, damaged_metas};
pub use files::unknown_scripts;
pub use gizmos::draw_gizmos;
pub use navmesh::navmesh_lines;
