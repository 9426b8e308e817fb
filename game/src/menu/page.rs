//! A page of a menu is a function that lists its rows. It is called whenever the page is drawn or used, and each row
//! returns whether it has just been chosen or changed.

use super::level::Level;
use crate::{
    input::{AnyAction, Settings},
    language::{Language, Phrase},
    prelude::*,
};
use std::ops::RangeInclusive;

/// Lists rows on a page. What it changes in the settings is applied and stored.
pub type Rows = fn(&mut Page, &mut Settings, &mut Tick);

/// The names of the kit's pages. A page's name is also its heading, as a key or plain words.
pub const TITLE: &str = "menu-title";
pub const PAUSE: &str = "menu-paused";
pub const SETTINGS: &str = "menu-settings";
pub const CONTROLS: &str = "menu-controls";
pub const CREDITS: &str = "menu-credits";

/// Of a longer text, a row shows the end.
const MAX_SHOWN: usize = 36;

/// What a row shows, in the player's language.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub label: String,
    pub value: String,
    pub is_adjustable: bool,
    pub is_conflict: bool,
    /// It cannot be chosen now.
    pub is_dimmed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Press {
    Choose,
    /// It was chosen, and its question answered with yes.
    Confirm,
    Less,
    More,
}

/// What a row has asked of the menu.
pub(super) enum Wish {
    Open(String),
    Back,
    /// The page no longer applies.
    Leave,
    Close,
    Ask(String),
    Rebind(AnyAction),
    /// With the label of the row.
    Type(String),
}

/// The row that is being typed in.
#[derive(Clone)]
pub(super) struct Editing {
    pub label: String,
    /// None until the typing has begun.
    pub draft: Option<String>,
    pub is_done: bool,
}

/// What the script that shows the menu has for its pages.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents<'a> {
    pub levels: &'a [Level],
    /// Only a title menu has one.
    pub first_level: Option<&'a str>,
    pub credits: &'a str,
}

/// The page that is being listed. Labels and values are keys, plain words or a [`Phrase`].
pub struct Page<'a> {
    pub(super) contents: Contents<'a>,
    pub(super) language: Language,
    pub(super) rows: Vec<Row>,
    /// The row that the player has just used, and how.
    pub(super) press: Option<(usize, Press)>,
    pub(super) wish: Option<Wish>,
    pub(super) editing: Option<Editing>,
    /// The row that is being typed in, its text, and its most letters.
    pub(super) edited: Option<(usize, String, usize)>,
}

pub(super) fn end_of(text: &str) -> String {
    match text.chars().count().saturating_sub(MAX_SHOWN) {
        0 => text.to_owned(),
        hidden => "…".chars().chain(text.chars().skip(hidden)).collect(),
    }
}

impl Page<'_> {
    pub(super) fn add(&mut self, row: Row) -> Option<Press> {
        let press = self.press.filter(|(index, _)| *index == self.rows.len() && !row.is_dimmed);
        self.rows.push(row);
        press.map(|(_, press)| press)
    }

    pub(super) fn row_of(&self, label: impl Into<Phrase>, value: impl Into<Phrase>) -> Row {
        Row { label: self.language.text(label), value: self.language.text(value), ..Default::default() }
    }

    /// A row with a few words beside its label. Returns whether it has been chosen.
    pub fn row(&mut self, label: impl Into<Phrase>, value: impl Into<Phrase>) -> bool {
        self.add(self.row_of(label, value)) == Some(Press::Choose)
    }

    pub fn button(&mut self, label: impl Into<Phrase>) -> bool {
        self.row(label, "")
    }

    /// As `row`, but it asks a question first.
    pub fn careful_row(
        &mut self,
        label: impl Into<Phrase>,
        value: impl Into<Phrase>,
        question: impl Into<Phrase>,
    ) -> bool {
        let press = self.add(self.row_of(label, value));
        if press == Some(Press::Choose) {
            self.wish = Some(Wish::Ask(self.language.text(question)));
        }
        press == Some(Press::Confirm)
    }

    /// A row that cannot be chosen now.
    pub fn dimmed(&mut self, label: impl Into<Phrase>) {
        self.add(Row { is_dimmed: true, ..self.row_of(label, "") });
    }

    /// A row that opens the page of that name.
    pub fn link(&mut self, page: &str) {
        if self.button(page) {
            self.wish = Some(Wish::Open(page.to_owned()));
        }
    }

    /// Returns a step up or down, if the player has made one.
    fn step(&mut self, label: impl Into<Phrase>, value: impl Into<Phrase>) -> Option<i32> {
        let press = self.add(Row { is_adjustable: true, ..self.row_of(label, value) })?;
        Some(if press == Press::Less { -1 } else { 1 })
    }

    /// Off or on. Returns whether it has changed.
    pub fn switch(&mut self, label: impl Into<Phrase>, is_on: &mut bool) -> bool {
        let has_changed = self.step(label, if *is_on { "menu-on" } else { "menu-off" }).is_some();
        *is_on ^= has_changed;
        has_changed
    }

    /// One of some values, each with its words. Returns whether it has changed.
    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        label: impl Into<Phrase>,
        value: &mut T,
        options: &[(T, &str)],
    ) -> bool {
        let index = options.iter().position(|(option, _)| option == value).unwrap_or_default();
        let Some(step) = options.get(index).and_then(|(_, words)| self.step(label, *words)) else { return false };
        *value = options[(index as i32 + step).rem_euclid(options.len() as i32) as usize].0.clone();
        true
    }

    /// A number that goes by steps. `show` gives its text. Returns whether it has been turned.
    pub fn dial(
        &mut self,
        label: impl Into<Phrase>,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        show: impl FnOnce(f32) -> String,
    ) -> bool {
        let Some(steps) = self.step(label, show(*value)) else { return false };
        let turned = ((*value / step).round() + steps as f32) * step;
        // Rounded, so that the settings file holds 0.7 and not 0.70000005.
        *value = ((turned * 1e3).round() / 1e3).max(*range.start()).min(*range.end());
        true
    }

    /// A line of text, with words that show while it is empty. Returns whether one has been entered.
    pub fn text(&mut self, label: &str, text: &mut String, max_letters: usize, if_empty: &str) -> bool {
        let editing = self.editing.clone().filter(|editing| editing.label == label);
        let entered = editing.as_ref().filter(|editing| editing.is_done).and_then(|editing| editing.draft.as_ref());
        if let Some(entered) = entered {
            text.clone_from(entered);
        }
        let mut row = self.row_of(label, if_empty);
        if let Some(editing) = editing.as_ref().filter(|editing| !editing.is_done) {
            row.value = end_of(&format!("{}|", editing.draft.as_ref().unwrap_or(text)));
            self.edited = Some((self.rows.len(), text.clone(), max_letters));
        } else if !text.is_empty() {
            row.value = end_of(text);
        }
        if self.add(row) == Some(Press::Choose) {
            self.begin_typing(label);
        }
        entered.is_some()
    }

    /// Has the player type in the `text` row of that label.
    pub fn begin_typing(&mut self, label: &str) {
        self.wish = Some(Wish::Type(label.to_owned()));
    }

    /// Goes back to the page that led here.
    pub fn back(&mut self) {
        self.wish = Some(Wish::Back);
    }

    /// Closes a pause menu, and lets play go on.
    pub fn close(&mut self) {
        self.wish = Some(Wish::Close);
    }

    pub(super) fn is_on_title(&self) -> bool {
        self.contents.first_level.is_some()
    }
}
