//! What the HUD shows of online play. It belongs to the scene and to no script, so that every rig has it.

mod chat;
mod name_tags;
mod scoreboard;

use super::layouts::{LayoutSetting, Layouts, Widgets};
use crate::{
    input::{one_line, Action, MenuInput},
    prelude::*,
    session::{Scores, Session, Status},
    tick::Directory,
};
use chat::Chat;
use fyrox::{
    asset::manager::ResourceManager,
    gui::{text::TextMessage, widget::WidgetMessage, UiContainer, UserInterface},
};
use name_tags::NameTags;
use scoreboard::Scoreboard;
use std::path::Path;

/// The layout of names, chat and the scoreboard. Its widgets are found by name, and any may be left out.
pub const ONLINE_LAYOUT: &str = "data/ui/online.ui";
/// The most letters of a problem, which may quote the host.
pub(crate) const MAX_PROBLEM: usize = 500;
/// How long a new problem shows, in seconds.
const PROBLEM_TIME: f32 = 8.0;

#[derive(Default)]
pub(crate) struct OnlineHud {
    layout: LayoutSetting,
    has_asked_for_layout: bool,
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
        Status::Joining { .. } => Some("Joining…"),
        _ => session.is_waiting.then_some("Waiting for the others…"),
    }
}

impl OnlineHud {
    fn ask_for_layout(&mut self, resources: &ResourceManager) {
        // Asking for a file that an older project lacks would count as damage to it.
        if cfg!(target_arch = "wasm32") || Path::new(ONLINE_LAYOUT).is_file() {
            *self.layout = resources.try_request::<UserInterface>(ONLINE_LAYOUT);
        }
        self.has_asked_for_layout = true;
    }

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
        let help = if has_menu { format!("[{}]  Menu", tick.input().caption(Action::Menu)) } else { String::new() };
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
        if self.layout.as_ref().map_or(!self.has_asked_for_layout, |layout| layout.is_loading()) {
            return;
        }
        if !self.layout.as_ref().is_some_and(|layout| layout.is_ok()) {
            return tick.complain(ONLINE_LAYOUT, "names, chat and scores cannot show; copy this file from the kit");
        }
        if cover.is_some() || board.as_ref().is_some_and(Scoreboard::is_large) {
            tick.store.get_mut::<Layouts>().cover_hud();
        }
        let Some(mut widgets) = Widgets::open(tick, &self.layout, ONLINE_LAYOUT) else { return };
        widgets.send("Cover", WidgetMessage::Visibility(cover.is_some()));
        widgets.send("CoverWords", WidgetMessage::Visibility(cover.is_some()));
        widgets.send("CoverText", TextMessage::Text(cover.unwrap_or_default().to_owned()));
        widgets.send("CoverHelp", TextMessage::Text(help));
        widgets.send("Problem", WidgetMessage::Visibility(problem.is_some()));
        widgets.send("ProblemText", TextMessage::Text(problem.unwrap_or_default()));
        widgets.send("Scoreboard", WidgetMessage::Visibility(board.is_some()));
        if let Some(board) = board {
            board.show(&mut widgets);
        }
        chat.show(&mut widgets);
        self.tags.show(&mut widgets);
    }

    fn tick(tick: &mut Tick) {
        if !tick.has_presentation() || !is_available(tick) && !has_scores(tick) {
            return;
        }
        let mut hud = std::mem::take(tick.store.get_mut::<Self>());
        let resources = Directory::find(&tick.scene.graph).and_then(|directory| directory.resources());
        if let Some(resources) = resources.filter(|_| !hud.has_asked_for_layout) {
            hud.ask_for_layout(resources);
        }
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
    if let Ok(interface) = interfaces.try_get_mut(layouts.interface_of(&hud.layout)) {
        hud.tags.draw(&scene.graph, interface);
    }
}
