use super::{
    format::{Entry, Guest, Scenario},
    solids::Mover,
};
use crate::Result;
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, Scene},
};
use std::collections::VecDeque;
use surefoot::{
    character::{PlayerController, View},
    input::{Buttons, GameInfo},
    Conductor,
};

/// An entry this many ticks after a tick's start, as rounding leaves it, belongs to that tick.
const ROUNDING: f64 = 1e-4;

struct Track {
    player: Handle<Node>,
    entries: VecDeque<(Entry, Buttons)>,
    /// What is held as play begins.
    held: ([f32; 2], Buttons),
}

/// A scenario's clock and the input still to come.
#[derive(Default)]
pub struct Playback {
    pub player: Handle<Node>,
    pub tick_rate: f64,
    /// Ticks since time started.
    pub ticks: u64,
    /// The names of the nodes that the trace follows.
    pub(super) watch: Vec<String>,
    /// By seat.
    tracks: Vec<Track>,
    movers: Vec<Mover>,
}

impl Playback {
    /// It fails on a button that the game has no action for.
    pub(super) fn new(
        scenario: &Scenario,
        game: &GameInfo,
        players: &[Handle<Node>],
        movers: Vec<Mover>,
    ) -> Result<Self> {
        let read = |entry: &Entry| {
            let mut buttons = Buttons::default();
            for name in &entry.buttons {
                buttons.set(game.action(name).map_err(|cause| format!("input at {}: {cause}", entry.at))?, true);
            }
            Ok((entry.clone(), buttons))
        };
        let (tick_rate, ticks) = (scenario.tick_rate, scenario.first_tick());
        let track = |(seat, guest): (usize, Guest)| {
            let mut entries: VecDeque<_> = guest.input.iter().map(read).collect::<Result<_>>()?;
            let past = entries
                .partition_point(|(entry, _)| ticks > 0 && entry.at * tick_rate <= (ticks - 1) as f64 + ROUNDING);
            let held =
                entries.drain(..past).next_back().map(|(entry, buttons)| (entry.movement, buttons)).unwrap_or_default();
            Ok(Track { player: players.get(seat).copied().unwrap_or_default(), entries, held })
        };
        let tracks: Vec<_> = scenario.all_players().enumerate().map(track).collect::<Result<_>>()?;
        Ok(Self { player: tracks[0].player, tick_rate, ticks, watch: scenario.watch.clone(), tracks, movers })
    }

    /// On a server, leaves all players but the first `kept` to their clients, and returns them. With none kept, what
    /// they choose of levels is still done here.
    pub fn give_up_players(&mut self, kept: usize) -> Vec<Handle<Node>> {
        let players = self.tracks.iter().skip(kept).map(|track| track.player).collect();
        if kept > 0 {
            self.tracks.truncate(kept);
            return players;
        }
        let mut choices: Vec<_> = self.tracks.drain(..).flat_map(|track| track.entries).collect();
        choices.retain(|(entry, _)| entry.restart || entry.scene.is_some());
        choices.sort_by(|a, b| a.0.at.total_cmp(&b.0.at));
        self.tracks.push(Track { player: Handle::NONE, entries: choices.into(), held: Default::default() });
        players
    }

    /// Sets the solids that move going.
    pub fn start_movers(&mut self, scene: &mut Scene) {
        self.movers.drain(..).for_each(|mover| mover.start(&mut scene.graph));
    }

    /// Has devices count for nothing from now on.
    pub fn take_over_input(&self, scene: &mut Scene) {
        for (seat, Track { held: (movement, buttons), .. }) in self.tracks.iter().enumerate() {
            Conductor::of(scene).input_of(seat).resume_script((*movement).into(), *buttons);
        }
    }

    /// A scene of the game's own may do without, as a title scene does.
    pub fn require_player(&self, scenario: &Scenario) -> Result {
        let is_playable = self.player.is_some() || scenario.scene.is_some();
        is_playable.then_some(()).ok_or_else(|| "there is nothing to play; give a rig or a scene".to_owned())
    }

    /// Call it after each tick and each change of scene, as the player may be another node by then.
    pub fn follow_player(&mut self, scene: &mut Scene) {
        for (seat, track) in self.tracks.iter_mut().enumerate() {
            track.player = Some(Conductor::of(scene).player_of(seat)).filter(|it| it.is_some()).unwrap_or(track.player);
        }
        self.player = self.tracks.first().map_or(self.player, |track| track.player);
    }

    /// Call it before each tick, once the conductor is ready.
    pub fn begin_tick(&mut self, scene: &mut Scene) {
        self.start_movers(scene);
        for (seat, Track { player, entries, .. }) in self.tracks.iter_mut().enumerate() {
            let due = entries.partition_point(|(entry, _)| entry.at * self.tick_rate <= self.ticks as f64 + ROUNDING);
            for (entry, buttons) in entries.drain(..due) {
                Conductor::of(scene).input_of(seat).script(entry.movement.into(), buttons);
                if let Some(file) = &entry.scene {
                    Conductor::of(scene).load_scene(file);
                }
                if entry.restart {
                    Conductor::of(scene).restart();
                }
                if let (Some([yaw, pitch]), Ok(controller)) =
                    (entry.view, scene.graph.try_get_script_of_mut::<PlayerController>(*player))
                {
                    controller.set_view(View { yaw, pitch });
                }
            }
        }
        self.ticks += 1;
    }
}
