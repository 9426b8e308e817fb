use super::{
    action::Action,
    buttons::Buttons,
    clicks::Clicks,
    control::{Button, Control, PadKind},
    events::{Controls, DeviceEvent, MenuEvent, MenuInput},
    game_info::GameInfo,
    named::AnyAction,
    settings::{HoldMode, Quality, Settings},
    touch::{MenuFinger, OnScreen, TouchLayout},
    wheel::Wheel,
};
use crate::{language::Language, prelude::*};
use fyrox::{core::log::Log, fxhash::FxHashMap, gui::message::KeyCode};
use std::path::PathBuf;

/// The mouse's place among the fingers.
const MOUSE_POINTER: u64 = u64::MAX;
/// Presses of one action that may wait for a tick, so that a stall does not play back a burst.
const MAX_WAITING: u8 = 2;

/// A line of text that is being entered.
pub(super) struct Typing {
    pub text: String,
    pub max_letters: usize,
}

/// How aim assist changes the next tick's turn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Assist {
    /// The share of a turn that is taken away.
    pub slowdown: f32,
    /// Degrees of yaw and pitch a second.
    pub follow: Vec2,
}

/// One player's devices and settings.
#[derive(Default)]
pub struct Input {
    pub(super) game: Option<GameInfo>,
    pub(super) settings: Settings,
    /// Where changes are saved. There is none without a window.
    pub(super) settings_file: Option<PathBuf>,
    pub(super) applied_quality: Quality,
    pub(super) applied_full_screen: bool,
    pub(super) was_full_screen: Option<bool>,
    /// The system's languages. There are none without a window.
    pub(super) locales: Vec<String>,
    pub(super) language: Language,
    pub(super) key_letters: FxHashMap<KeyCode, char>,
    pub(super) knows_layout: bool,
    pub(super) pad_kind: PadKind,
    pub(super) down: Vec<Control>,
    /// Held, but used up by a menu or by its opening.
    pub(super) spent: Vec<Control>,
    pub(super) uses_gamepad: bool,
    /// Whether anything has been pressed or pushed yet.
    pub(super) has_been_used: bool,
    pub(super) move_stick: Vec2,
    look_stick: Vec2,
    pub(super) cursor: Vec2,
    wheel: Wheel,
    on_screen: OnScreen,
    touched: bool,
    pub(super) fingers: Vec<u64>,
    pub(super) menu_finger: Option<MenuFinger>,
    pub(super) clicks: Clicks,
    pixel_ratio: Option<f32>,
    pub(super) unfocused: bool,
    /// Whether the window has lost the focus, and the game has yet to answer that.
    pub(super) has_left: bool,
    /// Seconds in which a click is taken for the one that brought the focus.
    pub(super) focusing_left: f32,
    pub(super) is_pointer_loose: bool,
    pub(super) menu_open: bool,
    /// The menu is the scene's whole purpose, and pauses nothing.
    pub(crate) is_menu_held: bool,
    /// The scene has nobody to steer, so the cursor stays free.
    pub(crate) is_playerless: bool,
    /// Play is being recorded, so it must not depend on settings that a replay lacks.
    pub(crate) is_recorded: bool,
    pub(super) menu_input: MenuInput,
    /// Whether a menu has spoken up since the last tick.
    pub(super) is_menu_claimed: bool,
    pub(super) menu_events: Vec<MenuEvent>,
    pub(super) typing: Option<Typing>,
    /// A line that has been accepted, until it is taken.
    pub(super) typed: Option<String>,
    pub(super) is_paused: bool,
    /// The player is on its way elsewhere, and does nothing.
    pub(crate) is_suspended: bool,
    pub(super) holds_cursor: Option<bool>,
    /// Stands in for every device while a scenario plays.
    pub(super) scripted: Option<(Vec2, Buttons)>,
    held: Buttons,
    /// Presses that no tick has taken yet.
    waiting: Vec<(AnyAction, u8)>,
    /// The last tick's buttons, before a toggled run was added to them.
    sampled: Buttons,
    is_run_toggled: bool,
    pub(crate) assist: Assist,
    look: Vec2,
    controls: Controls,
}

