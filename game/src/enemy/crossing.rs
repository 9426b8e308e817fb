//! Taking a drop, a jump or a ladder of a route.

use crate::{
    character::{CharacterBody, PlayerMovement},
    nodes::flat,
    prelude::*,
};
use surefoot_navigation::{Link, LinkKind};

/// It sets off once it is within this many radii of the start, or after this many seconds of trying to get there.
const ON_THE_MARK: f32 = 0.4;
const LONGEST_APPROACH: f32 = 0.6;
/// It gives up after this many seconds on the ground.
const PATIENCE: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
pub(super) struct Crossing {
    from: Vec3,
    to: Vec3,
    jumps: bool,
    climbs: bool,
    has_set_off: bool,
    has_left_ground: bool,
    time: f32,
}

/// What a crossing asks of the character in one tick.
#[derive(Default)]
pub(super) struct Steer {
    /// Level, and no longer than a full stick.
    pub way: Vec3,
    pub jumps: bool,
    pub impulse: Vec3,
}

impl Crossing {
    pub fn of(link: Link) -> Self {
        let (jumps, climbs) = (link.kind == LinkKind::Jump, link.kind == LinkKind::Ladder);
        Self { from: link.from.into(), to: link.to.into(), jumps, climbs, ..Default::default() }
    }

    /// The level velocity that brings a flight down on its end.
    fn guidance(&self, body: &CharacterBody, movement: &PlayerMovement) -> Vec3 {
        let (way, rise, gravity) = (self.to - body.position(), body.velocity().y, movement.gravity.max(0.1));
        let time = (rise + (rise * rise - 2.0 * gravity * way.y).max(0.0).sqrt()) / gravity;
        (flat(way) / time.max(0.1)).cap_magnitude(movement.run_speed.max(*movement.walk_speed))
    }

    /// None once it is over.
    pub fn advance(&mut self, body: &CharacterBody, movement: &PlayerMovement, dt: f32) -> Option<Steer> {
        let (to_start, is_grounded) =
            (flat(self.from - body.position()), body.is_grounded() && movement.mode() != "ladder");
        self.time += dt * f32::from(is_grounded);
        self.has_set_off |= to_start.norm() < ON_THE_MARK * *body.radius || self.time > LONGEST_APPROACH;
        self.has_left_ground |= !is_grounded;
        if is_grounded && self.has_left_ground || self.time > PATIENCE || movement.mode() == "swim" {
            return None;
        }
        if !self.has_set_off && is_grounded {
            return Some(Steer { way: (to_start / *body.radius).cap_magnitude(1.0), ..Default::default() });
        }
        let way = flat(self.to - self.from).try_normalize(1e-3)?;
        if is_grounded || movement.mode() == "ladder" || self.climbs {
            return Some(Steer { way, jumps: self.jumps, ..Default::default() });
        }
        // A character has too little hold on the air to land where it should by the stick alone.
        Some(Steer { way, jumps: self.jumps, impulse: self.guidance(body, movement) - flat(body.velocity()) })
    }
}
