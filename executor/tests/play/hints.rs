//! Control hints, and how prompts name controls.

use crate::{
    harness::*,
    menu::{press, type_in},
};
use fyrox::gui::message::KeyCode::*;
use surefoot::input::{Button, DeviceEvent, PadKind};

pub fn hints(play: &mut Play) -> Vec<String> {
    play.texts("HintMeanings").concat().lines().map(str::to_owned).collect()
}

#[test]
fn a_hint_comes_when_it_is_of_use_and_goes_once_it_is_used() {
    let mut play = Play::level("range");
    assert_eq!(hints(&mut play), ["Move", "Jump", "Fire"]);
    type_in(&mut play, &[KeyW, Space]);
    assert_eq!(hints(&mut play), ["Fire", "Run", "Fine sight"]);
    play.device(button(Button::MouseLeft, true)).until(|row| row["gun"]["magazine"] == 15);
    play.device(button(Button::MouseLeft, false)).after(0.1);
    assert_eq!(hints(&mut play)[0], "Reload");
    type_in(&mut play, &[KeyR]);
    assert!(!hints(&mut play).contains(&"Reload".to_owned()));

    play.conductor().restart();
    play.after(1.0);
    assert_eq!(hints(&mut play)[0], "Run", "another scene brings none back");
    play.after(35.0);
    assert!(hints(&mut play).is_empty(), "and those that are passed over go too");
}

#[test]
fn prompts_follow_the_keyboards_layout_the_kind_of_pad_and_touch() {
    let mut play = Play::level("range");
    play.device(DeviceEvent::KeyLetter(KeyW, 'z')).device(DeviceEvent::KeyLetter(KeyA, 'q')).tick();
    assert!(play.texts("HintKeys")[0].starts_with("Z Q S D\n"));
    let prompt = |play: &mut Play| play.conductor().input().prompt(Interact, "Read");
    assert_eq!(prompt(&mut play), "[F]  Read");
    for (pad, (kind, north)) in
        [(PadKind::Xbox, '\u{e003}'), (PadKind::PlayStation, '\u{e023}'), (PadKind::Nintendo, '\u{e043}')]
            .into_iter()
            .enumerate()
    {
        for event in [DeviceEvent::PadKind(kind), button(Button::PadWest, true), button(Button::PadWest, false)] {
            play.conductor().gamepad(pad, event);
        }
        assert_eq!(prompt(&mut play), format!("{north}  Read"));
    }
    for down in [true, false] {
        play.device(DeviceEvent::Touch { id: 0, position: SCREEN / 2.0, down }).tick();
    }
    assert_eq!(prompt(&mut play), "Tap Use:  Read");
    press(&mut play, &[Button::MouseRight]);
    assert_eq!(prompt(&mut play), "[F]  Read");
}
