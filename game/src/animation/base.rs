//! Chooses what the whole body does.

use super::{
    feet::Footing,
    layer::{Playback, Request},
    names::Tuning,
    rig::Rig,
};
use crate::{
    character::{CharacterBody, PlayerMovement, Stance},
    nodes::{flat, yaw_rotation},
    prelude::*,
    smoothing::closing,
};
use fyrox::scene::animation::Animation;

/// Walking starts above the first speed and stops below the second, in metres a second.
const SETS_OFF: f32 = 0.2;
const STOPS: f32 = 0.12;
/// Short legs slide over the ground rather than blur at more cycles a second than this.
const MOST_CADENCE: f32 = 3.2;
/// A stop is planted as the body slows through the first speed from above the second, in metres a second.
const BRAKES_AT: f32 = 2.5;
const RUNS: f32 = 3.5;
/// A speed is remembered for a moment: it fades by this many metres a second in each second.
const FORGETS: f32 = 5.0;
/// A slower fall than this, in metres a second, only bends the knees.
const LIGHT_FALL: f32 = 4.5;

#[derive(Clone, Copy, Default, PartialEq, Eq, Visit)]
enum Motion {
    #[default]
    Idle,
    Walk,
    Crouch,
    CrouchWalk,
    Jump,
    Fall,
    Land,
    HardLand,
    Stop,
    Fly,
    Slide,
    Roll,
    Death,
    /// Whatever the mode names.
    Named,
}

#[derive(Clone, Default, Visit)]
pub(super) struct BaseMemory {
    motion: Motion,
    air_time: f32,
    fall_speed: f32,
    recent_speed: f32,
    /// Whether it has stood where it is since a planted stop.
    has_braked: bool,
    has_busy_hands: bool,
    phase: f32,
    /// The speed of a fall that ended in this update with no clip to show it.
    pub jolt: Option<f32>,
    /// Degrees that the legs are turned from their clip's direction.
    pub twist: f32,
    #[visit(skip)]
    footing: Footing,
    /// The walking clip whose signals count.
    pub leader: Handle<Animation>,
}

pub(super) struct Situation<'a> {
    pub body: &'a CharacterBody,
    pub movement: &'a PlayerMovement,
    /// The state that the mode asks for.
    pub shown: Option<&'a str>,
    /// The side that it was struck dead from, once it is dead.
    pub death: Option<usize>,
    pub dt: f32,
}

impl BaseMemory {
    /// None unless the feet bear the weight.
    pub fn footing(&self) -> Option<Footing> {
        (self.is_still() || self.air_time == 0.0 && self.is_walking()).then_some(self.footing)
    }

    /// Whether it stands on one spot.
    pub fn is_still(&self) -> bool {
        self.air_time == 0.0
            && matches!(self.motion, Motion::Idle | Motion::Crouch | Motion::Land | Motion::HardLand | Motion::Stop)
    }

    /// Whether the arms belong to the whole-body clip.
    pub fn needs_arms(&self) -> bool {
        self.has_busy_hands || matches!(self.motion, Motion::Roll | Motion::Death)
    }

    fn is_walking(&self) -> bool {
        matches!(self.motion, Motion::Walk | Motion::CrouchWalk)
    }

    fn landing(&self, tuning: &Tuning, rig: &Rig) -> Motion {
        match self.fall_speed {
            _ if !*tuning.secondary.graded_landings => Motion::Land,
            speed if speed > *tuning.secondary.hard_landing_speed && rig.has_hard_landing => Motion::HardLand,
            speed if speed > LIGHT_FALL => Motion::Land,
            _ => Motion::Idle,
        }
    }

    /// `velocity` is in the character's space.
    fn choose(&self, situation: &Situation, tuning: &Tuning, rig: &Rig, velocity: Vec3, clip_ended: bool) -> Motion {
        let speed = velocity.norm();
        let Situation { body, movement, .. } = situation;
        let moving = speed > if self.is_walking() { STOPS } else { SETS_OFF };
        let flown = matches!(self.motion, Motion::Jump | Motion::Fall | Motion::Fly)
            || self.motion == Motion::Named && self.air_time > 0.0;
        let coasts = movement.intent().movement == Vec2::zeros() && speed < BRAKES_AT;
        let brakes = self.motion == Motion::Walk && self.recent_speed > RUNS && velocity.z > velocity.x.abs();
        match movement.stance(body) {
            _ if situation.death.is_some() => Motion::Death,
            _ if situation.shown.is_some() => Motion::Named,
            Stance::Rolling => Motion::Roll,
            Stance::Sliding => Motion::Slide,
            Stance::Flying => Motion::Fly,
            Stance::Airborne
                if movement.jumped() || self.motion == Motion::Jump && body.in_frame(body.own_velocity()).y > 0.0 =>
            {
                Motion::Jump
            }
            Stance::Climbing | Stance::Swimming => Motion::Fall,
            Stance::Airborne if flown || self.air_time >= tuning.fall_delay => Motion::Fall,
            _ if body.is_crouched() && moving => Motion::CrouchWalk,
            _ if body.is_crouched() => Motion::Crouch,
            _ if coasts && brakes && rig.has_stop && *tuning.secondary.planted_stop => Motion::Stop,
            _ if coasts && self.motion == Motion::Stop && !clip_ended => Motion::Stop,
            _ if moving => Motion::Walk,
            _ if flown => self.landing(tuning, rig),
            _ if matches!(self.motion, Motion::Land | Motion::HardLand) && !clip_ended => self.motion,
            _ => Motion::Idle,
        }
    }

