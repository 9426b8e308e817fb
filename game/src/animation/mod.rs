//! A character's pose. The simulation keeps it as plain state and finds hit boxes from that. For show, an engine state
//! machine plays it, and feet, spine and hands are adjusted.

mod adjusting;
mod animator;
mod armature;
mod base;
mod blows;
mod climbing;
mod clip_info;
mod clip_set;
mod crowd;
mod feet;
mod gait;
mod head;
mod kinds;
mod layer;
mod limb;
mod names;
mod overlay;
mod overlay_layers;
mod performer;
mod pose;
mod posture;
mod pruning;
mod pull;
pub(crate) mod registration;
mod rig;
mod sampler;
mod secondary;
mod skeleton;
mod stepping;
mod sway;
mod torso;
mod track;
mod trail;
mod upper;

pub use animator::CharacterAnimator;
pub use crowd::Impostor;
pub use names::{BoneNames, StateNames};
pub use overlay::Clip;
pub use secondary::SecondaryMotion;

pub(crate) use animator::PastPose;
pub(crate) use crowd::{with_whole_crowd, CrowdRenderer, ParkedNodes, Summary};
