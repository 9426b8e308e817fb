//! The clock, the player's own files and waiting, which a browser does its own way. Nothing else asks the system for them.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
pub mod files;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::*;
pub(crate) use fyrox::core::instant::Instant;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::*;
