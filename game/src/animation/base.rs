//! Chooses what the whole body does.

use super::{
    clip_set::ClipSet,
    feet::Footing,
    gait::{Gait, Mix},
    layer::Playback,
    names::Tuning,
    track::{Cue, Track},
};
use crate::{
    character::{CharacterBody, PlayerMovement, Stance},
    prelude::*,
    support::nodes::{flat, yaw_rotation},
    support::smoothing::closing,
};
use fyrox::scene::animation::Animation;

/// Walking starts above the first speed and stops below the second, in metres a second.
const SETS_OFF: f32 = 0.2;
const STOPS: f32 = 0.12;
/// Short legs slide over the ground rather than blur at more cycles a second than this.
const MAX_CADENCE: f32 = 3.2;
/// A stop is planted as the body slows through the first speed from above the second, in metres a second.
const BRAKES_AT: f32 = 2.5;
const RUNS: f32 = 3.5;
/// A speed is remembered for a moment: it fades by this many metres a second in each second.
const FORGETS: f32 = 5.0;
/// A smaller twist of the legs than this, in degrees, is none.
const UNTWISTED: f32 = 1e-3;
/// A slower fall than this, in metres a second, only bends the knees.
const LIGHT_FALL: f32 = 4.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    StrafeIdle,
    Strafe,
}

/// In the order of `ClipSet::gaits`.
const GAITS: [Motion; 3] = [Motion::Walk, Motion::CrouchWalk, Motion::Strafe];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Base {
    motion: Motion,
    air_time: f32,
    fall_speed: f32,
    recent_speed: f32,
    /// Whether it has stood where it is since a planted stop.
    has_braked: bool,
    has_busy_hands: bool,
    pub track: Track,
    /// The gaits keep step, because one fades into another.
    pub gaits: [Mix; 3],
    pub phase: f32,
    /// In cycles a second.
    cadence: f32,
    /// The speed of a fall that ended in this tick with no clip to show it.
    pub jolt: Option<f32>,
    /// Degrees that the legs are turned from their clip's direction.
    pub twist: f32,
}

pub(super) struct Situation<'a> {
    pub body: &'a CharacterBody,
    pub movement: &'a PlayerMovement,
    /// The state that the mode asks for.
    pub shown: Option<u16>,
    /// The side that it was struck dead from, once it is dead.
    pub death: Option<usize>,
    pub dt: f32,
}

impl Base {
    pub fn bears_weight(&self) -> bool {
        self.is_still() || self.air_time == 0.0 && self.is_walking()
    }

