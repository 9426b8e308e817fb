use super::*;
use crate::assert_near;
use surefoot::world::{CameraShot, Switch};

const ABOVE: [f32; 3] = [10.0, 5.0, 0.0];

/// It looks along -X.
fn shot(name: &str, at: [f32; 3], set: Value) -> Value {
    with(thing("camera_shot", name, at, set), "yaw", -90)
}

fn lever(targets: &[&str]) -> Value {
    source("lever", "Lever", [0.0, 0.0, 1.5], targets)
}

fn switch(play: &mut Play, is_on: bool) -> &mut Play {
    *first::<Switch>(play.graph()).on = is_on;
    play
}

fn guard(set: Value) -> Value {
    let lines = json!([{"speaker": "Guard", "text": "Halt.", "shot": "Shot"}, {"text": "Go on.", "seconds": 2}]);
    thing(
        "guard",
        "Guard",
        [0.0, 0.0, 1.5],
        with(with(set, "Conversation.lines", lines), "Conversation.targets", "Door"),
    )
}

fn talk(set: Value) -> Value {
    among(&[guard(set), shot("Shot", ABOVE, json!({})), thing("door", "Door", [20.0, 0.0, 0.0], json!({}))], &[])
}

#[test]
fn the_highest_priority_wins_and_each_change_blends() {
    let high = shot("High", [-10.0, 5.0, 0.0], json!({"CameraShot.priority": 1, "CameraShot.duration": 2}));
    let mut play = play(&[lever(&["High", "Low"]), shot("Low", ABOVE, json!({})), high], &[]);
    let own = play.row().camera();
    let mut rows = switch(&mut play, true).run(4.0);
    assert_eq!([rows[90].camera(), rows[239].camera()], [[-10.0, 5.0, 0.0], ABOVE].map(Vec3::from));
    assert!(
        play.place_of("Camera").metric_distance(&Vec3::from(ABOVE)) < 1e-3
            && !play.widgets("Crosshair")[0].visibility()
    );
    rows.extend(switch(&mut play, false).run(1.0));
    assert!(rows.windows(2).all(|it| it[0].camera().metric_distance(&it[1].camera()) < 1.5 * 20.0 / 36.0 + 0.01));
    assert!(play.row().camera().metric_distance(&own) < 1e-3 && play.widgets("Crosshair")[0].visibility());
}

#[test]
fn a_shot_goes_through_its_path_and_keeps_its_subject_in_the_middle() {
    let set = json!({"CameraShot.path": "Way, End", "CameraShot.look_at": "Lever", "CameraShot.blend_time": 0});
    let marks = [("Way", [0.0, 5.0, 10.0]), ("End", [-10.0, 5.0, 0.0])].map(|(name, at)| shot(name, at, json!({})));
    let mut play = play(&[&[lever(&["Shot"]), shot("Shot", ABOVE, set)][..], &marks].concat(), &[]);
    switch(&mut play, true).tick();
    for mark in [[0.0, 5.0, 10.0], [-10.0, 5.0, 0.0]] {
        assert!(play.after(1.5).camera().metric_distance(&Vec3::from(mark)) < 0.4);
        let (camera, toward) = (play.node("Camera"), Vec3::new(0.0, 0.0, 1.5) - play.place_of("Camera"));
        assert!(play.graph()[camera].look_vector().angle(&toward) < 0.002);
    }
}

#[test]
fn through_a_shot_the_stick_keeps_its_heading_until_it_is_let_go() {
    for rig in ["shooter", "explorer"] {
        let guest = json!([{"spawn": {"position": [30.0, 0.0, 0.0]}}]);
        let mut play = Play::with(rig, 60.0, json!({"players": guest}));
        let zone = add_sensor(play.simulation().scene(), [0.0, 1.0, 9.0], CameraShot::default());
        let sensor = play.graph()[zone].children()[0];
        play.graph()[sensor].as_collider_mut().set_shape(fyrox::scene::collider::ColliderShape::cuboid(7.0, 3.0, 7.0));
        play.graph()[zone].local_transform_mut().set_rotation(View { yaw: -90.0, pitch: 0.0 }.rotation());
        let heading = |play: &mut Play, stick| play.hold(stick, &[]).after(0.8).velocity().normalize();
        play.hold(AHEAD, &[]).until(|row| row.position().z > 3.0);
        assert!(heading(&mut play, AHEAD).z > 0.999, "{rig}");
        let rows = play.hold(STILL, &[]).after(0.5).players();
        assert!(rows[0].camera() == Vec3::new(0.0, 1.0, 9.0) && rows[1].camera().x > 25.0);
        assert!(heading(&mut play, AHEAD).x < -0.999, "{rig}");
        play.until(|row| row.position().x < -9.0);
        assert!(heading(&mut play, AHEAD).x < -0.999, "{rig}");
        play.hold(STILL, &[]).after(0.5);
        assert!(heading(&mut play, AHEAD).z > 0.999, "{rig}");
    }
}

#[test]
fn a_hold_takes_all_input_and_the_hud_and_leaves_the_view_and_the_crouch() {
    let set = json!({"CameraShot.holds_input": true, "CameraShot.duration": 2});
    let mut play = play(&[lever(&["Shot"]), shot("Shot", ABOVE, set)], &[]);
    play.look(10.0, -20.0).tap(STILL, Crouch);
    let before = play.interact(0.1);
    let rows = play.hold(AHEAD, &[Fire, Jump, Interact, Crouch, NextWeapon]).run(1.5);
    assert_eq!(["shot", "jump", "interact"].map(|kind| count(&rows, kind)), [0; 3]);
    assert!(play.texts("Ammunition").is_empty() && !play.widgets("Crosshair")[0].visibility());
    let after = play.hold(STILL, &[]).after(1.5);
    assert!(after.position().metric_distance(&before.position()) < 1e-4 && after.view() == before.view());
    assert!(after.is("crouched") && play.texts("Ammunition") == ["30 / 120"]);
}

