//! Clips from files of their own, and files that are of no use.

use crate::{
    document::Document,
    figure::{flail, Figure, AVERAGE},
    played::{lowest, Frame, Played},
    retargeting::FIGURES,
    support::{entry, mannequin, mannequin_document, mannequin_file, shares, try_import, worst_limb, SIDES},
};
use glam::{Quat, Vec3};
use serde_json::json;
use std::{fs, path::Path};
use surefoot_rigging::{Character, Import};

fn rig(folder: &Path, model: &Document, clips: &str) -> Result<Character, String> {
    Import::new(model.write(folder, "hero.glb")).clips([folder.join(clips)]).run().map_err(|error| error.to_string())
}

fn flailing(figure: Figure, share: f32) -> Frame {
    Frame(figure.posed(|bone| flail(bone, share)).into_iter().collect())
}

#[test]
fn a_clip_of_any_skeleton_plays_on_any_other() {
    let folder = tempfile::tempdir().unwrap();
    for (at, target) in FIGURES.into_iter().enumerate() {
        let source = Figure { detail: at % 2, ..FIGURES[(at + 3) % FIGURES.len()] };
        source.document(&[("mixamo.com", flail)]).write(&folder, "Flying.glb");
        let imported = rig(folder.path(), &target.document(&[]), "Flying.glb").unwrap();
        assert_eq!(entry(&imported, "fly"), "Flying");
        let played = Played::new(&imported.glb);
        for share in shares(10) {
            let (wanted, frame) = (flailing(source, share), played.frame("fly", share));
            let (degrees, bone) = worst_limb(&wanted, &frame);
            assert!(degrees < 5.0, "{degrees} {bone} from {source:?} to {target:?}");
            // The thumb's side of the hand shows a twist, which a limb's direction does not.
            for side in SIDES {
                let thumb = wanted.0[&format!("{side}Hand")].transform_vector3(Vec3::Z);
                let top = frame.0[&format!("{side}HandSocket")].transform_vector3(Vec3::Y);
                assert!(thumb.angle_between(top).to_degrees() < 5.0, "from {source:?} to {target:?}");
                if source.has_fingers && target.has_fingers {
                    let way = |frame: &Frame| frame.way(&format!("{side}Index2"), &format!("{side}Index3"));
                    assert!(way(&wanted).angle_between(way(&frame)).to_degrees() < 5.0);
                }
            }
        }
    }
}

#[test]
fn a_folder_with_one_clip_to_a_file_names_them_and_keeps_feet_on_the_ground() {
    let (folder, whole, mannequin) = (tempfile::tempdir().unwrap(), mannequin_document(), mannequin());
    let files =
        [("idle", "Breathing Idle"), ("walk_f", "Walking"), ("run_b", "more/Running Backward"), ("hit", "Samba")];
    for (clip, file) in files {
        let mut single = whole.clone();
        let mut take = whole.json["animations"][mannequin.clips().iter().position(|it| *it == clip).unwrap()].clone();
        take["name"] = json!("mixamo.com");
        single.json["animations"] = json!([take]);
        for node in single.json["nodes"].as_array_mut().unwrap() {
            node["mesh"] = json!(null);
        }
        single.write(&folder, &format!("{file}.glb"));
    }
    fs::write(folder.path().join("._Walking.glb"), "not a model").unwrap();
    let imported = rig(folder.path(), &FIGURES[6].document(&[("Idle", flail)]), "").unwrap();
    assert_eq!(["walk_f", "run_b"].map(|clip| entry(&imported, clip)), ["Walking", "Running Backward"]);
    assert!(imported.report.contains("Samba") && imported.inputs.len() == 5);

    let imported = rig(folder.path(), &FIGURES[6].document(&[("Breathing Idle", flail)]), "").unwrap();
    let played = Played::new(&imported.glb);
    let soles = played.flesh(|bone| bone.ends_with("Foot") || bone.ends_with("Toes"));
    for (clip, share) in ["idle", "walk_f"].into_iter().flat_map(|clip| shares(10).map(move |share| (clip, share))) {
        let frame = played.frame(clip, share);
        assert!(lowest(&soles, &frame).abs() < 0.03, "{} at {share} of {clip}", lowest(&soles, &frame));
        let worst = worst_limb(&mannequin.frame(clip, share), &frame);
        assert!(worst.0 < 5.0, "{worst:?} at {share} of {clip}");
    }
}

