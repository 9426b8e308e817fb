//! Rays, ball casts and overlaps against the scene's solid colliders. Sensors are passed through.

use super::{
    cache::{Cache, Nearby, QueryFilter, Solid},
    characters::Characters,
    floors::Floors,
    joints::Joints,
    placement::SCALE_CURE,
    replica::Phase,
};
use crate::prelude::*;
use fyrox::scene::{
    collider::Collider,
    graph::physics::{Intersection, RayCastOptions},
    rigidbody::RigidBody,
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Vector},
    query::{self, Ray, ShapeCastOptions},
    shape::Ball,
};
use surefoot_motor::{Kind, Motor};

/// What flies looks this many metres beyond its way, so that it knows in the next tick how things there have moved.
const FORESIGHT: f32 = 1.5;
/// What has gone farther than this many metres in a tick was teleported.
const TELEPORTED: f32 = 5.0;
/// A cast's distance is put right by at most this many metres.
const ROUGH: f32 = 0.02;
/// A shape's outline is taken this share of the way out from its middle.
const OUTLINE: f32 = 0.9;
/// The engine's, for a collider that gives none.
const USUAL_DENSITY: f32 = 1.0;

#[derive(Clone, Copy)]
pub(crate) struct SolidHit {
    pub collider: Handle<Node>,
    pub point: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

impl Solid<'_> {
    /// A body may stand with its eyes or its gun in a one-way floor, so what starts in one leaves it freely.
    fn lets_out(&self, origin: Vec3) -> bool {
        self.is_one_way && self.shape.contains_point(&self.pose, origin.into())
    }

    fn cast_ray(&self, origin: Vec3, reach: Vec3) -> Option<SolidHit> {
        let ray = Ray::new(origin.into(), reach.into());
        let hit = self.shape.cast_ray_and_get_normal(&self.pose, &ray, 1.0, true).filter(|_| !self.lets_out(origin))?;
        let way = reach * hit.time_of_impact;
        Some(SolidHit { collider: self.collider, point: origin + way, normal: hit.normal.into(), distance: way.norm() })
    }

    fn cast_ball(&self, origin: Vec3, reach: Vec3, radius: f32) -> Option<SolidHit> {
        let (start, ball) = (Pose::from_translation(origin.into()), Ball::new(radius));
        let options = ShapeCastOptions { max_time_of_impact: 1.0, ..Default::default() };
        let hit =
            query::cast_shapes(&self.pose, Vector::ZERO, self.shape, &start, reach.into(), &ball, options).ok()?;
        let hit = hit.filter(|_| !self.lets_out(origin))?;
        // The cast is millimetres out on a large face, which a bounce would magnify.
        let centre = Vector::from(origin + reach * hit.time_of_impact);
        let outward = centre - self.shape.project_point(&self.pose, centre, true).point;
        let normal = Vec3::from(outward.try_normalize().unwrap_or(self.pose.rotation * hit.normal1));
        let closing = Some(-normal.dot(&reach) / reach.norm()).filter(|it| *it > 0.0 && hit.time_of_impact > 0.0);
        let error = closing.map_or(0.0, |closing| ((outward.length() - radius) / closing).clamp(-ROUGH, ROUGH));
        let distance = (hit.time_of_impact * reach.norm() + error).clamp(0.0, reach.norm());
        Some(SolidHit { collider: self.collider, point: (self.pose * hit.witness1).into(), normal, distance })
    }

    /// How far it would have taken a point along with it in this tick.
    fn shift_at(&self, point: Vec3) -> Vec3 {
        if self.pose == self.previous_pose {
            return Vec3::zeros();
        }
        let turn = self.pose.rotation * self.previous_pose.rotation.inverse();
        let arm = Vector::from(point) - self.previous_pose.translation;
        let shift = Vec3::from(self.pose.translation - self.previous_pose.translation + (turn * arm - arm));
        if shift.norm() < TELEPORTED {
            shift
        } else {
            Vec3::zeros()
        }
    }
}

fn keep_nearest(nearest: &mut Option<SolidHit>, hit: Option<SolidHit>) {
    *nearest = hit.filter(|hit| nearest.is_none_or(|nearest| hit.distance < nearest.distance)).or(*nearest);
}

/// Where a ball in flight meets a solid that may itself be moving.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    pub hit: SolidHit,
    /// The share of the flight that is free.
    pub fraction: f32,
    /// How far the solid moves in the time of the flight.
    pub shift: Vec3,
}

