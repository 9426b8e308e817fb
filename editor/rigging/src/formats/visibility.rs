//! Which meshes of a file are shown.

pub const HIDDEN: &str = "Meshes left out, as they are hidden or outside the scene";

/// The meshes that are shown, and the others. A file that shows none is still meant to have them.
pub fn by_visibility<T>(meshes: Vec<T>, is_shown: impl Fn(&T) -> bool) -> (Vec<T>, Vec<T>) {
    let shows_none = !meshes.iter().any(&is_shown);
    meshes.into_iter().partition(|mesh| shows_none || is_shown(mesh))
}
