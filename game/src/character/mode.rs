//! The one way in which a character moves at a time, and the rule for which that is.

use super::{
    facing::Facing,
    handhold::Handhold,
    intent::Intent,
    move_settings::{BodySize, MoveSettings},
    speed::{self, Course, SpeedProfile},
    stance::Stance,
};
use crate::{
    input::Buttons,
    prelude::*,
    support::nodes::{flat, yaw_of},
    support::smoothing::{toward, wrap_degrees},
};

/// How fast `turn_toward` turns the body, in degrees a second.
const TURN_SPEED: f32 = 900.0;

/// A way of moving: walking, falling, sliding, climbing, swimming and so on, or one of yours. A character is in exactly one.
///
/// In each tick the mode that is active goes on unless it ends, or one of a higher priority starts.
/// Death, a lock and a teleport end every mode whose priority is above 0.
pub trait Mode {
    /// What `PlayerMovement::mode` and the trace call it. No two of a character's may share a name.
    fn name(&self) -> &'static str;

    /// Walking and falling have 0, dropping through a floor 4, the wall jump 6, flight 10, swimming 11, hanging 12,
    /// the ladder 14, the mantle 16, an act or an attack 18, the slide and the roll 20, and a stagger 25.
    fn priority(&self) -> i32 {
        10
    }

    /// Whether the usual jump, with its coyote time, buffer and air jumps, works in this mode.
    fn allows_jump(&self) -> bool {
        false
    }

    /// Asked when jump is pressed and it could take over. True keeps the press from the usual jump.
    fn claims_jump(&mut self, _step: &mut ModeStep) -> bool {
        false
    }

    /// Called first in every tick, active or not: for cool-downs, charge and early presses.
    fn prepare(&mut self, _step: &mut ModeStep) {}

    /// Asked while it could take over. It is active as soon as it returns true.
    fn try_start(&mut self, step: &mut ModeStep) -> bool;

    /// Asked in each later tick.
    fn goes_on(&mut self, step: &mut ModeStep) -> bool;

    /// Sets the velocity, and whatever else of `step` it likes.
    fn advance(&mut self, step: &mut ModeStep);

    /// Called when it ends, for any reason.
    fn end(&mut self, _step: &mut ModeStep) {}
}

/// One tick of a character, as its modes see it. Directions are in the body's frame, where Y is always up,
/// and places are measured from its feet.
#[non_exhaustive]
pub struct ModeStep<'a, 'b> {
    /// For queries, sounds and events, and the `CharacterBody` through `sibling`.
    pub tick: &'a mut Tick<'b>,
    pub dt: f32,
    pub settings: MoveSettings,
    pub size: BodySize,
    /// Takes a direction of the body's frame to the world.
    pub frame: Quat,
    /// Empty while the character is locked or dead.
    pub intent: Intent,
    /// The actions that went down this tick.
    pub pressed: Buttons,
    /// The stick's push as a level direction.
    pub heading: Vec3,
    /// The way that the character faces, or in a side view is turning to face.
    pub forward: Vec3,
    /// Whether it stands on the ground and is not leaving it.
    pub is_grounded: bool,
    /// Seconds since it last stood on the ground.
    pub air_time: f32,
    /// Whether the last move ran into anything.
    pub has_bumped: bool,
    /// Whether the usual jump began in this tick.
    pub has_jumped: bool,
    /// The way that the body faced before this tick, in degrees.
    pub last_yaw: f32,
    /// How far the ground, or what it holds, takes it through the world in this tick. That has moved already,
    /// so places are measured from where it leaves the feet.
    pub carried: Vec3,
    /// What the hands held in the last tick, carried along.
    pub last_handhold: Option<Handhold>,

    /// The velocity so far, beyond that of what carries it. Leave here the one that the tick ends with.
    pub velocity: Vec3,
    /// The way that the body will face, in degrees. It starts as the usual facing has it.
    pub yaw: f32,
    /// Whether the capsule is at its crouch height. It stays so where there is no room to stand.
    pub is_low: bool,
    /// On, damage that can be dodged is.
    pub is_dodging: bool,
    /// What the gun, the camera and the animator take it to be doing. None is as the body moves.
    pub stance: Option<Stance>,
    /// A state of the base layer, or a clip, to show in place of the stance's own.
    pub animation: Option<&'static str>,
    /// How far through that clip to show it, from 0 to 1. With none it loops.
    pub animation_phase: Option<f32>,
    /// Where the animator puts the hands, and on a ladder the feet.
    pub handhold: Option<Handhold>,
    /// The velocity of what it holds on to or floats in. It is carried by that, keeps it on letting go,
    /// and has its air jumps back.
    pub carrier: Option<Vec3>,
    /// On, it falls through one-way floors.
    pub passes_one_way: bool,

    /// In the world, where the last move left them.
    pub(super) feet: Vec3,
    pub(super) steering: Steering,
}

#[derive(Default)]
pub(super) struct Steering {
    pub speed_factor: f32,
    pub wants_run: bool,
    /// The grip of the ground, and 1 in the air.
    pub traction: f32,
    /// The level direction into a steep face that it is sliding down.
    pub slope: Option<Vec3>,
    /// Whether the speed starts again from rest, as when a side view turns round.
    pub restarts: bool,
    /// That of the Damped profile, before this tick and after it.
    pub lead: [Vec3; 2],
    /// The tick's mean velocity less its last.
    pub lag: Vec3,
}

