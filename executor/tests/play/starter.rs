//! The kit's data away from the checkout: copied to a project, and beside a packaged executor.

use crate::command_line::{executor, rows_of};
use std::{fs, process::Command};

#[test]
fn the_starter_files_play_beside_a_moved_executor_and_replace_nothing() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [game, elsewhere] = ["game", "elsewhere"].map(|name| folder.path().join(name));
    [&game, &elsewhere].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
    let copy = || executor().arg("--copy-starter").arg(&game).output().unwrap();
    assert!(copy().status.success() && copy().stdout.starts_with(b"Copied 0 files"));

    let program = game.join(format!("executor{}", std::env::consts::EXE_SUFFIX));
    fs::hard_link(env!("CARGO_BIN_EXE_executor"), &program).unwrap();
    let walk =
        r#"{"version": 1, "seconds": 1, "scene": "data/scenes/valley.rgs", "input": [{"at": 0, "move": [0, 1]}]}"#;
    fs::write(elsewhere.join("walk.json"), walk).unwrap();
    let played = Command::new(program)
        .current_dir(&elsewhere)
        .args(["--headless", "--scenario", "walk.json", "--trace", "walk.jsonl"])
        .output()
        .unwrap();
    assert!(played.status.success() && played.stderr.is_empty(), "{played:?}");
    assert!(rows_of(&fs::read_to_string(elsewhere.join("walk.jsonl")).unwrap())[59].speed() > 4.9);

    let [edited, removed] = ["shooter", "rifle"].map(|name| game.join(format!("data/prefabs/{name}.rgs")));
    fs::write(&edited, "mine").unwrap();
    fs::remove_file(&removed).unwrap();
    let refused = copy();
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("shooter.rgs"));
    assert!(fs::read(edited).unwrap() == b"mine" && !removed.exists());
}
