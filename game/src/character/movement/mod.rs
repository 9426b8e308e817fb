//! `PlayerMovement`: its settings, its state, and what scripts tell it and ask of it.

mod acts;
mod mode_scripts;
mod restraints;
mod step;
mod view;

pub use mode_scripts::add_mode;

use super::{
    body::CharacterBody,
    crouch::CrouchMemory,
    facing::{Facing, TurnMemory},
    handhold::Handhold,
    intent::{Intent, View},
    jump::JumpMemory,
    mode::Mode,
    modes::{self, acting::Acting, Climb, DropThrough, Hang, Jetpack, Mantle, Roll, Slide, Swim, WallJump},
    move_settings::MoveSettings,
    restraint::Restraint,
    speed::SpeedProfile,
    stance::Stance,
};
use crate::{
    input::{Action, Buttons},
    prelude::*,
    state::decode_with,
    support::nodes::flat,
    tick::AsBytes,
};
use fyrox::script::Script;
use std::any::TypeId;

/// Slower than this, in metres a second, a character counts as standing still.
const STILL: f32 = 0.2;

/// Moves a `CharacterBody` as an intent asks. It reads no device, so enemies can use it too.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4113")]
#[visit(optional)]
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
    /// The most speed while locked on or guarding, unless it runs, in metres a second.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 0.1)]
    pub lock_on_speed: Setting<f32>,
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
    /// The clip for being staggered. A model that lacks it stands still meanwhile.
    pub stagger_clip: Setting<String>,
    /// Crouching at speed.
    pub slide: Slide,
    /// The dodge roll.
    pub roll: Roll,
    /// Flight while jump is held in the air.
    pub jetpack: Jetpack,
    /// Climbing on to edges, and vaulting.
    pub mantle: Mantle,
    /// Hanging from edges.
    pub hang: Hang,
    /// Climbing ladders.
    pub ladder: Climb,
    /// Wading and swimming.
    pub swim: Swim,
    /// Jumping off walls.
    pub wall_jump: WallJump,
    /// Dropping through one-way floors.
    pub drop_through: DropThrough,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[reflect(hidden)]
    acting: Acting,
    /// The types of the scripts on this node that are modes.
    #[visit(skip)]
    #[reflect(hidden)]
    mode_scripts: Vec<(TypeId, AsMode)>,
    /// Counts its jumps for other machines. One that only shows it has none until it first does.
    #[visit(skip)]
    #[reflect(hidden)]
    jumps: Option<u8>,
    /// What has been asked for the coming tick, and what held in the last.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) next_restraint: Restraint,
    #[visit(skip)]
    #[reflect(hidden)]
    restraint: Restraint,
    #[visit(skip)]
    #[reflect(hidden)]
    pressed_while_held: Buttons,
}

type AsMode = fn(&mut Script) -> Option<&mut dyn Mode>;

/// What something outside the character, such as its health, makes of it for a tick.
#[derive(Clone, Copy, Debug, Visit, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition {
    pub is_alive: bool,
    pub speed_factor: f32,
}

impl Default for Condition {
    fn default() -> Self {
        Self { is_alive: true, speed_factor: 1.0 }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    requested: Intent,
    locked: bool,
    is_dead: bool,
    condition: Condition,
    is_able: bool,
    impulse: Vec3,
    /// What was acted on this tick: the request, or nothing while locked or dead.
    intent: Intent,
    held: Buttons,
    pressed: Buttons,
    heading: Vec3,
    wants_run: bool,
    /// Seconds for which a strafing body still follows the view.
    engaged_for: f32,
    jumped: bool,
    /// The velocity at the end of the last tick less the mean that the body was given.
    surplus: Vec3,
    lead: Vec3,
    turn: TurnMemory,
    jump: JumpMemory,
    crouch: CrouchMemory,
    mode: String,
    stance: Option<Stance>,
    animation: String,
    animation_phase: Option<f32>,
    handhold: Option<Handhold>,
    is_dodging: bool,
}

state!(PlayerMovement, version = 2, upgrade = PlayerMovement::upgrade, {
    memory: Memory,
    slide: modes::slide::Memory = slide.memory,
    roll: modes::roll::Memory = roll.memory,
    is_jetpack_armed: bool = jetpack.is_armed,
    battery: f32 = jetpack.battery,
    mantle: modes::mantle::Memory = mantle.memory,
    hang: modes::hang::Memory = hang.memory,
    ladder: modes::climb::Memory = ladder.memory,
    swim: modes::swim::Memory = swim.memory,
    wall_jump: modes::wall_jump::Memory = wall_jump.memory,
    dropping_for: f32 = drop_through.time_left,
    acting: AsBytes<modes::acting::Memory> = acting.memory,
});

impl Default for PlayerMovement {
    fn default() -> Self {
        Self {
            walk_speed: 4.0.into(),
            run_speed: 7.0.into(),
            crouch_speed: 2.0.into(),
            lock_on_speed: 2.4.into(),
            stagger_clip: "stagger".to_owned().into(),
            acting: Default::default(),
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
            mantle: Default::default(),
            hang: Default::default(),
            ladder: Default::default(),
            swim: Default::default(),
            wall_jump: Default::default(),
            drop_through: Default::default(),
            memory: Default::default(),
            mode_scripts: Default::default(),
            jumps: None,
            next_restraint: Default::default(),
            restraint: Default::default(),
            pressed_while_held: Default::default(),
        }
    }
}

impl PlayerMovement {
    /// Version 1 had no acts.
    fn upgrade(&mut self, _version: u32, bytes: &[u8]) -> Option<()> {
        decode_with(bytes, &modes::acting::Memory::default()).map(|state| state::Stateful::set_state(self, state))
    }

