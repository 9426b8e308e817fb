//! Moves a capsule through a world of [Parry](parry3d) shapes: over slopes and steps,
//! along walls, on moving platforms and through trigger volumes.
//!
//! The motor keeps no world and applies no gravity. The caller lists what is near through
//! [`Surroundings`], keeps a [`State`] for each character and calls [`Motor::advance`] each tick.
//! Y is up unless [`Surroundings::frame`] says otherwise, and units are metres and seconds.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod character;
mod geometry;
mod motor;
mod scene;
mod stages;
mod world;

pub use character::{Contact, Ground, Impact, Outcome, Settings, State};
pub use geometry::shape::Shape;
pub use motor::Motor;
pub use parry3d;
pub use world::{Kind, Obstacle, ObstacleId, Surroundings};
