//! A packaged crate holds only its own folder, so this one has a copy of the mannequin.

use crate::support::mannequin_file;
use std::fs;

#[test]
fn the_built_in_mannequin_is_the_one_in_data() {
    let is_same = fs::read(mannequin_file()).unwrap() == include_bytes!("../../mannequin.glb");
    assert!(is_same, "copy data/models/mannequin.glb to editor/rigging/");
}
