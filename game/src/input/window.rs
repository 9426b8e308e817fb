//! The window's side of input: its events, its cursor, and the settings of whoever sits at it.

use super::{
    control::{Button, Control},
    devices::Input,
    events::DeviceEvent,
    settings::{Quality, Settings},
};
use crate::{platform, prelude::*};
use fyrox::{
    core::log::Log,
    dpi::PhysicalPosition,
    event::{self, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{Key, KeyCode, PhysicalKey},
    renderer::{QualitySettings, Renderer},
    utils::translate_key_to_ui,
    window::{CursorGrabMode, Fullscreen, Window},
};

/// The keys whose letters differ from one layout to another. The digits keep their names, as they are printed on all.
const LETTER_KEYS: [KeyCode; 38] = {
    use KeyCode::*;
    [
        KeyA,
        KeyB,
        KeyC,
        KeyD,
        KeyE,
        KeyF,
        KeyG,
        KeyH,
        KeyI,
        KeyJ,
        KeyK,
        KeyL,
        KeyM,
        KeyN,
        KeyO,
        KeyP,
        KeyQ,
        KeyR,
        KeyS,
        KeyT,
        KeyU,
        KeyV,
        KeyW,
        KeyX,
        KeyY,
        KeyZ,
        Backquote,
        Backslash,
        BracketLeft,
        BracketRight,
        Comma,
        Equal,
        IntlBackslash,
        Minus,
        Period,
        Quote,
        Semicolon,
        Slash,
    ]
};

pub fn attach(input: &mut Input, seat: usize, window: &Window) {
    // A window that has yet to get the focus has not been left.
    (input.unfocused, input.has_left) = (!window.has_focus(), false);
    input.locales = platform::locales();
    let Some((settings, path, mistakes)) = Settings::stored(input.game(), seat) else { return };
    mistakes.iter().for_each(Log::warn);
    input.apply(settings);
    // A first run leaves a file for the player to edit.
    if !platform::exists(input.settings_file.insert(path)) {
        input.save_settings();
    }
}

/// A key gives its letters, and then its press.
pub fn device_events(event: &event::Event<()>) -> impl Iterator<Item = DeviceEvent> + '_ {
    let text = match event {
        event::Event::WindowEvent { event: WindowEvent::KeyboardInput { event, is_synthetic: false, .. }, .. } => {
            event.text.as_deref().filter(|_| event.state.is_pressed())
        }
        _ => None,
    };
    text.unwrap_or_default().chars().map(DeviceEvent::Letter).chain(key_letter(event)).chain(device_event(event))
}

/// Where the system does not tell the keyboard's layout, a key's letter is learnt as it is pressed.
fn key_letter(event: &event::Event<()>) -> Option<DeviceEvent> {
    let event::Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else { return None };
    let (PhysicalKey::Code(key), Key::Character(text)) = (event.physical_key, &event.logical_key) else { return None };
    let letter = text.chars().next().filter(|letter| letter.is_ascii_alphabetic() && LETTER_KEYS.contains(&key))?;
    Some(DeviceEvent::KeyLetter(translate_key_to_ui(key), letter))
}

/// The layout may have been changed while the player was in another window.
pub fn follow_keyboard(input: &mut Input) {
    if !std::mem::replace(&mut input.knows_layout, true) {
        for (key, letter) in platform::key_letters(&LETTER_KEYS) {
            input.handle(DeviceEvent::KeyLetter(translate_key_to_ui(key), letter));
        }
    }
}

pub fn apply_full_screen(input: &mut Input, window: &Window) {
    // A browser leaves full screen on Escape, and begins without it.
    let is_full = window.fullscreen().is_some();
    if cfg!(target_arch = "wasm32") && input.was_full_screen.replace(is_full) != Some(is_full) {
        (input.settings.full_screen, input.applied_full_screen) = (is_full, is_full);
    }
    if std::mem::replace(&mut input.applied_full_screen, input.settings.full_screen) != input.settings.full_screen {
        window.set_fullscreen(input.settings.full_screen.then_some(Fullscreen::Borderless(None)));
    }
}

