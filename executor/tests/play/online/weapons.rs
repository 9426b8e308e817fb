//! What is hit on a client's screen is hit.

use super::{marksman::shoot_at_heads, party::*};
use crate::{assert_near, harness::*};
use surefoot::combat::{Gun, Loadout, Projectile, Stats};

fn duel(keys: Value, target: [f32; 3]) -> Party {
    let foe = json!({"spawn": {"position": target, "yaw": 180}, "set": {"Stats.team": 2}});
    let mut scenario = json!({"rig": "first_person", "players": [foe]});
    scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Party::new(scenario)
}

#[test]
fn shots_at_the_drawn_head_of_one_who_strafes_hit_it_and_nobody_is_put_back_too_far() {
    let [hits, shots] = shoot_at_heads(new_simulation(), 30.0, json!({}), &[]).unwrap();
    assert!(shots > 90 && hits * 100 >= shots * 99, "{hits} of {shots}");
    let slow = json!({"network": {"round_trip": 0.6}});
    let [hits, shots] = shoot_at_heads(new_simulation(), 10.0, slow, &[]).unwrap();
    assert!(shots > 30 && hits * 2 < shots, "{hits} of {shots}");
}

#[test]
fn spread_is_the_same_on_both_sides() {
    let mut party = Party::new(json!({}));
    let mut played = party.wait(0.5).hold(0, RIGHT, &[Fire]).run(1.5);
    let rest = party.hold(0, STILL, &[]).run(1.0);
    played.server.extend(rest.server);
    let shots =
        |rows: &[Row]| rows.iter().flat_map(|row| row.events("shot").cloned().collect::<Vec<_>>()).collect::<Vec<_>>();
    let (own, real) = (shots(&played.clients[0]), shots(&played.server));
    assert!(own.len() > 8 && own[0]["direction"] != own[1]["direction"]);
    assert_eq!(own, real);
}

#[test]
fn a_blade_lands_on_one_who_has_run_out_of_reach_since() {
    let mut party = duel(json!({"weapons": ["data/prefabs/sword.rgs"]}), [0.0, 0.0, 1.2]);
    let mut swing = party.wait(1.0).tap(0, Fire).run(2.0).server.into_iter();
    let delay = swing.position(|row| row.events("damage").count() > 0).unwrap() as f32 / 60.0;
    // The target sets off so that the swinger's screen has it still in reach as the blow lands.
    let whole = *party.wait(1.0).real::<Stats>(1).health;
    party.tap(0, Fire).wait(delay - 0.43).look(1, 0.0, 0.0).hold(1, AHEAD, &[Run]);
    party.until(|party| *party.real::<Stats>(1).health < whole);
    let reach = party.real::<surefoot::combat::MeleeController>(0).reach().unwrap() + 0.35;
    assert!(
        party.real::<CharacterBody>(1).position().z > reach,
        "{} {reach}",
        party.real::<CharacterBody>(1).position().z
    );
}

#[test]
fn a_rocket_shows_at_once_and_once_to_all_and_hurts_once() {
    let mut party = duel(json!({"weapons": ["data/prefabs/rocket_launcher.rgs"]}), [0.0, 0.0, 25.0]);
    let (mut seen, mut blasts, mut wounds) = ([(); 2].map(|()| std::collections::HashSet::new()), [0; 2], [0; 2]);
    party.wait(1.0).tap(0, Fire);
    assert_eq!(
        (with_script::<Projectile>(party.graph(0)).len(), with_script::<Projectile>(party.server()).len()),
        (1, 0)
    );
    party.watch(3.0, |who, game| {
        if let Some(who) = who {
            let row = Row(game.row());
            seen[who].extend(with_script::<Projectile>(&game.scene().graph));
            (blasts[who], wounds[who]) =
                (blasts[who] + row.events("blast").count(), wounds[who] + row.events("death").count());
        }
    });
    assert_eq!((seen.map(|it| it.len()), blasts, wounds), ([1; 2], [1; 2], [1; 2]));
    assert!(with_script::<Projectile>(party.graph(1)).is_empty());
}

#[test]
fn the_dead_fall_on_every_screen_and_come_back() {
    let mut party = duel(json!({}), [0.0, 0.0, 6.0]);
    party.wait(1.0).look(0, 0.0, -4.0).hold(1, AHEAD, &[]).wait(0.3).hold(1, STILL, &[]).hold(0, STILL, &[Fire]);
    party.until(|party| party.row(1)["health"] == 0.0);
    party.hold(0, STILL, &[]).wait(0.5);
    assert_eq!(party.row(0)["others"][0]["health"], 0.0);
    assert_eq!(party.wait(3.5).row(0)["others"][0]["health"], 100.0);
    assert_near!(vector(&party.row(0)["others"][0]["position"]).z, 6.0, 0.02);
    assert!(party.gap(1) < 0.005);
}

#[test]
fn a_dropped_weapon_lies_there_for_all_and_another_fires_its_rounds() {
    let mut party =
        Party::new(json!({"players": [{"rig": "explorer", "spawn": {"position": [0, 0, 2.5], "yaw": 180}}]}));
    party.wait(1.0).hold(0, STILL, &[Fire]).wait(0.5).hold(0, STILL, &[]).wait(0.5);
    let weapon = party.real::<Loadout>(0).weapon();
    let rounds = *party.server().try_get_script_of::<Gun>(weapon).unwrap().magazine;
    party.tap(0, DropWeapon).wait(1.5);
    for client in [0, 1] {
        let copy = party.copy_of(weapon, client);
        let graph = party.graph(client);
        assert!(graph[graph[copy].parent()].name() == "Dropped weapon" && graph[copy].global_visibility());
        assert_near!(graph[copy].global_position().z, 1.0, 0.05);
    }
    assert_eq!(party.tap(1, Interact).wait(1.5).row(1)["gun"]["magazine"], rounds);
    let played = party.look(1, 90.0, 0.0).tap(1, Fire).run(1.5);
    assert_eq!((count(&played.server, "shot"), count(&played.clients[0], "shot")), (1, 1));
    assert!(party.graph(0).find_by_name_from_root("Dropped weapon").is_none());
    let (left, real) = (party.own::<Loadout>(0).weapon(), party.real::<Loadout>(0).weapon());
    assert!(real != weapon && left == party.copy_of(real, 0));
}
