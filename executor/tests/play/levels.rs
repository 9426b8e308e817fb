//! The shipped levels. `./dev autoplay` records their scenarios afresh.

use crate::{
    assert_near,
    command_line::{rows_of, run},
    harness::*,
};
use surefoot::{character::PlayerController, combat::Stats};

fn play_to_goal(level: &str) -> Vec<Row> {
    let played = run(std::fs::read(root().join(format!("data/scenarios/{level}.json"))).unwrap());
    assert!(played.succeeded && played.errors.is_empty(), "{}", played.errors);
    let rows = rows_of(&played.trace);
    let finishes: Vec<_> = rows.iter().flat_map(|row| row.events("finish")).map(|finish| &finish["won"]).collect();
    assert_eq!(finishes, [true]);
    rows
}

fn players(play: &mut Play) -> usize {
    play.graph().linear_iter().filter(|node| node.has_script::<PlayerController>()).count()
}

#[test]
fn the_playground_is_won_by_lift_and_ferry() {
    assert_near!(play_to_goal("playground").last().unwrap().position().y, 5.0, 0.05);
}

#[test]
fn the_range_is_won_by_hitting_nine_targets() {
    assert_eq!(count(&play_to_goal("range"), "goal"), 9);
}

#[test]
fn the_holdout_is_won_after_four_waves() {
    let rows = play_to_goal("holdout");
    assert_eq!((count(&rows, "wave"), count(&rows, "death")), (4, 40));
}

#[test]
fn two_and_four_players_win_the_holdout_together() {
    for (scenario, players) in [("holdout_2", 2), ("holdout_4", 4)] {
        let rows = play_to_goal(scenario);
        let hits = rows.iter().flat_map(|row| row.events("damage")).filter_map(|damage| damage["attacker"].as_str());
        assert_eq!(
            hits.filter(|name| name.starts_with("Player")).collect::<std::collections::BTreeSet<_>>().len(),
            players
        );
    }
}

#[test]
fn the_valley_is_won_through_all_five_zones() {
    let rows = play_to_goal("valley");
    let zones: Vec<_> = rows.iter().flat_map(|row| row.events("zone")).map(|zone| number(&zone["map_index"])).collect();
    assert_eq!(zones, [4.0, 1.0, 0.0, 2.0, 3.0]);
    let mut surfaces: Vec<_> =
        rows.iter().flat_map(|row| row.events("footstep")).map(|step| &step["surface"]).collect();
    surfaces.dedup();
    assert_eq!(surfaces, ["concrete", "grass", "forest", "sand", "stone"]);
    assert!(rows.iter().any(|row| row.is("flying")));
}

#[test]
fn the_run_is_won() {
    assert!(modes(&play_to_goal("run")).contains(&"ladder"));
}

#[test]
fn the_ruins_are_won_by_every_way_of_climbing_and_on_top_of_the_planet() {
    let rows = play_to_goal("ruins");
    for mode in ["swim", "mantle", "ladder", "hang", "wall_jump", "drop"] {
        assert!(modes(&rows).contains(&mode), "{mode}");
    }
    assert!(rows.iter().any(|row| vector(&row["up"]).y < -0.9) && count(&rows, "teleport") == 0);
    assert_near!(rows.last().unwrap().position().y, 58.0, 0.2);
}

/// Whether any of many seeded tries, with every move that is on, gets from `from` to stand at `to`.
fn can_pass(from: [f32; 2], obstacle: f32, to: f32, set: &Value) -> bool {
    let mut play = Play::level_with("run", json!({"set": set}));
    let mut random = ChaCha8Rng::seed_from_u64(7);
    (0..60).any(|_| {
        *play.script::<Stats>().health = 100.0;
        play.hold(STILL, &[]).put_at([-from[0], from[1], 0.0]).after(0.5);
        let start = obstacle - random.gen_range(0.0..2.5);
        play.hold(RIGHT, &[]).until(|row| -row.position().x >= start || row["health"] == 0.0);
        let first = [Jump, Crouch, Roll][random.gen_range(0..3)];
        let mut rows = play.hold(RIGHT, &[first]).run(random.gen_range(0.3..0.6));
        play.hold(RIGHT, &[]).tick();
        rows.extend(play.hold(RIGHT, if random.gen() { &[Jump] } else { &[] }).run(1.3));
        rows.iter().take_while(|row| row["health"] == 100.0).any(|row| -row.position().x >= to && row.is("grounded"))
    })
}

