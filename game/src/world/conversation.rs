use super::{camera_shot::CameraShot, triggers::able_players, usable::Usable};
use crate::{character::PlayerMovement, combat::is_alive, input::Action, prelude::*, state::Field};

/// A line with no time of its own shows for this many seconds, and so many more for each letter.
const GLANCE_TIME: f32 = 1.5;
const LETTER_TIME: f32 = 0.06;
/// Holding interact for this many seconds skips the rest.
const SKIP_TIME: f32 = 0.8;

/// One thing that is said.
#[derive(Visit, Reflect, Debug, Default, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4239")]
#[visit(optional)]
#[non_exhaustive]
pub struct Line {
    /// Who says it. Optional.
    pub speaker: String,
    /// What is said.
    pub text: String,
    /// A node with a `CameraShot` to see it by. Optional.
    pub shot: Handle<Node>,
    /// How long it shows, in seconds. 0 is by its length.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub seconds: f32,
}

/// Shows lines one after another. It starts for a player who uses a `Usable` here or enters a sensor, and for all as a
/// wire comes on. A press of interact goes to the next line, and holding it skips the rest.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c423a")]
#[visit(optional)]
#[non_exhaustive]
pub struct Conversation {
    /// What is said, in order.
    pub lines: Setting<Vec<Line>>,
    /// Wires that are on once it has ended, or been skipped.
    pub targets: Setting<Vec<Handle<Node>>>,
    /// Whether it holds its listeners' input and hides their HUD. Off, they play on, and cannot skip it.
    pub holds_input: Setting<bool>,
    /// On, it cannot be heard again once it has ended.
    pub once: Setting<bool>,
    /// Played with each line. Optional.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    memory: Saved<Memory>,
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Memory {
    listeners: Vec<Handle<Node>>,
    /// Those who have set it off, and cannot hear it yet.
    waiting: Vec<Handle<Node>>,
    /// Whether a wire has come on since it last ended.
    is_called: bool,
    line: u32,
    /// Seconds of this line, of its shot, and for which interact has been down since a press.
    time: f32,
    shot_time: f32,
    pressed_for: Option<f32>,
    has_ended: bool,
    was_wire_on: bool,
}

state!(Conversation { memory: Memory });

impl Default for Conversation {
    fn default() -> Self {
        Self {
            lines: Default::default(),
            targets: Default::default(),
            holds_input: true.into(),
            once: false.into(),
            sound: None.into(),
            memory: Default::default(),
        }
    }
}

impl Conversation {
    /// The line that is being said.
    pub fn line(&self) -> Option<&Line> {
        self.lines.get(self.memory.line as usize).filter(|_| !self.memory.listeners.is_empty())
    }

    pub fn has_ended(&self) -> bool {
        self.memory.has_ended
    }

    fn go_to(&mut self, tick: &mut Tick, line: u32) {
        let shot = self.line().map(|line| line.shot);
        (self.memory.line, self.memory.time) = (line, 0.0);
        if self.line().map(|line| line.shot) != shot {
            self.memory.shot_time = 0.0;
        }
        match self.memory.listeners.first().filter(|_| self.line().is_some()) {
            Some(listener) => tick.play_sound(&self.sound, tick.scene.graph.world_position(*listener), 1.0),
            None => {
                let Memory { waiting, was_wire_on, .. } = std::mem::take(&mut *self.memory);
                *self.memory = Memory { has_ended: true, waiting, was_wire_on, ..Default::default() };
                if let Some(usable) = tick.sibling_mut::<Usable>().filter(|_| *self.once) {
                    usable.enabled.write(false);
                }
            }
        }
    }

    fn gather_listeners(&mut self, tick: &mut Tick) {
        let (is_wire_on, memory) = (tick.wire() == Some(true), &mut *self.memory);
        memory.is_called |= !std::mem::replace(&mut memory.was_wire_on, is_wire_on) && is_wire_on;
        if *self.once && memory.has_ended {
            return;
        }
        let graph = &tick.scene.graph;
        let is_playing = |it: &Handle<Node>| is_alive(graph, *it) && tick.players().any(|player| player == *it);
        memory.listeners.retain(is_playing);
        memory.waiting.extend(tick.players().filter(|player| tick.is_set_off_by(*player)));
        memory.waiting.retain(|it| is_playing(it) && !memory.listeners.contains(it));
        let is_due = |it: &_| memory.waiting.contains(it) || memory.is_called && !memory.listeners.contains(it);
        let hears_another = |player: &_| {
            let nodes = graph.linear_iter().filter(|it| it.is_globally_enabled());
            nodes.filter_map(|it| it.try_get_script()).any(|other: &Self| other.memory.listeners.contains(player))
        };
        let mut comers: Vec<_> =
            able_players(tick).map(|(_, it)| it).filter(|it| is_due(it) && !hears_another(it)).collect();
        memory.waiting.retain(|it| !comers.contains(it));
        let begins = memory.listeners.is_empty() && !comers.is_empty();
        memory.listeners.append(&mut comers);
        if begins {
            self.go_to(tick, 0);
        }
    }

    fn advance(&mut self, tick: &mut Tick) {
        let Some(line) = self.line().filter(|_| tick.has_authority()) else { return };
        let by_length = GLANCE_TIME + LETTER_TIME * line.text.chars().count() as f32;
        let (seconds, memory) = (if line.seconds > 0.0 { line.seconds } else { by_length }, &mut *self.memory);
        let listeners = || memory.listeners.iter().filter_map(|it| tick.scene.graph.script::<PlayerMovement>(*it));
        let is_pressed = listeners().any(|it| it.pressed_while_held().has(Action::Interact));
        let is_down = listeners().any(|it| it.requested_intent().buttons.has(Action::Interact));
        let pressed_for = if is_pressed { Some(0.0) } else { memory.pressed_for.filter(|_| is_down) };
        memory.pressed_for = pressed_for.map(|time| time + tick.dt);
        (memory.time, memory.shot_time) = (memory.time + tick.dt, memory.shot_time + tick.dt);
        if pressed_for.is_some_and(|time| time >= SKIP_TIME) {
            self.go_to(tick, u32::MAX);
        } else if is_pressed || memory.time >= seconds {
            self.go_to(tick, self.memory.line + 1);
        }
    }
}

impl Staged for Conversation {
    const STAGE: Stage = Stage::Prepare;

    fn tick(&mut self, tick: &mut Tick) {
        if tick.has_authority() {
            self.gather_listeners(tick);
            // An edit may have taken away the line that a saved game was at.
            if self.line().is_none() && !self.memory.listeners.is_empty() {
                self.go_to(tick, u32::MAX);
            }
        }
        tick.set_wires(self, &self.targets, self.memory.has_ended);
        let Some(line) = self.line() else { return };
        for &player in &self.memory.listeners {
            tick.show_subtitle(player, &line.speaker, &line.text);
            if *self.holds_input {
                tick.hold_input(player);
            }
            let graph = &tick.scene.graph;
            if let Some(shot) = graph.script::<CameraShot>(line.shot) {
                tick.offer_view(player, shot.viewpoint(graph, line.shot, player, self.memory.shot_time));
            }
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::World, Self::advance);
    }
}

staged_script!(Conversation);
