//! Sword fights at a round trip of 150 ms.

use super::party::*;
use crate::{
    fencing::{begun, foe, order, take_minds},
    harness::*,
};
use surefoot::combat::{MeleeController, Stats};

fn sparring(rate: f32, keys: Value) -> Party {
    let mut party =
        Party::prepared(with(with(keys, "rig", "duelist"), "tick_rate", rate), |scene| take_minds(&mut scene.graph));
    party.wait(1.5);
    party
}

#[test]
fn your_own_combo_is_never_corrected() {
    for (rate, place) in RATES.into_iter().flat_map(|rate| [(rate, [0.3, 0.0, 1.9]), (rate, [0.0, 0.0, 12.0])]) {
        let mut party = sparring(rate, json!({"prefabs": [foe("Foe", place)]}));
        party.network.set_conditions(0, STEADY);
        let (before, mut rows) = (party.link(0).corrections, Vec::new());
        party.tap(0, LockOn).wait(0.3);
        for (buttons, seconds) in
            [(&[Fire][..], 0.1), (&[], 0.35), (&[Fire], 0.1), (&[], 0.45), (&[Fire], 0.1), (&[], 1.2), (&[Fire], 1.6)]
        {
            rows.extend(party.hold(0, STILL, buttons).run(seconds).clients.remove(0));
        }
        party.hold(0, [0.0, -1.0], &[Roll]).wait(0.2).hold(0, STILL, &[]).wait(1.5);
        let name = party.network.client(0).player();
        let name = party.graph(0)[name].name_owned();
        for event in
            rows.iter_mut().flat_map(|row| row.0["events"].as_array_mut().unwrap()).filter(|it| it["character"] == name)
        {
            event["character"] = json!("Player");
        }
        assert_eq!(begun(&rows), ["light 1", "light 2", "light 3", "light 1", "heavy"], "{rate}");
        let (foe, hits) = (named(party.server(), "Foe"), if place[2] < 5.0 { 4 } else { 0 });
        let health = *party.server().try_get_script_of::<Stats>(foe).unwrap().health;
        assert_eq!((health.round(), count(&rows, "strike")), (if hits > 0 { 875.0 } else { 1000.0 }, hits), "{rate}");
        assert_eq!(party.link(0).corrections - before, 0, "{rate} {place:?}");
    }
}

/// Has the defender press a button so many seconds before its own screen shows the blade come through, and tells what the
/// server makes of it: parries, blocks and wounds.
fn defended(party: &mut Party, attacker: Handle<Node>, button: Action, early: f32) -> [usize; 3] {
    let (seen, mut server) = (party.copy_of(attacker, 0), Vec::new());
    loop {
        let graph = &*party.graph(0);
        let swing = graph.try_get_script_of::<MeleeController>(seen).unwrap().swing();
        if swing.is_some_and(|it| it.time_to_strike() + it.attack(graph).unwrap().strike / 2.0 <= early) {
            break;
        }
        server.extend(party.run(party.dt).server);
        assert!(server.len() < 1000);
    }
    server.extend(party.hold(0, STILL, &[button]).run(1.5).server);
    party.hold(0, STILL, &[]).wait(1.5);
    assert_eq!(count(&server, "strike"), count(&server, "damage"));
    ["parry", "block", "damage"].map(|kind| count(&server, kind))
}

const ANSWERS: [(f32, [usize; 3]); 4] = [(0.05, [1, 0, 0]), (0.12, [1, 0, 0]), (0.24, [0, 1, 0]), (-0.08, [0, 0, 1])];

#[test]
fn a_parry_that_was_in_time_on_the_defenders_screen_counts() {
    for (rate, (early, expected)) in RATES.into_iter().flat_map(|rate| ANSWERS.map(|answer| (rate, answer))) {
        let mut party = sparring(rate, json!({"prefabs": [foe("Foe", [0.0, 0.0, 1.6])]}));
        order(party.server(), "Foe", &[Fire]);
        order(party.tick().server(), "Foe", &[]);
        let foe = named(party.server(), "Foe");
        assert_eq!(defended(&mut party, foe, Aim, early), expected, "{early} s early at {rate}");
    }
}

#[test]
fn one_client_parries_another_who_is_staggered_on_both_screens() {
    let rival = json!({"spawn": {"position": [0, 0, 1.6], "yaw": 180}, "set": {"Stats.team": 2}});
    for (early, expected) in ANSWERS {
        let mut party = sparring(60.0, json!({"players": [rival]}));
        let attacker = party.tap(1, Fire).network.character(1);
        assert_eq!(defended(&mut party, attacker, Aim, early), expected, "{early}");
        assert!(party.gap(0) < 0.01 && party.gap(1) < 0.01);
        assert_eq!(party.own::<CharacterBody>(1).position().z > 1.9, expected[0] == 1, "{early}");
    }
}

#[test]
fn a_roll_that_was_in_time_avoids_a_blow_that_cannot_be_blocked() {
    for (early, wounds) in [(0.1, 0), (-0.08, 1)] {
        let set = json!({"MeleeWeapon.attacks[0].blockable": false});
        let mut party = sparring(60.0, json!({"prefabs": [with(foe("Foe", [0.0, 0.0, 1.6]), "set", set)]}));
        order(party.server(), "Foe", &[Fire]);
        order(party.tick().server(), "Foe", &[]);
        let foe = named(party.server(), "Foe");
        assert_eq!(defended(&mut party, foe, Roll, early), [0, 0, wounds], "{early}");
    }
}