    /// Returns whether the pose was cut.
    pub fn advance(&mut self, tuning: &Tuning, rig: &mut Rig, playback: &mut Playback, situation: &Situation) -> bool {
        let Situation { body, movement, dt, .. } = *situation;
        let velocity = yaw_rotation(-body.yaw()) * flat(body.in_frame(body.own_velocity()));
        let was_walking = self.is_walking();
        let touches_down = body.is_grounded() && self.air_time > 0.0;
        self.air_time = if body.is_grounded() { 0.0 } else { self.air_time + dt };
        self.fall_speed = if body.is_grounded() { self.fall_speed } else { -body.in_frame(body.own_velocity()).y };
        self.recent_speed = velocity.norm().max(self.recent_speed - FORGETS * dt);
        self.motion = self.choose(situation, tuning, rig, velocity, rig.base.has_ended(playback));
        self.has_busy_hands = !movement.has_free_hands();
        self.has_braked = self.motion == Motion::Stop || self.has_braked && self.motion == Motion::Idle;
        let is_shown = matches!(self.motion, Motion::Land | Motion::HardLand) || !*tuning.secondary.graded_landings;
        self.jolt = (touches_down && !is_shown).then_some(self.fall_speed);

        let names = tuning.states;
        let request = match self.motion {
            Motion::Idle => Request::looping(&names.idle),
            Motion::Walk => Request::looping(&names.walk),
            Motion::Crouch => Request::looping(&names.crouch),
            Motion::CrouchWalk => Request::looping(&names.crouch_walk),
            Motion::Jump => Request::once(&names.jump, movement.jumped()),
            Motion::Fall => Request::looping(&names.fall),
            Motion::Land => Request::once(&names.land, false),
            Motion::HardLand => Request::once(&names.hard_land, false),
            Motion::Stop => Request::once(&names.stop, false),
            Motion::Fly => Request::looping(&names.fly),
            Motion::Slide => Request::looping(&names.slide),
            Motion::Roll => Request { duration: Some(*movement.roll.duration), ..Request::once(&names.roll, false) },
            Motion::Named => {
                let phase = movement.animation_phase();
                Request { looped: phase.is_none(), phase, ..Request::looping(situation.shown.unwrap_or_default()) }
            }
            Motion::Death => {
                Request { clip: rig.deaths[situation.death.unwrap_or_default()], ..Request::once(&names.death, false) }
            }
        };
        let cut = rig.base.play(playback, request);

        // Both gaits keep step, because one fades into the other. One that is fading out runs on.
        (self.footing, self.leader) = (if self.has_braked { Footing::ByHeight } else { Footing::Loose }, Handle::NONE);
        let (mut cadence, mut twist) = (0.0, 0.0);
        let closing = closing(tuning.direction_smooth_time, dt);
        for (gait, motion) in [(&mut rig.walk, Motion::Walk), (&mut rig.crouch_walk, Motion::CrouchWalk)] {
            if let Some(gait) = gait.as_mut().filter(|_| self.motion == motion) {
                twist = gait.weigh(velocity, closing);
                cadence = gait.cadence(velocity.norm());
                if cadence <= MOST_CADENCE {
                    self.footing = Footing::Gait([0, 1].map(|foot| gait.footfall(foot, self.phase)));
                }
                cadence = cadence.min(MOST_CADENCE);
                self.leader = gait.leader();
            }
        }
        if was_walking || self.is_walking() {
            for gait in [&rig.walk, &rig.crouch_walk].into_iter().flatten() {
                gait.play(playback, self.phase, cadence);
            }
        }
        self.twist += (twist - self.twist) * closing;
        self.phase = (self.phase + cadence * dt).fract();
        cut
    }
}
