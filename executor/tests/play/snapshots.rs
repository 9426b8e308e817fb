//! Putting a character back in time and replaying its intents, as online play must.

use crate::{harness::*, random_worlds::yard};
use fyrox::scene::{
    base::BaseBuilder,
    collider::ColliderShape,
    pivot::PivotBuilder,
    rigidbody::{RigidBody, RigidBodyType},
};
use std::collections::{BTreeSet, VecDeque};
use surefoot::{
    character::Intent,
    combat::{Gun, Stats},
    save::Snapshot,
    state::Id,
    world::{MovingPlatform, PlatformStop},
};

const REWOUND: usize = 10;

/// Has the first player put ten ticks back, through bytes, and replayed in every tick. It must end as it was.
fn rewind_each_tick(graph: &mut Graph) {
    rewind_and(graph, |played, replayed, tick| {
        assert_eq!(played.first_difference(replayed, &tick.scene.graph, 0.0), None, "in tick {}", tick.number());
    });
}

fn rewind_and(graph: &mut Graph, compare: fn(&Snapshot, &Snapshot, &Tick)) {
    let mut history = VecDeque::<(Intent, Vec<u8>)>::new();
    add_hook(graph, Stage::Rules, move |tick| {
        let player = tick.players().next().unwrap();
        let intent = tick.scene.graph.try_get_script_of::<PlayerMovement>(player).unwrap().requested_intent();
        let played = Snapshot::of(&tick.scene.graph, player).unwrap();
        history.push_back((intent, played.to_bytes()));
        if history.len() > REWOUND {
            Snapshot::from_bytes(&history.pop_front().unwrap().1).unwrap().restore(&mut tick.scene.graph);
            history.iter().for_each(|(intent, _)| tick.replay(player, *intent));
            let replayed = Snapshot::of(&tick.scene.graph, player).unwrap();
            compare(&played, &replayed, tick);
        }
    });
}

#[test]
fn ten_ticks_back_and_replayed_in_every_tick_ends_bit_for_bit_alike_in_every_mode() {
    let mut seen = BTreeSet::new();
    for seed in 0..14 {
        let [plain, rewound] = [false, true].map(|rewinds| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let set = json!({
                "PlayerMovement.slide.enabled": true, "PlayerMovement.slide.min_speed": 2, "PlayerMovement.roll.enabled": true,
                "PlayerMovement.jetpack.enabled": seed % 3 == 0,
            });
            let weapons = ["data/prefabs/rifle.rgs", "data/prefabs/sword.rgs"];
            let keys = json!({"world": yard(&mut random), "set": set, "weapons": weapons, "presentation": false});
            let mut play = Play::prepared("climber", 60.0, keys, |scene, _| {
                if rewinds {
                    rewind_each_tick(&mut scene.graph);
                }
            });
            let burst = |_| {
                let held: Vec<_> = [Jump, Jump, Run, Run, Crouch, Roll, Fire, Aim, Reload, NextWeapon].into_iter().filter(|_| random.gen_bool(0.2)).collect();
                if random.gen_bool(0.25) {
                    play.look(random.gen_range(-180.0..180.0), 0.0);
                }
                play.hold(AHEAD, &held).run(random.gen_range(0.1..0.5))
            };
            (0..80).flat_map(burst).collect::<Vec<_>>()
        });
        plain.iter().zip(&rewound).for_each(|(plain, rewound)| assert_eq!(plain, rewound, "seed {seed}"));
        seen.extend(plain.iter().map(|row| row.mode().to_owned()));
    }
    for mode in ["walk", "fall", "slide", "roll", "fly", "mantle", "hang", "ladder", "swim", "wall_jump"] {
        assert!(seen.contains(mode), "{mode} is not among {seen:?}");
    }
}

/// A deck 8 m wide at the origin, that goes to a stop and back and turns. A crate lies on it, ahead of the player.
fn add_deck(graph: &mut Graph, stop: [f32; 3], spin: f32) -> [Handle<Node>; 2] {
    let (deck, _) =
        add_body(graph, RigidBodyType::KinematicPositionBased, [0.0, 0.25, 0.0], ColliderShape::cuboid(6.0, 0.25, 6.0));
    let (mut platform, mut goal) = (MovingPlatform::default(), PlatformStop::default());
    goal.offset = stop.into();
    (*platform.stops, *platform.wait_time, *platform.spin) = (vec![goal], 0.3, spin);
    graph[deck].add_script(platform);
    graph[deck].set_name("Deck");
    let (load, _) = add_body(graph, RigidBodyType::Dynamic, [0.0, 0.95, 1.2], ColliderShape::cuboid(0.45, 0.45, 0.45));
    graph[load.to_variant::<RigidBody>()].set_mass(20.0);
    graph[load].set_name("Crate");
    [deck, load]
}

