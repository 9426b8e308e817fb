//! It writes over nothing, and leaves nothing half made.

use crate::harness::*;
use std::{fs, path::Path};

#[test]
fn a_folder_that_holds_anything_is_refused() {
    let scratch = Scratch::with_small_kit("kit");
    scratch.write("mine/.notes", "mine");
    for folder in ["mine", "mine/.notes", "mine/.notes/game", "missing/../mine"] {
        let message = scratch.run(&[folder, "--kit", URL]).unwrap_err();
        assert!(message.contains(folder) && message.lines().count() == 1, "{message}");
    }
    assert_eq!(files_under(&scratch.path("mine")), [Path::new(".notes")]);
    assert_eq!(read(scratch.path("mine/.notes")), "mine");
    assert!(!scratch.path("missing").exists());
}

#[test]
fn a_second_run_keeps_the_first_project() {
    let scratch = Scratch::with_small_kit("kit");
    let id = scratch.make("new/game", "First").join("data/game.id");
    let before = read(&id);
    assert!(scratch.run(&["new/game", "--kit", URL]).unwrap_err().contains("is not empty"));
    assert_eq!(read(id), before);
}

#[test]
fn a_repository_is_started_only_outside_any_other() {
    let scratch = Scratch::with_small_kit("kit");
    fs::create_dir(scratch.path("empty")).unwrap();
    assert!(scratch.make("empty", "Game").join(".git").is_dir());
    git(&scratch.path(""), &["init", "cloned"]);
    assert!(scratch.make("cloned", "Game").join("Cargo.toml").is_file());
    assert!(!scratch.make("cloned/inner", "Game").join(".git").exists());
}

#[test]
fn a_failure_in_mid_write_leaves_nothing() {
    let scratch = Scratch::with_small_kit("kit");
    // A file is then in the way of the page's folder, which is written late.
    scratch.write("kit/executor/new/template/executor", "");
    fs::create_dir(scratch.path("empty")).unwrap();
    for folder in ["new/game", "empty"] {
        assert!(scratch.run(&[folder, "--kit", URL]).unwrap_err().contains("Nothing was made"));
    }
    assert!(!scratch.path("new").exists());
    assert_eq!(fs::read_dir(scratch.path("empty")).unwrap().count(), 0);
}

#[test]
fn a_wrong_command_gets_one_line_and_makes_nothing() {
    let scratch = Scratch::new();
    let cases: [(&[&str], &str); 9] = [
        (&[], "name the project's folder"),
        (&["game", "--title", "My", "game"], "put quotes"),
        (&["game", "--title"], "--title is blank"),
        (&["game", "--title= "], "--title is blank"),
        (&["game", "--title=a", "--title=b"], "twice"),
        (&["game", "--name", "a"], "no option --name"),
        (&["game", "--kit", URL, "--crates", "."], "leave one out"),
        (&["game", "--kit", "nowhere"], "no URL and no folder"),
        (&["game", "--crates", "."], "cargo package"),
    ];
    for (arguments, words) in cases {
        let message = scratch.run(arguments).unwrap_err();
        assert!(message.contains(words) && message.lines().count() == 1, "{message}");
        assert!(!scratch.path("game").exists());
    }
}