#[test]
fn a_hold_stops_the_mouse_too() {
    let mut play = Play::in_game(
        new_simulation(),
        &json!({"version": 1, "seconds": 0, "rig": "first_person", "world": [floor()]}),
    );
    let hook = play.each_tick(Stage::Prepare, |tick| tick.hold_input(tick.player()));
    let turn = |play: &mut Play| {
        play.after(0.1);
        play.device(surefoot::input::DeviceEvent::MouseMotion(Vec2::new(300.0, 0.0))).after(0.2).view().yaw
    };
    assert_eq!(turn(&mut play), 0.0);
    play.graph().remove_node(hook);
    assert_eq!(play.after(0.2).view().yaw, 0.0);
    assert!(turn(&mut play).abs() > 5.0);
}

#[test]
fn a_conversation_goes_on_by_presses_and_by_time_and_is_then_a_source() {
    let keys = talk(json!({}));
    let mut play = Play::with("shooter", 60.0, keys.clone());
    play.after(0.2);
    assert_eq!(play.interact(1.0).camera(), Vec3::from(ABOVE));
    assert_eq!([play.texts("TalkSpeaker"), play.texts("TalkText")], [["Guard"], ["Halt."]]);
    play.interact(0.5);
    play.save_and_load(&keys);
    assert_eq!(play.hold(AHEAD, &[]).after(1.0).position().z, 0.0);
    assert_eq!((play.texts("TalkText"), play.row().openness("Door")), (vec!["Go on.".to_owned()], 0.0));
    assert_near!(play.hold(STILL, &[]).until(|row| row.openness("Door") > 0.0), 0.5, 0.06);
    assert!(play.after(0.1).mode() == "walk" && play.texts("TalkText").is_empty());
}

#[test]
fn a_conversation_is_skipped_by_holding_and_one_that_is_once_is_not_heard_again() {
    for once in [false, true] {
        let mut play = Play::with("shooter", 60.0, talk(json!({"Conversation.once": once})));
        play.after(0.2);
        // The press that begins it skips nothing, however long it lasts.
        play.hold(STILL, &[Interact]).after(1.2);
        assert_eq!(play.texts("TalkText"), ["Halt."]);
        play.hold(STILL, &[]).tick();
        assert_near!(play.hold(STILL, &[Interact]).until(|row| row.openness("Door") > 0.0), 0.8, 0.07);
        play.after(0.5);
        assert!(play.texts("TalkText").is_empty());
        play.hold(STILL, &[]).tick();
        play.interact(0.2);
        assert_eq!(play.texts("TalkText").is_empty(), once);
    }
}

#[test]
fn only_the_one_who_talks_is_held() {
    let mut play =
        Play::with("shooter", 60.0, with(talk(json!({})), "players", json!([{"spawn": {"position": [9, 0, 0]}}])));
    play.after(0.2);
    play.interact(0.1);
    play.conductor().input_of(1).script(Vec2::y(), Default::default());
    let rows = play.hold(AHEAD, &[]).after(1.0).players();
    assert!(rows[0].position().z == 0.0 && rows[1].position().z > 3.0);
    assert_eq!((play.texts("TalkText").len(), play.texts("Ammunition").len()), (1, 1));
}

#[test]
fn a_cutscene_ends_though_its_wire_stays_on_and_a_stick_held_through_it_keeps_its_heading() {
    let mut play = play(&[lever(&["Shot"]), shot("Shot", ABOVE, json!({"CameraShot.holds_input": true}))], &[]);
    play.hold([0.0, -1.0], &[]).after(0.5);
    assert_eq!(switch(&mut play, true).after(2.9).velocity().norm(), 0.0);
    assert!(play.after(1.0).velocity().normalize().z < -0.999);
}

fn speech(name: &str, lines: &[&str]) -> Value {
    let lines: Vec<_> = lines.iter().map(|text| json!({"text": text, "seconds": 1})).collect();
    thing("guard", name, [30.0, 0.0, 0.0], json!({"Conversation.lines": lines}))
}

#[test]
fn two_conversations_that_start_together_are_heard_in_turn() {
    let mut play = play(&[lever(&["A", "B"]), speech("A", &["One", "Two"]), speech("B", &["Three"])], &[]);
    switch(&mut play, true).after(0.5);
    for text in ["One", "Two", "Three", ""] {
        assert_eq!(play.texts("TalkText").concat(), text);
        play.after(1.0);
    }
}

#[test]
fn a_wired_conversation_waits_for_a_player_who_is_dead_or_on_the_way() {
    for is_dead in [true, false] {
        let mut play = play(&[lever(&["A"]), speech("A", &["One", "Two"])], &[]);
        if is_dead {
            switch(&mut play, true).after(1.5);
            *play.script::<surefoot::combat::Stats>().health = 0.0;
            play.after(0.1);
            play.until(|row| row["health"] == 100.0);
        } else {
            let mut teleport = surefoot::world::Teleport::default();
            (*teleport.target, *teleport.fade_time) = (play.named("A"), 0.25);
            add_sensor(play.simulation().scene(), [0.0, 1.0, 0.0], teleport);
            play.after(0.1);
            switch(&mut play, true);
        }
        play.after(0.7);
        assert_eq!(play.texts("TalkText"), ["One"], "{is_dead}");
    }
}
