//! The title menu and the pause menu. A game adds rows and pages to them by [`Tick::add_to_menu`](crate::tick::Tick::add_to_menu).

mod additions;
mod browsing;
mod commands;
mod level;
mod online;
mod page;
mod pages;
mod pause;
pub(crate) mod registration;
mod rows;
mod saves;
mod settings;
mod title;

pub use level::Level;
pub use page::{Page, Rows, CONTROLS, CREDITS, PAUSE, SETTINGS, TITLE};
pub use pause::PauseMenu;
pub use title::TitleMenu;
