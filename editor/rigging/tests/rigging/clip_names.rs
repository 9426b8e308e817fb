//! Which of the user's clips is taken for which of the kit's.

use crate::{
    figure::{flail, Motion, AVERAGE},
    played::Played,
    support::{entry, import, mannequin_document, shares},
};
use glam::{Quat, Vec3};

/// The kit's clips, each with the user's that it should be, or nothing for a stand-in.
type Matches = &'static [(&'static str, &'static str)];

fn assert_matches(cases: &[(&[&str], Matches)]) {
    for (names, wanted) in cases {
        let imported = import(&AVERAGE.document(&Vec::from_iter(names.iter().map(|name| (*name, flail as Motion))))).1;
        for (clip, own) in *wanted {
            let found = entry(&imported, clip);
            let is_stand_in = found.starts_with("stand-in") && !found.contains("does not suit");
            let is_right = if own.is_empty() { is_stand_in } else { found.split(',').next() == Some(own) };
            assert!(is_right, "{clip} is {found}");
        }
    }
}

#[test]
fn a_clip_is_matched_by_what_its_name_means() {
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
    assert_matches(&cases);
}

#[test]
fn sword_clips_are_matched_only_where_every_word_is_known() {
    let mixamo = [
        "sword and shield attack",
        "sword and shield block",
        "Sword And Shield Block Idle",
        "sword and shield crouch block idle",
        "sword and shield slash (2)",
        "sword and shield slash",
        "Sword And Shield Power Slash",
    ];
    let melee = [
        "1H_Melee_Attack_Chop",
        "1H_Melee_Attack_Slice_Diagonal",
        "1H_Melee_Attack_Slice_Horizontal",
        "1H_Melee_Attack_Stab",
        "2H_Melee_Attack_Slice",
        "Block",
        "Block_Attack",
        "Block_Hit",
        "Blocking",
    ];
    let cases: [(&[&str], Matches); 7] = [
        (
            &mixamo,
            &[
                ("slash_1", "sword and shield slash"),
                ("slash_2", "sword and shield slash (2)"),
                ("slash_3", "sword and shield attack"),
                ("slash_heavy", "Sword And Shield Power Slash"),
                ("guard", "Sword And Shield Block Idle"),
            ],
        ),
        (
            &melee,
            &[
                ("slash_1", "1H_Melee_Attack_Slice_Diagonal"),
                ("slash_2", "1H_Melee_Attack_Slice_Horizontal"),
                ("slash_3", "1H_Melee_Attack_Chop"),
                ("swing_sword", "1H_Melee_Attack_Slice_Diagonal"),
                ("guard", "Blocking"),
                ("guard_hit", "Block_Hit"),
                ("slash_heavy", ""),
                ("parry", ""),
                ("hit", ""),
            ],
        ),
        (
            &["Sword_Attack", "Sword_Attack_RM", "Sword_Idle"],
            &[("slash_1", "Sword_Attack_RM"), ("slash_2", ""), ("swing_sword", "Sword_Attack"), ("strafe_idle", "")],
        ),
        (
            &["Great Sword Slash", "Sword Parry", "Staggered"],
            &[("slash_1", "Great Sword Slash"), ("slash_2", ""), ("parry", "Sword Parry"), ("stagger", "Staggered")],
        ),
        (
            &[
                "Attack",
                "Heavy Attack",
                "Claw Slash",
                "Jump Slash",
                "Guard Idle",
                "Push Block",
                "Strafe Left",
                "Strafe_R",
            ],
            &[("slash_1", ""), ("slash_heavy", ""), ("guard", ""), ("strafe_l", ""), ("strafe_r", "")],
        ),
        (&["carry_sword", "guard_hit", "strafe_idle"], &[("swing_sword", ""), ("hit", ""), ("idle", "")]),
        (&["swing_sword"], &[("swing_sword", "swing_sword"), ("slash_1", "")]),
    ];
    assert_matches(&cases);
}

#[test]
fn an_ordinary_strafe_is_a_walk_or_a_run() {
    let mut document = mannequin_document();
    let clips = document.json["animations"].as_array_mut().unwrap();
    clips.retain(|clip| clip["name"] == "walk_l" || clip["name"] == "run_r");
    for clip in clips {
        clip["name"] = if clip["name"] == "walk_l" { "Left Strafe Walking" } else { "Running_Strafe_Right" }.into();
    }
    let imported = import(&document).1;
    assert_eq!(["walk_l", "run_r"].map(|clip| entry(&imported, clip)), ["Left Strafe Walking", "Running_Strafe_Right"]);
    assert_eq!(["strafe_l", "strafe_r"].map(|clip| entry(&imported, clip)), ["stand-in: the kit's"; 2]);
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
