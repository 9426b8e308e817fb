//! Whether the body fits along a way through the air.

use super::site::Site;
use crate::layout::is_sane;
use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vector};
use parry3d::query::{cast_shapes, Ray, ShapeCastOptions};
use parry3d::shape::Capsule;

/// The mesh may be a cell nearer to a wall than a radius, and the motor slides past what it grazes.
const SLIMNESS: f32 = 0.65;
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
        let (start, options) = (Pose::from_translation(from), ShapeCastOptions::with_max_time_of_impact(1.0));
        let mut near = self.colliders.iter().filter(|it| it.may_touch(&bounds) && is_sane(it.bounds.extents()));
        !near.any(|it| {
            matches!(cast_shapes(&it.pose, Vector::ZERO, &*it.shape, &start, to - from, &body, options), Ok(Some(_)))
        })
    }
}
