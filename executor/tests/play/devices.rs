//! Keys, mouse, gamepad and the on-screen controls, fed in where the window feeds them.

use crate::{assert_near, harness::*};
use fyrox::gui::message::KeyCode;
use surefoot::input::{Button, Control, DeviceEvent, Settings};

fn change_settings(play: &mut Play, change: impl FnOnce(&mut Settings)) {
    let mut settings = Settings::default();
    change(&mut settings);
    play.conductor().input().apply(settings);
}

#[test]
fn the_default_keys_and_buttons_give_their_actions() {
    use {Button::*, KeyCode as K};
    let keys = [
        (K::KeyW, Forward),
        (K::KeyA, Left),
        (K::KeyS, Back),
        (K::KeyD, Right),
        (K::Space, Jump),
        (K::ShiftLeft, Run),
        (K::ControlLeft, Crouch),
        (K::KeyR, Reload),
        (K::Digit1, Slot1),
        (K::Digit2, Slot2),
        (K::Digit3, Slot3),
        (K::KeyE, Light),
        (K::KeyF, Interact),
        (K::KeyQ, Roll),
        (K::KeyV, SwapShoulder),
        (K::KeyM, Map),
    ];
    let buttons = [(MouseLeft, Fire), (MouseRight, Aim), (PadSouth, Jump), (PadRightTrigger, Fire), (PadEast, Crouch)];
    let controls = keys
        .map(|(key, action)| (Control::Key(key), action))
        .into_iter()
        .chain(buttons.map(|(button, action)| (Control::Button(button), action)));
    let mut play = Play::new("shooter", 60.0);
    for (control, action) in controls {
        play.device(DeviceEvent::Control(control, true)).tick();
        assert_eq!(play.conductor().input().controls().buttons.iter().collect::<Vec<_>>(), [action]);
        play.device(DeviceEvent::Control(control, false)).tick();
    }
}

#[test]
fn the_wheel_and_the_number_keys_change_weapon_and_e_works_the_headlight() {
    let mut play = Play::with("adventurer", 60.0, json!({"set": {"PlayerController.owns_headlight": true}}));
    let shown = |play: &mut Play| ["Sword", "Axe", "Hammer", "Headlight"].map(|name| play.shows(name));
    play.device(DeviceEvent::Wheel(-1.0)).after(0.1);
    assert_eq!(shown(&mut play), [false, true, false, false]);
    play.device(DeviceEvent::Wheel(1.0)).device(DeviceEvent::Wheel(1.0)).after(0.1);
    assert_eq!(shown(&mut play), [false, false, true, false]);
    play.device(key(KeyCode::Digit1, true)).device(key(KeyCode::KeyE, true)).after(0.1);
    assert_eq!(shown(&mut play), [true, false, false, true]);
}

#[test]
fn mouse_motion_is_summed_and_stick_look_is_a_rate() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        let settings = Settings::default();
        for _ in 0..10 {
            play.device(DeviceEvent::MouseMotion(Vec2::new(30.0, -10.0)));
        }
        let view = play.after(0.5).view();
        assert_near!(view.yaw, -300.0 * settings.mouse_sensitivity, 1e-3);
        assert_near!(view.pitch, 100.0 * settings.mouse_sensitivity, 1e-3);
        let turned = play.device(DeviceEvent::LookStick(Vec2::new(-1.0, 0.0))).after(0.5).view();
        assert_near!(turned.yaw - view.yaw, settings.stick_sensitivity * 0.5, 0.01);
    }
}

#[test]
fn sensitivity_invert_and_bindings_come_from_the_settings() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        change_settings(&mut play, |settings| {
            (settings.mouse_sensitivity, settings.invert_y) = (0.5, true);
            settings.bindings.insert(Jump, vec![Control::Button(Button::MouseMiddle)]);
        });
        assert_eq!(
            play.device(DeviceEvent::MouseMotion(Vec2::new(10.0, -20.0))).tick().view(),
            View { yaw: -5.0, pitch: -10.0 }
        );
        assert_eq!(count(&play.device(key(KeyCode::Space, true)).run(0.2), "jump"), 0);
        assert_eq!(count(&play.device(button(Button::MouseMiddle, true)).run(0.2), "jump"), 1);
    }
}

#[test]
fn each_press_shorter_than_a_tick_counts_once_and_key_repeat_not_at_all() {
    for rate in RATES {
        let mut play = Play::new("side_scroller", rate);
        play.device(key(KeyCode::Space, true)).device(key(KeyCode::Space, false));
        assert_eq!(count(&play.run(1.0), "jump"), 1);
        for down in [true, false, true, false] {
            play.device(key(KeyCode::Space, down));
        }
        assert_eq!(count(&play.run(1.0), "jump"), 2);
        let repeated: Vec<Row> = (0..10).map(|_| play.device(key(KeyCode::Space, true)).tick()).collect();
        assert_eq!(count(&repeated, "jump"), 1);
    }
}

