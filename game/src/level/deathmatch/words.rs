//! For show: what the HUD says of a round. It follows from the state alone, which is all that a client has.

use super::{colors::team_name, round::Round};
use crate::{hud::Widgets, prelude::*, session::Session};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};
use std::cmp::Reverse;

/// A free for all lists so many leaders, and then whoever plays at this screen.
const LEADERS: usize = 3;
/// How long a kill is listed, in seconds.
const KILL_TIME: f32 = 5.0;

/// A team, or a fighter in a free for all.
struct Side {
    name: String,
    kills: u32,
    /// Whether it has someone who plays at this screen.
    is_own: bool,
}

fn name_of(tick: &Tick, character: Handle<Node>) -> Option<String> {
    let node = tick.scene.graph.try_get_node(character).ok()?;
    let member = tick.store.get().and_then(|it: &Session| it.members.iter().find(|it| it.character == character));
    Some(member.map_or(node.name(), |it| &it.name).to_owned())
}

/// The leader is first.
fn sides(tick: &Tick, round: &Round, own: &[Handle<Node>]) -> Vec<Side> {
    let mut sides = Vec::new();
    for (team, &kills) in (1..).zip(&round.team_kills) {
        let is_own = round.fighters.iter().any(|it| it.team == team && own.contains(&it.character));
        sides.push(Side { name: team_name(team).to_owned(), kills, is_own });
    }
    for fighter in round.fighters.iter().filter(|_| !round.has_teams()) {
        let (kills, is_own) = (fighter.kills, own.contains(&fighter.character));
        sides.extend(name_of(tick, fighter.character).map(|name| Side { name, kills, is_own }));
    }
    sides.sort_by_key(|it| Reverse(it.kills));
    sides
}

fn count_kills(kills: u32) -> String {
    format!("{kills} {}", if kills == 1 { "kill" } else { "kills" })
}

pub(super) struct Words {
    /// Each text's name in the layout, and what it says.
    texts: [(&'static str, String); 8],
    is_over: bool,
    has_kills: bool,
}

impl Words {
    pub fn of(tick: &Tick, round: &Round, kill_limit: u32, time_limit: f32, break_time: f32) -> Self {
        let own: Vec<_> = tick.local_players().collect();
        let sides = sides(tick, round, &own);
        let (mut names, mut scores) = (Vec::new(), Vec::new());
        for (rank, side) in sides.iter().enumerate() {
            if rank < LEADERS || side.is_own || round.has_teams() {
                let mark = if side.is_own && own.len() == 1 { " (you)" } else { "" };
                names.push(format!("{}. {}{mark}", rank + 1, side.name));
                scores.push(side.kills.to_string());
            }
        }
        let mut kills = Vec::new();
        for kill in round.last_kills.iter().rev().filter(|it| round.clock - it.time < KILL_TIME) {
            match (name_of(tick, kill.killer), name_of(tick, kill.victim)) {
                (Some(killer), Some(victim)) => kills.push(format!("{killer} killed {victim}")),
                (None, Some(victim)) => kills.push(format!("{victim} died")),
                (_, None) => {}
            }
        }
        let most = round.most_kills();
        let verdict = match sides.iter().filter(|it| it.kills == most).collect::<Vec<_>>()[..] {
            [winner] => format!("{} wins", winner.name),
            _ => "A draw".to_owned(),
        };
        let aim =
            if kill_limit > 0 { format!("first to {}", count_kills(kill_limit)) } else { "most kills".to_owned() };
        let played = round.ended_at.unwrap_or(round.clock);
        let [left, wait] = [time_limit - played, played + break_time - round.clock].map(|time| time.ceil() as u32);
        let (has_kills, is_over) = (!kills.is_empty(), round.ended_at.is_some());
        let texts = [
            ("Objective", format!("Round {}: {aim}", round.number)),
            ("Progress", format!("{}:{:02}", left / 60, left % 60)),
            ("Names", names.join("\n")),
            ("Scores", scores.join("\n")),
            ("Kills", kills.join("\n")),
            ("Verdict", verdict),
            ("Summary", count_kills(most)),
            ("Again", format!("Next round in {wait}")),
        ];
        Self { texts, is_over, has_kills }
    }

    pub fn show(self, widgets: &Widgets) {
        for (name, text) in self.texts {
            widgets.send(name, TextMessage::Text(text));
        }
        widgets.send("KillsBanner", WidgetMessage::Visibility(self.has_kills));
        widgets.send("Result", WidgetMessage::Visibility(self.is_over));
    }
}