impl ModeStep<'_, '_> {
    fn push(&self) -> Vec3 {
        // Steering into a steep face would hold the character up on it.
        let into_slope = self.steering.slope.map_or(Vec3::zeros(), |into| into * self.heading.dot(&into).max(0.0));
        (self.heading - into_slope) * self.steering.speed_factor
    }

    /// The level velocity that the stick asks for, at the walk, run or crouch speed.
    pub fn target_velocity(&self) -> Vec3 {
        self.push()
            * match (self.is_low, self.steering.wants_run) {
                (true, _) => self.settings.crouch_speed,
                (false, true) => self.settings.run_speed,
                (false, false) => self.settings.walk_speed,
            }
    }

    /// Closes on `target_velocity` by the speed profile. `grip` is 1 on the ground and less in the air.
    pub fn steer(&mut self, grip: f32) {
        let (it, target, dt) = (&self.settings, self.target_velocity(), self.dt);
        let (velocity, mut lead) =
            if self.steering.restarts { Default::default() } else { (flat(self.velocity), self.steering.lead[0]) };
        let traction = self.steering.traction;
        let course = match it.speed_profile {
            SpeedProfile::Rate => Some(speed::rate(velocity, target, it.speed_change_rate * traction, dt)),
            // The ramp sets off at once, which ice does not allow.
            SpeedProfile::Ramp if !self.is_low && traction >= 1.0 => {
                speed::ramp(velocity, self.push(), it.walk_speed, it.run_speed, it.ramp_time / traction, dt)
            }
            _ => None,
        };
        let Course { mean, end } = course.unwrap_or_else(|| {
            let course = speed::damped(velocity, &mut lead, target, it.smooth_time / (grip * traction).max(1e-3), dt);
            self.steering.lead[1] = lead;
            course
        });
        self.set_level_velocity(mean, end);
    }

    /// Moves at `mean` through this tick and ends it at `end`, so that a distance suits any tick rate. Y is left alone.
    pub fn set_level_velocity(&mut self, mean: Vec3, end: Vec3) {
        self.velocity = flat(end) + Vec3::y() * self.velocity.y;
        self.steering.lag = flat(mean - end) + Vec3::y() * self.steering.lag.y;
    }

    /// Multiplies the walk, run and crouch speeds for this tick.
    pub fn scale_speed(&mut self, factor: f32) {
        self.steering.speed_factor *= factor;
    }

    /// Turns the body quickly toward a direction, in place of its usual facing.
    pub fn turn_toward(&mut self, direction: Vec3) {
        self.yaw = self.last_yaw + toward(0.0, wrap_degrees(yaw_of(direction) - self.last_yaw), TURN_SPEED * self.dt);
    }

    /// Applies a share of the character's gravity.
    pub fn fall(&mut self, share: f32) {
        let after =
            |time: f32| (self.velocity.y - self.settings.gravity * share * time).max(-self.settings.max_fall_speed);
        let (mean, end) = (after(self.dt / 2.0), after(self.dt));
        (self.velocity.y, self.steering.lag.y) = (end, mean - end);
    }

    /// Plays a sound at the character.
    pub fn play_sound(&mut self, sound: &Option<fyrox::scene::sound::SoundBufferResource>) {
        self.tick.play_sound(sound, self.tick.scene.graph.world_position(self.tick.node), 1.0);
    }

    pub fn is_side_view(&self) -> bool {
        self.settings.facing == Facing::SideView
    }
}

/// Whether a mode that could take over from the `active` one wants a press of jump for itself.
pub(super) fn is_jump_claimed(modes: &mut [&mut dyn Mode], active: Option<usize>, step: &mut ModeStep) -> bool {
    let floor = active.map_or(i32::MIN, |index| modes[index].priority());
    modes.iter_mut().any(|mode| mode.priority() > floor && mode.claims_jump(step))
}

/// Settles which mode is active, and returns its place. Of equals, the earlier in `modes` is asked first.
pub(super) fn choose(
    modes: &mut [&mut dyn Mode],
    active: Option<usize>,
    is_cut_off: bool,
    step: &mut ModeStep,
) -> Option<usize> {
    modes.iter_mut().for_each(|mode| mode.prepare(step));
    let may_run = |mode: &dyn Mode| !is_cut_off || mode.priority() <= 0;
    let staying = active.filter(|&index| may_run(modes[index]) && modes[index].goes_on(step));
    if staying.is_none() {
        if let Some(index) = active {
            modes[index].end(step);
        }
    }
    let floor = staying.map(|index| modes[index].priority());
    let mut ceiling = None;
    while let Some(priority) =
        modes.iter().map(|mode| mode.priority()).filter(|it| ceiling.is_none_or(|top| *it < top)).max()
    {
        if floor.is_some_and(|floor| priority <= floor) {
            break;
        }
        let starts = |mode: &mut &mut dyn Mode| mode.priority() == priority && may_run(*mode) && mode.try_start(step);
        if let Some(new) = modes.iter_mut().position(starts) {
            if let Some(index) = staying {
                modes[index].end(step);
            }
            return Some(new);
        }
        ceiling = Some(priority);
    }
    staying
}