#[test]
fn a_replay_is_right_on_a_moving_deck_beside_a_crate_and_another_player_and_pushes_nothing_again() {
    for (stop, spin) in [([0.0, 5.0, 0.0], 0.0), ([7.0, 0.0, 3.0], 0.0), ([2.0, 2.0, 0.0], 25.0)] {
        let [plain, rewound] = [false, true].map(|rewinds| {
            let other =
                json!({"spawn": {"position": [-0.9, 0.5, 0]}, "input": [{"at": 1, "move": [-0.2, 0.1]}, {"at": 2.5}]});
            let (keys, mut load) = (json!({"spawn": {"position": [0, 0.5, 0]}, "players": [other]}), Handle::NONE);
            let mut play = Play::prepared("shooter", 60.0, keys, |scene, _| {
                [_, load] = add_deck(&mut scene.graph, stop, spin);
                if rewinds {
                    rewind_each_tick(&mut scene.graph);
                }
            });
            let moves: [([f32; 2], &[Action]); 5] =
                [(STILL, &[]), ([0.0, 0.4], &[]), ([0.0, 0.3], &[Fire]), (STILL, &[Jump]), ([0.3, -0.5], &[Crouch])];
            let mut rows = Vec::new();
            for (stick, buttons) in moves {
                play.hold(stick, buttons);
                rows.extend((0..50).map(|_| (play.tick(), **play.graph()[load].local_transform().position())));
            }
            rows
        });
        assert!(plain.iter().any(|(row, _)| row.events("shot").count() > 0));
        let gap = |(row, load): &(Row, Vec3)| (load - row.position()).xz().norm();
        assert!(plain.iter().map(gap).any(|gap| gap < 0.85), "the crate was never pushed");
        plain.iter().zip(&rewound).for_each(|(plain, rewound)| assert_eq!(plain, rewound, "to {stop:?}"));
    }
}

#[test]
fn a_replay_runs_the_scripts_of_child_nodes_with_the_same_random_numbers_and_throws_their_outbox_away() {
    let (draws, deferred) = (Notes::default(), Notes::default());
    let (own_draws, own_deferred) = (draws.share(), deferred.share());
    let mut play = Play::prepared(
        "adventurer",
        60.0,
        json!({"set": {"PlayerController.owns_headlight": true}}),
        |scene, player| {
            let child = add_hook(&mut scene.graph, Stage::Weapon, move |tick| {
                own_draws.add((tick.number(), tick.random()));
                let (deferred, number) = (own_deferred.share(), tick.number());
                tick.defer(move |_| deferred.add(number));
            });
            scene.graph.link_nodes(child, player);
            rewind_each_tick(&mut scene.graph);
        },
    );
    play.after(0.3);
    play.tap(STILL, Light);
    play.after(0.3);
    let light = *play.script::<PlayerController>().headlight;
    assert!(play.graph()[light].visibility(), "the replays have switched the headlight again");
    let (draws, ticks) = (draws.take(), play.conductor().ticks_played());
    let of_tick = |number| draws.iter().filter(|it| it.0 == number).map(|it| it.1).collect::<Vec<_>>();
    assert_eq!(of_tick(20), vec![of_tick(20)[0]; REWOUND + 1]);
    assert_ne!(of_tick(20)[0], of_tick(21)[0]);
    assert_eq!(deferred.take(), (1..=ticks).collect::<Vec<_>>());
}

#[test]
fn a_replay_across_a_drop_keeps_the_next_weapon_in_hand_and_refunds_no_rounds() {
    let mut play = Play::prepared("shooter", 60.0, json!({}), |scene, _| rewind_and(&mut scene.graph, |_, _, _| {}));
    let rifle = play.node("Rifle");
    let fired = count(&play.hold(STILL, &[Fire]).run(0.5), "shot") as u32;
    play.tap(STILL, DropWeapon);
    assert!((0..20).all(|_| play.tick()["gun"]["magazine"] == 6));
    assert_eq!(*play.of::<Gun>(rifle).magazine, 30 - fired);
}

#[test]
fn a_replay_across_a_respawn_leaves_the_view_alone() {
    let mut play = Play::prepared("shooter", 60.0, json!({}), |scene, _| rewind_and(&mut scene.graph, |_, _, _| {}));
    *play.script::<Stats>().health = 0.0;
    play.until(|row| row["health"] == 100.0);
    play.tick();
    assert!(play.look(70.0, 0.0).run(0.3).iter().all(|row| row.view().yaw == 70.0));
}

#[test]
fn a_character_is_replayed_from_a_snapshot_of_the_whole_scene() {
    let (mut play, numbers) = (Play::new("explorer", 60.0), Notes::default());
    let (own, player, before) = (numbers.share(), play.player(), whole(&mut play));
    let child = play.each_tick(Stage::Weapon, move |tick| own.add(tick.number()));
    play.graph().link_nodes(child, player);
    play.after(0.2);
    let next = before.tick() + 1;
    play.each_tick(Stage::Rules, move |tick| {
        before.restore(&mut tick.scene.graph);
        tick.replay(player, Intent::default());
    });
    play.tick();
    assert_eq!(numbers.take().last(), Some(&next));
}

