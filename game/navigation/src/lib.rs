//! Bakes a navmesh from [Parry](parry3d) shapes and lets a whole crowd share one path search.
//!
//! Make an empty mesh with [`Navmesh::new`]. Each tick, call [`Navmesh::work`] to bake what has been
//! asked for, [`Routes::lead_to`] for the goal, and [`Routes::next_step`] for the walkers.
//! Y is up, and units are metres.
//!
//! For a saved game, [`Navmesh`], [`Routes`] and [`Hint`] each have `to_bytes` and `from_bytes`. Saved
//! together, they go on exactly as they would have, even from the middle of baking or of a search.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod abilities;
mod agent;
mod as_floats;
mod bake;
mod ground;
mod layout;
mod level;
mod link;
mod links;
mod mesh;
mod queue;
mod routes;
mod save;

pub use abilities::Abilities;
pub use agent::Agent;
pub use level::{Ladder, Level};
pub use link::{Link, LinkKind};
pub use mesh::Navmesh;
pub use routes::{Hint, Routes, Step};
