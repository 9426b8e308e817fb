//! Rounds of players and soldiers against each other.

mod colors;
mod round;
mod spawning;
mod words;

use crate::{
    combat::{is_alive, Respawn, Stats},
    hud::{LayoutSetting, Widgets},
    prelude::*,
    session::{Score, Scores},
    world::SceneChange,
};
use colors::TeamColors;
use fyrox::resource::model::ModelResource;
use round::{Fighter, Life, Round};
use spawning::{rearm, remove_soldier, set_respawn, SpawnPoints};
use std::cmp::Reverse;
use words::Words;

pub(super) const NO_POINTS: &str = "there is nowhere to start; add child nodes as spawn points";
pub(super) const NO_SOLDIER: &str =
    "nobody fills the free places; assign a prefab with Stats on its root, or set places to 0";

/// Rounds in which the players fight each other, alone or in teams, with soldiers in the places that no player has.
/// Its child nodes are the spawn points. It sets each fighter's `Stats.team`. Put one on any node.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c41d7")]
#[visit(optional)]
pub struct Deathmatch {
    /// A .ui file such as data/ui/deathmatch.ui.
    pub layout: LayoutSetting,
    /// The number of teams. Fewer than 2 is a free for all. A change counts from the next round.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 1.0)]
    pub teams: Setting<u32>,
    /// The number of kills with which a team, or one fighter in a free for all, wins the round. 0 leaves it to the time.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub kill_limit: Setting<u32>,
    /// The longest that a round lasts, in seconds.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 30.0)]
    pub time_limit: Setting<f32>,
    /// The time between two rounds, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0)]
    pub break_time: Setting<f32>,
    /// The number of fighters that soldiers make the players up to. More players than this may join.
    #[reflect(min_value = 0.0, max_value = 64.0, step = 1.0)]
    pub places: Setting<u32>,
    /// The prefab that fills a free place. A `Soldier` on its root patrols the spawn points.
    pub soldier: Setting<Option<ModelResource>>,
    /// How long a soldier lies dead, in seconds. A player's time is the `delay` of its `Respawn`.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub soldier_delay: Setting<f32>,
    /// Played as a round ends.
    pub end_sound: SoundSetting,
    #[reflect(hidden)]
    round: Saved<Round>,
    #[visit(skip)]
    #[reflect(hidden)]
    colors: Runtime<TeamColors>,
    /// Whether the round was still on when the HUD last looked.
    #[visit(skip)]
    #[reflect(hidden)]
    was_on: bool,
}

state!(Deathmatch { round: Round });

impl Default for Deathmatch {
    fn default() -> Self {
        Self {
            layout: None.into(),
            teams: 0.into(),
            kill_limit: 15.into(),
            time_limit: 300.0.into(),
            break_time: 8.0.into(),
            places: 8.into(),
            soldier: None.into(),
            soldier_delay: 3.0.into(),
            end_sound: None.into(),
            round: Default::default(),
            colors: Default::default(),
            was_on: false,
        }
    }
}

fn can_fight(prefab: &ModelResource) -> bool {
    let state = prefab.state();
    let graph = state.data_ref().map(|model| &model.get_scene().graph);
    graph.is_some_and(|graph| graph.script::<Stats>(graph.get_root()).is_some())
}

impl Deathmatch {
    /// The number of the round that is under way or has just ended, counted from 1.
    pub fn round(&self) -> u32 {
        self.round.number
    }

    /// Whether it is the break after a round.
    pub fn is_over(&self) -> bool {
        self.round.ended_at.is_some()
    }

    /// Each fighter's score in this round, the best first.
    pub fn scores(&self) -> Vec<Score> {
        let score = |it: &Fighter| Score { character: it.character, kills: it.kills, deaths: it.deaths };
        let mut scores: Vec<_> = self.round.fighters.iter().map(score).collect();
        scores.sort_by_key(|it| (Reverse(it.kills), it.deaths));
        scores
    }

    /// Each team's kills in this round, from team 1 on. A free for all has none.
    pub fn team_kills(&self) -> &[u32] {
        &self.round.team_kills
    }

    fn keep_time(&mut self, tick: &mut Tick) {
        let round = &mut *self.round;
        round.clock += tick.dt;
        if round.number == 0 || round.ended_at.is_some_and(|end| round.clock - end >= *self.break_time) {
            for soldier in round.fighters.iter().filter(|it| it.soldier.is_some()) {
                remove_soldier(&mut tick.scene.graph, soldier.character);
            }
            *round = round.next(*self.teams);
        }
    }

    fn keep_score(&mut self, graph: &Graph) {
        let round = &mut *self.round;
        for index in 0..round.fighters.len() {
            let Fighter { character, life, .. } = round.fighters[index];
            match (life, is_alive(graph, character)) {
                (Life::Alive, false) => {
                    let blow = graph.script(character).and_then(Stats::last_damage);
                    round.note_death(index, blow.map_or(Handle::NONE, |blow| blow.attacker));
                }
                (Life::Dead | Life::Returning, true) => round.fighters[index].life = Life::Alive,
                _ => {}
            }
        }
        if round.clock >= *self.time_limit || *self.kill_limit > 0 && round.most_kills() >= *self.kill_limit {
            round.ended_at.get_or_insert(round.clock);
        }
    }

