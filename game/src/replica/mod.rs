//! The parts that keep a client's copy of a scene like the server's. They know no connection: `surefoot-online` sends
//! what they give, and a game needs them only to write networking of its own.
//!
//! | a server | its client |
//! |---|---|
//! | [`pack_level`] | [`open_level`], [`take_control`] |
//! | [`Watcher`] finds nodes that come and go | [`Change::apply`] |
//! | [`Catalog::view`] | [`Catalog::read`], [`Catalog::show`] |
//! | [`Catalog::correct`] | [`Catalog::checks`], [`Catalog::apply`] |
//! | [`take_cues`] | [`play_cue`] |
//! | [`set_lag`] | |

mod catalog;
mod changes;
mod cues;
mod guests;
mod prediction;
mod rewind;
mod scene;
mod views;

pub use crate::save::{level::pack_level, place::Place};
pub use catalog::Catalog;
pub use changes::{Change, Watcher};
pub use cues::{play_cue, take_cues, Cue};
pub use guests::{guest_named, remove_guests, Entrance};
pub use prediction::Correction;
pub use rewind::{set_lag, MAX_REWIND};
pub use scene::{
    flown_by, is_opening, open_level, return_to, set_held, set_side, skip_to, take_control, take_failure, SharedStates,
};
pub use views::View;
