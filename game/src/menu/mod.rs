//! The pause menu: level choice, settings, rebinding and quit.

mod commands;
mod items;
mod rows;

use crate::{
    hud::{LayoutSetting, Widgets},
    input::{Action, Button, Control, MenuEvent, Settings},
    prelude::*,
    world::Destination,
    CameraRig,
};
use commands::{Command, StickRepeat};
use fyrox::gui::message::KeyCode;
use items::{Item, Page};
use rows::{Rows, Spot};

/// The field of view that the settings page counts from when there is no camera, in degrees.
const USUAL_FIELD_OF_VIEW: f32 = 60.0;

/// An entry of the menu's level list.
#[derive(Visit, Reflect, Debug, Default, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c41a0")]
#[visit(optional)]
#[non_exhaustive]
pub struct Level {
    /// What the menu calls it.
    pub name: String,
    /// A few words shown beside the name.
    pub description: String,
    /// Its file, such as data/scenes/range.rgs.
    pub scene: String,
}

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
    rebinding: Option<Action>,
    stick: StickRepeat,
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
            ..Self::default()
        };
    }

    fn choose(&mut self, item: &Item, settings: &mut Settings) {
        match item {
            Item::Open(page) => self.turn_to(*page),
            Item::Back => self.turn_to(Page::Main),
            Item::Binding(action) => self.rebinding = Some(*action),
            Item::ResetBindings => settings.bindings = Settings::default().bindings,
            Item::Dial(_) | Item::Switch(..) | Item::Graphics => item.adjust(settings, true),
            Item::Resume | Item::Restart | Item::Quit | Item::Level(_) => self.exit = Some(item.clone()),
        }
    }

    fn obey(&mut self, command: Command, spot: Option<Spot>, items: &[Item], rows: usize, settings: &mut Settings) {
        let last = items.len() - 1;
        if command == Command::Click {
            self.point_at(spot, last);
        }
        let item = &items[self.selected.min(last)];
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

    /// The new control takes the place of those on the same kind of device.
    fn rebind(action: Action, control: Control, settings: &mut Settings) {
        let cancels = matches!(control, Control::Key(KeyCode::Escape) | Control::Button(Button::PadStart));
        if !cancels || action == Action::Menu {
            let bound = settings.bindings.entry(action).or_default();
            bound.retain(|other| other.is_on_gamepad() != control.is_on_gamepad());
            bound.insert(if control.is_on_gamepad() { bound.len() } else { 0 }, control);
        }
    }

    fn handle(&mut self, event: MenuEvent, items: &[Item], rows: &Rows, settings: &mut Settings) {
        match (event, self.rebinding) {
            (MenuEvent::Press { control, repeated: false, .. }, Some(action)) => {
                Self::rebind(action, control, settings);
                self.rebinding = None;
            }
            (_, Some(_)) => {}
            (MenuEvent::Point(cursor), None) => self.point_at(rows.spot_at(cursor), items.len() - 1),
            (MenuEvent::Press { control, cursor, repeated }, None) => {
                let closes = settings.bindings.get(&Action::Menu).is_some_and(|bound| bound.contains(&control));
                let command = Command::of(control).or(closes.then_some(Command::Close));
                if let Some(command) = command.filter(|command| !repeated || command.repeats()) {
                    self.obey(command, rows.spot_at(cursor), items, rows.count(), settings);
                }
            }
        }
    }

    fn help(&self, uses_gamepad: bool) -> String {
        let (choose, back, cancel) = if uses_gamepad { ("South", "East", "Start") } else { ("Enter", "Esc", "Esc") };
        match self.rebinding {
            Some(action) => format!("Press a key or button for {}     [{cancel}]  Cancel", action.caption()),
            None => format!("[{choose}]  Choose     [{back}]  Back"),
        }
    }
}

impl PauseMenu {
    fn run(&self, browsing: &mut Browsing, tick: &mut Tick) {
        let input = &mut tick.shared.input;
        let (events, uses_gamepad, mut settings) =
            (input.take_menu_events(), input.uses_gamepad(), input.settings().clone());
        let pushed =
            browsing.stick.advance(input.menu_stick(), tick.physics_dt).filter(|_| browsing.rebinding.is_none());
        let camera = tick.scene.graph.script::<CameraRig>(tick.shared.player);
        let field_of_view = camera.map_or(USUAL_FIELD_OF_VIEW, |camera| *camera.field_of_view);
        let can_restart = tick.shared.scene_file.is_some();
        let items = |page: Page| page.items(&self.levels, can_restart);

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
            items(browsing.page).iter().map(|item| item.caption(&mut settings, field_of_view)).collect();
        if let Some(caption) = captions.get_mut(browsing.selected).filter(|_| browsing.rebinding.is_some()) {
            "Press a key or button".clone_into(&mut caption.value);
        }
        rows.show(browsing.page.title(), browsing.help(uses_gamepad), &captions, browsing.first, browsing.selected);
        drop(rows);
        tick.shared.input.change_settings(settings);
    }
}

impl Staged for PauseMenu {
    const STAGE: Stage = Stage::Menu;

    fn tick(&mut self, tick: &mut Tick) {
        let browsing = self.memory.take();
        if !tick.shared.input.is_menu_open() {
            return;
        }
        let mut browsing = browsing.unwrap_or_default();
        self.run(&mut browsing, tick);
        match browsing.exit.take() {
            None => return *self.memory = Some(browsing),
            Some(Item::Restart) => tick.restart("PauseMenu"),
            Some(Item::Level(level)) => tick.leave_for(Destination::scene(level.scene.trim(), None)),
            Some(Item::Quit) => tick.shared.wants_to_quit = true,
            Some(_) => {}
        }
        tick.shared.input.set_menu_open(false);
    }
}

staged_script!(PauseMenu);
