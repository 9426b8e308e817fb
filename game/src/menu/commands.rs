//! What keys, buttons and the stick mean in a menu. They cannot be rebound, so no binding locks the player out.

use crate::{
    input::{Action, AnyAction, Button, Control, Input, Settings},
    language::{Language, Phrase},
    prelude::*,
};
use fyrox::gui::message::KeyCode;

/// A stick pushed this far steers the menu.
const PUSHED: f32 = 0.55;
/// A held stick repeats after the first time and then every second time, in seconds.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Up,
    Down,
    Less,
    More,
    Choose,
    Click,
    Back,
    Close,
}

impl Command {
    pub fn of(control: Control) -> Option<Self> {
        use {Button::*, KeyCode::*};
        Some(match control {
            Control::Key(ArrowUp | KeyW) | Control::Button(PadUp | WheelUp) => Self::Up,
            Control::Key(ArrowDown | KeyS) | Control::Button(PadDown | WheelDown) => Self::Down,
            Control::Key(ArrowLeft | KeyA) | Control::Button(PadLeft) => Self::Less,
            Control::Key(ArrowRight | KeyD) | Control::Button(PadRight) => Self::More,
            Control::Key(Enter | NumpadEnter | Space) | Control::Button(PadSouth) => Self::Choose,
            Control::Button(MouseLeft) => Self::Click,
            Control::Key(Escape | Backspace) | Control::Button(PadEast | MouseRight) => Self::Back,
            _ => return None,
        })
    }

    /// Whether holding its key repeats it.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Less | Self::More)
    }
}

/// The way the stick is held, and the seconds until it repeats.
#[derive(Default)]
pub(super) struct StickRepeat(Option<(Command, f32)>);

impl StickRepeat {
    pub fn advance(&mut self, push: Vec2, dt: f32) -> Option<Command> {
        let ways = [[Command::Less, Command::More], [Command::Down, Command::Up]];
        let way = (push.amax() >= PUSHED).then(|| ways[push.iamax()][usize::from(push[push.iamax()] > 0.0)]);
        let (wait, fires) = match self.0.filter(|(held, _)| Some(*held) == way) {
            Some((_, wait)) if wait > dt => (wait - dt, false),
            Some(_) => (REPEAT_INTERVAL, true),
            None => (REPEAT_DELAY, true),
        };
        self.0 = way.map(|way| (way, wait));
        way.filter(|_| fires)
    }
}

/// The new control takes the place of those on the same kind of device.
pub(super) fn rebind(action: AnyAction, control: Control, settings: &mut Settings) {
    let cancels = matches!(control, Control::Key(KeyCode::Escape) | Control::Button(Button::PadStart));
    if !cancels || action == Action::Menu.into() {
        let mut bound = settings.controls(action).to_vec();
        bound.retain(|other| other.is_on_gamepad() != control.is_on_gamepad());
        bound.insert(if control.is_on_gamepad() { bound.len() } else { 0 }, control);
        settings.bind(action, bound);
    }
}

/// What the devices' presses are for just now.
pub(super) enum Mode {
    Browsing { can_go_back: bool },
    Rebinding(AnyAction),
    Typing,
}

/// The line that says how the menu is worked, for the device last used.
pub(super) fn help(mode: Mode, input: &Input, language: &Language) -> String {
    use Button::*;
    let pad = |button| input.control_prompt(Control::Button(button));
    let either = |button, key| if input.uses_gamepad() { pad(button) } else { input.control_prompt(Control::Key(key)) };
    let key = match mode {
        Mode::Browsing { .. } if input.uses_touch() => "help-touch",
        Mode::Browsing { can_go_back: true } => "help-browse",
        Mode::Browsing { can_go_back: false } => "help-choose",
        Mode::Rebinding(_) if input.uses_touch() => "help-rebind-touch",
        Mode::Rebinding(_) => "help-rebind",
        Mode::Typing if input.uses_gamepad() => "help-type-pad",
        Mode::Typing => "help-type",
    };
    let phrase = Phrase::new(key)
        .with_text("choose", either(PadSouth, KeyCode::Enter))
        .with_text("back", either(PadEast, KeyCode::Escape))
        .with_text("cancel", either(PadStart, KeyCode::Escape))
        .with_text("letter", pad(PadUp) + &pad(PadDown))
        .with_text("add", pad(PadRight))
        .with_text("erase", pad(PadLeft));
    language.text(if let Mode::Rebinding(action) = mode { phrase.with_words("action", action.words()) } else { phrase })
}
