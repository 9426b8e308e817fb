//! The order of a tick. Fyrox updates scripts in pool order, so a script only enrols when it is
//! updated, and the [`Conductor`](crate::Conductor) then runs all of them stage by stage.

pub(crate) mod conductor;
mod context;
mod directory;
mod enrol;
mod faults;
mod framing;
mod memory;
mod pace;
mod packing;
mod random;
mod ranges;
mod reused_slots;
mod role;
mod schedule;
mod sleep;
mod stage;
mod store;
mod throttle;

pub use context::{Frame, SceneState, Store, System, Tick};
pub use enrol::{check_ranges, run_before_drawing, run_in_stage};
pub use role::Side;
pub use stage::Stage;

pub(crate) use conductor::{Conductor, SavedConductor};
pub(crate) use directory::Directory;
pub(crate) use enrol::{staged_script, Staged};
pub(crate) use faults::Faults;
pub(crate) use memory::{OnlySettings, Runtime, Saved};
pub(crate) use packing::{pack, visit_as_bytes, visit_list, AsBytes, Packed, SavedState, Unpacker};
pub(crate) use random::Random;
pub(crate) use ranges::enforce_ranges;
pub(crate) use reused_slots::ReusedSlots;
pub(crate) use role::Role;
pub(crate) use schedule::{borrow, give_back};
pub(crate) use sleep::Sleeper;
pub(crate) use throttle::Throttle;