/// The scene's colliders as the kit meets them.
#[derive(Default)]
pub(crate) struct Collision {
    motor: Motor,
    pub(super) cache: Cache,
    hits: Vec<Intersection>,
    updates: u32,
}

impl SceneState for Collision {
    const SYSTEMS: &'static [System] = &[
        (Stage::Prepare, |tick| tick.store.get_mut::<Self>().cache.floors.clear()),
        (Stage::Body, |tick| {
            let cache = &mut tick.store.get_mut::<Self>().cache;
            cache.begin_moves(&mut tick.scene.graph, tick.physics_dt);
            for collider in cache.scaled.drain(..) {
                tick.flow.faults.report(&tick.scene.graph, collider, "Collider.scale", SCALE_CURE);
            }
        }),
        (Stage::Rules, |tick| {
            let cache = &mut tick.store.get_mut::<Self>().cache;
            cache.phase = Phase::Looking;
            cache.spinners.predict(&tick.scene.graph, tick.physics_dt);
        }),
    ];

    const SAVED_AS: Option<&'static str> = Some("surefoot.collision");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.cache.visit_saved(visitor)
    }

    fn update(&mut self, ctx: &mut ScriptContext) {
        self.cache.spinners.mend(&mut ctx.scene.graph);
        self.cache.animated.mend(&mut ctx.scene.graph);
        // What is slow is done while the engine is still making the colliders, so that play has no hitch.
        self.updates = self.updates.saturating_add(1);
        if self.updates <= 2 {
            self.cache.prepare(&mut ctx.scene.graph);
            self.cache.spinners.predict(&ctx.scene.graph, 0.0);
        }
    }
}

impl Collision {
    pub fn characters(&mut self) -> &mut Characters {
        &mut self.cache.characters
    }

    pub fn is_character(&self, body: Handle<Node>) -> bool {
        self.cache.characters.contains(body)
    }

    /// How far a character's deck will carry it, if it has yet to move in this tick.
    pub fn pending_ride(&self, body: Handle<Node>) -> Vec3 {
        self.cache.characters.pending_ride(body, self.cache.phase.is_moving())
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

    /// Runs queries as if in the next tick's moves, which they leave no mark on. Decks stay where they are, so
    /// characters are seen as from one that would have gone by `deck_shift`.
    pub fn try_out<R>(&mut self, deck_shift: Vec3, work: impl FnOnce(&mut Self) -> R) -> R {
        let phase = std::mem::replace(&mut self.cache.phase, Phase::Trying);
        self.cache.characters.held_back = deck_shift;
        let result = work(self);
        (self.cache.phase, self.cache.characters.held_back) = (phase, Vec3::zeros());
        result
    }

    /// A rigid body's whole mass. The engine's `mass` is only what is added to that of its colliders.
    pub fn mass(&mut self, graph: &Graph, body: Handle<Node>) -> f32 {
        let Ok(body) = graph.try_get_of_type::<RigidBody>(body) else { return 0.0 };
        let colliders = body.children().iter().filter_map(|child| graph[*child].cast::<Collider>());
        let mass = |it: &Collider| {
            it.density().unwrap_or(USUAL_DENSITY) * self.cache.refresh(graph, it, Kind::Dynamic).volume()
        };
        body.mass() + colliders.filter(|it| it.is_globally_enabled()).map(mass).sum::<f32>()
    }

    /// A rigid body's velocity, in the tick that is being played or replayed.
    pub fn velocity(&self, graph: &Graph, body: Handle<Node>) -> Vec3 {
        let now = || graph.try_get_of_type::<RigidBody>(body).map_or(Vec3::zeros(), RigidBody::lin_vel);
        self.cache.past.as_ref().and_then(|past| past.velocity(body)).unwrap_or_else(now)
    }

    /// The characters and the dynamic bodies that have a collider in a sensor.
    pub fn bodies_in(&mut self, graph: &Graph, sensor: &Collider, mut visit: impl FnMut(Handle<Node>)) {
        let replica = self.cache.refresh(graph, sensor, Kind::Trigger);
        let (Some((own, _)), pose) = (replica.shape.clone(), replica.pose) else { return };
        let filter = QueryFilter { node: sensor.parent(), groups: sensor.collision_groups(), ..Default::default() };
        self.cache.visit_solids(graph, filter, own.compute_aabb(&pose), Vec3::zeros(), |solid| {
            let is_loose = matches!(solid.kind, Kind::Character | Kind::Dynamic);
            if is_loose && query::intersection_test(&pose, &*own, &solid.pose, solid.shape) == Ok(true) {
                visit(graph[solid.collider].parent());
            }
        });
    }

    /// The dynamic bodies that may be within `radius` of a point, in no order.
    pub fn loose_bodies(&self, graph: &Graph, filter: QueryFilter, centre: Vec3, radius: f32) -> Vec<Handle<Node>> {
        self.cache.loose_bodies(graph, &filter, Aabb::from_half_extents(centre.into(), Vector::splat(radius)))
    }

    /// The centre and the radius of a ball round a body's solid colliders. None if it has none.
    pub fn bounding_ball(&mut self, graph: &Graph, body: Handle<Node>) -> Option<(Vec3, f32)> {
        let colliders = graph.try_get_node(body).ok()?.children().iter().filter_map(|it| graph[*it].cast::<Collider>());
        let ball = |collider| {
            let replica = self.cache.refresh(graph, collider, Kind::Dynamic);
            Some(replica.shape.as_ref()?.0.compute_bounding_sphere(&replica.pose))
        };
        let whole = colliders.filter(|collider| !collider.is_sensor()).filter_map(ball).reduce(|a, b| a.merged(&b))?;
        Some((whole.center.into(), whole.radius))
    }

    pub fn around<'a>(&'a mut self, graph: &'a Graph, filter: QueryFilter) -> (&'a mut Motor, Nearby<'a>) {
        (&mut self.motor, Nearby { cache: &mut self.cache, graph, filter })
    }

