//! Jumping.

use super::{body::CharacterBody, move_settings::MoveSettings};
use crate::{collision::Collision, prelude::*, support::nodes::flat};

/// Running uphill, a jump outpaces the slope by at least this share of its speed. With none it
/// would never leave a steep one.
const UPHILL_SHARE: f32 = 0.7;
/// A slope adds to a jump by how far it rises in this many seconds.
const LOOK_AHEAD: f32 = 0.25;
const SAMPLES: u32 = 4;

/// The part of a rate of climb that the ground ahead keeps up: all of it on a ramp, and little on a kerb.
pub(super) fn lasting_climb(tick: &mut Tick, velocity: Vec3, climb: f32) -> f32 {
    let graph = &tick.scene.graph;
    let Some(body) = graph.script::<CharacterBody>(tick.node).filter(|_| climb > 0.0) else { return 0.0 };
    let (feet, frame, filter, slack) =
        (body.feet() + body.carried(), body.frame(), body.filter(tick.node), *body.radius / 2.0);
    let rise_after = |sample: u32| {
        let time = LOOK_AHEAD * sample as f32 / SAMPLES as f32;
        let above = feet + frame * (flat(velocity) * time + Vec3::y() * (climb * time + slack));
        let ground = tick.store.get_mut::<Collision>().level_ray(
            graph,
            filter,
            above,
            body.up() * -(climb * time / 2.0 + 2.0 * slack),
        )?;
        (ground.distance > 0.0).then_some(body.in_frame(ground.point - feet).y + slack)
    };
    (1..=SAMPLES).map_while(rise_after).last().map_or(0.0, |rise| (rise / LOOK_AHEAD).clamp(0.0, climb))
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct JumpMemory {
    /// Seconds since the feet were on the ground.
    pub air_time: f32,
    /// Seconds since a press that has not yet become a jump.
    press_age: Option<f32>,
    /// Whether the ground may still be jumped from; a jump uses coyote time up.
    has_footing: bool,
    air_jumps_used: u32,
    /// Rising from a jump that a release would cut short.
    rising: bool,
}

pub(super) struct JumpInput {
    pub grounded: bool,
    /// How fast the slope underfoot is lifting the character.
    pub climb: f32,
    pub pressed: bool,
    pub held: bool,
    /// False in a mode that allows no jump: a press then waits in the buffer.
    pub allowed: bool,
}

impl JumpMemory {
    pub fn may_jump(&self, pressed: bool) -> bool {
        pressed || self.press_age.is_some()
    }

    /// Changes the vertical speed for a jump or its early release. Returns whether one began.
    pub fn apply(&mut self, settings: &MoveSettings, input: JumpInput, rise: &mut f32, dt: f32) -> bool {
        if input.grounded {
            (self.air_time, self.has_footing, self.air_jumps_used) = (0.0, true, 0);
        } else {
            self.air_time += dt;
        }
        let waiting = self.press_age.map(|age| age + dt).filter(|age| *age <= settings.jump_buffer);
        self.press_age = if input.pressed { Some(0.0) } else { waiting };

        self.rising &= *rise > 0.0;
        if self.rising && !input.held {
            *rise *= settings.jump_release_factor;
            self.rising = false;
        }

        let from_ground = self.has_footing && self.air_time <= settings.coyote_time;
        let from_air = input.pressed && self.air_jumps_used < settings.air_jumps;
        let jumps = input.allowed && self.press_age.is_some() && (from_ground || from_air);
        if jumps {
            self.air_jumps_used += u32::from(!from_ground);
            (self.press_age, self.has_footing, self.rising) = (None, false, true);
            *rise = settings.jump_speed.max(input.climb + settings.jump_speed * UPHILL_SHARE);
        }
        jumps
    }

    pub fn refill(&mut self) {
        (self.air_jumps_used, self.rising, self.has_footing) = (0, false, false);
    }

    /// Being thrown is no jump: it cannot be cut short, and leaves no footing to jump from.
    pub fn note_launch(&mut self) {
        (self.rising, self.has_footing) = (false, false);
    }
}
