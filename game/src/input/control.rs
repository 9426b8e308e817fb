//! The things a player can press, and their names in the settings file.

use fyrox::gui::message::KeyCode;
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use strum_macros::{AsRefStr, EnumString};

/// A key, by its position on a US keyboard, or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Control {
    Key(KeyCode),
    Button(Button),
}

/// A mouse or gamepad button. A notch of the wheel is a short press.
// The pad's are in the order of their pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, AsRefStr, EnumString)]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Button {
    MouseLeft,
    MouseRight,
    MouseMiddle,
    MouseBack,
    MouseForward,
    WheelUp,
    WheelDown,
    PadSouth,
    PadEast,
    PadWest,
    PadNorth,
    PadLeftBumper,
    PadRightBumper,
    PadLeftTrigger,
    PadRightTrigger,
    PadLeftStick,
    PadRightStick,
    PadUp,
    PadDown,
    PadLeft,
    PadRight,
    PadSelect,
    PadStart,
}

/// Whose pictures a gamepad has on its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadKind {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl Control {
    pub(crate) fn is_on_gamepad(self) -> bool {
        matches!(self, Self::Button(button) if button.as_ref().starts_with("Pad"))
    }
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        match control {
            Control::Key(key) => key.as_ref().to_owned(),
            Control::Button(button) => button.as_ref().to_owned(),
        }
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        // "W" and "1" are what people type for "KeyW" and "Digit1".
        let matches = |known: &&&str| {
            let short = known.strip_prefix("Key").or(known.strip_prefix("Digit")).unwrap_or(known);
            name.eq_ignore_ascii_case(known) || name.eq_ignore_ascii_case(short)
        };
        let key = KeyCode::VARIANTS.iter().find(matches).and_then(|known| known.parse().ok());
        key.map(Self::Key).or(name.parse().ok().map(Self::Button)).ok_or_else(|| {
            format!(
                "{name:?} is no key or button; write one like \"KeyW\", \"ShiftLeft\", \"MouseLeft\" or \"PadSouth\""
            )
        })
    }
}
