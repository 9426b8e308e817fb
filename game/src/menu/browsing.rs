//! An open menu: where the player is in it, and what their devices do there.

use super::{
    commands::{help, rebind, Command, Mode, StickRepeat},
    online::{HOST, JOIN, ONLINE},
    page::{Contents, Editing, Page, Press, Row, Wish, PAUSE, TITLE},
    pages,
    rows::{show_heading, show_rows, Geometry, Heading, Spot},
};
use crate::{
    feedback::Notices,
    hud::{LayoutSetting, Widgets, MAX_PROBLEM},
    input::{one_line, Action, AnyAction, Button, Control, MenuEvent, Settings},
    language::Phrase,
    prelude::*,
    session::Session,
};

/// What a row has asked before it acts.
struct Question {
    text: String,
    row: usize,
    /// It tells whether another row has taken that place since.
    label: String,
}

/// From the opening of the menu until it closes.
#[derive(Default)]
pub(super) struct Browsing {
    page: String,
    pub selected: usize,
    /// The row at the top.
    first: usize,
    /// The pages that led here, each with the row to come back to.
    trail: Vec<(String, usize)>,
    rows: Vec<Row>,
    geometry: Geometry,
    question: Option<Question>,
    editing: Option<Editing>,
    /// The action that the next key or button is for.
    rebinding: Option<AnyAction>,
    stick: StickRepeat,
    /// Whether the last click left the same thing under the cursor, so that a quick second one is meant for it too.
    takes_double_click: bool,
    /// The part of a row that a finger has scrolled by.
    swiped: f32,
    /// Whether the player has done anything in it.
    pub is_used: bool,
    is_closed: bool,
}

/// What each step of a tick in the menu needs.
struct Context<'a, 't> {
    tick: &'a mut Tick<'t>,
    contents: Contents<'a>,
    settings: Settings,
}

impl Browsing {
    pub fn at(page: &str) -> Self {
        Self { page: page.to_owned(), ..Default::default() }
    }

    pub fn open(&mut self, page: &str) {
        self.trail.push((self.page.clone(), self.selected));
        self.turn_to(page.to_owned(), 0);
    }

    fn turn_to(&mut self, page: String, selected: usize) {
        (self.page, self.selected, self.first, self.swiped) = (page, selected, 0, 0.0);
        (self.takes_double_click, self.question, self.editing, self.rebinding) = (false, None, None, None);
    }

    fn go_back(&mut self) {
        match self.question.take().map(|question| (self.page.clone(), question.row)).or_else(|| self.trail.pop()) {
            Some((page, selected)) => self.turn_to(page, selected),
            None => self.is_closed = true,
        }
    }

    /// Has the page list its rows, with any press on one of them. Returns the row that is being typed in.
    fn list(&mut self, it: &mut Context, press: Option<Press>) -> Option<(usize, String, usize)> {
        let mut page = Page {
            contents: it.contents,
            language: it.tick.language(),
            rows: Vec::new(),
            press: press.map(|press| (self.selected, press)),
            wish: None,
            editing: self.editing.clone(),
            edited: None,
        };
        if self.question.is_some() {
            page.button("menu-no");
            page.button("menu-yes");
        } else {
            pages::list(&self.page, &mut page, &mut it.settings, it.tick);
        }
        self.editing.take_if(|editing| editing.is_done);
        self.rows = page.rows;
        self.selected = self.selected.min(self.rows.len() - 1);
        match page.wish {
            None if press.is_none() => return page.edited,
            None => {}
            Some(Wish::Close) => {
                self.is_closed = true;
                return None;
            }
            Some(Wish::Open(page)) => self.open(&page),
            Some(Wish::Back) => self.go_back(),
            Some(Wish::Leave) => {
                self.go_back();
                self.selected = 0;
            }
            Some(Wish::Ask(text)) => {
                let question = Question { text, row: self.selected, label: self.rows[self.selected].label.clone() };
                self.turn_to(self.page.clone(), 0);
                self.question = Some(question);
            }
            Some(Wish::Rebind(action)) => self.rebinding = Some(action),
            Some(Wish::Type(label)) if self.editing.is_none() => {
                self.editing = Some(Editing { label, draft: None, is_done: false });
            }
            Some(Wish::Type(_)) => return page.edited,
        }
        if self.is_closed {
            return None;
        }
        self.list(it, None)
    }

