use crate::{assert_near, harness::*};
use surefoot::{
    animation::CharacterAnimator,
    combat::{Gun, Stats},
    enemy::Zombie,
};

fn with_zombies(rig: &str, rate: f32, places: &[[f32; 3]], alert: bool, mut keys: Value) -> (Play, Vec<Handle<Node>>) {
    keys["prefabs"] =
        places.iter().map(|at| json!({"path": "data/prefabs/zombie.rgs", "position": at, "yaw": 180})).collect();
    let mut zombies = Vec::new();
    let play = Play::prepared(rig, rate, keys, |scene, _| {
        for (handle, node) in scene.graph.pair_iter_mut() {
            if let Some(zombie) = node.try_get_script_mut::<Zombie>() {
                *zombie.alert = alert;
                zombies.push(handle);
            }
        }
    });
    (play, zombies)
}

fn bone(play: &mut Play, zombie: Handle<Node>, name: &str) -> Vec3 {
    play.graph().find_by_name(zombie, name).unwrap().1.global_position()
}

fn aim_at(play: &mut Play, target: Vec3) {
    let to = target - play.row().camera();
    play.look(to.x.atan2(to.z).to_degrees(), to.y.atan2(to.xz().norm()).to_degrees());
}

#[test]
fn it_notices_what_it_can_see_in_range_and_hears_shots() {
    for rate in RATES {
        let world = json!({"world": [floor(), block([10.0, 1.5, 0.0], [0.3, 3.0, 6.0])]});
        let (mut play, zombies) = with_zombies(
            "first_person",
            rate,
            &[[0.0, 0.0, 15.0], [12.0, 0.0, 0.0], [0.0, 0.0, -25.0], [-60.0, 0.0, 0.0]],
            false,
            world,
        );
        let alert =
            |play: &mut Play| zombies.iter().map(|zombie| *play.of::<Zombie>(*zombie).alert).collect::<Vec<_>>();
        play.after(1.0);
        assert_eq!(alert(&mut play), [true, false, false, false]);
        play.look(0.0, 60.0).tap(STILL, Fire);
        play.after(0.2);
        assert_eq!(alert(&mut play), [true, true, true, false]);
    }
}

#[test]
fn a_pack_gets_round_a_trap_and_up_the_stairs_without_stacking() {
    // The player is on a 2 m deck whose only stairs are on its far side; a U opens toward the pack.
    let mut world = vec![
        block([0.0, -0.5, 0.0], [60.0, 1.0, 60.0]),
        block([0.0, 1.0, 0.0], [8.0, 2.0, 8.0]),
        block([0.0, 1.5, 8.0], [10.0, 3.0, 0.4]),
    ];
    world.extend([-5.0, 5.0].map(|x| block([x, 1.5, 10.5], [0.4, 3.0, 5.0])));
    world.extend(
        (1..10).map(|step| block([0.0, 0.1 * step as f32, -6.85 + 0.3 * step as f32], [2.0, 0.2 * step as f32, 0.3])),
    );
    let places: Vec<_> = (0..8).map(|index| [index as f32 - 3.5, 0.0, 10.0]).collect();
    for rate in RATES {
        let keys = json!({"world": world, "spawn": {"position": [0, 2, 0]}, "set": {"Stats.health": 1e6}});
        let (mut play, zombies) = with_zombies("explorer", rate, &places, true, keys);
        let mut positions = Vec::new();
        for _ in 0..play.ticks_in(35.0) {
            play.simulation().step().unwrap();
            positions = zombies.iter().map(|zombie| play.of::<CharacterBody>(*zombie).position()).collect();
            for (index, a) in positions.iter().enumerate() {
                assert!(
                    positions[..index].iter().all(|b| (a - b).xz().norm() > 0.69 || (a.y - b.y).abs() > 1.1),
                    "{positions:?}"
                );
            }
        }
        assert!(positions.iter().all(|at| at.y > 1.99 && at.xz().norm() < 3.0), "{rate}: {positions:?}");
        assert!(number(&play.row()["health"]) < 1e6);
        assert!(zombies.iter().all(|zombie| *play.of::<Stats>(*zombie).health == 60.0), "they spare each other");
    }
}

#[test]
fn it_claws_a_standing_or_crouching_player_even_unseen_but_not_through_a_wall() {
    for (rate, stance) in RATES.into_iter().flat_map(|rate| [(rate, &[][..]), (rate, &[Crouch])]) {
        let (mut play, zombies) = with_zombies("first_person", rate, &[[0.0, 0.0, -3.0]], true, json!({}));
        let power = *play.of::<Stats>(zombies[0]).attack_power;
        play.hold(STILL, stance).until(|row| row.events("damage").count() > 0);
        assert_eq!(number(&play.row()["health"]), 100.0 - power);
        assert_near!(play.until(|row| row.events("damage").count() > 0), 1.5, 2.0 * play.dt);
    }
    let (mut play, _) = with_zombies(
        "first_person",
        60.0,
        &[[0.0, 0.0, 3.0]],
        true,
        json!({"world": [floor(), block([0.0, 2.0, 0.4], [400.0, 4.0, 0.05])]}),
    );
    assert_eq!(count(&play.run(6.0), "damage"), 0);
}

