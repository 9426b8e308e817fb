//! `executor --check`.

use crate::{command_line::executor, harness::*};
use fyrox::{
    core::visitor::Visitor,
    scene::rigidbody::{RigidBody, RigidBodyType},
};
use std::{fs, path::Path};
use surefoot::{
    animation::CharacterAnimator,
    combat::Gun,
    hud::Hud,
    volumes::{Buoyancy, Ladder, OneWayFloor, Traction, Water},
    world::{KillVolume, Teleport},
    Assets,
};

/// Whether it passed, and what it printed.
pub fn check(scenes: impl IntoIterator<Item = impl AsRef<Path>>) -> (bool, String) {
    let output =
        executor().arg("--check").args(scenes.into_iter().map(|scene| scene.as_ref().to_owned())).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn named<'a>(graph: &'a mut Graph, name: &str) -> &'a mut Node {
    graph.linear_iter_mut().find(|node| node.name() == name).unwrap()
}

#[test]
fn every_shipped_scene_and_prefab_passes() {
    let files = ["data/scenes", "data/prefabs", "data/prefabs/scenery"]
        .map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let files: Vec<_> = files
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path())
        .filter(|file| file.extension().is_some_and(|it| it == "rgs"))
        .collect();
    let (passed, printed) = check(&files);
    assert!(passed && printed.matches("nothing is wrong").count() == files.len(), "{printed}");
}

