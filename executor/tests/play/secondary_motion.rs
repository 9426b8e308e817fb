//! What the animator adds to the clips, judged from the bones.

use crate::{assert_near, harness::*};
use surefoot::combat::Damage;

const FEET: [&str; 2] = ["LeftFoot", "RightFoot"];

fn switched(rig: &str, rate: f32, field: &str, value: impl Into<Value>) -> Play {
    Play::with(rig, rate, json!({"set": {format!("CharacterAnimator.secondary_motion.{field}"): value.into()}}))
}

fn state(row: &Row) -> &str {
    row["animation"]["state"].as_str().unwrap()
}

/// The farthest that a foot goes over the ground in one stay on it, and how often one is lifted.
fn slide_and_steps(play: &mut Play, seconds: f32, mut steer: impl FnMut(&mut Play, f32)) -> (f32, usize) {
    let rest = FEET.map(|foot| play.place_of(foot).y);
    let (mut planted, mut slide, mut steps) = (FEET.map(|foot| Some(play.place_of(foot))), 0.0f32, 0);
    for tick in 1..=play.ticks_in(seconds) {
        steer(play, tick as f32 * play.dt);
        play.tick();
        for foot in 0..2 {
            let now = play.place_of(FEET[foot]);
            if now.y > rest[foot] + 0.01 {
                steps += usize::from(planted[foot].take().is_some());
            } else {
                slide = slide.max((now - *planted[foot].get_or_insert(now)).xz().norm());
            }
        }
    }
    (slide, steps)
}

#[test]
fn a_half_turn_on_the_spot_is_stepped_round_with_no_foot_sliding() {
    let ways: [(&str, &[Action]); 3] = [("adventurer", &[]), ("adventurer", &[Crouch]), ("shooter", &[Aim])];
    for ((rig, buttons), rate) in ways.into_iter().flat_map(|way| RATES.map(|rate| (way, rate))) {
        for (degrees, seconds) in [(179.0, 0.001), (-179.0, 0.4), (180.0, 2.0), (-180.0, 1.0)] {
            let mut play = Play::new(rig, rate);
            play.hold(STILL, buttons).after(1.0);
            let stance = play.place_of("LeftFoot") - play.place_of("RightFoot");
            let (slide, steps) =
                slide_and_steps(&mut play, 3.5, |play, time| _ = play.look(degrees * (time / seconds).min(1.0), 0.0));
            assert!(
                slide < 0.03 && steps >= 3,
                "{rig} {buttons:?} {rate} {degrees} in {seconds}: {slide} m, {steps} steps"
            );
            assert_near!((play.place_of("LeftFoot") - play.place_of("RightFoot") + stance).xz().norm(), 0.0, 0.06);
        }
    }
    let mut play = switched("adventurer", 60.0, "step_round", false);
    assert!(slide_and_steps(&mut play, 2.0, |play, time| _ = play.look(90.0 * time, 0.0)).0 > 0.2);
}

#[test]
fn it_leans_into_a_start_and_into_a_turn() {
    let film = |lean: f32| {
        let mut play = switched("explorer", 60.0, "lean", lean);
        let head = |play: &mut Play| play.place_of("Head") - play.row().position();
        play.hold(AHEAD, &[Run]).after(0.2);
        let starting = head(&mut play);
        play.after(1.5);
        let steady = head(&mut play);
        (1..=45).for_each(|tick| _ = play.look(2.0 * tick as f32, 0.0).tick());
        [starting, steady, head(&mut play)]
    };
    let (leaning, upright) = (film(12.0), film(0.0));
    assert!(leaning[0].z - upright[0].z > 0.08, "{leaning:?} {upright:?}");
    assert_near!((leaning[1] - upright[1]).norm(), 0.0, 0.005);
    // It heads along +X by now, and the middle of its circle is toward -Z.
    assert!(leaning[2].z - upright[2].z < -0.08, "{leaning:?} {upright:?}");
}

#[test]
fn a_run_ends_in_a_planted_stop_that_the_stick_breaks_off() {
    for rate in RATES {
        let stops = |buttons: &[Action], on: bool| {
            let mut play = switched("explorer", rate, "planted_stop", on);
            play.hold(AHEAD, buttons).after(1.0);
            let rows = play.hold(STILL, &[]).run(1.5);
            assert_eq!(state(rows.last().unwrap()), "idle");
            rows.iter().any(|row| state(row) == "stop")
        };
        assert_eq!([stops(&[Run], true), stops(&[], true), stops(&[Run], false)], [true, false, false]);

        let mut play = Play::new("explorer", rate);
        play.hold(AHEAD, &[Run]).after(1.0);
        play.hold(STILL, &[]).until(|row| state(row) == "stop");
        play.after(0.2);
        let braced = play.place_of("LeftFoot");
        play.after(0.15);
        assert_near!((play.place_of("LeftFoot") - braced).xz().norm(), 0.0, 0.01);
        assert_eq!(state(&play.hold(AHEAD, &[]).after(0.1)), "move");
    }
}

#[test]
fn the_farther_the_fall_the_deeper_the_landing() {
    let lowest = |height: f32, stick: [f32; 2], on: bool| {
        let mut play = switched("shooter", 60.0, "graded_landings", on);
        play.hold(stick, &[]).put_at([0.0, height, 0.0]).after(0.05);
        play.until(|row| row.is("grounded"));
        (0..30).map(|_| (play.tick(), play.place_of("Hips").y).1).fold(f32::MAX, f32::min)
    };
    let [light, deep, hard] = [0.4, 2.0, 8.0].map(|height| lowest(height, STILL, true));
    assert!(light > deep + 0.1 && deep > hard + 0.2, "{light} {deep} {hard}");
    assert!(lowest(8.0, AHEAD, true) < lowest(0.4, AHEAD, true) - 0.08);
    assert_near!(lowest(8.0, STILL, false), deep, 0.03);
}

#[test]
fn the_head_looks_where_the_view_does_but_not_behind() {
    let turned = |yaw: f32, on: bool| {
        let mut play = switched("explorer", 60.0, "head_look", on);
        play.look(yaw, 0.0).after(1.0);
        let head = play.node("Head");
        let way = play.graph()[head].look_vector();
        way.x.atan2(way.z).to_degrees()
    };
    for (view, head) in [(40.0, 40.0), (-90.0, -65.0), (180.0, 0.0)] {
        assert_near!(turned(view, true) - turned(view, false), head, 3.0);
    }
}

#[test]
fn a_flinch_goes_away_from_the_attacker() {
    let thrown = |from: Vec3, on: bool| {
        let mut play = switched("explorer", 60.0, "directional_flinch", on);
        let attacker = add_sensor(play.simulation().scene(), (from * 5.0).into(), surefoot::world::Zone::default());
        play.after(0.5);
        let (player, before) = (play.player(), play.place_of("Head"));
        play.simulation().engine().script_processor.scripted_scenes[0]
            .message_sender
            .send_to_target(player, Damage::new(1.0, attacker));
        play.after(0.18);
        play.place_of("Head") - before
    };
    for from in [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()] {
        assert!(thrown(from, true).dot(&from) < -0.06, "{from:?} {:?}", thrown(from, true));
    }
    assert_eq!(thrown(Vec3::x(), false), thrown(-Vec3::z(), false));
}
