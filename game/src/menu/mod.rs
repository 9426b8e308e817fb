//! The pause menu: level choice, saving and loading, settings, rebinding and quit.

mod commands;
mod items;
mod level;
pub(crate) mod registration;
mod rows;

pub use level::Level;

use crate::{
    combat::Loadout,
    hud::{LayoutSetting, Widgets},
    input::{Action, AnyAction, Button, Control, MenuEvent, MenuInput, Seats, Settings, MAX_SEATS},
    prelude::*,
    CameraRig,
};
use commands::{Command, StickRepeat};
use fyrox::gui::message::KeyCode;
use items::{Choices, Item, Page};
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
    /// The row to come back to on the main page.
    came_from: usize,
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
    fn turn_to(&mut self, page: Page) {
        let selected = if page == Page::Main { self.came_from } else { 0 };
        *self = Self {
            page,
            selected,
            came_from: self.selected,
            stick: std::mem::take(&mut self.stick),
            uses_touch: self.uses_touch,
            ..Self::default()
        };
    }

    fn choose(&mut self, item: &Item, settings: &mut Settings) {
        match item {
            Item::Open(page) => self.turn_to(*page),
            Item::Back => self.turn_to(Page::Main),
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
            (Command::Less, _) | (Command::Click, Some(Spot::Less(_))) => item.adjust(settings, false),
            (Command::More, _) => item.adjust(settings, true),
            (Command::Choose, _) | (Command::Click, Some(Spot::Row(_))) => self.choose(item, settings),
            (Command::Click, Some(Spot::Above)) => self.selected = self.first.saturating_sub(rows),
            (Command::Click, Some(Spot::Below)) => self.selected = (self.first + 2 * rows - 1).min(last),
            (Command::Click, None) => {}
            (Command::Back, _) if self.page != Page::Main => self.turn_to(Page::Main),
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
    let is_listed = |action: &AnyAction| match action {
        AnyAction::Kit(action) => action.is_listed() && !Action::SLOTS.iter().skip(slots).any(|slot| slot == action),
        _ => true,
    };
    tick.input().game().actions().filter(is_listed).collect()
}

impl PauseMenu {
    fn run(&self, browsing: &mut Browsing, tick: &mut Tick) {
        let input = tick.input();
        let (events, uses_gamepad, mut settings) =
            (input.take_menu_events(), input.uses_gamepad(), input.settings().clone());
        browsing.uses_touch = input.uses_touch();
        let pushed = browsing.stick.advance(input.menu_stick(), tick.dt).filter(|_| browsing.rebinding.is_none());
        let camera = tick.scene.graph.script::<CameraRig>(browser(tick));
        let field_of_view = camera.map_or(USUAL_FIELD_OF_VIEW, |camera| *camera.field_of_view);
        let (seat, players, saves) =
            (tick.seat(), tick.players().count(), tick.can_save().then(|| tick.save_slots().to_vec()));
        let choices = Choices { levels: &self.levels, actions: listed_actions(tick), saves, seat, players };
        let (items, actions) = (|page: Page| page.items(&choices), &choices.actions);

        let Some(rows) = Widgets::open(tick, &self.layout, "PauseMenu.layout").map(Rows::new) else {
            browsing.exit = Some(Item::Resume);
            return;
        };
        for event in events {
            browsing.handle(event, &items(browsing.page), &rows, &mut settings);
        }
        if let Some(command) = pushed {
            browsing.obey(command, None, &items(browsing.page), rows.count(), &mut settings);
        }
        let mut captions: Vec<_> =
            items(browsing.page).iter().map(|item| item.caption(&mut settings, actions, field_of_view)).collect();
        if let Some(caption) = captions.get_mut(browsing.selected).filter(|_| browsing.rebinding.is_some()) {
            "Press a key or button".clone_into(&mut caption.value);
        }
        let title = if players > 1 {
            format!("{}: player {}", browsing.page.title(), seat + 1)
        } else {
            browsing.page.title().to_owned()
        };
        rows.show(&title, browsing.help(uses_gamepad), &captions, browsing.first, browsing.selected);
        drop(rows);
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
        let mut browsing = browsing.unwrap_or_default();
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
