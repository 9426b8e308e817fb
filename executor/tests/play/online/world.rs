//! The kit's levels and the example's scripts, online.

use super::party::*;
use crate::{assert_near, harness::*};
use fyrox::{
    core::futures::executor::block_on,
    resource::model::{Model, ModelResourceExtension},
};
use surefoot::{
    animation::{CharacterAnimator, Impostor},
    combat::{Damage, Stats},
    enemy::{Soldier, Zombie},
    level::{Challenge, Goal},
    session::Scores,
    world::{Spawner, Teleport},
};

fn example(name: &str, mut keys: Value) -> Party {
    std::env::set_current_dir(root()).unwrap();
    let file = std::fs::read(format!("game/example/scenarios/{name}.json")).unwrap();
    let scenario: Value = serde_json::from_slice(&file).unwrap();
    (keys["scene"], keys["rig"], keys["world"]) = (scenario["scene"].clone(), Value::Null, json!([]));
    keys.as_object_mut().unwrap().entry("input").or_insert(scenario["input"].clone());
    Party::in_game(example::game().simulation(example::add_plugin).unwrap(), keys, None, |_| {})
}

#[test]
fn the_examples_wall_run_is_predicted_and_its_goal_is_met() {
    let mut party = example("wall_run", json!({}));
    let rows = party.run(5.0).clients.remove(0);
    assert!(rows.iter().filter(|row| row["mode"] == "wall_run").count() > 60);
    assert_eq!((count(&rows, "finish"), count(&rows, "goal")), (1, 1));
    assert!(party.wait(1.0).gap(0) < 0.005 && party.link(0).corrections == 0, "{:?}", party.link(0));
}

#[test]
fn the_examples_coin_turns_and_is_taken_with_a_wave() {
    let mut party = example("coin", json!({}));
    let coins = with_script::<example::coin::Coin>(party.graph(0)).len();
    party.until(|party| party.own::<CharacterAnimator>(0).is_playing("wave"));
    assert_eq!(with_script::<example::coin::Coin>(party.wait(0.5).graph(0)).len(), coins - 1);
    let widgets = party.network.client(0).engine().user_interfaces.iter().flat_map(|ui| ui.nodes().iter());
    assert!(widgets.filter_map(|it| it.cast::<fyrox::gui::text::Text>()).any(|it| it.text() == "Coins: 1"));
}

#[test]
fn the_examples_turret_turns_and_fires_and_its_companion_follows() {
    let mut party = example("coin", json!({"input": []}));
    party.real::<CharacterBody>(0).teleport([12.0, 0.0, 20.0].into());
    let rows = party.run(4.0).clients.remove(0);
    assert!(count(&rows, "blast") > 0 && number(&party.row(0)["health"]) < 100.0);
    for name in ["Turret", "Companion"] {
        let (node, real) =
            party.server().find_by_name_from_root(name).map(|(node, it)| (node, it.global_transform())).unwrap();
        let copy = party.copy_of(node, 0);
        let shown = party.graph(0)[copy].global_transform();
        assert_near!((shown - real).amax(), 0.0, if name == "Turret" { 0.2 } else { 1.5 }, "{name}");
    }
}

#[test]
fn holdout_plays_as_co_op() {
    let mut party = Party::level("holdout", 2, Some("Host"));
    party.until(|party| with_script::<Zombie>(party.server()).len() >= 3);
    let zombies = with_script::<Zombie>(party.server());
    party.wait(2.0);
    for zombie in &zombies {
        let (copy, real) = (party.copy_of(*zombie, 1), body_of(party.server(), *zombie).position());
        assert_near!(body_of(party.graph(1), copy).position().metric_distance(&real), 0.0, 1.2);
    }
    let remaining = first::<Spawner>(party.server()).remaining();
    assert_eq!(first::<Spawner>(party.graph(0)).remaining(), remaining);
    party.until(|party| {
        (0..2).any(|client| number(&party.row(client)["health"]) < 100.0)
            || Row(party.network.server().row())["health"] != 100.0
    });

    let (attacker, victim) = (party.network.character(0), zombies[0]);
    let hook = add_hook(party.server(), Stage::Weapon, move |tick| tick.hurt(victim, Damage::new(1e4, attacker)));
    party.tick().tick().tick().server().remove_node(hook);
    let copy = party.wait(1.0).copy_of(victim, 1);
    assert!(!party.graph(1).try_get_script_of::<Stats>(copy).unwrap().is_alive());
    assert!(first::<Challenge>(party.graph(1)).score() > 0);
    party.until(|party| !party.graph(1).is_valid_handle(copy));
}

