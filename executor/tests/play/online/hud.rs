//! Names, chat, the scoreboard and the cover, with a `Session` that is filled in by hand.

use crate::{
    assert_near,
    harness::*,
    menu::type_in,
    online::menu::{hosting, member, requests, session, write},
};
use fyrox::gui::message::KeyCode::*;
use surefoot::{
    combat::Stats,
    enemy::Soldier,
    hud::draw_name_tags,
    input::DeviceEvent,
    session::{ChatLine, Request, Score, Scores, Status, MAX_CHAT, MAX_NAME},
};

/// The layout is asked for in the first tick that may need it.
fn load_layout(play: &mut Play) {
    play.tick();
    while !play.assets().resources.state().get_wait_context().is_all_loaded() {
        std::thread::yield_now();
    }
    play.after(0.3);
}

fn go_online(play: &mut Play) {
    let own = member(0, "Me", play.player());
    (session(play).status, session(play).members) = (hosting(), vec![own]);
    load_layout(play);
}

/// An online game in which Ann's character stands still at a place.
fn with_ann(rig: &str, at: [f32; 3], world: &[Value]) -> (Play, Handle<Node>) {
    let keys = json!({"world": ([world, &[floor()]].concat()), "prefabs": [prefab_at("soldier", at, 0.0)]});
    let mut ann = Handle::NONE;
    let mut play = Play::prepared(rig, 60.0, keys, |scene, _| {
        ann = scene.graph.pair_iter().find(|(_, node)| node.has_script::<Soldier>()).unwrap().0;
        let mind = scene.graph[ann].scripts().position(|script| script.cast::<Soldier>().is_some()).unwrap();
        scene.graph[ann].remove_script(mind);
    });
    go_online(&mut play);
    session(&mut play).members.push(member(1, "Ann", ann));
    play.after(0.5);
    (play, ann)
}

/// Draws a frame. Returns how far the name is from where the engine's camera has the top of a head, in pixels.
fn miss_of_name(play: &mut Play, character: Handle<Node>, blend: f32) -> f32 {
    play.draw(blend);
    let engine = play.simulation().engine();
    draw_name_tags(engine.scenes.iter().next().unwrap(), &mut engine.user_interfaces);
    let body = play.of::<CharacterBody>(character).clone();
    let head = play.graph()[*body.visual].global_position() + body.up() * (*body.height + 0.15);
    let camera = *play.script::<CameraRig>().camera;
    let expected = play.graph()[camera].as_camera().project(head, SCREEN).unwrap();
    let tag = play.widgets("NameTag")[0].screen_bounds();
    Vec2::new(tag.center().x, tag.y() + tag.h()).metric_distance(&expected)
}

#[test]
fn a_name_stays_over_its_head_between_ticks_for_every_rig() {
    for rig in RIGS {
        let (mut play, ann) = with_ann(rig, [1.5, 0.0, if rig == "side_scroller" { 0.0 } else { 8.0 }], &[]);
        assert_eq!(play.texts("NameTag"), ["Ann"], "{rig}");
        play.device(key(KeyD, true)).after(0.2);
        for blend in [0.1, 0.5, 1.0] {
            play.device(DeviceEvent::MouseMotion(Vec2::new(30.0, -10.0)));
            assert_near!(miss_of_name(&mut play, ann, blend), 0.0, 3.0, "{rig} at {blend}");
        }
    }
}

#[test]
fn a_name_is_over_the_head_of_one_with_another_up() {
    let (mut play, ann) = with_ann("first_person", [0.0, 0.0, 8.0], &[block([2.5, 3.0, 8.0], [1.0, 6.0, 6.0])]);
    let body = play.of::<CharacterBody>(ann);
    body.set_frame(UnitQuaternion::from_axis_angle(&Vec3::z_axis(), 90f32.to_radians()));
    body.teleport(Vec3::new(1.9, 2.0, 8.0));
    play.after(1.0);
    assert_near!(play.of::<CharacterBody>(ann).up().x, -1.0, 1e-3);
    assert_near!(miss_of_name(&mut play, ann, 1.0), 0.0, 3.0);
}

