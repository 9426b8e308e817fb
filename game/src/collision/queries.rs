//! Rays, ball casts and overlaps against the scene's solid colliders. Sensors are passed through.

use super::{
    cache::{Asker, Cache, Nearby},
    floors::Floors,
    joints::Joints,
};
use crate::prelude::*;
use fyrox::scene::{
    collider::Collider,
    graph::physics::{Intersection, RayCastOptions},
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Vector},
    query::{self, ShapeCastOptions},
    shape::Ball,
};
use surefoot_motor::Motor;

#[derive(Clone, Copy)]
pub(crate) struct SolidHit {
    pub collider: Handle<Node>,
    pub point: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

/// The scene's colliders as the kit meets them.
#[derive(Default)]
pub(crate) struct Collision {
    motor: Motor,
    cache: Cache,
    hits: Vec<Intersection>,
    updates: u32,
}

impl SceneState for Collision {
    const SYSTEMS: &'static [System] = &[
        (Stage::Prepare, |tick| tick.store.get_mut::<Self>().cache.floors.clear()),
        (Stage::Body, |tick| tick.store.get_mut::<Self>().cache.begin_tick(&mut tick.scene.graph)),
        (Stage::Rules, |tick| tick.store.get_mut::<Self>().cache.spinners.predict(&tick.scene.graph, tick.physics_dt)),
    ];

    const SAVED_AS: Option<&'static str> = Some("surefoot.collision");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.cache.visit_saved(visitor)
    }

    fn update(&mut self, ctx: &mut ScriptContext) {
        self.cache.spinners.mend(&mut ctx.scene.graph);
        // What is slow is done while the engine is still making the colliders, so that play has no hitch.
        self.updates = self.updates.saturating_add(1);
        if self.updates <= 2 {
            self.cache.prepare(&mut ctx.scene.graph);
        }
    }
}

impl Collision {
    /// Characters block, but are no floor or step.
    pub fn add_character(&mut self, body: Handle<Node>) {
        self.cache.characters.insert(body);
    }

    pub fn is_character(&self, body: Handle<Node>) -> bool {
        self.cache.characters.contains(&body)
    }

    pub fn floors(&mut self) -> &mut Floors {
        &mut self.cache.floors
    }

    pub fn joints(&self) -> &Joints {
        &self.cache.joints
    }

    /// It holds the reports of the last move.
    pub fn motor(&self) -> &Motor {
        &self.motor
    }

    pub fn note_character_moved(&mut self, distance: f32) {
        self.cache.slack = self.cache.slack.max(distance);
    }

    pub fn around<'a>(&'a mut self, graph: &'a Graph, asker: Asker) -> (&'a mut Motor, Nearby<'a>) {
        (&mut self.motor, Nearby { cache: &mut self.cache, graph, asker })
    }

    /// The nearest solid along `reach` from `origin`.
    pub fn ray(&mut self, graph: &Graph, asker: Asker, origin: Vec3, reach: Vec3) -> Option<SolidHit> {
        self.cast(graph, asker, origin, reach, false)
    }

    /// Whether nothing but characters, and `target`'s own colliders, lies along `reach`.
    pub fn is_clear(&mut self, graph: &Graph, asker: Asker, origin: Vec3, reach: Vec3, target: Handle<Node>) -> bool {
        self.cast(graph, asker, origin, reach, true).is_none_or(|hit| graph.is_within(hit.collider, target))
    }

    fn cast(
        &mut self,
        graph: &Graph,
        asker: Asker,
        origin: Vec3,
        reach: Vec3,
        passes_characters: bool,
    ) -> Option<SolidHit> {
        let options = RayCastOptions {
            ray_origin: origin.into(),
            ray_direction: reach,
            max_len: reach.norm(),
            groups: asker.groups,
            sort_results: true,
        };
        graph.physics.cast_ray(options, &mut self.hits);
        self.hits.iter().find_map(|hit| {
            let collider = self.cache.stand_ins.resolve(hit.collider.to_base());
            let is_solid = graph.try_get_of_type::<Collider>(collider).is_ok_and(|collider| {
                !(collider.is_sensor() || passes_characters && self.cache.characters.contains(&collider.parent()))
            });
            let hit = SolidHit { collider, point: hit.position.coords, normal: hit.normal, distance: hit.toi };
            (is_solid && !graph.is_within(collider, asker.node)).then_some(hit)
        })
    }

    /// The first solid that a ball touches on its way along `reach`.
    pub fn ball(&mut self, graph: &Graph, asker: Asker, origin: Vec3, reach: Vec3, radius: f32) -> Option<SolidHit> {
        let (start, ball) = (Pose::from_translation(origin.into()), Ball::new(radius));
        let region = Aabb::from_points([origin.into(), (origin + reach).into()]).loosened(radius);
        let options = ShapeCastOptions { max_time_of_impact: 1.0, ..Default::default() };
        let mut first: Option<SolidHit> = None;
        self.cache.visit_solids(graph, asker.node, asker.groups, region, |collider, shape, pose| {
            let Ok(Some(hit)) = query::cast_shapes(pose, Vector::ZERO, shape, &start, reach.into(), &ball, options)
            else {
                return;
            };
            let distance = hit.time_of_impact * reach.norm();
            if first.is_none_or(|first| distance < first.distance) {
                let normal = (pose.rotation * hit.normal1).into();
                first = Some(SolidHit { collider, point: (*pose * hit.witness1).into(), normal, distance });
            }
        });
        first
    }

    /// Each solid within `radius` of `centre`, at its point nearest to that.
    pub fn overlap(&mut self, graph: &Graph, asker: Asker, centre: Vec3, radius: f32, mut visit: impl FnMut(SolidHit)) {
        let region = Aabb::from_half_extents(centre.into(), Vector::splat(radius));
        self.cache.visit_solids(graph, asker.node, asker.groups, region, |collider, shape, pose| {
            if let Some(nearest) = shape.project_point_with_max_dist(pose, centre.into(), true, radius) {
                let outward = centre - Vec3::from(nearest.point);
                let normal = outward.try_normalize(f32::EPSILON).unwrap_or(Vec3::y());
                visit(SolidHit { collider, point: nearest.point.into(), normal, distance: outward.norm() });
            }
        });
    }
}
