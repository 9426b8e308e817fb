use super::{
    aim_assist::{AimAssist, Bearing},
    cooldowns::{Cooldowns, EarlyPress},
    first_person::FirstPersonMotion,
    gun::Gun,
    gun_motion::{GunMotion, GunState},
    loadout::{held_weapon, Loadout},
    shot,
    spread::{AimState, Spread},
    stand_in::StandIn,
    stats::is_alive,
};
use crate::{
    character::{CameraRig, Sight},
    character::{CharacterBody, PlayerController, PlayerMovement, Stance},
    input::Action,
    prelude::*,
    registry::{Between, Replicated},
    state::coarse::Short,
    support::smoothing::{closing, ease, fade, ROUNDING},
};

/// How long a gun stays raised after a shot, in seconds.
const RAISED_TIME: f32 = 1.2;
/// Of another player's shots that come late, so many are still shown, one in each tick.
const MAX_LATE_SHOTS: u8 = 4;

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
    /// How far shots scatter in each state.
    pub spread: Spread,
    /// Sway, bob and the reload of a gun that is under the camera.
    pub first_person: FirstPersonMotion,
    /// Help for aiming by a stick or by touch. A player can turn it off.
    pub aim_assist: AimAssist,
    /// Seconds until the reload is done. Rounds move only then, so none is lost if it is cut short.
    #[reflect(hidden)]
    reload_left: Option<f32>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    motion: Runtime<GunMotion>,
    #[visit(skip)]
    #[reflect(hidden)]
    stand_in: Runtime<StandIn>,
    #[visit(skip)]
    #[reflect(hidden)]
    assisted: Runtime<Option<Bearing>>,
    /// Counts its shots for other machines. One that only shows it has none until it first does.
    #[visit(skip)]
    #[reflect(hidden)]
    shots: Option<u8>,
}

state!(GunController { memory: Memory, reload_left: Option<f32> });

