//! What happens in a tick, as others hear of it.

mod kinds;
mod queue;

pub use kinds::{Event, Outcome};

pub(crate) use queue::Events;
