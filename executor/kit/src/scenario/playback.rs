use super::{format::Entry, solids::Mover, Scenario};
use crate::Result;
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, Scene},
};
use std::collections::VecDeque;
use surefoot::{
    character::{PlayerController, View},
    Conductor,
};

/// An entry this many ticks after a tick's start, as rounding leaves it, belongs to that tick.
const ROUNDING: f64 = 1e-4;

/// A scenario's clock and the input still to come.
#[derive(Default)]
pub struct Playback {
    pub player: Handle<Node>,
    pub tick_rate: f64,
    /// Ticks since time started.
    pub ticks: u64,
    entries: VecDeque<Entry>,
    movers: Vec<Mover>,
}

impl Playback {
    pub(super) fn new(scenario: &Scenario, player: Handle<Node>, movers: Vec<Mover>) -> Self {
        Self { player, tick_rate: scenario.tick_rate, ticks: 0, entries: scenario.input.clone().into(), movers }
    }

    pub fn require_player(&self) -> Result {
        self.player
            .is_some()
            .then_some(())
            .ok_or_else(|| "the scene has no node with a PlayerController; add a rig".to_owned())
    }

    /// Call it after each tick and each change of scene, as the player may be another node by then.
    pub fn follow_player(&mut self, scene: &mut Scene) {
        let player = Conductor::of(scene).player();
        if player.is_some() {
            self.player = player;
        }
    }

    /// Call it before each tick, once the conductor is ready.
    pub fn begin_tick(&mut self, scene: &mut Scene) {
        self.movers.drain(..).for_each(|mover| mover.start(&mut scene.graph));
        let due = self.entries.partition_point(|entry| entry.at * self.tick_rate <= self.ticks as f64 + ROUNDING);
        for entry in self.entries.drain(..due) {
            Conductor::of(scene).input().script(entry.movement.into(), entry.buttons.into_iter().collect());
            if let (Some([yaw, pitch]), Ok(controller)) =
                (entry.view, scene.graph.try_get_script_of_mut::<PlayerController>(self.player))
            {
                controller.set_view(View { yaw, pitch });
            }
        }
        self.ticks += 1;
    }
}
