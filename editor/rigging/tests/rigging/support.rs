//! What the tests share.

use crate::{
    document::Document,
    played::{Frame, Played},
};
use glam::Vec3;
use serde_json::json;
use std::{fs, path::PathBuf};
use surefoot_rigging::{Character, Import};

pub const SIDES: [&str; 2] = ["Left", "Right"];

pub fn mannequin_file() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../data/models/mannequin.glb"].iter().collect()
}

pub fn mannequin() -> Played {
    Played::new(&fs::read(mannequin_file()).unwrap())
}

pub fn mannequin_document() -> Document {
    let bytes = fs::read(mannequin_file()).unwrap();
    let glb = gltf::Glb::from_slice(&bytes).unwrap();
    Document { json: serde_json::from_slice(&glb.json).unwrap(), bytes: glb.bin.unwrap().into() }
}

/// Moves a node along a path in the first clip, which lasts a second.
pub fn translate(document: &mut Document, node: usize, path: impl Fn(f32) -> Vec3) {
    let input = document.floats(shares(30).map(|share| [share]));
    let output = document.floats(shares(30).map(|share| path(share).to_array()));
    let clip = &mut document.json["animations"][0];
    let samplers = clip["samplers"].as_array_mut().unwrap();
    let channel = json!({"sampler": samplers.len(), "target": {"node": node, "path": "translation"}});
    samplers.push(json!({"input": input, "output": output}));
    clip["channels"].as_array_mut().unwrap().push(channel);
}

pub fn try_import(document: &Document) -> Result<Character, String> {
    let folder = tempfile::tempdir().unwrap();
    Import::new(document.write(&folder, "hero.glb")).run().map_err(|error| error.to_string())
}

pub fn import(document: &Document) -> (Played, Character) {
    let imported = try_import(document).unwrap();
    (Played::new(&imported.glb), imported)
}

pub fn import_with(document: &Document, overrides: &str) -> (Played, Character) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hero.toml");
    fs::write(&file, overrides).unwrap();
    let imported = Import::new(document.write(&folder, "hero.glb")).overrides(file).run().unwrap();
    (Played::new(&imported.glb), imported)
}

/// What follows the colon in the note that starts with some words.
pub fn listed<'a>(imported: &'a Character, start: &str) -> Option<&'a str> {
    let note = imported.report.lines().find(|line| line.trim().starts_with(start))?;
    note.split_once(": ").map(|(_, list)| list)
}

/// What a report gives for a bone or a clip.
pub fn entry<'a>(imported: &'a Character, key: &str) -> &'a str {
    imported.report.lines().find_map(|line| line.strip_prefix(&format!("  {key} "))).unwrap().trim()
}

/// The most degrees by which a bone of an arm or a leg points differently in two frames, and which bone that is.
pub fn worst_limb(a: &Frame, b: &Frame) -> (f32, String) {
    let bones = [["UpperArm", "LowerArm"], ["LowerArm", "Hand"], ["UpperLeg", "LowerLeg"], ["LowerLeg", "Foot"]];
    let bones = SIDES.iter().flat_map(|side| bones.map(|ends| ends.map(|end| format!("{side}{end}"))));
    let miss = |[from, to]: [String; 2]| (a.way(&from, &to).angle_between(b.way(&from, &to)).to_degrees(), from);
    bones.map(miss).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub fn shares(count: usize) -> impl Iterator<Item = f32> {
    (0..=count).map(move |step| step as f32 / count as f32)
}
