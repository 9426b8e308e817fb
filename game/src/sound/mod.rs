//! Footsteps and landings.

mod footsteps;

pub use footsteps::{Footsteps, Surface};
