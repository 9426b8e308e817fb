//! The menu's pages, and what each row shows and does.

use super::{
    level::Level,
    online::{self, Field, Form, Lobby, OnlineItem, CAN_LISTEN},
    rows::Caption,
};
use crate::{
    input::{AnyAction, Quality, Settings},
    save::{SaveSlot, CHECKPOINT_SLOT, EARLIER_SLOTS, OWN_SLOTS},
    session::{Session, Status},
};
use std::ops::RangeInclusive;
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Main,
    Levels,
    Save,
    Load,
    Settings,
    Controls,
    Online,
    Host,
    Join,
}

#[derive(Clone)]
pub(super) enum Item {
    Resume,
    Restart,
    Open(Page),
    Quit,
    Back,
    Level(Level),
    Dial(Dial),
    Switch(&'static str, fn(&mut Settings) -> &mut bool),
    Graphics,
    Binding(AnyAction),
    ResetBindings,
    /// Each with its slot, and what that holds.
    Continue(SaveSlot),
    Save(&'static str, Option<SaveSlot>),
    Load(SaveSlot),
    /// A player other than the first gives up a seat, or the first sends all of those away.
    Leave,
    PlayAlone,
    Online(OnlineItem),
}

/// What the pages list.
pub(super) struct Choices<'a> {
    pub levels: &'a [Level],
    pub actions: Vec<AnyAction>,
    /// None where nothing can be saved.
    pub saves: Option<Vec<SaveSlot>>,
    pub seat: usize,
    pub players: usize,
    /// A copy of as much as the pages show.
    pub session: Session,
}

impl Choices<'_> {
    /// Only the host of an online game decides what is played.
    pub fn is_client(&self) -> bool {
        matches!(self.session.status, Status::Joining { .. } | Status::Joined { .. })
    }

    /// Whether a page can be open. That changes as an online game begins and ends.
    pub fn offers(&self, page: Page) -> bool {
        match page {
            Page::Levels | Page::Save | Page::Load => !self.is_client(),
            Page::Online => self.session.status != Status::Unavailable && self.seat == 0,
            Page::Host | Page::Join => self.session.status == Status::Offline,
            Page::Main | Page::Settings | Page::Controls => true,
        }
    }
}

fn slot_label(slot: &str) -> String {
    if slot == CHECKPOINT_SLOT {
        "Checkpoint".to_owned()
    } else if EARLIER_SLOTS.contains(&slot) {
        "Earlier game".to_owned()
    } else {
        format!("Slot {slot}")
    }
}

fn describe_slot(slot: &SaveSlot) -> String {
    let (level, seconds) = (slot.scene_file.file_stem().unwrap_or_default().to_string_lossy(), slot.seconds as u64);
    let mut letters = level.chars();
    let level: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    slot.problem.clone().unwrap_or_else(|| format!("{level}   {}:{:02}", seconds / 60, seconds % 60))
}

#[derive(Clone)]
pub(super) struct Dial {
    label: &'static str,
    value: fn(&mut Settings) -> &mut f32,
    range: RangeInclusive<f32>,
    step: f32,
    /// Is given the value, and the rig's own field of view.
    show: fn(f32, f32) -> String,
}

fn percent(share: f32, _: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

fn settings_items() -> Vec<Item> {
    let dial = |label, value, range, step, show| Item::Dial(Dial { label, value, range, step, show });
    vec![
        dial("Mouse sensitivity", |it| &mut it.mouse_sensitivity, 0.01..=1.0, 0.01, |value, _| format!("{value:.2}")),
        dial("Stick sensitivity", |it| &mut it.stick_sensitivity, 40.0..=600.0, 20.0, |value, _| format!("{value:.0}")),
        Item::Switch("Invert look", |it| &mut it.invert_y),
        dial(
            "Field of view",
            |it| &mut it.field_of_view_offset,
            -20.0..=40.0,
            5.0,
            |offset, own| format!("{:.0}°", own + offset),
        ),
        dial("Master volume", |it| &mut it.master_volume, 0.0..=1.0, 0.1, percent),
        dial("Effects volume", |it| &mut it.effects_volume, 0.0..=1.0, 0.1, percent),
        Item::Graphics,
        Item::Switch("Control hints", |it| &mut it.control_hints),
        Item::Switch("On-screen controls", |it| &mut it.on_screen_controls),
        Item::Back,
    ]
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Main => "Paused",
            Self::Levels => "Levels",
            Self::Save => "Save",
            Self::Load => "Load",
            Self::Settings => "Settings",
            Self::Controls => "Controls",
            Self::Online => "Play online",
            Self::Host => "Host a game",
            Self::Join => "Join a game",
        }
    }

    pub fn items(self, choices: &Choices, form: &Form) -> Vec<Item> {
        let Choices { levels, actions, saves, seat, players, session } = choices;
        let with_back = |items: Vec<OnlineItem>| items.into_iter().map(Item::Online).chain([Item::Back]).collect();
        let slots = || saves.iter().flatten();
        match self {
            Self::Main => {
                let latest = slots().filter(|slot| slot.problem.is_none()).max_by_key(|slot| slot.date);
                let hosts_own = [
                    Some(Item::Restart),
                    (!levels.is_empty()).then_some(Item::Open(Self::Levels)),
                    latest.cloned().map(Item::Continue),
                    saves.is_some().then_some(Item::Open(Self::Save)),
                    slots().next().map(|_| Item::Open(Self::Load)),
                ];
                let optional = [
                    (*players > 1).then_some(if *seat == 0 { Item::PlayAlone } else { Item::Leave }),
                    choices.offers(Self::Online).then_some(Item::Open(Self::Online)),
                ];
                // A page is left by closing its tab.
                let quit = cfg!(not(target_arch = "wasm32")).then_some(Item::Quit);
                let rest = [Item::Open(Self::Settings), Item::Open(Self::Controls)].into_iter().chain(quit);
                let optional = hosts_own.into_iter().filter(|_| !choices.is_client()).chain(optional).flatten();
                [Item::Resume].into_iter().chain(optional).chain(rest).collect()
            }
            Self::Save => {
                let own = OWN_SLOTS.into_iter();
                own.map(|name| Item::Save(name, slots().find(|slot| slot.name == name).cloned()))
                    .chain([Item::Back])
                    .collect()
            }
            Self::Load => slots().cloned().map(Item::Load).chain([Item::Back]).collect(),
            Self::Levels => levels.iter().cloned().map(Item::Level).chain([Item::Back]).collect(),
            Self::Settings => settings_items(),
            Self::Online if session.is_online() => with_back(online::session_items(session)),
            Self::Online => {
                let (name, host) = (Item::Online(OnlineItem::Field(Field::Name)), Item::Open(Self::Host));
                [name]
                    .into_iter()
                    .chain(CAN_LISTEN.then_some(host))
                    .chain([Item::Open(Self::Join), Item::Back])
                    .collect()
            }
            Self::Host => with_back(online::host_items(form)),
            Self::Join => with_back(online::join_items(session)),
            Self::Controls => {
                actions.iter().copied().map(Item::Binding).chain([Item::ResetBindings, Item::Back]).collect()
            }
        }
    }
}

