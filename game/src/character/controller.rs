use super::{
    body::CharacterBody,
    intent::{Intent, View},
    movement::PlayerMovement,
    restraint::Carrying,
    stance::Stance,
    viewpoint::Viewpoints,
};
use crate::{
    event::Cue,
    input::{Action, Buttons, Controls, Participant, Seats, MAX_SEATS},
    prelude::*,
    support::smoothing::{ease, fade, lerp, wrap_degrees},
    tick::{Role, Side, Store},
};
use fyrox::core::algebra::Rotation2;

/// Views that are fewer degrees apart than this differ only by how they were sent.
const SAME_VIEW: f32 = 0.1;

/// Turns the player's actions into the intent of the `PlayerMovement` beside it, and owns the view.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4114")]
#[visit(optional)]
pub struct PlayerController {
    /// On, a press crouches and the next stands up. Off, crouch lasts while it is held. A player can choose otherwise.
    pub toggle_crouch: Setting<bool>,
    /// On, a press enters fine sight and the next leaves it. Off, it lasts while aim is held. A player can choose otherwise.
    pub toggle_aim: Setting<bool>,
    /// Off, the view stays at `fixed_yaw`, as in a side-scroller.
    pub free_look: Setting<bool>,
    /// The view's yaw without free look, in degrees. 0 looks along +Z.
    #[reflect(min_value = -180.0, max_value = 180.0, step = 5.0)]
    pub fixed_yaw: Setting<f32>,
    /// The lowest pitch, in degrees. Negative is down.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub min_pitch: Setting<f32>,
    /// The highest pitch, in degrees.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub max_pitch: Setting<f32>,
    /// How far up and down the view goes from lighting the jetpack until landing, in degrees.
    #[reflect(min_value = 0.0, max_value = 89.0, step = 1.0)]
    pub flight_pitch: Setting<f32>,
    /// How long the pitch limits take to close in again after a flight, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub pitch_return_time: Setting<f32>,
    /// A light that the light action turns on and off. Optional.
    pub headlight: Setting<Handle<Node>>,
    /// Whether the light action works. A `Pickup` can turn this on.
    pub owns_headlight: Setting<bool>,
    /// Which player steers it, counted from 1. With more than one in a scene, the screen is split.
    #[reflect(min_value = 1.0, max_value = 4.0, step = 1.0)]
    pub seat: Setting<u32>,
    /// Picking things up and throwing them.
    pub carrying: Carrying,
    /// On a server, the name of the client that steers it.
    #[reflect(hidden)]
    pub(crate) guest: Saved<Option<String>>,
    /// Taken from the body in the first tick.
    #[reflect(hidden)]
    view: Option<View>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    is_lit: bool,
    /// Whether the headlight was on when it was last looked at.
    #[visit(skip)]
    #[reflect(hidden)]
    was_shown: Runtime<Option<bool>>,
    /// The actions that went down in this tick.
    #[visit(skip)]
    #[reflect(hidden)]
    pressed: Buttons,
    #[visit(skip)]
    #[reflect(hidden)]
    guidance: Option<Guidance>,
}

/// What `guide_view` has replaced in this tick.
#[derive(Clone, Copy, Debug)]
struct Guidance {
    /// The view that it turns from, and the one that the player's devices gave.
    before: View,
    unguided: View,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct Memory {
    requested_view: Option<View>,
    held: Buttons,
    toggled: Buttons,
    has_flown: bool,
    /// 1 while the flight limits hold, 0 once the usual ones do.
    freedom: f32,
    /// The yaw that the stick steers by, if that is a camera shot's.
    stick_yaw: Option<f32>,
}

// The view and the toggles make intents, which a replay is given. So they are plain fields, and in no snapshot.
state!(PlayerController { is_lit: bool, owns_headlight: bool });

impl Default for PlayerController {
    fn default() -> Self {
        Self {
            toggle_crouch: true.into(),
            toggle_aim: true.into(),
            free_look: true.into(),
            fixed_yaw: 0.0.into(),
            min_pitch: (-85.0).into(),
            max_pitch: 85.0.into(),
            flight_pitch: 80.0.into(),
            pitch_return_time: 0.5.into(),
            headlight: Default::default(),
            owns_headlight: false.into(),
            seat: 1.into(),
            carrying: Default::default(),
            guest: Default::default(),
            view: None,
            memory: Default::default(),
            is_lit: false,
            was_shown: Default::default(),
            pressed: Default::default(),
            guidance: None,
        }
    }
}

impl PlayerController {
    pub fn view(&self) -> View {
        self.view.unwrap_or_default()
    }