    fn choose(&mut self, it: &mut Context) {
        let Some(label) = self.question.as_ref().map(|question| question.label.clone()) else {
            self.list(it, Some(Press::Choose));
            return;
        };
        let says_yes = self.selected == 1;
        self.go_back();
        self.list(it, None);
        if says_yes && self.rows[self.selected].label == label {
            self.list(it, Some(Press::Confirm));
        }
    }

    fn obey(&mut self, it: &mut Context, command: Command, spot: Option<Spot>) {
        let (last, count) = (self.rows.len() - 1, self.geometry.count());
        if command == Command::Click {
            self.point_at(spot);
        }
        let is_adjustable = self.rows[self.selected].is_adjustable;
        self.takes_double_click =
            command == Command::Click && (is_adjustable || matches!(spot, Some(Spot::Above | Spot::Below)));
        match (command, spot) {
            (Command::Up, _) => self.selected = self.selected.checked_sub(1).unwrap_or(last),
            (Command::Down, _) => self.selected = (self.selected + 1) % self.rows.len(),
            (Command::Less | Command::More, _) if !is_adjustable => {}
            (Command::Less, _) | (Command::Click, Some(Spot::Less(_))) => _ = self.list(it, Some(Press::Less)),
            (Command::More, _) => _ = self.list(it, Some(Press::More)),
            (Command::Choose, _) | (Command::Click, Some(Spot::Row(_))) => self.choose(it),
            (Command::Click, Some(Spot::Above)) => self.selected = self.first.saturating_sub(count),
            (Command::Click, Some(Spot::Below)) => self.selected = (self.first + 2 * count - 1).min(last),
            (Command::Click, None) => {}
            (Command::Back, _) | (Command::Click, Some(Spot::Back)) => {
                self.go_back();
                self.list(it, None);
            }
            (Command::Close, _) => self.is_closed = true,
        }
        self.scroll_to_selection(count);
    }

    /// Keeps the selection in sight. Players and games come and go as a page is open.
    fn scroll_to_selection(&mut self, count: usize) {
        let first = self.first.min(self.rows.len().saturating_sub(count));
        self.first = first.clamp((self.selected + 1).saturating_sub(count), self.selected);
    }

    fn point_at(&mut self, spot: Option<Spot>) {
        if let Some(Spot::Row(row) | Spot::Less(row)) = spot {
            self.selected = row.min(self.rows.len() - 1);
        }
    }

    /// The list follows a finger that is drawn so many rows down.
    fn swipe(&mut self, by: f32) {
        let (whole, count) = ((self.swiped + by).round(), self.geometry.count());
        self.swiped += by - whole;
        self.first = self.first.saturating_add_signed(-whole as isize).min(self.rows.len().saturating_sub(count));
        self.selected = self.selected.clamp(self.first, self.first + count - 1);
    }

    fn handle(&mut self, it: &mut Context, event: MenuEvent) {
        match (event, self.rebinding) {
            (MenuEvent::Press { control, repeated: false, .. }, Some(action)) => {
                // A tap cancels, as a phone has no key to do that.
                if !it.tick.input().uses_touch() || control != Control::Button(Button::MouseLeft) {
                    rebind(action, control, &mut it.settings);
                }
                self.rebinding = None;
            }
            (_, Some(_)) => {}
            _ if self.editing.is_some() || self.is_closed => {}
            (MenuEvent::Point(cursor), None) => self.point_at(self.geometry.spot_at(cursor)),
            (MenuEvent::Swipe(pixels), None) => self.swipe(pixels / self.geometry.height()),
            (MenuEvent::Press { control, cursor, repeated }, None) => {
                let closes = it.settings.controls(Action::Menu.into()).contains(&control);
                let command = Command::of(control).or(closes.then_some(Command::Close));
                let repeats =
                    |command: Command| command.repeats() || command == Command::Click && self.takes_double_click;
                if let Some(command) = command.filter(|command| !repeated || repeats(*command)) {
                    self.obey(it, command, self.geometry.spot_at(cursor));
                }
            }
        }
    }

