//! One tick of a `PlayerMovement`.

use super::{is_moving, Memory, PlayerMovement, STILL};
use crate::{
    character::{
        body::Orders,
        crouch,
        dodge::Dodge,
        facing::Turning,
        jetpack::{Flight, FlightInput},
        jump::JumpInput,
        speed::{self, Course},
        CharacterBody, Facing, Intent, SpeedProfile,
    },
    combat::Stats,
    input::Action,
    nodes::{flat, yaw_of, yaw_rotation},
    prelude::*,
    smoothing::wrap_degrees,
};

/// A strafing body follows the view this long after fire or aim, so that a tap turns it all the way.
const FOLLOW_THROUGH: f32 = 0.4;
/// A roll turns the body its way at this many degrees a second.
const ROLL_TURN: f32 = 1800.0;
/// A face whose normal has more Y than this is a slope, not a wall.
const LEANS: f32 = 0.05;
/// Less blocked velocity than this is rounding, not a wall.
const BLOCKED: f32 = 1e-4;

/// What the body found in its last move.
struct Footing {
    velocity: Vec3,
    yaw: f32,
    grounded: bool,
    bumped: bool,
    moving: bool,
    climb: f32,
    /// The level direction into a steep face that it is sliding down.
    slope: Option<Vec3>,
}

impl PlayerMovement {
    fn take_intent(&mut self, alive: bool) {
        let memory = &mut *self.memory;
        let mut intent = memory.requested;
        if memory.locked || !alive {
            intent = Intent { view: intent.view, ..Default::default() };
        }
        if *self.facing == Facing::SideView {
            intent.movement = Vec2::x() * intent.movement.x;
        }
        if !*self.analog_movement {
            intent.movement = intent.movement.try_normalize(f32::EPSILON).unwrap_or_default();
        }
        intent.movement = intent.movement.cap_magnitude(1.0);
        memory.pressed = intent.buttons.without(memory.intent.buttons);
        memory.wants_run = intent.buttons.has(Action::Run) && intent.movement != Vec2::zeros();
        memory.intent = intent;
    }

    /// A wall takes only what it blocked, of the velocity and of the smoothing's momentum.
    fn find_footing(&mut self, body: &CharacterBody) -> Footing {
        let memory = &mut *self.memory;
        let blocked = body.blocked();
        if let Some(wall) = flat(blocked).try_normalize(BLOCKED) {
            memory.surplus -= wall * memory.surplus.dot(&wall).max(0.0);
            memory.acceleration -= wall * memory.acceleration.dot(&wall).max(0.0);
        }
        let mut velocity = body.momentum + memory.surplus;
        let slides = !body.is_grounded() && velocity.y <= 0.0;
        let slope = body
            .contacts()
            .filter(|touch| slides && touch.normal.y > LEANS)
            .find_map(|touch| (-flat(touch.normal)).try_normalize(BLOCKED));
        // Momentum that a corner has stopped or turned against the stick would rock from wall to wall.
        if slope.is_none() && blocked.dot(&memory.heading) > BLOCKED && body.momentum.dot(&memory.heading) <= 0.0 {
            (velocity, memory.acceleration) = (Vec3::y() * velocity.y, Vec3::zeros());
        }
        if body.is_teleporting() {
            (velocity, memory.acceleration) = Default::default();
        }
        if body.is_grounded() {
            velocity.y = 0.0;
        }
        let bumped = blocked.norm() > BLOCKED;
        let climb = body.ground().map_or(0.0, |ground| -velocity.dot(&ground.normal) / ground.normal.y.max(0.5));
        Footing {
            velocity,
            yaw: body.next_yaw(),
            grounded: body.is_grounded(),
            bumped,
            moving: is_moving(body),
            climb,
            slope,
        }
    }

