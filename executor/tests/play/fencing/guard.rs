//! Blocks and parries.

use super::*;
use crate::assert_near;
use surefoot::combat::{Damage, Guard};

/// The seconds from the tick in which the foe's attack begins to that in which it lands.
fn time_of_blow(setting: Setting) -> f32 {
    let mut play = setting.duel();
    play.provoke("Foe");
    play.until(|row| row.events("damage").count() > 0)
}

/// What comes of the foe's blow, if aim is pressed so many seconds ahead of it.
fn guarded(play: &mut Play, blow: f32, early: f32) -> Vec<Row> {
    play.provoke("Foe");
    play.after(blow - early - play.dt);
    play.hold(STILL, &[Aim]).run(early + 0.3)
}

fn outcome(rows: &[Row]) -> [usize; 3] {
    ["parry", "block", "damage"].map(|kind| count(rows, kind))
}

#[test]
fn a_guard_parries_in_its_first_moment_and_blocks_after_that() {
    for setting in settings() {
        let blow = time_of_blow(setting);
        for (early, expected) in [(0.0, [1, 0, 0]), (0.13, [1, 0, 0]), (0.17, [0, 1, 0]), (0.5, [0, 1, 0])] {
            let mut play = setting.duel();
            assert_eq!(outcome(&guarded(&mut play, blow, early)), expected, "{early} {setting:?}");
            let is_parry = expected[0] == 1;
            assert_eq!(play.script_of::<PlayerMovement>("Foe").is_staggered(), is_parry, "{early} {setting:?}");
            assert_eq!(
                (play.row().mode(), number(&play.row()["stamina"])),
                ("walk", if is_parry { 100.0 } else { 88.0 })
            );
        }
    }
}

#[test]
fn pressing_again_and_again_is_no_endless_parry() {
    for setting in settings() {
        let (blow, mut play) = (time_of_blow(setting), setting.duel());
        play.provoke("Foe");
        play.pressing(&[(blow - 0.3, Aim)], blow - 0.1);
        assert_eq!(outcome(&play.hold(STILL, &[Aim]).run(0.5)), [0, 1, 0], "{setting:?}");
    }
}

#[test]
fn a_guard_covers_the_front_alone() {
    for setting in settings() {
        for (degrees, expected) in [(60f32, [0, 1, 0]), (-60.0, [0, 1, 0]), (100.0, [0, 0, 1]), (180.0, [0, 0, 1])] {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let mut play = setting.spar(&[foe("Foe", [1.5 * sin, 0.0, 1.5 * cos])], json!({}));
            assert_eq!(outcome(&guarded(&mut play, 0.7, 0.5)), expected, "{degrees} {setting:?}");
        }
    }
}

#[test]
fn a_guard_stops_claws_but_no_shot_and_no_attack_that_cannot_be_blocked() {
    for setting in settings() {
        for early in [0.05, 0.4] {
            let (blow, mut play) = (time_of_blow(setting), setting.duel());
            play.blade("Foe").attacks[0].blockable = false;
            assert_eq!(outcome(&guarded(&mut play, blow, early)), [0, 0, 1], "{setting:?}");
        }
        let mut play = setting.play(json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, 3.0], 180.0)]}));
        let [_, blocks, hits] = outcome(&play.hold(STILL, &[Aim]).run(4.0));
        assert!(blocks > 0 && hits == 0, "{setting:?}");
        let (player, zombie) = (play.player(), play.named("Zombie"));
        play.each_tick(Stage::World, move |tick| tick.hurt(player, Damage::new(1.0, zombie)));
        assert!(number(&play.after(0.1)["health"]) < 100.0, "{setting:?}");
    }
}

#[test]
fn a_block_lets_its_share_through_and_breaks_when_stamina_runs_out() {
    for setting in settings() {
        let mut play = setting.duel();
        *play.script::<Guard>().damage_through = 0.25;
        let rows = guarded(&mut play, 0.7, 0.5);
        assert_eq!((wounds(&rows, "Player"), modes(&rows)), (vec![3.0], vec!["walk"]), "{setting:?}");

        let mut play = setting.spar(&[foe("Foe", [0.0, 0.0, 1.6])], json!({"set": {"Stamina.max_points": 10}}));
        let rows = guarded(&mut play, 0.7, 0.5);
        let last = rows.last().unwrap();
        assert_eq!((outcome(&rows), last.mode(), last.is("guarding")), ([0, 0, 1], "stagger", false), "{setting:?}");
    }
}

#[test]
fn one_who_guards_faces_the_view_and_steps_and_has_no_guard_in_an_attack_or_with_bare_hands() {
    for setting in settings() {
        let mut play = setting.play(json!({}));
        let row = play.look(70.0, 0.0).hold(RIGHT, &[Aim]).after(1.0);
        assert!(row.is("guarding"));
        assert_near!(row.yaw(), 70.0, 0.1, "{setting:?}");
        assert_near!(row.speed(), 2.4, 0.01, "{setting:?}");
        play.hold(STILL, &[Aim, Fire]).tick();
        let rows = play.hold(STILL, &[Aim]).run(1.0);
        assert!(rows.iter().all(|row| !row.is("guarding") || row["attack"].is_null()) && play.row().is("guarding"));
        assert!(!play.hold(AHEAD, &[Aim, Run]).after(0.3).is("guarding"), "{setting:?}");
        assert!(!play.hold(STILL, &[Aim, Slot2]).after(0.1).is("guarding"), "{setting:?}");
    }
}
