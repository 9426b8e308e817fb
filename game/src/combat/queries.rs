//! What a bullet, a blade or a blast meets: solid colliders and hit boxes.

use super::hit_box::{victim_of, Ball, HitBox, HitBoxes};
use crate::{
    character::asker_of,
    collision::{Collision, SolidHit},
    prelude::*,
};

/// A place that a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Where to send `Damage`: the nearest node with `Stats` at or above the place, or else its body.
    pub victim: Handle<Node>,
    /// The node that moves with the place: a rigid body, a hit box, or the visual of an `Impostor` that stands in.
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
    fn on_ball(ball: &Ball, from: Vec3, distance: f32) -> Self {
        let normal = (from - ball.centre).try_normalize(f32::EPSILON).unwrap_or(Vec3::y());
        let point = ball.centre + (from - ball.centre).cap_magnitude(ball.radius);
        Self { victim: ball.owner, part: ball.part, multiplier: ball.multiplier, point, normal, distance }
    }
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
        let (graph, reach, node) = (&self.scene.graph, to - from, self.node);
        let direction = reach.try_normalize(f32::EPSILON).filter(|_| (reach.norm() + radius).is_finite())?;
        let (collision, asker) = (self.store.get_mut::<Collision>(), asker_of(graph, node));
        let solid = if radius > 0.0 {
            collision.ball(graph, asker, from, reach, radius)
        } else {
            collision.ray(graph, asker, from, reach)
        };
        let solid = solid.map(|hit| Hit::on_solid(graph, hit));
        let meet = |ball: Ball| {
            let distance = enter_ball(from, direction, ball.centre, ball.radius + radius.max(0.0))?;
            // A head is inside its owner's capsule, which must not shield it.
            let is_open = solid.is_none_or(|solid| distance < solid.distance || solid.victim == ball.owner);
            (is_open && distance <= reach.norm() && ball.owner != node)
                .then(|| Hit::on_ball(&ball, from + direction * distance, distance))
        };
        let boxes = self.store.get_mut::<HitBoxes>().near(graph, from, to, radius);
        boxes.filter_map(meet).min_by(|a, b| a.distance.total_cmp(&b.distance)).or(solid)
    }

    /// Whether nothing stands between two points but characters, and `target` itself, which may be none.
    pub fn has_line_of_sight(&mut self, from: Vec3, to: Vec3, target: Handle<Node>) -> bool {
        let graph = &self.scene.graph;
        (to - from).norm() < f32::EPSILON
            || (to - from).norm().is_finite()
                && self.store.get_mut::<Collision>().is_clear(
                    graph,
                    asker_of(graph, self.node),
                    from,
                    to - from,
                    target,
                )
    }

    /// Each victim within `radius` of a point, once, at its nearest place. The nearest comes first.
    pub fn overlap_ball(&mut self, centre: Vec3, radius: f32) -> Vec<Hit> {
        let (graph, node, mut hits) = (&self.scene.graph, self.node, Vec::new());
        if !(radius >= 0.0 && (centre.norm() + radius).is_finite()) {
            return hits;
        }
        self.store
            .get_mut::<Collision>()
            .overlap(graph, asker_of(graph, node), centre, radius, |hit| hits.push(Hit::on_solid(graph, hit)));
        hits.extend(self.store.get_mut::<HitBoxes>().near(graph, centre, centre, radius).filter_map(|ball| {
            let distance = (ball.centre.metric_distance(&centre) - ball.radius).max(0.0);
            (distance <= radius && ball.owner != node).then(|| Hit::on_ball(&ball, centre, distance))
        }));
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let mut victims = fyrox::fxhash::FxHashSet::default();
        hits.retain(|hit| victims.insert(hit.victim));
        hits
    }
}
