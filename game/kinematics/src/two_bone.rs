//! Brings a hand or a foot to a point.

use glam::{Quat, Vec3, Vec4};

/// A limb is never stretched straighter than this share of its length, where a knee would snap.
const MAX_EXTENSION: f32 = 0.995;

/// A leg or an arm, as it is posed now.
#[derive(Clone, Copy, Debug)]
pub struct TwoBone {
    root: Vec3,
    upper: Vec3,
    lower: Vec3,
}

/// Turns in the space of the limb's points. Apply them in order, each to its bone about its own joint.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turns {
    /// For the thigh or upper arm.
    pub upper: [f32; 4],
    /// For the shin or forearm.
    pub lower: [f32; 4],
    /// Gives the foot or hand back the rotation that it had.
    pub end: [f32; 4],
}

/// The shortest turn from one direction to another; none if either is zero or they are opposed.
fn arc(from: Vec3, to: Vec3) -> Quat {
    // Built from the half vector, since an arc cosine loses small angles.
    let turn: Vec4 = from.cross(to).extend(from.length() * to.length() + from.dot(to));
    if turn.length() > 1e-9 {
        Quat::from_vec4(turn.normalize())
    } else {
        Quat::IDENTITY
    }
}

fn direction(vector: Vec3, shortest: f32) -> Option<Vec3> {
    (vector.length() > shortest).then(|| vector / vector.length())
}

impl TwoBone {
    /// From the hip, knee and ankle, or the shoulder, elbow and wrist.
    pub fn new(joints: [[f32; 3]; 3]) -> Self {
        let [root, joint, end] = joints.map(Vec3::from);
        Self { root, upper: joint - root, lower: end - joint }
    }

    /// The farthest that it may reach from its root. A limb that is already straighter may stay so.
    pub fn range(&self) -> f32 {
        ((self.upper.length() + self.lower.length()) * MAX_EXTENSION).max((self.upper + self.lower).length())
    }

    /// Brings the end to `target`, or as near as it goes, bending the way that it is bent now.
    ///
    /// None if the target is at the root, or the limb is so straight that it has no such way.
    pub fn reach(&self, target: [f32; 3]) -> Option<Turns> {
        self.solve(target.into(), None)
    }

    /// The same, with the knee or elbow pointing along `pole` as nearly as it can.
    ///
    /// None if the target is at the root, or lies along the pole.
    pub fn reach_with_pole(&self, target: [f32; 3], pole: [f32; 3]) -> Option<Turns> {
        self.solve(target.into(), Some(pole.into()))
    }

    fn solve(&self, target: Vec3, pole: Option<Vec3>) -> Option<Turns> {
        let Self { root, upper, lower } = *self;
        let reach = (target - root).clamp_length_max(self.range());
        let along = direction(reach, 1e-4)?;
        let swing = arc(upper + lower, reach);
        let bent = swing * upper;
        let outward = direction(pole.unwrap_or(bent).reject_from_normalized(along), 1e-5)?;
        let ahead = (reach.length_squared() + upper.length_squared() - lower.length_squared()) / (2.0 * reach.length());
        let new_upper = along * ahead + outward * (upper.length_squared() - ahead * ahead).max(0.0).sqrt();

        let upper_turn = arc(bent, new_upper) * swing;
        let lower_turn = arc(upper_turn * lower, reach - new_upper);
        Some(Turns {
            upper: upper_turn.into(),
            lower: lower_turn.into(),
            end: (lower_turn * upper_turn).inverse().into(),
        })
    }
}
