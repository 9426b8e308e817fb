//! What a bullet, a blade or a blast meets: solid colliders and hit boxes.

use super::hit_box::{victim_of, HitBall, HitBox, HitBoxes};
use crate::{
    character::{filter_of, CharacterBody},
    collision::{Collision, SolidHit, Strike},
    prelude::*,
    support::nodes::across,
};

/// A place that a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Where to send `Damage`: the nearest node with `Stats` at or above the place, or else its body.
    pub victim: Handle<Node>,
    /// The node that moves with the place: a rigid body, a hit box, or a character whose `Impostor` stands in.
    pub part: Handle<Node>,
    /// That of the `HitBox` here, or 1.
    pub multiplier: f32,
    pub point: Vec3,
    /// Points out of the surface.
    pub normal: Vec3,
    /// How far the ray or ball went, or how far the place is from the middle of an overlap.
    pub distance: f32,
}

impl Hit {
    fn on_solid(graph: &Graph, SolidHit { collider, point, normal, distance }: SolidHit) -> Self {
        let multiplier = graph.script::<HitBox>(collider).map_or(1.0, |hit_box| *hit_box.multiplier);
        Self { victim: victim_of(graph, collider), part: graph[collider].parent(), multiplier, point, normal, distance }
    }

    /// At the place on a hit box that faces `from`.
    fn on_ball(ball: &HitBall, from: Vec3, distance: f32) -> Self {
        let normal = (from - ball.centre).try_normalize(f32::EPSILON).unwrap_or(Vec3::y());
        let point = ball.centre + (from - ball.centre).cap_magnitude(ball.radius);
        Self { victim: ball.owner, part: ball.part, multiplier: ball.multiplier, point, normal, distance }
    }
}

/// What a flying ball meets.
pub(super) struct Meeting {
    pub hit: Hit,
    /// The share of its way that is free.
    pub fraction: f32,
    /// How far the thing moves during the flight, and the velocity of a belt on it.
    pub shift: Vec3,
    pub belt: Vec3,
}

/// How far along a ray a ball is entered: 0 from inside it.
fn enter_ball(from: Vec3, direction: Vec3, centre: Vec3, radius: f32) -> Option<f32> {
    let along = (centre - from).dot(&direction);
    let half_chord = (radius * radius - (from + direction * along - centre).norm_squared()).sqrt();
    (along + half_chord > 0.0).then(|| (along - half_chord).max(0.0))
}

