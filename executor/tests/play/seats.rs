//! Several players on one screen.

use crate::{assert_near, harness::*};
use fyrox::{
    gui::message::KeyCode,
    scene::{camera::Camera, mesh::Mesh, sound::Sound},
};
use surefoot::{
    combat::Stats,
    input::{Button, Control, DeviceEvent},
};

fn guests(rig: &str, places: &[[f32; 3]]) -> Value {
    places.iter().map(|at| json!({"rig": rig, "spawn": {"position": at}})).collect()
}

fn row_of(row: &Row, seat: usize) -> Row {
    if seat == 0 {
        row.clone()
    } else {
        Row(row["players"][seat - 1].clone())
    }
}

pub fn tap(play: &mut Play, pad: usize, button: Button) {
    [true, false]
        .into_iter()
        .for_each(|down| play.conductor().gamepad(pad, DeviceEvent::Control(Control::Button(button), down)));
    play.after(0.1);
}

/// The playground, with the first player at the keyboard and one more on each of some pads.
fn joined(pads: usize) -> Play {
    let mut play = Play::level("playground");
    play.device(key(KeyCode::KeyR, true)).device(key(KeyCode::KeyR, false)).tick();
    (0..pads).for_each(|pad| tap(&mut play, pad, Button::PadStart));
    play.after(0.5);
    play
}

#[test]
fn a_scenario_gives_each_player_its_rig_place_settings_and_input() {
    let players = json!([
        {"rig": "explorer", "spawn": {"position": [5, 0, 0], "yaw": 90}, "set": {"Stats.health": 40}, "input": [{"at": 0, "move": [0, 1]}]},
        {"spawn": {"position": [-5, 0, 0]}, "input": [{"at": 0.5, "buttons": ["fire"], "view": [0, 30]}]},
    ]);
    let row = Play::with("shooter", 60.0, json!({"players": players})).after(1.0);
    let [first, second, third] = [0, 1, 2].map(|seat| row_of(&row, seat));
    assert!(first.position().norm() < 0.01 && second.position().x > 6.5 && third.position().x == -5.0);
    assert_eq!(
        [&first["gun"]["magazine"], &second["health"], &third["gun"]["magazine"]],
        [&json!(30), &json!(40.0), &json!(24)]
    );
    assert!(Play::new("shooter", 60.0).row()["players"].is_null());
    let five = json!({"version": 1, "seconds": 0, "rig": "shooter", "players": [{}, {}, {}, {}]});
    assert!(five.to_string().parse::<surefoot_executor::Scenario>().unwrap_err().contains("at most 3"));
}

#[test]
fn each_view_has_its_own_hud_and_a_centred_crosshair() {
    let centres = [
        vec![[640.0, 180.0], [640.0, 540.0]],
        vec![[320.0, 540.0], [640.0, 180.0], [960.0, 540.0]],
        vec![[320.0, 180.0], [320.0, 540.0], [960.0, 180.0], [960.0, 540.0]],
    ];
    for centres in centres {
        let places = [[3.0, 0.0, 0.0], [6.0, 0.0, 0.0], [9.0, 0.0, 0.0]];
        let mut play =
            Play::with("shooter", 60.0, json!({"players": guests("first_person", &places[..centres.len() - 1])}));
        *play.script::<Stats>().health = 55.0;
        play.after(0.2);
        // With no window, the engine lays widgets out for a screen of one pixel.
        play.simulation()
            .engine()
            .user_interfaces
            .iter_mut()
            .for_each(|ui| ui.update(SCREEN, 0.0, &Default::default()));
        let mut dots: Vec<[f32; 2]> =
            play.widgets("Dot").iter().map(|dot| dot.screen_bounds().center().map(f32::ceil).into()).collect();
        dots.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!((&dots, play.widgets("PlayerView").len()), (&centres, centres.len()));
        let health = play.texts("HealthText");
        assert_eq!((health.len(), health.iter().filter(|text| *text == "55").count()), (centres.len(), 1));
    }
}

#[test]
fn a_first_person_view_hides_the_body_and_adds_the_gun_for_itself_alone() {
    let mut play = Play::with("first_person", 60.0, json!({"players": guests("first_person", &[[3.0, 0.0, 0.0]])}));
    play.after(0.1);
    let players = [0, 1].map(|seat| play.conductor().player_of(seat));
    let sees = |play: &mut Play, viewer: usize, owner: usize, part: &str| {
        let graph = &*play.graph();
        let camera = graph.find_by_name(players[viewer], "Camera").unwrap().1;
        let mut meshes = graph
            .traverse_iter(graph.find_by_name(players[owner], part).unwrap().0)
            .filter(|it| it.1.cast::<Mesh>().is_some());
        meshes.any(|(_, mesh)| mesh.global_visibility() && mesh.render_mask.0 & camera.render_mask.0 != 0)
    };
    for (viewer, owner) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        assert_eq!(
            ["Hands", "Visual"].map(|part| sees(&mut play, viewer, owner, part)),
            [viewer == owner, viewer != owner]
        );
    }
    play.graph().remove_node(players[1]);
    play.after(0.1);
    assert_eq!(["Hands", "Visual"].map(|part| sees(&mut play, 0, 0, part)), [true, false]);
    assert!(play.widgets("PlayerView").is_empty());
    assert!(play
        .graph()
        .linear_iter()
        .filter_map(|node| node.cast::<Camera>())
        .all(|camera| camera.render_target().is_none()));
}

