//! A game that is saved and loaded goes on like one that was not.

use crate::{assert_near, harness::*};
use example::coin::Purse;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use std::fs;
use surefoot::{
    combat::{Gun, HitBox, Stats},
    save::Save,
};
use surefoot_executor::{Scenario, Simulation};

const FOLLOWED: usize = 300;

pub fn recording(name: &str) -> Value {
    serde_json::from_slice(&fs::read(root().join(format!("data/scenarios/{name}.json"))).unwrap()).unwrap()
}

/// A tick's row, the place and health of everything that has `Stats`, and where all hit boxes are.
#[derive(Debug)]
struct Moment(Row, Vec<(Vec3, f32)>, Vec<Vec3>);

fn step(simulation: &mut Simulation) -> Moment {
    simulation.step().unwrap();
    let (row, hit_boxes) = (Row(simulation.row()), hit_boxes(simulation.scene()));
    let stats = |node: &Node| Some((**node.local_transform().position(), *node.try_get_script::<Stats>()?.health));
    Moment(row, simulation.scene().graph.linear_iter().filter_map(stats).collect(), hit_boxes)
}

/// Where shots would find them now.
pub fn hit_boxes(scene: &mut Scene) -> Vec<Vec3> {
    let owners: Vec<_> = scene.graph.pair_iter().filter(|(_, it)| it.has_script::<Stats>()).map(|it| it.0).collect();
    owners.into_iter().flat_map(|owner| HitBox::balls_of(scene, owner)).map(|ball| ball.centre).collect()
}

fn assert_alike(loaded: &Moment, unbroken: &Moment, context: &str) {
    let rows = |Moment(row, ..): &Moment| row.players();
    assert_eq!(rows(loaded).len(), rows(unbroken).len(), "{context}");
    for (loaded, unbroken) in rows(loaded).iter().zip(rows(unbroken)) {
        for key in ["t", "health", "gun", "mode", "crouched", "battery"] {
            assert_eq!(loaded[key], unbroken[key], "{key} at {}, {context}", unbroken["t"]);
        }
        assert_near!(
            loaded.position().metric_distance(&unbroken.position()),
            0.0,
            0.01,
            "at {}, {context}",
            unbroken["t"]
        );
    }
    let gap = |place: &Vec3| loaded.2.iter().map(|other| other.metric_distance(place)).fold(f32::MAX, f32::min);
    let worst = unbroken.2.iter().map(gap).fold(0.0, f32::max);
    assert_near!(worst, 0.0, 0.01, "hit boxes at {}, {context}", unbroken.0["t"]);
    assert_eq!(loaded.1.len(), unbroken.1.len(), "{context}");
    for (place, health) in &unbroken.1 {
        // Barrels are the engine's to move, and it keeps no contacts from before a save.
        let is_same = |other: &(Vec3, f32)| {
            other.1 == *health && other.0.metric_distance(place) < if *health == 20.0 { 0.1 } else { 0.01 }
        };
        assert!(
            loaded.1.iter().any(is_same),
            "{place:?} with {health} at {}, {context}: {:?}",
            unbroken.0["t"],
            loaded.1
        );
    }
}

/// Saves at some random ticks, and the first time that each of `moments` holds. Returns the largest save's bytes.
fn goes_on_alike(scenario: &Value, moments: &[&dyn Fn(&Row) -> bool]) -> usize {
    let scenario: Scenario = scenario.to_string().parse().unwrap();
    let (mut simulation, ticks) = (new_simulation(), scenario.ticks() as usize);
    let mut random = ChaCha8Rng::seed_from_u64(std::env::var("SUREFOOT_SEED").map_or(16, |seed| seed.parse().unwrap()));
    let chosen: Vec<_> = (0..4).map(|_| random.gen_range(0..ticks)).collect();
    let (mut moments, mut saves, mut unbroken) = (moments.to_vec(), Vec::new(), Vec::new());
    simulation.load(&scenario).unwrap();
    for tick in 0..ticks + FOLLOWED {
        unbroken.push(step(&mut simulation));
        let count = moments.len();
        moments.retain(|holds| !holds(&unbroken[tick].0));
        if moments.len() < count || chosen.contains(&tick) {
            saves.push((tick, simulation.save().unwrap().to_bytes()));
        }
    }
    assert!(moments.is_empty(), "{} of the moments never came", moments.len());
    let mut simulation = new_simulation();
    for (tick, bytes) in &saves {
        simulation.resume(&scenario, Save::from_bytes(bytes).unwrap()).unwrap();
        for expected in unbroken[tick + 1..].iter().take(FOLLOWED) {
            assert_alike(&step(&mut simulation), expected, &format!("saved after tick {tick}"));
        }
        assert_eq!(Conductor::of(simulation.scene()).faults(), [""; 0]);
    }
    saves.iter().map(|(_, bytes)| bytes.len()).max().unwrap()
}

