//! Who fights whom.

use super::{
    roster::Roster,
    stats::{is_living, team_of},
};
use crate::prelude::*;

/// Teams are those of `Stats`. A player on no team is everyone's enemy.
impl Tick<'_> {
    /// Whether a node is alive, and on another team than the running script's.
    pub fn is_enemy(&self, other: Handle<Node>) -> bool {
        let (own, team) = (team_of(&self.scene.graph, self.node), team_of(&self.scene.graph, other));
        other != self.node
            && is_living(&self.scene.graph, other)
            && if team == 0 { self.players().any(|player| player == other) } else { team != own }
    }

    fn members<'a>(&'a self, wanted: impl Fn(u32) -> bool + 'a) -> impl Iterator<Item = Handle<Node>> + 'a {
        let teams = self.store.get::<Roster>().into_iter().flat_map(|teams| &teams.0);
        let members = teams.filter(move |(team, _)| wanted(**team)).flat_map(|(_, members)| members.iter().copied());
        members.filter(|node| *node != self.node && is_living(&self.scene.graph, *node))
    }

    /// Every living enemy of the running script's node.
    pub fn enemies(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        let own = team_of(&self.scene.graph, self.node);
        let loners = self.players().filter(|player| team_of(&self.scene.graph, *player) == 0 && self.is_enemy(*player));
        self.members(move |team| team != own).chain(loners)
    }

    /// The living others on its team.
    pub fn friends(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        let own = team_of(&self.scene.graph, self.node);
        self.members(move |team| team == own)
    }
}
