//! Turns keys, mouse, gamepad and touch into one set of actions a tick.

mod action;
mod bindings;
mod buttons;
mod captions;
mod clicks;
mod control;
mod devices;
mod events;
mod focus;
mod game_info;
mod gamepad;
mod menu;
mod named;
mod pads;
mod per_player;
mod routing;
mod seat;
mod settings;
mod touch;
mod typing;
mod wheel;
pub(crate) mod window;

pub use action::Action;
pub use buttons::Buttons;
pub use control::{Button, Control, PadKind};
pub use devices::Input;
pub use events::{Controls, DeviceEvent, MenuEvent, MenuInput};
pub use game_info::GameInfo;
pub use gamepad::{GamepadFeed, Rumble};
pub use named::{AnyAction, NamedAction};
pub use pads::MAX_SEATS;
pub use settings::{HoldMode, Quality, Settings};

pub(crate) use devices::Assist;
pub(crate) use per_player::PerPlayer;
pub(crate) use seat::{Participant, Seat, Seats};
pub(crate) use touch::TouchLayout;
pub(crate) use typing::one_line;
