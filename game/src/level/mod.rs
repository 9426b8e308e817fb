//! A level's aim: goals to reach, a timer, a score, victory and defeat.

mod challenge;
mod goal;

pub use challenge::{Challenge, Outcome};
pub use goal::Goal;