#[test]
fn losing_focus_releases_every_key_and_the_cursor() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        play.device(key(KeyCode::KeyW, true)).device(button(Button::MouseLeft, true)).after(0.3);
        assert!(play.conductor().input().wants_cursor());
        let rows =
            play.device(DeviceEvent::Focus(false)).device(DeviceEvent::MouseMotion(Vec2::new(90.0, 0.0))).run(1.0);
        assert!(!play.conductor().input().wants_cursor());
        assert_eq!((count(&rows, "shot"), rows[0].view().yaw), (0, 0.0));
        assert!(play.device(DeviceEvent::Focus(true)).after(1.3).speed() < 1e-3);
    }
}

#[test]
fn with_no_menu_play_waits_for_the_focus_and_the_click_that_brings_it_fires_nothing() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        let in_the_air = play.device(key(KeyCode::Space, true)).after(0.2).position();
        assert_eq!(play.device(DeviceEvent::Focus(false)).after(2.0).position(), in_the_air);
        let rows = play.device(DeviceEvent::Focus(true)).device(button(Button::MouseLeft, true)).run(1.0);
        assert!(count(&rows, "shot") == 0 && count(&rows, "land") == 1);
        play.device(button(Button::MouseLeft, false)).device(button(Button::MouseLeft, true));
        assert!(count(&play.run(0.3), "shot") > 0);
    }
}

#[test]
fn losing_focus_neither_holds_a_scenario_nor_ends_a_scripts_pause() {
    let mut play = Play::level("playground");
    play.hold(AHEAD, &[]).device(DeviceEvent::Focus(false));
    assert!(play.after(0.5).speed() > 1.0 && !play.conductor().is_paused());

    let mut play = Play::new("shooter", 60.0);
    play.conductor().set_paused(true);
    play.device(DeviceEvent::Focus(false)).after(0.1);
    play.device(DeviceEvent::Focus(true)).after(0.1);
    assert!(play.conductor().is_paused());
}

#[test]
fn a_loose_pointer_asks_for_a_click_which_fires_nothing() {
    let mut play = Play::new("first_person", 60.0);
    play.device(DeviceEvent::LoosePointer(true)).device(DeviceEvent::MouseMotion(Vec2::x() * 90.0));
    assert_eq!(play.after(0.1).view().yaw, 0.0);
    assert!(play.widgets("Paused")[0].visibility());
    play.device(button(Button::MouseLeft, true)).device(DeviceEvent::LoosePointer(false));
    assert_eq!(count(&play.run(0.3), "shot"), 0);
    assert!(!play.widgets("Paused")[0].visibility());
    play.device(button(Button::MouseLeft, false)).device(button(Button::MouseLeft, true));
    assert!(count(&play.run(0.3), "shot") > 0);
}

/// How many changes of weapon so many pixels of scrolling ask for, with three ticks between each and the next.
fn changes_of_weapon(play: &mut Play, ratio: f32, pixels: &[f32]) -> usize {
    play.device(DeviceEvent::PixelRatio(ratio)).after(0.3);
    let mut changes = 0;
    for step in pixels {
        play.device(DeviceEvent::Scroll(-step * ratio));
        for _ in 0..3 {
            play.tick();
            changes += usize::from(play.conductor().input().controls().pressed.has(NextWeapon));
        }
    }
    changes
}

#[test]
fn a_wheel_steps_at_each_notch_of_any_size_and_a_swipe_once() {
    let mut play = Play::new("adventurer", 60.0);
    for ratio in [1.0, 1.25, 2.0] {
        for notch in [4.0, 4.000244, 53.0, 100.0, 120.0] {
            assert_eq!(changes_of_weapon(&mut play, ratio, &[notch; 5]), 5, "{notch} pixels at {ratio}");
        }
        let swipe = [1.0, 3.0, 9.0, 22.0, 40.0, 40.0, 31.0, 22.0, 12.0, 6.0, 3.0, 3.0, 1.0];
        assert_eq!(changes_of_weapon(&mut play, ratio, &swipe), 1);
        assert_eq!(changes_of_weapon(&mut play, ratio, &swipe[2..]), 1);
        assert_eq!(changes_of_weapon(&mut play, ratio, &[1.0, 1.0, 2.0]), 0);
    }
}

#[test]
fn a_drag_turns_as_far_at_any_pixel_ratio() {
    for ratio in [1.0, 2.0, 3.0] {
        let mut play = Play::new("first_person", 60.0);
        let touch = |across: f32| DeviceEvent::Touch { id: 0, position: Vec2::new(across, 50.0) * ratio, down: true };
        play.device(DeviceEvent::PixelRatio(ratio)).device(touch(100.0)).tick();
        let yaw = play.device(touch(200.0)).tick().view().yaw;
        assert_near!(yaw, -100.0 * Settings::default().mouse_sensitivity, 1e-3);
    }
}

