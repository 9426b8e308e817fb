//! Turns anybody's animated humanoid into a model with the bones, sockets and clips that the kit expects.
//!
//! [`prepare`] reads a glTF, GLB or FBX file and returns a copy made for Fyrox's importer.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod anatomy;
mod clips;
mod error;
mod export;
mod files;
mod overrides;
mod placement;
mod pose;
mod report;
mod rig;
mod source;
mod words;

pub use error::Error;
pub use rig::SOCKETS;

use anatomy::{Body, LEFT, RIGHT};
use error::Problem;
use overrides::Overrides;
use placement::Placement;
use rig::Rig;
use source::Source;
use std::path::Path;

/// A model that is ready for a prefab.
#[derive(Clone)]
pub struct Character {
    /// A self-contained copy that faces +Z, stands on y = 0 and is in metres. Its rest pose is its idle pose.
    pub glb: Vec<u8>,
    /// The nodes of `glb` that the animator needs.
    pub bones: Bones,
    /// The whole height of the capsule that fits the idle pose.
    pub height: f32,
    /// The radius of that capsule.
    pub radius: f32,
    /// What was matched and what stands in, for a terminal.
    pub report: String,
}

/// Node names. One is empty where the animator cannot use that bone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bones {
    /// The root of the skeleton.
    pub hips: String,
    /// The first bone above the hips.
    pub spine: String,
    /// The bone that carries the shoulders. It may be the spine.
    pub chest: String,
    /// The left ankle, whose parent and grandparent are the leg.
    pub left_foot: String,
    /// The right ankle, likewise.
    pub right_foot: String,
    /// `LeftHandSocket`, if the rifle is aimed with both hands.
    pub off_hand: String,
    /// Every node that the upper-body layers may drive.
    pub upper_body: Vec<String>,
}

/// Reads a model, and the TOML file that corrects the guesses about it. Nothing is written.
pub fn prepare(model: &Path, overrides: Option<&Path>) -> Result<Character, Error> {
    build(model, overrides).map_err(|problem| problem.locate(model, overrides))
}

fn build(model: &Path, overrides: Option<&Path>) -> Result<Character, Problem> {
    let overrides = overrides.map(Overrides::read).transpose()?.unwrap_or_default();
    let mut source = Source::read(model)?;
    let mut body = Body::find(&mut source, &overrides)?;
    anatomy::leave_out_props(&mut source, &body, &overrides)?;
    let matches = clips::Matches::find(&source, &overrides, model)?;
    let placement = Placement::fit(&mut source, &mut body, &matches, &overrides)?;
    let rig = Rig::build(&source, &body, &placement)?;
    let library = clips::Library::make(&source, &rig, &placement, &matches);
    let (height, radius) = rig.capsule(&library.stance);

    let name = |bone: usize| rig.bones[bone].name.clone();
    let name_if = |usable: bool, bone| if usable { name(bone) } else { String::new() };
    let has_knees = rig.body.legs.iter().all(|leg| leg.lower.is_some());
    let bones = Bones {
        hips: name(rig.body.hips),
        spine: name(rig.body.spine),
        chest: name(rig.body.chest),
        left_foot: name_if(has_knees, rig.body.legs[LEFT].end),
        right_foot: name_if(has_knees, rig.body.legs[RIGHT].end),
        off_hand: name_if(library.two_handed && rig.body.arms[LEFT].lower.is_some(), rig.palms[LEFT]),
        upper_body: (0..rig.bones.len()).filter(|&bone| rig.is_under(bone, rig.body.spine)).map(name).collect(),
    };
    Ok(Character {
        glb: export::glb(&source, &rig, &placement, &library)?,
        bones,
        height,
        radius,
        report: report::write(&source, &rig, &library, (height, radius)),
    })
}

impl std::fmt::Debug for Character {
    /// Leaves out the megabytes of `glb`.
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Character").field("bones", &self.bones).finish_non_exhaustive()
    }
}
