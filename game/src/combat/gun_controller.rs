use super::{
    cooldowns::Cooldowns,
    held_weapon,
    shot::{self, Impacts},
    AimState, Gun, Stats,
};
use crate::{
    character::{CharacterBody, PlayerMovement, Stance},
    hud::Crosshair,
    input::Action,
    prelude::*,
    smoothing::{closing, ease, fade, lerp, ROUNDING},
    CameraRig,
};
use std::f32::consts::PI;

/// How long a muzzle flash shows, in seconds.
const FLASH_TIME: f32 = 0.04;
/// How long a gun stays raised after a shot, in seconds.
const RAISED_TIME: f32 = 1.2;

/// Fires, reloads and aims the `Gun` in hand.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4143")]
#[visit(optional)]
pub struct GunController {
    /// The node with the `Gun` script, for a character that has no `Loadout`.
    pub gun: Setting<Handle<Node>>,
    /// How long it takes to enter or leave fine sight, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub fine_sight_time: Setting<f32>,
    /// How long the gun and the view take to ease home after a shot, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub recovery_time: Setting<f32>,
    /// Whether shots lift the view. It comes back by itself.
    pub view_kick: Setting<bool>,
    /// Seconds until the reload is done. Rounds move only then, so none is lost if it is cut short.
    #[reflect(hidden)]
    reload_left: Option<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

impl Default for GunController {
    fn default() -> Self {
        Self {
            gun: Default::default(),
            fine_sight_time: 0.18.into(),
            recovery_time: 0.1.into(),
            view_kick: false.into(),
            reload_left: None,
            memory: Default::default(),
        }
    }
}

/// What the gun asks of the camera.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sight {
    pub blend: f32,
    pub field_of_view: f32,
    pub kick: f32,
}

#[derive(Default)]
struct Memory {
    held: Option<Handle<Node>>,
    cooldowns: Cooldowns,
    since_shot: Option<f32>,
    fine_sight: bool,
    state: AimState,
    sight: Sight,
    sight_blend: f32,
    lowered: f32,
    recoil: f32,
    stride: f32,
    /// A first-person gun's pose in the last two ticks.
    poses: [(Vec3, Quat); 2],
    impacts: Impacts,
}

impl GunController {
    /// The node of the gun in hand.
    pub fn held_gun(&self) -> Option<Handle<Node>> {
        self.memory.held
    }

    pub fn is_reloading(&self) -> bool {
        self.reload_left.is_some()
    }

    pub fn is_in_fine_sight(&self) -> bool {
        self.memory.fine_sight
    }

    pub fn aim_state(&self) -> AimState {
        self.memory.state
    }

    pub(crate) fn sight(&self) -> Sight {
        self.memory.sight
    }

    pub(crate) fn fired(&self) -> bool {
        self.memory.since_shot == Some(0.0)
    }

    /// Whether the gun is up at the shoulder.
    pub(crate) fn is_raised(&self) -> bool {
        self.memory.fine_sight || self.memory.since_shot.is_some_and(|time| time < RAISED_TIME)
    }

    fn change_gun(&mut self, graph: &mut Graph, held: Option<Handle<Node>>) {
        let before = std::mem::replace(&mut self.memory.held, held);
        if let Some(before) = before.filter(|before| Some(*before) != held) {
            let flash = graph.script::<Gun>(before).map_or(Handle::NONE, |gun| *gun.muzzle_flash);
            graph.show(flash, false);
            (self.reload_left, self.memory.since_shot, self.memory.lowered) = (None, None, 1.0);
        }
    }

    fn reload(&mut self, tick: &mut Tick, gun: &mut Gun, asked: bool) {
        match &mut self.reload_left {
            Some(left) if *left - tick.dt > ROUNDING => *left -= tick.dt,
            Some(_) => {
                let rounds = gun.refill();
                *gun.magazine += rounds;
                *gun.reserve -= rounds;
                self.reload_left = None;
            }
            None if asked && gun.refill() > 0 => {
                self.reload_left = Some(*gun.reload_time);
                tick.play(&gun.reload_sound, tick.scene.graph.world_position(tick.node), 1.0);
            }
            None => {}
        }
    }

