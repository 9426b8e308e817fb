//! The pause menu: level choice, saving and loading, online play, settings, rebinding and quit.

mod commands;
mod items;
mod level;
mod online;
pub(crate) mod registration;
mod rows;

pub use level::Level;

use crate::{
    combat::Loadout,
    hud::{has_scores, LayoutSetting, Widgets, MAX_PROBLEM},
    input::{one_line, Action, AnyAction, Button, Control, Input, MenuEvent, MenuInput, Seats, Settings, MAX_SEATS},
    prelude::*,
    session::{Request, Session, Status},
    CameraRig,
};
use commands::{Command, StickRepeat};
use fyrox::gui::message::KeyCode;
use items::{Choices, Item, Page};
use online::{Form, Lobby, OnlineItem};
use rows::{Rows, Spot};

/// The field of view that the settings page counts from when there is no camera, in degrees.
const USUAL_FIELD_OF_VIEW: f32 = 60.0;

/// Pauses the game and shows a menu while the menu action has it open. Put one on any node.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c41a1")]
#[visit(optional)]
pub struct PauseMenu {
    /// A .ui file such as data/ui/menu.ui.
    pub layout: LayoutSetting,
    /// The scenes to choose from. With none, the page is left out.
    pub levels: Setting<Vec<Level>>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Option<Browsing>>,
}

/// From the opening of the menu until it closes.
#[derive(Default)]
struct Browsing {
    page: Page,
    selected: usize,
    /// The item in the top row.
    first: usize,
    /// The pages that led here, each with the row to come back to.
    trail: Vec<(Page, usize)>,
    lobby: Lobby,
    /// The action that the next key or button is for.
    rebinding: Option<AnyAction>,
    stick: StickRepeat,
    /// Whether the last click left the same thing under the cursor, so that a quick second one is meant for it too.
    takes_double_click: bool,
    /// The part of a row that a finger has scrolled by.
    swiped: f32,
    uses_touch: bool,
    /// What is to be done once the menu's widgets are put down.
    exit: Option<Item>,
}

impl Browsing {
    fn turn_to(&mut self, page: Page, selected: usize) {
        (self.page, self.selected, self.first, self.swiped) = (page, selected, 0, 0.0);
        (self.takes_double_click, self.lobby.removing) = (false, None);
    }

    fn go_back(&mut self) {
        let (page, selected) = self.trail.pop().unwrap_or_default();
        self.turn_to(page, selected);
    }

    /// Keeps the selection on the page and in sight. Players and games come and go as it is open.
    fn scroll_to_selection(&mut self, items: usize, rows: usize) {
        self.selected = self.selected.min(items - 1);
        let first = self.first.min(items.saturating_sub(rows));
        self.first = first.clamp((self.selected + 1).saturating_sub(rows), self.selected);
    }

    fn adjust(&mut self, item: &Item, settings: &mut Settings, up: bool) {
        match item {
            Item::Online(item @ OnlineItem::Public) => self.lobby.choose(item, settings),
            _ => item.adjust(settings, up),
        }
    }

    /// Takes up a line that has been typed, or returns it so far.
    fn follow_typing(&mut self, input: &mut Input, settings: &mut Settings) -> Option<String> {
        let field = self.lobby.editing?;
        if input.typing().is_none() {
            self.lobby.editing = None;
            self.lobby.enter(field, input.take_typed()?, settings);
        }
        input.typing().map(str::to_owned)
    }

    fn choose(&mut self, item: &Item, settings: &mut Settings) {
        match item {
            Item::Open(page) => {
                self.trail.push((self.page, self.selected));
                self.turn_to(*page, 0);
            }
            Item::Back => self.go_back(),
            Item::Online(item) => self.lobby.choose(item, settings),
            Item::Binding(action) => self.rebinding = Some(*action),
            Item::ResetBindings => {
                (settings.bindings, settings.named_bindings) = (Settings::default().bindings, Default::default())
            }
            Item::Dial(_) | Item::Switch(..) | Item::Graphics => item.adjust(settings, true),
            _ => self.exit = Some(item.clone()),
        }
    }

