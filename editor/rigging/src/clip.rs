//! A clip as it will be written, and a curve to blend with.

use crate::pose::Pose;

const FRAME_RATE: f32 = 60.0;
/// A longer clip is sampled more coarsely.
const MAX_FRAMES: f32 = 600.0;
#[derive(Clone)]
pub struct Clip {
    pub seconds: f32,
    /// Evenly spaced, and at least two.
    pub frames: Vec<Pose>,
    /// Where it came from, for the report.
    pub origin: String,
}

impl Clip {
    /// `pose` is given the share of the clip that has passed.
    pub fn made(seconds: f32, origin: impl Into<String>, pose: impl Fn(f32) -> Pose) -> Self {
        let last = (seconds * FRAME_RATE).round().clamp(1.0, MAX_FRAMES);
        let frames = (0..=last as usize).map(|frame| pose(frame as f32 / last)).collect();
        Self { seconds: seconds.max(1.0 / FRAME_RATE), frames, origin: origin.into() }
    }

    pub fn at(&self, share: f32) -> Pose {
        let place = share.clamp(0.0, 1.0) * (self.frames.len() - 1) as f32;
        let frame = (place as usize).min(self.frames.len() - 2);
        self.frames[frame].toward(&self.frames[frame + 1], place - frame as f32)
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
