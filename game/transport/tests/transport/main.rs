//! Connections as a game sees them. Real sockets are on loopback only.

mod abuse;
mod fuzz;
mod joining;
mod loopback;
mod messages;
mod world;
