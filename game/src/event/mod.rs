//! What happens in a tick, as others hear of it.

mod cues;
mod kinds;
mod queue;

pub use kinds::{Event, Outcome};

pub(crate) use cues::{Cue, Cues, Raised};
pub(crate) use queue::Events;
