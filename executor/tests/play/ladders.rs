use crate::{assert_near, edges::PALMS, harness::*};

/// Against a wall at z = 3.
pub fn ladder([bottom, top]: [f32; 2]) -> Value {
    with(block([0.0, (bottom + top) / 2.0, 2.9], [0.8, top - bottom, 0.2]), "is", "ladder")
}

pub fn tower(top: f32) -> Value {
    slab([3.0, 30.0], [0.0, top])
}

#[test]
fn every_rig_goes_up_and_off_and_back_down_over_the_top() {
    for (rig, rate) in sweep(&["climber", "shooter", "explorer", "adventurer", "first_person"]) {
        // Pieces join, it is sunk into the ground, and its rails may stand above the floor or end short of it.
        for rails in [5.0, 5.9, 4.85] {
            let world = [floor(), tower(5.0), ladder([-1.0, 2.0]), ladder([2.0, rails])];
            let mut play = Play::with(rig, rate, json!({"world": world}));
            let rows = play.hold(AHEAD, &[]).run(4.5);
            let context = format!("{rig} {rate} {rails} {:?}", modes(&rows));
            assert!(count(&rows, "mode_start") == 1 && top(&rows) < 5.3, "{context}");
            assert!(
                rows.iter().all(|row| row.mode() != "ladder" || row.velocity().y < 2.51 || row.position().y > 4.7),
                "{context}"
            );
            assert_near!(rows.last().unwrap().position().y, 5.0, 0.01, "{context}");

            play.look(180.0, 0.0).hold(STILL, &[Aim]).put_at([0.0, 5.0, 4.5]).after(0.6);
            let rows = play.hold(AHEAD, &[]).run(4.5);
            assert!(rows.iter().all(|row| row.velocity().y > -4.0), "{rig} {rate} {rails} {:?}", modes(&rows));
            assert!(rows.last().unwrap().position().yz().max() < 1.0 && rows.last().unwrap().mode() == "walk");
        }
    }
}

#[test]
fn no_mix_of_keys_climbs_faster_and_no_push_rests() {
    let mut play = Play::climber(60.0, [0.0, 0.0, 2.3], &[floor(), tower(90.0), ladder([0.0, 90.0])]);
    play.hold(AHEAD, &[]).after(1.0);
    for (stick, buttons) in [(AHEAD, &[Run][..]), ([1.0, 1.0], &[Run, Crouch]), ([-1.0, 1.0], &[])] {
        let row = play.look(0.0, 60.0).hold(stick, buttons).after(0.5);
        assert!(row.mode() == "ladder" && (1.0..2.501).contains(&row.velocity().norm()), "{row:?}");
    }
    assert_near!(play.hold(STILL, &[]).after(0.5).velocity().norm(), 0.0, 1e-3);
    let rows = play.hold(AHEAD, &[Jump]).run(0.3);
    assert!(modes(&rows) == ["fall"] && rows.last().unwrap().position().z < 1.8);
}

#[test]
fn a_leaning_ladder_is_climbed_along_its_length() {
    let lean = UnitQuaternion::from_axis_angle(&Vec3::x_axis(), 0.35);
    let ladder = with(
        with(block([0.0, 2.5, 2.0], [0.8, 5.32, 0.2]), "is", "ladder"),
        "rotation",
        <[f32; 4]>::from(lean.coords).to_vec(),
    );
    let rows = Play::climber(60.0, [0.0; 3], &[floor(), tower(5.0), ladder]).hold(AHEAD, &[]).run(4.0);
    let halfway = rows.iter().find(|row| row.position().y > 2.5).unwrap();
    assert_near!((halfway.velocity() - lean * Vec3::y() * 2.5).norm(), 0.0, 0.02);
    assert_near!(rows.last().unwrap().position().y, 5.0, 0.01);
}

#[test]
fn hands_and_feet_are_on_the_rungs_and_the_gun_is_put_away() {
    let pieces = (0..8).map(|piece| prefab_at("ladder", [0.0, 2.4 * piece as f32, 2.9], 0.0)).collect::<Vec<_>>();
    let mut play = Play::with("shooter", 60.0, json!({"world": [floor(), tower(19.2)], "prefabs": pieces}));
    let miss = |play: &mut Play, bone: &str| {
        let at = play.place_of(bone);
        (at.y.rem_euclid(0.3) - 0.15).hypot(at.z - 2.9).max(at.x.abs() - 0.35)
    };
    play.hold(AHEAD, &[]).after(1.2);
    for (stick, seconds) in [(AHEAD, 1.3), ([0.0, 0.4], 0.9), ([0.0, -1.0], 0.55), (AHEAD, 1.0)] {
        play.hold(stick, &[Fire]);
        let held = (0..play.ticks_in(seconds))
            .filter(|_| (play.tick(), PALMS.iter().any(|palm| miss(&mut play, palm) < 0.05)).1);
        assert!(held.count() as f32 > 0.85 * 60.0 * seconds, "{stick:?}");
        assert!(play.hold(STILL, &[]).after(0.4)["gun"]["magazine"] == 30 && !play.shows("Rifle"));
        for (bone, within) in [(PALMS[0], 0.05), (PALMS[1], 0.05), ("LeftToes", 0.08), ("RightToes", 0.08)] {
            assert_near!(miss(&mut play, bone), 0.0, within, "{bone} {stick:?}");
        }
    }
}

/// Climbs until it is off the ladder again, and returns where it then walks.
fn climb_off(play: &mut Play, stick: [f32; 2]) -> Row {
    play.hold(stick, &[]).until(|row| row.mode() == "ladder");
    play.until(|row| row.mode() == "walk");
    play.after(0.4)
}

