//! No output replaces an input, and scenarios read as people type them.

use crate::{
    command_line::{rows_of, run},
    damaged_files::{project, run_in},
    harness::*,
};
use std::fs;

#[test]
fn an_output_that_would_replace_something_is_refused_and_nothing_is_written() {
    let project = project();
    let path = |name: &str| project.path().join(name);
    fs::copy(path("data/scenes/range.rgs"), path("mine.rgs")).unwrap();
    fs::write(path("s.json"), json!({"version": 1, "seconds": 0.1, "scene": "mine.rgs"}).to_string()).unwrap();
    fs::copy(path("s.json"), path("other.json")).unwrap();
    fs::hard_link(path("s.json"), path("link.txt")).unwrap();
    fs::write(path("Cargo.toml"), "[package]").unwrap();
    fs::write(path("data/items.json"), r#"{"sword":{"price":10}}"#).unwrap();
    fs::write(path("typed.json"), r#"{"version": 1, "seconds": 1, "rig": "explorer"}"#).unwrap();
    assert!(run_in(project.path(), "--headless --scenario s.json --trace old.jsonl --timings old.json").0);
    let cases = [
        ("--headless --scenario s.json --trace", "Cargo.toml"),
        ("--headless --scenario s.json --timings", "data/items.json"),
        ("--headless --scenario s.json --trace", "data/models/zombie.glb"),
        ("--headless --scenario s.json --trace", "old.json"),
        ("--headless --scenario s.json --timings", "old.jsonl"),
        ("--headless --scenario s.json --save-at 0 --save", "old.jsonl"),
        ("--record", "typed.json"),
        ("--record", "Cargo.toml"),
        ("--headless --scenario s.json --timings new.json --trace", "s.json"),
        ("--headless --scenario s.json --trace new.json --timings", "data/../s.json"),
        ("--headless --scenario s.json --trace", "link.txt"),
        ("--headless --scenario s.json --trace", "other.json"),
        ("--headless --scenario s.json --timings", "mine.rgs"),
        ("--headless --scenario s.json --trace", "data/textures/grid.png"),
        ("--headless --scenario s.json --trace", "data/prefabs/rifle.rgs.meta"),
        ("--headless --scenario s.json --trace new.json --timings", "./new.json"),
        ("--override-scene mine.rgs --record", "mine.rgs"),
    ];
    for (arguments, file) in cases {
        let before = fs::read(path(file)).ok();
        let (succeeded, printed) = run_in(project.path(), &format!("{arguments} {file}"));
        assert!(!succeeded && printed.contains("nothing was written"), "{arguments} {file}: {printed}");
        assert!(fs::read(path(file)).ok() == before && !path("new.json").exists());
    }
    for _ in 0..2 {
        assert!(run_in(project.path(), "--headless --scenario s.json --trace data/t.jsonl --timings t.json").0);
    }
}

#[cfg(unix)]
#[test]
fn a_copy_of_the_starter_files_that_was_cut_short_can_be_run_again() {
    let folder = tempfile::tempdir().unwrap();
    let copy = |limit: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" --copy-starter \"$1\"");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_executor")]).arg(folder.path()).current_dir(root());
        command.output().unwrap().status.success()
    };
    assert!(!copy("600") && copy("unlimited"));
    assert!(run_in(folder.path(), "--check data/scenes/valley.rgs").0);
}

#[test]
fn a_scenario_takes_any_letter_case_and_backslashes_and_a_wrong_rig_lists_the_rigs() {
    let scenario = json!({
        "version": 1, "seconds": 0.2, "scene": "data\\scenes\\range.rgs", "rig": "data\\prefabs\\explorer.rgs",
        "prefabs": [{"path": ".\\data\\prefabs\\health.rgs"}], "input": [{"at": 0.1, "buttons": ["Jump", "RUN"]}],
    });
    let played = run(scenario.to_string());
    assert_eq!((count(&rows_of(&played.trace), "jump"), played.errors), (1, String::new()));
    let errors = run(json!({"version": 1, "seconds": 0, "rig": "shoter"}).to_string()).errors;
    assert!(
        errors.contains("adventurer, climber, duelist, explorer, first_person, shooter, side_scroller"),
        "{errors}"
    );
}
