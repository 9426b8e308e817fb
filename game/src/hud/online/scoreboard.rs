//! Who plays, and how well.

use super::name_tags::team_color;
use crate::{
    hud::layouts::Widgets,
    input::{one_line, Action, Seats},
    prelude::*,
    session::{Member, Score, Scores, Session, MAX_NAME},
};
use fyrox::core::color::Color;
use fyrox_ui::{brush::Brush, text::TextMessage, widget::WidgetMessage, UiNode};
use std::cmp::Reverse;

/// More lines than this are shared between two halves.
const MAX_IN_ONE_HALF: usize = 24;
/// In the layout's units: the size of a half with only its heading, and the height of each further line.
const HALF_SIZE: Vec2 = Vec2::new(440.0, 80.0);
const LINE_HEIGHT: f32 = 20.0;

struct Line {
    name: String,
    color: Color,
    score: Score,
    /// In seconds. Only a member has one.
    round_trip: Option<f32>,
    is_you: bool,
}

pub(super) struct Scoreboard {
    lines: Vec<Line>,
    has_scores: bool,
    has_members: bool,
}

impl Scoreboard {
    /// None unless a player holds its key, and it has something to say.
    pub fn of(tick: &Tick) -> Option<Self> {
        let (graph, seats) = (&tick.scene.graph, tick.store.get::<Seats>()?);
        if !seats.taken().any(|(_, seat)| seat.input.controls().buttons.has(Action::Scoreboard)) {
            return None;
        }
        let session = tick.store.get::<Session>().filter(|session| session.is_online());
        let members = session.map_or(&[][..], |session| &session.members);
        let scores = tick.store.get::<Scores>().map_or(&[][..], |scores| &scores.0);
        let of_member = |member: &Member| Line {
            name: one_line(&member.name, MAX_NAME),
            color: team_color(graph, member.character),
            score: scores.iter().find(|score| score.character == member.character).copied().unwrap_or_default(),
            round_trip: Some(member.round_trip),
            is_you: member.is_you,
        };
        let of_other = |score: &Score| {
            Some(Line {
                name: one_line(&tick.language().numbered(graph.try_get_node(score.character).ok()?.name()), MAX_NAME),
                color: team_color(graph, score.character),
                score: *score,
                round_trip: None,
                is_you: members.is_empty() && score.character == seats.all[0].player,
            })
        };
        let others = scores.iter().filter(|score| members.iter().all(|member| member.character != score.character));
        let mut lines: Vec<_> = members.iter().map(of_member).chain(others.filter_map(of_other)).collect();
        lines.sort_by_key(|line| (Reverse(line.score.kills), line.score.deaths));
        (!lines.is_empty()).then_some(Self { lines, has_scores: !scores.is_empty(), has_members: !members.is_empty() })
    }

    /// Returns whether it fills the picture.
    pub fn show(mut self, widgets: &mut Widgets) -> bool {
        let room = widgets.room();
        let (in_half, halves) =
            (((room.y - HALF_SIZE.y) / LINE_HEIGHT).max(1.0) as usize, (room.x / HALF_SIZE.x) as usize);
        let most = in_half * halves.clamp(1, 2);
        // However far down, one's own line shows.
        if let Some(own) = self.lines.iter().position(|line| line.is_you).filter(|own| *own >= most) {
            self.lines.swap(own, most - 1);
        }
        self.lines.truncate(most);
        let count = self.lines.len();
        let is_large = count > in_half.min(MAX_IN_ONE_HALF);
        let (left, right) = self.lines.split_at(if is_large && halves > 1 { count.div_ceil(2) } else { count });
        for (half, lines) in [("LeftScores", left), ("RightScores", right)] {
            widgets.send(half, WidgetMessage::Visibility(!lines.is_empty()));
            let rows = widgets.repeat(half, lines.len() + 1);
            let Some((&heading, rows)) = rows.split_first() else { continue };
            self.fill(
                widgets,
                heading,
                ["scores-name", "scores-kills", "scores-deaths", "scores-ping"].map(|key| widgets.language().text(key)),
            );
            for (&row, line) in rows.iter().zip(lines) {
                let round_trip = line.round_trip.map(|time| format!("{:.0} ms", time * 1e3)).unwrap_or_default();
                let Score { kills, deaths, .. } = line.score;
                self.fill(widgets, row, [line.name.clone(), kills.to_string(), deaths.to_string(), round_trip]);
                widgets.send_within(row, "ScoreName", WidgetMessage::Foreground(Brush::Solid(line.color).into()));
                widgets.send_within(row, "OwnScore", WidgetMessage::Visibility(line.is_you));
                widgets.send_within(row, "Rule", WidgetMessage::Visibility(false));
            }
        }
        is_large
    }

    fn fill(&self, widgets: &Widgets, row: Handle<UiNode>, texts: [String; 4]) {
        let columns =
            [("ScoreName", true), ("Kills", self.has_scores), ("Deaths", self.has_scores), ("Ping", self.has_members)];
        for ((name, shows), text) in columns.into_iter().zip(texts) {
            widgets.send_within(row, name, WidgetMessage::Visibility(shows));
            widgets.send_within(row, name, TextMessage::Text(text));
        }
    }
}
