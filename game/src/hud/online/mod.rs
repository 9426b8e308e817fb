//! What the HUD shows of online play. It belongs to the scene and to no script, so that every rig has it.

mod chat;
mod name_tags;
mod scoreboard;

use super::{
    kit_layout::KitLayout,
    layouts::{Layouts, Widgets},
};
use crate::{
    input::{one_line, Action, MenuInput},
    prelude::*,
    session::{Scores, Session, Status},
};
use chat::Chat;
use fyrox::gui::{text::TextMessage, widget::WidgetMessage, UiContainer};
use name_tags::NameTags;
use scoreboard::Scoreboard;

/// The layout of names, chat and the scoreboard. Its widgets are found by name, and any may be left out.
pub const ONLINE_LAYOUT: &str = "data/ui/online.ui";
/// The most letters of a problem, which may quote the host.
pub(crate) const MAX_PROBLEM: usize = 500;
/// How long a new problem shows, in seconds.
const PROBLEM_TIME: f32 = 8.0;

#[derive(Default)]
pub(crate) struct OnlineHud {
    file: KitLayout,
    tags: NameTags,
    chat: Chat,
    problem: Option<String>,
    problem_time_left: f32,
    was_online: bool,
}

pub(super) fn is_online(tick: &Tick) -> bool {
    tick.store.get().is_some_and(Session::is_online)
}

fn is_available(tick: &Tick) -> bool {
    tick.store.get().is_some_and(|session: &Session| session.status != Status::Unavailable)
}

pub(crate) fn has_scores(tick: &Tick) -> bool {
    tick.store.get().is_some_and(|scores: &Scores| !scores.0.is_empty())
}

fn cover_text(session: &Session) -> Option<&'static str> {
    match session.status {
        Status::Joining { .. } => Some("online-joining"),
        _ => session.is_waiting.then_some("online-waiting"),
    }
}

impl OnlineHud {
    /// Returns the problem while it is news. A second try that fails in the same words is news too.
    fn follow_problem(&mut self, session: &Session, is_in_menu: bool, dt: f32) -> Option<String> {
        let has_ended = std::mem::replace(&mut self.was_online, session.is_online()) && !session.is_online();
        if has_ended || self.problem != session.problem {
            (self.problem, self.problem_time_left) = (session.problem.clone(), PROBLEM_TIME);
        }
        self.problem_time_left = if is_in_menu { 0.0 } else { self.problem_time_left - dt };
        self.problem.as_deref().filter(|_| self.problem_time_left > 0.0).map(|text| one_line(text, MAX_PROBLEM))
    }

    fn show(&mut self, tick: &mut Tick) {
        let has_menu = tick.input().menu_input() != MenuInput::None;
        let help = if has_menu { tick.input().prompt(Action::Menu, "action-menu") } else { String::new() };
        let (is_in_menu, dt) = (tick.input().is_in_menu(), tick.dt);
        let is_in_kit_menu = is_in_menu && tick.input().menu_input() == MenuInput::Events;
        let session = tick.store.get::<Session>();
        let problem = session.and_then(|session| self.follow_problem(session, is_in_kit_menu, dt));
        let cover = session.and_then(cover_text);
        let chat = self.chat.update(tick);
        self.tags.update(tick, cover.is_none() && !is_in_menu);
        let board = Scoreboard::of(tick);
        let is_empty = problem.is_none() && cover.is_none() && board.is_none() && chat.is_empty();
        if is_in_menu || is_empty && !is_online(tick) {
            return;
        }
        if self.file.is_loading() {
            return;
        }
        if !self.file.is_ok() {
            return tick.complain(ONLINE_LAYOUT, "names, chat and scores cannot show; copy this file from the kit");
        }
        let Some(mut widgets) = Widgets::open(tick, &self.file.layout, ONLINE_LAYOUT) else { return };
        widgets.send("Cover", WidgetMessage::Visibility(cover.is_some()));
        widgets.send("CoverWords", WidgetMessage::Visibility(cover.is_some()));
        widgets.say("CoverText", cover.unwrap_or_default());
        widgets.send("CoverHelp", TextMessage::Text(help));
        widgets.send("Problem", WidgetMessage::Visibility(problem.is_some()));
        widgets.send("ProblemText", TextMessage::Text(widgets.language().problem(&problem.unwrap_or_default())));
        widgets.send("Scoreboard", WidgetMessage::Visibility(board.is_some()));
        let is_board_large = board.is_some_and(|board| board.show(&mut widgets));
        chat.show(&mut widgets);
        self.tags.show(&mut widgets);
        drop(widgets);
        if cover.is_some() || is_board_large {
            tick.store.get_mut::<Layouts>().cover_hud();
        }
    }

    fn tick(tick: &mut Tick) {
        if !tick.has_presentation() || !is_available(tick) && !has_scores(tick) {
            return;
        }
        let mut hud = std::mem::take(tick.store.get_mut::<Self>());
        hud.file.ask(tick, ONLINE_LAYOUT);
        hud.show(tick);
        *tick.store.get_mut::<Self>() = hud;
    }
}

impl SceneState for OnlineHud {
    // This stage also runs while the level waits for the others.
    const SYSTEMS: &'static [System] = &[(Stage::Menu, Self::tick)];

    fn outlives_scene(&mut self) -> bool {
        self.tags = NameTags::default();
        true
    }
}

/// Moves the names over others' heads to where this frame has them. The plugin calls it after [`Conductor::draw`].
pub fn draw_name_tags(scene: &Scene, interfaces: &mut UiContainer) {
    let Some(store) = scene.graph.script(scene.graph.get_root()).map(Conductor::store) else { return };
    let Some((hud, layouts)) = store.get::<OnlineHud>().zip(store.get::<Layouts>()) else { return };
    if let Ok(interface) = interfaces.try_get_mut(layouts.interface_of(&hud.file.layout)) {
        hud.tags.draw(&scene.graph, interface);
    }
}
