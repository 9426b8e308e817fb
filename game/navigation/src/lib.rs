//! Bakes a navmesh from [Parry](parry3d) shapes and lets a whole crowd share one path search.
//!
//! Call [`Navmesh::bake`] once, [`Routes::lead_to`] each tick for the goal, and
//! [`Routes::next_corner`] for each walker. Y is up, and units are metres.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bake;
mod mesh;
mod routes;
mod search;
mod surface;

pub use bake::Agent;
pub use mesh::Navmesh;
pub use parry3d;
pub use routes::{Hint, Routes};
