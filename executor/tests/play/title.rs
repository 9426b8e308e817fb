//! The title scene, saved games in the menus, and what a game adds to those.

use crate::{
    harness::*,
    menu::{choose, press, settings, type_in},
    save_slots::settle,
};
use example::coin::Purse;
use fyrox::gui::message::KeyCode::*;
use std::{fs, path::Path};
use surefoot::{
    input::{Button, GameInfo, Settings},
    menu::{Page, PAUSE, SETTINGS},
};
use surefoot_executor::Game;

const TITLE: &str = "Sky: \"Run\" <2> { $x }";

pub fn title(keys: Value) -> Play {
    title_of(TITLE, keys)
}

pub fn title_of(game: &str, keys: Value) -> Play {
    std::env::set_current_dir(root()).unwrap();
    let game = Game::new(game).with_title_scene("data/scenes/title.rgs");
    let mut scenario = json!({"version": 1, "seconds": 0, "scene": "data/scenes/title.rgs"});
    scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let mut play = Play::in_game(game.simulation(|_| Ok(())).unwrap(), &scenario);
    play.after(0.1);
    play
}

fn title_with_saves(folder: &Path) -> Play {
    let mut play = title(json!({}));
    play.conductor().set_save_folder(folder);
    settle(&mut play);
    play
}

fn scene(play: &mut Play) -> String {
    play.conductor().scene_file().unwrap().to_owned()
}

#[test]
fn the_title_lives_behind_its_menu_and_leaves_the_cursor_free() {
    let mut play = title(json!({}));
    assert_eq!(play.texts("Title"), [TITLE]);
    assert_eq!(play.texts("Label"), ["New game", "Continue", "Load", "Settings", "Credits", "Quit"]);
    let before = ["Soldier", "Camera"].map(|name| play.find(name).unwrap());
    type_in(&mut play, &[Escape, ArrowDown, Enter]);
    play.after(3.0);
    assert!(
        !play.conductor().is_paused() && !play.conductor().input().wants_cursor() && play.texts("Title") == [TITLE]
    );
    assert!(["Soldier", "Camera"].iter().zip(before).all(|(name, was)| play.find(name).unwrap() != was));

    choose(&mut play, &["Credits"]);
    assert_eq!(play.texts("Value"), ["Surefoot", "Fyrox"]);
    choose(&mut play, &["Back", "New game"]);
    play.after(1.0);
    assert!(scene(&mut play).ends_with("playground.rgs") && play.conductor().input().wants_cursor());
    assert!(!play.conductor().is_paused() && play.texts("Title").is_empty());
}

#[test]
fn a_scenario_plays_it() {
    let input = json!([{"at": 0.3, "move": [0, -1]}, {"at": 0.4, "buttons": ["forward"]}, {"at": 0.6, "buttons": ["interact"]}, {"at": 0.7, "move": [0, 1]}]);
    let mut play = title(json!({"input": input}));
    assert!(play.after(2.0).speed() > 1.0 && scene(&mut play).ends_with("playground.rgs"));
}

#[test]
fn a_pad_alone_begins_saves_leaves_and_after_a_restart_continues() {
    use Button::*;
    let folder = tempfile::tempdir().unwrap();
    let mut play = title_with_saves(folder.path());
    press(&mut play, &[PadSouth]);
    play.after(1.0);
    let place = play.put_at([3.0, 0.0, -15.0]).after(0.3).position();
    press(&mut play, &[PadStart, PadDown, PadDown, PadDown, PadSouth, PadSouth]);
    settle(&mut play);
    press(&mut play, &[PadStart, PadUp, PadUp, PadSouth]);
    assert!(play.texts("Note")[0].contains("lost"));
    press(&mut play, &[PadDown, PadSouth]);
    play.after(1.0);
    assert_eq!(play.texts("Title"), [TITLE]);

    let mut play = title_with_saves(folder.path());
    let details = play.texts("Value").remove(0);
    assert!(details.starts_with("Playground  ·  0:01  ·  ") && details.contains(" 20"), "{details}");
    press(&mut play, &[PadSouth]);
    assert!((play.after(1.0).position() - place).norm() < 0.01, "Continue is chosen at first");
}

#[test]
fn replacing_or_deleting_a_save_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let (mut play, file) = (Play::level("range"), folder.path().join("1.save"));
    play.conductor().set_save_folder(folder.path());
    let mut go = |labels: &[&str]| {
        type_in(&mut play, &[Escape]);
        choose(&mut play, labels);
        play.conductor().input().set_menu_open(false);
        settle(&mut play);
        fs::read(&file).ok()
    };
    let first = go(&["Save", "Slot 1"]);
    assert!(first.is_some() && go(&["Save", "Slot 1", "No"]) == first && go(&["Save", "Slot 1"]) == first);
    let second = go(&["Save", "Slot 1", "Yes"]);
    assert!(second != first && go(&["Load", "Delete a save", "Slot 1", "No"]) == second);
    assert_eq!(go(&["Load", "Delete a save", "Slot 1", "Yes"]), None);
}

