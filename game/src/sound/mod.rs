//! Footsteps, and the voices that every one-shot sound plays on.

mod footsteps;
mod voices;

pub use footsteps::{Footsteps, Surface};
pub(crate) use voices::Voices;
