//! The first pages, and which function lists which page.

use super::{
    additions::Additions,
    online::{self, is_client, ONLINE},
    page::{Page, Row, Rows, Wish, CONTROLS, CREDITS, PAUSE, SETTINGS, TITLE},
    saves::{self, LOAD, SAVE},
    settings,
};
use crate::{
    input::{Settings, MAX_SEATS},
    prelude::*,
    session::Session,
};

const LEVELS: &str = "menu-levels";

const PAGES: [(&str, Rows); 12] = [
    (TITLE, title),
    (PAUSE, pause),
    (LEVELS, levels),
    (CREDITS, credits),
    (SAVE, saves::save),
    (LOAD, saves::load),
    (saves::DELETE, saves::delete),
    (SETTINGS, settings::settings),
    (CONTROLS, settings::controls),
    (ONLINE, online::online),
    (online::HOST, online::host),
    (online::JOIN, online::join),
];

/// The kit's rows, then the game's, then the way out.
pub(super) fn list(name: &str, page: &mut Page, settings: &mut Settings, tick: &mut Tick) {
    let own = PAGES.into_iter().filter(|(own, _)| *own == name).map(|(_, rows)| rows);
    for rows in own.chain(Additions::of(tick, name)) {
        rows(page, settings, tick);
    }
    if ![TITLE, PAUSE].contains(&name) {
        if page.button("menu-back") {
            page.back();
        }
        return;
    }
    let title_scene = tick.input().game().title_scene().map(str::to_owned);
    let is_online = tick.store.get().is_some_and(Session::is_online);
    if let Some(scene) = title_scene.filter(|_| name == PAUSE && !is_online) {
        if page.careful_row("menu-title", "", "menu-title-question") {
            tick.load_scene(&scene);
            page.close();
        }
    }
    // A page is left by closing its tab.
    if cfg!(not(target_arch = "wasm32")) && page.button("menu-quit") {
        tick.quit();
        page.close();
    }
}

fn title(page: &mut Page, _: &mut Settings, tick: &mut Tick) {
    if page.button("menu-new-game") {
        tick.load_scene(page.contents.first_level.unwrap_or_default());
    }
    // They keep their places, as the list of saves comes a moment late.
    if !saves::add_continue(page, tick) {
        page.dimmed("menu-continue");
    }
    if tick.save_slots().is_empty() {
        page.dimmed(LOAD);
    } else {
        page.link(LOAD);
    }
    if online::is_offered(tick) {
        page.link(ONLINE);
    }
    page.link(SETTINGS);
    page.link(CREDITS);
}

fn pause(page: &mut Page, _: &mut Settings, tick: &mut Tick) {
    if page.button("menu-resume") {
        page.close();
    }
    // Only the host of an online game decides what is played.
    if !is_client(tick) {
        if page.button("menu-restart") {
            tick.restart();
            page.close();
        }
        if !page.contents.levels.is_empty() {
            page.link(LEVELS);
        }
        saves::add_continue(page, tick);
        if tick.can_save() {
            page.link(SAVE);
        }
        if !tick.save_slots().is_empty() {
            page.link(LOAD);
        }
    }
    let seat = tick.seat();
    if tick.local_players().count() > 1 && page.button(if seat == 0 { "menu-play-alone" } else { "menu-leave-seat" }) {
        (1..MAX_SEATS).filter(|other| seat == 0 || seat == *other).for_each(|other| tick.vacate_seat(other));
        page.close();
    }
    if online::is_offered(tick) {
        page.link(ONLINE);
    }
    page.link(SETTINGS);
    page.link(CONTROLS);
}

fn levels(page: &mut Page, _: &mut Settings, tick: &mut Tick) {
    if is_client(tick) {
        page.wish = Some(Wish::Leave);
        return;
    }
    for level in page.contents.levels {
        if page.row(&level.name, &level.description) {
            tick.load_scene(&level.scene);
            page.close();
        }
    }
}

fn credits(page: &mut Page, _: &mut Settings, tick: &mut Tick) {
    let credits = tick.translate(page.contents.credits);
    for line in credits.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty()) {
        let (label, value) = line.split_once(": ").unwrap_or((line, ""));
        page.add(Row { label: label.to_owned(), value: value.to_owned(), ..Default::default() });
    }
}
