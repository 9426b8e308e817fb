//! The solver and the stride measure, against limbs and walks whose answers are known.

use glam::{Quat, Vec3};
use std::f32::consts::PI;
use surefoot_kinematics::{Stride, Turns, TwoBone};

const BENT: [[f32; 3]; 3] = [[0.1, 0.9, 0.0], [0.1, 0.5, 0.1], [0.1, 0.1, 0.0]];
const STRAIGHT: [[f32; 3]; 3] = [[0.0, 0.9, 0.0], [0.0, 0.5, 0.0], [0.0, 0.1, 0.0]];

/// The knee and the ankle after the turns.
fn turned(joints: [[f32; 3]; 3], turns: Turns) -> [Vec3; 2] {
    let [hip, knee, ankle] = joints.map(Vec3::from);
    let [upper, lower, end] = [turns.upper, turns.lower, turns.end].map(Quat::from_array);
    assert!((end * lower * upper).abs_diff_eq(Quat::IDENTITY, 1e-5));
    let new_knee = hip + upper * (knee - hip);
    [new_knee, new_knee + lower * upper * (ankle - knee)]
}

#[test]
fn a_limb_reaches_its_target_and_bends_as_it_did() {
    for target in [[0.1, 0.4, 0.0], [0.3, 0.3, 0.3], [-0.2, 0.5, -0.4], BENT[2]] {
        let [knee, ankle] = turned(BENT, TwoBone::new(BENT).reach(target).unwrap());
        assert!(ankle.distance(target.into()) < 1e-5, "{ankle}");
        assert!((knee - Vec3::from(BENT[0])).cross(ankle - knee).x > 0.0, "{knee}");
    }
}

#[test]
fn a_far_target_leaves_the_knee_short_of_straight() {
    let [_, ankle] = turned(BENT, TwoBone::new(BENT).reach([0.1, -5.0, 0.0]).unwrap());
    let length = 2.0 * 0.4_f32.hypot(0.1);
    assert!(ankle.distance(Vec3::new(0.1, 0.9 - 0.995 * length, 0.0)) < 1e-5, "{ankle}");
    assert!((TwoBone::new(STRAIGHT).range() - 0.8).abs() < 1e-6);
}

#[test]
fn a_straight_limb_bends_only_toward_a_pole() {
    let (limb, target) = (TwoBone::new(STRAIGHT), [0.0, 0.42, 0.0]);
    assert!(limb.reach(target).is_none());
    let [knee, ankle] = turned(STRAIGHT, limb.reach_with_pole(target, [1.0, 3.0, 0.0]).unwrap());
    assert!(knee.distance(Vec3::new(0.32, 0.66, 0.0)) < 1e-5 && ankle.distance(target.into()) < 1e-5, "{knee}");
}

#[test]
fn a_target_at_the_root_or_nowhere_gives_no_turns() {
    assert!(TwoBone::new(BENT).reach(BENT[0]).is_none());
    assert!(TwoBone::new(BENT).reach([f32::NAN; 3]).is_none());
}

#[test]
fn a_stride_is_measured_from_the_planted_part_of_each_path() {
    for (travel, planted) in [(Vec3::Z * 1.4, 0.6), (Vec3::new(-2.0, 0.0, -2.0), 0.3)] {
        let ankle = |phase: f32| {
            let swung = ((phase - planted) / (1.0 - planted)).max(0.0);
            let ahead = planted / 2.0 - phase.min(planted) + swung * planted;
            (travel * ahead + Vec3::Y * (0.08 + 0.15 * (swung * PI).sin())).into()
        };
        let stride = Stride::measure(|share| [ankle(share), ankle((share + 0.5) % 1.0)]);
        assert!(travel.distance(stride.travel.into()) < 0.01, "{stride:?}");
        for (plant, start) in stride.plants.iter().zip([0.0, 0.5]) {
            assert!((plant.middle - start - planted / 2.0).abs() < 0.01, "{plant:?}");
            assert!((plant.half - planted / 2.0).abs() < 0.01, "{plant:?}");
            assert!(Vec3::from(plant.spot).distance(Vec3::Y * 0.08) < 0.05, "{plant:?}");
        }
    }
}

#[test]
fn feet_that_stand_still_cover_no_ground() {
    assert_eq!(Stride::measure(|_| [[0.1, 0.08, 0.0], [-0.1, 0.08, 0.0]]).travel, [0.0; 3]);
}
