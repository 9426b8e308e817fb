//! Taking a target, keeping it, changing it and letting go.

use super::*;
use crate::assert_near;
use surefoot::input::DeviceEvent;

fn three() -> [Value; 3] {
    [foe("Left", [3.0, 0.0, 6.0]), foe("Middle", [0.8, 0.0, 10.0]), foe("Right", [-2.0, 0.0, 3.0])]
}

fn locked(play: &mut Play) -> Value {
    play.tap(STILL, LockOn);
    play.after(0.8)["lock_on"].clone()
}

/// Turns the view to the left by some degrees, as a mouse does.
fn turn(play: &mut Play, degrees: f32, seconds: f32) -> Value {
    let ticks = play.ticks_in(seconds);
    for _ in 0..ticks {
        let view = play.row().view();
        play.look(view.yaw + degrees / ticks as f32, view.pitch).tick();
    }
    play.after(0.6)["lock_on"].clone()
}

#[test]
fn it_takes_the_enemy_nearest_the_middle_of_the_view_and_a_second_press_lets_go() {
    for setting in settings() {
        for (yaw, expected) in
            [(0.0, json!("Middle")), (25.0, json!("Left")), (-30.0, json!("Right")), (180.0, Value::Null)]
        {
            let mut play = setting.spar(&three(), json!({}));
            assert_eq!(locked(play.look(yaw, 0.0)), expected, "{setting:?}");
            assert_eq!(locked(&mut play), Value::Null);
        }
        let hidden = json!({"world": [floor(), block([0.8, 2.0, 8.0], [2.0, 4.0, 0.2])]});
        assert_eq!(locked(&mut setting.spar(&three(), hidden)), "Right", "{setting:?}");
        assert_eq!(locked(&mut setting.spar(&[foe("Far", [0.0, 0.0, 17.0])], json!({}))), Value::Null);
    }
}

#[test]
fn it_strafes_round_the_target_and_keeps_both_in_the_picture() {
    for (setting, place) in
        settings().flat_map(|it| [[0.0, 0.0, 2.0], [3.0, 0.0, 14.0], [0.0, 3.0, 5.0]].map(|at| (it, at)))
    {
        let (target, pillar) = (Vec3::from(place), block([place[0], place[1] - 2.0, place[2]], [0.4, 4.0, 0.4]));
        let mut play = setting.spar(&[foe("Foe", place)], json!({"world": [floor(), pillar]}));
        assert_eq!(locked(&mut play), "Foe");
        for row in play.hold(RIGHT, &[]).run(6.0).iter().skip(play.ticks_in(0.5)) {
            let way = (target - row.position()).xz();
            assert_near!(way.norm(), target.xz().norm(), 0.25, "{place:?} {setting:?}");
            assert_near!(angle_between(row.yaw(), way.x.atan2(way.y).to_degrees()), 0.0, 8.0, "{place:?} {setting:?}");
            assert_near!(row.speed(), 2.4, 0.1);
        }
        play.draw(1.0);
        let camera = play.node("Camera");
        for point in
            [target, play.row().position()].into_iter().flat_map(|feet| [0.3, 1.8].map(|up| feet + Vec3::y() * up))
        {
            let camera = &play.graph()[camera];
            let way = (point - camera.global_position()).normalize();
            let [across, up, ahead] =
                [camera.side_vector(), camera.up_vector(), camera.look_vector()].map(|it| it.dot(&way));
            let half = (55f32 / 2.0).to_radians().tan() * ahead;
            assert!(up.abs() < half && across.abs() < half * 4.0 / 3.0, "{point} {place:?} {setting:?}");
        }
        assert!(!setting.presentation || play.row()["animation"]["state"] == "strafe");
    }
}

#[test]
fn a_flick_changes_target_once_and_a_slow_turn_does_not() {
    for setting in settings() {
        let mut play = setting.spar(&three(), json!({}));
        assert_eq!(locked(&mut play), "Middle");
        assert_eq!(turn(&mut play, 20.0, 1.0), "Middle", "{setting:?}");
        assert_eq!(turn(&mut play, 20.0, 0.1), "Left", "{setting:?}");
        assert_eq!(turn(&mut play, 20.0, 0.1), "Left", "there is none beyond, {setting:?}");
        assert_eq!(turn(&mut play, -90.0, 0.5), "Middle", "{setting:?}");
        assert_eq!(turn(&mut play, -20.0, 0.1), "Right", "{setting:?}");
    }
}

