//! The executor as users run it, headless.

use crate::harness::*;
use std::{fs, process::Command};

pub struct Run {
    pub succeeded: bool,
    pub errors: String,
    pub trace: String,
    pub timings: String,
}

pub fn executor() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
    command.current_dir(root());
    command
}

pub fn rows_of(trace: &str) -> Vec<Row> {
    trace.lines().map_while(|line| serde_json::from_str(line).ok()).map(Row).collect()
}

pub fn run(scenario: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let [file, trace, timings] = ["scenario.json", "trace.jsonl", "timings.json"].map(|name| folder.path().join(name));
    fs::write(&file, scenario).unwrap();
    let mut command = executor();
    command
        .env_remove("DISPLAY")
        .arg("--headless")
        .arg("--scenario")
        .arg(&file)
        .arg("--trace")
        .arg(&trace)
        .arg("--timings")
        .arg(&timings);
    let output = command.output().unwrap();
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    Run {
        succeeded: output.status.success(),
        errors: String::from_utf8(output.stderr).unwrap(),
        trace: read(trace),
        timings: read(timings),
    }
}

#[test]
fn the_shipped_tour_climbs_the_stairs_shoots_and_repeats_byte_for_byte() {
    let tour = fs::read_to_string(root().join("data/scenarios/tour.json")).unwrap();
    let (first, second) = (run(&tour), run(format!("\u{feff}{}", tour.replace('\n', "\r\n"))));
    assert!(first.succeeded && first.errors.is_empty(), "{}", first.errors);
    assert!(first.trace == second.trace);
    let rows = rows_of(&first.trace);
    assert_eq!(rows.len(), 480);
    assert!(count(&rows, "shot") > 5 && rows.last().unwrap().position().y > 2.39);
    for key in [
        "t",
        "position",
        "velocity",
        "yaw",
        "grounded",
        "view",
        "camera",
        "crouched",
        "flying",
        "health",
        "gun",
        "crosshair",
        "animation",
    ] {
        assert!(!rows[0][key].is_null(), "{key}");
    }
    let timings: Value = serde_json::from_str(&first.timings).unwrap();
    assert!(0.0 < number(&timings["motor_us"]) && number(&timings["motor_us"]) < number(&timings["tick_us"]));
}

#[test]
fn input_is_held_until_the_next_entry_and_the_seed_changes_the_shots() {
    let input = json!([{"at": 0.5, "move": [0, 1], "view": [90, 100], "buttons": ["fire"]}, {"at": 1.0}, {"at": 1.501, "buttons": ["jump"]}, {"at": 1.502}]);
    let [a, b] = [1, 2].map(|seed| {
        rows_of(&run(json!({"version": 1, "seconds": 2, "seed": seed, "rig": "first_person", "world": [floor()], "input": input}).to_string()).trace)
    });
    assert!(a[29].speed() == 0.0 && a[30].velocity().x > 0.0 && a[119].speed() < 0.01);
    assert_eq!((a[119].view(), count(&a, "shot"), count(&a, "jump")), (View { yaw: 90.0, pitch: 85.0 }, 5, 1));
    assert_ne!(a[30]["events"], b[30]["events"]);
}

#[test]
fn a_bad_scenario_fails_with_its_cause() {
    let cases = [
        (json!({"secnods": 1}), "secnods"),
        (json!({"version": 2}), "version"),
        (json!({"tick_rate": 0}), "tick_rate"),
        (json!({"rig": "wizard"}), "wizard"),
        (json!({"rig": "rifle"}), "PlayerController"),
        (json!({"rig": "../elsewhere.rgs"}), "elsewhere"),
        (json!({"prefabs": [{"path": "data/textures/grid.png"}]}), "grid.png"),
        (json!({"set": {"PlayerMovement.facing": "sideways"}}), "SideView"),
        (json!({"scene": "README.md"}), "README.md"),
        (json!({"set": {"Teleporter.range": 1}}), "Teleporter"),
        (json!({"set": {"PlayerMovement.wlak_speed": 1}}), "wlak_speed"),
        (json!({"set": {"PlayerMovement.walk_speed": "fast"}}), "walk_speed"),
        (json!({"input": [{"at": 0, "buttons": ["dance"]}]}), "dance"),
        (json!({"world": [{"shape": "box", "center": [0, 0, 0], "size": [1, 1, 1], "colour": 3}]}), "colour"),
        (
            json!({"world": [{"shape": "mesh", "vertices": [[0, 0, 0]], "triangles": [[0, 1, 2]]}]}),
            "world[0].triangles",
        ),
        (json!({"spawn": {"position": [1e30, 0, 0]}}), "spawn"),
    ];
    for (keys, cause) in cases {
        let mut scenario = json!({"version": 1, "seconds": 0.1, "rig": "explorer"});
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let outcome = run(scenario.to_string());
        assert!(
            !outcome.succeeded && outcome.errors.contains(cause) && !outcome.errors.contains("panicked"),
            "{keys}: {}",
            outcome.errors
        );
    }
    assert!(run("{\n\"version\": 1,,").errors.contains("line 2"));
}

#[test]
fn in_the_wrong_folder_it_says_so_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let output = executor().current_dir(&folder).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no data folder"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
