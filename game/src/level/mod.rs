//! A level's aim: goals to reach, a timer, a score, victory and defeat.

mod challenge;
mod goal;
mod local_players;
pub(crate) mod registration;
mod rig_pad;

pub use challenge::Challenge;
pub use goal::Goal;
pub use local_players::LocalPlayers;
pub use rig_pad::RigPad;