fn is_in(mode: &str) -> impl Fn(&Row) -> bool + '_ {
    move |row| row.mode() == mode
}

#[test]
fn the_playground_goes_on_from_a_lift_and_a_ferry() {
    let rides = |axis: usize| {
        move |row: &Row| {
            row.is("grounded")
                && row.position().y > 2.0
                && row.velocity()[axis].abs() > 1.0
                && row.velocity().z.abs() < 0.01
        }
    };
    goes_on_alike(&recording("playground"), &[&rides(1), &rides(0)]);
}

#[test]
fn the_range_goes_on() {
    goes_on_alike(&recording("range"), &[&|row| row.events("shot").count() > 0]);
}

#[test]
fn the_holdout_goes_on_from_mid_reload_and_its_save_is_small() {
    let is_shot_at = |row: &Row| row.events("shot").any(|shot| shot["character"] == "Soldier");
    let is_late = |row: &Row| row.events("death").count() > 0 && number(&row["t"]) > 90.0;
    assert!(
        goes_on_alike(&recording("holdout"), &[&|row| row["gun"]["reloading"] == true, &is_shot_at, &is_late])
            < 1_000_000
    );
}

#[test]
fn two_players_go_on() {
    goes_on_alike(&with(recording("holdout_2"), "seconds", 40), &[]);
}

#[test]
fn the_valley_goes_on_from_flight_and_from_its_cave() {
    let is_in_cave =
        |row: &Row| row.events("checkpoint").count() > 0 && (row.position().xz() - Vec2::new(14.0, -8.0)).norm() < 5.0;
    goes_on_alike(
        &recording("valley"),
        &[&|row| row.is("flying"), &|row| row.events("swing").count() > 0, &is_in_cave],
    );
}

#[test]
fn the_run_goes_on_from_a_jump_a_slide_under_a_roof_and_a_roll() {
    let is_under_a_roof = |row: &Row| row.mode() == "slide" && -row.position().x > 67.0;
    goes_on_alike(
        &recording("run"),
        &[&|row| row.velocity().y > 5.0, &is_under_a_roof, &is_in("roll"), &is_in("ladder")],
    );
}

#[test]
fn the_ruins_go_on_from_every_mode() {
    let is_upside_down = |row: &Row| vector(&row["up"]).y < -0.5;
    goes_on_alike(
        &recording("ruins"),
        &[&is_in("swim"), &is_in("mantle"), &is_in("ladder"), &is_in("hang"), &is_upside_down],
    );
}

#[test]
fn a_staged_scene_goes_on_with_rockets_in_the_air_a_dropped_gun_and_a_moving_floor() {
    let at = |at: f32, buttons: &[&str]| json!({"at": at, "buttons": buttons});
    let scenario = json!({
        "version": 1, "seconds": 4, "rig": "first_person", "set": {"Stats.health": 500, "PlayerMovement.walk_speed": 3},
        "weapons": ["data/prefabs/rocket_launcher.rgs", "data/prefabs/grenade.rgs", "data/prefabs/rifle.rgs"],
        "world": [floor(), wall(30.0), with(with(block([0.0, 0.1, 0.0], [6.0, 0.2, 6.0]), "spin", 10), "velocity", vec![0.2, 0.0, 0.0])],
        "spawn": {"position": [0, 0.2, 0]},
        "prefabs": [prefab_at("soldier", [0.0, 0.0, 28.0], 180.0), prefab_at("zombie", [9.0, 0.0, 9.0], 0.0)],
        "input": [at(0.2, &["fire"]), at(0.4, &["drop_weapon"]), at(0.8, &["fire"]), at(1.0, &["slot3"]), at(1.2, &["fire", "crouch"])],
    });
    let after = |seconds: f32| move |row: &Row| number(&row["t"]) > seconds;
    goes_on_alike(&scenario, &[&after(0.0), &after(0.3), &after(0.5), &after(1.1), &after(1.5)]);
}

