//! The crosshair, the read-outs and the on-screen controls, all stock widgets of a saved `.ui`; and signs.

mod abilities;
mod combat_cues;
mod crosshair;
mod debug;
mod fitting;
mod hints;
mod kit_layout;
mod layouts;
mod lettering;
mod loading;
mod lock_marker;
mod online;
mod readouts;
pub(crate) mod registration;
mod rumbling;
mod sign;
mod split_screen;
mod theme;
mod touch_controls;
mod words;
mod zone_map;

pub use crosshair::{Crosshair, CrosshairRow, CrosshairStyle};
pub use debug::DebugOverlay;
pub use layouts::{LayoutSetting, Widgets};
pub use loading::LOADING_LAYOUT;
pub use online::{draw_name_tags, ONLINE_LAYOUT};
pub use readouts::Hud;
pub use sign::{Sign, SignPreviews};
pub use theme::{Theme, THEME_FILE};
pub use zone_map::ZoneMap;

pub(crate) use layouts::Layouts;
pub(crate) use loading::LoadingScreen;
pub(crate) use online::{has_scores, OnlineHud, MAX_PROBLEM};
pub(crate) use rumbling::Rumbling;
