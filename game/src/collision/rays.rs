use super::Collision;
use crate::prelude::*;
use fyrox::scene::{
    collider::InteractionGroups,
    graph::physics::{Intersection, RayCastOptions},
};

impl Collision {
    /// The nearest solid along a ray that is no part of `character`. Sensors are passed through.
    pub fn ray(
        &mut self,
        graph: &Graph,
        character: Handle<Node>,
        groups: InteractionGroups,
        origin: Vec3,
        reach: Vec3,
    ) -> Option<Intersection> {
        let options = RayCastOptions {
            ray_origin: origin.into(),
            ray_direction: reach,
            max_len: reach.norm(),
            groups,
            sort_results: true,
        };
        graph.physics.cast_ray(options, &mut self.hits);
        let solid = |hit: &&Intersection| {
            graph.try_get(hit.collider).is_ok_and(|collider| !collider.is_sensor())
                && !graph.is_within(hit.collider.to_base(), character)
        };
        self.hits.iter().find(solid).cloned()
    }
}
