//! Asks the desktop what its keys type. winit tells that only of a key that has been pressed.

use fyrox::keyboard::KeyCode;

/// What those keys type, as far as the system tells.
#[cfg(target_os = "linux")]
pub fn key_letters(keys: &[KeyCode]) -> Vec<(KeyCode, char)> {
    use fyrox::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;
    /// X11 numbers keys from this. Under Wayland, its stand-in has the same layout.
    const FIRST_KEY: u8 = 8;
    let ask = || x11rb::connect(None).ok()?.0.get_keyboard_mapping(FIRST_KEY, u8::MAX - FIRST_KEY).ok()?.reply().ok();
    let Some(mapping) = ask() else { return Vec::new() };
    let letter = |key: &KeyCode| {
        let symbol = *mapping.keysyms.get(key.to_scancode()? as usize * usize::from(mapping.keysyms_per_keycode))?;
        // Only these symbols are letters by their numbers.
        Some((*key, char::from(u8::try_from(symbol).ok()?)))
    };
    keys.iter().filter_map(letter).collect()
}

#[cfg(windows)]
pub fn key_letters(keys: &[KeyCode]) -> Vec<(KeyCode, char)> {
    use fyrox::platform::scancode::PhysicalKeyExtScancode;
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MapVirtualKeyW, MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK};
    let letter = |key: &KeyCode| {
        let place = key.to_scancode()?;
        // SAFETY: it takes plain numbers, and answers 0 to any that it does not know.
        let letter = unsafe { MapVirtualKeyW(MapVirtualKeyW(place, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        Some((*key, char::from_u32(letter & 0xffff)?))
    };
    keys.iter().filter_map(letter).collect()
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn key_letters(_keys: &[KeyCode]) -> Vec<(KeyCode, char)> {
    Vec::new()
}
