//! Finding a free place for a body that spawns or is sent somewhere.

use super::CharacterBody;
use crate::{
    collision::{Collision, QueryFilter},
    prelude::*,
    support::nodes::yaw_rotation,
};
use fyrox::scene::rigidbody::RigidBody;
use surefoot_motor::Settings;

/// Places are tried on this many rings, a body's width and this many metres apart.
const RINGS: u32 = 6;
const GAP: f32 = 0.05;
const SPOKES_A_RING: u32 = 16;
/// How far down a floor is looked for, in metres, and how many of the body's heights down it is no long fall.
const DEEPEST: f32 = 50.0;
const SHORT_FALL: f32 = 2.0;
/// The floor of a place may be lower than that of the one asked for by a step, and this share of the way between them.
const GRADIENT: f32 = 0.5;

struct Search<'a> {
    graph: &'a Graph,
    collision: &'a mut Collision,
    filter: QueryFilter,
    capsule: Settings,
    up: Vec3,
}

impl Search<'_> {
    fn fits(&mut self, feet: Vec3, capsule: Settings, meets_only_characters: bool) -> bool {
        let (motor, mut nearby) =
            self.collision.around(self.graph, QueryFilter { meets_only_characters, ..self.filter });
        motor.fits(feet.into(), &capsule, &mut nearby)
    }

    /// How far the feet would fall from a place to walkable ground. It is negative if that is above them.
    fn drop_from(&mut self, feet: Vec3) -> Option<f32> {
        let Settings { radius, height, slope_limit, .. } = self.capsule;
        let floor =
            self.collision.level_ray(self.graph, self.filter, feet + self.up * height / 2.0, -self.up * DEEPEST)?;
        let flatness = floor.normal.dot(&self.up);
        (flatness >= slope_limit.to_radians().cos())
            .then(|| floor.distance - height / 2.0 - radius * (1.0 / flatness - 1.0))
    }

    /// The lowest free place over the heads of those who have taken a place, and under any roof.
    fn above(&mut self, feet: Vec3) -> Option<Vec3> {
        let (up, Settings { radius, height, .. }) = (self.up, self.capsule);
        let roof = self.collision.level_ray(self.graph, self.filter, feet + up * radius, up * RINGS as f32 * height);
        let room = roof.map_or(RINGS as f32 * height, |roof| roof.distance);
        let lifts = (1..).map(|step| step as f32 * radius / 2.0).take_while(|lift| *lift < room);
        lifts.map(|lift| feet + up * lift).find(|feet| self.fits(*feet, self.capsule, false))
    }

    /// A floor may come a little way above the feet, as the motor lifts them out of that.
    fn is_clear_of_level(&mut self, feet: Vec3) -> bool {
        let lift = self.capsule.step_offset.min(self.capsule.height - 2.0 * self.capsule.radius);
        self.fits(feet + self.up * lift, Settings { height: self.capsule.height - lift, ..self.capsule }, false)
    }
}

impl CharacterBody {
    /// How fast a deck would carry it from where its feet are.
    pub(super) fn velocity_on(&self, graph: &Graph, deck: &RigidBody) -> Vec3 {
        deck.lin_vel() + deck.ang_vel().cross(&(self.feet() - graph.world_position(deck.handle())))
    }

    /// One that has just been put on or over a deck is at rest as the deck sees it.
    pub(super) fn join_deck(&mut self, tick: &mut Tick) {
        let (graph, reach) = (&tick.scene.graph, -self.up() * SHORT_FALL * *self.height);
        let floor = tick.store.get_mut::<Collision>().level_ray(graph, self.filter(tick.node), self.middle(), reach);
        let deck = floor.and_then(|it| graph.try_get_of_type::<RigidBody>(graph[it.collider].parent()).ok());
        let Some(deck) = deck else { return };
        let velocity = self.velocity_on(graph, deck);
        (self.memory.inherited, self.memory.ground_velocity) = (self.in_frame(velocity), velocity);
    }

    /// From the nearest outward, beginning at its side, and then between the rings. A side view keeps to its line.
    fn ways_aside(&self, capsule: Settings) -> impl Iterator<Item = Vec3> {
        let (frame, yaw) = (self.frame(), if capsule.lock_z { 0.0 } else { self.yaw() });
        let rings = [0.0, 0.5, 0.25, 0.75].into_iter().flat_map(|inward| (1..=RINGS).map(move |ring| (ring, inward)));
        rings.flat_map(move |(ring, inward)| {
            let spokes = if capsule.lock_z { 2 } else { SPOKES_A_RING * ring };
            let way = Vec3::x() * (ring as f32 - inward) * (2.0 * capsule.radius + GAP);
            (0..spokes).map(move |spoke| frame * yaw_rotation(yaw + 360.0 * spoke as f32 / spokes as f32) * way)
        })
    }

    /// Where to put the feet: at `asked` if no character is there, and else at the nearest free place with a floor
    /// that is not beyond a wall, or failing that over their heads.
    /// If `is_picky`, `asked` must be clear of all else and have a floor too.
    pub(super) fn find_room(&self, tick: &mut Tick, asked: Vec3, is_picky: bool) -> Vec3 {
        let (graph, capsule, up) = (&tick.scene.graph, self.capsule(self.memory.orders.low), self.up());
        let filter = QueryFilter { groups: self.groups_in(graph), ..self.filter(tick.node) };
        let mut search = Search { graph, collision: tick.store.get_mut(), filter, capsule, up };
        let is_free = search.fits(asked, capsule, true);
        if is_free && (!is_picky || search.is_clear_of_level(asked) && search.drop_from(asked).is_some()) {
            return asked;
        }
        let fall = search.drop_from(asked).filter(|fall| *fall < SHORT_FALL * capsule.height);
        let (mut in_the_air, middle) = (None, asked + up * capsule.height / 2.0);
        // What covers the place, as a crate may, is no wall to stay within.
        let cover = search.collision.level_ray(graph, filter, middle, up * GAP).filter(|hit| hit.distance == 0.0);
        let seer = QueryFilter { node: cover.map_or(filter.node, |hit| hit.collider), ..filter };
        for way in self.ways_aside(capsule) {
            if search.collision.level_ray(graph, seer, middle, way).is_some() {
                continue;
            }
            let longest = fall.unwrap_or(0.0) + capsule.step_offset + way.norm() * GRADIENT;
            let drop = search.drop_from(asked + way).filter(|drop| *drop <= longest);
            let feet = asked + way - up * drop.filter(|drop| *drop < capsule.step_offset).unwrap_or(0.0);
            if (drop.is_some() || in_the_air.is_none()) && search.fits(feet, capsule, false) {
                if drop.is_some() {
                    return feet;
                }
                in_the_air = Some(feet);
            }
        }
        // Those that start in the air or in deep water may as well be side by side there.
        let beside = in_the_air.filter(|_| !is_free && fall.is_none());
        beside.or_else(|| search.above(asked).filter(|_| !is_free)).unwrap_or(asked)
    }
}
