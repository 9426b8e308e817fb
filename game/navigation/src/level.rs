//! What the game tells a navmesh about the level.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vector};
use parry3d::shape::SharedShape;

/// The level as it is now. Regions are a few tiles wide and span every height.
pub trait Level {
    /// Visits every solid that may touch `region`, in a repeatable order. Others are harmless.
    fn solids(&mut self, region: Aabb, visit: &mut dyn FnMut(&SharedShape, &Pose));

    /// Like [`solids`](Self::solids), for the floors that a climber passes through. Leave them out of that.
    fn one_way_floors(&mut self, _region: Aabb, _visit: &mut dyn FnMut(&SharedShape, &Pose)) {}

    /// Every ladder that may touch `region`. Others are harmless.
    fn ladders(&mut self, _region: Aabb) -> Vec<Ladder> {
        Vec::new()
    }
}

/// A whole ladder. It may lean, be sunk into the ground, and run on past the floors that it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder {
    /// The middle of its lower end.
    pub bottom: Vector,
    /// The middle of its upper end.
    pub top: Vector,
    /// The level normal of either broad face.
    pub normal: Vector,
}

impl Ladder {
    /// A ladder between the middles of its two ends.
    pub fn new(bottom: Vector, top: Vector, normal: Vector) -> Self {
        Self { bottom, top, normal }
    }
}
