//! Putting a character back in time and replaying its intents, as online play must.

use crate::{harness::*, random_worlds::yard};
use fyrox::scene::{
    collider::ColliderShape,
    rigidbody::{RigidBody, RigidBodyType},
};
use std::collections::{BTreeSet, VecDeque};
use surefoot::{
    animation::{CharacterAnimator, Clip},
    character::Intent,
    combat::{Gun, Loadout, Stats},
    hud::ZoneMap,
    save::Snapshot,
    world::{MovingPlatform, PlatformStop, Zone},
};

const REWOUND: usize = 10;

/// Has the first player put ten ticks back, through bytes, and replayed in every tick. It must end as it was.
pub fn rewind_each_tick(graph: &mut Graph) {
    rewind_and(graph, |played, replayed, tick| {
        assert_eq!(played.first_difference(replayed, &tick.scene.graph, 0.0), None, "in tick {}", tick.number());
    });
}

pub fn rewind_and(graph: &mut Graph, compare: fn(&Snapshot, &Snapshot, &Tick)) {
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
pub fn add_deck(graph: &mut Graph, stop: [f32; 3], spin: f32) -> [Handle<Node>; 2] {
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
fn a_replay_plays_a_scripts_clip_alike() {
    let mut play = Play::prepared("shooter", 60.0, json!({}), |scene, player| {
        let child = add_hook(&mut scene.graph, Stage::Weapon, move |tick| {
            if tick.number() % 25 == 0 {
                let animator = tick.scene.graph.try_get_script_of_mut::<CharacterAnimator>(player).unwrap();
                animator.play(Clip::new("wave"));
            }
        });
        scene.graph.link_nodes(child, player);
        rewind_each_tick(&mut scene.graph);
    });
    play.hold(AHEAD, &[]).after(1.5);
    assert!(play.script::<CharacterAnimator>().is_playing("wave"));
}

#[test]
fn a_replay_gives_and_takes_no_weapon_again() {
    let mut play = Play::prepared("shooter", 60.0, json!({}), |scene, _| rewind_and(&mut scene.graph, |_, _, _| {}));
    let (player, pistol) = (play.player(), play.assets().resources.request("data/prefabs/pistol.rgs"));
    let pistol = fyrox::core::futures::executor::block_on(pistol).unwrap();
    let child = play.each_tick(Stage::Weapon, move |tick| {
        let first = tick.scene.graph.try_get_script_of::<Loadout>(player).unwrap().slots().find(|it| it.is_some());
        match tick.number() {
            20 => _ = tick.give_weapon(player, &pistol),
            40 => _ = tick.take_weapon(player, first.unwrap()),
            _ => {}
        }
    });
    play.graph().link_nodes(child, player);
    let carried = [0.2, 0.35, 0.35].map(|seconds| {
        play.after(seconds);
        play.script::<Loadout>().slots().filter(|it| it.is_some()).count()
    });
    assert_eq!(carried, [3, 4, 3]);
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
fn a_replay_does_not_pause_again() {
    let mut play = Play::prepared("explorer", 60.0, json!({}), |scene, player| {
        let child = add_hook(&mut scene.graph, Stage::Ability, |tick| {
            if tick.number() == 20 {
                tick.set_paused(true);
            }
        });
        scene.graph.link_nodes(child, player);
        rewind_each_tick(&mut scene.graph);
    });
    play.after(1.0);
    assert_eq!(play.conductor().ticks_played(), 20);
    let resume = play.each_tick(Stage::Menu, |tick| tick.set_paused(false));
    play.tick();
    play.graph().remove_node(resume);
    play.after(0.5);
    assert_eq!(play.conductor().ticks_played(), 50);
}

#[test]
fn a_map_on_the_player_announces_a_zone_once() {
    let keys = json!({"presentation": false});
    let mut play = Play::prepared("explorer", 60.0, keys, |scene, player| {
        let (ground, _) =
            add_body(&mut scene.graph, RigidBodyType::Static, [0.0, 0.0, 12.0], ColliderShape::cuboid(9.0, 0.1, 10.0));
        scene.graph[ground].add_script(Zone::default());
        scene.graph[player].add_script(ZoneMap::default());
        rewind_and(&mut scene.graph, |_, _, _| {});
    });
    assert_eq!(count(&play.hold(AHEAD, &[]).run(2.5), "zone"), 1);
}

#[test]
fn replaying_one_that_sleeps_gets_a_message() {
    let mut play = Play::new("explorer", 60.0);
    let player = play.player();
    play.graph()[player].add_script(Hook::new(Stage::Rules, |tick| tick.sleep(1.0)));
    play.after(0.1);
    let before = play.row().position();
    let ahead = Intent { movement: Vec2::y(), ..Default::default() };
    play.each_tick(Stage::Rules, move |tick| tick.replay(player, ahead));
    assert_eq!(play.after(2.5).position(), before);
    assert!(matches!(&play.take_faults()[..], [fault] if fault.contains("asleep")));
}
