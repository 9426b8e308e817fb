use super::{
    inventory::Lock,
    triggers::able_players,
    usable::{InteractTarget, Usable},
};
use crate::{
    character::PlayerMovement,
    combat::is_alive,
    input::Action,
    prelude::*,
    state::Field,
    support::smoothing::{ease, fade, lerp, ROUNDING},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// How long the handle takes to move, in seconds.
const THROW_TIME: f32 = 0.2;

/// What a press does to a switch.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4232")]
#[non_exhaustive]
pub enum SwitchMode {
    /// Each press turns it on or off.
    #[default]
    Toggle,
    /// The first press turns it on for good.
    Once,
    /// It is on while it is pressed.
    Hold,
}

/// A lever, a button, a pressure plate or a trigger. It is pressed through a `Usable` beside it, or by being in a sensor
/// at or under this node.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4233")]
#[visit(optional)]
#[non_exhaustive]
pub struct Switch {
    /// The nodes that it turns on and off.
    pub targets: Setting<Vec<Handle<Node>>>,
    /// What a press does.
    pub mode: Setting<SwitchMode>,
    /// Whether it is on.
    pub on: Setting<bool>,
    /// How long Hold stays on after it is let go, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub hold_time: Setting<f32>,
    /// Off, enemies and loose bodies in its sensor press it too.
    pub players_only: Setting<bool>,
    /// The name of an item that a player needs to press it. Optional.
    pub item: Setting<String>,
    /// On, the first press takes the item, and later ones need none.
    pub uses_up_item: Setting<bool>,
    /// A child that shows whether it is on. Optional.
    pub handle: Setting<Handle<Node>>,
    /// How far the handle leans about its X axis, one way for off and the other for on, in degrees.
    #[reflect(min_value = -180.0, max_value = 180.0, step = 5.0)]
    pub handle_turn: Setting<f32>,
    /// How far the handle moves for on, in metres.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.01)]
    pub handle_travel: Setting<Vec3>,
    /// Played as it turns on or off.
    pub sound: SoundSetting,
    /// Played for a player who lacks the item.
    pub locked_sound: SoundSetting,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    /// The handle's place from 0 to 1, in the last two ticks.
    #[visit(skip)]
    #[reflect(hidden)]
    shown: Option<[f32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Memory {
    is_pressed: bool,
    is_paid: bool,
    time_left: f64,
}

state!(Switch { on: bool, memory: Memory });

impl Default for Switch {
    fn default() -> Self {
        Self {
            targets: Default::default(),
            mode: SwitchMode::Toggle.into(),
            on: false.into(),
            hold_time: 0.0.into(),
            players_only: false.into(),
            item: Default::default(),
            uses_up_item: false.into(),
            handle: Default::default(),
            handle_turn: 0.0.into(),
            handle_travel: Default::default(),
            sound: None.into(),
            locked_sound: None.into(),
            memory: Default::default(),
            shown: None,
        }
    }
}

/// Whether a player who could use this node has the interact action down.
fn is_held_by_hand(tick: &Tick) -> bool {
    able_players(tick).any(|(seat, player)| {
        let movement = tick.scene.graph.script::<PlayerMovement>(player);
        InteractTarget::of(tick, seat) == Some(tick.node)
            && movement.is_some_and(|it| it.intent().buttons.has(Action::Interact))
    })
}

impl Switch {
    fn is_pressed(&mut self, tick: &mut Tick) -> bool {
        let item = if self.memory.is_paid { "" } else { self.item.as_str() };
        let lock = Lock { item, uses_up: *self.uses_up_item, refusal: &self.locked_sound };
        let (arrivals, mut inside) = (tick.set_off_by(), tick.bodies_in_trigger());
        let counts = |body| !*self.players_only || tick.players().any(|player| player == body);
        inside.retain(|body| is_alive(&tick.scene.graph, *body) && counts(*body));
        inside.retain(|body| lock.admits(&tick.scene.graph, *body));
        let is_pressed = arrivals.into_iter().chain(inside).any(|who| lock.try_to_open(tick, who));
        self.memory.is_paid |= is_pressed && *self.uses_up_item;
        is_pressed || self.memory.is_pressed && is_held_by_hand(tick)
    }

    fn animate(&mut self, tick: &mut Tick) {
        let last = self.shown.map_or(f32::from(*self.on), |[_, last]| last);
        self.shown = Some([last, fade(last, *self.on, THROW_TIME, tick.dt)]);
    }

    /// It uses parts of the transform that saves leave alone.
    fn draw(&mut self, frame: &mut Frame) {
        let Some(([before, now], handle)) = self.shown.zip(frame.graph.try_get_node_mut(*self.handle).ok()) else {
            return;
        };
        let share = ease(lerp(before, now, frame.blend));
        let turn = Quat::from_axis_angle(&Vec3::x_axis(), self.handle_turn.to_radians() * (2.0 * share - 1.0));
        handle.local_transform_mut().set_rotation_offset(*self.handle_travel * share).set_post_rotation(turn);
        frame.refresh(*self.handle);
    }
}

impl Staged for Switch {
    const STAGE: Stage = Stage::Prepare;

    fn tick(&mut self, tick: &mut Tick) {
        let is_spent = *self.mode == SwitchMode::Once && *self.on;
        let is_pressed = !is_spent && self.is_pressed(tick);
        let is_new = is_pressed && !self.memory.is_pressed;
        let time_left =
            if is_pressed { f64::from(*self.hold_time) } else { (self.memory.time_left - f64::from(tick.dt)).max(0.0) };
        *self.memory = Memory { is_pressed, time_left, ..*self.memory };
        let is_on = match *self.mode {
            SwitchMode::Toggle => *self.on != is_new,
            SwitchMode::Once => *self.on || is_pressed,
            SwitchMode::Hold => is_pressed || time_left > f64::from(ROUNDING),
        };
        if is_on != *self.on {
            *self.on = is_on;
            tick.play_sound(&self.sound, tick.scene.graph.world_position(tick.node), 1.0);
        }
        if let Some(usable) = tick.sibling_mut::<Usable>().filter(|_| *self.mode == SwitchMode::Once && is_on) {
            usable.enabled.write(false);
        }
        tick.set_wires(self, &self.targets, is_on);
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        if self.handle.is_some() {
            run_in_stage(ctx, Stage::Animation, Self::animate);
            run_before_drawing(ctx, Self::draw);
        }
    }
}

staged_script!(Switch);