    /// Takes up the line that is being typed.
    fn follow_typing(&mut self, tick: &mut Tick) {
        let (Some(editing), input) = (&mut self.editing, tick.input()) else { return };
        editing.is_done = input.typing().is_none();
        editing.draft = input.typing().map(str::to_owned).or_else(|| input.take_typed());
    }

    fn heading(&self, tick: &mut Tick) -> Heading {
        let (language, session) = (tick.language(), tick.store.get::<Session>());
        let mut title = match self.page.as_str() {
            _ if self.question.is_some() => language.text("menu-question"),
            TITLE if language.has("game-title") => language.text("game-title"),
            TITLE => tick.known_input().map(|input| input.game().name().to_owned()).unwrap_or_default(),
            // An online game goes on behind its menu.
            PAUSE if session.is_some_and(Session::is_online) => language.text("action-menu"),
            page => language.text(page),
        };
        if tick.local_players().count() > 1 {
            let phrase = Phrase::new("menu-of-player").with_text("page", title);
            title = language.text(phrase.with_number("player", tick.seat() as u32 + 1));
        }
        let problem = session.and_then(|session| session.problem.as_ref());
        let problem = problem.filter(|_| [TITLE, PAUSE, ONLINE, HOST, JOIN].contains(&&*self.page));
        // With no player there is no HUD to say that a save did not load.
        let notice = tick.store.get().map(|notices: &Notices| &notices.0[0]);
        let notice = notice.filter(|notice| notice.time_left > 0.0 && tick.local_players().next().is_none());
        let note = (self.question.as_ref().map(|question| question.text.clone()))
            .or(notice.map(|notice| language.text(notice.text.clone())))
            .or(problem.map(|problem| language.problem(&one_line(problem, MAX_PROBLEM))));
        let can_go_back = self.page != TITLE || self.question.is_some();
        let mode = match self.rebinding {
            Some(action) => Mode::Rebinding(action),
            None if self.editing.is_some() => Mode::Typing,
            None => Mode::Browsing { can_go_back },
        };
        Heading { title, note, help: help(mode, tick.input(), &language), can_go_back }
    }

    /// Plays one tick of it. Returns whether the player has asked to close it.
    pub fn run(&mut self, tick: &mut Tick, contents: Contents, layout: &LayoutSetting, field: &str) -> bool {
        let (seat, input) = (tick.seat(), tick.input());
        let (events, settings, stick) = (input.take_menu_events(), input.settings().clone(), input.menu_stick());
        let pushed = self.stick.advance(stick, tick.dt).filter(|_| self.rebinding.is_none());
        self.is_used |= pushed.is_some() || events.iter().any(|event| matches!(event, MenuEvent::Press { .. }));
        self.follow_typing(tick);
        let mut it = Context { tick, contents, settings };
        self.list(&mut it, None);
        for event in events {
            self.handle(&mut it, event);
        }
        if let Some(command) = pushed.filter(|_| !self.is_closed) {
            self.obey(&mut it, command, None);
        }
        let edited = if self.is_closed { None } else { self.list(&mut it, None) };
        let Context { tick, settings, .. } = it;
        // Its player may just have left.
        if tick.seat() == seat {
            tick.input().change_settings(settings);
        }
        match edited {
            Some((row, text, max_letters)) => {
                self.selected = row;
                if tick.input().typing().is_none() {
                    tick.input().begin_typing(&text, max_letters);
                }
            }
            None => {
                self.editing = None;
                tick.input().cancel_typing();
            }
        }
        !self.show(tick, layout, field) || std::mem::take(&mut self.is_closed)
    }

    fn show(&mut self, tick: &mut Tick, layout: &LayoutSetting, field: &str) -> bool {
        if self.rebinding.is_some() {
            self.rows[self.selected].value = tick.translate("controls-press");
        }
        let heading = self.heading(tick);
        let Some(mut widgets) = Widgets::open(tick, layout, field) else { return false };
        let count = show_heading(&mut widgets, heading);
        self.scroll_to_selection(count);
        self.geometry = show_rows(&mut widgets, &self.rows, [self.first, count, self.selected]);
        true
    }
}
