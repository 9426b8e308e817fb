//! The pause menu and the debug overlay.

use crate::{assert_near, harness::*};
use fyrox::{
    gui::message::KeyCode::{self, *},
    scene::camera::Projection,
};
use surefoot::input::{Button, Control, DeviceEvent, HoldMode, Quality, Settings};

pub fn type_in(play: &mut Play, keys: &[KeyCode]) {
    for &code in keys {
        play.device(key(code, true)).device(key(code, false)).after(0.05);
    }
}

pub fn press(play: &mut Play, buttons: &[Button]) {
    for &it in buttons {
        play.device(button(it, true)).device(button(it, false)).after(0.05);
    }
}

/// The label of the row that is selected.
fn selected(play: &mut Play) -> String {
    let row = play.widgets("Highlight").iter().position(|it| it.is_globally_visible()).unwrap();
    play.texts("Label").remove(row)
}

/// Goes down to a row by the arrow keys.
pub fn select(play: &mut Play, label: &str) {
    for _ in 0..50 {
        if selected(play) == label {
            return;
        }
        type_in(play, &[ArrowDown]);
    }
    panic!("no row {label}");
}

pub fn choose(play: &mut Play, labels: &[&str]) {
    for label in labels {
        select(play, label);
        type_in(play, &[Enter]);
    }
}

/// Where a part of the row with that label is, after long enough that a click there is no double click.
fn aim_at(play: &mut Play, label: &str, part: &str) -> Vec2 {
    play.after(0.6);
    let row = play.texts("Label").iter().position(|text| text == label).unwrap_or_else(|| panic!("no row {label}"));
    play.widgets(part)[row].screen_bounds().center()
}

pub fn click(play: &mut Play, label: &str, part: &str) {
    let cursor = aim_at(play, label, part);
    press(play.device(DeviceEvent::Cursor(cursor)), &[Button::MouseLeft]);
}

/// Puts a finger down, draws it through the places, and lifts it.
fn touch(play: &mut Play, path: &[Vec2]) {
    for &position in path {
        play.device(DeviceEvent::Touch { id: 0, position, down: true }).tick();
    }
    play.device(DeviceEvent::Touch { id: 0, position: path[path.len() - 1], down: false }).after(0.05);
}

fn tap(play: &mut Play, label: &str) {
    let place = aim_at(play, label, "Label");
    touch(play, &[place]);
}

pub fn settings(play: &mut Play) -> Settings {
    play.conductor().input().settings().clone()
}

#[test]
fn a_pause_holds_everything_and_play_goes_on_from_where_it_was() {
    let trace = |pauses: bool| {
        let mut play = Play::level("playground");
        play.after(2.0);
        play.hold(AHEAD, &[Jump]).after(0.2);
        if pauses {
            play.conductor().input().set_menu_open(true);
            play.after(3.0);
            assert!(play.conductor().is_paused() && play.texts("Title") == ["Paused"]);
            play.conductor().input().set_menu_open(false);
        }
        (play.after(1.0).position(), play.find("Lift").unwrap())
    };
    let (straight, paused) = (trace(false), trace(true));
    assert!(
        straight.0.metric_distance(&paused.0) < 1e-4 && straight.1.metric_distance(&paused.1) < 1e-4,
        "{straight:?} {paused:?}"
    );
}

#[test]
fn the_keyboard_changes_every_setting() {
    let mut play = Play::level("playground");
    type_in(&mut play, &[Escape]);
    choose(&mut play, &["Settings"]);
    select(&mut play, "Mouse sensitivity");
    for change in [ArrowRight, ArrowLeft, Enter, ArrowRight, ArrowLeft, ArrowLeft, ArrowLeft] {
        type_in(&mut play, &[change, ArrowDown]);
    }
    assert_eq!(play.texts("Choice")[4], "65°");
    for change in [Enter, Enter, ArrowRight, ArrowLeft, Enter, Enter, ArrowRight, ArrowLeft, Enter, Enter, Enter] {
        type_in(&mut play, &[change, ArrowDown]);
    }
    type_in(&mut play, &[ArrowDown, ArrowRight]);
    assert_eq!(play.texts("Choice")[0], "한국어");
    let mut expected = Settings::default();
    (expected.mouse_sensitivity, expected.stick_sensitivity, expected.invert_y) = (0.13, 160.0, true);
    (expected.field_of_view_offset, expected.master_volume, expected.effects_volume) = (5.0, 0.9, 0.9);
    (expected.graphics, expected.control_hints, expected.on_screen_controls) = (Quality::Medium, false, true);
    (expected.full_screen, expected.vertical_sync, expected.text_size, expected.camera_shake) =
        (true, false, 1.1, 0.75);
    (expected.aim_assist, expected.rumble, expected.language) = (false, false, "ko".to_owned());
    (expected.run_mode, expected.crouch_mode, expected.aim_mode) = (HoldMode::Hold, HoldMode::Toggle, HoldMode::Hold);
    assert_eq!(settings(&mut play), expected);

    type_in(&mut play, &[Escape, Escape]);
    let camera = play.node("Camera");
    let Projection::Perspective(lens) = play.graph()[camera].as_camera().projection_value() else { panic!() };
    assert_near!(lens.fov.to_degrees(), 65.0, 0.01);
    assert_eq!(play.graph().sound_context.state().bus_graph_ref().primary_bus_ref().gain(), 0.9);
    assert!(play.texts("HintKeys").is_empty() && play.widgets("Title").is_empty());
}

