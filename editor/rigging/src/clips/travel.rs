//! Moves the way that a clip goes from its hips to its travel, which the game moves the capsule by.

use crate::{clip::Clip, rig::Rig};
use glam::Vec3;

// All in metres, as every body is rigged at about the usual height.
/// Hips that keep this near their start only sway, if they come back to it.
const SWAY: f32 = 0.3;
/// Hips this near a place are as good as there.
const NEAR: f32 = 0.1;
/// A body that is less far off the ground is on it, and one that gets no higher than a hop has not left it.
const GROUNDED: f32 = 0.02;
const HOP: f32 = 0.25;

/// For each frame, how far the whole body is above where it began.
fn heights(rig: &Rig, clip: &Clip) -> Vec<f32> {
    let clearances: Vec<f32> = clip.frames.iter().map(|pose| rig.lowest(&pose.world(rig)).max(0.0)).collect();
    let mut heights: Vec<f32> = clearances.iter().map(|clearance| clearance - clearances[0]).collect();
    // A step up is no hop, though it may be as low.
    let ends_higher = heights[heights.len() - 1] > NEAR;
    let stretches = heights.chunk_by_mut(|a, b| (*a > GROUNDED) == (*b > GROUNDED));
    for stretch in stretches.rev().skip(usize::from(ends_higher)) {
        if stretch.iter().all(|height| *height < HOP) {
            stretch.fill(0.0);
        }
    }
    heights
}

/// Whether its file gave it a track that the hips' `path` leaves out. Some files only mark the hips' way with one.
fn has_travel_apart(clip: &Clip, path: &[Vec3]) -> bool {
    let gap: f32 = clip.travel.iter().zip(path).map(|(travel, hips)| travel.with_y(0.0).distance(*hips)).sum();
    !clip.travel.is_empty() && gap + NEAR > path.iter().map(|hips| hips.length()).sum()
}

/// Afterwards the hips are over the origin, and the bones and the travel add up to the motion that it had.
pub fn extract(rig: &Rig, mut clip: Clip) -> Clip {
    let start = clip.frames[0].0[0].position.with_y(0.0);
    let path: Vec<Vec3> = clip.frames.iter().map(|pose| pose.0[0].position.with_y(0.0) - start).collect();
    if has_travel_apart(&clip, &path) {
        return clip;
    }
    let sways = path[path.len() - 1].length() < NEAR && path.iter().all(|place| place.length() < SWAY);
    let step = |(place, height): (&Vec3, f32)| if sways { Vec3::Y * height } else { place.with_y(height) };
    let travel: Vec<Vec3> = path.iter().zip(heights(rig, &clip)).map(step).collect();
    let offset = if start.length() < NEAR { Vec3::ZERO } else { start };
    for (pose, travel) in clip.frames.iter_mut().zip(&travel) {
        pose.hips().position -= offset + *travel;
    }
    clip.travelling(travel)
}
