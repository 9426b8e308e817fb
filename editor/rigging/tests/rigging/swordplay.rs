//! Slashes, guards and the gait for circling with a sword.

use crate::{
    figure::{flail, Motion, AVERAGE},
    played::{Frame, Played},
    retargeting::{assert_within, RIGGED},
    support::{entry, import, import_with, mannequin, mannequin_document, shares, translate, worst_limb},
};
use glam::{Quat, Vec3};
use serde_json::json;
use surefoot_kinematics::Stride;
use surefoot_rigging::Import;

/// The right arm sweeps across the front between 0.2 and 0.4, fastest in the middle, over a bent left knee.
fn cut(bone: &str, share: f32) -> Quat {
    let way = ((share - 0.2) / 0.2).clamp(0.0, 1.0);
    match bone {
        "RightUpperArm" => Quat::from_rotation_y(2.4 * way * way * (3.0 - 2.0 * way) - 0.5),
        "LeftLowerLeg" => Quat::from_rotation_x(1.0),
        _ => Quat::IDENTITY,
    }
}

/// The share at which the right hand is fastest.
fn strike(played: &Played, clip: &str) -> f32 {
    let path = Vec::from_iter(shares(50).map(|share| played.frame(clip, share).place("RightHand")));
    let speed = |step: &usize| path[*step].distance(path[step + 1]);
    ((0..50).max_by(|a, b| speed(a).total_cmp(&speed(b))).unwrap() as f32 + 0.5) / 50.0
}

fn knee(frame: &Frame) -> f32 {
    frame.way("LeftUpperLeg", "LeftLowerLeg").angle_between(frame.way("LeftLowerLeg", "LeftFoot"))
}

#[test]
fn an_own_slash_keeps_its_legs_and_strikes_when_the_kits_does_with_its_travel_in_step() {
    let mut document = AVERAGE.document(&[("Sword Slash", cut)]);
    let hips = AVERAGE.posed(|_| Quat::IDENTITY)[0].1.w_axis.truncate();
    translate(&mut document, 0, |share| hips + Vec3::Z * 2.0 * share);
    let (played, imported) = import(&document);
    assert_eq!(entry(&imported, "slash_1"), "Sword Slash, travels 2.0 m");
    assert_eq!(played.seconds("slash_1"), mannequin().seconds("slash_1"));
    let struck = strike(&played, "slash_1");
    assert!((struck - 0.47).abs() < 0.05, "{struck}");
    let travel = |share: f32| played.frame("slash_1", share).place("RootMotion");
    assert!(travel(0.0) == Vec3::ZERO && travel(1.0).distance(Vec3::Z * 2.0) < 0.001);
    for share in shares(20) {
        // It went at a steady pace, so the travel tells which moment of the original this is.
        let (frame, arm) = (played.frame("slash_1", share), cut("RightUpperArm", travel(share).z / 2.0) * Vec3::NEG_X);
        assert!(frame.way("RightUpperArm", "RightHand").angle_between(arm) < 0.06, "at {share}");
        assert!(frame.place("Hips").distance(hips) < 0.001 && (knee(&frame) - 1.0).abs() < 0.01);
    }

    // The same clip is a swing too, which leaves the body where it stands.
    assert_eq!(entry(&imported, "swing_sword"), "Sword Slash");
    let idle = played.frame("idle", 0.0);
    for frame in shares(4).map(|share| played.frame("swing_sword", share)) {
        assert!(["Hips", "LeftFoot", "RootMotion"].iter().all(|it| frame.place(it).distance(idle.place(it)) < 0.001));
    }
}

#[test]
fn a_slash_is_chosen_by_an_override_or_by_the_name_of_its_file() {
    let document = AVERAGE.document(&[("My Slash", cut), ("Slash", cut)]);
    let imported = import_with(&document, "[clips]\nslash_1 = 'My Slash'\nslash_3 = 'Slash'").1;
    assert_eq!(["slash_1", "slash_3"].map(|clip| entry(&imported, clip)), ["My Slash", "Slash"]);
    let imported = import_with(&document, "[clips]\nslash_heavy = 'Slash'").1;
    assert!(entry(&imported, "slash_heavy") == "Slash" && entry(&imported, "slash_1").starts_with("stand-in"));

    let folder = tempfile::tempdir().unwrap();
    let file = AVERAGE.document(&[("mixamo.com", cut)]).write(&folder, "slash_2.glb");
    let imported = Import::new(AVERAGE.document(&[]).write(&folder, "hero.glb")).clips([file]).run().unwrap();
    assert!(entry(&imported, "slash_2") == "slash_2" && entry(&imported, "slash_1").starts_with("stand-in"));
}

