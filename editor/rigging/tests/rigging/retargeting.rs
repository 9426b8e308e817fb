//! The mannequin's clips on bodies that have none of their own.

use crate::{
    figure::{flail, Figure, AVERAGE},
    played::{lowest, Frame, Played},
    support::{entry, import, mannequin, mannequin_document, shares, worst_limb, SIDES},
};
use glam::Vec3;
use serde_json::json;
use std::sync::LazyLock;
use surefoot_kinematics::Stride;
use surefoot_rigging::Import;

pub const FIGURES: [Figure; 7] = [
    AVERAGE,
    Figure { spine_bones: 2, droop: 45.0, roll: 1, ..AVERAGE },
    Figure { spine_bones: 5, units: 100.0, roll: 2, has_fingers: true, ..AVERAGE },
    Figure { spine_bones: 4, is_z_up: true, droop: 60.0, roll: 3, ..AVERAGE },
    Figure { thigh: 0.26, shin: 0.25, arm: 0.46, roll: 4, ..AVERAGE },
    Figure { thigh: 0.6, shin: 0.62, arm: 0.7, droop: 35.0, roll: 5, has_fingers: true, ..AVERAGE },
    Figure { spine_bones: 2, thigh: 0.34, shin: 0.3, units: 100.0, is_z_up: true, droop: 45.0, roll: 6, ..AVERAGE },
];
const BROAD: Figure = Figure { girth: 0.3, arm: 0.5, ..AVERAGE };
const STIFF: Figure = Figure { is_jointed: false, thigh: 0.2, shin: 0.2, ..BROAD };

pub static RIGGED: LazyLock<Vec<(Figure, Played)>> =
    LazyLock::new(|| FIGURES.map(|figure| (figure, import(&figure.document(&[])).0)).into());

fn gaits(played: &Played) -> Vec<&str> {
    let is_gait = |name: &&str| {
        name.split_once('_')
            .is_some_and(|(gait, way)| ["walk", "run", "crouch", "strafe"].contains(&gait) && way.len() <= 2)
    };
    played.clips().into_iter().filter(is_gait).collect()
}

fn sole(played: &Played, side: &str) -> Vec<(String, Vec3)> {
    played.flesh(|bone| bone.strip_prefix(side).is_some_and(|part| ["Foot", "Toes"].contains(&part)))
}

fn stride(played: &Played, clip: &str) -> Stride {
    Stride::measure(|share| {
        let frame = played.frame(clip, share);
        ["LeftFoot", "RightFoot"].map(|foot| frame.place(foot).into())
    })
}

/// The worst of some measures, each with what it is of. There must be some.
pub fn assert_within(limit: f32, measures: impl IntoIterator<Item = (f32, String)>) {
    let (worst, of) = measures.into_iter().max_by(|a, b| a.0.abs().total_cmp(&b.0.abs())).unwrap();
    println!("{worst} {of}");
    assert!(worst.abs() < limit, "{worst} {of}");
}

#[test]
fn a_model_with_no_clips_gets_every_one_that_the_mannequin_has() {
    let (folder, mut lender) = (tempfile::tempdir().unwrap(), mannequin_document());
    let mut added = lender.json["animations"][0].clone();
    added["name"] = json!("juggle");
    lender.push("animations", added);
    let import = Import::new(AVERAGE.document(&[]).write(&folder, "hero.glb"));
    assert_eq!(RIGGED[0].1.clips(), mannequin().clips());
    let imported = import.mannequin(lender.write(&folder, "lender.glb")).run().unwrap();
    assert_eq!(Played::new(&imported.glb).clips(), [mannequin().clips(), vec!["juggle"]].concat());
    assert!(entry(&imported, "juggle").contains("stand-in"));
}