#[test]
fn a_pickup_is_gone_for_all_and_heals_one() {
    let keys = json!({"prefabs": [prefab_at("health", [0.0, 0.0, 3.0], 0.0)], "set": {"Stats.health": 40}, "players": [guest_at([5.0, 0.0, 0.0], 0.0)]});
    let mut party = Party::new(keys);
    let played = party.hold(0, AHEAD, &[]).run(2.5);
    assert_eq!(played.clients.iter().map(|rows| count(rows, "pickup")).collect::<Vec<_>>(), [1, 1]);
    assert!(number(&party.row(0)["health"]) > 40.0 && party.row(0)["health"] == party.row(1)["others"][0]["health"]);
    for client in [0, 1] {
        let pickup = with_script::<surefoot::world::Pickup>(party.graph(client))[0];
        assert!(!party.graph(client)[pickup].visibility());
    }
}

#[test]
fn a_teleport_takes_one_guest_and_turns_its_view() {
    let mut party = Party::prepared(json!({"players": [guest_at([5.0, 0.0, 0.0], 0.0)]}), |scene| {
        let target = add_sensor(scene, [30.0, 0.0, 30.0], surefoot::world::Zone::default());
        scene.graph[target].local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(0.0, 1.0, 0.0));
        let mut teleport = Teleport::default();
        *teleport.target = target;
        add_sensor(scene, [0.0, 1.0, 2.0], teleport);
    });
    party.hold(0, AHEAD, &[]).wait(0.7).hold(0, STILL, &[]).wait(3.0);
    assert_near!(party.row(0).position().metric_distance(&Vec3::new(30.0, 0.0, 30.0)), 0.0, 0.5);
    assert_near!(party.row(0).view().yaw, 57.3, 0.1);
    assert!(party.gap(0) < 0.005 && party.row(1).position().x == 5.0);
}

#[test]
fn a_rig_pad_gives_a_guest_another_rig_on_every_screen() {
    let mut party = Party::prepared(json!({"players": [guest_at([5.0, 0.0, 0.0], 0.0)]}), |_| {});
    let mut pad = surefoot::level::RigPad::default();
    let rig = party.network.server().engine().resource_manager.request("data/prefabs/explorer.rgs");
    *pad.rig = Some(fyrox::core::futures::executor::block_on(rig).unwrap());
    add_sensor(party.network.server().scene(), [0.0, 1.0, 2.0], pad.clone());
    party.hold(0, AHEAD, &[]).wait(3.0).hold(0, STILL, &[]).wait(2.0);
    for client in [0, 1] {
        let seen = party.seen_by(client, 0);
        assert_eq!(party.graph(client)[seen].resource(), *pad.rig);
        assert_eq!(with_script::<PlayerController>(party.graph(client)).len(), 2);
    }
    assert!(party.gap(0) < 0.005 && party.row(0).position().z > 4.0);
}

#[test]
fn one_who_joins_late_finds_what_is_dead_met_and_moved() {
    let mut party = Party::level("range", 1, None);
    let goals = with_script::<Goal>(party.server());
    let target = goals.into_iter().find(|goal| party.server()[*goal].has_script::<Stats>()).unwrap();
    *party.server().try_get_script_of_mut::<Stats>(target).unwrap().health = 0.0;
    party.hold(0, RIGHT, &[]).wait(0.5).hold(0, STILL, &[]).tap(0, DropWeapon).wait(1.0);
    let late = party.network.join("Late").unwrap();
    party.until(|party| party.is_playing(late));
    party.wait(1.0);
    for client in [0, late] {
        let copy = party.copy_of(target, client);
        let graph = party.graph(client);
        let goal = graph.try_get_script_of::<Goal>(copy).unwrap();
        assert!(
            goal.is_met()
                && !graph[*goal.marker].is_enabled()
                && graph.find_by_name_from_root("Dropped weapon").is_some()
        );
    }
    let place = party.row(0).position();
    assert_near!(vector(&party.row(late)["others"][0]["position"]).metric_distance(&place), 0.0, 0.01);
    assert!(party.gap(late) < 0.005);
}

