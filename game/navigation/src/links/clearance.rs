//! Whether the body fits along a way through the air.

use super::site::Site;
use crate::layout::is_sane;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vector};
use parry3d::query::{cast_shapes, Ray, ShapeCastOptions};
use parry3d::shape::Capsule;

/// The mesh may be a cell nearer to a wall than a radius, and the motor slides past what it grazes.
const SLIMNESS: f32 = 0.65;
/// The radius of the bar that measures the width of a gap, as a part of the agent's.
const BAR: f32 = 0.1;
/// The room to spare on the way down, as a part of the radius. With none, the body perches on an edge.
const SPARE: f32 = 0.01;
/// What is taken off the top and bottom of the body, as a part of its height.
const TRIM: f32 = 0.02;
/// How far the ground may be above the mesh, as a part of the agent's height.
const ROUGHNESS: f32 = 0.08;

impl Site<'_> {
    /// Whether the feet can follow `way`, stepping over what is no higher than `step`. Its ends are on the mesh.
    pub fn is_clear(&self, way: &[Vector], step: f32) -> bool {
        let height = self.agent.height;
        let legs = || way.windows(2).enumerate().filter(|(_, leg)| leg[0] != leg[1]);
        // Most ways end at a wall, which a ray finds far sooner.
        let waist = Vector::Y * (height + step) / 2.0;
        legs().all(|(_, leg)| self.is_open(leg[0] + waist, leg[1] + waist))
            && legs().all(|(index, leg)| {
                let is_on_ground = index == 0 || index + 2 == way.len();
                self.fits(leg[0], leg[1], step.max(height * if is_on_ground { ROUGHNESS } else { TRIM }))
            })
            && legs().all(|(_, leg)| self.is_wide_enough(leg[0] + waist, leg[1] + waist))
    }

    /// Whether the body's full width comes down on `to` from a height, and is not wedged on the way.
    pub fn can_land(&self, height: f32, to: Vector) -> bool {
        if to.y >= height {
            return true;
        }
        let agent = self.agent;
        let radius = (agent.radius * (1.0 + SPARE)).min((agent.height - agent.step_offset) / 2.0);
        let from = to.with_y(height + (agent.height + agent.step_offset) / 2.0);
        let to = to + Vector::Y * (agent.step_offset + radius);
        let ball = Capsule::new(Vector::ZERO, Vector::ZERO, radius);
        self.passes(&ball, from, to, Aabb::new(to, from).loosened(radius))
    }

    fn is_open(&self, from: Vector, to: Vector) -> bool {
        let (bounds, ray) = (Aabb::new(from.min(to), from.max(to)), Ray::new(from, to - from));
        let mut near = self.colliders.iter().filter(|it| it.may_touch(&bounds) && is_sane(it.bounds.extents()));
        !near.any(|it| it.shape.intersects_ray(&it.pose, &ray, 1.0))
    }

    fn fits(&self, from: Vector, to: Vector, lift: f32) -> bool {
        let top = self.agent.height * (1.0 - TRIM);
        let bottom = lift.min(top / 2.0);
        let radius = (self.agent.radius * SLIMNESS).min((top - bottom) / 2.0);
        let body = Capsule::new(Vector::Y * (bottom + radius), Vector::Y * (top - radius), radius);
        let (low, high) = (Vector::new(-radius, bottom, -radius), Vector::new(radius, top, radius));
        let bounds = Aabb::new(from.min(to) + low, from.max(to) + high);
        self.passes(&body, from, to, bounds)
    }

    /// The slim body gets through gaps that the real one does not. So a bar of its full width must get through too,
    /// if need be a little to one side.
    fn is_wide_enough(&self, from: Vector, to: Vector) -> bool {
        let Some(side) = (to - from).cross(Vector::Y).try_normalize() else { return true };
        let half = side * self.agent.radius * (1.0 - BAR);
        let bar = Capsule::new(-half, half, self.agent.radius * BAR);
        [0.0, 0.5, -0.5, 1.0, -1.0].into_iter().any(|share| {
            let shift = side * share * self.agent.radius * (1.0 - SLIMNESS);
            let bounds = Aabb::new(from.min(to) + shift, from.max(to) + shift).loosened(self.agent.radius);
            self.passes(&bar, from + shift, to + shift, bounds)
        })
    }

    /// `bounds` hold all of the body's way.
    fn passes(&self, body: &Capsule, from: Vector, to: Vector, bounds: Aabb) -> bool {
        let (start, options) = (Pose::from_translation(from), ShapeCastOptions::with_max_time_of_impact(1.0));
        let mut near = self.colliders.iter().filter(|it| it.may_touch(&bounds) && is_sane(it.bounds.extents()));
        !near.any(|it| {
            matches!(cast_shapes(&it.pose, Vector::ZERO, &*it.shape, &start, to - from, body, options), Ok(Some(_)))
        })
    }
}