    /// The nearest solid along `reach` from `origin`.
    pub fn ray(&mut self, graph: &Graph, filter: QueryFilter, origin: Vec3, reach: Vec3) -> Option<SolidHit> {
        let mut nearest = self.level_ray(graph, filter, origin, reach);
        // The engine has characters where they were before this tick's move.
        let (filter, start) =
            (QueryFilter { meets_only_characters: true, ..filter }, Aabb::from_points([origin.into()]));
        let open = nearest.map_or(reach, |hit| reach.cap_magnitude(hit.distance));
        self.cache
            .visit_solids(graph, filter, start, open, |it| keep_nearest(&mut nearest, it.cast_ray(origin, reach)));
        nearest
    }

    /// Whether nothing but characters, and `target`'s own colliders, lies along `reach`.
    pub fn is_clear(
        &mut self,
        graph: &Graph,
        filter: QueryFilter,
        origin: Vec3,
        reach: Vec3,
        target: Handle<Node>,
    ) -> bool {
        self.level_ray(graph, filter, origin, reach).is_none_or(|hit| graph.is_within(hit.collider, target))
    }

    /// As `ray`, but it passes through characters.
    pub fn level_ray(&mut self, graph: &Graph, filter: QueryFilter, origin: Vec3, reach: Vec3) -> Option<SolidHit> {
        let options = RayCastOptions {
            ray_origin: origin.into(),
            ray_direction: reach,
            max_len: reach.norm(),
            groups: filter.groups,
            sort_results: true,
        };
        graph.physics.cast_ray(options, &mut self.hits);
        let mut nearest = self.hits.iter().find_map(|hit| {
            let collider = self.cache.stand_ins.resolve(hit.collider.to_base());
            let is_solid = graph
                .try_get_of_type::<Collider>(collider)
                .is_ok_and(|collider| !collider.is_sensor() && !self.cache.characters.contains(collider.parent()));
            let hit = SolidHit { collider, point: hit.position.coords, normal: hit.normal, distance: hit.toi };
            let is_left = hit.distance == 0.0 && self.cache.floors.is_one_way(graph, collider);
            let is_there = || !self.cache.is_misleading(graph, collider);
            (is_solid && !is_left && !graph.is_within(collider, filter.node) && is_there()).then_some(hit)
        });
        keep_nearest(&mut nearest, self.displaced_ray(graph, filter, origin, reach));
        nearest
    }

    /// In a replay, meets what has moved since, where the engine had it then.
    fn displaced_ray(&mut self, graph: &Graph, filter: QueryFilter, origin: Vec3, reach: Vec3) -> Option<SolidHit> {
        let past = self.cache.past.clone().filter(|_| !self.cache.displaced.is_empty())?;
        let (displaced, mut nearest) = (std::mem::take(&mut self.cache.displaced), None);
        self.cache.visit_solids(graph, filter, Aabb::from_points([origin.into()]), reach, |solid| {
            if solid.kind != Kind::Character && displaced.contains(&solid.collider) {
                let is_driven = past.body(graph[solid.collider].parent()).is_some_and(|body| body.is_driven);
                let late = past.previous_pose(solid.collider).filter(|_| !is_driven);
                keep_nearest(&mut nearest, Solid { pose: late.unwrap_or(solid.pose), ..solid }.cast_ray(origin, reach));
            }
        });
        self.cache.displaced = displaced;
        nearest
    }

