//! The way that a clip goes, which is on the root motion node and not in its bones.

use crate::{
    document::Document,
    figure::{Figure, Motion, AVERAGE},
    played::{lowest, Frame, Played},
    retargeting::{FIGURES, RIGGED},
    support::{entry, import, import_with, mannequin, mannequin_document, mannequin_file, shares, translate, SIDES},
};
use glam::{Quat, Vec3};
use serde_json::json;
use std::{f32::consts::PI, fs};
use surefoot_rigging::Import;

const TRAVELLERS: [&str; 5] = ["slash_1", "slash_2", "slash_3", "slash_heavy", "stagger"];
const STILL: Motion = |_, _| Quat::IDENTITY;
/// Of a figure with the usual legs, in metres.
const HEIGHT: f32 = 1.76;
const KEEP: &str = "keep_clips = ['Move']";

/// Metres from the origin, by the share of the clip that has passed.
type Path = fn(f32) -> Vec3;

fn travel(played: &Played, clip: &str, share: f32) -> Vec3 {
    played.frame(clip, share).place("RootMotion")
}

fn travellers(played: &Played) -> Vec<&str> {
    let travels = |clip: &gltf::Animation| clip.channels().any(|it| it.target().node().name() == Some("RootMotion"));
    played.0.animations().filter(travels).filter_map(|clip| clip.name()).collect()
}

fn in_file(figure: Figure, point: Vec3) -> Vec3 {
    Quat::from_rotation_x(if figure.is_z_up { PI / 2.0 } else { 0.0 }) * point * figure.units
}

/// A figure whose one clip moves its hips along a path.
fn moving(figure: Figure, name: &str, path: Path) -> Document {
    let mut document = figure.document(&[(name, STILL)]);
    let hips = figure.posed(|_| Quat::IDENTITY)[0].1.w_axis.truncate();
    translate(&mut document, 0, |share| in_file(figure, hips + path(share)));
    document
}

/// The same, with the motion on a node above the hips, which has the name of the kit's.
fn carried(figure: Figure, path: Path) -> Document {
    let mut document = figure.document(&[("Move", STILL)]);
    let root = document.push("nodes", json!({"name": "RootMotion", "children": [0]}));
    translate(&mut document, root, |share| in_file(figure, path(share)));
    document
}

/// The bones of `clip` stand still on the ground at the origin, and its travel follows `path`.
fn assert_follows(played: &Played, clip: &str, path: impl Fn(f32) -> Vec3) {
    let flesh = played.flesh(|_| true);
    for share in shares(10) {
        let (frame, wanted) = (played.frame(clip, share), path(share) - path(0.0));
        let (travel, hips) = (frame.place("RootMotion"), frame.place("Hips"));
        assert!(travel.distance(wanted) < 0.005, "{travel} and not {wanted} at {share}");
        assert!(hips.with_y(0.0).length() < 0.005 && lowest(&flesh, &frame).abs() < 0.005, "{hips} at {share}");
    }
}

#[test]
fn every_model_has_one_root_motion_node_that_only_the_clips_that_travel_move() {
    let mut document = AVERAGE.document(&[]);
    let nodes = document.json["nodes"].as_array_mut().unwrap();
    nodes.iter_mut().find(|node| node["name"] == "Spine1").unwrap()["name"] = json!("RootMotion");
    let played = import(&document).0;
    let named: Vec<_> = played.0.nodes().filter(|node| node.name() == Some("RootMotion")).collect();
    let [node] = &named[..] else { panic!("{} nodes", named.len()) };
    assert!(played.0.scenes().next().unwrap().nodes().any(|root| root.index() == node.index()));
    assert!(node.children().len() == 0 && node.mesh().is_none());
    assert!(played.0.skins().flat_map(|skin| skin.joints()).all(|joint| joint.index() != node.index()));
    assert_eq!(node.transform().decomposed(), ([0.0; 3], [0.0, 0.0, 0.0, 1.0], [1.0; 3]));
    assert_eq!(travellers(&played), TRAVELLERS);
    assert!(TRAVELLERS.iter().all(|clip| travel(&played, clip, 0.0) == Vec3::ZERO));
}

