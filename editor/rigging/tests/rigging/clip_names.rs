//! Which of the user's clips is taken for which of the kit's.

use crate::{
    figure::{flail, Motion, AVERAGE},
    played::Played,
    support::{entry, import, shares},
};
use glam::{Quat, Vec3};

#[test]
fn a_clip_is_matched_by_what_its_name_means() {
    type Matches = &'static [(&'static str, &'static str)];
    let cases: [(&[&str], Matches); 6] = [
        (
            &["Hit_A", "Hit_B", "Death_A", "Death_B"],
            &[("hit", "Hit_A"), ("death", "Death_A"), ("hit_b", ""), ("death_b", "")],
        ),
        (&["Hit_B", "Death_B"], &[("hit", "Hit_B"), ("death", "Death_B"), ("hit_b", ""), ("death_b", "")]),
        (&["Hit_F", "Hit_B", "death_b"], &[("hit_f", "Hit_F"), ("hit_b", "Hit_B"), ("death_b", "death_b")]),
        (&["ground_impact", "Hard Landing"], &[("land", "ground_impact"), ("land_hard", "Hard Landing"), ("hit", "")]),
        (&["Swim_Idle_Loop", "Swim_Fwd_Loop"], &[("swim", "Swim_Fwd_Loop"), ("tread", "Swim_Idle_Loop"), ("idle", "")]),
        (
            &["Treading Water", "Waving", "Hanging Idle"],
            &[("tread", "Treading Water"), ("wave", "Waving"), ("hang", "Hanging Idle"), ("idle", "")],
        ),
    ];
    for (names, wanted) in cases {
        let imported = import(&AVERAGE.document(&Vec::from_iter(names.iter().map(|name| (*name, flail as Motion))))).1;
        for (clip, own) in wanted {
            let found = entry(&imported, clip);
            assert!(found.starts_with(if own.is_empty() { "stand-in" } else { own }), "{clip} is {found}");
        }
    }
}

#[test]
fn a_swimmer_has_its_head_at_the_surface_wherever_its_clip_puts_it() {
    let prone: Motion = |bone, _| Quat::from_rotation_x(if bone == "Hips" { 1.5 } else { 0.0 });
    let head = |played: Played| shares(40).map(|share| played.frame("swim", share).place("Head")).sum::<Vec3>() / 41.0;
    let [own, lent] = [&[("Swimming", prone)][..], &[]].map(|clips| head(import(&AVERAGE.document(clips)).0));
    assert!(own.distance(lent) < 0.01, "{own} {lent}");
}

#[test]
fn a_rifle_that_is_aimed_from_the_hip_is_matched() {
    let from_the_hip: Motion = |bone, _| match bone {
        "RightUpperArm" => Quat::from_rotation_x(1.0) * Quat::from_rotation_z(1.5),
        "RightLowerArm" => Quat::from_rotation_y(1.9),
        "LeftUpperArm" => Quat::from_rotation_x(0.5) * Quat::from_rotation_y(-2.0),
        _ => Quat::IDENTITY,
    };
    let (played, imported) = import(&AVERAGE.document(&[("2H_Ranged_Aiming", from_the_hip)]));
    assert_eq!(entry(&imported, "aim_rifle"), "2H_Ranged_Aiming");
    assert!(played.frame("aim_rifle", 0.0).0["RightHandSocket"].transform_vector3(Vec3::Z).z > 0.99);
}
