//! What the devices do while a menu is open.

use super::{
    action::Action,
    control::{Button, Control},
    devices::Input,
    events::{MenuEvent, MenuInput},
    touch::MenuFinger,
};
use crate::prelude::*;
use fyrox::gui::message::KeyCode;

/// More than this between two ticks are dropped.
const MAX_EVENTS: usize = 64;
/// A finger that moves further than this swipes and does not tap, in pixels at a ratio of 1.
const TAP_REACH: f32 = 10.0;
const CLICK: Control = Control::Button(Button::MouseLeft);

impl Input {
    /// A menu says this in each tick, in `Stage::Menu`, whether it is open or not.
    pub fn claim_menu(&mut self, input: MenuInput) {
        (self.menu_input, self.is_menu_claimed) = (input, true);
    }

    pub fn menu_input(&self) -> MenuInput {
        self.menu_input
    }

    pub fn is_menu_open(&self) -> bool {
        self.menu_open
    }

    /// Whether the scene's menu shows: one that takes events is open, or one that takes actions has paused the game.
    pub(crate) fn is_in_menu(&self) -> bool {
        match self.menu_input {
            MenuInput::None => false,
            MenuInput::Actions => self.is_paused,
            MenuInput::Events => self.menu_open,
        }
    }

    /// An open menu frees the cursor and keeps input from the player. What is held as it opens or
    /// closes does nothing until it is pressed again.
    pub fn set_menu_open(&mut self, open: bool) {
        if self.menu_open != open {
            self.menu_open = open;
            self.menu_events.clear();
            self.typing = None;
            self.spent.append(&mut self.down);
            self.release_all();
        }
    }

    /// For a title screen: keeps the menu open until the scene ends, with no pause. A scenario can steer such a menu.
    pub fn hold_menu_open(&mut self) {
        self.is_menu_held = true;
        self.set_menu_open(true);
    }

    /// A scenario has actions and no keys, so those stand in.
    pub(super) fn steer_held_menu(&mut self) {
        let keys = [
            (Action::Forward, KeyCode::ArrowUp),
            (Action::Back, KeyCode::ArrowDown),
            (Action::Left, KeyCode::ArrowLeft),
            (Action::Right, KeyCode::ArrowRight),
            (Action::Interact, KeyCode::Enter),
            (Action::Menu, KeyCode::Escape),
        ];
        for (action, key) in keys {
            if self.is_menu_held && self.is_scripted() && self.controls().pressed.has(action) {
                self.tell_menu(MenuEvent::Press { control: Control::Key(key), cursor: self.cursor, repeated: false });
            }
        }
    }

    /// What the devices have done in the open menu since the last call.
    pub fn take_menu_events(&mut self) -> Vec<MenuEvent> {
        std::mem::take(&mut self.menu_events)
    }

    /// The move stick's push, right and up, which steers an open menu.
    pub fn menu_stick(&self) -> Vec2 {
        if let Some((stick, _)) = self.scripted.filter(|_| self.is_menu_held) {
            stick
        } else if self.unfocused || self.typing.is_some() {
            Vec2::zeros()
        } else {
            self.move_stick
        }
    }

    pub(super) fn tell_menu(&mut self, event: MenuEvent) {
        let is_listening = self.menu_open && self.menu_input == MenuInput::Events && self.typing.is_none();
        let is_heard = is_listening && self.menu_events.len() < MAX_EVENTS;
        match (self.menu_events.last_mut(), event) {
            (Some(MenuEvent::Point(last)), MenuEvent::Point(cursor)) => *last = cursor,
            (Some(MenuEvent::Swipe(sum)), MenuEvent::Swipe(pixels)) => *sum += pixels,
            _ if is_heard => self.menu_events.push(event),
            _ => {}
        }
    }

    pub(super) fn touch_menu(&mut self, id: u64, position: Vec2) {
        self.menu_finger = Some(MenuFinger { id, position, is_swiping: false });
    }

    /// A tap counts as the finger lifts, as until then it may become a swipe.
    pub(super) fn move_in_menu(&mut self, id: u64, position: Vec2, down: bool) {
        let Some(mut finger) = self.menu_finger.filter(|finger| finger.id == id) else { return };
        let motion = position - finger.position;
        finger.is_swiping |= motion.norm() > TAP_REACH * self.pixel_ratio();
        if finger.is_swiping && down {
            finger.position = position;
            self.tell_menu(MenuEvent::Swipe(motion.y));
        }
        self.menu_finger = down.then_some(finger);
        if !finger.is_swiping && !down {
            self.cursor = finger.position;
            self.press_in_menu(CLICK);
            self.spent.retain(|held| *held != CLICK);
        }
    }

    /// Returns whether a press belongs to the menu, and so not to the player.
    pub(super) fn press_in_menu(&mut self, control: Control) -> bool {
        if self.press_in_text(control) {
            return true;
        }
        let repeated = self.spent.contains(&control);
        let toggles =
            self.menu_input != MenuInput::Actions && self.settings.controls(Action::Menu.into()).contains(&control);
        if !repeated && !toggles && !self.menu_open {
            return false;
        }
        if self.menu_open && self.menu_input == MenuInput::Events {
            let is_double = control == CLICK && self.clicks.add(self.cursor / self.pixel_ratio());
            self.tell_menu(MenuEvent::Press { control, cursor: self.cursor, repeated: repeated || is_double });
        } else if !repeated && (toggles || self.menu_input == MenuInput::None && control == CLICK) {
            // With no menu in the scene, this just frees the cursor and takes it back.
            self.set_menu_open(!self.menu_open);
        }
        if !repeated {
            self.spent.push(control);
        }
        true
    }
}