/// A rig on a lift with a crate and a zombie, made after `effects` nodes so that every handle depends on those.
fn ride(effects: usize) -> Play {
    use fyrox::resource::model::{Model, ModelResourceExtension};
    let keys = json!({"version": 1, "seconds": 0, "rig": "explorer", "world": [floor()], "presentation": effects == 0});
    let mut play = Play::in_game(new_simulation(), &keys);
    let (assets, old) = (play.assets(), play.player());
    play.graph().remove_node(old);
    play.tick();
    let scene = play.simulation().scene();
    for _ in 0..effects {
        let effect: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(&mut scene.graph).to_base();
        surefoot::save::leave_out_of_saves(&mut scene.graph[effect]);
    }
    add_deck(&mut scene.graph, [0.0, 4.0, 0.0], 0.0);
    for (name, place) in [("shooter", Vec3::y() * 0.5), ("zombie", Vec3::new(-0.4, 0.5, 5.5))] {
        let prefab = assets.resources.request::<Model>(format!("data/prefabs/{name}.rgs"));
        let node = fyrox::core::futures::executor::block_on(prefab).unwrap().instantiate(scene);
        surefoot::restore_inherited_settings(&mut scene.graph, node);
        scene.graph[node].local_transform_mut().set_position(place);
    }
    play.after(0.1);
    play
}

fn whole(play: &mut Play) -> Snapshot {
    let root = play.graph().get_root();
    Snapshot::of(play.graph(), root).unwrap()
}

#[test]
fn two_simulations_with_other_handles_stay_alike_on_bytes_alone() {
    let (mut first_game, mut second) = (ride(0), ride(777));
    let (player, twin) = (first_game.player(), second.player());
    assert!(player != twin && Id::of(first_game.graph(), player) == Id::of(second.graph(), twin));
    let mut rows = Vec::new();
    for tick in 0..300 {
        let (stick, buttons): (_, &[Action]) = if tick < 60 { ([0.0, 0.35], &[]) } else { ([0.05, 0.1], &[Fire]) };
        rows.push(first_game.hold(stick, buttons).tick());
        let apart = second.hold(stick, buttons).tick().position() - rows[tick].position();
        assert!(apart.norm() < 0.001, "{apart} in tick {tick}");
        let sent = Snapshot::from_bytes(&whole(&mut first_game).to_bytes()).unwrap();
        assert_eq!(sent.first_difference(&whole(&mut second), second.graph(), 0.05), None, "in tick {tick}");
        if tick % 40 == 30 {
            // The second goes astray, and the bytes put it right.
            second.script::<CharacterBody>().teleport(Vec3::new(3.0, 9.0, 0.0));
            *second.script::<Stats>().health = 5.0;
            *first::<Gun>(second.graph()).reserve = 0;
            assert!(sent.first_difference(&whole(&mut second), second.graph(), 0.05).is_some());
        }
        sent.restore(second.graph());
    }
    let (load, last) = (first_game.find("Crate").unwrap(), rows.last().unwrap());
    assert!(rows.iter().any(|row| row.position().y > 4.0) && load.z > 2.0, "{load} {last:?}");
    assert!(rows.iter().flat_map(|row| row.events("damage")).any(|it| it["target"] == "Zombie"));
}

#[test]
fn a_difference_is_named_by_its_node_script_and_value() {
    let mut play = Play::new("shooter", 60.0);
    let (player, before) = (play.player(), whole(&mut play));
    play.script::<PlayerMovement>().set_locked(true);
    let difference = before.first_difference(&whole(&mut play), play.graph(), 0.0).unwrap();
    assert_eq!(
        difference,
        format!("Node {:?}, PlayerMovement.memory.locked: false against true", play.graph()[player].name())
    );
}

#[test]
fn damaged_bytes_are_no_snapshot_or_a_harmless_one() {
    let mut play = Play::new("shooter", 60.0);
    let (player, mut random) = (play.player(), ChaCha8Rng::seed_from_u64(3));
    let good = Snapshot::of(play.graph(), player).unwrap();
    let bytes = good.to_bytes();
    assert!((0..bytes.len()).all(|length| Snapshot::from_bytes(&bytes[..length]).is_none()));
    for _ in 0..2000 {
        let mut bytes = bytes.clone();
        let at = random.gen_range(0..bytes.len());
        bytes[at] = random.gen();
        if let Some(snapshot) = Snapshot::from_bytes(&bytes) {
            snapshot.first_difference(&good, play.graph(), 0.0);
            snapshot.restore(play.graph());
        }
    }
    good.restore(play.graph());
    assert_eq!(Snapshot::of(play.graph(), player), Some(good));
}