#[test]
fn a_clip_that_is_far_too_long_for_one_slash_is_one_only_if_asked_for() {
    let mut document = AVERAGE.document(&[("Slash", cut)]);
    let times = document.floats(shares(30).map(|share| [4.0 * share]));
    for sampler in document.json["animations"][0]["samplers"].as_array_mut().unwrap() {
        sampler["input"] = json!(times);
    }
    assert!(entry(&import(&document).1, "slash_1").contains("as Slash does not suit"));
    assert_eq!(entry(&import_with(&document, "[clips]\nslash_1 = 'Slash'").1, "slash_1"), "Slash");
}

#[test]
fn the_report_says_when_a_kept_clip_strikes() {
    let slow: Motion = |bone, share| cut(bone, 0.2 + 0.2 * share);
    let imported = import_with(&AVERAGE.document(&[("Cut", cut), ("Point", slow)]), "keep_clips = ['Cut', 'Point']").1;
    let (start, end) = entry(&imported, "Cut").strip_prefix("Cut, strikes from ").unwrap().split_once(" to ").unwrap();
    let [start, end] = [start, end].map(|share| share.parse::<f32>().unwrap());
    assert!((start - 0.21).abs() < 0.025 && (end - 0.39).abs() < 0.025, "{start} {end}");
    assert_eq!(entry(&imported, "Point"), "Point");
}

#[test]
fn guards_play_over_the_legs_of_the_idle() {
    let names = ["guard", "guard_hit", "parry", "carry_sword"];
    let played = import(&AVERAGE.document(&names.map(|name| (name, flail as Motion)))).0;
    let [idle, lent] = [&played, &RIGGED[0].1].map(|played| played.frame("idle", 0.0));
    for clip in names {
        let frame = played.frame(clip, 0.5);
        assert!(frame.place("LeftFoot").distance(idle.place("LeftFoot")) < 0.001, "{clip}");
        assert!(worst_limb(&frame, &lent).0 > 20.0 && played.seconds(clip) <= 1.0, "{clip}");
    }
}

#[test]
fn a_guard_that_is_raised_and_lowered_is_held_up_and_takes_blows_there() {
    let raise: Motion = |bone, share| match bone {
        "RightUpperArm" => Quat::from_rotation_z(-(share * std::f32::consts::PI).sin()),
        _ => Quat::IDENTITY,
    };
    let (played, imported) = import(&AVERAGE.document(&[("Block", raise)]));
    assert_eq!(entry(&imported, "guard"), "Block, held");
    for (clip, share) in [("guard", 0.0), ("guard", 0.5), ("guard", 1.0), ("guard_hit", 0.0)] {
        let arm = played.frame(clip, share).way("RightUpperArm", "RightHand");
        assert!((arm.y - 1_f32.sin()).abs() < 0.01, "{arm} at {share} of {clip}");
    }
    let steady: Motion = |bone, share| flail(bone, 0.01 * share);
    assert_eq!(entry(&import(&AVERAGE.document(&[("Block", steady)])).1, "guard"), "Block");
}

#[test]
fn an_own_strafe_is_turned_to_its_heading() {
    let played = import_with(&mannequin_document(), "[clips]\nstrafe_fl = 'walk_f'").0;
    let ankles = |share| ["LeftFoot", "RightFoot"].map(|foot| played.frame("strafe_fl", share).place(foot).into());
    let [x, _, z] = Stride::measure(ankles).travel;
    assert!((x.atan2(z).to_degrees() - 45.0).abs() < 5.0, "{x} {z}");
}

#[test]
fn the_off_hand_is_on_the_hilt_wherever_the_mannequins_is() {
    let grip = |frame: &Frame| frame.0["RightHandSocket"].inverse().transform_point3(frame.place("LeftHandSocket"));
    let (mannequin, mut gaps) = (mannequin(), Vec::new());
    let is_armed = |clip: &&str| ["slash", "guard", "parry", "stagger", "strafe"].iter().any(|it| clip.starts_with(it));
    for clip in mannequin.clips().into_iter().filter(is_armed) {
        for share in shares(10) {
            let wanted = grip(&mannequin.frame(clip, share));
            for (figure, played) in RIGGED.iter().filter(|_| wanted.length() < 0.12) {
                gaps.push((grip(&played.frame(clip, share)).distance(wanted), format!("{share} of {clip} {figure:?}")));
            }
        }
    }
    assert_within(0.03, gaps);
}

#[test]
fn a_guard_that_holds_up_a_shield_is_passed_over_unless_it_is_asked_for() {
    let shield: Motion = |bone, _| match bone {
        "LeftUpperArm" => Quat::from_rotation_y(-1.5),
        _ => Quat::IDENTITY,
    };
    let guard_from = |name| entry(&import(&AVERAGE.document(&[(name, shield)])).1, "guard").to_owned();
    assert!(guard_from("Block").contains("Block does not suit"), "{}", guard_from("Block"));
    assert_eq!(guard_from("guard"), "guard");
}
