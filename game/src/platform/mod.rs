//! The clock, files, fonts, the keyboard's layout and waiting, which a browser does its own way. Nothing else asks the system for them.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
pub mod files;
#[cfg(not(target_arch = "wasm32"))]
mod keyboard;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::*;
pub(crate) use fyrox::core::instant::Instant;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use keyboard::key_letters;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::*;
