//! Chooses what the whole body does.

use super::{
    gait::Footfall,
    layer::{Playback, Request},
    rig::Rig,
    CharacterAnimator,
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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Motion {
    #[default]
    Idle,
    Walk,
    Crouch,
    CrouchWalk,
    Jump,
    Fall,
    Land,
    Fly,
    Slide,
    Roll,
    Death,
}

#[derive(Default)]
pub(super) struct BaseMemory {
    motion: Motion,
    air_time: f32,
    phase: f32,
    /// Degrees that the legs are turned from their clip's direction.
    pub twist: f32,
    pub footfalls: Option<[Footfall; 2]>,
    /// The walking clip whose signals count.
    pub leader: Handle<Animation>,
}

pub(super) struct Situation<'a> {
    pub body: &'a CharacterBody,
    pub movement: &'a PlayerMovement,
    pub alive: bool,
    pub dt: f32,
}

impl BaseMemory {
    /// Whether the feet bear the weight.
    pub fn is_standing(&self) -> bool {
        self.air_time == 0.0
            && matches!(self.motion, Motion::Idle | Motion::Walk | Motion::Crouch | Motion::CrouchWalk | Motion::Land)
    }

    /// Whether the arms belong to the whole-body clip.
    pub fn needs_arms(&self) -> bool {
        matches!(self.motion, Motion::Roll | Motion::Death)
    }

    fn is_walking(&self) -> bool {
        matches!(self.motion, Motion::Walk | Motion::CrouchWalk)
    }

    fn choose(&self, situation: &Situation, fall_delay: f32, speed: f32, clip_ended: bool) -> Motion {
        let Situation { body, movement, .. } = situation;
        let moving = speed > if self.is_walking() { STOPS } else { SETS_OFF };
        let flown = matches!(self.motion, Motion::Jump | Motion::Fall | Motion::Fly);
        match movement.stance(body) {
            _ if !situation.alive => Motion::Death,
            Stance::Rolling => Motion::Roll,
            Stance::Sliding => Motion::Slide,
            Stance::Flying => Motion::Fly,
            Stance::Airborne if movement.jumped() || self.motion == Motion::Jump && body.velocity().y > 0.0 => {
                Motion::Jump
            }
            Stance::Airborne if flown || self.air_time >= fall_delay => Motion::Fall,
            _ if body.is_crouched() && moving => Motion::CrouchWalk,
            _ if body.is_crouched() => Motion::Crouch,
            _ if moving => Motion::Walk,
            _ if flown || self.motion == Motion::Land && !clip_ended => Motion::Land,
            _ => Motion::Idle,
        }
    }

    /// Returns whether the pose was cut.
    pub fn advance(
        &mut self,
        animator: &CharacterAnimator,
        rig: &mut Rig,
        playback: &mut Playback,
        situation: &Situation,
    ) -> bool {
        let Situation { body, movement, dt, .. } = *situation;
        let velocity = yaw_rotation(-body.yaw()) * flat(body.own_velocity());
        let was_walking = self.is_walking();
        self.air_time = if body.is_grounded() { 0.0 } else { self.air_time + dt };
        self.motion = self.choose(situation, *animator.fall_delay, velocity.norm(), rig.base.has_ended(playback));

        let names = &animator.states;
        let request = match self.motion {
            Motion::Idle => Request::looping(&names.idle),
            Motion::Walk => Request::looping(&names.walk),
            Motion::Crouch => Request::looping(&names.crouch),
            Motion::CrouchWalk => Request::looping(&names.crouch_walk),
            Motion::Jump => Request::once(&names.jump, movement.jumped()),
            Motion::Fall => Request::looping(&names.fall),
            Motion::Land => Request::once(&names.land, false),
            Motion::Fly => Request::looping(&names.fly),
            Motion::Slide => Request::looping(&names.slide),
            Motion::Roll => Request { duration: Some(*movement.roll.duration), ..Request::once(&names.roll, false) },
            Motion::Death => Request::once(&names.death, false),
        };
        let cut = rig.base.play(playback, request);

        // Both gaits keep step, because one fades into the other. One that is fading out runs on.
        (self.footfalls, self.leader) = (None, Handle::NONE);
        let (mut cadence, mut twist) = (0.0, 0.0);
        let closing = closing(*animator.direction_smooth_time, dt);
        for (gait, motion) in [(&mut rig.walk, Motion::Walk), (&mut rig.crouch_walk, Motion::CrouchWalk)] {
            if let Some(gait) = gait.as_mut().filter(|_| self.motion == motion) {
                twist = gait.weigh(velocity, closing);
                cadence = gait.cadence(velocity.norm());
                self.footfalls = (cadence <= MOST_CADENCE).then(|| [0, 1].map(|foot| gait.footfall(foot, self.phase)));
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
