//! What a designer places: pickups, hazards, checkpoints, platforms, spawners, usables and teleports.

use crate::{assert_near, harness::*};
use fyrox::{
    core::futures::executor::block_on,
    resource::model::Model,
    scene::{collider::ColliderShape, rigidbody::RigidBodyType},
};
use surefoot::{
    combat::Stats,
    enemy::Zombie,
    world::{KillVolume, MovingPlatform, Spawner, Teleport, Usable},
};

fn with_prefab(rig: &str, prefab: &str, set: Value) -> Play {
    Play::with(
        rig,
        60.0,
        json!({"set": set, "prefabs": [{"path": format!("data/prefabs/{prefab}.rgs"), "position": [0, 0, 3]}]}),
    )
}

fn teleport(change: impl FnOnce(&mut Teleport)) -> Teleport {
    let mut teleport = Teleport::default();
    change(&mut teleport);
    teleport
}

#[test]
fn pickups_give_what_is_lacking_and_come_back() {
    let mut play = with_prefab("shooter", "ammunition", json!({}));
    let before = number(&play.row()["gun"]["reserve"]);
    play.hold(AHEAD, &[]).until(|row| row.events("pickup").count() == 1);
    assert_eq!(number(&play.hold(STILL, &[]).put_at([0.0, 0.0, 3.0]).after(14.0)["gun"]["reserve"]), before + 90.0);
    assert_eq!(number(&play.after(2.0)["gun"]["reserve"]), before + 180.0);

    for (health, after, taken) in [(20.0, 70.0, 1), (80.0, 100.0, 1), (100.0, 100.0, 0)] {
        let rows = with_prefab("shooter", "health", json!({"Stats.health": health})).hold(AHEAD, &[]).run(1.0);
        assert_eq!((number(&rows[59]["health"]), count(&rows, "pickup")), (after, taken));
    }
    let mut play = with_prefab("adventurer", "battery", json!({"PlayerMovement.jetpack.battery": 0.0}));
    assert_eq!(play.hold(AHEAD, &[]).after(1.0)["battery"], 1.0);
}

#[test]
fn the_light_works_and_is_hinted_at_only_once_the_headlight_is_owned() {
    let mut play = with_prefab("adventurer", "headlight", json!({}));
    play.tap(STILL, Light);
    assert!(!play.shows("Headlight") && !play.texts("HintMeanings")[0].contains("Headlight"));
    play.hold(AHEAD, &[]).after(1.0);
    assert!(play.texts("HintMeanings")[0].contains("Headlight"));
    play.tap(STILL, Light);
    assert!(play.shows("Headlight"));
    assert_eq!(play.texts("NoticeText"), ["Headlight"]);
}

#[test]
fn a_kill_volume_takes_all_health_once_and_a_roll_passes_only_a_dodgeable_one() {
    for (rate, dodgeable, rolls) in
        RATES.into_iter().flat_map(|rate| [(rate, true, true), (rate, true, false), (rate, false, true)])
    {
        let mut play =
            Play::prepared("explorer", rate, json!({"set": {"PlayerMovement.roll.enabled": true}}), |scene, _| {
                let mut volume = KillVolume::default();
                *volume.dodgeable = dodgeable;
                add_sensor(scene, [0.0, 1.0, 1.0], volume);
            });
        let deaths = count(&play.hold(AHEAD, if rolls { &[Roll] } else { &[] }).run(1.5), "death");
        assert_eq!(deaths, usize::from(!(dodgeable && rolls)), "{rate} {dodgeable} {rolls}");
        let rows = play.hold(STILL, &[]).run(4.0);
        assert!(count(&rows, "death") == 0 && rows.last().unwrap()["health"] == 100.0);
    }
}

#[test]
fn a_checkpoint_says_so_and_is_where_the_player_comes_back() {
    let mut play = with_prefab("shooter", "checkpoint", json!({}));
    play.hold(AHEAD, &[]).after(1.5);
    assert_eq!(play.texts("NoticeText"), ["Checkpoint"]);
    play.tap(STILL, DebugKill);
    assert_near!(play.after(3.2).position().z, 3.0, 0.01);
}

#[test]
fn a_notices_words_fade_with_their_panel() {
    let mut play = Play::new("explorer", 60.0);
    let hook = play.each_tick(Stage::World, |tick| tick.show_notice("Hello"));
    play.tick();
    play.graph().remove_node(hook);
    for (seconds, opacity) in [(1.0, 1.0), (1.25, 0.5), (0.5, 0.0)] {
        play.after(seconds);
        let drawn = play.widgets("NoticeText")[0].render_data_set.borrow();
        assert_near!(drawn.draw_result.command_buffer.last().unwrap().opacity, opacity, 0.05);
    }
}

