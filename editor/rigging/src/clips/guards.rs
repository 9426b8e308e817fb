//! Fits the user's guard to a state that lasts as long as a button is held.

use crate::{
    body::{LEFT, RIGHT},
    clip::Clip,
    pose::Pose,
    rig::Rig,
};

/// Hands that stray by less than this many metres are holding still.
const STEADY: f32 = 0.12;
/// A left hand that leads by more than this share of a leg holds a shield.
const SHIELD_LEAD: f32 = 0.25;

/// A clip that raises or lowers the guard would do so over and over, so it is held where the hands are highest.
pub fn fit(rig: &Rig, clip: Clip) -> Clip {
    let hands = |pose: &Pose| rig.palms.map(|palm| pose.place(rig, palm));
    let first = hands(&clip.frames[0]);
    let strays = |pose: &Pose| hands(pose).iter().zip(first).any(|(hand, first)| hand.distance(first) > STEADY);
    let height = |pose: &Pose| hands(pose).iter().map(|hand| hand.y).sum::<f32>();
    match clip.frames.iter().max_by(|a, b| height(a).total_cmp(&height(b))) {
        Some(raised) if clip.frames.iter().any(strays) => Clip::held(raised, &clip.origin).described(", held"),
        _ => clip,
    }
}

/// Whether the left hand does the guarding, well ahead of the right. Its shield is left out, so the sword would hang idle.
pub fn is_for_shield(rig: &Rig, clip: &Clip) -> bool {
    let lead = |pose: &Pose| pose.place(rig, rig.palms[LEFT]).z - pose.place(rig, rig.palms[RIGHT]).z;
    let mean = clip.frames.iter().map(lead).sum::<f32>() / clip.frames.len() as f32;
    mean > SHIELD_LEAD * rig.leg_length()
}