#[test]
fn one_that_runs_on_past_its_floor_is_left_there() {
    for (rate, rails) in RATES.into_iter().flat_map(|rate| [4.4, 4.8, 7.0].map(|rails| (rate, rails))) {
        for ceiling in [5.5, 30.0] {
            let world = [floor(), tower(3.0), slab([-9.0, 9.0], [ceiling, 31.0]), ladder([0.0, rails])];
            let end = climb_off(&mut Play::with("shooter", rate, json!({"world": world})), AHEAD).position();
            assert!((end.y - 3.0).abs() < 0.01 && end.z > 3.3, "{rate} {rails} {ceiling}: {end}");
        }
    }
}

#[test]
fn it_is_left_for_a_duct_that_only_a_crouch_fits() {
    for (rate, headroom) in RATES.into_iter().flat_map(|rate| [1.15, 1.4, 1.7].map(|headroom| (rate, headroom))) {
        let world = [floor(), tower(3.0), slab([3.0, 30.0], [3.0 + headroom, 9.0]), ladder([0.0, 3.0])];
        let end = climb_off(&mut Play::with("shooter", rate, json!({"world": world})), AHEAD);
        assert!(end.is("crouched") && end.position().z > 3.3, "{rate} {headroom}: {end:?}");
        assert_near!(end.position().y, 3.0, 0.01);
    }
}

#[test]
fn it_is_left_for_an_opening_that_is_not_in_line_with_it() {
    let openings = [(0.1, 1.2), (-0.25, 1.2), (0.3, 2.2), (-0.06, 2.2)];
    for (rate, (middle, headroom)) in RATES.into_iter().flat_map(|rate| openings.map(|it| (rate, it))) {
        let jambs = [-3.4, 3.4].map(|side| block([middle + side, 6.0, 13.0], [6.0, 6.0, 20.0]));
        let rest = [floor(), tower(3.0), slab([3.0, 30.0], [3.0 + headroom, 9.0]), ladder([0.0, 3.0])];
        let end = climb_off(&mut Play::with("shooter", rate, json!({"world": ([&jambs[..], &rest].concat())})), AHEAD);
        assert!(end.position().z > 3.3 && (end.position().y - 3.0).abs() < 0.01, "{rate} {middle}: {end:?}");
    }
}

#[test]
fn one_that_ends_a_little_short_of_its_floor_is_left_there() {
    for (rate, short) in RATES.into_iter().flat_map(|rate| [0.3, 0.35, 0.8].map(|short| (rate, short))) {
        let world = [floor(), tower(3.0 + short), ladder([0.0, 3.0])];
        let end = climb_off(&mut Play::with("shooter", rate, json!({"world": world})), AHEAD);
        assert_near!(end.position().y, 3.0 + short, 0.01, "{rate}");
    }
}

#[test]
fn it_passes_a_middle_floor_unless_crouch_asks_for_it_and_is_left_sideways_for_a_balcony() {
    let storeys = [floor(), tower(3.0), slab([3.0, 30.0], [5.8, 6.0]), ladder([0.0, 6.0])];
    for (buttons, height) in [(&[][..], 6.0), (&[Crouch], 3.0)] {
        let mut play = Play::climber(60.0, [0.0; 3], &storeys);
        play.hold(AHEAD, &[]).until(|row| row.mode() == "ladder");
        play.hold(AHEAD, buttons).until(|row| row.mode() == "walk");
        assert_near!(play.after(0.3).position().y, height, 0.01);
    }
    let balcony = block([-2.5, 2.9, 2.0], [4.0, 0.2, 2.0]);
    let mut play = Play::climber(60.0, [0.0; 3], &[floor(), tower(9.0), ladder([0.0, 9.0]), balcony]);
    play.hold(AHEAD, &[]).until(|row| row.position().y > 3.0);
    play.hold(RIGHT, &[]).until(|row| row.mode() == "walk");
    let end = play.after(0.2).position();
    assert!((end.y - 3.0).abs() < 0.01 && end.x < -0.6, "{end}");
}

#[test]
fn it_is_not_taken_through_a_wall_however_thin() {
    for thickness in [0.01, 0.04, 0.08, 0.15] {
        let world = [floor(), slab([2.8 - thickness, 2.8], [0.0, 6.0]), ladder([0.0, 6.0])];
        let rows = Play::with("explorer", 60.0, json!({"world": world})).hold(AHEAD, &[]).run(3.0);
        assert!(modes(&rows) == ["walk"] && top(&rows) < 0.01, "{thickness}: {:?}", modes(&rows));
    }
}

#[test]
fn it_is_climbed_down_through_a_one_way_deck() {
    for rate in RATES {
        let deck = with(slab([0.0, 3.0], [2.4, 2.5]), "is", "one_way");
        let keys = json!({"world": [floor(), tower(6.0), ladder([0.0, 6.0]), deck], "spawn": {"position": [0, 6, 4.5], "yaw": 180}});
        let mut play = Play::with("explorer", rate, keys);
        play.hold(AHEAD, &[]).until(|row| row.mode() == "ladder");
        play.until(|row| row.mode() != "ladder");
        assert_near!(play.row().position().y, 0.0, 0.05, "{rate}");
    }
}

#[test]
fn one_at_the_origin_is_not_taken_by_a_character_that_starts_elsewhere() {
    let world = [floor(), with(block([0.0, 3.0, 0.4], [0.8, 6.0, 0.2]), "is", "ladder")];
    let keys = json!({"world": world, "spawn": {"position": [9, 0, 0]}, "input": [{"at": 0, "move": AHEAD}]});
    assert_ne!(Play::with("explorer", 60.0, keys).row().mode(), "ladder");
}