#[test]
fn the_arena_takes_in_guests_in_place_of_soldiers_and_all_see_the_same_scores() {
    let mut party = Party::level("arena", 2, None);
    let soldiers = with_script::<Soldier>(party.wait(3.0).server()).len();
    let late = party.network.join("Late").unwrap();
    party.until(|party| party.is_playing(late));
    assert_eq!(with_script::<Soldier>(party.wait(2.0).graph(late)).len(), soldiers - 1);

    let (killer, victim) = (party.network.character(0), party.network.character(late));
    let hook = add_hook(party.server(), Stage::Weapon, move |tick| tick.hurt(victim, Damage::new(1e4, killer)));
    party.tick().tick().tick().server().remove_node(hook);
    for client in 0..3 {
        let killer = party.wait(0.5).copy_of(killer, client);
        let scores = &Conductor::of(party.network.client(client).scene()).store().get::<Scores>().unwrap().0;
        assert_eq!((scores.len(), scores.iter().find(|it| it.character == killer).unwrap().kills), (soldiers + 2, 1));
    }
    party.until(|party| party.row(late)["health"] == 100.0);
    assert!(party.wait(0.6).gap(late) < 0.005);
}

#[test]
fn a_crowd_keeps_what_it_is_given_whichever_machine_has_put_its_models_away() {
    let zombies: Vec<_> = (0..70).map(|at| prefab_at("zombie", [0.0, 0.0, 60.0 + 2.0 * at as f32], 0.0)).collect();
    let keys = json!({
        "world": [block([0.0, -0.5, 130.0], [20.0, 1.0, 300.0])], "prefabs": zombies,
        "players": [guest_at([0.0, 0.0, 260.0], 180.0)],
    });
    let mut party = Party::in_game(new_simulation(), keys, Some("Host"), |_| {});
    party.wait(3.0);
    let resources = party.network.server().engine().resource_manager.clone();
    let make = |party: &mut Party, name: &str| {
        let prefab = block_on(resources.request::<Model>(format!("data/prefabs/{name}.rgs"))).unwrap();
        prefab.instantiate(party.network.server().scene())
    };
    let stands_in = |graph: &Graph, node| graph.try_get_script_of::<Impostor>(node).unwrap().is_standing_in();
    let give = |party: &mut Party, zombie, name| {
        let (gift, graph) = (make(party, name), party.server());
        let hand = graph.traverse_iter(zombie).find(|(_, it)| it.name().to_lowercase().contains("hand")).unwrap().0;
        graph.link_nodes(gift, hand);
        [gift, hand]
    };
    let near_host = with_script::<Zombie>(party.server())[0];
    let copy = party.copy_of(near_host, 0);
    assert!(stands_in(party.graph(0), copy) && !stands_in(party.server(), near_host));
    let [sword, _] = give(&mut party, near_host, "sword");
    assert!(party.wait(1.0).copy_of(sword, 0).is_some());
    // The second finds its poses made, and so could give up its model at once.
    for x in [2.0, 4.0] {
        let near_client = make(&mut party, "zombie");
        party.server()[near_client].local_transform_mut().set_position([x, 0.0, 200.0].into());
        let gifts = ["sword", "rifle"].map(|name| give(&mut party, near_client, name));
        party.until(|party| stands_in(party.server(), near_client));
        party.wait(1.0);
        for gift in gifts {
            let [gift, hand] = gift.map(|node| party.copy_of(node, 0));
            assert_eq!(party.graph(0)[gift].parent(), hand);
        }
    }
}