    fn turn(&mut self, footing: &mut Footing, frozen: bool, dt: f32) {
        let memory = &mut *self.memory;
        let Intent { movement, view, buttons } = memory.intent;
        let attacks = buttons.has(Action::Fire) || buttons.has(Action::Aim);
        memory.engaged_for = if attacks { FOLLOW_THROUGH } else { memory.engaged_for - dt };
        let turning = Turning {
            facing: *self.facing,
            push: movement,
            view_yaw: view.yaw,
            // A body that the stick has pushed into a wall must still be able to turn away from it.
            engaged: footing.moving || footing.bumped && movement != Vec2::zeros() || memory.engaged_for > 0.0,
            drift: if footing.grounded { 0.0 } else { footing.velocity.x },
            smooth_time: *self.turn_smooth_time,
            side_turn_speed: *self.side_turn_speed,
            dt,
        };
        let (yaw, heading) = turning.apply(footing.yaw, &mut memory.turn);
        let was_released = std::mem::replace(&mut memory.heading, heading) == Vec3::zeros();
        if let (Dodge::Rolling { direction, .. }, false) = (memory.dodge.phase, *self.facing == Facing::View) {
            footing.yaw += wrap_degrees(yaw_of(direction) - footing.yaw).clamp(-ROLL_TURN * dt, ROLL_TURN * dt);
        }
        if frozen {
            return;
        }
        let side = |yaw: f32| yaw.to_radians().sin().signum();
        let turned_round = *self.facing == Facing::SideView && side(yaw) != side(footing.yaw);
        let ramp_restarts =
            *self.speed_profile == SpeedProfile::Ramp && was_released && heading.dot(&footing.velocity) > 0.0;
        if turned_round || ramp_restarts {
            (footing.velocity, memory.acceleration) = (Vec3::y() * footing.velocity.y, Vec3::zeros());
        }
        footing.yaw = yaw;
    }

    /// Starts and ends the jump, the dodges and flight.
    fn change_phase(&mut self, tick: &mut Tick, footing: &mut Footing, alive: bool) {
        let Memory { intent, pressed, heading, .. } = *self.memory;
        let (grounded, held) = (footing.grounded, intent.buttons.has(Action::Jump));
        let pressed_jump = pressed.has(Action::Jump);
        let position = tick.scene.graph.world_position(tick.node);

        let mut jump = std::mem::take(&mut self.memory.jump);
        let allowed = !self.is_flying() && !matches!(self.memory.dodge.phase, Dodge::Rolling { .. });
        let input = JumpInput { grounded, climb: footing.climb, pressed: pressed_jump, held, allowed };
        let jumped = jump.apply(self, input, &mut footing.velocity.y, tick.dt);
        if jumped {
            tick.announce(Event::Jump { character: tick.node });
            tick.play(&self.jump_sound, position, 1.0);
        }
        let memory = &mut *self.memory;
        (memory.jump, memory.jumped) = (jump, jumped);

        let speed = flat(footing.velocity).norm();
        memory.dodge.expire(&self.slide, &self.roll, jumped || !alive || speed < STILL, tick.dt);
        if grounded && !jumped {
            let side = memory.turn.side.filter(|_| *self.facing == Facing::SideView).map(|side| Vec3::x() * side);
            let direction =
                side.or(heading.try_normalize(f32::EPSILON)).unwrap_or(yaw_rotation(footing.yaw) * Vec3::z());
            // A side view that is turning round rolls once it faces the right way.
            let wants_roll = std::mem::take(&mut memory.roll_waits) || pressed.has(Action::Roll);
            memory.roll_waits = wants_roll && side.is_some_and(|side| side.x * footing.yaw.to_radians().sin() <= 0.0);
            if wants_roll && !memory.roll_waits && memory.dodge.try_roll(&self.roll, direction) {
                tick.play(&self.roll.sound, position, 1.0);
            } else if pressed.has(Action::Crouch) && memory.dodge.try_slide(&self.slide, speed) {
                tick.play(&self.slide.sound, position, 1.0);
            }
        }

        let input = FlightInput {
            pressed: pressed_jump,
            held,
            grounded,
            bumped: footing.bumped,
            air_time: memory.jump.air_time,
        };
        memory.flight = self.jetpack.advance(memory.flight, input, tick.dt);
        self.jetpack.show_booster(tick, memory.flight == Flight::Flying, &mut memory.thrust);
    }

