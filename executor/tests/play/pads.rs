//! Rumble, aim assist, and holding or toggling.

use crate::{assert_near, harness::*, menu::type_in, seats::tap};
use fyrox::gui::message::KeyCode::*;
use std::{cell::RefCell, rc::Rc};
use surefoot::{
    combat::Damage,
    input::{Button, DeviceEvent, GamepadFeed, HoldMode, Rumble, Settings},
};
use surefoot_executor::Game;

fn change(play: &mut Play, change: impl FnOnce(&mut Settings)) {
    let mut settings = play.conductor().input().settings().clone();
    change(&mut settings);
    play.conductor().input().apply(settings);
}

#[test]
fn a_pad_rumbles_for_its_own_players_shots_wounds_and_landings_and_for_a_script() {
    std::env::set_current_dir(root()).unwrap();
    let felt = Rc::new(RefCell::new(Vec::<(usize, Rumble)>::new()));
    let shared = felt.clone();
    let feed = GamepadFeed::new(|| None).with_rumble(move |pad, rumble| shared.borrow_mut().push((pad, rumble)));
    let simulation = Game::new("Test").simulation(|engine| {
        engine.add_plugin(feed);
        Ok(())
    });
    let players = json!([{"spawn": {"position": [5, 0, 0]}}]);
    let mut play = Play::in_game(
        simulation.unwrap(),
        &json!({"version": 1, "seconds": 0, "rig": "shooter", "world": [floor()], "players": players}),
    );
    play.after(0.5);
    let take = || Vec::from_iter(felt.take().into_iter().map(|(pad, rumble)| (pad, rumble.strength)));
    tap(&mut play, 7, Button::PadStart);
    tap(&mut play, 7, Button::PadRightTrigger);
    play.after(0.5);
    assert!(matches!(take()[..], [(7, 0.2..0.6)]), "a shot");
    play.device(button(Button::MouseLeft, true)).device(button(Button::MouseLeft, false)).after(0.5);
    assert_eq!(take(), [], "another player's");

    let guest = play.conductor().player_of(1);
    let once = |play: &mut Play, work: fn(&mut Tick, Handle<Node>)| {
        let mut is_due = true;
        play.each_tick(Stage::World, move |tick| {
            if std::mem::take(&mut is_due) {
                work(tick, guest);
            }
        });
        play.after(0.2);
    };
    once(&mut play, |tick, guest| tick.hurt(guest, Damage::new(10.0, Handle::NONE)));
    assert!(matches!(take()[..], [(7, 0.55..0.65)]), "a wound");
    play.of::<CharacterBody>(guest).teleport(Vec3::new(5.0, 6.0, 0.0));
    play.after(1.5);
    assert!(matches!(take()[..], [(7, 0.3..0.9)]), "a landing");
    once(&mut play, |tick, guest| [9.0, f32::NAN].into_iter().for_each(|strength| tick.rumble(guest, strength, 1.0)));
    assert_eq!(take(), [(7, 1.0)]);

    let mut settings = Settings::default();
    settings.rumble = false;
    play.conductor().input_of(1).apply(settings);
    once(&mut play, |tick, guest| tick.rumble(guest, 1.0, 1.0));
    assert_eq!(take(), []);
}

/// A first-person player on a deck, with a zombie that stands still 10 m ahead, in a world that is turned.
fn facing_a_zombie(tilt: f32, velocity: [f32; 3], more: &[Value]) -> Play {
    let turn = UnitQuaternion::from_axis_angle(&Vec3::z_axis(), tilt.to_radians());
    let frame = <[f32; 4]>::from(turn.coords);
    let deck = with(block((turn * Vec3::y() * -0.5).into(), [60.0, 1.0, 60.0]), "rotation", json!(frame));
    let mut zombie = prefab_at("zombie", [0.0, 0.0, 10.0], 0.0);
    zombie["set"] = json!({"Senses.sight_range": 0, "Senses.hearing_range": 0});
    let world = [&[with(deck, "velocity", json!(velocity))], more].concat();
    let keys = json!({"world": world, "prefabs": [zombie], "spawn": {"position": [0, 0, 0], "frame": frame}});
    let mut play = Play::with("first_person", 60.0, keys);
    if tilt != 0.0 {
        let zombie = named(play.graph(), "Zombie");
        play.of::<CharacterBody>(zombie).set_frame(turn);
    }
    play.after(0.5);
    play.look(0.0, -2.0).tick();
    play
}

fn yaw(play: &mut Play) -> f32 {
    play.script::<PlayerController>().view().yaw
}

#[test]
fn aim_assist_slows_a_stick_on_an_enemy_in_sight_and_never_a_mouse() {
    let turn = |more: &[Value], is_on: bool, by_mouse: bool| {
        let mut play = facing_a_zombie(0.0, [0.0; 3], more);
        change(&mut play, |settings| settings.aim_assist = is_on);
        tap(&mut play, 0, Button::PadUp);
        play.device(if by_mouse {
            DeviceEvent::MouseMotion(Vec2::x() * 10.0)
        } else {
            DeviceEvent::LookStick(Vec2::x() * 0.28)
        });
        play.after(0.1);
        yaw(&mut play)
    };
    assert_near!(turn(&[], false, false), -1.8, 0.01);
    assert_near!(turn(&[], true, false), -0.9, 0.01);
    assert_near!(turn(&[wall(5.0)], true, false), -1.8, 0.01, "behind a wall");
    assert_near!(turn(&[], true, true), -1.2, 0.01);
}

#[test]
fn aim_assist_follows_while_the_player_strafes_on_any_ground_and_is_still_at_rest() {
    for (tilt, velocity) in [(0.0, [0.0; 3]), (0.0, [4.0, 0.0, 1.0]), (70.0, [0.0; 3])] {
        let mut play = facing_a_zombie(tilt, velocity, &[]);
        tap(&mut play, 0, Button::PadUp);
        play.after(0.5);
        assert_near!(yaw(&mut play), 0.0, 1e-3);
        play.device(DeviceEvent::MoveStick(Vec2::x() * 0.5)).after(0.6);
        let way = play.find("Zombie").unwrap() - play.row().position();
        let way = play.script::<CharacterBody>().in_frame(way);
        assert_near!(yaw(&mut play) / way.x.atan2(way.z).to_degrees(), 0.6, 0.08, "at {tilt}°, {velocity:?}");
    }
}

#[test]
fn a_player_chooses_whether_crouch_and_run_are_held_or_toggled() {
    let mut play = Play::new("shooter", 60.0);
    change(&mut play, |it| (it.crouch_mode, it.run_mode) = (HoldMode::Hold, HoldMode::Toggle));
    assert!(play.device(key(ControlLeft, true)).after(0.3).is("crouched"));
    assert!(!play.device(key(ControlLeft, false)).after(0.3).is("crouched"));
    let [walk, run] = [*play.movement().walk_speed, *play.movement().run_speed];
    play.device(key(KeyW, true));
    for (keys, speed) in [(&[ShiftLeft][..], run), (&[ShiftLeft], walk), (&[ShiftLeft], run)] {
        type_in(&mut play, keys);
        assert_near!(play.after(1.0).speed(), speed, 0.01);
    }
    play.device(key(KeyW, false)).after(0.2);
    assert_near!(play.device(key(KeyW, true)).after(1.0).speed(), walk, 0.01, "stopping ends the run");
    type_in(&mut play, &[ShiftLeft]);
    tap(&mut play, 0, Button::PadLeftTrigger);
    assert_eq!(play.after(1.0)["gun"]["fine_sight"], true, "and so does aiming");
}
