//! What happens when the player goes to another window, and comes back.

use super::{
    action::Action,
    control::{Button, Control},
    devices::Input,
    events::MenuInput,
};

/// A click this soon after the focus has come is the one that brought it, in seconds.
const FOCUSING_TIME: f32 = 0.25;

impl Input {
    pub(super) fn set_focus(&mut self, focused: bool) {
        if self.unfocused != focused {
            return;
        }
        self.unfocused = !focused;
        if focused {
            (self.focusing_left, self.knows_layout) = (FOCUSING_TIME, false);
        } else {
            self.has_left = true;
            self.down.clear();
            self.spent.clear();
            self.fingers.clear();
            self.release_all();
        }
    }

    /// Opens the scene's menu if the player has left the window. With no menu, it returns whether play must wait.
    /// `is_paused` is whether a script has paused the game, and `is_browsing` whether any seat's menu is open.
    pub(super) fn answer_absence(&mut self, menu: MenuInput, is_paused: bool, is_browsing: bool) -> bool {
        // A scenario needs nobody to watch it.
        let has_left = self.has_left && !self.is_scripted();
        // The menu action toggles, so it is pressed only once.
        self.has_left = has_left && self.unfocused && menu != MenuInput::Actions;
        match menu {
            MenuInput::None => return self.has_left && !is_paused,
            MenuInput::Actions if has_left && !is_paused => self.queue_press(Action::Menu.into()),
            MenuInput::Events if has_left && !is_browsing => self.set_menu_open(true),
            _ => {}
        }
        false
    }

    /// Whether the mouse does nothing until a click has taken the pointer.
    pub(crate) fn awaits_click(&self) -> bool {
        self.is_pointer_loose && self.wants_cursor()
    }

    /// Returns whether a press has only brought the focus or taken the pointer.
    pub(super) fn press_to_return(&mut self, control: Control) -> bool {
        use Button::*;
        if !matches!(control, Control::Button(MouseLeft | MouseRight | MouseMiddle | MouseBack | MouseForward)) {
            return false;
        }
        // With no menu, a click closes what the menu action opened, and so fires nothing as it is.
        let closes = self.menu_open && self.menu_input == MenuInput::None;
        let is_focusing = std::mem::take(&mut self.focusing_left) > 0.0 && !closes;
        if is_focusing && self.menu_open {
            self.clicks.add(self.cursor / self.pixel_ratio());
        }
        is_focusing || self.awaits_click()
    }
}
