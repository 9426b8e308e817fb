//! Times the user's melee attacks as the kit's are.

use crate::{body::RIGHT, clip::Clip, pose::Pose, rig::Rig};
use glam::Vec3;

/// The middle of the part of a swing that is dangerous, as a share of its length.
const STRIKE: f32 = 0.47;

/// The share of a clip at which the blade sweeps fastest in front of the body.
fn strike_of(rig: &Rig, clip: &Clip) -> f32 {
    let blade = |pose: &Pose| pose.joint(rig, rig.palms[RIGHT]).transform(Vec3::Y * 0.5);
    let path: Vec<Vec3> = clip.frames.iter().map(blade).collect();
    let force =
        |frame: &usize| path[*frame].distance(path[frame - 1]) * path[*frame].midpoint(path[frame - 1]).z.max(0.0);
    let frame = (1..path.len()).max_by(|a, b| force(a).total_cmp(&force(b))).unwrap_or(1);
    ((frame as f32 - 0.5) / (path.len() - 1) as f32).clamp(0.1, 0.9)
}

pub fn fit(rig: &Rig, own: &Clip, seconds: f32) -> Clip {
    let strike = strike_of(rig, own);
    let warp = |share: f32| match share < STRIKE {
        true => strike * share / STRIKE,
        false => 1.0 - (1.0 - strike) * (1.0 - share) / (1.0 - STRIKE),
    };
    Clip::made(seconds, &own.origin, |share| own.at(warp(share)))
}
