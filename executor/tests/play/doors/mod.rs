//! A maker's script gets what the kit's own use.

mod declared_state;
mod spikes;

use crate::{assert_near, harness::*};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
    scene::{collider::ColliderShape, rigidbody::RigidBodyType},
};
use spikes::Spikes;
use surefoot::{
    character::LevelOfDetail,
    combat::{is_alive, Damage, Stats},
    tools::draw_gizmos,
};
use surefoot_executor::{Game, Simulation};

#[derive(Visit, Reflect, Debug, Clone)]
struct Maker(
    #[visit(skip)]
    #[reflect(hidden)]
    fn(&PluginRegistrationContext),
);

impl Plugin for Maker {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.0(&context);
        Ok(())
    }
}

fn game_with(register: fn(&PluginRegistrationContext)) -> Simulation {
    std::env::set_current_dir(root()).unwrap();
    let simulation = Game::new("Maker").simulation(|engine| {
        engine.add_plugin(Maker(register));
        Ok(())
    });
    simulation.unwrap()
}

fn scenario() -> Value {
    json!({"version": 1, "seconds": 0, "rig": "explorer", "world": [floor()]})
}

/// The player stands at the origin, and the spikes' sensor is 0.2 m deep at `z`.
fn with_spikes(z: f32, damage: f32) -> (Play, Handle<Node>) {
    let (mut play, mut spikes) = (Play::in_game(game_with(spikes::register), &scenario()), Spikes::default());
    *spikes.damage = damage;
    let node = add_sensor(play.simulation().scene(), [0.0, 1.0, z], spikes);
    (play, node)
}

#[test]
fn the_manual_shows_this_script_whole() {
    let manual = std::fs::read_to_string(root().join("docs/scripting.md")).unwrap();
    assert!(manual.contains(include_str!("spikes.rs")));
}

#[test]
fn a_trigger_holds_characters_and_dynamic_bodies_and_its_cooldown_outlives_a_save() {
    let (mut play, spikes) = with_spikes(9.0, 10.0);
    let crates = [0.0, 3.0].map(|z| {
        let shape = ColliderShape::cuboid(0.2, 0.2, 0.2);
        let (body, _) = add_body(play.graph(), RigidBodyType::Dynamic, [0.8, 0.2, z], shape);
        play.graph()[body].add_script(Stats::default());
        body
    });
    play.after(0.2);
    play.graph()[spikes].local_transform_mut().set_position(Vec3::y());
    assert_eq!(play.after(1.5)["health"], 80.0);
    assert_eq!(crates.map(|body| *play.of::<Stats>(body).health), [80.0, 100.0]);

    let save = play.simulation().save().unwrap();
    let unbroken = play.until(|row| row["health"] == 70.0);
    play.simulation().resume(&scenario().to_string().parse().unwrap(), save).unwrap();
    assert_eq!(play.until(|row| row["health"] == 70.0), unbroken);
}

#[test]
fn its_numbers_are_held_to_their_ranges_at_the_start_and_in_play() {
    let (mut play, node) = with_spikes(9.0, -5.0);
    play.tick();
    assert_eq!(*play.of::<Spikes>(node).damage, 1.0);
    let faults = play.take_faults();
    assert!(faults.len() == 1 && faults[0].contains("\"Sensor\", Spikes.damage: -5 is out of range"), "{faults:?}");
    *play.of::<Spikes>(node).damage = 1e9;
    play.after(1.0);
    assert_eq!(*play.of::<Spikes>(node).damage, 1000.0);
    play.take_faults();
}

#[test]
fn it_has_a_check_rule_and_a_gizmo() {
    let (mut play, node) = with_spikes(9.0, 5.0);
    assert_eq!(play.check(node), [""; 0]);
    let resources = play.assets().resources;
    draw_gizmos(play.simulation().scene(), node, &resources);
    let lines = &play.simulation().scene().drawing_context.lines;
    assert!(lines.len() == 12 && lines.iter().all(|line| (line.begin.z - 9.0).abs() < 0.11));

    let sensor = play.graph()[node].children()[0];
    play.graph().remove_node(sensor);
    *play.of::<Spikes>(node).damage = 0.0;
    let found = play.check(node);
    assert!(found[0].contains("Spikes: nothing sets it off") && found[1].contains("Spikes.damage: 0"), "{found:?}");
}

