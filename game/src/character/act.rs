//! A clip that takes the whole body, and moves it by its root motion.

use super::clips::ClipMotion;
use crate::{
    prelude::*,
    support::smoothing::{ease, lerp},
};

/// A lunge is over by this share of the clip, where the kit's attacks end their strike.
const LUNGE_END: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ActKind {
    Scripted,
    Attack,
    Stagger,
}

impl ActKind {
    pub const ALL: [Self; 3] = [Self::Scripted, Self::Attack, Self::Stagger];

    pub fn mode(self) -> &'static str {
        match self {
            Self::Scripted => "act",
            Self::Attack => "attack",
            Self::Stagger => "stagger",
        }
    }
}

/// A clip for [`PlayerMovement::act`](super::PlayerMovement::act), such as a vault or a lunge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Act {
    pub(crate) kind: ActKind,
    pub(super) clip: String,
    /// Each is a time in seconds and the share of the clip that shows then.
    marks: Vec<Vec2>,
    travel_factor: f32,
    lunge: f32,
    pub(super) steer_time: f32,
    pub(super) yaw: Option<f32>,
    pub(super) stops_at_edges: bool,
}

fn finite_or(number: f32, usual: f32) -> f32 {
    Some(number).filter(|it| it.is_finite()).unwrap_or(usual)
}

impl Act {
    /// The model's clip of this name, played once the way that the body faces.
    pub fn new(clip: impl Into<String>) -> Self {
        Self {
            kind: ActKind::Scripted,
            clip: clip.into(),
            marks: Vec::new(),
            travel_factor: 1.0,
            lunge: 0.0,
            steer_time: 0.0,
            yaw: None,
            stops_at_edges: true,
        }
    }

    /// Stretches it to this many seconds.
    pub fn lasting(self, seconds: f32) -> Self {
        self.reaching(1.0, seconds)
    }

    /// Stretches the next part of it, so that a share of the clip has played by a time. What follows keeps its own pace.
    pub fn reaching(mut self, share: f32, seconds: f32) -> Self {
        let last = self.marks.last().copied().unwrap_or_default();
        if (share + seconds).is_finite() {
            self.marks.push(Vec2::new(seconds.max(last.x), share.clamp(last.y, 1.0)));
        }
        self
    }

    /// Multiplies the ground that its root motion covers.
    pub fn with_travel(self, factor: f32) -> Self {
        Self { travel_factor: finite_or(factor, 1.0), ..self }
    }

    /// Goes so many metres farther ahead, as suits a clip that was made on the spot.
    pub fn with_lunge(self, metres: f32) -> Self {
        Self { lunge: finite_or(metres, 0.0), ..self }
    }

    /// Lets the body turn as usual for its first so many seconds.
    pub fn steered_for(self, seconds: f32) -> Self {
        Self { steer_time: finite_or(seconds, 0.0), ..self }
    }

    /// Turns the body to a yaw in degrees, and travels as if it faced that way from the start.
    pub fn facing(self, yaw: f32) -> Self {
        Self { yaw: Some(yaw).filter(|yaw| yaw.is_finite()), ..self }
    }

    /// Lets it walk off an edge.
    pub fn over_edges(self) -> Self {
        Self { stops_at_edges: false, ..self }
    }

    /// In seconds.
    pub(crate) fn length(&self, clip: &ClipMotion) -> f32 {
        let last = self.marks.last().copied().unwrap_or_default();
        last.x + (1.0 - last.y) * clip.length
    }

    /// The share of the clip that has played by a time.
    pub(crate) fn phase(&self, clip: &ClipMotion, time: f32) -> f32 {
        let mut from = Vec2::zeros();
        for to in self.marks.iter().copied().chain([Vec2::new(self.length(clip), 1.0)]) {
            if time < to.x {
                return lerp(from.y, to.y, ((time - from.x) / (to.x - from.x)).max(0.0));
            }
            from = to;
        }
        1.0
    }

    /// How far it has gone at a share of the clip, in the character's space.
    pub(crate) fn travel_at(&self, clip: &ClipMotion, share: f32) -> Vec3 {
        let stretch = Vec3::new(self.travel_factor, 1.0, self.travel_factor);
        clip.travel_at(share).component_mul(&stretch) + Vec3::z() * self.lunge * ease(share / LUNGE_END)
    }
}