fn device_event(event: &event::Event<()>) -> Option<DeviceEvent> {
    match event {
        event::Event::DeviceEvent { event: event::DeviceEvent::MouseMotion { delta }, .. } => {
            Some(DeviceEvent::MouseMotion(Vec2::new(delta.0 as f32, delta.1 as f32)))
        }
        event::Event::WindowEvent { event, .. } => translate(event),
        _ => None,
    }
}

fn translate(event: &WindowEvent) -> Option<DeviceEvent> {
    Some(match event {
        WindowEvent::Focused(focused) => DeviceEvent::Focus(*focused),
        WindowEvent::KeyboardInput { event, .. } => {
            let PhysicalKey::Code(key) = event.physical_key else { return None };
            DeviceEvent::Control(Control::Key(translate_key_to_ui(key)), event.state.is_pressed())
        }
        WindowEvent::MouseInput { button, state, .. } => {
            let button = match button {
                MouseButton::Left => Button::MouseLeft,
                MouseButton::Right => Button::MouseRight,
                MouseButton::Middle => Button::MouseMiddle,
                MouseButton::Back => Button::MouseBack,
                MouseButton::Forward => Button::MouseForward,
                MouseButton::Other(_) => return None,
            };
            DeviceEvent::Control(Control::Button(button), state.is_pressed())
        }
        WindowEvent::MouseWheel { delta, .. } => match delta {
            MouseScrollDelta::LineDelta(_, notches) => DeviceEvent::Wheel(*notches),
            MouseScrollDelta::PixelDelta(pixels) => DeviceEvent::Scroll(pixels.y as f32),
        },
        WindowEvent::CursorMoved { position, .. } => {
            DeviceEvent::Cursor(Vec2::new(position.x as f32, position.y as f32))
        }
        WindowEvent::Touch(touch) => DeviceEvent::Touch {
            id: touch.id,
            position: Vec2::new(touch.location.x as f32, touch.location.y as f32),
            down: matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved),
        },
        _ => return None,
    })
}

/// A browser does not report every change of it.
pub fn follow_pixel_ratio(input: &mut Input, window: &Window) {
    let ratio = window.scale_factor() as f32;
    if ratio != input.pixel_ratio() {
        input.handle(DeviceEvent::PixelRatio(ratio));
    }
}

pub fn hold_cursor(input: &mut Input, window: &Window) {
    let wanted = input.wants_cursor();
    if input.holds_cursor == Some(wanted) {
        return;
    }
    // A browser hides a locked cursor, and one that it has not locked must show.
    if cfg!(not(target_arch = "wasm32")) {
        window.set_cursor_visible(!wanted);
    }
    // These lock the cursor where it is, and a click outside the window would go to another program.
    if wanted && cfg!(any(windows, target_os = "macos")) {
        let size = window.inner_size();
        _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
    }
    // X11 can only confine the cursor and macOS can only lock it.
    let result = if wanted {
        window.set_cursor_grab(CursorGrabMode::Locked).or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
    } else {
        window.set_cursor_grab(CursorGrabMode::None)
    };
    // It fails while the window manager has the cursor, so the next tick tries again.
    input.holds_cursor = result.is_ok().then_some(wanted);
}

/// Until the player changes the setting, the game's own choice is left alone.
pub fn apply_quality(input: &mut Input, renderer: &mut Renderer) {
    if std::mem::replace(&mut input.applied_quality, input.settings.graphics) != input.settings.graphics {
        Log::verify(renderer.set_quality_settings(&match input.settings.graphics {
            Quality::Low => QualitySettings::low(),
            Quality::Medium => QualitySettings::medium(),
            Quality::High => QualitySettings::high(),
        }));
    }
}
