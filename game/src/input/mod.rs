//! Turns keys, mouse, gamepad and touch into one set of actions a tick.

mod action;
mod control;
mod gamepad;
mod menu;
mod settings;
mod touch;
pub(crate) mod window;

pub use action::{Action, Buttons};
pub use control::{Button, Control};
pub use gamepad::GamepadFeed;
pub use settings::{Quality, Settings};

pub(crate) use menu::MenuEvent;

use crate::prelude::*;
use fyrox::core::log::Log;
use std::path::PathBuf;
use strum::{EnumCount, IntoEnumIterator};
use touch::OnScreen;

/// The mouse's place among the fingers.
const MOUSE_POINTER: u64 = u64::MAX;
/// Presses of one action that may wait for a tick, so that a stall does not play back a burst.
const MOST_WAITING: u8 = 2;

/// What a device did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DeviceEvent {
    /// A key or button went down (`true`) or up.
    Control(Control, bool),
    /// Raw counts, right and down.
    MouseMotion(Vec2),
    /// The cursor's place in the window, in pixels.
    Cursor(Vec2),
    /// Notches, up being positive.
    Wheel(f32),
    /// Right and up, from -1 to 1.
    MoveStick(Vec2),
    /// Right and up, from -1 to 1.
    LookStick(Vec2),
    GamepadLost,
    Touch {
        id: u64,
        position: Vec2,
        down: bool,
    },
    Focus(bool),
}

/// What the player asked for in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// Right and forward.
    pub movement: Vec2,
    /// Degrees of yaw and pitch to turn by.
    pub look: Vec2,
    pub buttons: Buttons,
}

#[derive(Default)]
pub struct Input {
    settings: Settings,
    /// Where changes are saved. There is none without a window.
    settings_file: Option<PathBuf>,
    pub(crate) applied_quality: Quality,
    down: Vec<Control>,
    /// Held, but used up by the menu or by its opening.
    spent: Vec<Control>,
    uses_gamepad: bool,
    move_stick: Vec2,
    look_stick: Vec2,
    cursor: Vec2,
    wheel: f32,
    pub(crate) on_screen: OnScreen,
    touched: bool,
    fingers: Vec<u64>,
    unfocused: bool,
    menu_open: bool,
    /// Whether the scene has a `PauseMenu`.
    pub(crate) has_menu: bool,
    menu_events: Vec<MenuEvent>,
    holds_cursor: Option<bool>,
    /// Stands in for every device while a scenario plays.
    scripted: Option<(Vec2, Buttons)>,
    held: Buttons,
    waiting: [u8; Action::COUNT],
    look: Vec2,
    controls: Controls,
}

impl Input {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn apply(&mut self, settings: Settings) {
        self.settings = settings;
        self.note_presses();
    }