fn describe_binding(action: AnyAction, actions: &[AnyAction], settings: &Settings) -> Caption {
    let controls = settings.controls(action);
    let mut value = controls.iter().map(|control| control.caption()).collect::<Vec<_>>().join(", ");
    let is_rival =
        |other: &&AnyAction| **other != action && settings.controls(**other).iter().any(|it| controls.contains(it));
    let rivals: Vec<String> = actions.iter().filter(is_rival).map(|other| other.caption()).collect();
    if !rivals.is_empty() {
        value += &format!("  (also {})", rivals.join(", "));
    }
    Caption { label: action.caption(), value, is_conflict: !rivals.is_empty(), ..Default::default() }
}

impl Item {
    pub fn caption(
        &self,
        settings: &mut Settings,
        lobby: &Lobby,
        actions: &[AnyAction],
        field_of_view: f32,
    ) -> Caption {
        let (label, value) = match self {
            Self::Resume => ("Resume", String::new()),
            Self::Restart => ("Restart level", String::new()),
            Self::Open(page) => (page.title(), String::new()),
            Self::Quit => ("Quit", String::new()),
            Self::Back => ("Back", String::new()),
            Self::ResetBindings => ("Restore the defaults", String::new()),
            Self::Level(level) => (level.name.as_str(), level.description.clone()),
            Self::Dial(dial) => (dial.label, (dial.show)(*(dial.value)(settings), field_of_view)),
            Self::Switch(label, value) => (*label, if *value(settings) { "On" } else { "Off" }.to_owned()),
            Self::Graphics => ("Graphics", settings.graphics.as_ref().to_owned()),
            Self::Leave => ("Leave the game", String::new()),
            Self::PlayAlone => ("Play alone", String::new()),
            Self::Continue(slot) => ("Continue", describe_slot(slot)),
            Self::Save(name, slot) => {
                let value = slot.as_ref().map_or_else(|| "Empty".to_owned(), describe_slot);
                return Caption { label: slot_label(name), value, ..Default::default() };
            }
            Self::Load(slot) => {
                return Caption { label: slot_label(&slot.name), value: describe_slot(slot), ..Default::default() }
            }
            Self::Online(item) => return lobby.caption(item, settings),
            Self::Binding(action) => return describe_binding(*action, actions, settings),
        };
        Caption { label: label.to_owned(), value, is_adjustable: self.is_adjustable(), is_conflict: false }
    }

    pub fn is_adjustable(&self) -> bool {
        matches!(self, Self::Dial(_) | Self::Switch(..) | Self::Graphics | Self::Online(OnlineItem::Public))
    }

    /// Takes a setting one step up or down.
    pub fn adjust(&self, settings: &mut Settings, up: bool) {
        match self {
            Self::Dial(Dial { value, range, step, .. }) => {
                let steps = (*value(settings) / step).round() + if up { 1.0 } else { -1.0 };
                // Rounded, so that the settings file holds 0.7 and not 0.70000005.
                *value(settings) = ((steps * step * 1e3).round() / 1e3).clamp(*range.start(), *range.end());
            }
            Self::Switch(_, value) => *value(settings) ^= true,
            Self::Graphics => {
                let levels: Vec<Quality> = Quality::iter().collect();
                let step = if up { 1 } else { levels.len() - 1 };
                settings.graphics = levels[(settings.graphics as usize + step) % levels.len()];
            }
            _ => {}
        }
    }
}
