//! Melee attacks, timed as the kit's are.

use super::{ease, Clip, Studio};
use crate::{
    anatomy::RIGHT,
    pose::{pitch, yaw, Joint, Pose},
};
use glam::Vec3;

/// Each clip, and its length in seconds.
pub const SWINGS: [(&str, f32); 3] = [("swing_sword", 0.8), ("swing_axe", 0.9), ("swing_hammer", 1.1)];
/// The middle of the part of a swing that the animator makes dangerous, as a share of its length.
const STRIKE: f32 = 0.47;

impl Studio<'_> {
    /// The share of a clip at which the blade sweeps fastest in front of the body.
    fn strike_of(&self, clip: &Clip) -> f32 {
        let blade = |pose: &Pose| pose.joint(self.rig, self.rig.palms[RIGHT]).transform(Vec3::Y * 0.5);
        let path: Vec<Vec3> = clip.frames.iter().map(blade).collect();
        let force =
            |frame: &usize| path[*frame].distance(path[frame - 1]) * path[*frame].midpoint(path[frame - 1]).z.max(0.0);
        let frame = (1..path.len()).max_by(|a, b| force(a).total_cmp(&force(b))).unwrap_or(1);
        ((frame as f32 - 0.5) / (path.len() - 1) as f32).clamp(0.1, 0.9)
    }

    /// From over the right shoulder down across the body.
    fn slash(&self, pose: &mut Pose, share: f32) {
        let (stance, cut) = (pose.clone(), ease((share - 0.33) / 0.28));
        pose.bend(self.rig, yaw(-30.0 + 60.0 * cut));
        let rotation = yaw(-35.0 + 75.0 * cut) * pitch(-105.0 + 150.0 * cut);
        let position = pose.place(self.rig, self.rig.body.arms[RIGHT].upper) + rotation * Vec3::Z * self.arm;
        self.put_palm(pose, RIGHT, Joint { position, rotation: rotation * pitch(20.0 + 50.0 * cut) });
        *pose = stance.toward(pose, ease(share / 0.3).min(ease((1.0 - share) / 0.3)));
    }

    pub(super) fn swings(&self) -> [(String, Clip); 3] {
        SWINGS.map(|(name, seconds)| {
            let retimed = |own: Clip| {
                let strike = self.strike_of(&own);
                let warp = |share: f32| match share < STRIKE {
                    true => strike * share / STRIKE,
                    false => 1.0 - (1.0 - strike) * (1.0 - share) / (1.0 - STRIKE),
                };
                Clip::made(seconds, &own.origin, |share| own.at(warp(share)))
            };
            let own = self.own(name).map(|own| retimed(self.over_still_legs(own)));
            (name.to_owned(), own.unwrap_or_else(|| self.posed(seconds, |pose, share| self.slash(pose, share))))
        })
    }
}
