use super::{
    buttons::Buttons,
    control::{Control, PadKind},
};
use crate::prelude::*;
use fyrox::gui::message::KeyCode;

/// What a device did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DeviceEvent {
    /// A key or button went down (`true`) or up.
    Control(Control, bool),
    /// A key has typed this, in the keyboard's own layout.
    Letter(char),
    /// The key in this place has that letter on it.
    KeyLetter(KeyCode, char),
    /// Raw counts, right and down.
    MouseMotion(Vec2),
    /// The cursor's place in the window, in pixels.
    Cursor(Vec2),
    /// Notches, up being positive.
    Wheel(f32),
    /// Pixels, up being positive, as a trackpad gives them and any wheel in a browser.
    Scroll(f32),
    /// Right and up, from -1 to 1.
    MoveStick(Vec2),
    /// Right and up, from -1 to 1.
    LookStick(Vec2),
    /// Whose pictures the gamepad has on its buttons.
    PadKind(PadKind),
    GamepadLost,
    Touch {
        id: u64,
        position: Vec2,
        down: bool,
    },
    Focus(bool),
    /// How many of the window's pixels stand for one of an ordinary display.
    PixelRatio(f32),
    /// Whether it takes a click to lock the pointer, as it can in a browser.
    LoosePointer(bool),
}

/// What the player asked for in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// Right and forward.
    pub movement: Vec2,
    /// Degrees of yaw and pitch to turn by.
    pub look: Vec2,
    /// The actions held.
    pub buttons: Buttons,
    /// Those of them that went down in this tick.
    pub pressed: Buttons,
}

/// How the scene's menu takes its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuInput {
    /// There is no menu. The menu action frees the cursor, and a click takes it back.
    #[default]
    None,
    /// The menu action is like any other. The menu reads `Controls`, and pauses the game itself.
    Actions,
    /// The menu action opens the menu and pauses the game. Devices then give only `MenuEvent`s, as rebinding needs.
    Events,
}

/// What a device did in an open menu that takes [`MenuInput::Events`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuEvent {
    /// A key or button went down, or repeats while it is held. A tap is a click, and a double click repeats.
    Press { control: Control, cursor: Vec2, repeated: bool },
    /// The cursor moved here.
    Point(Vec2),
    /// A finger was drawn so many pixels down.
    Swipe(f32),
}
