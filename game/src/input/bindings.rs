use super::{
    action::Action,
    control::{Button, Control},
};
use fyrox::gui::message::KeyCode;
use std::collections::BTreeMap;

pub(super) fn default_bindings() -> BTreeMap<Action, Vec<Control>> {
    use {Button::*, KeyCode as K};
    // In a browser, Ctrl with W closes the tab.
    let crouch = if cfg!(target_arch = "wasm32") { K::KeyC } else { K::ControlLeft };
    let table: [(Action, &[KeyCode], &[Button]); 33] = [
        (Action::Forward, &[K::KeyW, K::ArrowUp], &[]),
        (Action::Back, &[K::KeyS, K::ArrowDown], &[]),
        (Action::Left, &[K::KeyA, K::ArrowLeft], &[]),
        (Action::Right, &[K::KeyD, K::ArrowRight], &[]),
        (Action::Jump, &[K::Space], &[PadSouth]),
        (Action::Run, &[K::ShiftLeft], &[PadLeftStick]),
        (Action::Crouch, &[crouch], &[PadEast]),
        (Action::Roll, &[K::KeyQ], &[PadLeftBumper]),
        (Action::Fire, &[], &[MouseLeft, PadRightTrigger]),
        (Action::Aim, &[], &[MouseRight, PadLeftTrigger]),
        (Action::LockOn, &[K::KeyZ], &[MouseMiddle, PadRightBumper]),
        (Action::Reload, &[K::KeyR], &[PadWest]),
        (Action::Light, &[K::KeyE], &[PadUp]),
        (Action::Interact, &[K::KeyF], &[PadNorth]),
        (Action::Slot1, &[K::Digit1], &[]),
        (Action::Slot2, &[K::Digit2], &[]),
        (Action::Slot3, &[K::Digit3], &[]),
        (Action::Slot4, &[K::Digit4], &[]),
        (Action::Slot5, &[K::Digit5], &[]),
        (Action::Slot6, &[K::Digit6], &[]),
        (Action::Slot7, &[K::Digit7], &[]),
        (Action::Slot8, &[K::Digit8], &[]),
        (Action::Slot9, &[K::Digit9], &[]),
        (Action::NextWeapon, &[], &[WheelDown, PadRight]),
        (Action::PreviousWeapon, &[], &[WheelUp, PadLeft]),
        (Action::DropWeapon, &[K::KeyX], &[]),
        (Action::SwapShoulder, &[K::KeyV], &[PadRightStick]),
        (Action::Map, &[K::KeyM], &[PadSelect]),
        (Action::Scoreboard, &[K::Tab], &[PadDown]),
        (Action::Chat, &[K::KeyT], &[]),
        (Action::Menu, &[K::Escape], &[PadStart]),
        (Action::DebugKill, &[K::KeyK], &[]),
        (Action::DebugOverlay, &[K::F3], &[]),
    ];
    let controls = |keys: &[KeyCode], buttons: &[Button]| {
        keys.iter().copied().map(Control::Key).chain(buttons.iter().copied().map(Control::Button)).collect()
    };
    table.into_iter().map(|(action, keys, buttons)| (action, controls(keys, buttons))).collect()
}