/// Queries pass through sensors and the running script's own node, and obey the collision groups of its `CharacterBody`.
impl Tick<'_> {
    /// The first thing between two points.
    pub fn cast_ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.cast_ball(from, to, 0.0)
    }

    /// The first thing that a ball touches on its way between two points.
    pub fn cast_ball(&mut self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit> {
        if !((to - from).norm() + radius).is_finite() {
            return None;
        }
        self.as_seen(from, to, radius, |tick| {
            let solid = tick.cast_at_solids(from, to, radius);
            tick.cast_at_hit_boxes(from, to, radius, solid).or(solid)
        })
    }

    /// As `cast_ball`, leaving out hit boxes that are no colliders.
    pub(super) fn cast_at_solids(&mut self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit> {
        let (graph, reach) = (&self.scene.graph, to - from);
        reach.try_normalize(f32::EPSILON)?;
        let (collision, filter) = (self.store.get_mut::<Collision>(), filter_of(graph, self.node));
        let solid = if radius > 0.0 {
            collision.ball(graph, filter, from, reach, radius)
        } else {
            collision.ray(graph, filter, from, reach)
        };
        solid.map(|hit| Hit::on_solid(graph, hit))
    }

    /// The first hit box between two points that `solid` does not shield.
    fn cast_at_hit_boxes(&mut self, from: Vec3, to: Vec3, radius: f32, solid: Option<Hit>) -> Option<Hit> {
        let (node, length, direction) = (self.node, (to - from).norm(), (to - from).try_normalize(f32::EPSILON)?);
        let meet = |ball: HitBall| {
            let distance = enter_ball(from, direction, ball.centre, ball.radius + radius.max(0.0))?;
            // A head is inside its owner's capsule, which must not shield it.
            let is_open = solid.is_none_or(|solid| distance < solid.distance || solid.victim == ball.owner);
            (is_open && distance <= length).then(|| Hit::on_ball(&ball, from + direction * distance, distance))
        };
        let boxes = self.store.get_mut::<HitBoxes>().near(&self.scene.graph, from, to, radius, |owner| owner != node);
        let mut hits: Vec<_> = boxes.filter_map(meet).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits.into_iter().find(|hit| !self.pokes_through_wall(hit))
    }

    /// A clip may put a head through a thin wall. What comes out beyond is no part of the character.
    fn pokes_through_wall(&mut self, hit: &Hit) -> bool {
        let inside = self.scene.graph.script(hit.victim).map(|body: &CharacterBody| body.nearest_on_axis(hit.point));
        inside.is_some_and(|inside| !self.has_line_of_sight(inside, hit.point, hit.victim))
    }

    /// The first thing that a ball meets as it moves during the last `share` of this tick.
    /// Hit boxes are taken to move by `carried`.
    pub(super) fn fly_ball(
        &mut self,
        (from, motion): (Vec3, Vec3),
        radius: f32,
        share: f32,
        carried: Vec3,
    ) -> Option<Meeting> {
        let (graph, length) = (&self.scene.graph, (motion - carried).norm());
        let collision = self.store.get_mut::<Collision>();
        let strike = collision.fly(graph, filter_of(graph, self.node), (from, motion), radius, share);
        let solid = strike.map(|Strike { hit, fraction, shift }| Meeting {
            hit: Hit { distance: fraction * length, ..Hit::on_solid(graph, hit) },
            fraction,
            shift,
            belt: collision.floors().traction(graph, hit.collider).map_or(Vec3::zeros(), |it| across(it.1, hit.normal)),
        });
        let hit_box = self.cast_at_hit_boxes(from + carried, from + motion, radius, solid.as_ref().map(|it| it.hit));
        hit_box
            .map(|hit| Meeting { hit, fraction: hit.distance / length, shift: carried, belt: Vec3::zeros() })
            .or(solid)
    }

    /// Whether nothing stands between two points but characters, and `target` itself, which may be none.
    pub fn has_line_of_sight(&mut self, from: Vec3, to: Vec3, target: Handle<Node>) -> bool {
        let graph = &self.scene.graph;
        (to - from).norm() < f32::EPSILON
            || (to - from).norm().is_finite()
                && self.store.get_mut::<Collision>().is_clear(
                    graph,
                    filter_of(graph, self.node),
                    from,
                    to - from,
                    target,
                )
    }

    /// Each victim within `radius` of a point, once, at its nearest place. The nearest comes first.
    pub fn overlap_ball(&mut self, centre: Vec3, radius: f32) -> Vec<Hit> {
        self.as_seen(centre, centre, radius, |tick| tick.overlap(centre, radius, &[]))
    }

    /// As `overlap_ball`, leaving out the hit boxes of some owners, which are in the order of their handles.
    pub(super) fn overlap(&mut self, centre: Vec3, radius: f32, spared: &[Handle<Node>]) -> Vec<Hit> {
        let (graph, node, mut hits) = (&self.scene.graph, self.node, Vec::new());
        if !(radius >= 0.0 && (centre.norm() + radius).is_finite()) {
            return hits;
        }
        self.store
            .get_mut::<Collision>()
            .overlap(graph, filter_of(graph, node), centre, radius, |hit| hits.push(Hit::on_solid(graph, hit)));
        let meet = |ball: HitBall| {
            let distance = (ball.centre.metric_distance(&centre) - ball.radius).max(0.0);
            (distance <= radius).then(|| Hit::on_ball(&ball, centre, distance))
        };
        let is_wanted = |owner: Handle<Node>| {
            let place = spared.binary_search_by_key(&owner.index(), |it| it.index());
            owner != node && place.map_or(true, |place| spared[place] != owner)
        };
        let boxes: Vec<_> =
            self.store.get_mut::<HitBoxes>().near(graph, centre, centre, radius, is_wanted).filter_map(meet).collect();
        hits.extend(boxes.into_iter().filter(|hit| !self.pokes_through_wall(hit)));
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let mut victims = fyrox::fxhash::FxHashSet::default();
        hits.retain(|hit| victims.insert(hit.victim));
        hits
    }
}
