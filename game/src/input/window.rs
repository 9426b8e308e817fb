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
    keyboard::PhysicalKey,
    renderer::{QualitySettings, Renderer},
    utils::translate_key_to_ui,
    window::{CursorGrabMode, Window},
};

pub fn attach(input: &mut Input, seat: usize, window: &Window) {
    // A window that has yet to get the focus has not been left.
    (input.unfocused, input.has_left) = (!window.has_focus(), false);
    let Some(path) = Settings::path(input.game()) else { return };
    let path = if seat == 0 { path } else { path.with_file_name(format!("settings-{}.toml", seat + 1)) };
    let former = input.game().former_user_folder().zip(path.file_name()).map(|(folder, name)| folder.join(name));
    let source = former.filter(|_| !platform::exists(&path)).unwrap_or_else(|| path.clone());
    Settings::load(&source, input.game()).1.iter().for_each(Log::warn);
    input.apply(Settings::load(&Settings::usable_file(&source, input.game()), input.game()).0);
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
    text.unwrap_or_default().chars().map(DeviceEvent::Letter).chain(device_event(event))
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
