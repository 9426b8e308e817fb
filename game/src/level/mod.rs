//! A level's aim: goals to reach, a timer, a score, victory and defeat, or rounds of a deathmatch.

mod challenge;
mod deathmatch;
mod goal;
mod local_players;
pub(crate) mod registration;
mod rig_pad;

pub use challenge::Challenge;
pub use deathmatch::Deathmatch;
pub use goal::Goal;
pub use local_players::LocalPlayers;
pub use rig_pad::RigPad;
