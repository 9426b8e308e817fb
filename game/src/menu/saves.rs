//! The pages of saved games.

use super::{
    online::is_client,
    page::{Page, Wish},
};
use crate::{
    input::Settings,
    language::{Language, Phrase},
    platform,
    prelude::*,
    save::{SaveSlot, CHECKPOINT_SLOT, EARLIER_SLOTS, OWN_SLOTS},
    world::scene_path,
};

pub(super) const SAVE: &str = "menu-save";
pub(super) const LOAD: &str = "menu-load";
pub(super) const DELETE: &str = "menu-delete";

/// A game that is still being joined is no longer the player's own.
fn can_save(tick: &Tick) -> bool {
    tick.can_save() && !is_client(tick)
}

fn label_of(slot: &str, language: &Language) -> String {
    if slot == CHECKPOINT_SLOT {
        language.text("slot-checkpoint")
    } else if EARLIER_SLOTS.contains(&slot) {
        language.text("slot-earlier")
    } else {
        language.text(Phrase::new("slot-own").with_text("name", slot))
    }
}

/// The menu's name for the level, or else one made of its file's: "old_mine.rgs" is "Old mine".
fn level_of(slot: &SaveSlot, page: &Page) -> String {
    let listed = page.contents.levels.iter().find(|level| scene_path(&level.scene) == slot.scene_file);
    let stem = slot.scene_file.file_stem().unwrap_or_default().to_string_lossy().replace(['_', '-'], " ");
    let mut letters = stem.chars();
    let own = || letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    listed.map_or_else(own, |level| level.name.clone())
}

fn describe(slot: &SaveSlot, page: &Page) -> Phrase {
    if let Some(problem) = &slot.problem {
        return page.language.problem(problem).into();
    }
    let (seconds, [year, month, day, hour, minute]) = (slot.seconds as u64, platform::local_time(slot.date));
    let played = match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    };
    Phrase::new("slot-details")
        .with_words("level", level_of(slot, page))
        .with_text("played", played)
        .with_number("year", year)
        .with_number("month", month)
        .with_number("day", day)
        .with_text("time", format!("{hour:02}:{minute:02}"))
}

/// Returns whether there is a save to go on from.
pub(super) fn add_continue(page: &mut Page, tick: &mut Tick) -> bool {
    let whole = tick.save_slots().iter().filter(|slot| slot.problem.is_none());
    let Some(latest) = whole.max_by_key(|slot| slot.date).cloned() else { return false };
    if page.row("menu-continue", describe(&latest, page)) {
        tick.load_game(&latest.name);
        page.close();
    }
    true
}

pub(super) fn save(page: &mut Page, _: &mut Settings, tick: &mut Tick) {
    if !can_save(tick) {
        page.wish = Some(Wish::Leave);
        return;
    }
    for name in OWN_SLOTS {
        let label = label_of(name, &page.language);
        let is_chosen = match tick.save_slots().iter().find(|slot| slot.name == name) {
            Some(slot) => {
                let question = Phrase::new("slot-replace-question").with_text("slot", &label);
                page.careful_row(label, describe(slot, page), question)
            }
            None => page.row(label, "slot-empty"),
        };
        if is_chosen {
            tick.save_game(name);
            page.close();
        }
    }
}

/// With none, there is no page to be on.
fn slots(page: &mut Page, tick: &Tick) -> Vec<SaveSlot> {
    if !can_save(tick) || tick.save_slots().is_empty() {
        page.wish = Some(Wish::Leave);
        return Vec::new();
    }
    tick.save_slots().to_vec()
}

pub(super) fn load(page: &mut Page, _: &mut Settings, tick: &mut Tick) {
    for slot in slots(page, tick) {
        if page.row(label_of(&slot.name, &page.language), describe(&slot, page)) {
            tick.load_game(&slot.name);
            page.close();
        }
    }
    page.link(DELETE);
}

pub(super) fn delete(page: &mut Page, _: &mut Settings, tick: &mut Tick) {
    for slot in slots(page, tick) {
        let label = label_of(&slot.name, &page.language);
        let question = Phrase::new("slot-delete-question").with_text("slot", &label);
        if page.careful_row(label, describe(&slot, page), question) {
            tick.delete_save(&slot.name);
        }
    }
}
