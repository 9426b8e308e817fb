//! Fits the user's clips, other than gaits, blows and those with guns, to a body that the kit moves.

use super::guards;
use crate::{clip::Clip, pose::Pose, rig::Rig};
use glam::Vec3;

/// A landing or a flinch that lasts longer, in seconds, is sped up.
const MAX_REACTION_TIME: f32 = 0.6;

/// The kit leaves the ground at once and lifts the body itself, so only the rise is kept.
fn rise(rig: &Rig, jump: &Clip, standing: f32) -> Clip {
    let heights: Vec<f32> = jump.frames.iter().map(|pose| pose.0[0].position.y).collect();
    let (last, leg) = (heights.len() - 1, rig.leg_length());
    let by_height = |a: &usize, b: &usize| heights[*a].total_cmp(&heights[*b]);
    let lowest = (0..=last / 2).min_by(by_height).unwrap_or(0);
    let from = (lowest..last).find(|&frame| heights[frame] >= heights[lowest].midpoint(standing)).unwrap_or(lowest);
    let to = (from + 1..=last).max_by(by_height).filter(|&top| heights[top] > standing + 0.2 * leg).unwrap_or(last);
    let [from, to] = [from, to].map(|frame| frame as f32 / last as f32);
    jump.retimed(jump.seconds * (to - from), |share| from + (to - from) * share)
}

/// Clips differ in where they take the water's surface or the edge to be, so a bone is put where the mannequin's has it.
fn placed_like(rig: &Rig, clip: Clip, lent: &Clip, bone: usize) -> Clip {
    let mean =
        |clip: &Clip| clip.frames.iter().map(|pose| pose.place(rig, bone)).sum::<Vec3>() / clip.frames.len() as f32;
    let shift = mean(lent) - mean(&clip);
    clip.changed(|pose| pose.hips().position += shift)
}

/// `lent` is the mannequin's clip of that name, on this body.
pub fn fit(rig: &Rig, name: &str, mut clip: Clip, lent: &Clip, stance: &Pose) -> Clip {
    clip.seconds = match name {
        "land" | "hit" => clip.seconds.min(MAX_REACTION_TIME),
        // A fight goes on as soon as the kit's would be over.
        "guard_hit" | "parry" | "stagger" => clip.seconds.min(lent.seconds),
        _ => clip.seconds,
    };
    let standing = stance.0[0].position.y;
    let grounded = |pose: &mut Pose| pose.hips().position.y = pose.0[0].position.y.min(standing + 0.05);
    match name {
        "death" | "death_f" | "death_b" | "death_l" | "death_r" => clip,
        _ if !clip.travel.is_empty() => clip,
        "guard" => guards::fit(rig, clip),
        "swim" | "tread" => placed_like(rig, clip.in_place(), lent, rig.body.head.unwrap_or(rig.body.chest)),
        "hang" => placed_like(rig, clip.in_place(), lent, rig.body.chest),
        "jump" => rise(rig, &clip.in_place(), standing).changed(grounded),
        "fall" | "land" | "fly" => clip.in_place().changed(grounded),
        _ => clip.in_place(),
    }
}