    /// None before the first tick, unless one was asked for.
    pub(crate) fn known_view(&self) -> Option<View> {
        self.memory.requested_view.or(self.view)
    }

    /// Turns the view in the next tick, within the pitch limits.
    pub fn set_view(&mut self, view: View) {
        self.memory.requested_view = (view.yaw + view.pitch).is_finite().then_some(view);
    }

    /// In `Stage::Steering`, replaces this tick's view, and returns it within the pitch limits. Frames then turn smoothly
    /// from `before`, and leave out what the player's devices add.
    pub fn guide_view(&mut self, before: View, view: View) -> View {
        if (before.yaw + before.pitch + view.yaw + view.pitch).is_finite() {
            self.guidance = Some(Guidance { before, unguided: self.unguided_view() });
            self.view = Some(self.turned(view, Vec2::zeros()));
        }
        self.view()
    }

    /// The view as the player's devices left it, before any `guide_view`.
    pub fn unguided_view(&self) -> View {
        self.guidance.map_or(self.view(), |it| it.unguided)
    }

    /// The view for a frame that lies `blend` between two ticks. `turn` is what will be added to it in the next.
    pub(crate) fn drawn_view(&self, view: View, turn: Vec2, blend: f32) -> View {
        let back = |it: Guidance| Vec2::new(wrap_degrees(it.before.yaw - view.yaw), it.before.pitch - view.pitch);
        self.turned(view, self.guidance.map_or(turn, |it| back(it) * (1.0 - blend)))
    }

    /// The actions that the player has pressed for this tick.
    pub fn pressed(&self) -> Buttons {
        self.pressed
    }

    /// Takes or gives back the view that has been asked for.
    pub(crate) fn swap_requested_view(&mut self, view: Option<View>) -> Option<View> {
        std::mem::replace(&mut self.memory.requested_view, view)
    }

    fn sit(&self, graph: &Graph, store: &mut Store, node: Handle<Node>) {
        let own = Role::online(store).filter(|role| role.side == Side::Client).map(|role| role.own);
        let is_remote = own.map_or(self.guest.is_some(), |own| own != node);
        let is_out = graph.script(node).is_some_and(|it: &PlayerMovement| !it.will_be_able());
        let seats = store.get_mut::<Seats>();
        seats.all.iter_mut().filter(|seat| seat.player == node).for_each(|seat| seat.player = Handle::NONE);
        if is_remote {
            seats.note_remote(graph, Participant { player: node, is_out });
            store.get_mut::<Role>().remote_players.insert(node);
        } else {
            let seat = seats.take(if own.is_some() { 0 } else { (*self.seat as usize).clamp(1, MAX_SEATS) - 1 });
            (seat.player, seat.is_out) = (node, is_out);
        }
    }

    /// A guest's view is its client's. That is told of a turn that the game has asked for, unless it has foreseen it.
    fn follow_guest(&mut self, tick: &mut Tick) {
        let Some(mut intent) = tick.sibling().map(PlayerMovement::requested_intent) else { return };
        let is_foreseen = |asked: &View| {
            wrap_degrees(asked.yaw - intent.view.yaw).abs().max((asked.pitch - intent.view.pitch).abs()) < SAME_VIEW
        };
        let asked = self.memory.requested_view.map(|asked| self.turned(asked, Vec2::zeros()));
        if let Some(asked) = asked.filter(|asked| !is_foreseen(asked)) {
            tick.tell(tick.node, Cue::Turn(Vec2::new(asked.yaw, asked.pitch)));
        }
        self.memory.requested_view = Some(intent.view);
        let allowed = self.update_view(tick, Vec2::zeros());
        if !is_foreseen(&allowed) {
            intent.view = allowed;
            if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
                movement.set_intent(intent);
            }
        }
    }