    fn steer(&mut self, footing: &Footing, speed: f32, speed_factor: f32, low: bool, dt: f32) -> Course {
        let memory = &mut *self.memory;
        // Steering into a steep face would hold the character up on it.
        let heading = (memory.heading
            - footing.slope.map_or(Vec3::zeros(), |into| into * memory.heading.dot(&into).max(0.0)))
            * speed_factor;
        let (velocity, target) = (flat(footing.velocity), heading * speed);
        let mut acceleration = std::mem::take(&mut memory.acceleration);
        if memory.flight == Flight::Flying {
            return Course::steady(memory.intent.view.direction() * *self.jetpack.speed + target);
        }
        let profile = || match *self.speed_profile {
            SpeedProfile::Rate => Some(speed::rate(velocity, target, *self.speed_change_rate, dt)),
            SpeedProfile::Ramp if !low => {
                speed::ramp(velocity, heading, *self.walk_speed, *self.run_speed, *self.ramp_time, dt)
            }
            _ => None,
        };
        let mut course =
            memory.dodge.steer(&self.roll, velocity, target, *self.crouch_speed, dt).or_else(profile).unwrap_or_else(
                || {
                    let grip = if footing.grounded && footing.velocity.y <= 0.0 { 1.0 } else { *self.air_control };
                    let course = speed::damped(velocity, &mut acceleration, target, *self.smooth_time / grip, dt);
                    memory.acceleration = acceleration;
                    course
                },
            );
        let fall = |time: f32| (footing.velocity.y - *self.gravity * time).max(-*self.max_fall_speed);
        (course.mean.y, course.end.y) = (fall(dt / 2.0), fall(dt));
        course
    }
}

impl Staged for PlayerMovement {
    const STAGE: Stage = Stage::Movement;

    fn tick(&mut self, tick: &mut Tick) {
        let Some(body) = tick.sibling::<CharacterBody>() else {
            return tick.complain("PlayerMovement", "it has nothing to move; add a CharacterBody script to this node");
        };
        let (alive, speed_factor) =
            tick.sibling::<Stats>().map_or((true, 1.0), |stats| (stats.is_alive(), *stats.speed_factor));
        self.take_intent(alive);
        let mut footing = self.find_footing(body);
        self.turn(&mut footing, !alive || self.memory.dodge.phase != Dodge::None, tick.dt);
        self.change_phase(tick, &mut footing, alive);

        let memory = &mut *self.memory;
        let impulse = std::mem::take(&mut memory.impulse);
        footing.velocity += impulse;
        if impulse.y > 0.0 {
            memory.jump.note_launch();
        }
        let crouch_held = memory.intent.buttons.has(Action::Crouch);
        let wants_crouch = memory.crouch.wants_crouch(crouch_held, memory.wants_run, memory.jumped, footing.grounded);
        let low = wants_crouch || memory.dodge.phase != Dodge::None || crouch::is_pinned(tick);
        let speed = match (low, memory.wants_run) {
            (true, _) => *self.crouch_speed,
            (false, true) => *self.run_speed,
            (false, false) => *self.walk_speed,
        };
        let target = memory.heading * speed * speed_factor;
        let course = self.steer(&footing, speed, speed_factor, low, tick.dt);
        self.memory.surplus = course.end - course.mean;

        if let Some(body) = tick.sibling_mut::<CharacterBody>() {
            body.order(Orders { low, lock_z: *self.facing == Facing::SideView, effort: Some(target) });
            body.face(footing.yaw);
            body.drive(course.mean);
        }
    }
}

staged_script!(PlayerMovement);
