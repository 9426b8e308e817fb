//! Coming, going, and changing level.

use super::party::*;
use crate::{assert_near, harness::*};
use surefoot::{
    combat::Stats,
    session::{Request, Session, Status},
    tick::Side,
    world::Teleport,
};

fn file_of(game: &mut surefoot_executor::Simulation) -> String {
    Conductor::of(game.scene()).scene_file().unwrap_or_default().to_owned()
}

fn is_in(party: &mut Party, client: usize, level: &str) -> bool {
    file_of(party.network.client(client)).contains(level) && party.is_playing(client)
}

#[test]
fn one_who_drops_has_its_character_again_within_a_minute_and_not_after() {
    let mut party =
        Party::new(json!({"tick_rate": 30, "presentation": false, "players": [guest_at([3.0, 0.0, 0.0], 0.0)]}));
    *party.hold(0, AHEAD, &[]).wait(1.0).hold(0, STILL, &[]).wait(1.0).real::<Stats>(0).health = 33.0;
    let (character, place) = (party.network.character(0), party.row(0).position());
    party.network.set_conditions(0, CUT_OFF);
    let seen = party.wait(45.0).seen_by(1, 0);
    assert!(party.session(1).members.len() == 1 && !party.graph(1)[seen].is_enabled());
    party.network.set_conditions(0, USUAL);
    party.until(|party| party.is_playing(0));
    assert_eq!((party.wait(1.0).network.character(0), number(&party.row(0)["health"])), (character, 33.0));
    assert!(party.row(0).position().metric_distance(&place) < 0.01 && party.graph(1)[seen].is_enabled());

    party.network.client(0).online().leave();
    assert!(party.wait(62.0).network.character(0).is_none() && !party.graph(1).is_valid_handle(seen));
    party.network.connect(0);
    party.until(|party| party.is_playing(0));
    assert_eq!(party.wait(1.0).row(0)["health"], 100.0);
}

#[test]
fn a_hidden_tab_joins_again_by_itself() {
    let mut party = Party::new(json!({"tick_rate": 30, "presentation": false}));
    let character = party.wait(1.0).network.character(0);
    party.network.set_rate(0, 0.0);
    party.wait(30.0).network.set_rate(0, 1.0);
    assert!(party.until(|party| party.is_playing(0)) < 20.0);
    party.hold(0, AHEAD, &[]).wait(1.0).hold(0, STILL, &[]).wait(2.0);
    assert!(party.network.character(0) == character && party.gap(0) < 0.005 && party.row(0).position().z > 2.0);
}

#[test]
fn a_teleport_to_another_scene_takes_everyone_and_waits_for_a_slow_loader_only_so_long() {
    let mut party = Party::level("valley", 2, None);
    *party.wait(1.0).real::<Stats>(1).health = 61.0;
    party.network.set_rate(1, 0.0);
    let way = party
        .server()
        .linear_iter()
        .find(|it| it.try_get_script().is_some_and(|it: &Teleport| it.scene.contains("cave")));
    let way = way.unwrap().handle();
    party.real::<CharacterBody>(0).teleport([-8.0, 0.1, 65.0].into());
    party.wait(1.0).look(0, 0.0, 0.0).hold(0, AHEAD, &[]);
    let old = surefoot::state::Id::of(party.server(), way);
    party.until(|party| file_of(party.network.client(0)).contains("cave"));
    party.hold(0, STILL, &[]).network.set_rate(1, 0.02);
    // The first to load sees the new level stand still, and nothing of the old one.
    let ticks = party.network.client(0).ticks();
    assert!(
        party.wait(1.0).session(0).is_waiting
            && party.network.client(0).ticks() == ticks
            && old.node(party.graph(0)).is_none()
    );
    party.network.set_rate(1, 0.0);
    assert!(party.until(|party| is_in(party, 0, "cave")) < 16.0);
    party.network.set_rate(1, 1.0);
    party.until(|party| is_in(party, 1, "cave"));
    assert_eq!(party.wait(2.0).row(1)["health"], 61.0);
    assert!(party.gap(0).max(party.gap(1)) < 0.005 && party.row(1).is("grounded"));
    assert_eq!(with_script::<PlayerController>(party.graph(0)).len(), 2);
}

