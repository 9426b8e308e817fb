//! Jumping and falling.

use super::PlayerMovement;

/// Running uphill, a jump outpaces the slope by at least this share of its speed. With none it
/// would never leave a steep one.
const UPHILL_SHARE: f32 = 0.7;

#[derive(Default)]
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
    /// False while rolling or flying: a press then waits in the buffer.
    pub allowed: bool,
}

impl JumpMemory {
    /// Changes the vertical speed for a jump or its early release. Returns whether one began.
    pub fn apply(&mut self, settings: &PlayerMovement, input: JumpInput, rise: &mut f32, dt: f32) -> bool {
        if input.grounded {
            (self.air_time, self.has_footing, self.air_jumps_used) = (0.0, true, 0);
        } else {
            self.air_time += dt;
        }
        let waiting = self.press_age.map(|age| age + dt).filter(|age| *age <= *settings.jump_buffer);
        self.press_age = if input.pressed { Some(0.0) } else { waiting };

        self.rising &= *rise > 0.0;
        if self.rising && !input.held {
            *rise *= *settings.jump_release_factor;
            self.rising = false;
        }

        let from_ground = self.has_footing && self.air_time <= *settings.coyote_time;
        let from_air = input.pressed && self.air_jumps_used < *settings.air_jumps;
        let jumps = input.allowed && self.press_age.is_some() && (from_ground || from_air);
        if jumps {
            self.air_jumps_used += u32::from(!from_ground);
            (self.press_age, self.has_footing, self.rising) = (None, false, true);
            *rise = settings.jump_speed.max(input.climb + *settings.jump_speed * UPHILL_SHARE);
        }
        jumps
    }

    /// Being thrown is no jump: it cannot be cut short, and leaves no footing to jump from.
    pub fn note_launch(&mut self) {
        (self.rising, self.has_footing) = (false, false);
    }
}