    fn obey(&mut self, command: Command, spot: Option<Spot>, items: &[Item], rows: usize, settings: &mut Settings) {
        let last = items.len() - 1;
        if command == Command::Click {
            self.point_at(spot, last);
        }
        let item = &items[self.selected.min(last)];
        self.takes_double_click =
            command == Command::Click && (item.is_adjustable() || matches!(spot, Some(Spot::Above | Spot::Below)));
        match (command, spot) {
            (Command::Up, _) => self.selected = self.selected.checked_sub(1).unwrap_or(last),
            (Command::Down, _) => self.selected = (self.selected + 1) % items.len(),
            (Command::Less, _) | (Command::Click, Some(Spot::Less(_))) => self.adjust(item, settings, false),
            (Command::More, _) => self.adjust(item, settings, true),
            (Command::Choose, _) | (Command::Click, Some(Spot::Row(_))) => self.choose(item, settings),
            (Command::Click, Some(Spot::Above)) => self.selected = self.first.saturating_sub(rows),
            (Command::Click, Some(Spot::Below)) => self.selected = (self.first + 2 * rows - 1).min(last),
            (Command::Click, None) => {}
            (Command::Back, _) if self.page != Page::Main => self.go_back(),
            (Command::Back | Command::Close, _) => self.exit = Some(Item::Resume),
        }
        self.first = self.first.clamp((self.selected + 1).saturating_sub(rows), self.selected);
    }

    fn point_at(&mut self, spot: Option<Spot>, last: usize) {
        if let Some(Spot::Row(row) | Spot::Less(row)) = spot {
            self.selected = (self.first + row).min(last);
        }
    }

    /// The list follows a finger that is drawn so many rows down.
    fn swipe(&mut self, by: f32, items: usize, rows: usize) {
        let whole = (self.swiped + by).round();
        self.swiped += by - whole;
        self.first = self.first.saturating_add_signed(-whole as isize).min(items.saturating_sub(rows));
        self.selected = self.selected.clamp(self.first, self.first + rows - 1);
    }

    /// The new control takes the place of those on the same kind of device.
    fn rebind(action: AnyAction, control: Control, settings: &mut Settings) {
        let cancels = matches!(control, Control::Key(KeyCode::Escape) | Control::Button(Button::PadStart));
        if !cancels || action == Action::Menu.into() {
            let mut bound = settings.controls(action).to_vec();
            bound.retain(|other| other.is_on_gamepad() != control.is_on_gamepad());
            bound.insert(if control.is_on_gamepad() { bound.len() } else { 0 }, control);
            settings.bind(action, bound);
        }
    }

    fn handle(&mut self, event: MenuEvent, items: &[Item], rows: &Rows, settings: &mut Settings) {
        match (event, self.rebinding) {
            (MenuEvent::Press { control, repeated: false, .. }, Some(action)) => {
                // A tap cancels, as a phone has no key to do that.
                if !self.uses_touch || control != Control::Button(Button::MouseLeft) {
                    Self::rebind(action, control, settings);
                }
                self.rebinding = None;
            }
            (_, Some(_)) => {}
            _ if self.lobby.editing.is_some() => {}
            (MenuEvent::Point(cursor), None) => self.point_at(rows.spot_at(cursor), items.len() - 1),
            (MenuEvent::Swipe(pixels), None) => self.swipe(pixels / rows.height(), items.len(), rows.count()),
            (MenuEvent::Press { control, cursor, repeated }, None) => {
                let closes = settings.bindings.get(&Action::Menu).is_some_and(|bound| bound.contains(&control));
                let command = Command::of(control).or(closes.then_some(Command::Close));
                let repeats =
                    |command: Command| command.repeats() || command == Command::Click && self.takes_double_click;
                if let Some(command) = command.filter(|command| !repeated || repeats(*command)) {
                    self.obey(command, rows.spot_at(cursor), items, rows.count(), settings);
                }
            }
        }
    }