    /// The first solid that a ball touches on its way along `reach`.
    pub fn ball(
        &mut self,
        graph: &Graph,
        filter: QueryFilter,
        origin: Vec3,
        reach: Vec3,
        radius: f32,
    ) -> Option<SolidHit> {
        let (start, mut nearest) = (Aabb::from_half_extents(origin.into(), Vector::splat(radius)), None);
        self.cache.visit_solids(graph, filter, start, reach, |it| {
            keep_nearest(&mut nearest, it.cast_ball(origin, reach, radius))
        });
        nearest
    }

    /// The first solid that a ball runs into, or that runs into it, as it moves during the last `share` of this tick.
    pub fn fly(
        &mut self,
        graph: &Graph,
        filter: QueryFilter,
        (origin, motion): (Vec3, Vec3),
        radius: f32,
        share: f32,
    ) -> Option<Strike> {
        let start = Aabb::from_half_extents(origin.into(), Vector::splat(radius + FORESIGHT));
        let mut first: Option<Strike> = None;
        self.cache.visit_solids(graph, filter, start, motion, |solid| {
            // The solid is at its new place already, so the flight is taken as the solid saw it.
            let shift = solid.shift_at(origin) * share;
            let (origin, reach) = (origin + shift, motion - shift);
            if reach.norm() <= f32::EPSILON {
                return;
            }
            let touch = (radius > 0.0).then(|| solid.cast_ball(origin, reach, radius)).flatten();
            // A ball that is leaving one face of a mesh sees nothing beyond it.
            let hit = touch.filter(|hit| hit.normal.dot(&reach) < 0.0).or_else(|| solid.cast_ray(origin, reach));
            let strike = hit.map(|hit| Strike { hit, fraction: hit.distance / reach.norm(), shift });
            first = strike.filter(|it| first.is_none_or(|first| it.fraction < first.fraction)).or(first);
        });
        first
    }

    /// Each solid within `radius` of `centre`, at its point nearest to that.
    pub fn overlap(
        &mut self,
        graph: &Graph,
        filter: QueryFilter,
        centre: Vec3,
        radius: f32,
        mut visit: impl FnMut(SolidHit),
    ) {
        let region = Aabb::from_half_extents(centre.into(), Vector::splat(radius));
        self.cache.visit_solids(graph, filter, region, Vec3::zeros(), |Solid { collider, shape, pose, .. }| {
            if let Some(nearest) = shape.project_point_with_max_dist(&pose, centre.into(), true, radius) {
                let outward = centre - Vec3::from(nearest.point);
                let normal = outward.try_normalize(f32::EPSILON).unwrap_or(Vec3::y());
                visit(SolidHit { collider, point: nearest.point.into(), normal, distance: outward.norm() });
            }
        });
    }

    /// Points all over the solid colliders at and under a node: their middles, sides, edges and corners.
    pub fn outline(&mut self, graph: &Graph, node: Handle<Node>) -> Vec<Vec3> {
        let mut points = Vec::new();
        for collider in graph.traverse_iter(node).filter_map(|(_, node)| node.cast::<Collider>()) {
            let kind = if self.is_character(collider.parent()) { Kind::Character } else { Kind::Dynamic };
            let replica = self.cache.refresh(graph, collider, kind);
            let is_solid = collider.is_globally_enabled() && !collider.is_sensor();
            let Some((shape, _)) = replica.shape.as_ref().filter(|_| is_solid) else { continue };
            let bounds = shape.compute_local_aabb();
            for index in 0..27 {
                let side = Vector::from([index % 3, index / 3 % 3, index / 9].map(|it| it as f32 - 1.0));
                let point = shape.project_local_point(bounds.center() + bounds.half_extents() * side * OUTLINE, true);
                points.push((replica.pose * point.point).into());
            }
        }
        points
    }
}

impl Tick<'_> {
    /// Wakes a rigid body and gives it a force or an impulse, by the outbox.
    pub fn push_body(&self, body: Handle<Node>, push: impl FnOnce(&mut RigidBody) + Send + 'static) {
        self.defer(move |tick| {
            if let Ok(body) = tick.scene.graph.try_get_mut_of_type::<RigidBody>(body) {
                body.wake_up();
                push(body);
            }
        });
    }
}
