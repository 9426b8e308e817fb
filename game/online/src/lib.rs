//! Online play for Surefoot. One server decides. A client sends only its intent, predicts its own character, and shows
//! the rest a little late. Add the [`Online`] plugin; `surefoot_executor::Game` does.
//!
//! It is built on [`surefoot::replica`] and on the states that scripts register, and so knows none of those by name.

mod client;
mod command;
mod delta;
mod options;
mod plugin;
pub mod protocol;
mod server;
mod text;

pub use command::Command;
pub use options::{Entry, HostOptions, JoinOptions, Listener, Route};
pub use plugin::Online;
pub use surefoot_transport as transport;

type Vec3 = fyrox::core::algebra::Vector3<f32>;
type NodeHandle = fyrox::core::pool::Handle<fyrox::scene::node::Node>;
