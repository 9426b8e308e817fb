//! Entering a line of text. Meanwhile keys and buttons do nothing else.

use super::{
    control::{Button, Control},
    devices::{Input, Typing},
};
use fyrox::gui::message::KeyCode;

/// What the D-pad steps through.
const PAD_LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ -_:.0123456789";

/// The start of a text, with a space for each line break or other control character.
pub(crate) fn one_line(text: &str, max_letters: usize) -> String {
    text.chars().take(max_letters).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

impl Typing {
    fn add(&mut self, letter: char) {
        if !letter.is_control() && self.text.chars().count() < self.max_letters {
            self.text.push(letter);
        }
    }

    /// Changes the last letter to the next or the one before.
    fn turn(&mut self, is_forward: bool) {
        let (letters, last) = (PAD_LETTERS.as_bytes(), self.text.pop());
        let step = if is_forward { 1 } else { letters.len() - 1 };
        let next = last.and_then(|last| PAD_LETTERS.find(last)).map_or(0, |at| (at + step) % letters.len());
        self.add(letters[next].into());
    }
}

impl Input {
    /// Lets the player edit a line of text, until Enter accepts it or Escape drops it.
    pub fn begin_typing(&mut self, text: &str, max_letters: usize) {
        (self.typing, self.typed) = (Some(Typing { text: one_line(text, max_letters), max_letters }), None);
        self.spent.append(&mut self.down);
        self.release_all();
    }

    /// The line so far, while it is being typed.
    pub fn typing(&self) -> Option<&str> {
        self.typing.as_ref().map(|typing| typing.text.as_str())
    }

    /// The line that has been accepted, with no spaces round it.
    pub fn take_typed(&mut self) -> Option<String> {
        self.typed.take()
    }

    pub fn cancel_typing(&mut self) {
        self.typing = None;
    }

    pub(super) fn type_letter(&mut self, letter: char) {
        if let Some(typing) = &mut self.typing {
            typing.add(letter);
        }
    }

    /// Returns whether a line is being typed, and so has used up the press.
    pub(super) fn press_in_text(&mut self, control: Control) -> bool {
        use {Button::*, KeyCode::*};
        let place = self.cursor / self.pixel_ratio();
        let Some(typing) = &mut self.typing else { return false };
        let repeated = self.spent.contains(&control);
        if !repeated {
            self.spent.push(control);
        }
        // The second half of a double click on a row must not end what the first began.
        let is_click = control == Control::Button(MouseLeft) && self.menu_open && !self.clicks.add(place);
        match control {
            Control::Key(Backspace) | Control::Button(PadLeft) => _ = typing.text.pop(),
            _ if repeated => {}
            Control::Button(PadUp) => typing.turn(true),
            Control::Button(PadDown) => typing.turn(false),
            Control::Button(PadRight) => typing.add(typing.text.chars().last().unwrap_or('a')),
            Control::Key(Escape) | Control::Button(PadEast | PadStart) => self.typing = None,
            _ if is_click || matches!(control, Control::Key(Enter | NumpadEnter) | Control::Button(PadSouth)) => {
                self.typed = self.typing.take().map(|typing| typing.text.trim().to_owned())
            }
            _ => {}
        }
        true
    }
}
