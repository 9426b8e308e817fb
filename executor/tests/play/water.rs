use crate::{assert_near, harness::*};
use surefoot::volumes::Water;

pub fn water(z: [f32; 2], y: [f32; 2]) -> Value {
    with(slab(z, y), "is", "water")
}

/// Its surface is at y = 0.
pub fn pool() -> [Value; 2] {
    [slab([-30.0, 30.0], [-9.0, -8.0]), water([-30.0, 30.0], [-8.0, 0.0])]
}

#[test]
fn every_rig_splashes_in_and_floats_also_in_stacked_volumes() {
    for (rig, rate) in sweep(&RIGS) {
        let world = [pool()[0].clone(), water([-30.0, 30.0], [-8.0, -1.0]), water([-30.0, 30.0], [-1.0, 0.0])];
        let rows = Play::with(rig, rate, json!({"world": world, "spawn": {"position": [0, 5, 0]}})).run(6.0);
        assert_eq!((modes(&rows), count(&rows, "splash")), (vec!["fall", "swim"], 1), "{rig} {rate}");
        assert_near!(rows.last().unwrap().position().y, -1.3, 0.01, "{rig} {rate}");
        assert_eq!(rows.last().unwrap()["animation"]["state"], "tread");
    }
}

#[test]
fn wading_becomes_swimming_once_and_at_no_depth_flickers() {
    for rate in RATES {
        let mut play = Play::climber(rate, [0.0, 0.4, 2.0], &[slope(10.0), water([-40.0, 9.0], [-9.0, 0.0])]);
        play.after(0.3);
        let mut rows = play.hold([0.0, -1.0], &[]).run(5.0);
        rows.extend(play.hold([0.0, 0.5], &[]).run(9.0));
        assert_eq!(modes(&rows), ["walk", "swim", "walk"], "{rate}");
        for depth in [1.24, 1.27, 1.29, 1.3, 1.31, 1.33, 1.36] {
            let mut play = Play::climber(rate, [0.0; 3], &[floor(), water([-30.0, 30.0], [0.0, depth])]);
            play.after(0.5);
            let rows =
                [play.hold(AHEAD, &[]).run(1.0), play.hold(STILL, &[Crouch]).run(1.0), play.hold(STILL, &[]).run(1.0)]
                    .concat();
            assert_eq!(modes(&rows).len(), 1, "{rate} {depth} {:?}", modes(&rows));
        }
    }
}

#[test]
fn crouch_dives_while_held_the_stick_follows_the_view_and_the_hud_shows_it() {
    let set = json!({"PlayerMovement.swim.breath": 4, "PlayerMovement.swim.drowning_damage": 5});
    let mut play =
        Play::with("first_person", 60.0, json!({"world": pool(), "spawn": {"position": [0, -1.3, 0]}, "set": set}));
    let shown = |play: &mut Play| ["Underwater", "Breath"].map(|name| play.widgets(name)[0].visibility());
    assert_near!(play.look(0.0, -45.0).hold(AHEAD, &[]).after(2.0).position().y, -1.3, 0.01);
    assert_eq!(shown(&mut play), [false; 2]);
    assert!(!play.hold(STILL, &[Crouch]).after(1.0).is("crouched"));
    assert_eq!(shown(&mut play), [true; 2]);
    let row = play.hold(AHEAD, &[]).after(1.5);
    assert_near!((row.velocity() - row.view().direction() * 2.5).norm(), 0.0, 0.02);
    assert_eq!(row["health"], 100.0);
    assert_eq!(play.hold(STILL, &[Crouch]).after(3.3)["health"], 90.0);
    assert_near!(play.hold(STILL, &[Jump]).after(4.0).position().y, -1.3, 0.05);
    assert_eq!(shown(&mut play), [false; 2]);
}

#[test]
fn a_current_carries_and_a_locked_swimmer_sinks_slowly() {
    let mut play = Play::climber(60.0, [0.0, -1.3, 0.0], &pool());
    *first::<Water>(play.graph()).current = Vec3::x() * 2.0;
    assert_near!((play.hold(AHEAD, &[]).after(2.0).velocity() - Vec3::new(2.0, 0.0, 2.5)).norm(), 0.0, 0.01);
    play.script::<PlayerMovement>().set_locked(true);
    assert!(play.run(1.5).iter().all(|row| row.mode() == "fall" && row.velocity().y > -3.0));
    play.script::<PlayerMovement>().set_locked(false);
    assert_eq!(play.tick().mode(), "swim");
}

#[test]
fn a_raft_dips_under_a_character_and_does_not_jitter() {
    let mut play = Play::with(
        "climber",
        60.0,
        json!({"world": pool(), "prefabs": [prefab_at("raft", [0.0; 3], 0.0)], "spawn": {"position": [9, -1.3, 0]}}),
    );
    play.after(4.0);
    let afloat = play.find("Raft").unwrap().y;
    assert_near!(afloat, 0.04, 0.01);
    play.put_at([0.3, 0.4, 0.0]).after(5.0);
    assert!((0.02..0.1).contains(&(afloat - play.find("Raft").unwrap().y)), "{:?}", play.find("Raft"));
    assert!(play.run(2.0).iter().all(|row| row.is("grounded") && row.velocity().norm() < 0.01), "{:?}", play.row());
}

#[test]
fn the_valleys_pond_is_swum_across() {
    let mut play = Play::level_with("valley", json!({"spawn": {"position": [-32, 0.1, -46]}}));
    play.after(0.5);
    let rows = play.hold(AHEAD, &[]).run(9.0);
    assert_eq!(modes(&rows), ["walk", "swim", "walk"]);
}

#[test]
fn breath_is_taken_at_the_eyes() {
    for (buttons, drowns) in [(&[][..], false), (&[Crouch], true)] {
        let keys =
            json!({"world": [floor(), water([-9.0, 9.0], [0.0, 1.2])], "set": {"PlayerMovement.swim.breath": 3}});
        let mut play = Play::with("first_person", 60.0, keys);
        assert_eq!(play.hold(STILL, buttons).after(2.9)["health"], 100.0);
        assert_eq!(number(&play.after(2.0)["health"]) < 100.0, drowns);
    }
}

#[test]
fn there_is_no_air_in_a_flooded_duct() {
    let world = [floor(), water([-9.0, 9.0], [0.0, 1.2]), slab([1.0, 9.0], [1.2, 3.0])];
    let mut play = Play::with("first_person", 60.0, json!({"world": world, "set": {"PlayerMovement.swim.breath": 3}}));
    play.hold(AHEAD, &[Crouch]).until(|row| row.position().z > 1.5);
    assert!(number(&play.hold(STILL, &[]).after(5.0)["health"]) < 100.0);
}

#[test]
fn a_diver_fits_wherever_a_crouch_does() {
    for (rate, headroom) in RATES.into_iter().flat_map(|rate| [1.0, 1.15, 1.5].map(|headroom| (rate, headroom))) {
        let world = [floor(), water([-30.0, 30.0], [0.0, 4.0]), slab([2.0, 4.0], [headroom, 6.0])];
        let mut play = Play::with("shooter", rate, json!({"world": world, "spawn": {"position": [0, 0.5, 0]}}));
        play.hold(STILL, &[Crouch]).after(1.0);
        let end = play.hold(AHEAD, &[Crouch]).after(5.0);
        assert_eq!(end.position().z > 5.0, headroom > 1.1, "{rate} {headroom}: {end:?}");
    }
}