#[test]
fn stand_ins_travel_as_far_as_the_legs_are_long_and_planted_feet_stay_put() {
    const STEPS: usize = 20;
    let (mannequin, mut slips) = (mannequin(), Vec::new());
    let path = |played: &Played, clip: &str, side: &str| {
        let place = |frame: Frame| frame.place("RootMotion") + frame.place(&format!("{side}Foot"));
        Vec::from_iter(shares(STEPS).map(|share| place(played.frame(clip, share))))
    };
    for (clip, (figure, played)) in TRAVELLERS.into_iter().flat_map(|clip| RIGGED.iter().map(move |it| (clip, it))) {
        let wanted = travel(&mannequin, clip, 1.0) * played.leg() / mannequin.leg();
        assert!(wanted.length() > 0.1 && travel(played, clip, 1.0).distance(wanted) < 0.002, "{clip} on {figure:?}");
        for side in SIDES {
            let (own, path) = (path(&mannequin, clip, side), path(played, clip, side));
            let planted = (0..STEPS).filter(|&step| own[step].distance(own[step + 1]) < 0.002);
            slips.extend(planted.map(|step| (path[step + 1] - path[step]).with_y(0.0).length()));
        }
    }
    let worst = slips.iter().copied().fold(0.0, f32::max);
    println!("{worst} in {} steps", slips.len());
    assert!(slips.len() > 200 && worst < 0.005, "{worst} in {} steps", slips.len());
}

#[test]
fn a_very_small_body_travels_in_its_own_metres() {
    let document = moving(AVERAGE, "Move", |share| Vec3::Z * 3.0 * share);
    let [usual, small] = [1.8, 0.6].map(|height| import_with(&document, &format!("height = {height}\n{KEEP}")));
    for clip in ["slash_1", "Move"] {
        assert!(travel(&small.0, clip, 1.0).distance(travel(&usual.0, clip, 1.0) / 3.0) < 0.001);
    }
    assert_eq!(entry(&small.1, "Move"), "Move, travels 1.0 m");
}

#[test]
fn a_model_that_has_its_travel_apart_keeps_it_as_the_model_or_as_a_file_of_clips() {
    let (folder, mannequin) = (tempfile::tempdir().unwrap(), mannequin());
    let (written, imported) = import_with(&moving(AVERAGE, "Move", |share| Vec3::new(0.0, share, 1.8 * share)), KEEP);
    let [file, keep] = ["written.glb", "keep.toml"].map(|name| folder.path().join(name));
    fs::write(&file, imported.glb).unwrap();
    fs::write(&keep, KEEP).unwrap();
    let [same, other] = [0, 5].map(|at| FIGURES[at].document(&[]).write(&folder, &format!("{at}.glb")));
    for (source, import) in [
        (&written, Import::new(&file).overrides(&keep)),
        (&written, Import::new(&same).clips([&file]).overrides(&keep)),
        (&written, Import::new(&other).clips([&file]).overrides(&keep)),
        (&mannequin, Import::new(mannequin_document().write(&folder, "mannequin.glb"))),
        (&mannequin, Import::new(&other).clips([mannequin_file()])),
    ] {
        let imported = import.run().unwrap();
        let played = Played::new(&imported.glb);
        assert_eq!(played.0.nodes().filter(|node| node.name().unwrap().starts_with("RootMotion")).count(), 1);
        assert_eq!(travellers(&played), travellers(source));
        for clip in travellers(source) {
            let wanted = travel(source, clip, 1.0) * played.leg() / source.leg();
            assert!(travel(&played, clip, 1.0).distance(wanted) < 0.005, "{clip} of {import:?}");
            assert!(entry(&imported, clip).starts_with(clip), "{}", imported.report);
        }
    }
}

