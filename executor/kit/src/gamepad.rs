use crate::rumble::Motors;
use fyrox::core::{algebra::Vector2, log::Log};
use gilrs::{
    ev::filter::axis_dpad_to_button,
    Axis::{LeftStickX, LeftStickY, RightStickX, RightStickY},
    EventType, Filter, Gamepad, Gilrs, GilrsBuilder,
};
use std::{cell::RefCell, rc::Rc};
use surefoot::input::{Button, Control, DeviceEvent, GamepadFeed, PadKind};

/// A trigger counts as pressed from the first share of its travel, until it is back at the second.
const TRIGGER_PRESSED: f32 = 0.2;
const TRIGGER_RELEASED: f32 = 0.1;

/// With no gamepad support at all, it gives no events.
pub fn open() -> GamepadFeed {
    // The library's filters add a dead zone of their own, and the player's setting should be the only one.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let gilrs = builder.set_axis_to_btn(TRIGGER_PRESSED, TRIGGER_RELEASED).build();
    let Ok(gilrs) = gilrs.inspect_err(|error| Log::info(format!("No gamepads: {error}"))) else {
        return GamepadFeed::new(|| None);
    };
    // Those that are plugged in already are announced by no event.
    let mut known: Vec<_> = gilrs.gamepads().map(|(id, pad)| (id.into(), kind_of(&pad))).collect();
    let gilrs = Rc::new(RefCell::new(gilrs));
    let (shared, mut motors) = (gilrs.clone(), Motors::default());
    GamepadFeed::new(move || next_event(&mut gilrs.borrow_mut(), &mut known))
        .with_rumble(move |pad, rumble| motors.play(&mut shared.borrow_mut(), pad, rumble))
}

/// By its maker's USB number. A browser has that in the name, or only words.
fn kind_of(pad: &Gamepad) -> PadKind {
    let name = pad.os_name().to_lowercase();
    let is_by = |vendor: u16, words: [&str; 2]| {
        pad.vendor_id() == Some(vendor)
            || words.into_iter().chain([&*format!("{vendor:04x}")]).any(|it| name.contains(it))
    };
    if is_by(0x054c, ["dualshock", "dualsense"]) {
        PadKind::PlayStation
    } else if is_by(0x057e, ["nintendo", "joy-con"]) {
        PadKind::Nintendo
    } else {
        PadKind::Xbox
    }
}

fn next_event(gilrs: &mut Gilrs, known: &mut Vec<(usize, PadKind)>) -> Option<(usize, DeviceEvent)> {
    if let Some((pad, kind)) = known.pop() {
        return Some((pad, DeviceEvent::PadKind(kind)));
    }
    loop {
        let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
        // The filter releases a hat's button only if the state has its press.
        gilrs.update(&event);
        let pad = gilrs.gamepad(event.id);
        let stick = |x, y| Vector2::new(pad.value(x), pad.value(y));
        let switch = |button, down| translate(button).map(|button| DeviceEvent::Control(Control::Button(button), down));
        let translated = match event.event {
            EventType::ButtonPressed(button, _) => switch(button, true),
            EventType::ButtonReleased(button, _) => switch(button, false),
            EventType::AxisChanged(LeftStickX | LeftStickY, ..) => {
                Some(DeviceEvent::MoveStick(stick(LeftStickX, LeftStickY)))
            }
            EventType::AxisChanged(RightStickX | RightStickY, ..) => {
                Some(DeviceEvent::LookStick(stick(RightStickX, RightStickY)))
            }
            EventType::Connected => Some(DeviceEvent::PadKind(kind_of(&pad))),
            EventType::Disconnected => Some(DeviceEvent::GamepadLost),
            _ => None,
        };
        if let Some(translated) = translated {
            return Some((event.id.into(), translated));
        }
    }
}

fn translate(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    Some(match button {
        South => Button::PadSouth,
        East => Button::PadEast,
        West => Button::PadWest,
        North => Button::PadNorth,
        LeftTrigger => Button::PadLeftBumper,
        RightTrigger => Button::PadRightBumper,
        LeftTrigger2 => Button::PadLeftTrigger,
        RightTrigger2 => Button::PadRightTrigger,
        LeftThumb => Button::PadLeftStick,
        RightThumb => Button::PadRightStick,
        DPadUp => Button::PadUp,
        DPadDown => Button::PadDown,
        DPadLeft => Button::PadLeft,
        DPadRight => Button::PadRight,
        Select => Button::PadSelect,
        Start => Button::PadStart,
        _ => return None,
    })
}
