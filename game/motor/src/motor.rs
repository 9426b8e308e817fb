//! The entry points, which check their input and hand over to the stages.

use crate::geometry::{space::Space, Capsule};
use crate::scene::{Hit, Owner, Scene, Store};
use crate::stages::{body::Body, carry::Ride, likely_region, Move, Scratch};
use crate::{Contact, Impact, Kind, ObstacleId, Outcome, Settings, State, Surroundings};
use parry3d::glamx::Vec3A;
use parry3d::math::{Rotation, Vector};

/// Greater speeds, ticks and sweeps are cut to these, which keeps every product finite.
const MAX_SPEED: f32 = 1e4;
const MAX_TICK: f32 = 10.0;
const MAX_SWEEP: f32 = 1e4;
const MAX_CAST: f32 = 100.0;
/// How far a swept capsule may graze a surface without hitting it.
const CAST_SLACK: f32 = 0.002;
/// How far into something a capsule may reach and still fit.
const SNUG: f32 = 0.005;
/// How far a swept ball may graze a surface without hitting it.
const BALL_SLACK: f32 = 1e-4;
const MIN_BALL_RADIUS: f32 = 1e-3;
/// A ball is swept this far at a time, so that a long diagonal does not gather a whole level.
const BALL_LEG: f32 = 4.0;

/// Moves characters. It holds only working memory and the last move's reports, so one serves all.
#[derive(Default)]
pub struct Motor {
    store: Store,
    scratch: Scratch,
}

impl Motor {
    /// Moves a character for `dt` seconds at `velocity`, which is relative to its ground.
    ///
    /// An upward velocity leaves the ground. Otherwise a character on the ground stays on it over
    /// slopes, crests and stairs. A velocity that is not finite, or a `dt` that is not positive,
    /// counts as zero: the character is still carried and pushed.
    pub fn advance(
        &mut self,
        state: &mut State,
        settings: &Settings,
        velocity: Vector,
        dt: f32,
        world: &mut dyn Surroundings,
    ) -> Outcome {
        self.scratch.clear_reports();
        if !state.feet.is_finite() {
            state.ground = None;
            return Outcome::default();
        }
        let body = Body::new(settings);
        let dt = if dt > 0.0 { dt.min(MAX_TICK) } else { 0.0 };
        let velocity = limited(velocity, MAX_SPEED) * body.freedom;
        let space = Space::new(state.feet, world.frame());
        let ride = Ride::find(state, &body, &space, dt, world);
        let adrift = || [world.drift(), world.slip()].map(|velocity| limited(velocity, MAX_SPEED) * body.freedom * dt);
        let [shift, slip] = ride.map_or_else(adrift, |ride| [ride.shift, ride.slip]);
        let lander = body.lander(shift, ride.is_some_and(|ride| world.is_one_way(ride.id)));
        let region = likely_region(&body, shift, velocity * dt);
        let scene = Scene::new(&mut self.store, world, space, Some(lander), region);
        let outcome;
        (*state, outcome) = Move::new(scene, &mut self.scratch, body, velocity).run(ride, [shift, slip], dt);
        outcome
    }

    /// What the last [`advance`](Self::advance) pressed on or was pushed by, the ground included.
    pub fn contacts(&self) -> &[Contact] {
        &self.scratch.contacts
    }

    /// What crushed the character in the last [`advance`](Self::advance): each obstacle that it was
    /// left inside, and each that was closing in on it. Empty unless [`Outcome::crushed`].
    pub fn pinned_by(&self) -> &[ObstacleId] {
        &self.scratch.pins
    }

    /// The triggers touched anywhere along the last [`advance`](Self::advance), ends included.
    pub fn triggers_crossed(&self) -> &[ObstacleId] {
        &self.scratch.crossed
    }

    /// The triggers that the last [`advance`](Self::advance) ended in.
    pub fn triggers_inside(&self) -> &[ObstacleId] {
        &self.scratch.inside
    }

    /// Whether there is room for the capsule at `feet`. Resting on or against something fits, as does
    /// any place in a one-way floor.
    pub fn fits(&mut self, feet: Vector, settings: &Settings, world: &mut dyn Surroundings) -> bool {
        let body = Body::new(settings);
        let capsule = Capsule { radius: body.radius - SNUG, ..body.capsule };
        let region = capsule.bounds(Vec3A::ZERO);
        let space = Space::new(feet, world.frame());
        feet.is_finite() && !Scene::new(&mut self.store, world, space, None, region).overlaps(&capsule)
    }

    /// The first thing that the capsule would touch on its way from `feet` along `motion`, which is cut to 100 m.
    /// A capsule that starts against or in something may move along it or out of it. A height of 0 makes a ball.
    pub fn sweep(
        &mut self,
        feet: Vector,
        settings: &Settings,
        motion: Vector,
        world: &mut dyn Surroundings,
    ) -> Option<Impact> {
        let (body, cut) = (Body::new(settings), limited(motion, MAX_CAST));
        if !feet.is_finite() {
            return None;
        }
        let space = Space::new(feet, world.frame());
        let mut scene =
            Scene::new(&mut self.store, world, space, Some(body.lander(Vec3A::ZERO, false)), body.capsule.bounds(cut));
        let Hit { fraction, touch } = scene.cast(&body.capsule, cut, CAST_SLACK, |_| true)?;
        let (point, normal) = (space.to_world(touch.point), space.direction_to_world(touch.normal));
        Some(Impact {
            fraction: fraction * cut.length() / motion.length(),
            contact: Contact { id: scene.owner(&touch).id, kind: touch.kind, point, normal },
            face: space.direction_to_world(touch.face),
        })
    }

    /// The share of `motion`, from 0 to 1, that a ball can travel before it touches a solid.
    ///
    /// Triggers, characters and one-way floors are ignored, and `motion` is in the world's frame.
    /// A ball that starts in a solid may move out of it, but
    /// no further in. Input that is not finite gives 0.
    pub fn sweep_ball(&mut self, from: Vector, motion: Vector, radius: f32, world: &mut dyn Surroundings) -> f32 {
        let asked = motion.length();
        if !(from.is_finite() && asked.is_finite() && radius.is_finite()) {
            return 0.0;
        }
        let covered = (MAX_SWEEP / asked).min(1.0);
        let legs = (asked * covered / BALL_LEG).ceil();
        let ball = Capsule::ball(Vec3A::ZERO, radius.max(MIN_BALL_RADIUS));
        let blocks = |owner: &Owner| owner.kind != Kind::Character;
        for done in 0..legs as usize {
            let leg = motion * (covered / legs);
            let start = from + leg * done as f32;
            let mut scene = Scene::new(
                &mut self.store,
                world,
                Space::new(start, Rotation::IDENTITY),
                None,
                ball.bounds(leg.into()),
            );
            if let Some(hit) = scene.cast(&ball, leg.into(), BALL_SLACK, blocks) {
                return covered * (done as f32 + hit.fraction) / legs;
            }
        }
        covered
    }
}

/// `vector` cut to `max_length`, or zero if it is not finite.
fn limited(vector: Vector, max_length: f32) -> Vec3A {
    if !vector.is_finite() {
        return Vec3A::ZERO;
    }
    // Scaling by the largest part first keeps the squared length from overflowing.
    let scale = (max_length / vector.abs().max_element()).min(1.0);
    Vec3A::from(vector * scale).clamp_length_max(max_length)
}
