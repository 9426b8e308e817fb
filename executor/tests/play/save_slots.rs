//! The player's slots: checkpoints, the menu, and what a new save may replace.

use crate::{
    harness::*,
    menu::{self, type_in},
};
use fyrox::gui::message::KeyCode::Escape;
use std::{fs, path::Path};
use surefoot::save::Save;

pub fn settle(play: &mut Play) {
    play.after(0.1);
    while play.conductor().is_saving() {
        // Or the length of a game would depend on how busy the machine is.
        std::thread::sleep(std::time::Duration::from_millis(50));
        play.tick();
    }
    play.after(0.7);
}

fn choose(play: &mut Play, labels: &[&str]) {
    type_in(play, &[Escape]);
    menu::choose(play, labels);
    settle(play);
}

fn with_folder(level: &str, folder: &Path) -> Play {
    let mut play = Play::level(level);
    play.conductor().set_save_folder(folder);
    settle(&mut play);
    play
}

#[test]
fn checkpoints_save_and_the_menu_saves_loads_and_continues() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = with_folder("run", folder.path());
    let flag = play.find("Checkpoint").unwrap();
    settle(play.put_at(flag));
    assert_eq!(
        Save::read(&folder.path().join("checkpoint.save")).unwrap().scene_file(),
        Some("data/scenes/run.rgs".as_ref())
    );
    let start = play.put_at([-3.0, 0.0, 0.0]).after(0.3).position();
    choose(&mut play, &["Save", "Slot 2"]);
    assert_eq!(play.texts("NoticeText"), ["Saved"]);

    let mut play = with_folder("range", folder.path());
    choose(&mut play, &["Continue"]);
    assert!((play.row().position() - start).norm() < 0.01);
    choose(&mut play, &["Load", "Checkpoint"]);
    assert!((play.row().position() - flag).norm() < 0.1);
    assert!(play.hold(RIGHT, &[]).after(0.3).speed() > 1.0 && play.texts("HealthText") == ["100"]);
}

#[test]
fn the_menu_says_why_it_could_not_save_or_load_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.save"), "SUREFOOT").unwrap();
    let mut play = with_folder("range", folder.path());
    choose(&mut play, &["Load", "Slot 1"]);
    assert_eq!(play.texts("NoticeText"), ["Not loaded: it is cut short or damaged"]);
    assert_eq!(play.take_faults().len(), 1);

    // No user can write here, as none can in a read-only folder but the one that tests often run as.
    play.conductor().set_save_folder(folder.path().join("1.save/saves"));
    settle(&mut play);
    choose(&mut play, &["Save", "Slot 2", "Yes"]);
    assert!(play.texts("NoticeText")[0].starts_with("Not saved: "));
    assert_eq!(fs::read(folder.path().join("1.save")).unwrap(), b"SUREFOOT");
    assert!(play.hold(RIGHT, &[]).after(0.3).speed() > 1.0);
}

/// Plays a new game of Run for some seconds, to its first checkpoint. Its health tells it from others.
fn reach_checkpoint(folder: &Path, seconds: f32) -> Play {
    let mut play = with_folder("run", folder);
    play.after(seconds);
    *play.script::<surefoot::combat::Stats>().health = 50.0 + seconds;
    let flag = play.find("Checkpoint").unwrap();
    settle(play.put_at(flag));
    play
}

#[test]
fn no_number_of_new_games_replaces_the_checkpoint_of_a_long_one() {
    let folder = tempfile::tempdir().unwrap();
    reach_checkpoint(folder.path(), 20.0);
    (0..6).for_each(|_| drop(reach_checkpoint(folder.path(), 0.0)));
    let mut play = with_folder("range", folder.path());
    choose(&mut play, &["Load", "Earlier game"]);
    assert_eq!(play.row()["health"], 70.0);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}

#[test]
fn a_short_game_puts_no_longer_one_out_of_the_list() {
    let folder = tempfile::tempdir().unwrap();
    for seconds in [3.0, 4.0, 2.0, 5.0, 0.0, 0.0, 6.0, 0.0] {
        reach_checkpoint(folder.path(), seconds);
    }
    let health = |slot| {
        let mut play = with_folder("run", folder.path());
        let save = Save::read(&folder.path().join(format!("earlier-{slot}.save"))).unwrap();
        play.simulation()
            .resume(&json!({"version": 1, "seconds": 99, "rig": "explorer"}).to_string().parse().unwrap(), save)
            .unwrap();
        number(&play.tick()["health"])
    };
    assert_eq!([1, 2, 3, 4].map(health), [53.0, 54.0, 56.0, 55.0]);
}

#[test]
fn a_damaged_checkpoint_is_set_aside_and_saving_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("checkpoint.save");
    fs::write(&file, "SUREFOOT, cut short").unwrap();
    reach_checkpoint(folder.path(), 0.0);
    let others = fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().path()).filter(|it| *it != file);
    assert_eq!(Vec::from_iter(others.map(|it| fs::read_to_string(it).unwrap())), ["SUREFOOT, cut short"]);
    assert!(Save::read(&file).is_ok());
}
