//! A clip as it will be written, and a curve to blend with.

use crate::{joint::Joint, pose::Pose};
use glam::Vec3;

const FRAME_RATE: f32 = 60.0;
/// A longer clip is sampled more coarsely.
const MAX_FRAMES: f32 = 600.0;
/// A clip that travels fewer metres stays where it is.
const MIN_TRAVEL: f32 = 0.01;

#[derive(Clone)]
pub struct Clip {
    pub seconds: f32,
    /// Evenly spaced, and at least two.
    pub frames: Vec<Pose>,
    /// How far the body has gone by each frame, which the frames leave out. Empty if it goes nowhere.
    pub travel: Vec<Vec3>,
    /// Where it came from, for the report.
    pub origin: String,
}

impl Clip {
    /// `pose` is given the share of the clip that has passed.
    pub fn made(seconds: f32, origin: impl Into<String>, pose: impl Fn(f32) -> Pose) -> Self {
        let last = (seconds * FRAME_RATE).round().clamp(1.0, MAX_FRAMES);
        let frames = (0..=last as usize).map(|frame| pose(frame as f32 / last)).collect();
        Self { seconds: seconds.max(1.0 / FRAME_RATE), frames, travel: Vec::new(), origin: origin.into() }
    }

    pub fn held(pose: &Pose, origin: impl Into<String>) -> Self {
        Self::made(0.1, origin, |_| pose.clone())
    }

    /// Of each frame.
    pub fn shares(&self) -> impl Iterator<Item = f32> {
        let last = self.frames.len() - 1;
        (0..=last).map(move |frame| frame as f32 / last as f32)
    }

    /// The frame before a share, and how far that is on the way to the next.
    fn between(&self, share: f32) -> (usize, f32) {
        let place = share.clamp(0.0, 1.0) * (self.frames.len() - 1) as f32;
        let frame = (place as usize).min(self.frames.len() - 2);
        (frame, place - frame as f32)
    }

    pub fn at(&self, share: f32) -> Pose {
        let (frame, way) = self.between(share);
        self.frames[frame].toward(&self.frames[frame + 1], way)
    }

    /// `warp` gives the share of this clip that each share of the new one shows.
    pub fn retimed(&self, seconds: f32, warp: impl Fn(f32) -> f32) -> Self {
        let clip = Self::made(seconds, &self.origin, |share| self.at(warp(share)));
        let travelled = |(frame, way): (usize, f32)| Some(self.travel.get(frame)?.lerp(self.travel[frame + 1], way));
        let travel = clip.shares().filter_map(|share| travelled(self.between(warp(share)))).collect();
        clip.travelling(travel)
    }

    /// `travel` has a place for each frame.
    pub fn travelling(self, travel: Vec<Vec3>) -> Self {
        let goes = travel.iter().any(|place| place.length() > MIN_TRAVEL);
        Self { travel: if goes { travel } else { Vec::new() }, ..self }
    }

    /// The way that one of the kit's clips leaves its first frame, from this one's.
    pub fn with_recoil(&self, kick: &Self) -> Self {
        let (start, origin) = (&kick.frames[0], format!("stand-in: {}, with the kit's recoil", self.origin));
        Self { origin, ..kick.clone() }.changed(|pose| {
            for ((joint, start), own) in pose.0.iter_mut().zip(&start.0).zip(&self.frames[0].0) {
                *joint = Joint { rotation: own.rotation * start.rotation.inverse() * joint.rotation, ..*own };
            }
        })
    }

    pub fn changed(mut self, mut change: impl FnMut(&mut Pose)) -> Self {
        for pose in &mut self.frames {
            change(pose);
        }
        self
    }

    /// Adds to what the report says of it.
    pub fn described(mut self, how: &str) -> Self {
        self.origin += how;
        self
    }

    /// Takes out the ground that the hips cover, because the kit moves the body.
    pub fn in_place(mut self) -> Self {
        let last = self.frames.len() - 1;
        let drift = (self.frames[last].0[0].position - self.frames[0].0[0].position).with_y(0.0);
        for (frame, pose) in self.frames.iter_mut().enumerate() {
            pose.hips().position -= drift * frame as f32 / last as f32;
        }
        self
    }
}

/// From 0 to 1 with no jolt at either end.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