#[test]
fn limbs_point_within_five_degrees_of_the_mannequins() {
    let (mannequin, mut misses) = (mannequin(), Vec::new());
    for clip in gaits(&mannequin).into_iter().chain(["idle", "crouch_idle", "jump", "fall", "land", "roll", "death"]) {
        for share in shares(10) {
            let wanted = mannequin.frame(clip, share);
            for (figure, played) in RIGGED.iter() {
                let (degrees, bone) = worst_limb(&wanted, &played.frame(clip, share));
                misses.push((degrees, format!("{bone} at {share} of {clip} on {figure:?}")));
            }
        }
    }
    assert_within(5.0, misses);
}

#[test]
fn planted_feet_are_within_three_centimetres_of_the_ground() {
    let (mannequin, mut heights) = (mannequin(), Vec::new());
    for side in SIDES {
        let (own, soles) = (sole(&mannequin, side), Vec::from_iter(RIGGED.iter().map(|it| sole(&it.1, side))));
        for clip in gaits(&mannequin).into_iter().chain(["idle", "crouch_idle", "land"]) {
            for share in shares(10).filter(|&share| lowest(&own, &mannequin.frame(clip, share)) < 0.01) {
                for ((figure, played), sole) in RIGGED.iter().zip(&soles) {
                    heights
                        .push((lowest(sole, &played.frame(clip, share)), format!("{share} of {clip} on {figure:?}")));
                }
            }
        }
    }
    assert_within(0.03, heights);
}

#[test]
fn flat_feet_slip_less_than_five_percent_of_the_bodys_speed() {
    const STEPS: usize = 20;
    let (mannequin, mut slips) = (mannequin(), Vec::new());
    for (clip, foot) in gaits(&mannequin).into_iter().flat_map(|clip| [(clip, "LeftFoot"), (clip, "RightFoot")]) {
        let path = |played: &Played| Vec::from_iter(shares(STEPS).map(|share| played.frame(clip, share).place(foot)));
        let own = path(&mannequin);
        let floor = own.iter().map(|ankle| ankle.y).fold(f32::INFINITY, f32::min);
        for (figure, played) in RIGGED.iter() {
            // Where the mannequin's foot is flat it moves with the ground, which longer legs cover more of.
            let (path, scale) = (path(played), played.leg() / mannequin.leg());
            for step in (0..STEPS).filter(|&step| own[step].y.max(own[step + 1].y) < floor + 0.002) {
                let (ground, moved) = ((own[step + 1] - own[step]) * scale, path[step + 1] - path[step]);
                slips.push((moved.distance(ground) / ground.length(), format!("step {step} of {clip} on {figure:?}")));
            }
        }
    }
    assert!(slips.len() > 24 * FIGURES.len());
    assert_within(0.05, slips);
}

#[test]
fn the_gun_points_as_the_mannequins_with_the_off_hand_within_three_centimetres() {
    let grip = |frame: &Frame| frame.0["RightHandSocket"].inverse().transform_point3(frame.place("LeftHandSocket"));
    let barrel = |frame: &Frame| frame.0["RightHandSocket"].transform_vector3(Vec3::Z);
    let (mannequin, mut gaps, mut misses) = (mannequin(), Vec::new(), Vec::new());
    for clip in ["carry_rifle", "aim_rifle", "fire_rifle", "aim_pistol", "fire_pistol"] {
        for (share, (figure, played)) in shares(6).flat_map(|share| RIGGED.iter().map(move |it| (share, it))) {
            let (wanted, frame, of) =
                (mannequin.frame(clip, share), played.frame(clip, share), format!("{clip} on {figure:?}"));
            gaps.push((grip(&wanted).distance(grip(&frame)), of.clone()));
            misses.extend(
                (clip != "carry_rifle").then(|| (barrel(&wanted).angle_between(barrel(&frame)).to_degrees(), of)),
            );
        }
    }
    assert_within(0.03, gaps);
    assert_within(1.0, misses);
}