    /// Applies and saves what the player has chosen.
    pub(crate) fn change_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            self.apply(settings);
            self.save_settings();
        }
    }

    fn save_settings(&self) {
        let Some(path) = &self.settings_file else { return };
        if let Err(error) = self.settings.save(path) {
            Log::warn(format!("{} could not be written: {error}", path.display()));
        }
    }

    /// Whether the last thing pressed or pushed was on a gamepad.
    pub(crate) fn uses_gamepad(&self) -> bool {
        self.uses_gamepad
    }

    /// The name of what to press for an action, on the device last used.
    pub fn caption(&self, action: Action) -> String {
        let bound = self.settings.bindings.get(&action).map_or(&[][..], Vec::as_slice);
        let control = bound.iter().find(|control| control.is_on_gamepad() == self.uses_gamepad).or(bound.first());
        control.map_or_else(|| "Unbound".to_owned(), |control| control.caption())
    }

    /// What the last tick took from the devices.
    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// Holds a stick (right, forward) and buttons until the next call. Devices no longer count.
    pub fn script(&mut self, movement: Vec2, buttons: Buttons) {
        self.scripted = Some((movement, buttons));
        self.look = Vec2::zeros();
        self.note_presses();
    }

    /// Whether the game should hide the cursor and keep it in the window.
    pub fn wants_cursor(&self) -> bool {
        self.is_live() && !self.shows_on_screen_controls()
    }

    pub(crate) fn shows_on_screen_controls(&self) -> bool {
        self.settings.on_screen_controls || self.touched
    }

    fn is_live(&self) -> bool {
        !self.unfocused && !self.menu_open && self.scripted.is_none()
    }

    pub fn handle(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Control(control, down) => self.switch(control, down),
            DeviceEvent::MouseMotion(motion) if self.wants_cursor() => self.turn(motion),
            DeviceEvent::MouseMotion(_) => {}
            DeviceEvent::Cursor(position) => {
                self.cursor = position;
                self.drag(MOUSE_POINTER, position);
                self.tell_menu(MenuEvent::Point(position));
            }
            DeviceEvent::Wheel(notches) => self.scroll(notches),
            DeviceEvent::MoveStick(push) => {
                self.move_stick = push;
                self.uses_gamepad |= push.norm() > self.settings.dead_zone;
            }
            DeviceEvent::LookStick(push) => self.look_stick = push,
            DeviceEvent::GamepadLost => {
                (self.move_stick, self.look_stick) = Default::default();
                self.down.retain(|control| !control.is_on_gamepad());
                self.spent.retain(|control| !control.is_on_gamepad());
                self.uses_gamepad = false;
            }
            DeviceEvent::Touch { id, position, down } => self.touch(id, position, down),
            DeviceEvent::Focus(focused) => {
                self.unfocused = !focused;
                if !focused {
                    self.down.clear();
                    self.spent.clear();
                    self.release_all();
                }
            }
        }
        self.note_presses();
    }

    fn switch(&mut self, control: Control, down: bool) {
        let click = control == Control::Button(Button::MouseLeft);
        if !down {
            self.down.retain(|held| *held != control);
            self.spent.retain(|held| *held != control);
            if click {
                self.on_screen.release(MOUSE_POINTER);
            }
            return;
        }
        self.uses_gamepad = control.is_on_gamepad();
        if self.unfocused || self.down.contains(&control) || self.press_in_menu(control) {
            // A gamepad that is steering another window, key repeat, or the menu's business.
        } else if click && self.shows_on_screen_controls() {
            self.on_screen.press(MOUSE_POINTER, self.cursor);
        } else {
            self.down.push(control);
        }
    }

    fn scroll(&mut self, notches: f32) {
        self.wheel += notches;
        if self.wheel.abs() >= 1.0 {
            let notch = Control::Button(if self.wheel > 0.0 { Button::WheelUp } else { Button::WheelDown });
            self.wheel = 0.0;
            self.handle(DeviceEvent::Control(notch, true));
            self.switch(notch, false);
        }
    }

    fn touch(&mut self, id: u64, position: Vec2, down: bool) {
        self.touched = true;
        if !down {
            self.fingers.retain(|finger| *finger != id);
            self.on_screen.release(id);
        } else if self.fingers.contains(&id) {
            self.drag(id, position);
        } else {
            self.fingers.push(id);
            if self.is_live() {
                self.on_screen.press(id, position);
            } else if self.menu_open {
                self.cursor = position;
                let tap = Control::Button(Button::MouseLeft);
                self.press_in_menu(tap);
                self.spent.retain(|held| *held != tap);
            }
        }
    }

    fn drag(&mut self, id: u64, position: Vec2) {
        if let Some(motion) = self.on_screen.drag(id, position) {
            self.turn(motion);
        }
    }

    fn turn(&mut self, motion: Vec2) {
        self.look += self.to_view(Vec2::new(motion.x, -motion.y)) * self.settings.mouse_sensitivity;
    }

    /// Right and up become yaw and pitch. Yaw grows to the left.
    fn to_view(&self, push: Vec2) -> Vec2 {
        Vec2::new(-push.x, if self.settings.invert_y { -push.y } else { push.y })
    }

    fn release_all(&mut self) {
        self.on_screen.release_all();
        self.look = Vec2::zeros();
        if self.scripted.is_none() {
            self.waiting.fill(0);
            self.held = Buttons::default();
        }
    }

    fn is_bound(&self, action: Action, control: Control) -> bool {
        self.settings.bindings.get(&action).is_some_and(|bound| bound.contains(&control))
    }

    fn note_presses(&mut self) {
        if self.on_screen.buttons().has(Action::Menu) {
            self.set_menu_open(true);
        }
        let touched = self.on_screen.buttons();
        let is_held =
            |action: &Action| touched.has(*action) || self.down.iter().any(|control| self.is_bound(*action, *control));
        let held = self.scripted.map_or_else(|| Action::iter().filter(is_held).collect(), |(_, buttons)| buttons);
        for action in held.without(self.held).iter() {
            let waiting = &mut self.waiting[action as usize];
            *waiting = (*waiting + 1).min(MOST_WAITING);
        }
        self.held = held;
    }

    /// Radial, and rescaled so that speed rises from nothing at the dead zone's edge.
    fn past_dead_zone(&self, push: Vec2) -> Vec2 {
        let dead = self.settings.dead_zone;
        match push.try_normalize(dead.max(f32::EPSILON)) {
            Some(direction) if self.is_live() => direction * ((push.norm() - dead) / (1.0 - dead)).min(1.0),
            _ => Vec2::zeros(),
        }
    }

    /// The turn that the next tick would take if it came `elapsed` seconds after the last.
    pub(crate) fn pending_look(&self, elapsed: f32) -> Vec2 {
        self.look + self.to_view(self.past_dead_zone(self.look_stick)) * self.settings.stick_sensitivity * elapsed
    }

    /// Every press is held for at least one tick, with at least one tick of release before it.
    pub(crate) fn sample(&mut self, dt: f32) {
        let mut buttons = self.held;
        for action in Action::iter() {
            let waiting = &mut self.waiting[action as usize];
            if *waiting > 0 {
                let was_down = self.controls.buttons.has(action);
                buttons.set(action, !was_down);
                *waiting -= u8::from(!was_down);
            }
        }
        let axis = |more, less| f32::from(buttons.has(more)) - f32::from(buttons.has(less));
        let keys = Vec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Back));
        let sticks = self
            .scripted
            .map_or_else(|| self.past_dead_zone(self.move_stick) + self.on_screen.stick(), |(stick, _)| stick);
        self.controls = Controls { movement: keys + sticks, look: self.pending_look(dt), buttons };
        self.look = Vec2::zeros();
    }
}
