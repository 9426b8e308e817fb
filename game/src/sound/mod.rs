//! Footsteps and landings.

mod footsteps;
pub(crate) mod registration;

pub use footsteps::{Footsteps, Surface};
