//! Saves on disk: the command line, the menu, and files and folders that are not well.

use crate::{
    command_line::{executor, rows_of},
    harness::*,
};
use fyrox::gui::message::KeyCode::{self, *};
use std::{fs, path::Path, process::Command};
use surefoot::save::Save;

fn headless(scenario: &str, flags: &[&dyn AsRef<std::ffi::OsStr>]) -> Command {
    let mut command = executor();
    command
        .args(["--headless", "--scenario", &format!("data/scenarios/{scenario}.json")])
        .args(flags.iter().map(|it| it.as_ref()));
    command
}

/// Its messages, if it failed.
fn failure(mut command: Command) -> Option<String> {
    let output = command.output().unwrap();
    (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_new_process_takes_up_the_input_and_the_clock_from_the_save() {
    let folder = tempfile::tempdir().unwrap();
    let [save, whole, rest] = ["game.save", "whole.jsonl", "rest.jsonl"].map(|name| folder.path().join(name));
    assert_eq!(failure(headless("run", &[&"--save-at", &"10", &"--save", &save, &"--trace", &whole])), None);
    assert_eq!(failure(headless("run", &[&"--load", &save, &"--trace", &rest])), None);
    let [whole, rest] = [whole, rest].map(|trace| rows_of(&fs::read_to_string(trace).unwrap()));
    assert_eq!((rest.len(), count(&rest, "finish")), (whole.len() - 600, 1));
    assert!(rest
        .iter()
        .zip(&whole[600..])
        .all(|(a, b)| a["t"] == b["t"] && (a.position() - b.position()).norm() < 0.01));
    assert!(failure(headless("run", &[&"--save-at", &"999", &"--save", &save])).unwrap().contains("this run lasts"));
    assert!(failure(headless("run", &[&"--trace", &save])).unwrap().contains("a saved game"));
}

#[test]
fn a_cut_damaged_newer_or_foreign_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.save");
    let whole = Play::level("range").simulation().save().unwrap().to_bytes();
    let with_byte = |at: usize| {
        whole.iter().enumerate().map(|(index, byte)| byte ^ (2 * u8::from(index == at))).collect::<Vec<_>>()
    };
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "cut short or damaged"),
        (whole[..5].to_vec(), "cut short or damaged"),
        (with_byte(whole.len() / 2), "cut short or damaged"),
        (with_byte(8), "a newer version"),
        (b"my notes".to_vec(), "no saved game"),
    ] {
        fs::write(&file, &bytes).unwrap();
        for command in
            [headless("range", &[&"--load", &file]), headless("range", &[&"--save-at", &"0.1", &"--save", &file])]
        {
            let message = failure(command).unwrap();
            assert!(message.contains("game.save") && message.contains(cause), "{message}");
            assert!(fs::read(&file).unwrap() == bytes);
        }
    }
}

/// A limit on the size of files stands in for a full disk. Left to its signal, it kills the process in mid-write.
#[cfg(unix)]
#[test]
fn a_full_disk_or_death_in_mid_write_leaves_the_old_save() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.save");
    Play::level("range").simulation().save().unwrap().write(&file).unwrap();
    let old = fs::read(&file).unwrap();
    for (trap, blocks) in [("trap '' XFSZ;", 20), ("", 0), ("", 20), ("", old.len() / 1024 - 1)] {
        let mut limited = Command::new("bash");
        limited.current_dir(root()).arg("-c").arg(format!("{trap} ulimit -c 0 -f {blocks}; exec \"$@\"")).arg("bash");
        let save = headless("range", &[&"--save-at", &"1", &"--save", &file]);
        limited.arg(save.get_program()).args(save.get_args());
        let message = failure(limited).unwrap();
        assert!(trap.is_empty() || message.contains("game.save: File too large"), "{message}");
        assert!(fs::read(&file).unwrap() == old);
    }
}

fn settle(play: &mut Play) {
    play.after(0.1);
    while play.conductor().is_saving() {
        play.tick();
    }
    play.after(0.7);
}

fn choose(play: &mut Play, labels: &[&str]) {
    let press = |play: &mut Play, code: KeyCode| _ = play.device(key(code, true)).device(key(code, false)).after(0.05);
    press(play, Escape);
    for label in labels {
        let row = play.texts("Label").iter().position(|text| text == label).unwrap_or_else(|| panic!("no row {label}"));
        (0..row).for_each(|_| press(play, ArrowDown));
        press(play, Enter);
    }
    settle(play);
}

fn with_folder(level: &str, folder: &Path) -> Play {
    let mut play = Play::level(level);
    play.conductor().set_save_folder(folder);
    settle(&mut play);
    play
}

#[test]
fn checkpoints_save_and_the_menu_saves_loads_and_continues() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = with_folder("run", folder.path());
    let flag = play.find("Checkpoint").unwrap();
    settle(play.put_at(flag));
    assert_eq!(
        Save::read(&folder.path().join("checkpoint.save")).unwrap().scene_file(),
        Some("data/scenes/run.rgs".as_ref())
    );
    let start = play.put_at([-3.0, 0.0, 0.0]).after(0.3).position();
    choose(&mut play, &["Save", "Slot 2"]);
    assert_eq!(play.texts("NoticeText"), ["Saved"]);

    let mut play = with_folder("range", folder.path());
    choose(&mut play, &["Continue"]);
    assert!((play.row().position() - start).norm() < 0.01);
    choose(&mut play, &["Load", "Checkpoint"]);
    assert!((play.row().position() - flag).norm() < 0.1);
    assert!(play.hold(RIGHT, &[]).after(0.3).speed() > 1.0 && play.texts("HealthText") == ["100"]);
}

#[test]
fn the_menu_says_why_it_could_not_save_or_load_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.save"), "SUREFOOT").unwrap();
    let mut play = with_folder("range", folder.path());
    choose(&mut play, &["Load", "Slot 1"]);
    assert_eq!(play.texts("NoticeText"), ["Not loaded: it is cut short or damaged"]);
    assert_eq!(play.take_faults().len(), 1);
    choose(&mut play, &["Save", "Slot 1"]);
    assert!(play.texts("NoticeText")[0].starts_with("Not saved: it is cut short"));

    // No user can write here, as none can in a read-only folder but the one that tests often run as.
    play.conductor().set_save_folder(folder.path().join("1.save/saves"));
    choose(&mut play, &["Save", "Slot 2"]);
    assert!(play.texts("NoticeText")[0].starts_with("Not saved: "));
    assert_eq!(fs::read(folder.path().join("1.save")).unwrap(), b"SUREFOOT");
    assert!(play.hold(RIGHT, &[]).after(0.3).speed() > 1.0);
}
