//! For show: what the HUD says of a round. It follows from the state alone, which is all that a client has.

use super::{colors::team_name, round::Round};
use crate::{hud::Widgets, language::Phrase, prelude::*, session::Session};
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
    Some(member.map_or_else(|| tick.language().numbered(node.name()), |it| it.name.clone()))
}

/// The leader is first.
fn sides(tick: &Tick, round: &Round, own: &[Handle<Node>]) -> Vec<Side> {
    let mut sides = Vec::new();
    for (team, &kills) in (1..).zip(&round.team_kills) {
        let is_own = round.fighters.iter().any(|it| it.team == team && own.contains(&it.character));
        sides.push(Side { name: tick.translate(team_name(team)), kills, is_own });
    }
    for fighter in round.fighters.iter().filter(|_| !round.has_teams()) {
        let (kills, is_own) = (fighter.kills, own.contains(&fighter.character));
        sides.extend(name_of(tick, fighter.character).map(|name| Side { name, kills, is_own }));
    }
    sides.sort_by_key(|it| Reverse(it.kills));
    sides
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
                let key = if side.is_own && own.len() == 1 { "deathmatch-own-rank" } else { "deathmatch-rank" };
                names.push(
                    tick.translate(
                        Phrase::new(key).with_number("rank", rank as f64 + 1.0).with_text("name", &side.name),
                    ),
                );
                scores.push(side.kills.to_string());
            }
        }
        let mut kills = Vec::new();
        for kill in round.last_kills.iter().rev().filter(|it| round.clock - it.time < KILL_TIME) {
            let phrase = match (name_of(tick, kill.killer), name_of(tick, kill.victim)) {
                (Some(killer), Some(victim)) => {
                    Phrase::new("deathmatch-kill").with_text("killer", killer).with_text("victim", victim)
                }
                (None, Some(victim)) => Phrase::new("deathmatch-death").with_text("victim", victim),
                (_, None) => continue,
            };
            kills.push(tick.translate(phrase));
        }
        let most = round.most_kills();
        let verdict = match sides.iter().filter(|it| it.kills == most).collect::<Vec<_>>()[..] {
            [winner] => Phrase::new("deathmatch-winner").with_text("name", &winner.name),
            _ => Phrase::new("deathmatch-draw"),
        };
        let aim = Phrase::new(if kill_limit > 0 { "deathmatch-first-to" } else { "deathmatch-most" });
        let aim = aim.with_number("round", round.number).with_number("kills", kill_limit);
        let played = round.ended_at.unwrap_or(round.clock);
        let [left, wait] = [time_limit - played, played + break_time - round.clock].map(|time| time.ceil() as u32);
        let (has_kills, is_over) = (!kills.is_empty(), round.ended_at.is_some());
        let texts = [
            ("Objective", tick.translate(aim)),
            ("Progress", format!("{}:{:02}", left / 60, left % 60)),
            ("Names", names.join("\n")),
            ("Scores", scores.join("\n")),
            ("Kills", kills.join("\n")),
            ("Verdict", tick.translate(verdict)),
            ("Summary", tick.translate(Phrase::new("deathmatch-kills").with_number("kills", most))),
            ("Again", tick.translate(Phrase::new("deathmatch-next").with_number("seconds", wait))),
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
