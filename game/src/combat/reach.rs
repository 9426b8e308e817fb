//! What an arm and a blade can get at.

use crate::{character::CharacterBody, prelude::*, support::nodes::across};

/// A blow must have a clear line from one of these shares of the attacker's height: its chest, or its raised arm.
const LEVELS: [f32; 2] = [0.7, 0.95];
/// The line to a victim goes this many metres past its surface, so that it is sure to meet it.
const BITE: f32 = 0.02;

/// An arm reaches this share of the attacker's height from its middle, and at least this many radii.
const ARM_LENGTH: f32 = 0.4;
const LEAST_ARM_LENGTH: f32 = 1.5;

/// The space round a body that its blows reach into.
pub(super) struct Reach {
    pub middle: Vec3,
    /// Whether this tick's moves are still to come, so that riders count as carried already.
    is_early: bool,
    up: Vec3,
    height: f32,
    /// Level, from the middle.
    distance: f32,
}

impl Reach {
    /// How far from its middle a body of some size holds a weapon's grip.
    pub fn arm(height: f32, radius: f32) -> f32 {
        (height * ARM_LENGTH).max(radius * LEAST_ARM_LENGTH)
    }

    pub fn of(body: &CharacterBody, distance: f32, is_early: bool) -> Self {
        let middle = if is_early { body.middle() + body.carried() } else { body.middle() };
        Self { middle, is_early, up: body.up(), height: body.current_height(), distance }
    }

    /// That of the ball round `middle` that holds it all.
    pub fn radius(&self) -> f32 {
        self.distance.hypot(self.height / 2.0)
    }

    /// What is straight below or above is hit only if it is a character, as on a ladder.
    fn contains(&self, point: Vec3, is_character: bool) -> bool {
        let (way, min_distance) = (point - self.middle, if is_character { 0.0 } else { BITE });
        way.norm() <= self.radius() && (min_distance..=self.distance).contains(&across(way, self.up).norm())
    }

    /// Where a blow would land on a victim, given its nearest point and the normal there, if those are known.
    /// A character whose nearest point is behind cover may yet be hit higher up.
    pub fn point_on(&self, tick: &mut Tick, victim: Handle<Node>, nearest: Option<(Vec3, Vec3)>) -> Option<Vec3> {
        let origins = LEVELS.map(|level| self.middle + self.up * self.height * (level - 0.5));
        let on_capsule = |from: Vec3| {
            let body = tick.scene.graph.script::<CharacterBody>(victim)?;
            let carried = if self.is_early { body.carried() } else { Vec3::zeros() };
            let inside = body.nearest_on_axis(from - carried) + carried;
            let normal = (from - inside).try_normalize(f32::EPSILON)?;
            Some((inside + normal * *body.radius, normal))
        };
        let spots = [nearest, on_capsule(self.middle), on_capsule(origins[0]), on_capsule(origins[1])];
        let is_character = spots[1].is_some();
        let mut is_open = |(point, normal): &(Vec3, Vec3)| {
            let is_clear = |origin: &Vec3| {
                tick.cast_at_solids(*origin, point - normal * BITE, 0.0).is_none_or(|it| it.victim == victim)
            };
            self.contains(*point, is_character) && origins.iter().any(is_clear)
        };
        spots.into_iter().flatten().find(|spot| is_open(spot)).map(|(point, _)| point)
    }
}
