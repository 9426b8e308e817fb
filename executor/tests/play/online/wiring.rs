//! Doors, items, carrying and talk, as clients have them.

use super::party::*;
use crate::{
    harness::*,
    wiring::{among, doorway, source, thing},
};
use fyrox::gui::text::Text;

fn party(things: &[Value], world: &[Value]) -> Party {
    let mut party = Party::new(with(among(things, world), "players", json!([guest_at([6.0, 0.0, -3.0], 0.0)])));
    party.wait(0.5);
    party
}

fn shown_text(party: &mut Party, client: usize, name: &str) -> String {
    let widgets = party.network.client(client).engine().user_interfaces.iter().flat_map(|ui| ui.nodes().iter());
    let shown = widgets.filter(|it| it.name() == name && it.is_globally_visible());
    shown.map(|it| it.cast::<Text>().unwrap().text()).collect()
}

#[test]
fn a_key_opens_a_door_for_all_and_walking_through_it_is_not_corrected() {
    let door = thing("door", "Door", [0.0, 0.0, 2.0], json!({"Door.key": "Key"}));
    let mut party = party(&[door, thing("key", "Key", [0.0; 3], json!({}))], &doorway(2.0));
    assert_eq!([0, 1].map(|client| shown_text(&mut party, client, "ItemsText")), ["Key", ""]);
    party.tap(0, Interact).wait(2.0);
    assert_eq!([0, 1].map(|client| party.row(client).openness("Door")), [1.0; 2]);
    let before = party.link(0).corrections;
    party.hold(0, AHEAD, &[]).wait(1.5);
    assert!(party.row(0).position().z > 5.0 && party.link(0).corrections == before);
}

#[test]
fn what_a_lever_makes_appear_is_solid_for_everyone() {
    let wall = thing("block", "Wall", [6.0, 0.0, 0.0], json!({}));
    let mut party = party(&[source("lever", "Lever", [0.0, 0.0, 1.5], &["Wall"]), wall], &[]);
    assert!(!party.row(1).watched("Wall").is("enabled"));
    party.tap(0, Interact).wait(1.0).hold(1, AHEAD, &[]).wait(1.5);
    assert!((party.row(1).position().z + 1.35).abs() < 0.02 && party.row(1).watched("Lever").is("on"));
}

#[test]
fn a_crate_stays_in_its_carriers_hands_on_each_screen_and_lands_alike() {
    let mut party = party(&[thing("crate", "Crate", [0.0, 0.0, 1.3], json!({}))], &[]);
    party.tap(0, Interact).wait(1.5).hold(0, AHEAD, &[]).wait(0.5);
    let (before, played) = (party.link(0).corrections, party.run(2.0));
    let is_in_hand = |row: &Row, feet: Vec3| {
        (row.watched("Crate").position() - feet).metric_distance(&Vec3::new(0.0, 0.87, 0.63)) < 0.03
    };
    assert!(played.clients[0].iter().all(|row| is_in_hand(row, row.position())));
    assert!(played.clients[1].iter().all(|row| is_in_hand(row, vector(&row["others"][0]["position"]))));
    assert_eq!(party.link(0).corrections, before);
    let played = party.hold(0, STILL, &[Fire]).run(5.0);
    assert_eq!(count(&played.clients[0], "shot") + count(&played.server, "shot"), 0);
    let real = Row(party.network.server().row()).watched("Crate").position();
    assert!(
        real.y < 0.55
            && [0, 1].iter().all(|it| party.row(*it).watched("Crate").position().metric_distance(&real) < 0.02)
    );
}

#[test]
fn talk_holds_and_shows_only_to_the_one_who_listens() {
    let lines = json!([{"text": "Halt.", "shot": "Shot", "seconds": 9}, {"text": "Go on.", "seconds": 9}]);
    let guard = thing("guard", "Guard", [0.0, 0.0, 1.5], json!({"Conversation.lines": lines}));
    let mut party = party(&[guard, thing("camera_shot", "Shot", [9.0; 3], json!({}))], &[]);
    party.tap(0, Interact).wait(1.0).hold(0, RIGHT, &[]).hold(1, AHEAD, &[]).wait(1.0);
    assert_eq!([0, 1].map(|client| shown_text(&mut party, client, "TalkText")), ["Halt.", ""]);
    assert!(
        party.row(0).camera() == Vec3::repeat(9.0)
            && party.row(0).position().x.abs() < 0.01
            && party.row(1).position().z > 0.0
    );
    party.tap(0, Interact).wait(1.0);
    assert_eq!(shown_text(&mut party, 0, "TalkText"), "Go on.");
    party.tap(0, Interact).wait(1.0).hold(0, RIGHT, &[]).wait(1.0);
    assert!(party.row(0).position().x < -3.0);
}