impl Default for GunController {
    fn default() -> Self {
        Self {
            gun: Default::default(),
            fine_sight_time: 0.18.into(),
            recovery_time: 0.1.into(),
            view_kick: false.into(),
            spread: Default::default(),
            first_person: Default::default(),
            aim_assist: Default::default(),
            reload_left: None,
            memory: Default::default(),
            motion: Default::default(),
            stand_in: Default::default(),
            assisted: Default::default(),
            shots: None,
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    held: Option<Handle<Node>>,
    cooldowns: Cooldowns,
    click: EarlyPress,
    since_shot: Option<f32>,
    fine_sight: bool,
    is_lowered: bool,
    state: AimState,
    scatter: f32,
    sight: Sight,
    sight_blend: f32,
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

    /// The radius that the next shot scatters over, one metre ahead: the state's spread and the gun's accuracy.
    pub fn scatter(&self) -> f32 {
        self.memory.scatter
    }

    pub(crate) fn fired(&self) -> bool {
        self.memory.since_shot == Some(0.0)
    }

    /// Whether the gun is up at the shoulder.
    pub(crate) fn is_raised(&self) -> bool {
        self.memory.fine_sight || self.memory.since_shot.is_some_and(|time| time < RAISED_TIME)
    }

    fn change_gun(&mut self, held: Option<Handle<Node>>) {
        if std::mem::replace(&mut self.memory.held, held).is_some_and(|before| Some(before) != held) {
            self.memory.click.forget();
            (self.reload_left, self.memory.since_shot) = (None, None);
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
                tick.play_sound(&gun.reload_sound, tick.scene.graph.world_position(tick.node), 1.0);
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
        let running = movement.is_running(body)
            || stance == Stance::Rolling
            || movement.is_acting()
            || !movement.has_free_hands();
        let view = body.frame() * intent.view.rotation();
        let clicked = self.memory.click.advance(pressed.has(Action::Fire), tick.dt) && movement.is_able();
        let trigger = !running && (clicked || *gun.automatic && intent.buttons.has(Action::Fire));
        let ready = self.memory.cooldowns.is_ready(held);
        if !is_alive(&tick.scene.graph, tick.node) {
            self.reload_left = None;
        }
        self.reload(tick, gun, pressed.has(Action::Reload) || trigger && ready && *gun.magazine == 0);

        let (reloading, memory) = (self.reload_left.is_some(), &mut *self.memory);
        memory.fine_sight = intent.buttons.has(Action::Aim) && !running && !reloading;
        memory.state = AimState::of(stance, memory.fine_sight);
        memory.is_lowered = running;
        memory.sight.field_of_view = *gun.fine_sight_field_of_view;
        if running {
            memory.since_shot = None;
        }
        if trigger && !reloading && *gun.magazine == 0 && pressed.has(Action::Fire) {
            tick.play_sound(&gun.dry_sound, tick.scene.graph.world_position(tick.node), 1.0);
        }
        if reloading && intent.buttons.has(Action::Aim) {
            tick.defer(|tick| {
                if let Some(controller) = tick.sibling_mut::<PlayerController>() {
                    controller.cancel_toggle(Action::Aim);
                }
            });
        }
        memory.scatter = self.spread.of(memory.state) + *gun.accuracy;
        let mut trigger = trigger && !reloading;
        while trigger && *gun.magazine > 0 && memory.cooldowns.is_ready(held) {
            *gun.magazine -= 1;
            memory.click.forget();
            memory.cooldowns.extend(held, *gun.fire_interval);
            memory.since_shot = Some(0.0);
            memory.sight.kick += if *self.view_kick { *gun.view_kick } else { 0.0 };
            let scatter = memory.scatter;
            self.shots = Some(self.shots.unwrap_or(0).wrapping_add(1));
            // Clients show a shot from that count, which costs a byte and is never lost.
            tick.defer(move |tick| tick.quietly(|tick| shot::fire(tick, held, view, scatter)));
            trigger = *gun.automatic;
        }
    }

    fn move_gun(&mut self, tick: &mut Tick) {
        let state = GunState {
            held: self.memory.held,
            since_shot: self.memory.since_shot,
            reload_left: self.reload_left,
            sight: self.memory.sight.blend,
            is_lowered: self.memory.is_lowered,
            lowering_time: *self.fine_sight_time,
            recovery_time: *self.recovery_time,
        };
        self.motion.advance(tick, state, &self.first_person);
        let held = tick.sibling().map(Loadout::weapon).or(self.memory.held).unwrap_or_default();
        self.stand_in.update(&mut tick.scene.graph, tick.node, held, &self.first_person);
        let before = self.assisted.take();
        if self.memory.held.is_some() {
            *self.assisted = self.aim_assist.update(tick, before);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.motion.hold(frame.graph, frame.node, frame.blend);
    }
}

#[derive(Serialize, Deserialize)]
pub struct GunView {
    shots: u8,
    is_reloading: bool,
    fine_sight: bool,
    is_lowered: bool,
    scatter: Short<1024>,
    held: Handle<Node>,
}

impl Replicated for GunController {
    type View = GunView;

    fn view(&self, _graph: &Graph, _progress: f32) -> GunView {
        let Memory { fine_sight, is_lowered, scatter, held, .. } = *self.memory;
        let (shots, is_reloading, held) = (self.shots.unwrap_or(0), self.is_reloading(), held.unwrap_or_default());
        GunView { shots, is_reloading, fine_sight, is_lowered, scatter: Short::new(scatter), held }
    }

    fn show(&mut self, tick: &mut Tick, views: Between<GunView>) {
        let (view, dt) = (views.nearer(), tick.dt);
        let reload_time = tick.scene.graph.script(view.held).map(|gun: &Gun| *gun.reload_time);
        self.change_gun(reload_time.map(|_| view.held));
        self.reload_left =
            self.reload_left.map(|left| (left - dt).max(0.0)).or(reload_time).filter(|_| view.is_reloading);
        let memory = &mut *self.memory;
        (memory.fine_sight, memory.is_lowered, memory.scatter) = (view.fine_sight, view.is_lowered, view.scatter.get());
        memory.since_shot = memory.since_shot.map(|time| time + dt).filter(|_| !view.is_lowered);
        memory.sight_blend = fade(memory.sight_blend, view.fine_sight, *self.fine_sight_time, dt);
        memory.sight.blend = ease(memory.sight_blend);

        let shown = self.shots.get_or_insert(view.shots);
        let due = view.shots.wrapping_sub(*shown).min(MAX_LATE_SHOTS);
        *shown = view.shots.wrapping_sub(due.saturating_sub(1));
        let aim = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>()).filter(|_| due > 0);
        if let Some(aim) = aim.map(|(body, movement)| body.frame() * movement.intent().view.rotation()) {
            let (held, scatter) = (view.held, memory.scatter);
            memory.since_shot = Some(0.0);
            tick.defer(move |tick| shot::fire(tick, held, aim, scatter));
        }
    }
}

impl Staged for GunController {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        let held = held_weapon(&tick.scene.graph, tick.node, *self.gun);
        let gun = tick.scene.graph.script::<Gun>(held).cloned();
        self.change_gun(gun.is_some().then_some(held));

        let memory = &mut *self.memory;
        memory.sight.kick *= 1.0 - closing(*self.recovery_time, tick.dt);
        memory.since_shot = memory.since_shot.map(|time| time + tick.dt);
        memory.fine_sight = false;
        match gun {
            Some(mut gun) => {
                self.work(tick, held, &mut gun);
                if let Some(original) = tick.scene.graph.script_mut::<Gun>(held) {
                    (original.magazine, original.reserve) = (gun.magazine, gun.reserve);
                }
            }
            None if tick.sibling::<Loadout>().is_none() => {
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
        if let Some(camera) = tick.sibling_mut::<CameraRig>() {
            camera.set_sight(memory.sight);
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Animation, Self::move_gun);
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(GunController);
