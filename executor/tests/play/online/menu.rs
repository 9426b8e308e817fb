//! The pause menu's pages for online play, with a `Session` that is filled in by hand.

use crate::{
    harness::*,
    menu::{click, press, settings, type_in},
};
use fyrox::gui::message::KeyCode::*;
use surefoot::{
    input::{Button::*, DeviceEvent},
    session::{Listing, Member, Request, Session, Status, MAX_NAME},
};

pub fn session(play: &mut Play) -> &mut Session {
    play.conductor().store_mut().get_mut()
}

pub fn hosting() -> Status {
    Status::Hosting { address: "192.0.2.1:7777".to_owned(), password: Some("red-fox".to_owned()) }
}

/// Number 0 is the host, and this player.
pub fn member(number: u32, name: &str, character: Handle<Node>) -> Member {
    let (name, round_trip) = (name.to_owned(), 0.04 * number as f32);
    Member { number, name, character, round_trip, is_host: number == 0, is_you: number == 0 }
}

pub fn write(play: &mut Play, text: &str) {
    text.chars().for_each(|letter| _ = play.device(DeviceEvent::Letter(letter)));
    play.tick();
}

/// Those since the last call, but for `Browse`.
pub fn requests(play: &mut Play) -> Vec<Request> {
    session(play).requests.drain(..).filter(|request| *request != Request::Browse).collect()
}

fn open_online_page(status: Status) -> Play {
    let mut play = Play::level("range");
    session(&mut play).status = status;
    type_in(&mut play, &[Escape]);
    click(&mut play, "Play online", "Label");
    play
}

fn join(address: &str, password: &str) -> Request {
    Request::Join { name: "Player".to_owned(), address: address.to_owned(), password: password.to_owned() }
}

#[test]
fn with_no_online_plugin_nothing_of_it_shows() {
    let mut play = Play::level("range");
    type_in(&mut play, &[KeyT]);
    assert_eq!(play.conductor().input().typing(), None);
    type_in(&mut play, &[Escape]);
    assert!(!play.texts("Label").contains(&"Play online".to_owned()));
    click(&mut play, "Controls", "Label");
    type_in(&mut play, &[ArrowUp]);
    assert!(!play.texts("Label").iter().any(|label| label == "Chat" || label == "Scoreboard"));
    session(&mut play).status = Status::Offline;
    type_in(&mut play, &[ArrowDown, ArrowDown]);
    assert_eq!(play.texts("Label")[5..7], ["Scoreboard", "Chat"]);
}

#[test]
fn typing_a_name_steers_nothing_and_is_kept_in_the_settings() {
    let mut play = open_online_page(Status::Offline);
    type_in(&mut play, &[Enter]);
    type_in(&mut play, &[Backspace; 9]);
    type_in(&mut play, &[KeyS, Space, ArrowDown]);
    write(&mut play, " Zoë\t [b]");
    assert_eq!(play.texts("Value")[0], " Zoë [b]|");
    // A held Enter must not choose the row again.
    play.device(key(Enter, true)).tick();
    play.device(key(Enter, true)).device(key(Enter, false)).tick();
    assert_eq!((settings(&mut play).player_name.as_str(), play.texts("Value")[0].as_str()), ("Zoë [b]", "Zoë [b]"));

    type_in(&mut play, &[Enter]);
    write(&mut play, &"ж".repeat(100));
    assert_eq!(play.conductor().input().typing().unwrap().chars().count(), MAX_NAME);
    type_in(&mut play, &[Escape, Enter]);
    type_in(&mut play, &[Backspace; 9]);
    type_in(&mut play, &[Enter]);
    assert_eq!(settings(&mut play).player_name, "Zoë [b]", "Escape and an empty name both keep the old one");
    assert_eq!(play.texts("Title"), ["Play online"]);
}

#[test]
fn hosting_asks_for_a_password_or_none_and_then_shows_what_friends_need() {
    let mut play = open_online_page(Status::Offline);
    let host = |password: &str, is_public| Request::Host {
        name: "Player".to_owned(),
        address: String::new(),
        password: password.to_owned(),
        is_public,
    };
    click(&mut play, "Host a game", "Label");
    type_in(&mut play, &[Enter]);
    click(&mut play, "Password", "Label");
    write(&mut play, "secret");
    // The first click only ends the typing.
    click(&mut play, "Start hosting", "Label");
    click(&mut play, "Start hosting", "Label");
    type_in(&mut play, &[ArrowDown, ArrowRight, ArrowUp, Enter]);
    assert_eq!(requests(&mut play), [host("", false), host("secret", false), host("", true)]);

    let it = session(&mut play);
    (it.status, it.link.round_trip, it.link.loss) = (hosting(), 0.08, 0.02);
    it.members = (0..).zip(["Me", "Ann", "Bob"]).map(|(number, name)| member(number, name, Handle::NONE)).collect();
    play.tick();
    assert_eq!(play.texts("Value")[..3], ["192.0.2.1:7777", "red-fox", "80 ms round trip, 2% loss"]);
    for name in ["Me", "Me", "Ann", "No", "Bob", "Yes", "Stop hosting"] {
        click(&mut play, name, "Label");
    }
    assert_eq!(requests(&mut play), [Request::Remove(2), Request::Leave]);
    type_in(&mut play, &[Escape]);
    assert_eq!(play.texts("Title"), ["Menu"]);
    assert!(play.texts("Label").contains(&"Restart level".to_owned()));
}

