//! A collider in Parry's terms, with where it was a tick ago.

use fyrox::{
    core::algebra::Matrix4,
    scene::collider::{Collider, ColliderShape},
};
use parry3d::{math::Pose, shape::SharedShape};
use std::cell::OnceCell;
use surefoot_motor::Shape;

/// When a query is made, which decides what counts as having moved.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    /// Before bodies move, or between ticks. All counts as still, and nothing is noted: a platform seen early would
    /// seem not to have moved when its rider's turn came.
    #[default]
    Looking,
    /// From the moves to the end of the simulation.
    Moving,
    /// A move of the next tick is being tried out.
    Trying,
    /// From the moves to the end of a tick that is being replayed.
    Replaying,
}

impl Phase {
    pub fn is_moving(self) -> bool {
        matches!(self, Self::Moving | Self::Replaying)
    }
}

/// Where a collider was while bodies moved in a tick, and in the tick before.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub tick: u64,
    pub pose: Pose,
    pub previous_pose: Pose,
}

pub(super) struct Replica {
    pub source: ColliderShape,
    pub revision: (u64, bool),
    pub shape: Option<(SharedShape, Shape)>,
    pub volume: OnceCell<f32>,
    pub pose: Pose,
    pub sample: Option<Sample>,
    /// The tick in which it was last brought up to date.
    pub seen: u64,
    pub has_moved: bool,
    /// The engine's transform of a static collider that has never moved. While that stays, nothing else need be read.
    pub resting: Option<Matrix4<f32>>,
}

impl Replica {
    pub fn is_at_rest(&self, collider: &Collider) -> bool {
        self.resting == Some(collider.global_transform())
    }

    /// Notes its pose if bodies are moving, and returns the one that it has come from.
    /// `guess` gives that from the present one, if nobody was near enough to see it.
    pub fn previous_pose(&mut self, phase: Phase, tick: u64, guess: impl Fn(Pose) -> Pose) -> Pose {
        let pose_in =
            |tick: u64| self.sample.filter(|it| it.tick == tick).map_or_else(|| guess(self.pose), |it| it.pose);
        match phase {
            Phase::Looking | Phase::Replaying => self.pose,
            Phase::Trying => pose_in(tick),
            Phase::Moving => {
                let known = self.sample.filter(|it| it.tick == tick).map(|it| it.previous_pose);
                let previous_pose = known.unwrap_or_else(|| pose_in(tick.wrapping_sub(1)));
                self.sample = Some(Sample { tick, pose: self.pose, previous_pose });
                previous_pose
            }
        }
    }

    /// In cubic metres.
    pub fn volume(&self) -> f32 {
        *self.volume.get_or_init(|| self.shape.as_ref().map_or(0.0, |(shape, _)| shape.mass_properties(1.0).mass()))
    }
}
