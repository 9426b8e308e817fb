//! A shape of the level, in its place.

use parry3d::{bounding_volume::Aabb, math::Pose, shape::SharedShape};

pub struct Collider {
    pub shape: SharedShape,
    pub pose: Pose,
    pub bounds: Aabb,
}

impl Collider {
    pub fn new(shape: &SharedShape, pose: &Pose) -> Self {
        Self { shape: shape.clone(), pose: *pose, bounds: shape.compute_aabb(pose) }
    }

    pub fn may_touch(&self, region: &Aabb) -> bool {
        may_touch(&self.bounds, region)
    }
}

/// Bounds that one broken triangle has spoiled may touch anything.
pub fn may_touch(bounds: &Aabb, region: &Aabb) -> bool {
    !bounds.mins.cmpgt(region.maxs).any() && !bounds.maxs.cmplt(region.mins).any()
}