#[test]
fn a_character_with_no_stats_can_be_marked_dead_and_alive_again() {
    let keys = json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, 4.0], 180.0)]});
    let mut play = Play::with("shooter", 60.0, keys);
    let player = play.player();
    play.script::<PlayerMovement>().set_dead(true);
    let rows = play.hold(AHEAD, &[Fire, Jump]).run(4.0);
    assert!(!is_alive(play.graph(), player) && rows[100]["animation"]["state"].as_str().unwrap().starts_with("death"));
    assert_eq!(count(&rows, "shot") + count(&rows, "jump") + count(&rows, "damage") + count(&rows, "swing"), 0);
    assert_near!(rows.last().unwrap().position().norm(), 0.0, 0.01);
    play.script::<PlayerMovement>().set_dead(false);
    assert!(count(&play.hold(STILL, &[Fire]).run(1.0), "shot") > 0 && is_alive(play.graph(), player));
}

#[test]
fn a_roll_dodges_for_as_long_as_it_says_that_it_does() {
    let mut play = Play::with("explorer", 60.0, json!({"set": {"PlayerMovement.roll.enabled": true}}));
    play.each_tick(Stage::World, |tick| tick.hurt(tick.player(), Damage::new(0.1, Handle::NONE)));
    play.tap(AHEAD, Roll);
    let mut dodged = 0;
    for _ in 0..60 {
        let is_hurt = play.tick().events("damage").count() > 0;
        assert_eq!(play.script::<PlayerMovement>().is_dodging(), !is_hurt);
        dodged += usize::from(!is_hurt);
    }
    assert_near!(dodged as f32 * play.dt, *play.movement().roll.safe_time, 2.1 * play.dt);
}

#[test]
fn a_shield_changes_damage_before_it_lands() {
    let keys = json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, 2.0], 180.0)]});
    let mut play = Play::with("explorer", 60.0, keys);
    play.each_tick(Stage::Outbox, |tick| {
        for hit in tick.pending_damage() {
            hit.damage.amount /= 2.0;
        }
    });
    play.until(|row| row.events("damage").count() > 0);
    assert_eq!(play.row()["health"], 95.0);
}

#[test]
fn any_node_has_a_level_of_detail() {
    let (mut play, notes) = (Play::new("first_person", 60.0), Notes::default());
    for z in [5.0, 200.0, -30.0] {
        let own = notes.share();
        let hook = play.each_tick(Stage::World, move |tick| own.add(LevelOfDetail::of(tick)));
        play.graph()[hook].local_transform_mut().set_position(Vec3::new(0.0, 1.6, z));
    }
    play.tick();
    let details = notes.take();
    assert_eq!(details.iter().map(|it| it.is_seen).collect::<Vec<_>>(), [true, true, false]);
    assert_near!(details[2].distance, 30.0, 0.1);
    assert_eq!([details[0].remoteness(10.0), details[1].remoteness(10.0)], [0.0, 1.0]);
}

#[test]
fn a_nodes_random_numbers_follow_the_seed_whoever_else_draws() {
    let draws = |seed: u64, rivals_draws: usize| {
        let (mut play, notes) = (Play::with("explorer", 60.0, json!({"seed": seed})), Notes::default());
        play.each_tick(Stage::World, move |tick| (0..rivals_draws).for_each(|_| _ = tick.random()));
        let own = notes.share();
        play.each_tick(Stage::World, move |tick| (0..50).for_each(|_| own.add(tick.random())));
        play.after(1.0);
        notes.take()
    };
    let alone = draws(1, 0);
    assert!(alone == draws(1, 7) && alone != draws(2, 0));
    for tenth in 0..10 {
        let share = alone.iter().filter(|it| (**it * 10.0) as usize == tenth).count() as f32 / alone.len() as f32;
        assert_near!(share, 0.1, 0.02);
    }
}

#[test]
fn a_hitch_is_played_as_counted_ticks_of_the_usual_length() {
    let (mut play, notes) = (Play::new("explorer", 60.0), Notes::default());
    let (own, first, dt) = (notes.share(), play.conductor().ticks_played() + 1, play.dt);
    play.each_tick(Stage::World, move |tick| own.add((tick.number(), tick.dt)));
    for seconds in [dt, 0.21, dt, 0.04, dt, 0.25, dt] {
        play.simulation().update(seconds).unwrap();
    }
    assert_eq!(notes.take(), (first..first + 34).map(|number| (number, dt)).collect::<Vec<_>>());
}