#[test]
fn the_on_screen_buttons_are_the_rigs_own() {
    let has = |play: &mut Play, captions: [&str; 6]| {
        let shown = play.texts("Caption");
        captions.map(|caption| shown.iter().any(|text| text == caption))
    };
    let captions = ["Fire", "Aim", "Reload", "Attack", "Map", "Light"];
    let touch = |id, position| DeviceEvent::Touch { id, position, down: true };
    let mut play = Play::level("range");
    play.device(touch(0, SCREEN / 2.0)).after(0.1);
    assert_eq!(has(&mut play, captions), [true, true, true, false, false, false]);

    let mut play = Play::level("valley");
    play.device(touch(0, SCREEN / 2.0)).after(0.1);
    assert_eq!(has(&mut play, captions), [false, false, false, true, true, false]);
    *play.script::<PlayerController>().owns_headlight = true;
    play.after(0.1);
    assert_eq!(has(&mut play, captions), [false, false, false, true, true, true]);
    let (light, map) = (centre_of(&mut play, "light"), centre_of(&mut play, "map"));
    play.device(touch(1, light)).after(0.1);
    assert!(play.shows("Headlight") && play.texts("ZoneName").is_empty());
    play.device(touch(2, map)).after(0.1);
    assert!(play.shows("Headlight") && play.texts("ZoneName").len() == 1);
}

#[test]
fn an_open_menu_blocks_look_and_fire_and_the_closing_click_fires_nothing() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        play.device(key(KeyCode::Escape, true)).device(key(KeyCode::Escape, true)).device(key(KeyCode::Escape, false));
        let open = play
            .device(DeviceEvent::MouseMotion(Vec2::new(90.0, 0.0)))
            .device(button(Button::PadRightTrigger, true))
            .run(0.3);
        assert!(!play.conductor().input().wants_cursor());
        assert_eq!((count(&open, "shot"), open[0].view().yaw, number(&open[0]["crosshair"]["alpha"])), (0, 0.0, 0.0));
        assert_eq!(count(&play.device(button(Button::MouseLeft, true)).run(0.3), "shot"), 0);
        assert!(play.conductor().input().wants_cursor());
        assert!(
            count(
                &play.device(button(Button::MouseLeft, false)).device(button(Button::MouseLeft, true)).run(0.3),
                "shot"
            ) > 0
        );
    }
}

#[test]
fn the_gamepads_dead_zone_is_round_and_unplugging_it_lets_go() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        let (dead, walk) = (Settings::default().dead_zone, *play.movement().walk_speed);
        let direction = Vec2::new(0.28, 0.96);
        assert!(play.device(DeviceEvent::MoveStick(direction * dead * 0.95)).after(0.5).speed() < 1e-4);
        let velocity = play.device(DeviceEvent::MoveStick(direction * (1.0 + dead) / 2.0)).after(1.0).velocity();
        assert_near!((Vec2::new(-velocity.x, velocity.z) - direction * walk / 2.0).norm(), 0.0, 0.01);

        play.device(button(Button::PadRightTrigger, true)).device(DeviceEvent::LookStick(Vec2::x())).after(0.2);
        let rows = play.device(DeviceEvent::GamepadLost).run(1.0);
        let last = rows.last().unwrap();
        assert!(count(&rows, "shot") == 0 && last.speed() < 1e-3 && last.view() == rows[0].view());
    }
}

#[test]
fn fingers_work_the_stick_a_button_and_the_view_at_once() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        let touch = |id, position, down| DeviceEvent::Touch { id, position, down };
        play.device(touch(0, SCREEN / 2.0, true)).after(0.1);
        let (stick, jump, walk) =
            (centre_of(&mut play, "Stick"), centre_of(&mut play, "jump"), *play.movement().walk_speed);
        let moving = play.device(touch(1, stick, true)).device(touch(1, stick - Vec2::y() * 300.0, true)).after(1.0);
        assert_near!(moving.velocity().z, walk, 0.01);
        let rows = play.device(touch(2, jump, true)).device(touch(0, SCREEN / 2.0 + Vec2::x() * 100.0, true)).run(0.2);
        assert_eq!(count(&rows, "jump"), 1);
        assert_near!(rows[0].view().yaw, -100.0 * Settings::default().mouse_sensitivity, 1e-3);
        assert!(play.device(touch(1, stick, false)).after(1.5).speed() < 0.01);
    }
}

#[test]
fn the_mouse_works_the_on_screen_stick_without_firing() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        change_settings(&mut play, |settings| settings.on_screen_controls = true);
        play.after(0.1);
        let stick = centre_of(&mut play, "Stick");
        play.device(DeviceEvent::Cursor(stick)).device(button(Button::MouseLeft, true));
        let rows = play.device(DeviceEvent::Cursor(stick + Vec2::x() * 300.0)).run(1.0);
        assert!(rows.last().unwrap().velocity().x < -3.9 && count(&rows, "shot") == 0);
        assert!(!play.conductor().input().wants_cursor());
    }
}
