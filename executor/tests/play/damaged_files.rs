//! The check and a headless run on a project in which a file is missing, cut short or in a merge conflict.

use crate::{command_line::executor, harness::*};
use std::{fs, path::Path};
use tempfile::TempDir;

/// A project of its own with the starter files.
pub fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert!(executor().arg("--copy-starter").arg(folder.path()).output().unwrap().status.success());
    folder
}

/// Whether it succeeded, and all that it printed but the engine's log, with `/` in paths on Windows too.
pub fn run_in(project: &Path, arguments: &str) -> (bool, String) {
    let output = executor().current_dir(project).env_remove("DISPLAY").args(arguments.split(' ')).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap().replace('\\', "/");
    (output.status.success(), printed.lines().filter(|line| !line.starts_with('[')).collect::<Vec<_>>().join("\n"))
}

fn conflict(bytes: &[u8], around: &str) -> (Vec<u8>, usize) {
    let mut lines: Vec<String> = String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect();
    let at = lines.iter().position(|line| line.contains(around)).unwrap();
    lines[at] = format!("<<<<<<< HEAD\n{0}\n=======\n{0}\n>>>>>>> theirs", lines[at]);
    (lines.join("\r\n").into_bytes(), at + 1)
}

#[test]
fn each_damaged_file_is_named_with_its_cure_and_fails_the_check_and_the_run() {
    let project = project();
    let scenario = json!({"version": 1, "seconds": 0.1, "scene": "data/scenes/valley.rgs"});
    fs::write(project.path().join("walk.json"), scenario.to_string()).unwrap();
    let cases = [
        ("prefabs/scenery/house.rgs", "gone", "missing"),
        ("models/scenery/house.glb", "cut", "cut short"),
        ("prefabs/spikes.rgs", "cut", "cut short"),
        ("models/mannequin.glb", "gone", "missing"),
        ("textures/grass.png", "cut", "cut short"),
        ("sounds/jump.wav", "cut", "cut short"),
        ("textures/ring.png", "gone", "missing"),
        ("prefabs/adventurer.rgs", "WalkSpeed", "merge conflict"),
        ("scenes/valley.rgs", "Objective", "merge conflict"),
        ("prefabs/sword.rgs.meta", "resource_id", "merge conflict"),
    ];
    for (name, harm, cure) in cases {
        let file = project.path().join("data").join(name);
        let (whole, mut expected) = (fs::read(&file).unwrap(), name.to_owned());
        match harm {
            "gone" => fs::remove_file(&file).unwrap(),
            "cut" => fs::write(&file, &whole[..100]).unwrap(),
            around => {
                let (text, line) = conflict(&whole, around);
                fs::write(&file, text).unwrap();
                expected = format!("{name}, line {line}");
            }
        }
        let damaged = fs::read(&file).ok();
        for arguments in ["--check data/scenes/valley.rgs", "--headless --scenario walk.json"] {
            let (succeeded, printed) = run_in(project.path(), arguments);
            let is_named = printed.lines().any(|line| line.contains(&expected) && line.contains(cure));
            assert!(!succeeded && is_named && !printed.contains("Node "), "{name}, {arguments}: {printed}");
        }
        assert_eq!(fs::read(&file).ok(), damaged, "{name} is left as it was");
        fs::write(&file, whole).unwrap();
    }

    fs::remove_file(project.path().join("data/prefabs/scenery/house.rgs")).unwrap();
    let (_, printed) = run_in(project.path(), "--check data/scenes/valley.rgs data/scenes/range.rgs");
    assert!(printed.contains("range.rgs: nothing is wrong"), "{printed}");
}

#[test]
fn a_run_fails_when_the_scene_that_it_goes_on_to_is_damaged() {
    let project = project();
    let scenario =
        json!({"version": 1, "seconds": 2, "scene": "data/scenes/valley.rgs", "spawn": {"position": [-8, 1, 66]}});
    fs::write(project.path().join("walk.json"), scenario.to_string()).unwrap();
    assert!(run_in(project.path(), "--headless --scenario walk.json").0);
    for name in ["models/scenery/crystal.glb", "scenes/cave.rgs"] {
        fs::write(project.path().join("data").join(name), "FTAX").unwrap();
        let (succeeded, printed) = run_in(project.path(), "--headless --scenario walk.json");
        assert!(!succeeded && printed.contains(name), "{printed}");
    }
}

#[test]
fn a_model_that_needs_draco_is_told_so_and_not_called_damaged() {
    let project = project();
    let names = ["KHR_draco_mesh_compression"];
    let model = json!({"asset": {"version": "2.0"}, "extensionsUsed": names, "extensionsRequired": names});
    fs::write(project.path().join("data/models/scenery/house.glb"), model.to_string()).unwrap();
    let (succeeded, printed) = run_in(project.path(), "--check data/scenes/valley.rgs");
    assert!(
        !succeeded && printed.contains("house.glb: it needs KHR_draco") && !printed.contains("damaged"),
        "{printed}"
    );
}
