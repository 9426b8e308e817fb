//! Places that change how a character moves: ladders, water, gravity, and floors that are one-way, slippery or running.

mod buoyancy;
mod floors;
mod gravity;
mod ladder;
mod regions;
pub(crate) mod registration;
mod volume;
mod water;

pub use buoyancy::Buoyancy;
pub use floors::{OneWayFloor, Traction};
pub use gravity::GravityVolume;
pub use ladder::Ladder;
pub use regions::{Immersion, Volumes};
pub use volume::{Region, Volume};
pub use water::Water;