#[test]
fn the_mouse_works_the_menu_and_its_last_click_fires_nothing() {
    let mut play = Play::level("range");
    type_in(&mut play, &[Escape]);
    click(&mut play, "Settings", "Label");
    click(&mut play, "Master volume", "Less");
    click(&mut play, "Mouse sensitivity", "More");
    assert_eq!((settings(&mut play).master_volume, settings(&mut play).mouse_sensitivity), (0.9, 0.13));
    let back = centre_of(&mut play, "Back");
    press(play.device(DeviceEvent::Cursor(back)), &[Button::MouseLeft]);
    play.after(0.6);
    let resume = centre_of(&mut play, "Label");
    let rows = play.device(DeviceEvent::Cursor(resume)).device(button(Button::MouseLeft, true)).run(0.5);
    assert!(!play.conductor().is_paused() && count(&rows, "shot") == 0);
}

#[test]
fn the_gamepad_chooses_a_level_behind_a_loading_screen() {
    let mut play = Play::level("playground");
    press(&mut play, &[Button::PadStart, Button::PadDown, Button::PadDown, Button::PadSouth]);
    assert_eq!(
        play.texts("Label"),
        ["Playground", "Range", "Holdout", "Valley", "Run", "Ruins", "Keep", "Arena", "Arena teams", "Back"]
    );
    play.device(DeviceEvent::MoveStick(-Vec2::y())).after(0.1);
    play.device(DeviceEvent::MoveStick(Vec2::zeros()));
    press(&mut play, &[Button::PadSouth]);
    while !play.widgets("Loading").iter().any(|it| it.is_globally_visible()) {
        assert!(play.conductor().next_scene().is_some(), "it went by with no loading screen");
        play.tick();
    }
    play.after(1.0);
    assert_eq!(play.texts("Objective"), ["Hit every target"]);
    assert!(play.widgets("Loading").is_empty() && play.texts("HintKeys")[0].contains('\u{e007}'));
}

#[test]
fn rebinding_shows_conflicts_changes_the_hints_and_can_be_undone() {
    let mut play = Play::level("playground");
    type_in(&mut play, &[Escape]);
    click(&mut play, "Controls", "Label");
    click(&mut play, "Jump", "Label");
    type_in(&mut play, &[Escape]);
    assert_eq!(settings(&mut play), Settings::default(), "Escape cancels");
    type_in(&mut play, &[Enter, ShiftLeft]);
    assert_eq!(settings(&mut play).bindings[&Jump], [Control::Key(ShiftLeft), Control::Button(Button::PadSouth)]);
    assert_eq!(play.texts("Value")[4..6], ["Left Shift, \u{e000}  (also Run)", "Left Shift, \u{e008}  (also Jump)"]);
    type_in(&mut play, &[Enter, KeyJ, Escape, Escape]);
    assert_eq!(play.texts("HintKeys")[0].lines().nth(1), Some("J"));
    assert_eq!(count(&play.device(key(KeyJ, true)).run(0.1), "jump"), 1);

    type_in(&mut play, &[Escape, ArrowUp, ArrowUp, Enter, ArrowUp, ArrowUp, Enter]);
    assert_eq!(settings(&mut play), Settings::default());
}

#[test]
fn a_double_click_chooses_once_but_turns_a_dial_twice() {
    // On a slow machine both clicks fall within one tick.
    for gap in [0.0, 0.1, 0.4] {
        let double_click = |play: &mut Play, label: &str, part: &str| {
            let cursor = aim_at(play, label, part);
            play.device(DeviceEvent::Cursor(cursor));
            play.device(button(Button::MouseLeft, true)).device(button(Button::MouseLeft, false)).after(gap);
            play.device(DeviceEvent::Cursor(cursor + Vec2::x() * 2.0));
            play.device(button(Button::MouseLeft, true)).device(button(Button::MouseLeft, false)).run(0.3)
        };
        let mut play = Play::level("range");
        type_in(&mut play, &[Escape]);
        double_click(&mut play, "Levels", "Label");
        assert_eq!(play.texts("Title"), ["Levels"]);
        double_click(&mut play, "Back", "Label");
        double_click(&mut play, "Controls", "Label");
        double_click(&mut play, "Jump", "Label");
        assert_eq!(play.texts("Value")[4], "Press a key or button");
        type_in(&mut play, &[Escape, Escape]);
        double_click(&mut play, "Settings", "Label");
        assert_eq!(settings(&mut play), Settings::default());
        double_click(&mut play, "Master volume", "Less");
        assert_eq!(settings(&mut play).master_volume, 0.8);
        type_in(&mut play, &[Escape]);
        let rows = double_click(&mut play, "Resume", "Label");
        assert!(!play.conductor().is_paused() && count(&rows, "shot") == 0);
    }
}