#[test]
fn pads_join_by_start_and_none_moves_anothers_player() {
    let mut play = joined(4);
    let before = play.row();
    assert_eq!(before["players"].as_array().unwrap().len(), 3);
    for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
        assert!(
            row_of(&before, a).position().metric_distance(&row_of(&before, b).position()) > 0.68,
            "they make room: {before:?}"
        );
    }
    for pad in 0..4 {
        let before = play.row();
        play.conductor().gamepad(pad, DeviceEvent::LookStick(Vec2::x()));
        play.after(0.2);
        play.conductor().gamepad(pad, DeviceEvent::LookStick(Vec2::zeros()));
        let after = play.tick();
        let turned: Vec<_> =
            (0..4).filter(|seat| row_of(&after, *seat).view() != row_of(&before, *seat).view()).collect();
        assert_eq!(turned, Vec::from_iter((pad < 3).then_some(pad + 1)));
    }
}

#[test]
fn start_on_the_first_players_own_pad_is_the_menu() {
    let mut play = Play::level("playground");
    tap(&mut play, 0, Button::PadSouth);
    tap(&mut play, 1, Button::PadStart);
    assert!(!play.conductor().is_paused() && play.conductor().player_of(1).is_some());
    tap(&mut play, 0, Button::PadStart);
    assert_eq!(play.texts("Title"), ["Paused: player 1"]);
    assert!(play.conductor().player_of(2).is_none());
}

#[test]
fn each_has_a_menu_with_its_own_settings_and_can_leave() {
    let mut play = joined(1);
    let choose = |play: &mut Play, label: &str| {
        (0..play.texts("Label").iter().position(|it| it == label).unwrap()).for_each(|_| tap(play, 0, Button::PadDown));
        tap(play, 0, Button::PadSouth);
    };
    tap(&mut play, 0, Button::PadStart);
    assert_eq!((play.texts("Title"), play.conductor().is_paused()), (vec!["Paused: player 2".to_owned()], true));
    ["Settings", "Invert look"].into_iter().for_each(|label| choose(&mut play, label));
    assert_eq!([0, 1].map(|seat| play.conductor().input_of(seat).settings().invert_y), [false, true]);
    (0..2).for_each(|_| tap(&mut play, 0, Button::PadStart));
    choose(&mut play, "Leave the game");
    assert!(play.row()["players"].is_null() && !play.conductor().is_paused());
}

#[test]
fn an_unplugged_pad_pauses_the_game_and_takes_its_seat_back() {
    let mut play = joined(1);
    play.conductor().gamepad(0, DeviceEvent::GamepadLost);
    play.after(0.1);
    assert!(play.conductor().is_paused());
    tap(&mut play, 7, Button::PadSouth);
    play.device(key(KeyCode::Escape, true)).after(0.1);
    tap(&mut play, 7, Button::PadSouth);
    assert!(row_of(&play.row(), 1).velocity().y > 1.0 && play.row().velocity().y == 0.0);

    // With no menu in the scene, it waits for the pad.
    let mut play = Play::new("shooter", 60.0);
    tap(&mut play, 0, Button::PadSouth);
    play.conductor().gamepad(0, DeviceEvent::GamepadLost);
    play.after(0.1);
    assert!(play.conductor().is_paused());
    tap(&mut play, 0, Button::PadSouth);
    assert!(!play.conductor().is_paused());
}

#[test]
fn enemies_pickups_and_sounds_know_of_every_player() {
    let mut players = guests("shooter", &[[100.0, 0.0, 0.0]]);
    players[0]["set"] = json!({"Stats.health": 30});
    let prefabs = [prefab_at("zombie", [100.0, 0.0, 6.0], 180.0), prefab_at("health", [100.0, 0.0, 0.0], 0.0)];
    let mut play = Play::with("shooter", 60.0, json!({"players": players, "prefabs": prefabs}));
    assert_eq!(row_of(&play.after(0.2), 1)["health"], 80.0);
    assert_eq!(play.texts("NoticeText").iter().filter(|text| *text == "Health").count(), 1);
    play.until(|row| row.events("damage").any(|damage| damage["target"] == "Player 2"));
    let voices: Vec<_> = play
        .graph()
        .linear_iter()
        .filter(|node| node.cast::<Sound>().is_some())
        .map(|it| it.global_position())
        .collect();
    assert!(
        !voices.is_empty() && voices.iter().all(|voice| voice.norm() < 10.0),
        "the one listener hears them: {voices:?}"
    );
}