#[test]
fn the_hosts_save_holds_its_guests_and_its_choice_of_level_takes_them() {
    let (mut party, folder) = (Party::level("range", 1, Some("Host")), tempfile::tempdir().unwrap());
    Conductor::of(party.network.server().scene()).set_save_folder(folder.path());
    *party.hold(0, RIGHT, &[]).wait(0.7).hold(0, STILL, &[Crouch]).wait(1.0).real::<Stats>(0).health = 47.0;
    let place = party.row(0).position();
    party.network.server().save().unwrap().write(&folder.path().join("1.save")).unwrap();

    Conductor::of(party.network.server().scene()).load_scene("data/scenes/run.rgs");
    party.until(|party| is_in(party, 0, "run"));
    assert_eq!(party.wait(1.0).row(0)["health"], 100.0);
    let mut slot = Some("1");
    add_hook(party.server(), Stage::Menu, move |tick| slot.take().into_iter().for_each(|slot| tick.load_game(slot)));
    party.until(|party| is_in(party, 0, "range"));
    assert_eq!(party.wait(1.0).row(0)["health"], 47.0);
    assert_near!(party.row(0).position().metric_distance(&place), 0.0, 0.01);

    // Alone, the same save has nobody else in it.
    let mut alone = Play::level("range");
    let save = surefoot::save::Save::read(&folder.path().join("1.save")).unwrap();
    let scene = save.open(&alone.assets()).unwrap();
    assert_eq!(
        with_script::<PlayerController>(&scene.graph).iter().filter(|it| scene.graph[**it].is_enabled()).count(),
        1
    );
}

#[test]
fn the_host_removes_a_player_for_good_and_plays_on_alone_once_it_stops() {
    let mut party = Party::level("range", 2, Some("Host"));
    let ask = |party: &mut Party, request| {
        Conductor::of(party.network.server().scene()).store_mut().get_mut::<Session>().requests.push(request);
        party.wait(2.0);
    };
    let number = party.wait(1.0).session(0).members.iter().find(|it| it.is_you).unwrap().number;
    ask(&mut party, Request::Remove(number));
    assert!(party.session(0).problem.as_ref().unwrap().contains("removed") && party.network.character(0).is_none());
    party.network.connect(0);
    assert!(party.wait(4.0).session(0).status == Status::Offline && party.session(1).members.len() == 2);

    ask(&mut party, Request::Leave);
    assert!(party.session(1).status == Status::Offline && party.session(1).problem.is_some());
    assert_eq!(with_script::<PlayerController>(party.server()).len(), 1);
    let host = Conductor::of(party.network.server().scene());
    assert!(host.side() == Side::Offline && !host.is_paused());
}

#[test]
fn one_whose_game_was_started_again_has_its_character_back_by_its_name() {
    let mut party = Party::new(json!({"presentation": false}));
    // Bea's game has crashed, and Cy's is still there.
    for (name, is_known) in [("Ann", true), ("Player", false), ("Bea", true), ("Cy", false)] {
        let before = party.network.join(name).unwrap();
        party.until(|party| party.is_playing(before));
        *party.real::<Stats>(before).health = 12.0;
        match name {
            "Bea" => party.network.set_conditions(before, CUT_OFF),
            "Cy" => {}
            _ => party.network.client(before).online().leave(),
        }
        let again = party.wait(2.0).network.join(name).unwrap();
        assert_eq!(party.wait(5.0).row(again)["health"] == 12.0, is_known, "{name}");
    }
}

#[test]
fn a_trip_that_the_host_is_on_is_not_made_by_one_who_joins_meanwhile() {
    let mut party = Party::in_game(new_simulation(), json!({}), Some("Host"), |scene| {
        let mut teleport = Teleport::default();
        (*teleport.target, *teleport.fade_time) =
            (add_sensor(scene, [30.0, 0.0, 30.0], surefoot::world::Zone::default()), 4.0);
        add_sensor(scene, [0.0, 1.0, 0.0], teleport);
    });
    let guest = party.wait(0.2).network.join("Guest").unwrap();
    party.until(|party| party.is_playing(guest));
    assert!(party.run(5.0).clients[guest].iter().all(|row| row.position().norm() < 5.0));
    assert!(Row(party.network.server().row()).position().norm() > 30.0);
}
