//! `editor rig` changes all of its files or none, and never one that it reads.

use crate::{
    project::{enter, play, rig, simulation},
    puppet::{Puppet, PLAIN},
};
use serde_json::json;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Every file and folder, with what it holds.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        // The engine lists the assets afresh at each start.
        if !path.ends_with("resources.registry") {
            found.insert(path.clone(), fs::read(path).unwrap_or_default());
        }
    }
    found
}

fn assert_fails_and_changes_nothing(arguments: &str, cause: &str) {
    let before = contents(Path::new("."));
    let error = rig(arguments).unwrap_err();
    assert!(error.contains(cause), "{error}");
    let after = contents(Path::new("."));
    let changed: Vec<_> =
        before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path)).collect();
    assert!(changed.is_empty(), "{arguments} changed {changed:?}");
}

#[test]
fn a_failed_run_leaves_the_old_character_playing_and_nothing_new() {
    let _turn = enter();
    PLAIN.write(|_| {});
    rig("puppet.gltf --out data/characters/kept.rgs").unwrap();

    fs::write("torn.png", b"\x89PNG\r\n\x1a\n and no more").unwrap();
    PLAIN.write(|document| {
        document["images"] = json!([{"uri": "torn.png"}]);
        document["textures"] = json!([{"source": 0}]);
        document["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        document["meshes"][0]["primitives"][0]["material"] = json!(0);
    });
    assert_fails_and_changes_nothing("puppet.gltf --out data/characters/kept.rgs --overwrite", "puppet.gltf");
    assert_fails_and_changes_nothing("puppet.gltf --out data/new/folder/fresh.rgs", "puppet.gltf");

    // This prefab cannot be written, and its model would be the first one's.
    Puppet { units: 1.1, ..PLAIN }.write(|_| {});
    fs::create_dir("kept.rgs").unwrap();
    assert_fails_and_changes_nothing("puppet.gltf --out kept.rgs --overwrite", "kept.rgs");

    let floor = json!({"shape": "box", "center": [0, -0.5, 0], "size": [60, 1, 60]});
    let input = json!([{"at": 0, "move": [0, 1]}]);
    let walk =
        json!({"version": 1, "seconds": 1.5, "rig": "data/characters/kept.rgs", "world": [floor], "input": input});
    let events = play(&mut simulation(), &walk, |simulation| simulation.row()["events"].to_string());
    assert!(events.concat().contains("footstep"));
}

#[test]
fn no_output_replaces_an_input() {
    let _turn = enter();
    PLAIN.write(|_| {});
    fs::write("overrides.rgs", "height = 1.5").unwrap();
    rig("puppet.gltf --out data/characters/input.rgs").unwrap();
    for arguments in [
        "data/characters/input_model.glb --out data/characters/input.rgs",
        "puppet.gltf --overrides overrides.rgs --out overrides.rgs",
        "puppet.gltf --style explorer --out data/prefabs/explorer.rgs",
        "puppet.gltf --out data/prefabs/rifle.rgs",
    ] {
        assert_fails_and_changes_nothing(&format!("{arguments} --overwrite"), "another name");
    }
}

#[test]
fn what_cannot_be_kept_is_never_replaced() {
    let _turn = enter();
    let (prefab, model) = ("data/characters/tuned.rgs", "data/characters/tuned_model.glb");
    let again = format!("puppet.gltf --out {prefab} --overwrite");
    PLAIN.write(|_| {});
    rig(&format!("{again} --fresh --style climber")).unwrap();
    assert_fails_and_changes_nothing(&format!("{again} --style shooter"), "--fresh");

    fs::rename(model, "kept.glb").unwrap();
    assert_fails_and_changes_nothing(&again, "tuned_model.glb");
    fs::rename("kept.glb", model).unwrap();

    let text = fs::read_to_string(prefab).unwrap();
    let line = text.lines().find(|line| line.contains("WalkSpeed")).unwrap();
    fs::write(prefab, text.replacen(line, &format!("<<<<<<< HEAD\n{line}\n=======\n{line}\n>>>>>>> b"), 1)).unwrap();
    assert_fails_and_changes_nothing(&again, "merge conflict");
    rig(&format!("{again} --fresh")).unwrap();

    for other in ["scenes/valley", "prefabs/barrel", "prefabs/zombie"] {
        for flags in ["--overwrite", "--overwrite --fresh"] {
            assert_fails_and_changes_nothing(&format!("puppet.gltf --out data/{other}.rgs {flags}"), "another name");
        }
    }
}

#[test]
fn help_is_printed_with_no_window() {
    let output = Command::new(env!("CARGO_BIN_EXE_editor")).env_remove("DISPLAY").arg("--help").output().unwrap();
    assert!(output.status.success() && String::from_utf8(output.stdout).unwrap().contains("editor rig"));
}