#[test]
fn a_platform_keeps_its_timetable_and_carries_the_player() {
    for rate in RATES {
        let mut play = Play::prepared("shooter", rate, json!({"world": []}), |scene, _| {
            let shape = ColliderShape::cuboid(2.0, 0.2, 2.0);
            let (body, _) = add_body(&mut scene.graph, RigidBodyType::KinematicPositionBased, [0.0, -0.2, 0.0], shape);
            let mut platform = MovingPlatform::default();
            platform.stops.push(Default::default());
            platform.stops[0].offset = Vec3::new(3.0, 4.0, 0.0);
            scene.graph[body].add_script(platform);
        });
        // It waits 1.5 s at each end, and takes 2.5 s for 5 m.
        for (seconds, place) in [(1.4, Vec3::zeros()), (3.0, Vec3::new(3.0, 4.0, 0.0)), (4.0, Vec3::zeros())] {
            let rows = play.run(seconds);
            assert!(rows.iter().all(|row| row.is("grounded")));
            assert_near!(rows.last().unwrap().position().metric_distance(&place), 0.0, 0.03, "at {rate}");
        }
    }
}

#[test]
fn a_spawner_sends_growing_waves_and_holds_back_past_its_limit() {
    let mut play = Play::with(
        "shooter",
        60.0,
        json!({"set": {"Stats.health": 1e6}, "world": [block([0.0, -0.5, 0.0], [30.0, 1.0, 30.0])]}),
    );
    let mut spawner = Spawner::default();
    *spawner.prefab =
        block_on(play.simulation().engine().resource_manager.request::<Model>("data/prefabs/zombie.rgs")).ok();
    (*spawner.waves, *spawner.count, *spawner.growth, *spawner.most_alive) = (2, 2, 3, 4);
    let node = add_sensor(play.simulation().scene(), [0.0, 0.0, 9.0], spawner);
    let mut slain = Vec::new();
    for _ in 0..4 {
        play.after(10.0);
        let zombies = play.graph().linear_iter_mut().filter(|node| node.has_script::<Zombie>());
        let healths = zombies.map(|zombie| std::mem::take(&mut *zombie.try_get_script_mut::<Stats>().unwrap().health));
        slain.push(healths.filter(|health| *health > 0.0).count());
    }
    assert_eq!(slain, [2, 4, 1, 0]);
    assert!(play.graph().try_get_script_of::<Spawner>(node).unwrap().is_finished());
}

#[test]
fn interact_uses_the_nearest_thing_in_front_and_in_sight() {
    for (yaw, walled, used) in
        [(0.0, false, Some("Near")), (180.0, false, Some("Behind")), (90.0, false, None), (0.0, true, None)]
    {
        let world = if walled { vec![floor(), wall(0.4)] } else { vec![floor()] };
        let mut play = Play::prepared("first_person", 60.0, json!({"world": world}), |scene, _| {
            for (name, z) in [("Far", 2.2), ("Near", 1.8), ("Behind", -1.0)] {
                let mut usable = Usable::default();
                *usable.prompt = name.to_owned();
                let node = add_sensor(scene, [0.0, 1.0, z], usable);
                scene.graph[node].set_name(name);
            }
        });
        play.look(yaw, 0.0).after(0.1);
        assert_eq!(play.texts("Prompt"), [used.map_or(String::new(), |name| format!("[F]  {name}"))]);
        let row = play.tap(STILL, Interact);
        assert_eq!(row.events("interact").map(|event| event["target"].as_str()).next().flatten(), used);
    }
}

#[test]
fn a_teleport_fades_locks_and_arrives_facing_its_target() {
    for rate in RATES {
        let mut play = Play::prepared("shooter", rate, json!({}), |scene, _| {
            let target = add_sensor(scene, [50.0, 0.0, 0.0], Usable::default());
            scene.graph[target].local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(0.0, 1.0, 0.0));
            add_sensor(scene, [0.0, 1.0, 2.0], teleport(|it| *it.target = target));
        });
        play.hold(AHEAD, &[]).until(|row| row.events("trigger_enter").count() > 0);
        play.after(0.1);
        let rows = play.hold(AHEAD, &[Fire]).run(0.35);
        assert!(play.widgets("Fade")[0].opacity().unwrap() > 0.8);
        let rows = [rows, play.run(0.3)].concat();
        let last = rows.last().unwrap();
        assert_eq!((count(&rows, "teleport"), count(&rows, "shot")), (1, 0));
        assert_near!(last.position().metric_distance(&Vec3::new(50.0, 0.0, 0.0)), 0.0, 0.05);
        assert_near!(last.view().yaw, 1f32.to_degrees(), 0.1);
        assert!(count(&play.run(0.5), "shot") > 0 && !play.widgets("Fade")[0].visibility());
    }
}

#[test]
fn a_teleport_that_leads_nowhere_leaves_the_player_free_with_a_message() {
    let cases = [
        ("data/scenes/lost.rgs", "", "no such file"),
        ("Cargo.toml", "", "no scene"),
        ("data/scenes/cave.rgs", "Attic", "Attic"),
        ("", "", "leads nowhere"),
    ];
    for (scene, arrival, cause) in cases {
        let mut play = Play::prepared("shooter", 60.0, json!({}), |level, _| {
            add_sensor(
                level,
                [0.0, 1.0, 0.0],
                teleport(|it| (*it.scene, *it.arrival) = (scene.to_owned(), arrival.to_owned())),
            );
        });
        assert!(play.after(1.0).position().norm() < 0.02);
        let faults = play.take_faults();
        assert!(faults.len() == 1 && faults[0].contains("\"Sensor\"") && faults[0].contains(cause), "{faults:?}");
        assert!(play.texts("NoticeText")[0].contains(scene));
        assert!(play.hold(AHEAD, &[]).after(1.0).position().z > 4.0);
    }
}
