use fyrox::core::{algebra::Vector2, log::Log};
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};
use surefoot::input::{Button, Control, DeviceEvent, GamepadFeed};

/// Any connected gamepad steers the player. With no gamepad support at all, none does.
pub fn open() -> GamepadFeed {
    // The library's filters add a dead zone of their own, and the player's setting should be the only one.
    let gamepads = GilrsBuilder::new().with_default_filters(false).build();
    let mut gamepads = gamepads.inspect_err(|error| Log::info(format!("No gamepads: {error}"))).ok();
    GamepadFeed::new(move || next_event(gamepads.as_mut()?))
}

fn next_event(gamepads: &mut Gilrs) -> Option<DeviceEvent> {
    use gilrs::{ev::filter::axis_dpad_to_button, Filter};
    loop {
        let event = gamepads.next_event().filter_ev(&axis_dpad_to_button, gamepads)?;
        let stick = |x, y| Vector2::new(gamepads.gamepad(event.id).value(x), gamepads.gamepad(event.id).value(y));
        let switch = |button, down| translate(button).map(|button| DeviceEvent::Control(Control::Button(button), down));
        let translated = match event.event {
            EventType::ButtonPressed(button, _) => switch(button, true),
            EventType::ButtonReleased(button, _) => switch(button, false),
            EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                Some(DeviceEvent::MoveStick(stick(Axis::LeftStickX, Axis::LeftStickY)))
            }
            EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                Some(DeviceEvent::LookStick(stick(Axis::RightStickX, Axis::RightStickY)))
            }
            EventType::Disconnected => Some(DeviceEvent::GamepadLost),
            _ => None,
        };
        if translated.is_some() {
            return translated;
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
