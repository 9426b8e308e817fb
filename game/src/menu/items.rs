//! The menu's pages, and what each row shows and does.

use super::Level;
use crate::input::{Action, Quality, Settings};
use std::ops::RangeInclusive;
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Main,
    Levels,
    Settings,
    Controls,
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
    Binding(Action),
    ResetBindings,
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

/// What a row shows.
#[derive(Default)]
pub(super) struct Caption {
    pub label: String,
    pub value: String,
    pub is_adjustable: bool,
    pub is_conflict: bool,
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
            Self::Settings => "Settings",
            Self::Controls => "Controls",
        }
    }

    pub fn items(self, levels: &[Level], can_restart: bool) -> Vec<Item> {
        match self {
            Self::Main => {
                let restart = can_restart.then_some(Item::Restart);
                let levels = (!levels.is_empty()).then_some(Item::Open(Self::Levels));
                let rest = [Item::Open(Self::Settings), Item::Open(Self::Controls), Item::Quit];
                [Item::Resume].into_iter().chain(restart).chain(levels).chain(rest).collect()
            }
            Self::Levels => levels.iter().cloned().map(Item::Level).chain([Item::Back]).collect(),
            Self::Settings => settings_items(),
            Self::Controls => Action::iter().map(Item::Binding).chain([Item::ResetBindings, Item::Back]).collect(),
        }
    }
}

fn describe_binding(action: Action, settings: &Settings) -> Caption {
    let controls = settings.bindings.get(&action).map_or(&[][..], Vec::as_slice);
    let mut value = controls.iter().map(|control| control.caption()).collect::<Vec<_>>().join(", ");
    let rivals = settings
        .bindings
        .iter()
        .filter(|(other, bound)| **other != action && bound.iter().any(|control| controls.contains(control)));
    let rivals: Vec<String> = rivals.map(|(other, _)| other.caption()).collect();
    if !rivals.is_empty() {
        value += &format!("  (also {})", rivals.join(", "));
    }
    Caption { label: action.caption(), value, is_conflict: !rivals.is_empty(), ..Default::default() }
}

impl Item {
    pub fn caption(&self, settings: &mut Settings, field_of_view: f32) -> Caption {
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
            Self::Binding(action) => return describe_binding(*action, settings),
        };
        let is_adjustable = matches!(self, Self::Dial(_) | Self::Switch(..) | Self::Graphics);
        Caption { label: label.to_owned(), value, is_adjustable, is_conflict: false }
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
