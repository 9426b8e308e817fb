//! The crosshair, the read-outs and the on-screen controls, all stock widgets of a saved `.ui`.

mod crosshair;
mod layouts;
mod readouts;

pub use crosshair::{Crosshair, CrosshairRow, CrosshairStyle};
pub use readouts::Hud;

pub(crate) use layouts::Layouts;
