//! Online play from the command line, and in scenarios.

mod flags;
mod headless;
mod network;
mod trace;

pub use network::Network;

pub(crate) use flags::{Watch, Wish};
pub(crate) use headless::play_headless;
pub(crate) use trace::play_network;