#[test]
fn a_crowd_is_saved_whole_while_most_of_it_has_no_bones() {
    let zombies: Vec<_> = (0..70)
        .map(|index| prefab_at("zombie", [(index % 10) as f32 - 5.0, 0.0, 10.0 + (index / 10) as f32], 0.0))
        .collect();
    goes_on_alike(
        &json!({"version": 1, "seconds": 4, "rig": "shooter", "world": [floor()], "prefabs": zombies, "set": {"Stats.health": 1e6}}),
        &[],
    );
}

pub fn reload(play: &mut Play, scenario: &Value) {
    let save = play.simulation().save().unwrap();
    play.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
    play.tick();
}

#[test]
fn a_games_own_scripts_and_state_are_kept_through_two_saves() {
    std::env::set_current_dir(root()).unwrap();
    let scenario = json!({"version": 1, "seconds": 0, "scene": "game/example/level.rgs"});
    let mut play = Play::in_game(example::game().simulation(example::add_plugin).unwrap(), &scenario);
    play.after(0.2);
    play.put_at([0.0, 4.0, -10.0]).after(0.2);
    // The purse is not asked for between the two.
    (0..2).for_each(|_| reload(&mut play, &scenario));
    assert_eq!(play.conductor().store().get().map(|purse: &Purse| purse.0), Some(1));
    assert_eq!(play.graph().linear_iter().filter(|node| node.name() == "Coin").count(), 1);
}

#[test]
fn a_handle_to_a_node_that_is_gone_never_comes_to_mean_another() {
    let mut play = Play::new("shooter", 60.0);
    let add = |play: &mut Play| PivotBuilder::new(BaseBuilder::new()).build(play.graph());
    let gone: Vec<_> = (0..9).map(|_| add(&mut play)).collect();
    gone.iter().for_each(|node| play.graph().remove_node(*node));
    reload(&mut play, &json!({"version": 1, "seconds": 0, "rig": "shooter"}));
    for _ in 0..5 {
        let new: Vec<_> = (0..40).map(|_| add(&mut play)).collect();
        assert!(new.iter().all(|node| !gone.contains(node)));
        for node in new {
            play.graph().remove_node(node);
        }
    }
}

#[test]
fn a_scene_that_is_left_is_as_it_was_on_return_also_through_a_save() {
    is_as_it_was_on_return("data/scenes/valley.rgs".as_ref());
}

#[test]
fn a_scene_that_was_opened_by_its_whole_path_is_as_it_was_on_return() {
    is_as_it_was_on_return(&root().join("data/scenes/../scenes/valley.rgs"));
}

fn is_as_it_was_on_return(valley: &std::path::Path) {
    let scenario = json!({"version": 1, "seconds": 0, "scene": valley, "rig": "shooter"});
    let mut play = Play::in_game(new_simulation(), &scenario);
    let zombies = |play: &mut Play| {
        play.graph()
            .pair_iter()
            .filter(|(_, node)| node.has_script::<surefoot::enemy::Zombie>())
            .map(|it| it.0)
            .collect::<Vec<_>>()
    };
    let take_teleport = |play: &mut Play| {
        let leads_out =
            |node: &&Node| node.try_get_script().is_some_and(|it: &surefoot::world::Teleport| !it.scene.is_empty());
        let place = play.graph().linear_iter().find(leads_out).unwrap().global_position();
        play.put_at(place - Vec3::y() * 1.5).after(1.5);
    };
    play.after(0.2);
    let all = zombies(&mut play);
    play.graph().remove_node(all[0]);
    *play.of::<Stats>(all[1]).health = 7.0;
    *first::<Gun>(play.graph()).magazine = 11;
    take_teleport(&mut play);
    assert!(play.find("The crystal").is_some());
    reload(&mut play, &scenario);
    take_teleport(&mut play);
    assert!(play.find("The crystal").is_none());
    assert_eq!((zombies(&mut play).len(), *play.of::<Stats>(all[1]).health), (all.len() - 1, 7.0));
    assert_eq!(play.row()["gun"]["magazine"], 11);
    assert_eq!(play.graph().linear_iter().filter(|node| node.has_script::<PlayerController>()).count(), 1);

    play.conductor().load_scene("data/scenes/cave.rgs");
    play.after(1.0);
    take_teleport(&mut play);
    assert_eq!(zombies(&mut play).len(), all.len(), "a level that is chosen starts a new game");
}