    /// Says what to do from now on. A `PlayerController` on the node calls it every tick.
    pub fn set_intent(&mut self, intent: Intent) {
        if (intent.movement.norm_squared() + intent.view.yaw + intent.view.pitch).is_finite() {
            self.memory.requested = intent;
        }
    }

    /// What `set_intent` was last given.
    pub fn requested_intent(&self) -> Intent {
        self.memory.requested
    }

    /// What was acted on in the last tick. Only its view is kept while locked or dead.
    pub fn intent(&self) -> Intent {
        self.memory.intent
    }

    /// Adds to the velocity in the next tick, in metres a second along the world's axes: knockback, launch pads.
    pub fn add_impulse(&mut self, velocity: Vec3) {
        if velocity.norm_squared().is_finite() {
            self.memory.impulse += velocity;
        }
    }

    /// A locked character ignores its stick and buttons, but still falls and rides platforms.
    pub fn set_locked(&mut self, locked: bool) {
        self.memory.locked = locked;
    }

    pub(super) fn look_along(&mut self, yaw: f32) {
        let memory = &mut *self.memory;
        (memory.requested.view, memory.intent.view) = (View { yaw, pitch: 0.0 }, View { yaw, pitch: 0.0 });
    }

    /// For a game with a health script of its own. A dead character takes no input and plays its death, and weapons and
    /// enemies take it for dead, as they do one whose `Stats` have run out.
    pub fn set_dead(&mut self, is_dead: bool) {
        self.memory.is_dead = is_dead;
    }

    /// Whether `set_dead` has marked it. [`combat::is_alive`](crate::combat::is_alive) asks its `Stats` too.
    pub fn is_marked_dead(&self) -> bool {
        self.memory.is_dead
    }

    pub fn is_locked(&self) -> bool {
        self.memory.locked
    }

    /// Whether it acted on its intent in the last tick: it was neither locked nor dead.
    pub(crate) fn is_able(&self) -> bool {
        self.memory.is_able
    }

    /// Whether it can act in the coming tick.
    pub(super) fn will_be_able(&self) -> bool {
        self.memory.condition.is_alive && !self.memory.is_dead && !self.memory.locked
    }

    /// The same, and no script holds its input.
    pub(crate) fn can_act_next(&self) -> bool {
        self.will_be_able() && !self.next_restraint.is_held
    }

    /// Whether its intent has `Action::LockOn`, with which it faces the view and steps round at `lock_on_speed`.
    pub fn is_locked_on(&self) -> bool {
        self.memory.intent.buttons.has(Action::LockOn)
    }

    /// It holds for the coming tick.
    pub(crate) fn set_condition(&mut self, condition: Condition) {
        self.memory.condition = condition;
    }

    /// The name of the active [`Mode`].
    pub fn mode(&self) -> &str {
        &self.memory.mode
    }

    pub fn stance(&self, body: &CharacterBody) -> Stance {
        match self.memory.stance {
            Some(stance) => stance,
            None if !body.is_grounded() => Stance::Airborne,
            None if body.is_crouched() => Stance::Crouching,
            None if self.is_running(body) => Stance::Running,
            None if is_moving(body) => Stance::Walking,
            None => Stance::Standing,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.memory.stance == Some(Stance::Flying)
    }

    /// The state or clip that the mode asks to be shown by.
    pub(crate) fn animation(&self) -> Option<&str> {
        Some(self.memory.animation.as_str()).filter(|name| !name.is_empty())
    }

    pub(crate) fn animation_phase(&self) -> Option<f32> {
        self.memory.animation_phase
    }

    /// What the mode has the hands hold on to.
    pub fn handhold(&self) -> Option<Handhold> {
        self.memory.handhold
    }

    fn settings(&self) -> MoveSettings {
        MoveSettings {
            walk_speed: if self.is_locked_on() { self.walk_speed.min(*self.lock_on_speed) } else { *self.walk_speed },
            run_speed: *self.run_speed,
            crouch_speed: *self.crouch_speed,
            speed_profile: *self.speed_profile,
            smooth_time: *self.smooth_time,
            air_control: *self.air_control,
            speed_change_rate: *self.speed_change_rate,
            ramp_time: *self.ramp_time,
            facing: *self.facing,
            jump_speed: *self.jump_speed,
            gravity: *self.gravity,
            max_fall_speed: *self.max_fall_speed,
            coyote_time: *self.coyote_time,
            jump_buffer: *self.jump_buffer,
            jump_release_factor: *self.jump_release_factor,
            air_jumps: *self.air_jumps,
        }
    }

    /// Run is held while really moving upright, on the ground or off it.
    pub(crate) fn is_running(&self, body: &CharacterBody) -> bool {
        self.memory.wants_run && !body.is_crouched() && is_moving(body)
    }

    /// Whether damage that can be dodged misses it, as in a roll.
    pub fn is_dodging(&self) -> bool {
        self.memory.is_dodging
    }

    /// The actions that went down in the last tick.
    pub fn pressed(&self) -> Buttons {
        self.memory.pressed
    }

    pub(crate) fn jumped(&self) -> bool {
        self.memory.jumped
    }

    pub(crate) fn heading(&self) -> Vec3 {
        self.memory.heading
    }
}

fn is_moving(body: &CharacterBody) -> bool {
    flat(body.in_frame(body.own_velocity())).norm() > STILL
}