    fn bring_in_players(&mut self, tick: &mut Tick, points: &mut SpawnPoints) {
        let round = &mut *self.round;
        for index in 0..round.fighters.len() {
            let Fighter { character, life, died_at, soldier: None, is_away: false, .. } = round.fighters[index] else {
                continue;
            };
            // Half way through the wait is late enough to know where the enemies are, and early enough to tell a client.
            let is_due = |respawn: &Respawn| round.clock + tick.dt - died_at >= *respawn.delay / 2.0;
            if life == Life::Dead && tick.scene.graph.script(character).is_some_and(is_due) {
                let point = points.choose(tick, round, index);
                set_respawn(&mut tick.scene.graph, character, point);
                rearm(tick, character);
                round.fighters[index].life = Life::Returning;
            } else if life == Life::Waiting {
                // One with no team yet has just come, with whatever it was given.
                if round.fighters[index].team != 0 {
                    rearm(tick, character);
                }
                round.assign_team(index);
                points.enter(tick, round, index);
            }
        }
    }

    fn bring_in_soldiers(&mut self, tick: &mut Tick, points: &mut SpawnPoints) {
        let (round, prefab) = (&mut *self.round, self.soldier.as_ref().filter(|prefab| can_fight(prefab)));
        if prefab.is_none() && *self.places > 0 {
            tick.complain("Deathmatch.soldier", NO_SOLDIER);
        }
        for (team, wanted) in round.soldiers_wanted(if prefab.is_some() { *self.places } else { 0 }) {
            let is_on_team = |it: &Fighter| it.soldier.is_some() && team.is_none_or(|team| it.team == team);
            let count = round.fighters.iter().filter(|it| is_on_team(it)).count();
            for _ in wanted..count {
                // One that is dead leaves unnoticed.
                let soldiers = round.fighters.iter().enumerate().filter(|(_, it)| is_on_team(it));
                if let Some((index, _)) = soldiers.max_by_key(|(_, it)| it.life != Life::Alive) {
                    remove_soldier(&mut tick.scene.graph, round.fighters.remove(index).character);
                }
            }
            for _ in count..wanted {
                let (soldier, team) =
                    (Some(round.unused_soldier_number()), team.unwrap_or_else(|| round.unused_team()));
                round.fighters.push(Fighter { soldier, team, ..Default::default() });
            }
        }
        let Some(prefab) = prefab else { return };
        let is_due = |index: &usize| {
            let Fighter { soldier, life, died_at, .. } = round.fighters[*index];
            let has_waited = life == Life::Dead && round.clock - died_at >= *self.soldier_delay;
            soldier.is_some() && (life == Life::Waiting || has_waited)
        };
        let mut due: Vec<_> = (0..round.fighters.len()).filter(is_due).collect();
        // The teams take turns. One that came in whole would have no enemy to keep from, and would spread all over.
        let fighters = &round.fighters;
        due.sort_by_key(|&index| fighters[..index].iter().filter(|it| it.team == fighters[index].team).count());
        for index in due {
            points.send_soldier(tick, round, index, prefab);
        }
    }

    fn show(&mut self, tick: &mut Tick) {
        self.colors.update(&mut tick.scene.graph, &self.round);
        let mut scores = self.scores();
        scores.retain(|it| tick.scene.graph.is_valid_handle(it.character));
        tick.store.get_mut::<Scores>().0 = scores;
        let is_on = !self.is_over();
        if std::mem::replace(&mut self.was_on, is_on) && !is_on {
            let listener = tick.local_players().next().unwrap_or(tick.node);
            tick.play_sound(&self.end_sound, tick.scene.graph.world_position(listener), 1.0);
        }
        if self.round.number == 0 || SceneChange::is_under_way(tick) {
            return;
        }
        let words = Words::of(tick, &self.round, *self.kill_limit, *self.time_limit, *self.break_time);
        if let Some(widgets) = Widgets::open(tick, &self.layout, "Deathmatch.layout") {
            words.show(&widgets);
        }
    }
}

impl Staged for Deathmatch {
    const STAGE: Stage = Stage::Rules;

    fn tick(&mut self, tick: &mut Tick) {
        if tick.scene.graph[tick.node].children().is_empty() {
            return tick.complain("Deathmatch", NO_POINTS);
        }
        self.keep_time(tick);
        self.round.note_players(&tick.scene.graph, &tick.players().collect::<Vec<_>>());
        self.keep_score(&tick.scene.graph);
        let mut points = SpawnPoints::new(tick, &self.round);
        self.bring_in_players(tick, &mut points);
        self.bring_in_soldiers(tick, &mut points);
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Hud, Self::show);
    }
}

staged_script!(Deathmatch);