#[test]
fn the_run_has_an_obstacle_that_is_passed_with_each_move_and_not_without() {
    let obstacles = [
        ([36.0, 2.4], 42.0, 49.0, json!({"PlayerMovement.air_jumps": 0})),
        ([74.0, 2.2], 80.5, 82.0, json!({"PlayerMovement.roll.enabled": false})),
    ];
    for (from, obstacle, to, off) in obstacles {
        assert!(can_pass(from, obstacle, to, &json!({})) && !can_pass(from, obstacle, to, &off), "{off}");
    }
    // A roll is low and fast too, so it is off in both.
    let under_roof = |slides: bool| {
        let set = json!({"PlayerMovement.roll.enabled": false, "PlayerMovement.slide.enabled": slides});
        can_pass([58.0, 2.4], 65.0, 68.5, &set)
    };
    assert!(under_roof(true) && !under_roof(false));
}

#[test]
fn a_jump_does_not_clear_the_chasm_and_the_fall_is_caught() {
    let mut play = Play::level_with(
        "valley",
        json!({"spawn": {"position": [4, 3, 6]}, "set": {"PlayerMovement.jetpack.enabled": false}}),
    );
    play.hold(AHEAD, &[Run]).until(|row| row.position().z > 12.0);
    play.hold(AHEAD, &[Run, Jump]).until(|row| row.events("death").any(|death| death["target"] == "Player"));
    assert!(play.hold(STILL, &[]).after(3.2).position().xz().metric_distance(&Vec2::new(5.0, 7.0)) < 0.1);
}

#[test]
fn each_pad_swaps_in_its_rig_with_one_player_and_one_hud() {
    let mut play = Play::level("playground");
    for (rig, run_speed) in
        [("explorer", 5.335), ("adventurer", 8.0), ("side_scroller", 7.0), ("first_person", 7.0), ("shooter", 8.0)]
    {
        let (pad, before) = (play.find(&format!("Pad for {rig}")).unwrap(), play.player());
        let row = play.put_at(pad).after(1.0);
        assert!(
            play.player() != before
                && *play.movement().run_speed == run_speed
                && row.position().metric_distance(&pad) < 0.05,
            "{rig}"
        );
        assert_eq!((players(&mut play), play.widgets("Crosshair").len()), (1, 1));
        assert_eq!(play.widgets("Crosshair")[0].visibility(), !row["gun"].is_null());
    }
}

#[test]
fn a_defeat_in_the_holdout_keeps_the_score_and_offers_a_fresh_start() {
    let mut play = Play::level("holdout");
    play.tap(STILL, DebugKill);
    assert_eq!(play.after(5.0)["health"], 0.0);
    assert_eq!(
        (play.texts("Verdict"), play.texts("Again")),
        (vec!["Defeated".to_owned()], vec!["[F]  Play again".to_owned()])
    );
    assert!(play.texts("Summary")[0].ends_with("Score 0"));
    play.tap(STILL, Interact);
    assert_eq!(play.after(1.0)["health"], 100.0);
    assert!(play.texts("Verdict").is_empty() && players(&mut play) == 1);
}

#[test]
fn the_map_marks_the_zone_last_stood_on() {
    let mut play = Play::level("valley");
    play.script::<Stats>().health.set_value_silent(1e6);
    play.tap(STILL, Map);
    for (place, name, index) in
        [([0.0, 1.0, -60.0], "Village", 4), ([-10.0, 4.0, -30.0], "Meadow", 1), ([2.0, 90.0, 50.0], "Meadow", 1)]
    {
        play.put_at(place).after(1.5);
        let marked: Vec<_> = (0..5).filter(|index| play.widgets(&format!("Zone{index}"))[0].visibility()).collect();
        assert_eq!((play.texts("ZoneName"), marked), (vec![name.to_owned()], vec![index]));
    }
    play.tap(STILL, Map);
    assert!(play.widgets("ZoneName").is_empty());
}
