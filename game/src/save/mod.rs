//! Saved games, snapshots of one character, and changes of scene.
//!
//! A save keeps every field of every script that is not marked `#[visit(skip)]`, and each
//! [`SceneState`](crate::tick::SceneState) that has a name to be saved under.

mod capture;
mod clock;
mod file;
mod folder;
mod players;
mod playthrough;
mod record;
mod restore;
mod scene_loading;
mod scripts;
mod slots;
mod snapshot;

pub use crate::nodes::leave_out_of_saves;
pub use file::Save;
pub use folder::SaveSlot;
pub use scene_loading::change_scene;
pub use snapshot::Snapshot;

pub(crate) use folder::{CHECKPOINT_SLOT, EARLIER_SLOTS, OWN_SLOTS};
pub(crate) use slots::Saves;
