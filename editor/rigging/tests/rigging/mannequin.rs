//! The kit's own characters. A packaged crate holds only its own folder, so this one has a copy of the mannequin.

use crate::{
    figure::AVERAGE,
    played::Played,
    support::{import, mannequin_file},
};
use glam::Vec4;
use gltf::animation::util::ReadOutputs;
use std::fs;

#[test]
fn the_built_in_mannequin_is_the_one_in_data() {
    let is_same = fs::read(mannequin_file()).unwrap() == include_bytes!("../../mannequin.glb");
    assert!(is_same, "copy data/models/mannequin.glb to editor/rigging/");
}

#[test]
fn rotation_keys_have_the_length_that_gltf_asks_for() {
    let read = |name| Played::new(&fs::read(mannequin_file().with_file_name(name)).unwrap());
    let own = ["mannequin.glb", "soldier.glb", "swordsman.glb", "zombie.glb"].map(read);
    for played in own.iter().chain([&import(&AVERAGE.document(&[])).0]) {
        let mut lengths = Vec::new();
        for channel in played.0.animations().flat_map(|clip| clip.channels()) {
            if let Some(ReadOutputs::Rotations(keys)) = channel.reader(|_| played.0.blob.as_deref()).read_outputs() {
                lengths.extend(keys.into_f32().map(|key| Vec4::from(key).length()));
            }
        }
        assert!(!lengths.is_empty() && lengths.iter().all(|length| (length - 1.0).abs() < 1e-5));
    }
}