#[test]
fn each_kind_of_mistake_is_found_with_its_node_its_field_and_its_cure() {
    type Mistake = (fn(&mut Graph), &'static str);
    let mistakes: [Mistake; 15] = [
        (
            |graph| *first::<CameraRig>(graph).camera = Handle::NONE,
            "Node \"Player\", CameraRig.camera: there is no picture; assign",
        ),
        (
            |graph| *first::<CharacterBody>(graph).collider = Handle::NONE,
            "Node \"Player\", CharacterBody.collider: nothing can bump",
        ),
        (
            |graph| *first::<PlayerController>(graph).headlight = Handle::new(9999, 7),
            "Node \"Player\", PlayerController.headlight: its node is gone",
        ),
        (
            |graph| _ = named(graph, "Player").cast_mut::<RigidBody>().unwrap().set_body_type(RigidBodyType::Dynamic),
            "Node \"Player\", CharacterBody: put it on a rigid body of type Kinematic",
        ),
        (
            |graph| *first::<Gun>(graph).aim_clip = "point".to_owned(),
            "Gun.aim_clip: this character has no clip named \"point\"",
        ),
        (
            |graph| *first::<CharacterAnimator>(graph).bones.hips = "Pelvis".to_owned(),
            "CharacterAnimator.bones.hips: no bone is named \"Pelvis\"",
        ),
        (
            |graph| *first::<PlayerMovement>(graph).jetpack.speed = -1.0,
            "PlayerMovement.jetpack.speed: -1 is out of range",
        ),
        (|graph| *first::<Hud>(graph).layout = None, "Hud.layout: there is nothing to show"),
        (
            |graph| named(graph, "Deck").add_script(KillVolume::default()),
            "Node \"Deck\", KillVolume: nothing sets it off",
        ),
        (
            |graph| named(graph, "Safety net").add_script(Teleport::default()),
            "Node \"Safety net\", Teleport.target: it leads nowhere",
        ),
        (|graph| named(graph, "Safety net").add_script(OneWayFloor::default()), "OneWayFloor: there is no floor"),
        (|graph| named(graph, "Challenge").add_script(Traction::default()), "Traction: there is no floor"),
        (|graph| named(graph, "Deck").add_script(Buoyancy::default()), "Buoyancy: nothing floats"),
        (
            |graph| {
                named(graph, "Challenge").add_script(Ladder::default());
                *first::<Ladder>(graph).volume.size = Vec3::new(1.0, 0.2, 3.0);
            },
            "Ladder.volume.size: it lies flat",
        ),
        (
            |graph| {
                named(graph, "Challenge").add_script(Water::default());
                named(graph, "Challenge").local_transform_mut().set_scale(Vec3::new(1.0, 0.0, 1.0));
            },
            "Water.volume.size: it is flat",
        ),
    ];
    let (mut simulation, file) = (new_simulation(), tempfile::NamedTempFile::new().unwrap());
    for (make, finding) in mistakes {
        let (mut scene, mut visitor) =
            (Assets::from(&*simulation.engine()).scene("data/scenes/holdout.rgs".as_ref()).unwrap(), Visitor::new());
        make(&mut scene.graph);
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_binary_to_file(file.path()).unwrap();
        let (passed, printed) = check([&file]);
        assert!(!passed && printed.contains(finding) && printed.contains("1 to mend"), "{finding}: {printed}");
    }
}

#[test]
fn a_model_is_not_called_a_damaged_scene() {
    let (passed, printed) = check(["data/models/zombie.glb"]);
    assert!(!passed && printed.contains("editor rig") && !printed.contains("damaged"), "{printed}");
}

#[test]
fn a_script_or_a_file_that_does_not_load_is_found() {
    let (text, file) =
        (fs::read_to_string(root().join("data/prefabs/menu.rgs")).unwrap(), tempfile::NamedTempFile::new().unwrap());
    let layout = fs::read_to_string(root().join("data/ui/menu.ui.meta")).unwrap();
    let cases = [
        (text.replace("3f6d2b8c41a1", "000000000000"), "Node \"Menu\", scripts: the script"),
        (
            text.replace(layout.split('"').nth(1).unwrap(), "00000000-0000-4000-8000-000000000001"),
            "PauseMenu.layout: its file did not load",
        ),
        (text.replace("run.rgs", "ran.rgs"), "PauseMenu.levels[4].scene: there is no file"),
        (text[..text.len() / 2].to_owned(), "it is no scene"),
    ];
    for (text, finding) in cases {
        fs::write(&file, text).unwrap();
        let (passed, printed) = check([&file]);
        assert!(!passed && printed.contains(finding), "{finding}: {printed}");
    }
}

/// What the whole check finds in a scene of some prefabs and models.
fn findings_among(things: &[Value], prepare: impl FnOnce(&mut Graph)) -> Vec<String> {
    let mut play = Play::with("shooter", 60.0, json!({"world": [], "prefabs": things}));
    prepare(play.graph());
    let (assets, root) = (play.assets(), play.graph().get_root());
    surefoot::tools::check_all(play.graph(), root, None, &assets)
}

#[test]
fn a_player_with_no_floor_and_a_level_that_is_only_drawn_are_found() {
    let (ground, level) =
        (prefab_at("ground", [0.0; 3], 0.0), json!({"path": "data/scenes/imported/keep.glb", "name": "Castle"}));
    let floorless = findings_among(&[prefab_at("ground", [40.0, 0.0, 0.0], 0.0)], |_| {});
    assert!(
        floorless.len() == 1 && floorless[0].starts_with("Node \"Player\", position: there is no floor"),
        "{floorless:?}"
    );
    let hollow = findings_among(&[ground.clone(), level.clone()], |_| {});
    assert!(hollow.len() == 1 && hollow[0].starts_with("Node \"Castle\", collider: it is drawn, but"), "{hollow:?}");
    assert_eq!(findings_among(&[json!({"path": "data/models/scenery/pad.glb"})], |_| {}).len(), 2);
    assert_eq!(
        findings_among(&[ground, level], |graph| _ = named(graph, "Castle").set_tag("Decoration".into())),
        [""; 0]
    );
}

#[test]
fn a_file_that_the_scene_does_not_use_is_not_laid_at_its_door() {
    let mut play =
        Play::in_game(new_simulation(), &json!({"version": 1, "seconds": 0, "rig": "shooter", "world": [floor()]}));
    let (assets, root) = (play.assets(), play.graph().get_root());
    let lost = assets.resources.request::<fyrox::scene::sound::SoundBuffer>("data/sounds/lost.wav");
    assert!(fyrox::core::futures::executor::block_on(lost.clone()).is_err());
    assert_eq!(surefoot::tools::check_all(play.graph(), root, None, &assets), [""; 0]);
    *play.script::<PlayerMovement>().jump_sound = Some(lost);
    assert!(surefoot::tools::check_all(play.graph(), root, None, &assets)[0].contains("lost.wav"));
}
