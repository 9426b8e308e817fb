//! The real executor in a real window under Xvfb, driven by real key and mouse events.

use crate::{
    command_line::{executor, rows_of, run},
    desktop::{wait_for, Desktop},
    harness::*,
};
use std::fs;

#[test]
fn real_input_moves_turns_jumps_fires_and_quits_by_the_menu_and_the_recording_replays_exactly() {
    let (desktop, folder) = (Desktop::open(), tempfile::tempdir().unwrap());
    let [trace, recording] = ["trace.jsonl", "recording.json"].map(|name| folder.path().join(name));
    let mut command = executor();
    command.args(["--rig", "first_person", "--trace"]).arg(&trace).arg("--record").arg(&recording);
    let (mut game, window) = desktop.launch(command, folder.path());

    let rows = || rows_of(&fs::read_to_string(&trace).unwrap_or_default());
    let expect = |what: &str, passes: fn(&Row) -> bool| wait_for(what, || rows().iter().any(passes).then_some(()));
    expect("play to start", |row| number(&row["t"]) > 1.0);

    let pixels = desktop.tool("import", &format!("-window {window} -depth 8 rgb:-")).unwrap();
    let pixel = |x: usize, y: usize| <[u8; 3]>::try_from(&pixels[(y * 400 + x) * 3..][..3]).unwrap();
    let is_sight = |color: [u8; 3]| color.iter().all(|part| *part > 235);
    let bar: Vec<usize> = (205..400).filter(|x| is_sight(pixel(*x, 150))).collect();
    assert_eq!(bar, (210..230).collect::<Vec<_>>(), "the idle bar is 20 pixels long, with its centre 20 out");
    assert!(
        is_sight(pixel(200, 150)) && pixel(380, 5)[2] > 200 && pixel(180, 260)[0] > 80,
        "the dot, the sky and the lit ground"
    );

    desktop.send("keydown w");
    expect("a walk", |row| row.position().z > 2.0);
    desktop.send("mousemove_relative -- 150 0");
    expect("a turn to the right", |row| row.view().yaw < -10.0);
    desktop.send("keyup w keydown space");
    expect("a jump", |row| row.position().y > 0.8);
    desktop.send("keyup space click 1");
    expect("a spent round", |row| row["gun"]["magazine"] == 29);
    let settings = folder.path().join("surefoot/settings.toml");
    desktop.send("key Escape Up Up Up Up Return Down Down Down Return");
    wait_for("a saved setting", || fs::read_to_string(&settings).ok().filter(|text| text.contains("invert_y = true")));
    desktop.send("key Escape Down Down Down Return");
    assert!(wait_for("the exit", || game.0.try_wait().unwrap()).success());

    let (played, replayed) = (rows(), rows_of(&run(fs::read(recording).unwrap()).trace));
    assert_eq!(played.len(), replayed.len());
    for (played, replayed) in played.iter().zip(&replayed) {
        assert_eq!(
            (played.position(), played.view(), &played["gun"]),
            (replayed.position(), replayed.view(), &replayed["gun"])
        );
    }
}

#[test]
fn a_recording_with_a_restart_replays_alike_and_a_damaged_settings_file_is_kept() {
    let (desktop, folder) = (Desktop::open(), tempfile::tempdir().unwrap());
    let [trace, recording, settings] =
        ["trace.jsonl", "recording.json", "surefoot/settings.toml"].map(|name| folder.path().join(name));
    fs::create_dir(settings.parent().unwrap()).unwrap();
    fs::write(&settings, "invert_y = maybe").unwrap();
    let mut command = executor();
    command.args(["--override-scene", "data/scenes/range.rgs", "--trace"]).arg(&trace).arg("--record").arg(&recording);
    let (mut game, _) = desktop.launch(command, folder.path());
    let rows = || rows_of(&fs::read_to_string(&trace).unwrap_or_default());
    let start = wait_for("play to start", || rows().get(60).map(Row::position));

    desktop.send("keydown d");
    wait_for("a walk", || rows().last().filter(|row| (row.position() - start).norm() > 1.0).cloned());
    desktop.send("keyup d key Escape Down Return");
    let before = rows().len();
    wait_for("the restart", || {
        rows()[before..].iter().filter(|row| (row.position() - start).norm() < 0.01).nth(30).map(drop)
    });
    desktop.send("key space");
    wait_for("a jump", || (count(&rows(), "jump") > 0).then_some(()));
    desktop.send("key Escape Up Up Up Up Return Down Down Down Return Escape Down Down Down Return");
    assert!(wait_for("the exit", || game.0.try_wait().unwrap()).success());

    assert_eq!(fs::read_to_string(&settings).unwrap(), "invert_y = maybe");
    assert!(fs::read_to_string(settings.with_extension("spare.toml")).unwrap().contains("invert_y = true"));
    let places = |rows: Vec<Row>| rows.iter().map(Row::position).collect::<Vec<_>>();
    assert!(places(rows()) == places(rows_of(&run(fs::read(recording).unwrap()).trace)));
}

