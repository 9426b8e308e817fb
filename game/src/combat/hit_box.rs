//! What a bullet or a blade meets along a ray: a collider, or a hit box.

use super::Stats;
use crate::{character::CharacterBody, prelude::*, tick, Conductor};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// No hit box is farther than this from its owner's origin, in metres.
const REACH: f32 = 4.0;

/// A place that passes damage to the nearest `Stats` above it. Put it on a bone, or on a collider.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4146")]
#[visit(optional)]
#[non_exhaustive]
pub struct HitBox {
    /// Multiplies the damage of bullets that hit here.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub multiplier: Setting<f32>,
    /// The ball round this node that counts, in metres. On a collider, 0 leaves just its shape.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub radius: Setting<f32>,
}

impl Default for HitBox {
    fn default() -> Self {
        Self { multiplier: 2.0.into(), radius: 0.15.into() }
    }
}

impl ScriptTrait for HitBox {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::start(self, ctx);
        let owner = victim_of(&ctx.scene.graph, ctx.handle);
        Conductor::of(ctx.scene).shared().hit_boxes.all.push((ctx.handle, owner));
        Ok(())
    }
}

/// Each hit box and its owner. They are not colliders, which a crowd could not afford.
#[derive(Default)]
pub(crate) struct HitBoxes {
    all: Vec<(Handle<Node>, Handle<Node>)>,
    /// Where each owner is, found at the tick's first ray. A swarm of claws casts many.
    places: Vec<Vec3>,
}

impl HitBoxes {
    pub fn begin_tick(&mut self) {
        self.places.clear();
    }

    fn near_ray(
        &mut self,
        graph: &Graph,
        from: Vec3,
        direction: Vec3,
        length: f32,
    ) -> impl Iterator<Item = (Handle<Node>, Handle<Node>)> + '_ {
        if self.places.is_empty() {
            self.all.retain(|(part, owner)| graph.is_valid_handle(*part) && graph.is_valid_handle(*owner));
            self.places.extend(self.all.iter().map(|(_, owner)| graph[*owner].global_position()));
        }
        let is_near = move |place| enter_ball(from, direction, place, REACH).is_some_and(|distance| distance <= length);
        self.all.iter().zip(&self.places).filter(move |(_, place)| is_near(**place)).map(|(pair, _)| *pair)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub victim: Handle<Node>,
    /// The node that moves with the place that was hit.
    pub part: Handle<Node>,
    pub multiplier: f32,
    pub point: Vec3,
    pub normal: Vec3,
    distance: f32,
}

fn victim_of(graph: &Graph, part: Handle<Node>) -> Handle<Node> {
    let body = || graph.try_get_node(part).map_or(Handle::NONE, |part| part.parent());
    graph.script_above::<Stats>(part).map_or_else(body, |(owner, _)| owner)
}

/// How far along a ray a ball is entered: 0 from inside it.
fn enter_ball(from: Vec3, direction: Vec3, centre: Vec3, radius: f32) -> Option<f32> {
    let along = (centre - from).dot(&direction);
    let half_chord = (radius * radius - (from + direction * along - centre).norm_squared()).sqrt();
    (along + half_chord > 0.0).then(|| (along - half_chord).max(0.0))
}

/// The first thing between two points that is no part of the ticking character.
pub(super) fn first_hit(tick: &mut Tick, from: Vec3, to: Vec3) -> Option<Hit> {
    let (graph, direction) = (&tick.scene.graph, (to - from).try_normalize(f32::EPSILON)?);
    let groups = tick.sibling::<CharacterBody>().map(CharacterBody::groups).unwrap_or_default();
    let solid = tick.shared.collision.ray(graph, tick.node, groups, from, to - from).map(|hit| {
        let collider = hit.collider.to_base();
        Hit {
            victim: victim_of(graph, collider),
            part: graph[collider].parent(),
            multiplier: graph.script::<HitBox>(collider).map_or(1.0, |hit_box| *hit_box.multiplier),
            point: hit.position.coords,
            normal: hit.normal,
            distance: hit.toi,
        }
    });

    let boxes = tick.shared.hit_boxes.near_ray(graph, from, direction, (to - from).norm());
    let ball = |(part, victim): (Handle<Node>, Handle<Node>)| {
        let owner =
            graph.try_get_node(victim).ok().filter(|owner| victim != tick.node && owner.is_globally_enabled())?;
        let hit_box = graph.script::<HitBox>(part).filter(|_| owner.try_get_script().is_none_or(Stats::is_alive))?;
        let centre = graph.world_position(part);
        let distance = enter_ball(from, direction, centre, *hit_box.radius)?;
        // A head is inside its owner's capsule, which must not shield it.
        let is_open =
            solid.map_or(distance <= (to - from).norm(), |solid| distance < solid.distance || solid.victim == victim);
        let point = from + direction * distance;
        let normal = (point - centre).try_normalize(f32::EPSILON).unwrap_or(-direction);
        is_open.then_some(Hit { victim, part, multiplier: *hit_box.multiplier, point, normal, distance })
    };
    boxes.filter_map(ball).min_by(|a, b| a.distance.total_cmp(&b.distance)).or(solid)
}
