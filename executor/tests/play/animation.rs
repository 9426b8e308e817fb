use crate::{assert_near, harness::*};
use fyrox::core::visitor::Visitor;
use surefoot::{
    animation::CharacterAnimator,
    combat::{Damage, Stats},
};

type Pose = Vec<UnitQuaternion<f32>>;

const LEGS: [&str; 7] =
    ["Hips", "LeftUpperLeg", "LeftLowerLeg", "LeftFoot", "RightUpperLeg", "RightLowerLeg", "RightFoot"];
const ARMS: [&str; 4] = ["RightUpperArm", "RightLowerArm", "LeftUpperArm", "LeftLowerArm"];

fn pose_of(graph: &Graph, character: Handle<Node>, bones: &[&str]) -> Pose {
    bones.iter().map(|bone| **graph.find_by_name(character, bone).unwrap().1.local_transform().rotation()).collect()
}

fn pose(play: &mut Play, bones: &[&str]) -> Pose {
    let player = play.player();
    pose_of(play.graph(), player, bones)
}

/// The largest difference of any bone, in degrees.
fn difference(a: &Pose, b: &Pose) -> f32 {
    a.iter()
        .zip(b)
        .map(|(a, b)| (2.0 * (a.inverse() * b).imag().norm().min(1.0).asin()).to_degrees())
        .fold(0.0, f32::max)
}

fn state(row: &Row) -> &str {
    row["animation"]["state"].as_str().unwrap()
}

/// The legs and arms of every character in the scene, for each tick of a second.
fn film(rig: &str, keys: &Value, walk: &[Action], action: &[Action]) -> Vec<(Pose, Pose)> {
    let mut play = Play::with(rig, 60.0, keys.clone());
    let characters: Vec<_> = play
        .graph()
        .pair_iter()
        .filter(|(_, node)| node.has_script::<CharacterAnimator>())
        .map(|(node, _)| node)
        .collect();
    play.hold(RIGHT, walk).after(0.5);
    play.hold(RIGHT, &[walk, action].concat()).after(0.2);
    let mut frames = Vec::new();
    for _ in 0..30 {
        play.tick();
        frames.extend(
            characters
                .iter()
                .map(|character| (pose_of(play.graph(), *character, &LEGS), pose_of(play.graph(), *character, &ARMS))),
        );
    }
    frames
}

fn assert_only_arms_differ(rig: &str, keys: Value, walk: &[Action], action: &[Action]) {
    let (plain, busy) = (film(rig, &keys, walk, &[]), film(rig, &keys, walk, action));
    for (plain, busy) in plain.iter().zip(&busy) {
        assert_near!(difference(&plain.0, &busy.0), 0.0, 0.01, "{rig}");
        assert!(difference(&plain.1, &busy.1) > 5.0, "{rig}");
    }
    assert!(difference(&plain[0].0, &plain[plain.len() / 2].0) > 10.0, "the legs do move");
}

#[test]
fn attacking_firing_and_reloading_change_the_arms_and_not_the_legs() {
    assert_only_arms_differ("adventurer", json!({}), &[Run], &[Fire]);
    assert_only_arms_differ("side_scroller", json!({}), &[], &[Fire]);
    assert_only_arms_differ("shooter", json!({}), &[], &[Fire]);
    assert_only_arms_differ("shooter", json!({"set": {"Gun.magazine": 2}}), &[], &[Reload]);
}

