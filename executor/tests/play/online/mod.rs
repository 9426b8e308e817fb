//! Online play: a server and its clients in one process, unless a test says otherwise.

mod bad_servers;
mod cheats;
mod fencing;
mod hud;
mod joining;
#[path = "../../../tools/net/marksman.rs"]
mod marksman;
pub mod menu;
mod others;
mod party;
mod prediction;
#[cfg(target_os = "linux")]
mod processes;
#[path = "../../../tools/net/puppet.rs"]
mod puppet;
mod weapons;
mod wiring;
mod world;

pub use party::add_ferry;