#[test]
fn a_name_fades_with_distance_and_only_a_friends_shows_through_a_wall() {
    let (mut play, ann) = with_ann("first_person", [0.0, 0.0, 8.0], &[wall(4.0)]);
    let mut colors = Vec::new();
    for (own, other, shows) in [(0, 0, false), (1, 2, false), (1, 1, true), (2, 2, true)] {
        (*play.script::<Stats>().team, *play.of::<Stats>(ann).team) = (own, other);
        play.after(0.3);
        assert_eq!(play.texts("NameTag").len(), usize::from(shows), "{own} {other}");
        colors.push(play.widgets("NameTag")[0].foreground());
    }
    assert_ne!(colors[2], colors[3]);
    for (z, expected) in [(20.0, 1.0), (40.0, 0.5), (60.0, 0.0), (-8.0, 0.0)] {
        play.of::<CharacterBody>(ann).teleport(Vec3::z() * z);
        play.after(0.3);
        let shown = play.widgets("Outlined").into_iter().filter(|it| it.is_globally_visible() && it.width() == 360.0);
        assert_near!(shown.filter_map(|tag| tag.opacity()).sum(), expected, 0.02, "at {z}");
    }
    play.graph().remove_node(ann);
    play.after(0.1);
}

#[test]
fn the_scoreboard_shows_while_its_key_is_held_with_up_to_64_lines() {
    let (mut play, soldier) = with_ann("shooter", [0.0, 0.0, 8.0], &[]);
    assert!(play.texts("ScoreName").is_empty() && play.texts("HintMeanings")[0].contains("Scoreboard\nChat"));
    play.device(key(Tab, true)).after(0.1);
    assert_eq!(play.texts("ScoreName"), ["Name", "Me", "Ann"]);
    assert_eq!((play.texts("Ping")[2].as_str(), play.texts("Kills").len()), ("40 ms", 0));

    let player = play.player();
    let scores = [(player, 1, 4), (soldier, 3, 0)].map(|(character, kills, deaths)| Score { character, kills, deaths });
    play.conductor().store_mut().get_mut::<Scores>().0 = scores.into();
    session(&mut play).members = (0..70).map(|number| member(number, &"W\n".repeat(50), Handle::NONE)).collect();
    session(&mut play).members.rotate_left(1);
    session(&mut play).members[69].name = "Me".to_owned();
    play.after(0.1);
    let names = play.texts("ScoreName");
    assert!(names.len() == 66 && names.contains(&"Soldier".to_owned()) && names.contains(&"Me".to_owned()));
    assert!(names.iter().all(|name| name.chars().count() <= MAX_NAME && !name.contains('\n')));
    let board = play.widgets("Scoreboard")[0].screen_bounds();
    assert!(board.y() >= 0.0 && board.y() + board.h() <= SCREEN.y && board.w() <= 960.0, "{board:?}");
    assert!(play.widgets("Ammunition").is_empty(), "the HUD makes way");

    session(&mut play).status = Status::Unavailable;
    play.after(0.1);
    assert_eq!([play.texts("Kills"), play.texts("Deaths")], [["Kills", "3", "1"], ["Deaths", "0", "4"]]);
    assert!(play.texts("Ping").is_empty());
    play.device(key(Tab, false)).after(0.1);
    assert!(play.widgets("Scoreboard").is_empty());
}

