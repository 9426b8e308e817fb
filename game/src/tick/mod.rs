//! The order of a tick. Fyrox updates scripts in pool order, so a script only enrols when it is
//! updated, and the [`Conductor`](crate::Conductor) then runs all of them stage by stage.

mod conductor;
mod context;
mod enrol;
mod faults;
mod memory;
mod packing;
mod ranges;
mod reused_slots;
mod schedule;
mod sleep;
mod stage;
mod store;
mod update_rate;

pub use context::{Frame, SceneState, Store, System, Tick};
pub use enrol::{run_before_drawing, run_in_stage};
pub use stage::Stage;

pub use conductor::Conductor;
pub(crate) use conductor::SavedConductor;
pub(crate) use enrol::{staged_script, start, Staged};
pub(crate) use faults::Faults;
pub(crate) use memory::{Runtime, Saved};
pub(crate) use packing::{pack, Packed, Unpacker};
pub(crate) use ranges::{enforce_ranges, is_ours};
pub(crate) use reused_slots::ReusedSlots;
pub(crate) use schedule::{borrow, give_back};
pub(crate) use update_rate::UpdateRate;