#[test]
fn a_broad_body_holds_its_gun_and_its_arms_outside_itself() {
    for figure in [BROAD, STIFF] {
        let played = import(&figure.document(&[])).0;
        let trunk = played.flesh(|bone| bone.starts_with("Spine") || bone == "Hips");
        let is_inside = |frame: &Frame, point: Vec3| {
            trunk.chunk_by(|a, b| a.0 == b.0).any(|flesh| {
                let point = frame.0[&flesh[0].0].inverse().transform_point3(point);
                let bound = |pick: fn(Vec3, Vec3) -> Vec3| flesh.iter().map(|it| it.1).reduce(pick).unwrap();
                point.cmpgt(bound(Vec3::min)).all() && point.cmplt(bound(Vec3::max)).all()
            })
        };
        for clip in ["carry_rifle", "aim_rifle"] {
            let frame = played.frame(clip, 0.0);
            let gun =
                [0.0, 0.2, 0.4].map(|along| frame.0["RightHandSocket"].transform_point3(Vec3::new(0.0, 0.05, along)));
            assert!(!gun.into_iter().any(|point| is_inside(&frame, point)), "{clip} {figure:?}");
        }
        let idle = played.frame("idle", 0.0);
        assert!(!is_inside(&idle, idle.place("LeftHand")) && !is_inside(&idle, idle.place("RightHand")));
    }
}

#[test]
fn legs_with_no_knees_stride_and_crouch_without_sinking() {
    let (played, imported) = import(&STIFF.document(&[]));
    assert!(!imported.bones.left_foot.is_empty() && imported.bones.off_hand.is_empty());
    assert!(stride(&played, "walk_f").travel[2] > 0.3 && stride(&played, "run_l").travel[0] > 0.3);
    let body = played.flesh(|bone| !bone.contains("Arm"));
    let moments =
        ["idle", "walk_f", "crouch_idle"].into_iter().flat_map(|clip| shares(10).map(move |share| (clip, share)));
    assert_within(
        0.03,
        moments.map(|(clip, share)| (lowest(&body, &played.frame(clip, share)), format!("{share} of {clip}"))),
    );
}

#[test]
fn a_dead_body_lies_on_the_ground() {
    let heights =
        RIGGED.iter().map(|(figure, it)| (lowest(&it.flesh(|_| true), &it.frame("death", 1.0)), format!("{figure:?}")));
    assert_within(0.03, heights);
}

#[test]
fn fingers_close_on_a_gun() {
    let played = &RIGGED[2].1;
    for side in SIDES {
        let [hand, knuckle, tip] = ["Hand", "Middle1", "Middle3"].map(|bone| format!("{side}{bone}"));
        let [open, closed] = ["idle", "aim_rifle"].map(|clip| played.frame(clip, 0.0));
        let curl = |frame: &Frame| frame.way(&hand, &knuckle).angle_between(frame.way(&knuckle, &tip)).to_degrees();
        assert!(curl(&open) < 50.0 && curl(&closed) > 80.0);
        let to_handle = |frame: &Frame| frame.place(&tip).distance(frame.place(&format!("{side}HandSocket")));
        assert!(to_handle(&closed) < 0.045 && to_handle(&closed) < to_handle(&open), "{}", to_handle(&closed));
    }
}

#[test]
fn a_model_that_was_saved_mid_clip_is_rigged_as_it_was_skinned() {
    let (figure, mut document) = (FIGURES[1], FIGURES[1].document(&[("Flail", flail)]));
    for (node, sampler) in document.json["animations"][0]["samplers"].clone().as_array().unwrap().iter().enumerate() {
        let view = &document.json["bufferViews"][sampler["output"].as_u64().unwrap() as usize];
        let key = document.bytes[view["byteOffset"].as_u64().unwrap() as usize..][..16].chunks(4);
        document.json["nodes"][node]["rotation"] =
            key.map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap())).collect();
    }
    let (posed, plain) = (import(&document).0.frame("run_f", 0.3), RIGGED[1].1.frame("run_f", 0.3));
    assert_within(
        0.005,
        figure
            .posed(|_| Default::default())
            .into_iter()
            .map(|(bone, _)| (posed.place(&bone).distance(plain.place(&bone)), bone)),
    );
}