#[test]
fn keys_that_type_a_line_of_chat_do_not_play() {
    let mut play = Play::level("range");
    go_online(&mut play);
    play.device(key(KeyW, true)).after(0.2);
    type_in(&mut play, &[KeyT]);
    let stopped = play.after(1.0).position();
    type_in(&mut play, &[KeyS, Space, KeyK, KeyT]);
    write(&mut play, "héllo!");
    type_in(&mut play, &[Backspace]);
    assert_eq!(play.texts("ChatDraft"), ["Say: héllo|"]);
    assert_near!(play.after(0.2).position().metric_distance(&stopped), 0.0, 1e-3);
    type_in(&mut play, &[Enter, KeyT, Enter, KeyT]);
    write(&mut play, "never mind");
    type_in(&mut play, &[Escape]);
    assert_eq!(requests(&mut play), [Request::Say("héllo".to_owned())]);
    assert!(!play.conductor().input().is_menu_open() && play.texts("ChatDraft").is_empty());

    // The keys come back if the game ends in mid-line.
    type_in(&mut play, &[KeyT]);
    session(&mut play).status = Status::Offline;
    play.tick();
    assert_eq!(count(&play.device(key(Space, true)).run(0.1), "jump"), 1);
}

#[test]
fn lines_of_chat_stay_plain_and_short_and_fade() {
    let mut play = Play::new("explorer", 60.0);
    go_online(&mut play);
    let line = |name: &str, text: &str, age| ChatLine {
        name: name.to_owned(),
        text: text.to_owned(),
        is_news: name.is_empty(),
        age,
    };
    let lines = [line("Ann", "old", 11.0), line("", "Bob has joined", 9.5), line("Bob", "[b]hi[/b]\nAnn: bye", 1.0)];
    session(&mut play).chat.extend(lines.into_iter().chain([line("Bob", &"x".repeat(9999), 0.0)]));
    play.tick();
    let long = format!("Bob: {}", "x".repeat(MAX_CHAT));
    assert_eq!(play.texts("ChatText"), ["Bob has joined", "Bob: [b]hi[/b] Ann: bye", &long]);
    assert_eq!(play.widgets("ChatLine")[0].opacity(), Some(0.5));
    type_in(&mut play, &[KeyT]);
    assert_eq!(play.texts("ChatText")[0], "Ann: old");
}

#[test]
fn a_cover_hides_the_level_until_it_is_played_and_a_problem_shows_for_a_while() {
    let mut play = Play::level("range");
    for _ in 0..2 {
        session(&mut play).status = Status::Joining { address: "192.0.2.1:7777".to_owned() };
        load_layout(&mut play);
        assert!(play.texts("CoverText") == ["Joining…"] && play.widgets("Ammunition").is_empty());
        (session(&mut play).status, session(&mut play).problem) = (Status::Offline, Some("It is full.".to_owned()));
        play.after(1.0);
        assert!(play.texts("ProblemText") == ["It is full."] && play.texts("CoverText").is_empty());
        play.after(8.0);
        assert!(play.texts("ProblemText").is_empty());
    }
    (session(&mut play).status, session(&mut play).is_waiting) = (hosting(), true);
    play.conductor().set_paused(true);
    play.tick();
    assert_eq!(play.texts("CoverText"), ["Waiting for the others…"]);
    type_in(&mut play, &[Escape]);
    assert!(play.texts("CoverText").is_empty() && play.texts("Title") == ["Menu"]);
}

#[test]
fn the_hud_makes_way_for_the_menu_of_a_game_that_goes_on() {
    let mut play = Play::level("range");
    go_online(&mut play);
    play.each_tick(Stage::Input, |tick| tick.set_paused(false));
    play.after(0.1);
    type_in(&mut play, &[Escape]);
    let played = play.conductor().ticks_played();
    play.tick();
    assert!(play.conductor().ticks_played() > played && play.texts("Title") == ["Menu"]);
    assert!(play.widgets("Ammunition").is_empty() && play.widgets("Objective").is_empty());
}

#[test]
fn the_debug_overlay_lists_the_link() {
    let mut play = Play::level("playground");
    type_in(&mut play, &[F3]);
    assert!(!play.texts("Figures")[0].contains("round trip"));
    let link = &mut session(&mut play).link;
    (link.round_trip, link.loss, link.received, link.corrections) = (0.12, 0.025, 4200.0, 3);
    go_online(&mut play);
    let figures = play.texts("Figures").remove(0);
    assert!(["round trip 120 ms", "loss 2.5%", "in 4.2 kB/s", "corrections 3"].iter().all(|it| figures.contains(it)));
}