    fn help(&self, uses_gamepad: bool) -> String {
        let (choose, back, cancel) = if uses_gamepad { ("South", "East", "Start") } else { ("Enter", "Esc", "Esc") };
        let cancel = if self.uses_touch { "Tap" } else { cancel };
        match self.rebinding {
            Some(action) => format!("Press a key or button for {}     [{cancel}]  Cancel", action.caption()),
            None if self.lobby.editing.is_some() => {
                let how =
                    if uses_gamepad { "[Up, Down]  Letter     [Right]  Add     [Left]  Erase" } else { "Type it" };
                format!("{how}     [{choose}]  Done     [{back}]  Cancel")
            }
            None => format!("[{choose}]  Choose     [{back}]  Back"),
        }
    }
}

/// The character of whoever has the menu open.
fn browser(tick: &Tick) -> Handle<Node> {
    tick.store.get().map_or(Handle::NONE, |seats: &Seats| seats.all[tick.seat()].player)
}

/// The actions that a player can rebind. A slot beyond the third is listed once the player has it.
fn listed_actions(tick: &mut Tick) -> Vec<AnyAction> {
    let slots = tick.scene.graph.script(browser(tick)).map_or(3, |loadout: &Loadout| loadout.slots().count());
    let can_go_online = tick.store.get().is_some_and(|session: &Session| session.status != Status::Unavailable);
    let has_scores = has_scores(tick);
    let is_listed = |action: &AnyAction| match action {
        AnyAction::Kit(Action::Scoreboard) => can_go_online || has_scores,
        AnyAction::Kit(Action::Chat) => can_go_online,
        AnyAction::Kit(action) => action.is_listed() && !Action::SLOTS.iter().skip(slots).any(|slot| slot == action),
        _ => true,
    };
    tick.input().game().actions().filter(is_listed).collect()
}

/// What the pages show of online play, copied so that the layout can have the tick.
fn session_of(tick: &Tick) -> Session {
    let copy = |it: &Session| Session {
        status: it.status.clone(),
        problem: it.problem.as_deref().map(|problem| one_line(problem, MAX_PROBLEM)),
        members: it.members.clone(),
        games: it.games.clone(),
        link: it.link,
        ..Default::default()
    };
    tick.store.get().map(copy).unwrap_or_default()
}

/// Hands over what the online pages have asked for.
fn send_requests(browsing: &mut Browsing, tick: &mut Tick) {
    let lobby = &mut browsing.lobby;
    if browsing.page == Page::Join && online::CAN_LISTEN {
        lobby.requests.push(Request::Browse);
    }
    if !lobby.requests.is_empty() {
        tick.store.get_mut::<Session>().requests.append(&mut lobby.requests);
    }
    *tick.store.get_mut::<Form>() = lobby.form.clone();
}