impl Input {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The game's name and actions.
    pub fn game(&self) -> &GameInfo {
        static UNNAMED: std::sync::LazyLock<GameInfo> = std::sync::LazyLock::new(GameInfo::default);
        self.game.as_ref().unwrap_or(&UNNAMED)
    }

    pub fn apply(&mut self, settings: Settings) {
        self.settings = settings;
        self.note_presses();
    }

    /// Applies and saves what the player has chosen.
    pub fn change_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            self.apply(settings);
            self.save_settings();
        }
    }

    pub(super) fn save_settings(&self) {
        let Some(path) = &self.settings_file else { return };
        if let Err(error) = self.settings.save(&Settings::usable_file(path, self.game()), self.game()) {
            Log::warn(format!("{} could not be written: {error}", path.display()));
        }
    }

    /// Whether the last thing pressed or pushed was on a gamepad.
    pub fn uses_gamepad(&self) -> bool {
        self.uses_gamepad
    }

    /// Whether the last thing used was the touch screen.
    pub fn uses_touch(&self) -> bool {
        self.touched
    }

    pub(super) fn pixel_ratio(&self) -> f32 {
        self.pixel_ratio.unwrap_or(1.0)
    }

    /// Whether a press toggles an action, where the game's own choice is `usual`.
    pub(crate) fn toggles(&self, mode: fn(&Settings) -> HoldMode, usual: bool) -> bool {
        match mode(&self.settings) {
            HoldMode::Hold if !self.is_recorded && !self.is_scripted() => false,
            HoldMode::Toggle if !self.is_recorded && !self.is_scripted() => true,
            _ => usual,
        }
    }

    /// Whether the player aims by a stick or a finger, and has not turned help off.
    pub(crate) fn wants_aim_assist(&self) -> bool {
        self.settings.aim_assist && (self.uses_gamepad || self.touched) && self.is_live()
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

    /// As `script`, for buttons that have been held all along, so that none counts as a new press.
    pub fn resume_script(&mut self, movement: Vec2, buttons: Buttons) {
        self.script(movement, buttons);
        self.waiting.clear();
        (self.controls.buttons, self.sampled) = (buttons, buttons);
    }

    /// Whether a person plays in a window, and nothing records that.
    pub(crate) fn is_attended(&self) -> bool {
        self.settings_file.is_some() && !self.is_scripted() && !self.is_recorded
    }

    pub(crate) fn is_scripted(&self) -> bool {
        self.scripted.is_some()
    }

    /// Whether the game should hide the cursor and keep it in the window.
    pub fn wants_cursor(&self) -> bool {
        self.is_live() && !self.is_paused && !self.is_playerless && !self.shows_on_screen_controls()
    }

    pub(crate) fn shows_on_screen_controls(&self) -> bool {
        self.settings.on_screen_controls || self.touched
    }

    /// Says where the HUD has drawn the on-screen controls, from the next tick on.
    pub(crate) fn request_touch_layout(&mut self, layout: TouchLayout) {
        self.on_screen.requested = Some(layout);
    }

    /// The on-screen stick's push, right and forward.
    pub(crate) fn touch_stick(&self) -> Vec2 {
        self.on_screen.stick()
    }

    fn is_live(&self) -> bool {
        !self.unfocused && !self.menu_open && self.scripted.is_none()
    }

    pub fn handle(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Control(control, down) => self.switch(control, down),
            DeviceEvent::Letter(letter) => self.type_letter(letter),
            DeviceEvent::KeyLetter(key, letter) if letter.is_alphanumeric() || letter.is_ascii_punctuation() => {
                self.key_letters.insert(key, letter);
            }
            DeviceEvent::KeyLetter(..) => {}
            DeviceEvent::PadKind(kind) => self.pad_kind = kind,
            DeviceEvent::MouseMotion(motion) => {
                self.leave_touch();
                if self.wants_cursor() && !self.is_pointer_loose {
                    // In a browser, winit multiplies the counts by the ratio.
                    self.turn(if cfg!(target_arch = "wasm32") { motion / self.pixel_ratio() } else { motion });
                }
            }
            DeviceEvent::Cursor(position) => {
                self.cursor = position;
                self.drag(MOUSE_POINTER, position);
                self.tell_menu(MenuEvent::Point(position));
            }
            DeviceEvent::Wheel(notches) => {
                let notch = self.wheel.turn(notches, self.menu_open);
                self.press_notch(notch);
            }
            DeviceEvent::Scroll(pixels) => {
                let notch = self.wheel.scroll(pixels / self.pixel_ratio(), self.menu_open);
                self.press_notch(notch);
            }
            DeviceEvent::MoveStick(push) => {
                self.move_stick = push;
                if push.norm() > self.settings.dead_zone {
                    self.uses_gamepad = true;
                    self.leave_touch();
                }
                self.has_been_used |= self.uses_gamepad;
            }
            DeviceEvent::LookStick(push) => self.look_stick = push,
            DeviceEvent::GamepadLost => {
                (self.move_stick, self.look_stick) = Default::default();
                self.down.retain(|control| !control.is_on_gamepad());
                self.spent.retain(|control| !control.is_on_gamepad());
                self.uses_gamepad = false;
            }
            DeviceEvent::Touch { id, position, down } => self.touch(id, position, down),
            DeviceEvent::Focus(focused) => self.set_focus(focused),
            DeviceEvent::PixelRatio(ratio) => self.pixel_ratio = ratio.is_normal().then_some(ratio.abs()),
            DeviceEvent::LoosePointer(is_loose) => self.is_pointer_loose = is_loose,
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
        (self.uses_gamepad, self.has_been_used) = (control.is_on_gamepad(), true);
        // Some systems report a tap as a click too.
        if !click {
            self.leave_touch();
        }
        if self.unfocused
            || self.down.contains(&control)
            || self.press_to_return(control)
            || self.press_in_menu(control)
            || click && self.clicks.take_double(self.cursor / self.pixel_ratio())
        {
            // A gamepad that is steering another window, key repeat, the way back in, the menu's business,
            // or the rest of a double click that has closed the menu.
        } else if click && self.shows_on_screen_controls() {
            self.on_screen.press(MOUSE_POINTER, self.cursor);
        } else {
            self.down.push(control);
        }
    }

    fn press_notch(&mut self, notch: Option<Button>) {
        if let Some(notch) = notch.map(Control::Button) {
            self.handle(DeviceEvent::Control(notch, true));
            self.switch(notch, false);
        }
    }

    /// Another device puts away the on-screen controls that a touch brought up.
    fn leave_touch(&mut self) {
        self.touched &= !self.fingers.is_empty();
    }

    fn touch(&mut self, id: u64, position: Vec2, down: bool) {
        (self.touched, self.has_been_used, self.uses_gamepad) = (true, true, false);
        self.move_in_menu(id, position, down);
        if !down {
            self.fingers.retain(|finger| *finger != id);
            self.on_screen.release(id);
        } else if self.fingers.contains(&id) {
            self.drag(id, position);
        } else {
            self.fingers.push(id);
            self.cursor = position;
            if self.menu_open {
                self.touch_menu(id, position);
            } else if self.is_live() && !self.clicks.take_double(position / self.pixel_ratio()) {
                self.on_screen.press(id, position);
            }
        }
    }

    fn drag(&mut self, id: u64, position: Vec2) {
        if let Some(motion) = self.on_screen.drag(id, position) {
            self.turn(motion / self.pixel_ratio() * (1.0 - self.assist.slowdown));
        }
    }

    fn turn(&mut self, motion: Vec2) {
        self.look += self.to_view(Vec2::new(motion.x, -motion.y)) * self.settings.mouse_sensitivity;
    }

    /// Right and up become yaw and pitch. Yaw grows to the left.
    fn to_view(&self, push: Vec2) -> Vec2 {
        Vec2::new(-push.x, if self.settings.invert_y { -push.y } else { push.y })
    }

    pub(super) fn release_all(&mut self) {
        self.on_screen.release_all();
        self.menu_finger = None;
        self.look = Vec2::zeros();
        if self.scripted.is_none() {
            self.waiting.clear();
            self.held = Buttons::default();
        }
    }

    fn note_presses(&mut self) {
        if self.on_screen.buttons().has(Action::Menu) && self.menu_input != MenuInput::Actions {
            // A second tap would land on the row that opens under the button.
            self.clicks.add(self.cursor / self.pixel_ratio());
            self.set_menu_open(true);
        }
        let is_down =
            |action: &AnyAction| self.settings.controls(*action).iter().any(|bound| self.down.contains(bound));
        let held = match self.scripted {
            Some((_, buttons)) => buttons,
            None => Buttons::from_iter(self.game().actions().filter(is_down)).with(self.on_screen.buttons()),
        };
        let new = held.without(std::mem::replace(&mut self.held, held));
        for action in self.game().actions().filter(|action| new.has(*action)).collect::<Vec<_>>() {
            self.queue_press(action);
        }
    }

    pub(super) fn queue_press(&mut self, action: AnyAction) {
        match self.waiting.iter_mut().find(|(waiting, _)| *waiting == action) {
            Some((_, count)) => *count = (*count + 1).min(MAX_WAITING),
            None => self.waiting.push((action, 1)),
        }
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
        if self.is_paused {
            return Vec2::zeros();
        }
        let push = self.past_dead_zone(self.look_stick);
        let rate = self.to_view(push) * self.settings.stick_sensitivity * (1.0 - self.assist.slowdown);
        // The view never moves by itself, and never under a mouse.
        let has_thumb = push != Vec2::zeros() || self.on_screen.is_steered();
        let walks_by_stick = self.past_dead_zone(self.move_stick) != Vec2::zeros() && self.look == Vec2::zeros();
        let follow = if has_thumb || walks_by_stick { self.assist.follow } else { Vec2::zeros() };
        self.look + (rate + follow) * elapsed
    }

    pub(super) fn begin_tick(&mut self, menu: MenuInput, is_paused: bool, dt: f32) {
        self.menu_input = menu;
        // The click that ends a pause fires nothing.
        if std::mem::replace(&mut self.is_paused, is_paused) && !is_paused && menu != MenuInput::Events {
            self.spent.append(&mut self.down);
            self.release_all();
        }
        self.sample(dt);
    }

    /// Every press is held for at least one tick, with at least one tick of release before it.
    fn sample(&mut self, dt: f32) {
        let mut buttons = self.held;
        self.on_screen.take_up_layout();
        self.waiting.retain_mut(|(action, count)| {
            let was_down = self.sampled.has(*action);
            buttons.set(*action, !was_down);
            *count -= u8::from(!was_down);
            *count > 0
        });
        let axis = |more, less| f32::from(buttons.has(more)) - f32::from(buttons.has(less));
        let keys = Vec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Back));
        let sticks = self
            .scripted
            .map_or_else(|| self.past_dead_zone(self.move_stick) + self.on_screen.stick(), |(stick, _)| stick);
        let before = std::mem::replace(&mut self.sampled, buttons);
        if self.settings.run_mode == HoldMode::Toggle && self.scripted.is_none() {
            // Stopping ends a run too.
            let is_moving = keys + sticks != Vec2::zeros() || buttons.has(Action::Run);
            // So does aiming, and so does crouching once it has had the tick that begins a slide.
            let is_ended = buttons.without(before).has(Action::Aim) || self.controls.pressed.has(Action::Crouch);
            let goes_on = self.is_run_toggled && is_moving && !is_ended;
            self.is_run_toggled = goes_on != buttons.without(before).has(Action::Run);
            buttons.set(Action::Run, self.is_run_toggled);
        }
        let pressed = buttons.without(self.controls.buttons);
        self.controls = Controls { movement: keys + sticks, look: self.pending_look(dt), buttons, pressed };
        self.wheel.wait(dt);
        self.clicks.wait(dt);
        self.focusing_left -= dt;
        (self.look, self.assist) = Default::default();
    }
}