    /// Lets go of an action that a press has toggled on.
    pub(crate) fn cancel_toggle(&mut self, action: Action) {
        self.memory.toggled.set(action, false);
    }

    /// A button that went down while it could do nothing stays idle, unless holding it is all that it takes.
    fn counted(&self, controls: Controls, [toggles_crouch, toggles_aim]: [bool; 2]) -> Buttons {
        let mut counts = self.memory.held.with(controls.pressed);
        let holds =
            [(Action::Run, false), (Action::Fire, false), (Action::Crouch, toggles_crouch), (Action::Aim, toggles_aim)];
        holds.into_iter().filter(|(_, toggles)| !toggles).for_each(|(action, _)| counts.set(action, true));
        controls.buttons.within(counts)
    }

    /// The view after a further turn of (yaw, pitch).
    pub(crate) fn turned(&self, view: View, turn: Vec2) -> View {
        let freedom = ease(self.memory.freedom);
        let min_pitch = lerp(*self.min_pitch, self.min_pitch.min(-*self.flight_pitch), freedom);
        let max_pitch = lerp(*self.max_pitch, self.max_pitch.max(*self.flight_pitch), freedom);
        let (yaw, pitch) =
            if *self.free_look { (view.yaw + turn.x, view.pitch + turn.y) } else { (*self.fixed_yaw, 0.0) };
        View { yaw: wrap_degrees(yaw), pitch: pitch.min(max_pitch).max(min_pitch) }
    }

    fn update_view(&mut self, tick: &Tick, look: Vec2) -> View {
        let body = tick.sibling::<CharacterBody>();
        let flying = tick.sibling::<PlayerMovement>().is_some_and(PlayerMovement::is_flying);
        let memory = &mut *self.memory;
        memory.has_flown = flying || memory.has_flown && !body.is_some_and(CharacterBody::is_grounded);
        memory.freedom =
            if memory.has_flown { 1.0 } else { fade(memory.freedom, false, *self.pitch_return_time, tick.dt) };
        let view = match memory.requested_view.take() {
            Some(view) => self.turned(view, Vec2::zeros()),
            None => {
                let facing = || View { yaw: body.map_or(0.0, CharacterBody::next_yaw), pitch: 0.0 };
                self.turned(
                    self.view.unwrap_or_else(facing),
                    look + Vec2::x() * body.map_or(0.0, CharacterBody::turned),
                )
            }
        };
        *self.view.insert(view)
    }

    /// Under a shot the stick steers by the picture. Across a cut it keeps its heading until it is let go.
    fn steer(&mut self, tick: &Tick, controls: Controls, is_let_go: bool, view: View) -> Vec2 {
        let shot = Viewpoints::offered(tick, tick.node).zip(tick.sibling::<CharacterBody>());
        let shot_yaw = shot.filter(|_| *self.free_look).map(|(shot, body)| shot.yaw_in(body.frame()));
        if is_let_go || shot_yaw.is_none() && controls.look != Vec2::zeros() {
            self.memory.stick_yaw = shot_yaw;
        }
        match self.memory.stick_yaw {
            Some(yaw) => Rotation2::new((yaw - view.yaw).to_radians()) * controls.movement,
            None => controls.movement,
        }
    }

    fn switch_headlight(&mut self, tick: &mut Tick) {
        let Ok(is_shown) = tick.scene.graph.try_get_node(*self.headlight).map(|light| light.visibility()) else {
            return;
        };
        // A script or a saved game may have switched the node itself.
        if *self.was_shown != Some(is_shown) {
            self.is_lit = is_shown;
        }
        if *self.owns_headlight && tick.sibling().is_some_and(|it: &PlayerMovement| it.pressed().has(Action::Light)) {
            self.is_lit = !self.is_lit;
        }
        tick.scene.graph.show(*self.headlight, self.is_lit);
        *self.was_shown = Some(self.is_lit);
    }

