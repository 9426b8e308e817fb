//! A level's aim: goals to reach, a timer, a score, victory and defeat.

mod challenge;
mod goal;
mod local_players;
pub(crate) mod rig_pad;

pub use crate::event::Outcome;
pub use challenge::Challenge;
pub use goal::Goal;
pub(crate) use goal::NO_CHALLENGE;
pub use local_players::LocalPlayers;