#[test]
fn a_listed_game_is_joined_and_a_refusal_is_shown_in_full() {
    let mut play = open_online_page(Status::Offline);
    assert!(session(&mut play).requests.is_empty());
    click(&mut play, "Join a game", "Label");
    for _ in 0..3 {
        session(&mut play).requests.clear();
        play.tick();
        assert_eq!(session(&mut play).requests, [Request::Browse]);
    }
    let game = |name: &str, has_password| Listing { name: name.to_owned(), address: format!("{name}:1"), has_password };
    session(&mut play).games = vec![game("locked", true), game("open", false)];
    click(&mut play, "locked", "Label");
    write(&mut play, "word");
    type_in(&mut play, &[Enter]);
    assert_eq!(requests(&mut play), [join("locked:1", "word")]);
    assert!(play.conductor().input().is_menu_open());
    session(&mut play).status = Status::Joining { address: "locked:1".to_owned() };
    play.tick();
    assert!(!play.conductor().input().is_menu_open());

    let problem = "The password is wrong. ".repeat(8);
    (session(&mut play).status, session(&mut play).problem) = (Status::Offline, Some(problem.clone()));
    type_in(&mut play, &[Escape]);
    click(&mut play, "Play online", "Label");
    click(&mut play, "Join a game", "Label");
    assert_eq!(
        (play.texts("Note"), &play.texts("Value")[..2]),
        (vec![problem], &["locked:1", "word"].map(String::from)[..])
    );
    let note = play.widgets("Note")[0].screen_bounds();
    assert!(note.h() > 36.0 && note.y() + note.h() < SCREEN.y, "{note:?}");
    click(&mut play, "open", "Label");
    assert_eq!(requests(&mut play), [join("open:1", "")]);
}

#[test]
fn a_gamepad_enters_an_address_letter_by_letter() {
    let mut play = open_online_page(Status::Offline);
    press(&mut play, &[PadDown, PadDown, PadSouth, PadSouth]);
    press(&mut play, &[PadUp, PadUp, PadRight, PadDown, PadDown, PadRight, PadLeft, PadSouth]);
    press(&mut play, &[PadDown, PadDown, PadSouth]);
    assert_eq!(requests(&mut play), [join("b9", "")]);
}

#[test]
fn a_client_is_offered_nothing_that_the_host_decides() {
    let mut play = Play::level("range");
    let folder = tempfile::tempdir().unwrap();
    play.conductor().set_save_folder(folder.path());
    type_in(&mut play, &[Escape]);
    click(&mut play, "Save", "Label");
    let address = "192.0.2.1:7777".to_owned();
    for status in [Status::Joining { address: address.clone() }, Status::Joined { address }] {
        session(&mut play).status = status;
        play.tick();
        assert_eq!(play.texts("Label"), ["Resume", "Play online", "Settings", "Controls", "Quit"]);
    }
    session(&mut play).members = (0..64).map(|number| member(number, &format!("P{number}"), Handle::NONE)).collect();
    click(&mut play, "Play online", "Label");
    type_in(&mut play, &[ArrowUp, ArrowUp, Enter, Enter]);
    assert_eq!((play.texts("Label").contains(&"P63".to_owned()), requests(&mut play)), (true, vec![]));
    // The list shrinks under the selection.
    session(&mut play).members.truncate(1);
    play.tick();
    assert_eq!(play.texts("Label"), ["Address", "Connection", "Leave", "P0", "Back"]);
}

#[test]
fn hosting_from_the_title_begins_in_the_first_level_with_its_address_in_sight() {
    let mut play = crate::title::title(json!({}));
    session(&mut play).status = Status::Offline;
    play.tick();
    crate::menu::choose(&mut play, &["Play online", "Host a game", "Start hosting"]);
    assert_eq!(requests(&mut play), []);
    play.after(1.5);
    assert!(matches!(requests(&mut play)[..], [Request::Host { is_public: false, .. }]));
    assert!(play.row().is("grounded") && play.texts("Title") == ["Play online"]);
}