#[test]
fn a_teleport_takes_one_player_and_another_scene_takes_all() {
    let mut play =
        Play::prepared("shooter", 60.0, json!({"players": guests("explorer", &[[9.0, 0.0, 0.0]])}), |scene, _| {
            let mut near = surefoot::world::Teleport::default();
            *near.target = add_sensor(scene, [0.0, 0.0, 50.0], surefoot::world::Zone::default());
            add_sensor(scene, [9.0, 1.0, 0.0], near);
            let mut far = surefoot::world::Teleport::default();
            *far.scene = "data/scenes/cave.rgs".to_owned();
            add_sensor(scene, [-9.0, 1.0, 0.0], far);
        });
    let row = play.after(1.2);
    assert_near!(row_of(&row, 1).position().z, 50.0, 0.1);
    assert_near!(row.position().z, 0.0, 0.01);
    let row = play.put_at([-9.0, 0.0, 0.0]).after(2.0);
    assert!(play.find("The crystal").is_some() && row_of(&row, 1)["gun"].is_null() && row["gun"].is_object());
    assert_near!(row.position().metric_distance(&row_of(&row, 1).position()), 0.75, 0.1);
}

#[test]
fn a_challenge_is_lost_only_when_all_are_down_and_a_restart_brings_all_back() {
    let mut play = Play::level_with("holdout", json!({"players": [{}]}));
    play.hold(STILL, &[DebugKill]);
    assert_eq!(count(&play.run(1.0), "finish"), 0);
    play.conductor().input_of(1).script(Vec2::zeros(), [DebugKill].into_iter().collect());
    assert_eq!(count(&play.run(1.5), "finish"), 1);
    play.conductor().input_of(1).script(Vec2::zeros(), [Interact].into_iter().collect());
    let row = play.hold(STILL, &[]).after(1.0);
    assert_eq!([0, 1].map(|seat| number(&row_of(&row, seat)["health"])), [100.0; 2]);

    let mut play = joined(1);
    play.conductor().load_scene("data/scenes/range.rgs");
    assert!(row_of(&play.after(1.0), 1)["gun"].is_object(), "those who have joined play the next level too");
}

#[test]
fn others_see_the_weapon_in_a_first_person_players_hand() {
    let mut play = Play::with("first_person", 60.0, json!({"players": guests("first_person", &[[3.0, 0.0, 0.0]])}));
    let in_hand = |play: &mut Play| {
        play.after(1.0);
        let ([own, other], graph) = ([0, 1].map(|seat| play.conductor().player_of(seat)), &*play.graph());
        let hand = graph.find_by_name(own, "RightHandSocket").unwrap().0;
        [own, other].map(|viewer| {
            let mask = graph.find_by_name(viewer, "Camera").unwrap().1.render_mask.0;
            let meshes = graph.traverse_iter(hand).filter_map(|(_, node)| node.cast::<Mesh>());
            let seen = meshes.filter(|mesh| mesh.global_visibility() && mesh.render_mask.0 & mask != 0);
            Vec::from_iter(seen.map(|mesh| mesh.surfaces()[0].data().key()))
        })
    };
    let [own, rifle] = in_hand(&mut play);
    assert!(own.is_empty() && !rifle.is_empty(), "{own:?} {rifle:?}");
    play.tap(STILL, Slot2);
    let [own, pistol] = in_hand(&mut play);
    assert!(own.is_empty() && !pistol.is_empty() && pistol != rifle, "{own:?} {pistol:?}");
}

#[test]
fn each_player_opens_a_map_in_their_own_part() {
    let mut play = Play::level("valley");
    play.device(key(KeyCode::KeyR, true)).device(key(KeyCode::KeyR, false)).tick();
    tap(&mut play, 0, Button::PadStart);
    play.after(0.5);
    let halves = |play: &mut Play| {
        let sheets = play.widgets("Sheet").into_iter().filter(|it| it.is_globally_visible());
        let mut halves = Vec::from_iter(sheets.map(|it| (it.screen_bounds().center().y / 360.0) as u32));
        halves.sort();
        halves
    };
    tap(&mut play, 0, Button::PadSelect);
    assert_eq!(halves(&mut play), [1]);
    play.device(key(KeyCode::KeyM, true)).device(key(KeyCode::KeyM, false)).after(0.1);
    assert_eq!(halves(&mut play), [0, 1]);
    tap(&mut play, 0, Button::PadSelect);
    assert_eq!(halves(&mut play), [0]);
}
