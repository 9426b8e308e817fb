//! What the level's designer is told when Recast cannot go on.

use std::fmt::Display;

pub fn too_intricate(cause: impl Display) -> String {
    format!("The level is too intricate for a navmesh ({cause}). Simplify its colliders.")
}
