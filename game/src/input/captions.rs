//! Names controls to the player, in their language and for the device in their hands.

use super::{
    action::Action,
    control::{Button, Control},
    devices::Input,
    named::AnyAction,
};
use crate::language::{key_of, Phrase, Picture};

/// The place of the left stick among a pad's pictures, after its buttons.
const MOVE_STICK: u32 = 16;

/// "PageUp" becomes "Page Up".
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if !letter.is_lowercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

impl Input {
    fn picture_of(&self, control: Control) -> Option<char> {
        let Control::Button(button) = control else { return None };
        match button {
            Button::MouseLeft => Some(Picture::LeftClick.letter()),
            Button::MouseRight => Some(Picture::RightClick.letter()),
            Button::MouseMiddle => Some(Picture::Wheel.letter()),
            _ => Some(Picture::on_pad(self.pad_kind as u32, (button as u32).checked_sub(Button::PadSouth as u32)?)),
        }
    }

    /// A key's letter on this keyboard or its name, or a picture of a button. A picture is a letter that the engine's
    /// fonts, and those of any layout that `Widgets` opens, can draw.
    pub fn control_caption(&self, control: Control) -> String {
        if let Some(picture) = self.picture_of(control) {
            return picture.to_string();
        }
        if let Control::Key(key) = control {
            if let Some(letter) = self.key_letters.get(&key) {
                // The capital of ß is two letters.
                return Some(letter.to_uppercase())
                    .filter(|it| it.len() == 1)
                    .map_or(letter.to_string(), String::from_iter);
            }
        }
        let name = String::from(control);
        let name = spaced(name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(&name));
        let key = key_of(&format!("key {name}")).filter(|key| self.language.has(key));
        key.map_or(name, |key| self.language.text(key))
    }

    /// As `control_caption`, set off from the words round it: "[F]".
    pub fn control_prompt(&self, control: Control) -> String {
        let caption = self.control_caption(control);
        if self.picture_of(control).is_some() {
            return caption;
        }
        self.language.text(Phrase::new("prompt-key").with_text("key", caption))
    }

    fn shown_control(&self, action: AnyAction) -> Option<Control> {
        let bound = self.settings.controls(action);
        bound.iter().find(|control| control.is_on_gamepad() == self.uses_gamepad).or(bound.first()).copied()
    }

    /// Whether the device last used has a control for an action.
    pub(crate) fn can_reach(&self, action: AnyAction) -> bool {
        self.shown_control(action).is_some_and(|control| control.is_on_gamepad() == self.uses_gamepad)
    }

    /// What an action's on-screen button says.
    pub(crate) fn touch_caption(&self, action: AnyAction) -> String {
        let short = format!("touch-{}", action.name().replace('_', "-"));
        self.language.text(if self.language.has(&short) { short } else { action.words() })
    }

    /// The name of what to press for an action, on the device last used.
    pub fn caption(&self, action: impl Into<AnyAction>) -> String {
        let action = action.into();
        match self.shown_control(action) {
            _ if self.uses_touch() => self.touch_caption(action),
            Some(control) => self.control_caption(control),
            None => self.language.text("key-unbound"),
        }
    }

    /// What to press and what that does, as a key or plain words: "[F]  Open", or by touch "Tap Use:  Open".
    pub fn prompt(&self, action: impl Into<AnyAction>, meaning: &str) -> String {
        let action = action.into();
        let control = match self.shown_control(action) {
            _ if self.uses_touch() => Phrase::new("prompt-touch").with_text("button", self.touch_caption(action)),
            Some(control) => return format!("{}  {}", self.control_prompt(control), self.language.text(meaning)),
            None => Phrase::new("prompt-key").with_words("key", "key-unbound"),
        };
        format!("{}  {}", self.language.text(control), self.language.text(meaning))
    }

    /// What moves the character along these ways.
    pub(crate) fn move_caption(&self, ways: &[Action]) -> String {
        if self.uses_gamepad {
            return Picture::on_pad(self.pad_kind as u32, MOVE_STICK).to_string();
        }
        ways.iter().map(|way| self.caption(*way)).collect::<Vec<_>>().join(" ")
    }
}
