//! Saved games, snapshots of one character, and changes of scene.
//!
//! A save keeps each script's declared state, every other field that is not marked `#[visit(skip)]`, and each
//! [`SceneState`](crate::tick::SceneState) that has a name to be saved under.

mod built;
mod capture;
mod clock;
mod file;
mod folder;
pub(crate) mod level;
mod matching;
pub(crate) mod place;
mod players;
mod playthrough;
mod rebuild;
mod recipe;
mod record;
mod replay;
mod restore;
mod scene_loading;
mod scripts;
mod settings;
mod slots;
mod snapshot;
mod version_2;

pub use crate::support::nodes::leave_out_of_saves;
pub use file::Save;
pub use folder::SaveSlot;
pub use scene_loading::change_scene;
pub use snapshot::Snapshot;

pub(crate) use folder::{CHECKPOINT_SLOT, EARLIER_SLOTS, OWN_SLOTS};
pub(crate) use players::{is_guest, players_in, seat_one, seat_players};
pub(crate) use recipe::Recipe;
pub(crate) use replay::History;
pub(crate) use slots::Saves;