#[test]
fn the_title_says_why_a_save_did_not_load() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("2.save"), "SUREFOOT").unwrap();
    let mut play = title_with_saves(folder.path());
    choose(&mut play, &["Continue", "Load", "Slot 2"]);
    play.after(1.0);
    assert_eq!(play.texts("Note"), ["Not loaded: it is cut short or damaged"]);
    assert_eq!(play.take_faults().len(), 1);
}

#[test]
fn a_game_adds_a_setting_and_a_page() {
    fn hard_mode(page: &mut Page, settings: &mut Settings, _: &mut Tick) {
        let mut is_hard = settings.get("hard").unwrap_or(false);
        if page.switch("Hard mode", &mut is_hard) {
            settings.set("hard", is_hard);
        }
    }
    let mut play = Play::level("range");
    play.each_tick(Stage::Input, |tick| {
        tick.add_to_menu(SETTINGS, hard_mode);
        tick.add_to_menu(PAUSE, |page, _, _| page.link("Extras"));
        tick.add_to_menu("Extras", |page, _, tick| {
            if page.button("Cheer") {
                tick.show_notice("Hooray");
                page.close();
            }
        });
    });
    type_in(&mut play, &[Escape]);
    choose(&mut play, &["Settings", "Hard mode", "Back", "Extras"]);
    assert_eq!(
        (play.texts("Title"), play.texts("Label")),
        (vec!["Extras".into()], vec!["Cheer".into(), "Back".into()])
    );
    choose(&mut play, &["Cheer"]);
    assert_eq!(play.after(0.1).is("grounded").then(|| play.texts("NoticeText")), Some(vec!["Hooray".into()]));

    let (folder, game) = (tempfile::tempdir().unwrap(), GameInfo::default());
    settings(&mut play).save(&folder.path().join("settings.toml"), &game).unwrap();
    let (stored, problems) = Settings::load(&folder.path().join("settings.toml"), &game);
    assert_eq!((stored.get("hard"), stored, problems), (Some(true), settings(&mut play), vec![]));
}

#[test]
fn any_title_has_a_folder_of_its_own() {
    let titles = ["A: B", "A/B?", "..", "", &"모험".repeat(100), "Plain"];
    let folders = titles.map(|title| GameInfo::new(title, &[]).unwrap().user_folder().unwrap());
    assert_eq!(std::collections::BTreeSet::from(folders.clone()).len(), titles.len());
    assert!(folders.iter().all(|folder| folder.iter().count() == folders[5].iter().count()), "{folders:?}");
}

#[test]
fn a_save_on_the_way_to_the_title_is_of_the_game_and_a_new_game_has_none_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = title_with_saves(folder.path());
    choose(&mut play, &["New game"]);
    play.after(1.0);
    play.conductor().store_mut().get_mut::<Purse>().0 = 50;
    play.conductor().set_paused(true);
    play.after(60.0);
    play.conductor().set_paused(false);
    let leaver = play.each_tick(Stage::Rules, |tick| {
        tick.save_game("1");
        tick.load_scene("data/scenes/title.rgs");
    });
    play.after(0.05);
    play.graph().remove_node(leaver);
    settle(&mut play);
    play.after(1.0);
    assert!(play.texts("Value")[0].starts_with("Playground  ·  0:00"), "a pause is no time played");

    for (rows, coins) in [("New game", 0), ("Continue", 50)] {
        choose(&mut play, &[rows]);
        assert!(play.after(2.0).is("grounded") && scene(&mut play).ends_with("playground.rgs"));
        assert_eq!(play.conductor().store_mut().get_mut::<Purse>().0, coins);
        play.conductor().load_scene("data/scenes/title.rgs");
        play.after(1.0);
    }
}

#[test]
fn the_picture_stays_covered_from_one_scene_to_the_next() {
    let mut play = title(json!({}));
    choose(&mut play, &["New game"]);
    let mut shades = Vec::new();
    for _ in 0..60 {
        play.tick();
        let covers = ["Backdrop", "Fade"].map(|name| play.widgets(name).first().and_then(|it| it.opacity()));
        shades.push(covers.into_iter().flatten().fold(0.0, f32::max));
    }
    assert!(shades.contains(&1.0) && shades.windows(2).all(|it| (it[0] - it[1]).abs() < 0.15), "{shades:?}");
}
