//! What part this copy of the game plays online, and so which scripts it runs.

use super::{
    context::{Flow, SceneState, Store, Tick},
    stage::Stage,
};
use crate::prelude::*;
use fyrox::{
    core::uuid::Uuid,
    fxhash::{FxHashMap, FxHashSet},
};

/// Which end of an online game a scene is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Offline,
    /// It decides, whether or not it has a player of its own.
    Server,
    /// It predicts its own character, and shows the rest as the server has it.
    Client,
}

#[derive(Default)]
pub(crate) struct Role {
    pub side: Side,
    /// Online, this stops the stages of play, and a pause does not.
    pub is_held: bool,
    /// On a client, its own character.
    pub own: Handle<Node>,
    /// The players that are steered on other machines.
    pub remote_players: FxHashSet<Handle<Node>>,
    /// The projectiles that a client flies by itself, each with the player who fired it.
    pub projectiles: FxHashMap<Handle<Node>, Handle<Node>>,
    /// The types of script that a client runs on any node.
    pub common_scripts: FxHashSet<Uuid>,
    /// Whether what is heard and seen now is something that clients work out by themselves.
    pub is_quiet: bool,
}

impl SceneState for Role {
    /// Everyone has to load the next scene before it begins.
    fn outlives_scene(&mut self) -> bool {
        *self = Self { side: self.side, is_held: true, ..Default::default() };
        true
    }
}

impl Role {
    pub fn online(store: &Store) -> Option<&Self> {
        store.get::<Self>().filter(|role| role.side != Side::Offline)
    }

    /// Whether the stages of play are left out.
    pub fn is_stopped(store: &Store, flow: &Flow) -> bool {
        Self::online(store).map_or(flow.is_paused || flow.is_loading, |role| role.is_held)
    }

    pub fn is_remote(&self, graph: &Graph, node: Handle<Node>) -> bool {
        graph.lineage(node).any(|(node, _)| self.remote_players.contains(&node))
    }

    /// The player whose client predicts a node, if any does.
    pub fn predictor_of(&self, graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
        let is_player = |node| match self.side {
            Side::Client => node == self.own,
            _ => self.remote_players.contains(&node),
        };
        let predictor = |node| if is_player(node) { Some(node) } else { self.projectiles.get(&node).copied() };
        graph.lineage(node).find_map(|(node, _)| predictor(node))
    }

    /// Whether a node's script, by its place there, runs in a stage on this machine.
    pub(super) fn runs(&self, graph: &Graph, node: Handle<Node>, index: usize, stage: Stage) -> bool {
        match stage {
            Stage::Input | Stage::Hud | Stage::Menu => !self.is_remote(graph, node),
            _ if self.side == Side::Server || !stage.is_simulation() => true,
            _ => {
                let script = graph.try_get_node(node).ok().and_then(|node| node.script(index));
                script.is_some_and(|script| self.common_scripts.contains(&script.id()))
                    || self.predictor_of(graph, node).is_some()
            }
        }
    }
}

impl Tick<'_> {
    /// Which end of an online game this is.
    pub fn side(&self) -> Side {
        self.store.get().map_or(Side::Offline, |role: &Role| role.side)
    }

    /// Whether what a script does to the game counts. It does not in a replay, nor on a client of an online game.
    pub fn has_authority(&self) -> bool {
        !self.flow.is_replaying && self.side() != Side::Client
    }

    /// Whether a node is, or is part of, a player that is steered on another machine.
    pub fn is_remote(&self, node: Handle<Node>) -> bool {
        Role::online(self.store).is_some_and(|role| role.is_remote(&self.scene.graph, node))
    }

    /// Does something whose sounds, events and notices a server does not pass on, as each client makes its own.
    pub fn quietly<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        if self.side() != Side::Server {
            return work(self);
        }
        let was_quiet = std::mem::replace(&mut self.store.get_mut::<Role>().is_quiet, true);
        let result = work(self);
        self.store.get_mut::<Role>().is_quiet = was_quiet;
        result
    }
}