#[test]
fn it_flinches_takes_double_from_a_head_shot_dies_and_goes() {
    let keys = json!({"set": {"Gun.accuracy": 0, "GunController.spread.idle": 0}});
    let (mut play, zombies) = with_zombies("first_person", 60.0, &[[0.0, 0.0, 9.0]], true, keys);
    let (zombie, damage, brain) = (zombies[0], *Gun::default().damage, Zombie::default());
    let shoot = |play: &mut Play, name: &str| {
        let target = bone(play, zombie, name);
        aim_at(play, target);
        play.tap(STILL, Fire).events("damage").map(|event| number(&event["amount"])).sum::<f32>()
    };
    play.after(1.0);
    assert_eq!(shoot(&mut play, "Hips"), damage);
    play.after(*brain.flinch_time);
    assert!(
        play.of::<CharacterBody>(zombie).velocity().norm() < 0.2
            && play.of::<CharacterAnimator>(zombie).upper_weight() > 0.0
    );
    play.after(0.5);
    assert_eq!(shoot(&mut play, "Skull"), 2.0 * damage);
    play.after(0.8);
    assert_eq!(shoot(&mut play, "Skull"), 2.0 * damage);

    play.look(0.0, 0.0).after(1.5);
    assert!(play.of::<CharacterAnimator>(zombie).state() == "death" && bone(&mut play, zombie, "Head").y < 0.5);
    assert!(play.hold(AHEAD, &[]).after(3.0).position().z > 11.0, "a corpse blocks nothing");
    play.after(*brain.corpse_time - 4.4);
    assert!(!play.graph().is_valid_handle(zombie));
}

#[test]
fn a_blade_hurts_once_however_many_hit_boxes_it_touches_and_a_removed_victim_is_no_error() {
    for removes in [false, true] {
        let (mut play, zombies) = with_zombies("adventurer", 60.0, &[[0.0, 0.0, 0.9]], false, json!({}));
        *play.of::<Zombie>(zombies[0]).attack_range = 0.0;
        let skull = play.graph().find_by_name(zombies[0], "Skull").unwrap().0;
        *play.of::<surefoot::combat::HitBox>(skull).radius = 0.6;
        play.tap(STILL, Fire);
        let mut rows = play.run(0.45);
        if removes {
            play.graph().remove_node(zombies[0]);
        }
        rows.extend(play.run(1.0));
        let blows: Vec<f32> = rows
            .iter()
            .flat_map(|row| row.events("damage"))
            .filter(|event| event["target"] == "Zombie")
            .map(|event| number(&event["amount"]))
            .collect();
        assert_eq!(blows, if removes { vec![] } else { vec![*play.script::<Stats>().attack_power] });
    }
}

#[test]
fn distant_and_unseen_ones_are_animated_less_often_yet_drawn_smoothly() {
    let (mut play, zombies) =
        with_zombies("first_person", 60.0, &[[0.0, 0.0, 4.0], [0.0, 0.0, 40.0], [0.0, 0.0, -12.0]], true, json!({}));
    play.after(0.5);
    let mut changes = |drawn: bool| {
        let mut knees = vec![Vec::new(); zombies.len()];
        for _ in 0..60 {
            play.tick();
            if drawn {
                play.draw(0.5);
            }
            for (zombie, knee) in zombies.iter().zip(&mut knees) {
                knee.push(**play.graph().find_by_name(*zombie, "LeftLowerLeg").unwrap().1.local_transform().rotation());
            }
        }
        knees.iter().map(|knee| knee.windows(2).filter(|pair| pair[0] != pair[1]).count()).collect::<Vec<_>>()
    };
    let ticked = changes(false);
    assert!(ticked[0] == 59 && (3..=8).contains(&ticked[1]) && ticked[2] <= 2, "{ticked:?}");
    assert!(changes(true)[1] > 50);
}

#[test]
fn the_zombies_of_the_holdout_find_the_player() {
    let mut play = Play::level("holdout");
    play.until(|row| row.events("death").any(|death| death["target"] == "Player"));
}

#[test]
fn a_pack_does_not_jam_in_a_doorway() {
    for (rate, width) in RATES.into_iter().flat_map(|rate| [(rate, 1.0), (rate, 1.2)]) {
        let walls = [-1.0, 1.0].map(|side| block([side * (15.0 + width / 2.0), 1.5, 5.0], [30.0, 3.0, 0.3]));
        let keys = json!({"world": [block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]), walls[0], walls[1]], "set": {"Stats.health": 1e6}});
        let (mut play, zombies) =
            with_zombies("first_person", rate, &[-2.0, -1.0, 0.0, 1.0, 2.0].map(|x| [x, 0.0, 8.0]), true, keys);
        play.after(15.0);
        assert!(zombies.iter().all(|zombie| play.of::<CharacterBody>(*zombie).position().z < 4.5), "{rate} {width}");
    }
}

#[test]
fn it_reaches_a_player_on_a_crate() {
    let keys =
        json!({"world": [floor(), block([0.0, 0.35, 0.0], [0.8, 0.7, 0.8])], "spawn": {"position": [0, 0.7, 0]}});
    let (mut play, _) = with_zombies("first_person", 60.0, &[[0.0, 0.0, 3.0]], true, keys);
    assert!(count(&play.run(7.0), "damage") >= 3);
}

#[test]
fn on_open_ground_it_comes_straight_on() {
    let (mut play, zombies) = with_zombies("first_person", 60.0, &[[0.0, 0.0, 6.0]], true, json!({}));
    for _ in 0..40 {
        play.after(0.1);
        assert_near!(play.of::<CharacterBody>(zombies[0]).position().x, 0.0, 0.2);
    }
}
