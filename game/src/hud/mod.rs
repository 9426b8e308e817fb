//! The crosshair, the read-outs and the on-screen controls, all stock widgets of a saved `.ui`.

mod crosshair;
mod debug;
mod hints;
mod layouts;
mod readouts;
mod words;

pub use crosshair::{Crosshair, CrosshairRow, CrosshairStyle};
pub use debug::DebugOverlay;
pub use readouts::Hud;

pub(crate) use layouts::{LayoutSetting, Layouts, Widgets};
