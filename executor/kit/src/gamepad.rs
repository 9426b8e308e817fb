use fyrox::core::{algebra::Vector2, log::Log};
use gilrs::{
    ev::filter::axis_dpad_to_button,
    Axis::{LeftStickX, LeftStickY, RightStickX, RightStickY},
    EventType, Filter, Gilrs, GilrsBuilder,
};
use surefoot::input::{Button, Control, DeviceEvent, GamepadFeed};

/// A trigger counts as pressed from the first share of its travel, until it is back at the second.
const TRIGGER_PRESSED: f32 = 0.2;
const TRIGGER_RELEASED: f32 = 0.1;

/// With no gamepad support at all, it gives no events.
pub fn open() -> GamepadFeed {
    // The library's filters add a dead zone of their own, and the player's setting should be the only one.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let gilrs = builder.set_axis_to_btn(TRIGGER_PRESSED, TRIGGER_RELEASED).build();
    let mut gilrs = gilrs.inspect_err(|error| Log::info(format!("No gamepads: {error}"))).ok();
    GamepadFeed::new(move || next_event(gilrs.as_mut()?))
}

fn next_event(gilrs: &mut Gilrs) -> Option<(usize, DeviceEvent)> {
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
