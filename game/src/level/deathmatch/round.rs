//! The state of a `Deathmatch`: who is in the round, on which team, and the score.

use crate::prelude::*;

/// In a free for all each has a team of its own from this one on, well clear of those that prefabs have.
const FIRST_LONE_TEAM: u32 = 101;

/// It is sent as a difference of bytes, so the clock is first, and a kill changes the length of nothing.
#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[visit(optional)]
pub(super) struct Round {
    /// Seconds since it began. It runs on through the break.
    pub clock: f32,
    /// Counted from 1, and 0 before the first.
    pub number: u32,
    pub ended_at: Option<f32>,
    /// From team 1 on, and none in a free for all. A team keeps the kills of one who leaves.
    pub team_kills: Vec<u32>,
    /// The newest is first.
    pub last_kills: [Kill; 4],
    pub fighters: Vec<Fighter>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[visit(optional)]
pub(super) struct Kill {
    /// None if it counted for nobody.
    pub killer: Handle<Node>,
    pub victim: Handle<Node>,
    pub time: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Serialize, Deserialize)]
pub(super) enum Life {
    /// It has not been put into this round yet.
    #[default]
    Waiting,
    Alive,
    Dead,
    /// It is dead, and has been given the spawn point that it comes back at.
    Returning,
}

/// A player or a soldier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[visit(optional)]
pub(super) struct Fighter {
    /// A soldier has a new node for each life.
    pub character: Handle<Node>,
    /// The number in a soldier's name. A player has none.
    pub soldier: Option<u32>,
    pub team: u32,
    pub kills: u32,
    pub deaths: u32,
    pub life: Life,
    pub died_at: f32,
    /// The index of its last spawn point.
    pub point: u32,
    /// Whether it is a player who has dropped out, and may come back.
    pub is_away: bool,
}

impl Fighter {
    fn is_playing(&self) -> bool {
        self.soldier.is_none() && !self.is_away
    }
}

impl Round {
    /// The players stay on, with no score, and the soldiers do not. Fewer than two teams is a free for all.
    pub fn next(&self, teams: u32) -> Self {
        let players = self.fighters.iter().filter(|it| it.soldier.is_none());
        let afresh = |it: &Fighter| Fighter { kills: 0, deaths: 0, life: Life::Waiting, ..*it };
        Self {
            number: self.number.saturating_add(1),
            team_kills: vec![0; if teams < 2 { 0 } else { teams as usize }],
            fighters: players.map(afresh).collect(),
            ..Default::default()
        }
    }

    pub fn has_teams(&self) -> bool {
        !self.team_kills.is_empty()
    }

    pub fn index_of(&self, character: Handle<Node>) -> Option<usize> {
        self.fighters.iter().position(|it| it.character == character)
    }

    /// Takes in the new players, and forgets those whose nodes are gone.
    pub fn note_players(&mut self, graph: &Graph, players: &[Handle<Node>]) {
        self.fighters.retain(|it| it.soldier.is_some() || graph.is_valid_handle(it.character));
        for fighter in &mut self.fighters {
            fighter.is_away = fighter.soldier.is_none() && !players.contains(&fighter.character);
        }
        for &character in players {
            if self.index_of(character).is_none() {
                self.fighters.push(Fighter { character, ..Default::default() });
            }
        }
    }

    fn players_on(&self, team: u32) -> usize {
        self.fighters.iter().filter(|it| it.team == team && it.is_playing()).count()
    }

    pub fn unused_team(&self) -> u32 {
        (FIRST_LONE_TEAM..).find(|team| self.fighters.iter().all(|it| it.team != *team)).unwrap_or_default()
    }

    pub fn unused_soldier_number(&self) -> u32 {
        (1..).find(|number| self.fighters.iter().all(|it| it.soldier != Some(*number))).unwrap_or_default()
    }

    /// Puts a player on the team with the fewest other players, which is its own if that will do. Soldiers do not count,
    /// as they make way.
    pub fn assign_team(&mut self, index: usize) {
        let own = std::mem::take(&mut self.fighters[index].team);
        let smallest = (1..=self.team_kills.len() as u32).min_by_key(|team| (self.players_on(*team), *team != own));
        self.fighters[index].team = smallest.unwrap_or_else(|| self.unused_team());
    }

    /// How many soldiers each team needs to fill the places evenly. A free for all has one number, for no team.
    pub fn soldiers_wanted(&self, places: u32) -> Vec<(Option<u32>, usize)> {
        let free = (places as usize).saturating_sub(self.fighters.iter().filter(|it| it.is_playing()).count());
        if !self.has_teams() {
            return vec![(None, free)];
        }
        let teams = 1..=self.team_kills.len() as u32;
        let mut teams: Vec<_> = teams.map(|team| (team, self.players_on(team), 0)).collect();
        for _ in 0..free {
            if let Some((_, _, soldiers)) = teams.iter_mut().min_by_key(|(_, players, soldiers)| players + soldiers) {
                *soldiers += 1;
            }
        }
        teams.into_iter().map(|(team, _, soldiers)| (Some(team), soldiers)).collect()
    }

    /// Only an enemy's death is a kill, and nothing counts in the break.
    pub fn note_death(&mut self, index: usize, attacker: Handle<Node>) {
        let victim = &mut self.fighters[index];
        (victim.life, victim.died_at) = (Life::Dead, self.clock);
        if self.ended_at.is_some() {
            return;
        }
        victim.deaths += 1;
        let (team, mut kill) = (victim.team, Kill { killer: Handle::NONE, victim: victim.character, time: self.clock });
        if let Some(killer) = self.fighters.iter_mut().find(|it| it.character == attacker && it.team != team) {
            (killer.kills, kill.killer) = (killer.kills + 1, attacker);
            if let Some(kills) = self.team_kills.get_mut((killer.team as usize).wrapping_sub(1)) {
                *kills += 1;
            }
        }
        self.last_kills.rotate_right(1);
        self.last_kills[0] = kill;
    }

    /// Gives a soldier its next node, which the last kills then name too.
    pub fn change_character(&mut self, index: usize, new: Handle<Node>) {
        let old = std::mem::replace(&mut self.fighters[index].character, new);
        let named = self.last_kills.iter_mut().flat_map(|kill| [&mut kill.killer, &mut kill.victim]);
        for node in named.filter(|node| **node == old && old.is_some()) {
            *node = new;
        }
    }

    /// Those of the leading team, or in a free for all of the leading fighter.
    pub fn most_kills(&self) -> u32 {
        let alone = || self.fighters.iter().map(|it| it.kills).max();
        self.team_kills.iter().copied().max().or_else(alone).unwrap_or_default()
    }
}
