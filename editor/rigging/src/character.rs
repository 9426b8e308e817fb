//! A character that is ready for a prefab.

use std::path::PathBuf;

/// What an [`Import`](crate::Import) made: a model, and what a prefab needs to know of it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Character {
    /// A self-contained copy that faces +Z, stands on y = 0 and is in metres. Its rest pose is its idle pose.
    /// The way that a clip goes is a track on its node `RootMotion`.
    pub glb: Vec<u8>,
    /// The nodes of `glb` that the animator needs.
    pub bones: Bones,
    /// The whole height of the capsule that fits the idle pose.
    pub height: f32,
    /// The radius of that capsule.
    pub radius: f32,
    /// What was matched and what stands in, for a terminal.
    pub report: String,
    /// The meshes that need Fyrox's forward render path, which a glTF file cannot ask for.
    pub see_through: Vec<String>,
    /// The model, override, clip and mannequin files that were read.
    pub inputs: Vec<PathBuf>,
}

/// Node names. One is empty where the animator cannot use that bone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bones {
    /// The root of the skeleton.
    pub hips: String,
    /// The first bone above the hips.
    pub spine: String,
    /// The bone that carries the shoulders. It may be the spine.
    pub chest: String,
    /// The bone that turns to look.
    pub head: String,
    /// The left ankle, whose parent and grandparent are the leg.
    pub left_foot: String,
    /// The right ankle, likewise.
    pub right_foot: String,
    /// `LeftHandSocket`, if the rifle is aimed with both hands.
    pub off_hand: String,
    /// Every node that the upper-body layers may drive.
    pub upper_body: Vec<String>,
}

impl std::fmt::Debug for Character {
    /// Leaves out the megabytes of `glb`.
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Character").field("bones", &self.bones).finish_non_exhaustive()
    }
}
