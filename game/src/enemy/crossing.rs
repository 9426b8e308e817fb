//! Taking a drop, a jump or a ladder of a route.

use crate::{
    character::{CharacterBody, PlayerMovement},
    input::Action,
    prelude::*,
    support::nodes::flat,
};
use surefoot_navigation::{Link, LinkKind};

/// It sets off once it is within this many radii of the start, or after this many seconds of trying to get there.
const ON_THE_MARK: f32 = 0.4;
const LONGEST_APPROACH: f32 = 0.6;
/// It gives up after this many seconds on the ground.
const PATIENCE: f32 = 2.0;
/// On a ladder it turns to its floor within this many metres of that height.
const LEVEL_WITH: f32 = 0.25;
/// Held up on a ladder, it jumps off after this many seconds on the way up. The one who is coming down waits longer.
const STALL: f32 = 1.0;
const STALL_GOING_DOWN: f32 = 2.0;
/// It is held up until it has come this many metres nearer to its end.
const HEADWAY: f32 = 0.1;

/// Its ends are in the space of the navmesh.
#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
pub(super) struct Crossing {
    from: Vec3,
    to: Vec3,
    jumps: bool,
    climbs: bool,
    /// Whether its end is its goal, and not that of a link.
    pursues: bool,
    has_set_off: bool,
    has_left_ground: bool,
    time: f32,
    /// The nearest that it has been to its end on a ladder, and the seconds since.
    nearest: Option<f32>,
    stalled_for: f32,
}

/// A character in the space of the navmesh.
pub(super) struct Traveller<'a> {
    pub body: &'a CharacterBody,
    pub movement: &'a PlayerMovement,
    pub feet: Vec3,
    pub velocity: Vec3,
    /// Out of the face of the ladder that it is on.
    pub ladder: Option<Vec3>,
    /// From the feet to the nearest ladder, level.
    pub to_ladder: Option<Vec3>,
    /// Whether it is where it wants to be for now, as when it claws at someone over the top.
    pub is_busy: bool,
}

/// What a crossing asks of the character in one tick.
#[derive(Default)]
pub(super) struct Steer {
    /// Level, and no longer than a full stick.
    pub way: Vec3,
    pub jumps: bool,
    /// Crouch is how a ladder is left short of its end.
    pub crouches: bool,
    pub impulse: Vec3,
}

impl Crossing {
    pub fn of(link: Link) -> Self {
        let (jumps, climbs) = (link.kind == LinkKind::Jump, link.kind == LinkKind::Ladder);
        Self { from: link.from.into(), to: link.to.into(), jumps, climbs, ..Default::default() }
    }

    /// For one that finds itself on a ladder unasked, as when it is jostled on to one. It makes for `to`.
    pub fn from_rungs(feet: Vec3, to: Vec3) -> Self {
        Self { has_left_ground: true, ..Self::pursuit(feet, to) }
    }

    /// For one that goes after someone who is on a ladder beside it.
    pub fn pursuit(feet: Vec3, to: Vec3) -> Self {
        Self { from: feet, to, climbs: true, pursues: true, has_set_off: true, ..Default::default() }
    }

    pub fn climbs(&self) -> bool {
        self.climbs
    }

    /// Moves a pursuit's end. Only its own climbing counts as headway.
    pub fn keep_after(&mut self, feet: Vec3, goal: Vec3) {
        if self.pursues {
            let farther = feet.metric_distance(&goal) - feet.metric_distance(&self.to);
            (self.to, self.nearest) = (goal, self.nearest.map(|nearest| nearest + farther));
        }
    }

    /// The level velocity that brings a flight down on its end.
    fn guidance(&self, it: &Traveller) -> Vec3 {
        let (way, rise, gravity) = (self.to - it.feet, it.velocity.y, it.movement.gravity.max(0.1));
        let time = (rise + (rise * rise - 2.0 * gravity * way.y).max(0.0).sqrt()) / gravity;
        (flat(way) / time.max(0.1)).cap_magnitude(it.movement.run_speed.max(*it.movement.walk_speed))
    }

    /// Nobody stays on a ladder for good: one that gets no farther lets go, which makes way for the rest.
    fn climb(&mut self, it: &Traveller, outward: Vec3, dt: f32) -> Steer {
        let way = self.to - it.feet;
        let has_gained = self.nearest.is_none_or(|nearest| way.norm() < nearest - HEADWAY);
        if has_gained || it.is_busy {
            (self.nearest, self.stalled_for) = (Some(way.norm()), 0.0);
        }
        self.stalled_for += dt;
        // It takes a slow climber a while to make headway.
        let patience = HEADWAY / *it.movement.ladder.speed + if way.y < -LEVEL_WITH { STALL_GOING_DOWN } else { STALL };
        let jumps = self.stalled_for > patience && !it.movement.intent().buttons.has(Action::Jump);
        match flat(way).try_normalize(1e-3).filter(|_| way.y.abs() < LEVEL_WITH) {
            Some(way) => Steer { way, jumps, crouches: true, ..Default::default() },
            None => Steer { way: -outward * way.y.signum(), jumps, ..Default::default() },
        }
    }

    /// None once it is over.
    pub fn advance(&mut self, it: &Traveller, dt: f32) -> Option<Steer> {
        let (to_start, is_grounded) = (flat(self.from - it.feet), it.body.is_grounded() && it.ladder.is_none());
        if is_grounded {
            self.time += dt;
        }
        self.has_set_off |= to_start.norm() < ON_THE_MARK * *it.body.radius || self.time > LONGEST_APPROACH;
        self.has_left_ground |= !is_grounded;
        if is_grounded && self.has_left_ground || self.time > PATIENCE || it.movement.mode() == "swim" {
            return None;
        }
        if let Some(outward) = it.ladder {
            return Some(self.climb(it, outward, dt));
        }
        if !self.has_set_off && is_grounded {
            return Some(Steer { way: (to_start / *it.body.radius).cap_magnitude(1.0), ..Default::default() });
        }
        if self.climbs {
            // One that has let go does not take hold again on its way down.
            let way = match self.nearest {
                Some(_) => Vec3::zeros(),
                None => it.to_ladder?,
            };
            return Some(Steer { way: way.try_normalize(1e-3).unwrap_or_default(), ..Default::default() });
        }
        let way = flat(self.to - self.from).try_normalize(1e-3)?;
        // A character has too little hold on the air to land where it should by the stick alone.
        let impulse = if is_grounded { Vec3::zeros() } else { self.guidance(it) - flat(it.velocity) };
        Some(Steer { way, jumps: self.jumps, impulse, ..Default::default() })
    }
}
