//! Crouching, sliding and rolling.

use crate::{assert_near, harness::*};
use fyrox::scene::collider::{Collider, ColliderShape};
use surefoot::combat::{Damage, Stats};

fn capsule_span(play: &mut Play) -> (f32, f32) {
    let capsule = play.node("Capsule");
    let ColliderShape::Capsule(shape) = play.graph()[capsule].cast::<Collider>().unwrap().shape() else { panic!() };
    (shape.begin.y - shape.radius, shape.end.y + shape.radius)
}

#[test]
fn crouching_shrinks_the_capsule_from_the_top_and_eases_the_eyes_down() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        let (body, ease_time) = (play.script::<CharacterBody>().clone(), *play.script::<CameraRig>().transition_time);
        let (standing, drop) = (play.row().camera().y, *body.height - *body.crouch_height);
        assert!(standing - play.tap(STILL, Crouch).camera().y < drop / 10.0);
        assert_near!(capsule_span(&mut play).0, 0.0, 1e-5);
        assert_near!(capsule_span(&mut play).1, *body.crouch_height, 1e-5);
        assert_near!(play.dt + play.until(|row| standing - row.camera().y > drop - 1e-3), ease_time, 1.5 * play.dt);
        assert!(!play.tap(STILL, Crouch).is("crouched"));
        assert_near!(capsule_span(&mut play).1, *body.height, 1e-5);
    }
}

#[test]
fn crouch_and_aim_toggle_or_hold() {
    for (rate, toggles) in RATES.into_iter().flat_map(|rate| [(rate, true), (rate, false)]) {
        let set = json!({"PlayerController.toggle_crouch": toggles, "PlayerController.toggle_aim": toggles});
        let mut play = Play::with("first_person", rate, json!({"set": set}));
        let state = |row: Row| (row.is("crouched"), row["gun"]["fine_sight"] == true);
        assert_eq!(state(play.hold(STILL, &[Crouch, Aim]).after(0.2)), (true, true));
        assert_eq!(state(play.hold(STILL, &[]).after(0.2)), (toggles, toggles));
        assert_eq!(state(play.hold(STILL, &[Crouch, Aim]).after(0.2)), (!toggles, !toggles));
    }
}

#[test]
fn running_and_jumping_stand_up_and_running_leaves_fine_sight() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        play.hold(STILL, &[Crouch, Aim]).tick();
        let still = play.hold(STILL, &[Run]).after(0.3);
        assert!(still.is("crouched") && still["gun"]["fine_sight"] == true, "run alone is not running");
        play.hold(AHEAD, &[Run]).after(0.3);
        let stopped = play.hold(STILL, &[]).after(0.5);
        assert!(!stopped.is("crouched") && stopped["gun"]["fine_sight"] == false);
        assert!(play.tap(STILL, Crouch).is("crouched"));
        assert!(!play.tap(STILL, Jump).is("crouched"));
        assert!(!play.after(1.0).is("crouched"));
    }
}

#[test]
fn without_headroom_it_stays_crouched_and_stands_as_soon_as_it_can() {
    for rate in RATES {
        let mut play =
            Play::with("first_person", rate, json!({"world": [floor(), block([0.0, 2.2, 3.0], [9.0, 2.0, 4.0])]}));
        let (set, radius) = (play.movement(), *play.script::<CharacterBody>().radius);
        play.tap(AHEAD, Crouch);
        play.until(|row| row.position().z > 2.0);
        let pinned = play.hold(AHEAD, &[Run]).after(0.5);
        assert!(pinned.is("crouched") && pinned.camera().y < 1.2);
        assert_near!(pinned.speed(), *set.crouch_speed, 0.01);
        play.until(|row| !row.is("crouched"));
        assert_near!(play.row().position().z, 5.0 + radius, 2.5 * *set.crouch_speed * play.dt + 0.02);
    }
}

#[test]
fn a_slide_needs_speed_slows_to_a_crouch_and_cools_down() {
    let slides = |row: &Row| row["animation"]["state"] == "slide";
    for rate in RATES {
        let mut play = Play::with("side_scroller", rate, json!({"set": {"PlayerController.toggle_crouch": false}}));
        let set = play.movement();
        play.hold(RIGHT, &[]).after(0.1);
        assert!(!slides(&play.tap(RIGHT, Crouch)), "too slow");
        let start = play.after(1.0).position().x;
        let rows = play.hold(RIGHT, &[Crouch]).run(1.0);
        let sliding: Vec<_> = rows.iter().filter(|row| slides(row)).collect();
        assert!(sliding.iter().all(|row| row.is("crouched")));
        assert_near!(sliding.len() as f32 * play.dt, *set.slide.duration, play.dt);
        let distance = (*set.run_speed + *set.crouch_speed) / 2.0 * *set.slide.duration;
        assert_near!(start - sliding.last().unwrap().position().x, distance, 0.03);

        *play.script::<PlayerMovement>().slide.min_speed = 1.0;
        play.hold(RIGHT, &[]).tick();
        assert!(!slides(&play.tap(RIGHT, Crouch)), "still cooling down");
        play.after(*set.slide.cooldown);
        assert!(slides(&play.tap(RIGHT, Crouch)));
    }
}

#[test]
fn a_roll_covers_its_distance_is_safe_at_first_and_cools_down() {
    for rate in RATES {
        let mut play = Play::new("side_scroller", rate);
        let roll = play.movement().roll;
        let hurt = |play: &mut Play| {
            let (player, before) = (play.player(), *play.script::<Stats>().health);
            play.simulation().engine().script_processor.scripted_scenes[0]
                .message_sender
                .send_to_target(player, Damage::new(1.0, Handle::NONE));
            number(&play.tick()["health"]) < before
        };
        assert!(play.tap(STILL, Roll).is("crouched"));
        play.after(*roll.safe_time - 3.0 * play.dt);
        assert!(!hurt(&mut play));
        play.after(3.0 * play.dt);
        assert!(hurt(&mut play));
        let rolled = play.ticks_in(*roll.safe_time - 3.0 * play.dt) + 6;
        let end = play.after(*roll.duration - rolled as f32 * play.dt);
        assert_near!(end.position().x, -*roll.distance, 0.01);

        play.after(*roll.cooldown - 0.1);
        play.tap(STILL, Roll);
        assert_near!(play.after(0.2).position().x, -*roll.distance, 0.01);
        play.tap(STILL, Roll);
        assert_near!(play.after(1.0).position().x, -2.0 * *roll.distance, 0.02);
    }
}