    /// Turns presses of the toggled actions into holds.
    fn latch(&mut self, tick: &Tick, controls: Controls, is_able: bool, toggles: [bool; 2]) -> Buttons {
        let [toggles_crouch, toggles_aim] = toggles;
        let memory = &mut *self.memory;
        let mut buttons = controls.buttons;
        let pressed = buttons.without(std::mem::replace(&mut memory.held, buttons));
        let running = buttons.has(Action::Run) && controls.movement != Vec2::zeros();
        let stance = tick.sibling::<PlayerMovement>().zip(tick.sibling()).map(|(movement, body)| movement.stance(body));
        // Crouch dives and lets go, which must not last.
        let stands = stance.is_none_or(Stance::has_free_hands);
        memory.toggled.set(Action::Crouch, stands && memory.toggled.has(Action::Crouch));
        let toggles = [
            (
                Action::Crouch,
                toggles_crouch && stands,
                running || stance == Some(Stance::Sliding) || pressed.has(Action::Jump),
            ),
            (Action::Aim, toggles_aim, running),
        ];
        for (action, _, cancelled) in toggles.into_iter().filter(|(_, is_toggle, _)| *is_toggle) {
            // A press lasts a tick even when cancelled, because crouch at a run starts a slide.
            let on = memory.toggled.has(action);
            let on = if pressed.has(action) { !on } else { on && !cancelled && is_able };
            memory.toggled.set(action, on);
            buttons.set(action, on);
        }
        buttons
    }
}

/// Makes a character that has a `PlayerController` the player of its seat.
pub(crate) fn seat_player(graph: &Graph, store: &mut Store, player: Handle<Node>) {
    if let Some(controller) = graph.script::<PlayerController>(player) {
        controller.sit(graph, store, player);
    }
}

impl Staged for PlayerController {
    const STAGE: Stage = Stage::Control;

    fn begin(&mut self, scene: &mut Scene, _node: Handle<Node>) {
        Conductor::of(scene).input();
    }

    /// Ahead of the enemies, who ask where the players are.
    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Platform, |controller: &mut Self, tick| {
            controller.sit(&tick.scene.graph, tick.store, tick.node)
        });
        if self.headlight.is_some() {
            run_in_stage(ctx, Stage::Loadout, Self::switch_headlight);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        if tick.is_remote(tick.node) {
            if tick.has_authority() {
                self.follow_guest(tick);
            }
            return;
        }
        tick.flow.ranges.always = tick.node;
        let is_idle = tick.input().is_suspended || tick.is_paused();
        let mut controls = if is_idle { Controls::default() } else { tick.input().controls() };
        let is_let_go = controls.movement == Vec2::zeros();
        if tick.sibling().is_some_and(|it: &PlayerMovement| it.next_restraint.is_held) {
            // This one goes through, to turn the pages of a conversation.
            let interact = [Action::Interact].into_iter().collect();
            let (buttons, pressed) = (controls.buttons.within(interact), controls.pressed.within(interact));
            controls = Controls { buttons, pressed, ..Default::default() };
        }
        let is_able = tick.sibling().is_none_or(PlayerMovement::will_be_able);
        let toggles = [
            tick.input().toggles(|settings| settings.crouch_mode, *self.toggle_crouch),
            tick.input().toggles(|settings| settings.aim_mode, *self.toggle_aim),
        ];
        controls.buttons = if is_able { self.counted(controls, toggles) } else { Buttons::default() };
        let pressed = controls.pressed.within(controls.buttons);
        let stale = controls.buttons.without(pressed).without(self.memory.held);
        let view = self.update_view(tick, controls.look);
        (self.pressed, self.guidance) = (pressed, None);
        let mut intent = Intent {
            movement: self.steer(tick, controls, is_let_go, view),
            view,
            buttons: self.latch(tick, controls, is_able, toggles).with_stale(stale),
        };
        // In an intent it means being locked on, which is for a `LockOn` to say.
        intent.buttons.set(Action::LockOn, false);
        match tick.sibling_mut::<PlayerMovement>() {
            Some(movement) => movement.set_intent(intent),
            None => {
                tick.complain("PlayerController", "it has nothing to steer; add a PlayerMovement script to this node")
            }
        }
    }
}

staged_script!(PlayerController);