#[test]
fn putting_the_window_away_opens_the_menu() {
    let (desktop, folder) = (Desktop::open(), tempfile::tempdir().unwrap());
    let trace = folder.path().join("trace.jsonl");
    let played = || rows_of(&fs::read_to_string(&trace).unwrap_or_default()).len();
    let mut command = executor();
    command.args(["--override-scene", "data/scenes/range.rgs", "--trace"]).arg(&trace);
    let (mut game, window) = desktop.launch(command, folder.path());
    wait_for("play to start", || (played() > 60).then_some(()));
    desktop.send(&format!("windowminimize --sync {window} mousemove 1399 899 windowactivate --sync {window}"));
    // These keys choose Quit only if the menu is open.
    desktop.send("sleep 1 key Up Return");
    assert!(wait_for("the exit", || game.0.try_wait().unwrap()).success());
}

#[test]
fn the_window_fits_a_small_screen_and_the_crosshair_follows_the_displays_scale() {
    let (desktop, folder) = (Desktop::of_size("640x480x24"), tempfile::tempdir().unwrap());
    let trace = folder.path().join("trace.jsonl");
    let mut command = executor();
    command.args(["--rig", "first_person", "--trace"]).arg(&trace).env("WINIT_X11_SCALE_FACTOR", "2");
    let (_game, window) = desktop.start(command, folder.path());
    wait_for("play to start", || rows_of(&fs::read_to_string(&trace).ok()?).get(60).map(drop));
    let size = desktop.tool("import", &format!("-window {window} -format %w,%h info:")).unwrap();
    assert_eq!(String::from_utf8(size).unwrap(), "576,324");
    let pixels = desktop.tool("import", &format!("-window {window} -depth 8 rgb:-")).unwrap();
    let is_sight = |x: &usize| matches!(pixels[(162 * 576 + x) * 3..][..3], [236..=255, 236..=255, 236..=255]);
    assert_eq!((295..576).filter(is_sight).collect::<Vec<_>>(), (308..348).collect::<Vec<_>>());
}

#[test]
fn a_recording_refuses_to_load_a_save_and_so_replays_alike() {
    let (desktop, folder) = (Desktop::open(), tempfile::tempdir().unwrap());
    let [trace, recording, save] =
        ["trace.jsonl", "recording.json", "surefoot/saves/1.save"].map(|name| folder.path().join(name));
    Play::level("run").simulation().save().unwrap().write(&save).unwrap();
    let mut command = executor();
    command.args(["--override-scene", "data/scenes/range.rgs", "--trace"]).arg(&trace).arg("--record").arg(&recording);
    let (mut game, _) = desktop.launch(command, folder.path());
    let rows = || rows_of(&fs::read_to_string(&trace).unwrap_or_default());
    wait_for("play to start", || rows().get(60).map(drop));
    // Continue.
    desktop.send("key Escape Down Down Down Return");
    let due = rows().len() + 90;
    wait_for("play to go on", || rows().get(due).map(drop));
    desktop.send("key Escape Up Return");
    assert!(wait_for("the exit", || game.0.try_wait().unwrap()).success());
    let places = |rows: Vec<Row>| rows.iter().map(Row::position).collect::<Vec<_>>();
    assert!(places(rows()) == places(rows_of(&run(fs::read(recording).unwrap()).trace)));
}
