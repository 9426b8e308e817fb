//! Doing less for characters that are far from the player's camera, or out of its view.

use crate::{
    character::{CharacterBody, PlayerController},
    prelude::*,
    CameraRig,
};

/// Remoteness is complete this many times as far away as it begins.
const FALLOFF: f32 = 8.0;
/// With more enemies than this in view they hide each other, and all count as farther off, up to a limit.
const THRONG: f32 = 40.0;
const MOST_CROWDING: f32 = 4.0;

/// How the player's camera sees a character.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub is_seen: bool,
    pub distance: f32,
    /// How many times farther it counts as, for being one of many.
    pub crowding: f32,
}

impl Sighting {
    /// A player, or anyone in a scene with no camera, counts as in plain view.
    pub fn of(tick: &Tick) -> Self {
        let camera = tick.scene.graph.script::<CameraRig>(tick.shared.player);
        let body = tick.sibling::<CharacterBody>().filter(|_| tick.sibling::<PlayerController>().is_none());
        let Some((lens, body)) = camera.map(CameraRig::lens).zip(body) else {
            return Self { is_seen: true, distance: 0.0, crowding: 1.0 };
        };
        let seen = lens.rotation.inverse() * (body.position() + Vec3::y() * *body.height / 2.0 - lens.position);
        let upward = (lens.field_of_view.to_radians() / 2.0).tan();
        let within = |across: f32, slope: f32| across.abs() - *body.height * slope.hypot(1.0) <= seen.z * slope;
        let is_seen = within(seen.x, upward * tick.screen.x / tick.screen.y) && within(seen.y, upward);
        let crowding = (tick.shared.enemies_seen[0] as f32 / THRONG).clamp(1.0, MOST_CROWDING);
        Self { is_seen, distance: body.position().metric_distance(&lens.pivot), crowding }
    }

    /// 0 within `near` metres, rising to 1 far beyond.
    pub fn remoteness(self, near: f32) -> f32 {
        ((self.distance * self.crowding / near.max(f32::EPSILON) - 1.0) / (FALLOFF - 1.0)).clamp(0.0, 1.0)
    }
}

/// Something that is updated once in several ticks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    /// Seconds since the last update, and until the one after it.
    waited: f32,
    span: f32,
    /// The time that an update in this tick covers, if one is due.
    pub due: Option<f32>,
}

impl Pace {
    pub fn advance(&mut self, tick: &Tick, interval: f32) {
        // Characters differ a little, so that those spawned together do not all update together.
        let interval = interval * (1.0 - (tick.node.index() % 7) as f32 / 28.0);
        self.waited += tick.dt;
        self.due = (self.waited >= interval.min(self.span - tick.dt / 2.0)).then(|| {
            self.span = (interval / tick.dt).ceil().max(1.0) * tick.dt;
            std::mem::take(&mut self.waited)
        });
    }

    /// For a frame `blend` of the way through a tick of `dt`: how far it lies between the last two
    /// updates, and the time between them.
    pub fn stretch(&self, blend: f32, dt: f32) -> (f32, f32) {
        if dt > 0.0 && self.span > dt * 1.5 {
            (((self.waited + blend * dt) / self.span).min(1.0), self.span)
        } else {
            (blend, dt)
        }
    }
}
