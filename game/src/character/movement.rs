use super::{
    body::Orders,
    crouch::{self, CrouchMemory},
    dodge::{Dodge, DodgeMemory},
    facing::{TurnMemory, Turning},
    jetpack::{Flight, FlightInput},
    jump::{JumpInput, JumpMemory},
    speed::{self, Course},
    CharacterBody, Facing, Intent, Jetpack, Roll, Slide, SpeedProfile,
};
use crate::{
    combat::Stats,
    input::{Action, Buttons},
    nodes::{flat, yaw_of, yaw_rotation},
    prelude::*,
};

/// Slower than this, in metres a second, a character counts as standing still.
const STILL: f32 = 0.2;
/// A strafing body follows the view this long after fire or aim, so that a tap turns it all the way.
const FOLLOW_THROUGH: f32 = 0.4;
/// A face whose normal has more Y than this is a slope, not a wall.
const LEANS: f32 = 0.05;
/// Less blocked velocity than this is rounding, not a wall.
const BLOCKED: f32 = 1e-4;

/// Moves a `CharacterBody` as an intent asks. It reads no device, so enemies can use it too.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4113")]
#[visit(optional, pre_visit_method = "begin_whole", post_visit_method = "end_whole")]
pub struct PlayerMovement {
    /// Speed with the stick pushed all the way, in metres a second. The Ramp profile starts here.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 0.1)]
    pub walk_speed: Setting<f32>,
    /// Speed while run is held, in metres a second. The Ramp profile rises to this.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 0.1)]
    pub run_speed: Setting<f32>,
    /// Speed while crouched, in metres a second.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 0.1)]
    pub crouch_speed: Setting<f32>,
    /// On, a half-pushed stick gives half speed. Off, any push gives full speed.
    pub analog_movement: Setting<bool>,
    /// How the speed closes on its target.
    pub speed_profile: Setting<SpeedProfile>,
    /// How long Damped takes to start and stop, and Ramp to stop, in seconds. Lower is snappier.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub smooth_time: Setting<f32>,
    /// Grip in the air as a share of that on the ground: the smooth time is divided by it.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.05)]
    pub air_control: Setting<f32>,
    /// How fast the Rate profile closes on its target, per second. Higher is snappier.
    #[reflect(min_value = 0.1, max_value = 200.0, step = 0.5)]
    pub speed_change_rate: Setting<f32>,
    /// How long the Ramp profile takes from the walk speed to the run speed, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub ramp_time: Setting<f32>,
    /// Which way the body turns.
    pub facing: Setting<Facing>,
    /// How long Strafe and Toward Movement take to turn, in seconds.
    #[reflect(min_value = 0.0, max_value = 0.3, step = 0.01)]
    pub turn_smooth_time: Setting<f32>,
    /// How fast Side View turns round, in degrees a second.
    #[reflect(min_value = 30.0, max_value = 10000.0, step = 30.0)]
    pub side_turn_speed: Setting<f32>,
    /// Take-off speed, in metres a second. The jump's height is its square over twice the gravity.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub jump_speed: Setting<f32>,
    /// Downward acceleration, in metres a second squared. Higher feels heavier.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub gravity: Setting<f32>,
    /// The fastest fall, in metres a second.
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 1.0)]
    pub max_fall_speed: Setting<f32>,
    /// How long a jump still works after walking off an edge, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub coyote_time: Setting<f32>,
    /// How long before landing a press still jumps, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub jump_buffer: Setting<f32>,
    /// The share of the rise speed that is kept when jump is let go early. 1 gives a fixed height.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub jump_release_factor: Setting<f32>,
    /// The number of further jumps in the air. 1 is a double jump.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub air_jumps: Setting<u32>,
    /// Played on each jump.
    pub jump_sound: SoundSetting,
    /// Crouching at speed.
    pub slide: Slide,
    /// The dodge roll.
    pub roll: Roll,
    /// Flight while jump is held in the air.
    pub jetpack: Jetpack,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

/// What a character is doing with its body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    #[default]
    Standing,
    /// Really moving: pushing against a wall is standing.
    Walking,
    Running,
    Crouching,
    Sliding,
    Rolling,
    Airborne,
    Flying,
}

#[derive(Default)]
struct Memory {
    requested: Intent,
    locked: bool,
    impulse: Vec3,
    /// What was acted on this tick: the request, or nothing while locked or dead.
    intent: Intent,
    pressed: Buttons,
    heading: Vec3,
    wants_run: bool,
    /// Seconds for which a strafing body still follows the view.
    engaged_for: f32,
    jumped: bool,
    /// The velocity at the end of the last tick less the mean that the body was given.
    surplus: Vec3,
    acceleration: Vec3,
    turn: TurnMemory,
    jump: JumpMemory,
    crouch: CrouchMemory,
    dodge: DodgeMemory,
    flight: Flight,
    thrust: f32,
}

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