    fn work(&mut self, tick: &mut Tick, held: Handle<Node>, gun: &mut Gun) {
        let Some((movement, body)) = tick.sibling::<PlayerMovement>().zip(tick.sibling::<CharacterBody>()) else {
            return tick.complain(
                "GunController",
                "nothing pulls its trigger; add CharacterBody and PlayerMovement to this node",
            );
        };
        let (intent, pressed, stance) = (movement.intent(), movement.pressed(), movement.stance(body));
        let running = movement.is_running(body) || stance == Stance::Rolling;
        let speed = if body.is_grounded() { body.own_velocity().xz().norm() } else { 0.0 };
        let trigger = !running && (pressed.has(Action::Fire) || *gun.automatic && intent.buttons.has(Action::Fire));
        let ready = self.memory.cooldowns.is_ready(held);
        if tick.sibling::<Stats>().is_some_and(|stats| !stats.is_alive()) {
            self.reload_left = None;
        }
        self.reload(tick, gun, pressed.has(Action::Reload) || trigger && ready && *gun.magazine == 0);

        let (reloading, memory) = (self.reload_left.is_some(), &mut *self.memory);
        memory.fine_sight = intent.buttons.has(Action::Aim) && !running && !reloading;
        memory.state = AimState::of(stance, memory.fine_sight);
        memory.lowered = fade(memory.lowered, running, *self.fine_sight_time, tick.dt);
        memory.stride = (memory.stride + speed.sqrt() * tick.dt) % 2.0;
        memory.sight.field_of_view = *gun.fine_sight_field_of_view;
        if running {
            memory.since_shot = None;
        }
        if trigger && !reloading && *gun.magazine == 0 && pressed.has(Action::Fire) {
            tick.play(&gun.dry_sound, tick.scene.graph.world_position(tick.node), 1.0);
        }
        let spread = Crosshair::spread_of(tick.sibling(), memory.state) + *gun.accuracy;
        let mut trigger = trigger && !reloading;
        while trigger && *gun.magazine > 0 && memory.cooldowns.is_ready(held) {
            *gun.magazine -= 1;
            memory.cooldowns.extend(held, *gun.fire_interval);
            memory.since_shot = Some(0.0);
            memory.recoil = lerp(*gun.hip_recoil, *gun.fine_sight_recoil, memory.sight.blend);
            memory.sight.kick += if *self.view_kick { *gun.view_kick } else { 0.0 };
            shot::fire(tick, gun, intent.view.rotation(), spread, &mut memory.impacts);
            trigger = *gun.automatic;
        }
        tick.scene.graph.show(*gun.muzzle_flash, memory.since_shot.is_some_and(|time| time < FLASH_TIME));
        memory.poses = [memory.poses[1], Self::first_person_pose(memory, gun, self.reload_left, speed)];
    }

    /// Sway, recoil and the dips of running and reloading, relative to the eye.
    fn first_person_pose(memory: &Memory, gun: &Gun, reload_left: Option<f32>, speed: f32) -> (Vec3, Quat) {
        let reloading = reload_left.map_or(0.0, |left| ease(3.0 * (PI * left / *gun.reload_time).sin()));
        let (lowered, sight) = (ease(memory.lowered), memory.sight.blend);
        let bob = Vec3::new((PI * memory.stride).sin(), -(2.0 * PI * memory.stride).cos().abs(), 0.0)
            * 0.002
            * speed.min(8.0);
        let position = gun.hip_position.lerp(&gun.fine_sight_position, sight) + bob * (1.0 - 0.85 * sight)
            - Vec3::z() * memory.recoil
            - Vec3::y() * (0.03 * reloading + 0.04 * lowered);
        let rotation = Quat::from_euler_angles(
            0.3 * lowered - 0.35 * reloading - 0.8 * memory.recoil,
            0.55 * lowered + 0.4 * reloading,
            0.45 * reloading,
        );
        (position, rotation)
    }

    /// Only a gun under the camera is posed here; one in a hand is the animator's.
    fn hold(&self, graph: &mut Graph, character: Handle<Node>, blend: f32) {
        let camera = graph.script::<CameraRig>(character).map(|rig| *rig.camera);
        if let Some((gun, _)) = self.memory.held.zip(camera).filter(|(gun, camera)| graph.is_within(*gun, *camera)) {
            let [before, now] = self.memory.poses;
            let local = graph[gun].local_transform_mut();
            local.set_position(before.0.lerp(&now.0, blend)).set_rotation(crate::nodes::blend(before.1, now.1, blend));
        }
    }
}

impl Staged for GunController {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        let held = held_weapon(&tick.scene.graph, tick.node, *self.gun);
        let gun = tick.scene.graph.script::<Gun>(held).cloned();
        self.change_gun(&mut tick.scene.graph, gun.is_some().then_some(held));

        let memory = &mut *self.memory;
        let remaining = 1.0 - closing(*self.recovery_time, tick.dt);
        memory.recoil *= remaining;
        memory.sight.kick *= remaining;
        memory.since_shot = memory.since_shot.map(|time| time + tick.dt);
        memory.fine_sight = false;
        match gun {
            Some(mut gun) => {
                self.work(tick, held, &mut gun);
                if let Some(original) = tick.scene.graph.script_mut::<Gun>(held) {
                    (original.magazine, original.reserve) = (gun.magazine, gun.reserve);
                }
                self.hold(&mut tick.scene.graph, tick.node, 1.0);
            }
            None if tick.sibling::<super::Loadout>().is_none() => {
                tick.complain(
                    "GunController.gun",
                    "there is nothing to fire; assign a node with a Gun script, or add a Loadout",
                );
            }
            None => {}
        }
        let memory = &mut *self.memory;
        memory.cooldowns.advance(tick.dt);
        memory.sight_blend = fade(memory.sight_blend, memory.fine_sight, *self.fine_sight_time, tick.dt);
        memory.sight.blend = ease(memory.sight_blend);
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.hold(frame.graph, frame.node, frame.blend);
    }
}

staged_script!(GunController);