#[test]
fn the_mask_holds_for_a_second_instance_and_after_saving_and_loading() {
    let second = json!([{"path": "data/prefabs/adventurer.rgs", "position": [0, 0, 9]}]);
    assert_only_arms_differ("adventurer", json!({"prefabs": second}), &[Run], &[Fire]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.rgs");
    drop(Play::prepared("adventurer", 60.0, json!({"prefabs": second}), |scene, _| {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_file(&path).unwrap();
    }));
    assert_only_arms_differ("adventurer", json!({"scene": path, "rig": null, "world": []}), &[Run], &[Fire]);
}

#[test]
fn each_motion_has_its_state() {
    for rate in RATES {
        let mut play = Play::new("side_scroller", rate);
        let mut seen = vec![state(&play.row()).to_owned()];
        let script: [(_, &[Action], _); 9] = [
            (STILL, &[Jump], 1.5),
            (RIGHT, &[], 1.0),
            (RIGHT, &[Crouch], 1.2),
            (STILL, &[], 0.6),
            (STILL, &[Crouch], 0.3),
            (RIGHT, &[], 0.5),
            (STILL, &[], 0.6),
            (STILL, &[Roll], 1.0),
            (STILL, &[], 0.1),
        ];
        for (stick, buttons, seconds) in script {
            seen.extend(play.hold(stick, buttons).run(seconds).iter().map(|row| state(row).to_owned()));
        }
        *play.script::<Stats>().health = 0.0;
        seen.push(state(&play.after(2.0)).to_owned());
        seen.dedup();
        assert_eq!(
            seen,
            [
                "idle",
                "jump",
                "fall",
                "land",
                "idle",
                "move",
                "slide",
                "move",
                "stop",
                "crouch",
                "crouch_move",
                "crouch",
                "roll",
                "crouch",
                "death"
            ]
        );
        assert!(play.place_of("Head").y < 0.4, "it lies on the ground");
    }
}

#[test]
fn a_wall_plays_idle_and_a_short_drop_plays_no_fall() {
    for rate in RATES {
        assert_eq!(
            state(&Play::with("shooter", rate, json!({"world": [floor(), wall(1.0)]})).hold(AHEAD, &[]).after(1.0)),
            "idle"
        );
        for (height, falls) in [(0.12, false), (0.6, true)] {
            let rows = Play::with("shooter", rate, json!({"spawn": {"position": [0, height, 0]}})).run(0.5);
            assert_eq!(rows.iter().any(|row| state(row) == "fall"), falls);
        }
    }
}

#[test]
fn the_upper_layer_comes_in_for_a_hit_and_fades_out_in_its_time() {
    for rate in RATES {
        let mut play = Play::new("adventurer", rate);
        let (player, fade_out) = (play.player(), *play.script::<CharacterAnimator>().upper_fade_out);
        let weight = |row: &Row| number(&row["animation"]["upper_weight"]);
        play.simulation().engine().script_processor.scripted_scenes[0]
            .message_sender
            .send_to_target(player, Damage::new(1.0, Handle::NONE));
        play.until(|row| weight(row) == 1.0);
        play.until(|row| weight(row) < 1.0);
        assert_near!(play.dt + play.until(|row| weight(row) == 0.0), fade_out, play.dt);
    }
}

#[test]
fn under_random_input_no_bone_pops_and_no_pose_is_missing() {
    let bones = [&LEGS[..], &ARMS, &["Spine", "Chest", "Head"]].concat();
    for rig in ["shooter", "explorer", "adventurer", "side_scroller"] {
        let mut random = ChaCha8Rng::seed_from_u64(3);
        // A fast swing covers little in so short a tick, while a pop is as large as ever.
        let mut play = Play::new(rig, 480.0);
        let (mut before, mut hips) = (pose(&mut play, &bones), play.place_of("Hips") - play.place_of("Visual"));
        for _ in 0..100 {
            play.fidget(&mut random, &[Jump, Run, Crouch, Roll, Fire, Aim, Reload, NextWeapon]);
            for _ in 0..play.ticks_in(random.gen_range(0.02..0.4)) {
                let row = play.tick();
                let (now, hips_now) = (pose(&mut play, &bones), play.place_of("Hips") - play.place_of("Visual"));
                let worst = (0..bones.len())
                    .max_by_key(|bone| difference(&vec![before[*bone]], &vec![now[*bone]]) as u32)
                    .unwrap();
                assert!(
                    difference(&before, &now) < 12.0,
                    "{rig}: {} jumps {}° in {}",
                    bones[worst],
                    difference(&before, &now),
                    row["animation"]
                );
                assert!(
                    (hips_now.y - hips.y).abs() < 0.03 && (0.1..1.2).contains(&hips_now.y),
                    "{rig}: {hips:?} to {hips_now:?} in {row:?}"
                );
                assert!(!state(&row).is_empty());
                (before, hips) = (now, hips_now);
            }
        }
    }
}

#[test]
fn a_jump_shows_within_a_tenth_of_a_second_whatever_was_under_way() {
    let lead_ins: [(_, &[Action]); 4] = [(STILL, &[]), (RIGHT, &[]), (STILL, &[Crouch]), (RIGHT, &[Crouch])];
    for (rate, (stick, buttons)) in RATES.into_iter().flat_map(|rate| lead_ins.map(|lead_in| (rate, lead_in))) {
        let legs_after = |jump: &[Action]| {
            let mut play = Play::new("shooter", rate);
            play.hold(stick, buttons).after(0.07);
            let first = play.hold(stick, jump).tick();
            play.after(0.1 - play.dt);
            (state(&first).to_owned(), pose(&mut play, &LEGS))
        };
        let ((state, jumping), (_, plain)) = (legs_after(&[Jump]), legs_after(&[]));
        assert!(state == "jump" && difference(&jumping, &plain) > 15.0, "{rate} {stick:?} {buttons:?}");
    }
}

#[test]
fn the_barrel_follows_the_aim_and_the_off_hand_stays_on_the_gun() {
    for (slot, name) in [(Slot1, "Rifle"), (Slot2, "Shotgun")] {
        for (stick, stance) in [(STILL, Aim), (RIGHT, Aim), ([-0.7, -0.7], Crouch), (AHEAD, Fire)] {
            let mut play = Play::with("shooter", 60.0, json!({"set": {"Gun.magazine": 999}}));
            let gun = play.node(name);
            let grip = play.graph().find_by_name(gun, "OffHand").unwrap().0;
            play.hold(stick, &[slot, Aim, stance]).after(0.5);
            for pitch in (-60..=70).step_by(10) {
                play.look(25.0, pitch as f32).after(0.1);
                let aim = play.row().view().direction();
                assert_near!(play.graph()[gun].look_vector().angle(&aim).to_degrees(), 0.0, 0.5, "{name} {pitch}");
                assert_near!(
                    (play.place_of("LeftHandSocket") - play.graph()[grip].global_position()).norm(),
                    0.0,
                    0.01
                );
            }
        }
    }
}