impl Default for PlayerMovement {
    fn default() -> Self {
        Self {
            walk_speed: 4.0.into(),
            run_speed: 7.0.into(),
            crouch_speed: 2.0.into(),
            analog_movement: true.into(),
            speed_profile: SpeedProfile::Damped.into(),
            smooth_time: 0.1.into(),
            air_control: 0.3.into(),
            speed_change_rate: 10.0.into(),
            ramp_time: 0.6.into(),
            facing: Facing::Strafe.into(),
            turn_smooth_time: 0.1.into(),
            side_turn_speed: 720.0.into(),
            jump_speed: 6.0.into(),
            gravity: 18.0.into(),
            max_fall_speed: 55.0.into(),
            coyote_time: 0.12.into(),
            jump_buffer: 0.15.into(),
            jump_release_factor: 0.5.into(),
            air_jumps: 0.into(),
            jump_sound: None.into(),
            slide: Default::default(),
            roll: Default::default(),
            jetpack: Default::default(),
            memory: Default::default(),
        }
    }
}

impl PlayerMovement {
    /// Says what to do from now on. A `PlayerController` on the node calls it every tick.
    pub fn set_intent(&mut self, intent: Intent) {
        if (intent.movement.norm_squared() + intent.view.yaw + intent.view.pitch).is_finite() {
            self.memory.requested = intent;
        }
    }

    /// What was acted on in the last tick. Only its view is kept while locked or dead.
    pub fn intent(&self) -> Intent {
        self.memory.intent
    }

    /// Adds to the velocity in the next tick, in metres a second: knockback, launch pads.
    pub fn add_impulse(&mut self, velocity: Vec3) {
        if velocity.norm_squared().is_finite() {
            self.memory.impulse += velocity;
        }
    }

    /// A locked character ignores its stick and buttons, but still falls and rides platforms.
    pub fn set_locked(&mut self, locked: bool) {
        self.memory.locked = locked;
    }

    pub fn stance(&self, body: &CharacterBody) -> Stance {
        match self.memory.dodge.phase {
            Dodge::Sliding { .. } => Stance::Sliding,
            Dodge::Rolling { .. } => Stance::Rolling,
            Dodge::None if self.is_flying() => Stance::Flying,
            Dodge::None if !body.is_grounded() => Stance::Airborne,
            Dodge::None if body.is_crouched() => Stance::Crouching,
            Dodge::None if self.is_running(body) => Stance::Running,
            Dodge::None if is_moving(body) => Stance::Walking,
            Dodge::None => Stance::Standing,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.memory.flight == Flight::Flying
    }

    /// Run is held while really moving upright, on the ground or off it.
    pub(crate) fn is_running(&self, body: &CharacterBody) -> bool {
        self.memory.wants_run && !body.is_crouched() && is_moving(body)
    }

    pub(crate) fn is_unhurtable(&self) -> bool {
        matches!(self.memory.dodge.phase, Dodge::Rolling { elapsed, .. } if elapsed <= *self.roll.safe_time)
    }

    pub(crate) fn pressed(&self) -> Buttons {
        self.memory.pressed
    }

    pub(crate) fn jumped(&self) -> bool {
        self.memory.jumped
    }

    pub(super) fn heading(&self) -> Vec3 {
        self.memory.heading
    }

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
        // Momentum that a corner has stopped or turned against the stick would rock from wall to wall.
        if blocked.dot(&memory.heading) > BLOCKED && body.momentum.dot(&memory.heading) <= 0.0 {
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
        let slides = !body.is_grounded() && velocity.y <= 0.0;
        let slope = body
            .contacts()
            .filter(|touch| slides && touch.normal.y > LEANS)
            .find_map(|touch| (-flat(touch.normal)).try_normalize(BLOCKED));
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
    fn change_phase(&mut self, tick: &mut Tick, footing: &mut Footing) {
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
        memory.dodge.expire(&self.slide, &self.roll, jumped || speed < STILL, tick.dt);
        if grounded && !jumped {
            let side = memory.turn.side.filter(|_| *self.facing == Facing::SideView).map(|side| Vec3::x() * side);
            let direction =
                side.or(heading.try_normalize(f32::EPSILON)).unwrap_or(yaw_rotation(footing.yaw) * Vec3::z());
            if pressed.has(Action::Roll) && memory.dodge.try_roll(&self.roll, direction) {
                if *self.facing != Facing::View {
                    footing.yaw = yaw_of(direction);
                }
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

fn is_moving(body: &CharacterBody) -> bool {
    flat(body.own_velocity()).norm() > STILL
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
        self.change_phase(tick, &mut footing);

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
