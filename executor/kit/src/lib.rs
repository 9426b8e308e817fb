//! Plays Surefoot scenes in a window, and runs and records scenarios. A game's `main` is one [`Game`].

mod arguments;
mod check;
mod error;
mod files;
mod game;
mod gamepad;
mod notices;
mod online;
mod package;
mod plugins;
mod rumble;
mod scenario;
mod simulation;
mod starter;
mod watchdog;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use game::{install, Game};
pub use online::Network;
pub use scenario::Scenario;
pub use simulation::Simulation;

use error::{about, Result};
