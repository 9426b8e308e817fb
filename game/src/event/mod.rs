//! What happens in a tick, as others hear of it.

mod cues;
mod kinds;
mod queue;
mod wires;

pub use kinds::{Event, Outcome};
pub use wires::Inputs;

pub(crate) use cues::{Cue, Cues, Raised};
pub(crate) use queue::Events;
pub(crate) use wires::Wires;