#[test]
fn death_distance_or_a_wall_lets_go() {
    let endings: [Ending; 6] = [
        ("its death", |play| *play.script_of::<Stats>("Foe").health = 0.0),
        ("its removal", |play| {
            let foe = play.named("Foe");
            play.graph().remove_node(foe);
        }),
        ("one's own death", |play| *play.script::<Stats>().health = 0.0),
        ("distance", |play| play.script_of::<CharacterBody>("Foe").teleport(Vec3::z() * -21.0)),
        ("a wall", |play| play.script_of::<CharacterBody>("Foe").teleport(Vec3::z() * 10.0)),
        ("a teleport", |play| _ = play.put_at([1.0, 0.0, 0.0])),
    ];
    for (setting, (name, end)) in settings().flat_map(|setting| endings.map(|ending| (setting, ending))) {
        let mut play = setting.spar(&[foe("Foe", [0.0, 0.0, 4.0])], json!({"world": [floor(), wall(7.0)]}));
        assert_eq!(locked(&mut play), "Foe");
        end(&mut play);
        let seconds = play.until(|row| row["lock_on"].is_null());
        assert_near!(seconds, if name == "a wall" { 0.5 } else { 0.0 }, 2.1 * play.dt, "{name} {setting:?}");
        assert_near!(play.look(40.0, 5.0).tick().view().yaw, 40.0, 1e-3, "the view is free after {name}");
    }
}

#[test]
fn frames_between_ticks_turn_evenly_and_leave_out_the_mouse() {
    let mut play = USUAL.spar(&[foe("Foe", [0.0, 0.0, 3.0])], json!({}));
    locked(&mut play);
    play.hold(RIGHT, &[]).after(2.0);
    let (camera, mut yaws) = (play.node("Camera"), Vec::new());
    for _ in 0..10 {
        play.tick();
        play.device(DeviceEvent::MouseMotion(Vec2::new(3.0, 0.0)));
        for blend in [0.25, 0.5, 0.75, 1.0] {
            play.draw(blend);
            let look = play.graph()[camera].look_vector();
            yaws.push(look.x.atan2(look.z).to_degrees());
        }
    }
    let step = 2.4 / 3.0 * play.dt / 4.0;
    for pair in yaws.windows(2) {
        assert_near!(angle_between(pair[1], pair[0]), step.to_degrees(), 0.02);
    }
}

#[test]
fn the_hud_marks_the_target_and_each_player_has_a_lock_of_its_own() {
    let second = json!({"spawn": {"position": [-2, 0, 0]}, "input": [{"at": 0.3, "buttons": ["lock_on"]}]});
    let mut play = USUAL.spar(&three(), json!({"players": [second]}));
    assert!(play.widgets("LockOn").iter().all(|marker| !marker.visibility()));
    assert_eq!((locked(&mut play), play.row()["players"][0]["lock_on"].clone()), (json!("Middle"), json!("Right")));
    assert_eq!(play.widgets("LockOn").iter().filter(|marker| marker.visibility()).count(), 2);

    let mut play = USUAL.spar(&three(), json!({}));
    locked(&mut play);
    play.after(2.0);
    play.draw(1.0);
    let (camera, chest) = (play.node("Camera"), Vec3::new(0.8, 1.8 * 0.68, 10.0));
    let (camera, half) = (&play.graph()[camera], (55f32 / 2.0).to_radians().tan());
    let way = chest - camera.global_position();
    let seen = Vec2::new(way.dot(&camera.side_vector()), way.dot(&camera.up_vector())) / way.dot(&camera.look_vector());
    assert_near!(
        centre_of(&mut play, "Mark").metric_distance(&(SCREEN / 2.0 - seen / half * SCREEN.y / 2.0)),
        0.0,
        3.0
    );
}
