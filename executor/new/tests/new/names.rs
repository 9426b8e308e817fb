//! The names of a project's crate and programs, and its id.

use crate::harness::*;
use std::path::Path;

#[test]
fn the_crate_is_named_after_the_title_or_else_the_folder() {
    let scratch = Scratch::with_small_kit("kit");
    let long = "word ".repeat(30);
    let cases = [
        ("a", "My Game: Part 2!", "my_game_part_2"),
        ("b", "Bob's quest", "bobs_quest"),
        ("Sky Run", "하늘 🎮", "sky_run"),
        ("하늘", "하늘", "game"),
        ("c", "2048", "game_2048"),
        ("d", "Loop", "loop_game"),
        ("e", "Test", "test_game"),
        ("f", "Editor", "editor_game"),
        ("g", "Fyrox UI", "fyrox_ui_game"),
        ("h", "Data", "data_game"),
        ("i", "Con", "con_game"),
        ("j", &long, "word_word_word_word_word_word_word_word"),
    ];
    for (folder, title, name) in cases {
        let project = scratch.make(folder, title);
        assert_eq!(manifest(&project)["workspace"]["dependencies"]["game"]["package"].as_str(), Some(name));
        let line = read(project.join("data/game.id"));
        let (slug, serial) = line.strip_suffix('\n').unwrap().rsplit_once('-').unwrap();
        assert_eq!(slug, name.replace('_', "-"));
        assert!(serial.len() == 12 && serial.chars().all(|digit| "0123456789abcdef".contains(digit)), "{line}");
        assert!(line.trim().len() <= 64);
    }
}

#[test]
fn the_title_is_the_folders_name_unless_one_is_given() {
    let scratch = Scratch::with_small_kit("kit");
    scratch.run(&["Sky Run/", "--kit", URL]).unwrap();
    assert!(read(scratch.path("Sky Run/executor/wasm/index.html")).contains("<title>Sky Run</title>"));
}

/// Its id, its version, and the names of its programs and libraries.
fn marks(project: &Path) -> [toml::Value; 6] {
    [
        read(project.join("data/game.id")).into(),
        manifest(project)["workspace"]["package"]["version"].clone(),
        manifest(&project.join("executor"))["bin"][0]["name"].clone(),
        manifest(&project.join("editor"))["bin"][0]["name"].clone(),
        manifest(&project.join("game/dylib"))["lib"]["name"].clone(),
        manifest(&project.join("executor/wasm"))["lib"]["name"].clone(),
    ]
}

#[test]
fn two_games_of_one_title_share_no_id_and_no_built_file() {
    let scratch = Scratch::new();
    let (one, other) = (scratch.make("one", "Twin"), scratch.make("other", "Twin"));
    for (mark, others) in marks(&one).iter().zip(marks(&other)) {
        assert_ne!(*mark, others);
    }
    let [.., hot, web] = marks(&one);
    assert!(read(one.join("game/src/lib.rs")).contains(&format!("HOT_LIBRARY: &str = {hot};")));
    assert!(read(one.join("dev")).contains(&format!("WEB_LIBRARY={web}\n")));
}