#[test]
fn losing_focus_opens_the_menu_and_the_clicks_that_bring_it_back_choose_nothing() {
    let mut play = Play::level("holdout");
    play.after(0.5);
    let played = play.conductor().ticks_played();
    play.device(DeviceEvent::Focus(false)).after(1.0);
    let restart = aim_at(&mut play, "Restart level", "Label");
    play.device(DeviceEvent::Focus(true)).device(DeviceEvent::Cursor(restart));
    press(&mut play, &[Button::MouseLeft; 2]);
    play.after(1.0);
    assert_eq!((play.texts("Title"), play.conductor().ticks_played()), (vec!["Paused".to_owned()], played));
    click(&mut play, "Resume", "Label");
    assert!(!play.conductor().is_paused());

    // It may be back before the next tick, as a hidden tab has none.
    play.device(DeviceEvent::Focus(false)).device(DeviceEvent::Focus(true)).tick();
    assert!(play.conductor().is_paused());
}

#[test]
fn a_level_that_opens_while_the_player_is_away_is_paused() {
    for ticks in 12..20 {
        let mut play = Play::level("playground");
        play.conductor().load_scene("data/scenes/holdout.rgs");
        play.after(ticks as f32 / 60.0);
        play.device(DeviceEvent::Focus(false)).after(0.2);
        assert!(play.conductor().is_paused(), "after {ticks} ticks");
    }
}

#[test]
fn a_finger_scrolls_the_list_and_a_tap_cancels_a_binding() {
    let mut play = Play::level("playground");
    type_in(&mut play, &[Escape]);
    tap(&mut play, "Controls");
    let (jump, top) = (aim_at(&mut play, "Jump", "Label"), aim_at(&mut play, "Forward", "Label"));
    touch(&mut play, &[jump, (jump + top) / 2.0, top]);
    assert_eq!(play.texts("Label")[0], "Jump");
    assert!(!play.texts("Value").contains(&"Press a key or button".to_owned()));

    tap(&mut play, "Jump");
    assert_eq!(play.texts("Value")[0], "Press a key or button");
    assert!(play.texts("Help")[0].ends_with("tap to cancel"));
    tap(&mut play, "Run");
    assert_eq!((play.texts("Value")[0].as_str(), settings(&mut play)), ("Space, \u{e000}", Settings::default()));

    touch(&mut play, &[jump, jump - Vec2::y() * 2000.0]);
    assert_eq!(play.texts("Label")[9], "Back");
    touch(&mut play, &[top, top + Vec2::y() * 2000.0]);
    assert_eq!(play.texts("Label")[0], "Forward");
}

#[test]
fn random_use_of_the_menu_never_goes_wrong() {
    let (mut play, mut random) = (Play::level("range"), ChaCha8Rng::seed_from_u64(3));
    let keys = [Escape, Enter, Enter, ArrowDown, ArrowDown, ArrowUp, ArrowLeft, ArrowRight, Space];
    for _ in 0..3000 {
        let event = match random.gen_range(0..6) {
            0 => DeviceEvent::Cursor(Vec2::new(random.gen_range(0.0..1280.0), random.gen_range(0.0..720.0))),
            1 => button(Button::MouseLeft, random.gen()),
            2 => DeviceEvent::Wheel(random.gen_range(-2.0..2.0)),
            _ => key(keys[random.gen_range(0..keys.len())], random.gen()),
        };
        // A level that has been chosen has no HUD until its first tick.
        if !play.device(event).tick().mode().is_empty() {
            assert_eq!(play.widgets("Title").len() + play.widgets("Ammunition").len(), 1);
        }
    }
}

#[test]
fn the_debug_overlay_draws_the_body_and_lists_its_figures() {
    let mut play = Play::level("playground");
    type_in(&mut play, &[F3]);
    play.device(key(KeyW, true)).after(1.0);
    let figures = play.texts("Figures").remove(0);
    assert!(figures.contains("speed 6.00 m/s") && figures.contains("ground 0°") && figures.contains("µs"), "{figures}");
    assert!(play.simulation().scene().drawing_context.lines.len() > 50);
    type_in(&mut play, &[F3]);
    assert!(play.texts("Figures").is_empty() && play.simulation().scene().drawing_context.lines.is_empty());
}
