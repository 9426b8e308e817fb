//! Drives an engine state machine from what a character does, then adjusts feet, spine and hands.

mod adjusting;
mod animator;
mod base;
mod climbing;
mod crowd;
mod feet;
mod gait;
mod head;
mod layer;
mod limb;
mod names;
mod overlay;
mod posture;
mod pruning;
mod resume;
mod rig;
mod secondary;
mod skeleton;
mod stepping;
mod stride;
mod torso;
mod upper;

pub use animator::CharacterAnimator;
pub use crowd::Impostor;
pub use names::{BoneNames, StateNames};
pub use overlay::Clip;
pub use secondary::SecondaryMotion;

pub(crate) use crowd::{with_whole_crowd, CrowdRenderer};