impl PauseMenu {
    fn run(&self, browsing: &mut Browsing, tick: &mut Tick) {
        let input = tick.input();
        let (events, uses_gamepad, mut settings) =
            (input.take_menu_events(), input.uses_gamepad(), input.settings().clone());
        browsing.uses_touch = input.uses_touch();
        let draft = browsing.follow_typing(input, &mut settings);
        let pushed = browsing.stick.advance(input.menu_stick(), tick.dt).filter(|_| browsing.rebinding.is_none());
        let camera = tick.scene.graph.script::<CameraRig>(browser(tick));
        let field_of_view = camera.map_or(USUAL_FIELD_OF_VIEW, |camera| *camera.field_of_view);
        let (seat, players, saves) =
            (tick.seat(), tick.local_players().count(), tick.can_save().then(|| tick.save_slots().to_vec()));
        let choices = Choices {
            levels: &self.levels,
            actions: listed_actions(tick),
            saves,
            seat,
            players,
            session: session_of(tick),
        };
        let (items, actions) = (|it: &Browsing| it.page.items(&choices, &it.lobby.form), &choices.actions);
        // The HUD's cover takes over. An address that is refused at once leaves the page open.
        if browsing.page == Page::Join && choices.is_client() {
            browsing.exit = Some(Item::Resume);
        }
        while !choices.offers(browsing.page) {
            browsing.go_back();
            (browsing.selected, browsing.lobby.editing) = (0, None);
        }

        let Some(rows) = Widgets::open(tick, &self.layout, "PauseMenu.layout").map(Rows::new) else {
            browsing.exit = Some(Item::Resume);
            return;
        };
        for event in events {
            browsing.handle(event, &items(browsing), &rows, &mut settings);
        }
        if let Some(command) = pushed {
            browsing.obey(command, None, &items(browsing), rows.count(), &mut settings);
        }
        let (items, lobby) = (items(browsing), &browsing.lobby);
        let mut captions: Vec<_> =
            items.iter().map(|item| item.caption(&mut settings, lobby, actions, field_of_view)).collect();
        let editing = lobby.editing.map(|field| (lobby.text(field, &settings).to_owned(), field.max_letters()));
        let edited = items.iter().position(|item| matches!(item, Item::Online(item) if lobby.is_editing(item)));
        if let Some((row, (text, _))) = edited.zip(editing.as_ref()) {
            captions[row].value = online::end_of(&format!("{}|", draft.as_ref().unwrap_or(text)));
            browsing.selected = row;
        }
        browsing.scroll_to_selection(items.len(), rows.count());
        if let Some(caption) = captions.get_mut(browsing.selected).filter(|_| browsing.rebinding.is_some()) {
            "Press a key or button".clone_into(&mut caption.value);
        }
        // An online game goes on behind its menu.
        let title =
            if browsing.page == Page::Main && choices.session.is_online() { "Menu" } else { browsing.page.title() };
        let title = if players > 1 { format!("{title}: player {}", seat + 1) } else { title.to_owned() };
        rows.show(&title, browsing.help(uses_gamepad), &captions, browsing.first, browsing.selected);
        let tells_problem = matches!(browsing.page, Page::Main | Page::Online | Page::Host | Page::Join);
        rows.show_problem(choices.session.problem.clone().filter(|_| tells_problem));
        drop(rows);
        match editing {
            Some((text, max_letters)) if draft.is_none() => tick.input().begin_typing(&text, max_letters),
            None if draft.is_some() => tick.input().cancel_typing(),
            _ => {}
        }
        send_requests(browsing, tick);
        tick.input().change_settings(settings);
    }
}

impl Staged for PauseMenu {
    const STAGE: Stage = Stage::Menu;

    fn tick(&mut self, tick: &mut Tick) {
        let browsing = self.memory.take();
        tick.input().claim_menu(MenuInput::Events);
        if !tick.input().is_menu_open() {
            return;
        }
        let mut browsing = browsing.unwrap_or_else(|| {
            // A line may have been left half typed in the scene before.
            tick.input().cancel_typing();
            let lobby = Lobby { form: tick.store.get_mut::<Form>().clone(), ..Default::default() };
            Browsing { lobby, ..Default::default() }
        });
        self.run(&mut browsing, tick);
        match browsing.exit.take() {
            None => return *self.memory = Some(browsing),
            Some(Item::Restart) => tick.restart(),
            Some(Item::Level(level)) => tick.load_scene(&level.scene),
            Some(Item::Quit) => tick.quit(),
            Some(Item::Save(slot, _)) => tick.save_game(slot),
            Some(Item::Continue(slot) | Item::Load(slot)) => tick.load_game(&slot.name),
            Some(Item::Leave) => return tick.vacate_seat(tick.seat()),
            Some(Item::PlayAlone) => (1..MAX_SEATS).for_each(|seat| tick.vacate_seat(seat)),
            Some(_) => {}
        }
        tick.input().set_menu_open(false);
    }
}

staged_script!(PauseMenu);
