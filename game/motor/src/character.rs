//! A character's settings and state, and what a move reports.

use crate::{Kind, ObstacleId};
use parry3d::math::{Pose, Vector};

/// The capsule and what it can walk on. Values out of range are clamped, and NaN is the default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The capsule's radius, from 0.01 to 100.
    pub radius: f32,
    /// From the feet to the top of the head; at least twice the radius.
    pub height: f32,
    /// The steepest slope that counts as ground, from 0 to 85 degrees.
    pub slope_limit: f32,
    /// The highest step that is climbed, or descended without leaving the ground.
    pub step_offset: f32,
    /// Keeps Z as it is, whatever pushes or carries the character: for side-scrollers.
    pub lock_z: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { radius: 0.35, height: 1.8, slope_limit: 45.0, step_offset: 0.3, lock_z: false }
    }
}

/// All that is remembered of a character between moves. Copy it to save and restore.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// The lowest point of the capsule.
    pub feet: Vector,
    /// What it stands on. Clearing this is harmless: the next move finds it again.
    pub ground: Option<Ground>,
}

impl State {
    /// A character that has just been put at `feet`.
    pub fn at(feet: Vector) -> Self {
        Self { feet, ground: None }
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// The obstacle.
    pub id: ObstacleId,
    /// Where the capsule touches it.
    pub point: Vector,
    /// The normal of the face, also when the capsule rests on that face's edge.
    pub normal: Vector,
    /// Where the obstacle was, to tell how far it has carried the character since.
    pub(crate) pose: Pose,
}

impl Ground {
    /// For reading a saved [`State`] back.
    pub fn new(id: ObstacleId, point: Vector, normal: Vector, pose: Pose) -> Self {
        Self { id, point, normal, pose }
    }

    /// Where the obstacle was in the last move.
    pub fn pose(&self) -> Pose {
        self.pose
    }
}

/// A place where the character pressed against an obstacle, or was pressed by it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The obstacle.
    pub id: ObstacleId,
    /// Its kind.
    pub kind: Kind,
    /// The point on its surface.
    pub point: Vector,
    /// The unit direction from that point toward the character.
    pub normal: Vector,
}

/// Where a swept capsule first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of the motion that is free, from 0 to 1.
    pub fraction: f32,
    /// What it touches, and where.
    pub contact: Contact,
    /// The normal of the nearest face. It differs from the contact's on an edge.
    pub face: Vector,
}

/// What happened during a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The asked velocity less what walls, ceilings and landing blocked, and never longer.
    /// Walkable slopes and steps leave its horizontal part whole. Y is 0 on the ground.
    pub velocity: Vector,
    /// The displacement owed to the ground's motion, or to the drift.
    pub carried: Vector,
    /// The part of that which is owed to a belt, or to the slip.
    pub slipped: Vector,
    /// Radians about its up by which the ground turned the character.
    pub turned: f32,
    /// The change of height that came from steps rather than slopes, for a camera to smooth out.
    pub stepped: f32,
    /// Whether the character is left inside something, with no room to get out.
    /// [`Motor::pinned_by`](crate::Motor::pinned_by) says what.
    pub crushed: bool,
}
