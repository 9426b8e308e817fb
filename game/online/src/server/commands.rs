//! One client's commands, from their arrival to their tick.

use crate::{
    command::Command,
    protocol::{ticks_in, Input, LAST_TICK},
    NodeHandle,
};
use fyrox::graph::SceneGraph;
use std::collections::BTreeMap;
use surefoot::{
    character::{Intent, PlayerMovement},
    input::Buttons,
    replica,
    tick::{SceneState, Stage, System},
};

/// A command is kept for at most this many seconds ahead of its tick.
const MAX_AHEAD: f32 = 1.5;
/// With no command, the last one is repeated for this many seconds. Then all keys are let go.
const PATIENCE: f32 = 0.25;

/// However many come, one is played in each tick, so nobody can be quicker than time.
#[derive(Default)]
pub struct Commands {
    /// Each with its lag in ticks.
    waiting: BTreeMap<u64, (Intent, f32)>,
    checks: BTreeMap<u64, (Vec<u8>, u8)>,
    last: (Intent, f32),
    /// The newest tick whose own command has been played, or has come too late.
    heard: u64,
    /// Buttons that went down in commands that came too late.
    late: Buttons,
    /// The newest command's tick, and by how many ticks it came early.
    pub earliness: Option<(u64, i64)>,
}

impl Commands {
    /// `next` is the tick that is played next. None if the commands are damaged.
    pub fn add(&mut self, input: Input, next: u64, dt: f32) -> Option<()> {
        let (commands, window) = (Command::unpack(&input.commands)?, next..next + ticks_in(MAX_AHEAD, dt));
        let first = (input.tick < LAST_TICK).then(|| input.tick + 1)?.checked_sub(commands.len() as u64)?;
        for (tick, command) in (first..).zip(&commands) {
            if window.contains(&tick) {
                self.waiting.entry(tick).or_insert((command.intent(), f32::from(input.lag) / 4.0));
            } else if tick < next && tick > self.heard && next - tick <= ticks_in(PATIENCE, dt) {
                let intent = command.intent();
                self.late = self.late.with(intent.buttons.without(self.last.0.buttons));
                (self.heard, self.last.0) = (tick, intent);
            }
        }
        if !commands.is_empty() {
            self.earliness = Some((input.tick, input.tick as i64 - next as i64));
        }
        if !input.checks.is_empty() && !commands.is_empty() && window.contains(&input.tick) {
            self.checks.insert(input.tick, (input.checks, input.corrected));
        }
        Some(())
    }

    /// How many ticks ahead of `next` its commands reach.
    pub fn lead(&self, next: u64) -> Option<u64> {
        self.waiting.last_key_value().map(|(tick, _)| tick.saturating_sub(next))
    }

    /// The intent for a tick, and its lag. None until the first has come.
    pub fn take(&mut self, tick: u64, dt: f32) -> Option<(Intent, f32)> {
        while let Some(due) = self.waiting.first_entry().filter(|entry| *entry.key() <= tick) {
            (self.heard, self.last) = due.remove_entry();
        }
        if tick.saturating_sub(self.heard) > ticks_in(PATIENCE, dt) {
            self.last.0 = Intent { view: self.last.0.view, ..Default::default() };
        }
        let (mut intent, lag) = self.last;
        if self.late != Buttons::default() {
            intent.buttons = intent.buttons.with(std::mem::take(&mut self.late));
        }
        (self.heard > 0).then_some((intent, lag))
    }

    /// The checks of a tick that has just been played, and the last correction that went into them.
    pub fn take_checks(&mut self, tick: u64) -> Option<(Vec<u8>, u8)> {
        let checks = self.checks.remove(&tick);
        self.checks.retain(|later, _| *later > tick);
        checks
    }
}

/// What each guest does in the coming tick. It is in a scene's store for as long as the server knows that scene.
#[derive(Default)]
pub struct Orders(pub Vec<(NodeHandle, Intent, f32)>);

impl SceneState for Orders {
    const SYSTEMS: &'static [System] = &[(Stage::Control, |tick| {
        for (character, intent, lag) in std::mem::take(&mut tick.store.get_mut::<Self>().0) {
            let node = tick.scene.graph.try_get_node_mut(character).ok();
            if let Some(movement) = node.and_then(|node| node.try_get_script_mut::<PlayerMovement>()) {
                movement.set_intent(intent);
                replica::set_lag(tick, character, lag);
            }
        }
    })];
}