#[test]
fn a_kept_clip_has_its_travel_moved_out_of_its_bones() {
    let cases: [(Path, &str); 7] = [
        (|share| Vec3::Z * 1.8 * share * share, "travels 1.8 m"),
        (|share| Vec3::new(-0.8, 0.0, 0.6) * (PI * share).sin(), "travels 1.0 m"),
        (|share| Vec3::new(2.0, 0.0, share - 3.0), "travels 1.0 m"),
        (|share| Vec3::X * 0.2 * share, "travels 0.2 m"),
        (|share| Vec3::new(0.0, 0.9 * (PI * share).sin(), 2.0 * share), "travels 2.0 m, rises 0.9 m"),
        (|share| Vec3::Y * 1.5 * share, "rises 1.5 m"),
        (|share| Vec3::Y * 0.2 * (3.0 * share).min(1.0), "rises 0.2 m"),
    ];
    for ((path, report), figure) in cases.into_iter().zip([0, 2, 3].map(|at| FIGURES[at]).into_iter().cycle()) {
        for document in [moving(figure, "Move", path), carried(figure, path)] {
            let (played, imported) = import_with(&document, &format!("height = {HEIGHT}\n{KEEP}"));
            assert_follows(&played, "Move", path);
            assert_eq!(entry(&imported, "Move"), format!("Move, {report}"));
        }
    }
}

#[test]
fn a_kept_clip_of_another_skeleton_travels_as_far_as_the_legs_are_long() {
    let (folder, path): (_, Path) = (tempfile::tempdir().unwrap(), |share| Vec3::new(0.0, 0.8, 1.8) * share);
    let clip = moving(Figure { detail: 0, ..FIGURES[3] }, "Take 001", path).write(&folder, "Move.glb");
    fs::write(folder.path().join("hero.toml"), KEEP).unwrap();
    let import = Import::new(FIGURES[4].document(&[]).write(&folder, "hero.glb")).clips([clip]);
    let played = Played::new(&import.overrides(folder.path().join("hero.toml")).run().unwrap().glb);
    assert_follows(&played, "Move", |share| path(share) * played.leg() / (AVERAGE.thigh + AVERAGE.shin));
}

#[test]
fn a_files_own_track_is_counted_once_whether_or_not_the_hips_follow_it() {
    let path: Path = |share| Vec3::Z * 1.8 * share;
    let mut document = moving(AVERAGE, "Move", path);
    let marker = document.push("nodes", json!({"name": "RootMotion"}));
    translate(&mut document, marker, path);
    assert_follows(&import_with(&document, KEEP).0, "Move", path);

    let mut leaning = moving(AVERAGE, "Move", |share| Vec3::Z * 0.15 * share);
    let track = leaning.push("nodes", json!({"name": "RootMotion"}));
    translate(&mut leaning, track, path);
    assert!(travel(&import_with(&leaning, KEEP).0, "Move", 1.0).distance(path(1.0)) < 0.001);
}

#[test]
fn a_clip_that_sways_hops_or_sinks_on_the_spot_has_no_travel() {
    let paths: [Path; 4] = [
        |share| Vec3::new(0.15, 0.0, 0.1) * (2.0 * PI * share).sin(),
        |share| Vec3::Y * 0.1 * (3.0 * PI * share).sin().abs(),
        |share| Vec3::Y * -0.4 * (PI * share).sin(),
        |share| Vec3::new(2.0 + 0.1 * (PI * share).sin(), 0.0, 1.0),
    ];
    for path in paths {
        let (played, imported) = import_with(&moving(AVERAGE, "Move", path), KEEP);
        assert_eq!((travellers(&played), entry(&imported, "Move")), (TRAVELLERS.into(), "Move"));
        let start = played.frame("Move", 0.0).place("Hips");
        assert!(start.with_y(0.0).length() < 0.001);
        for share in shares(10) {
            let moved = played.frame("Move", share).place("Hips") - start;
            assert!(moved.distance(path(share) - path(0.0)) < 0.001, "{moved} at {share}");
        }
    }
}

#[test]
fn an_own_stagger_travels_and_is_over_as_soon_as_the_kits() {
    let path: Path = |share| Vec3::Z * -0.7 * share;
    let (played, imported) = import(&moving(AVERAGE, "Stagger Back", path));
    assert_follows(&played, "stagger", path);
    assert_eq!(entry(&imported, "stagger"), "Stagger Back, travels 0.7 m");
    assert_eq!(played.seconds("stagger"), mannequin().seconds("stagger").min(1.0));
}
