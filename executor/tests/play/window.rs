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
    let is_sight = |[red, green, blue]: [u8; 3]| red < 80 && green > 220 && blue < 160;
    let bar: Vec<usize> = (205..400).filter(|x| is_sight(pixel(*x, 150))).collect();
    assert_eq!(bar, (210..230).collect::<Vec<_>>(), "the idle bar is 20 pixels long, with its centre 20 out");
    assert!(
        is_sight(pixel(200, 150)) && pixel(20, 5)[2] > 200 && pixel(120, 260)[0] > 80,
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
    desktop.send("key Escape Down Down Down Return Down Down Return");
    wait_for("a saved setting", || fs::read_to_string(&settings).ok().filter(|text| text.contains("invert_y = true")));
    desktop.send("key Escape Down Down Return");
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
