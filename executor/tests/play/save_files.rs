//! Saves on disk: the command line, and files and folders that are not well.

use crate::{
    command_line::{executor, rows_of},
    harness::*,
};
use std::{fs, process::Command};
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
    assert!(failure(headless("run", &[&"--trace", &save])).unwrap().contains("not an earlier trace"));
    let over_itself = headless("run", &[&"--load", &save, &"--save-at", &"11", &"--save", &save]);
    assert!(failure(over_itself).unwrap().contains("an input of this run"));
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
        (with_byte(9), "a newer version"),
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
    for (trap, blocks) in [("trap '' XFSZ;", 2), ("", 0), ("", 2), ("", old.len() / 1024 - 1)] {
        let mut limited = Command::new("bash");
        limited.current_dir(root()).arg("-c").arg(format!("{trap} ulimit -c 0 -f {blocks}; exec \"$@\"")).arg("bash");
        let save = headless("range", &[&"--save-at", &"1", &"--save", &file]);
        limited.arg(save.get_program()).args(save.get_args());
        let message = failure(limited).unwrap();
        assert!(trap.is_empty() || message.contains("game.save: File too large"), "{message}");
        assert!(fs::read(&file).unwrap() == old);
    }
    assert_eq!(failure(headless("range", &[&"--save-at", &"1", &"--save", &file])), None);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the next save tidies what was half written");
}

#[test]
fn one_too_large_to_load_is_refused_before_it_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut play) = (folder.path().join("game.save"), Play::level("range"));
    play.simulation().save().unwrap().write(&file).unwrap();
    let old = fs::read(&file).unwrap();
    let rest = [&old[16..], &vec![0; 256 << 20]].concat();
    // Version 2 is not compressed.
    let huge =
        Save::from_bytes(&[&old[..8], &2u32.to_le_bytes()[..], &crc32fast::hash(&rest).to_le_bytes(), &rest].concat())
            .unwrap();
    assert!(huge.write(&file).unwrap_err().contains("256 at most") && fs::read(&file).unwrap() == old);
}
