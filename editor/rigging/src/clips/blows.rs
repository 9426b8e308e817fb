//! Finds when the user's melee attacks strike, and times them as the kit's are.

use crate::{body::RIGHT, clip::Clip, pose::Pose, rig::Rig};
use glam::Vec3;

/// The middle of the part of a swing that is dangerous, as a share of its length.
const STRIKE: f32 = 0.47;
/// A blade that is slower, in metres a second, strikes nothing.
const MIN_SPEED: f32 = 8.0;
/// A strike lasts while the blade has this share of its speed.
const SWIFT: f32 = 0.2;

/// How a blade in the right hand moves from each frame to the next.
struct Sweep {
    /// In metres a second.
    speeds: Vec<f32>,
    /// The step in which it is fastest in front of the body.
    strike: usize,
}

impl Sweep {
    fn of(rig: &Rig, clip: &Clip) -> Self {
        let blade = |pose: &Pose| pose.joint(rig, rig.palms[RIGHT]).transform(Vec3::Y * 0.5);
        let path: Vec<Vec3> = clip.frames.iter().map(blade).collect();
        let rate = (path.len() - 1) as f32 / clip.seconds;
        let speeds: Vec<f32> = path.windows(2).map(|step| step[0].distance(step[1]) * rate).collect();
        let force = |step: &usize| speeds[*step] * path[*step].midpoint(path[step + 1]).z.max(0.0);
        let strike = (0..speeds.len()).max_by(|a, b| force(a).total_cmp(&force(b))).unwrap_or(0);
        Self { speeds, strike }
    }
}

/// The shares of a clip between which it strikes, if it does.
pub fn strike_of(rig: &Rig, clip: &Clip) -> Option<[f32; 2]> {
    let Sweep { speeds, strike } = Sweep::of(rig, clip);
    let is_swift = |speed: &&f32| **speed >= SWIFT * speeds[strike];
    let start = strike - speeds[..strike].iter().rev().take_while(is_swift).count();
    let end = strike + speeds[strike..].iter().take_while(is_swift).count();
    (speeds[strike] > MIN_SPEED).then(|| [start, end].map(|step| step as f32 / speeds.len() as f32))
}

pub fn fit(rig: &Rig, own: &Clip, seconds: f32) -> Clip {
    let sweep = Sweep::of(rig, own);
    let strike = ((sweep.strike as f32 + 0.5) / sweep.speeds.len() as f32).clamp(0.1, 0.9);
    own.retimed(seconds, |share| match share < STRIKE {
        true => strike * share / STRIKE,
        false => 1.0 - (1.0 - strike) * (1.0 - share) / (1.0 - STRIKE),
    })
}
