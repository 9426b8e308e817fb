//! What the caller tells the motor about the world.

use crate::Shape;
use parry3d::{
    bounding_volume::Aabb,
    math::{Pose, Rotation, Vector},
};

/// The caller's name for an obstacle. It must stay the same from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObstacleId(pub u64);

/// How an obstacle treats a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Level geometry. If it is moved after all, it carries and pushes like [`Kind::Moving`].
    Fixed,
    /// A platform, door or lift: it carries whoever stands on it and pushes whoever is in its way.
    Moving,
    /// A simulated body. It blocks and carries; the caller pushes it, from the contacts.
    Dynamic,
    /// Another character. It blocks, but is neither a step nor a floor.
    Character,
    /// A volume that never blocks and is reported when touched.
    Trigger,
}

/// One collider, as it stands now.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    /// Its name in contacts, ground and triggers.
    pub id: ObstacleId,
    /// How it treats a character.
    pub kind: Kind,
    /// Its geometry.
    pub shape: &'a Shape,
    /// Where it is.
    pub pose: Pose,
    /// Where it was a tick ago; equal to `pose` if that is unknown.
    pub previous_pose: Pose,
}

/// The world as one character sees it: without itself, and without what it does not collide with.
pub trait Surroundings {
    /// Visits every obstacle that may reach into `region`. Visiting others too is harmless.
    fn near(&mut self, region: Aabb, visit: &mut dyn FnMut(Obstacle<'_>));

    /// The pose that [`near`](Self::near) would give for an obstacle, or `None` once it is gone.
    fn pose_of(&mut self, id: ObstacleId) -> Option<Pose>;

    /// The rotation that takes +Y to the character's up. Velocities, motions and an [`Outcome`](crate::Outcome)
    /// are in this frame. Positions, contacts and the ground stay in the world's.
    fn frame(&self) -> Rotation {
        Rotation::IDENTITY
    }

    /// The velocity that carries the character while it has no ground, in its frame: that of the deck that it has
    /// jumped from, say. As with the ground's, only obstacles that stand still can stop it.
    fn drift(&self) -> Vector {
        Vector::ZERO
    }

    /// The part of the drift that came from a belt. The deck's walls do not share it, so any obstacle can stop it.
    fn slip(&self) -> Vector {
        Vector::ZERO
    }

    /// Whether an obstacle is solid only to feet that come from above. To drop through it, leave it out of `near`.
    fn is_one_way(&self, _id: ObstacleId) -> bool {
        false
    }

    /// The velocity of an obstacle's surface in the world, which carries like a platform's.
    fn belt(&self, _id: ObstacleId) -> Vector {
        Vector::ZERO
    }
}
