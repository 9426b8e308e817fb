//! The pages of settings and of bindings.

use super::page::{Page, Press, Row, Wish, CONTROLS};
use crate::{
    combat::Loadout,
    hud::has_scores,
    input::{Action, AnyAction, HoldMode, Quality, Seats, Settings},
    language::{Languages, Phrase},
    prelude::*,
    session::{Session, Status},
    CameraRig,
};

/// The field of view that the page counts from when there is no camera, in degrees.
const USUAL_FIELD_OF_VIEW: f32 = 60.0;
const QUALITIES: [(Quality, &str); 3] =
    [(Quality::Low, "setting-low"), (Quality::Medium, "setting-medium"), (Quality::High, "setting-high")];
const MODES: [(HoldMode, &str); 3] =
    [(HoldMode::Usual, "setting-usual"), (HoldMode::Hold, "setting-hold"), (HoldMode::Toggle, "setting-toggle")];

/// The character of whoever has the menu open.
fn browser(tick: &Tick) -> Handle<Node> {
    tick.store.get().map_or(Handle::NONE, |seats: &Seats| seats.all[tick.seat()].player)
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

fn add_language(page: &mut Page, settings: &mut Settings, tick: &Tick) {
    let Some((all, mut chosen)) = tick.store.get().map(Languages::choices).filter(|(all, _)| all.len() > 1) else {
        return;
    };
    // Another language's name may be in letters whose font has yet to load.
    let name = page.language.name();
    let options: Vec<_> = (0..all.len()).map(|index| (index, &*name)).collect();
    if page.choice("setting-language", &mut chosen, &options) {
        settings.language = all[chosen].code();
    }
}

pub(super) fn settings(page: &mut Page, it: &mut Settings, tick: &mut Tick) {
    let camera = tick.scene.graph.script::<CameraRig>(browser(tick));
    let field_of_view = camera.map_or(USUAL_FIELD_OF_VIEW, |camera| *camera.field_of_view);
    // The window and the speakers are the first player's.
    let is_first = tick.seat() == 0;
    if is_first {
        add_language(page, it, tick);
    }
    if page.is_on_title() {
        page.link(CONTROLS);
    }
    page.dial("setting-mouse", &mut it.mouse_sensitivity, 0.01..=1.0, 0.01, |value| format!("{value:.2}"));
    page.dial("setting-stick", &mut it.stick_sensitivity, 40.0..=600.0, 20.0, |value| format!("{value:.0}"));
    page.switch("setting-invert", &mut it.invert_y);
    let degrees = |offset| format!("{:.0}°", field_of_view + offset);
    page.dial("setting-field-of-view", &mut it.field_of_view_offset, -20.0..=40.0, 5.0, degrees);
    if is_first {
        page.dial("setting-master-volume", &mut it.master_volume, 0.0..=1.0, 0.1, percent);
        page.dial("setting-effects-volume", &mut it.effects_volume, 0.0..=1.0, 0.1, percent);
        page.choice("setting-graphics", &mut it.graphics, &QUALITIES);
        page.switch("setting-full-screen", &mut it.full_screen);
        if cfg!(not(target_arch = "wasm32")) {
            page.switch("setting-vertical-sync", &mut it.vertical_sync);
        }
    }
    page.dial("setting-text-size", &mut it.text_size, 0.8..=1.5, 0.1, percent);
    page.dial("setting-camera-shake", &mut it.camera_shake, 0.0..=1.0, 0.25, percent);
    page.switch("setting-aim-assist", &mut it.aim_assist);
    page.switch("setting-rumble", &mut it.rumble);
    page.choice("action-run", &mut it.run_mode, &MODES);
    page.choice("action-crouch", &mut it.crouch_mode, &MODES);
    page.choice("action-aim", &mut it.aim_mode, &MODES);
    page.switch("setting-hints", &mut it.control_hints);
    page.switch("setting-on-screen", &mut it.on_screen_controls);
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

pub(super) fn controls(page: &mut Page, settings: &mut Settings, tick: &mut Tick) {
    let (actions, language) = (listed_actions(tick), tick.language());
    for &action in &actions {
        let controls = settings.controls(action);
        let mut value = controls.iter().map(|it| tick.input().control_caption(*it)).collect::<Vec<_>>().join(", ");
        let is_rival =
            |other: &&AnyAction| **other != action && settings.controls(**other).iter().any(|it| controls.contains(it));
        let rivals: Vec<_> = actions.iter().filter(is_rival).map(|other| language.text(other.words())).collect();
        if !rivals.is_empty() {
            let phrase = Phrase::new("controls-conflict").with_text("controls", value);
            value = language.text(phrase.with_text("actions", rivals.join(", ")));
        }
        let row = Row { value, is_conflict: !rivals.is_empty(), ..page.row_of(action.words(), "") };
        if page.add(row) == Some(Press::Choose) {
            page.wish = Some(Wish::Rebind(action));
        }
    }
    if page.button("controls-reset") {
        (settings.bindings, settings.named_bindings) = (Settings::default().bindings, Default::default());
    }
}