#[test]
fn a_clip_of_the_same_skeleton_plays_as_it_is_whatever_pose_its_file_is_in() {
    let (folder, figure) = (tempfile::tempdir().unwrap(), FIGURES[2]);
    let mut clip = Figure { detail: 0, ..figure }.document(&[("Take 001", flail)]);
    for node in clip.json["nodes"].as_array_mut().unwrap() {
        node["rotation"] = json!(Quat::from_rotation_x(0.4).to_array());
    }
    clip.write(&folder, "fly.glb");
    let played = Played::new(&rig(folder.path(), &figure.document(&[]), "fly.glb").unwrap().glb);
    for share in shares(10) {
        assert!(worst_limb(&flailing(figure, share), &played.frame("fly", share)).0 < 0.2);
    }
}

#[test]
fn a_library_lends_all_its_clips_and_overrides_choose_among_them() {
    let folder = tempfile::tempdir().unwrap();
    AVERAGE.document(&[("Take 001", flail)]).write(&folder, "Samba.glb");
    fs::write(folder.path().join("hero.toml"), "keep_clips = ['samba']\n[clips]\nfall = 'samba'\nroll = ''").unwrap();
    let import =
        Import::new(FIGURES[1].document(&[]).write(&folder, "hero.glb")).overrides(folder.path().join("hero.toml"));
    let imported = import.clips([mannequin_file(), folder.path().join("Samba.glb")]).run().unwrap();
    for clip in ["idle", "run_fl", "aim_rifle", "fire_pistol", "swing_axe"] {
        assert!(entry(&imported, clip).starts_with(clip), "{}", imported.report);
    }
    assert_eq!(["fall", "Samba", "roll"].map(|clip| entry(&imported, clip)), ["Samba", "Samba", "stand-in: the kit's"]);
    assert_eq!(imported.bones.off_hand, "LeftHandSocket");
}

/// A figure whose joints are all one chain.
fn snake(detail: usize) -> Document {
    let mut document = Figure { detail, ..AVERAGE }.document(&[("Walk", flail)]);
    let bones = AVERAGE.posed(|_| Quat::IDENTITY).len();
    for (at, node) in document.json["nodes"].as_array_mut().unwrap()[..bones].iter_mut().enumerate() {
        *node = json!({"name": format!("b{at}"), "translation": [0, 0, 0.1], "children": Vec::from_iter(at + 1..bones.min(at + 2))});
    }
    document
}

#[test]
fn what_is_no_humanoid_or_fits_nothing_gets_one_message_that_names_the_file_and_the_cause() {
    assert!(try_import(&snake(1)).unwrap_err().contains("hero.glb: its skeleton has no arms and no legs"));
    assert!(try_import(&snake(0)).unwrap_err().contains("hero.glb: it has no mesh"));
    let folder = tempfile::tempdir().unwrap();
    snake(0).write(&folder, "pack/snake.glb");
    AVERAGE.document(&[]).write(&folder, "still.glb");
    AVERAGE.document(&[("mixamo.com", flail)]).write(&folder, "dances/Samba.glb");
    fs::create_dir(folder.path().join("empty")).unwrap();
    for (clips, message) in [
        ("pack", "snake.glb: its clips fit no humanoid, as its skeleton has no arms and no legs"),
        ("still.glb", "still.glb: it has no animation clips"),
        ("dances/Samba.glb", "Samba.glb: none of its clips (Samba) is one that the kit plays"),
        ("dances", "dances: none of its clips (Samba)"),
        ("empty", "empty: it has no glTF"),
        ("absent.fbx", "absent.fbx: it cannot be read"),
    ] {
        let error = rig(folder.path(), &AVERAGE.document(&[]), clips).unwrap_err();
        assert!(error.contains(message) && error.lines().count() == 1, "{error}");
    }
}