    fn gait<'a>(&'a self, set: &'a ClipSet) -> Option<(&'a Gait, &'a Mix)> {
        let index = GAITS.iter().position(|motion| *motion == self.motion)?;
        Some((&set.gaits[index].as_ref()?.1, &self.gaits[index]))
    }

    /// None unless the feet bear the weight.
    pub fn footing(&self, set: &ClipSet) -> Option<Footing> {
        let footing = match self.gait(set).filter(|_| self.cadence < MAX_CADENCE) {
            Some((gait, mix)) => Footing::Gait([0, 1].map(|foot| gait.footfall(mix, foot, self.phase))),
            None if self.has_braked => Footing::ByHeight,
            None => Footing::Loose,
        };
        self.bears_weight().then_some(footing)
    }

    /// The walking clip whose signals count, and its seconds at a phase.
    pub fn leader_at(&self, set: &ClipSet, phase: f32) -> Option<(Handle<Animation>, f32)> {
        self.gait(set).and_then(|(gait, mix)| gait.leader(mix, &set.clips, phase))
    }

    /// Sets the engine's clips and weights of any gait that shows.
    pub fn play_gaits(&self, set: &ClipSet, playback: &mut Playback) {
        for (gait, mix) in set.gaits.iter().zip(&self.gaits) {
            let shown = self.track.now.into_iter().chain(self.track.leaving.map(|(old, ..)| old));
            if let Some((_, gait)) = gait.as_ref().filter(|(state, _)| shown.clone().any(|it| it.state == *state)) {
                gait.play(mix, &set.clips, playback, self.phase, self.cadence);
            }
        }
    }

    /// Whether it stands on one spot.
    pub fn is_still(&self) -> bool {
        self.air_time == 0.0
            && matches!(
                self.motion,
                Motion::Idle | Motion::StrafeIdle | Motion::Crouch | Motion::Land | Motion::HardLand | Motion::Stop
            )
    }

    /// Whether the arms belong to the whole-body clip.
    pub fn needs_arms(&self) -> bool {
        self.has_busy_hands || matches!(self.motion, Motion::Roll | Motion::Death)
    }

    fn is_walking(&self) -> bool {
        GAITS.contains(&self.motion)
    }

    fn landing(&self, tuning: &Tuning, set: &ClipSet) -> Motion {
        let can_land_hard = set.base.find(&tuning.states.hard_land).is_some();
        match self.fall_speed {
            _ if !*tuning.secondary.graded_landings => Motion::Land,
            speed if speed > *tuning.secondary.hard_landing_speed && can_land_hard => Motion::HardLand,
            speed if speed > LIGHT_FALL => Motion::Land,
            _ => Motion::Idle,
        }
    }

    /// `velocity` is in the character's space.
    fn choose(&self, situation: &Situation, tuning: &Tuning, set: &ClipSet, velocity: Vec3) -> Motion {
        let (speed, clip_ended) = (velocity.norm(), self.track.has_ended(set));
        let Situation { body, movement, .. } = situation;
        let moving = speed > if self.is_walking() { STOPS } else { SETS_OFF };
        let flown = matches!(self.motion, Motion::Jump | Motion::Fall | Motion::Fly)
            || self.motion == Motion::Named && self.air_time > 0.0;
        let coasts = movement.intent().movement == Vec2::zeros() && speed < BRAKES_AT;
        let brakes = self.motion == Motion::Walk && self.recent_speed > RUNS && velocity.z > velocity.x.abs();
        let strafes =
            |state: &str| movement.is_locked_on() && !movement.is_running(body) && set.base.find(state).is_some();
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
            _ if moving && strafes(&tuning.states.strafe) => Motion::Strafe,
            _ if !moving && !flown && strafes(&tuning.states.strafe_idle) => Motion::StrafeIdle,
            _ if coasts && brakes && *tuning.secondary.planted_stop && set.base.find(&tuning.states.stop).is_some() => {
                Motion::Stop
            }
            _ if coasts && self.motion == Motion::Stop && !clip_ended => Motion::Stop,
            _ if moving => Motion::Walk,
            _ if flown => self.landing(tuning, set),
            _ if matches!(self.motion, Motion::Land | Motion::HardLand) && !clip_ended => self.motion,
            _ => Motion::Idle,
        }
    }

    /// Returns whether the pose was cut.
    pub fn advance(&mut self, tuning: &Tuning, set: &ClipSet, situation: &Situation) -> bool {
        let Situation { body, movement, dt, .. } = *situation;
        let velocity = yaw_rotation(-body.yaw()) * flat(body.in_frame(body.own_velocity()));
        self.track.run(set, dt);
        self.phase = (self.phase + self.cadence * dt).fract();
        let touches_down = body.is_grounded() && self.air_time > 0.0;
        self.air_time = if body.is_grounded() { 0.0 } else { self.air_time + dt };
        self.fall_speed = if body.is_grounded() { self.fall_speed } else { -body.in_frame(body.own_velocity()).y };
        self.recent_speed = velocity.norm().max(self.recent_speed - FORGETS * dt);
        self.motion = self.choose(situation, tuning, set, velocity);
        self.has_busy_hands = !movement.has_free_hands() || movement.is_acting();
        self.has_braked = self.motion == Motion::Stop || self.has_braked && self.motion == Motion::Idle;
        let is_shown = matches!(self.motion, Motion::Land | Motion::HardLand) || !*tuning.secondary.graded_landings;
        self.jolt = (touches_down && !is_shown).then_some(self.fall_speed);

        let (names, state) = (tuning.states, |name: &str| set.base.find(name));
        let cue = match self.motion {
            Motion::Idle => Cue::looping(state(&names.idle)),
            Motion::Walk => Cue::looping(state(&names.walk)),
            Motion::Crouch => Cue::looping(state(&names.crouch)),
            Motion::CrouchWalk => Cue::looping(state(&names.crouch_walk)),
            Motion::StrafeIdle => Cue::looping(state(&names.strafe_idle)),
            Motion::Strafe => Cue::looping(state(&names.strafe)),
            Motion::Jump => Cue::once(state(&names.jump), movement.jumped()),
            Motion::Fall => Cue::looping(state(&names.fall)),
            Motion::Land => Cue::once(state(&names.land), false),
            Motion::HardLand => Cue::once(state(&names.hard_land), false),
            Motion::Stop => Cue::once(state(&names.stop), false),
            Motion::Fly => Cue::looping(state(&names.fly)),
            Motion::Slide => Cue::looping(state(&names.slide)),
            Motion::Roll => Cue { duration: Some(*movement.roll.duration), ..Cue::once(state(&names.roll), false) },
            Motion::Named => {
                let phase = movement.animation_phase();
                Cue { looped: phase.is_none(), phase, ..Cue::looping(situation.shown) }
            }
            Motion::Death => {
                Cue { clip: set.deaths[situation.death.unwrap_or_default()], ..Cue::once(state(&names.death), false) }
            }
        };
        // With no state to show it, a landing is over at once.
        if cue.state.is_none() && matches!(self.motion, Motion::Land | Motion::HardLand) {
            self.motion = Motion::Idle;
        }
        let is_cut = self.track.play(set, &set.base, cue);
        self.weigh_gaits(set, velocity, closing(tuning.direction_smooth_time, dt));
        is_cut
    }

    fn weigh_gaits(&mut self, set: &ClipSet, velocity: Vec3, closing: f32) {
        let mut twist = 0.0;
        self.cadence = 0.0;
        for ((gait, mix), motion) in set.gaits.iter().zip(&mut self.gaits).zip(GAITS) {
            if let Some((_, gait)) = gait.as_ref().filter(|_| self.motion == motion) {
                twist = gait.weigh(mix, velocity, closing);
                self.cadence = gait.cadence(mix, velocity.norm()).min(MAX_CADENCE);
            }
        }
        self.twist += (twist - self.twist) * closing;
        if twist == 0.0 && self.twist.abs() < UNTWISTED {
            self.twist = 0.0;
        }
    }
}
