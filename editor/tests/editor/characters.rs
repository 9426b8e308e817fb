//! `editor rig`, from the user's file to play.

use crate::{
    project::{checkout, enter, play, rig, simulation},
    puppet::{Puppet, PLAIN},
};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
    scene::mesh::RenderPath,
};
use rand::{Rng, SeedableRng};
use serde_json::{json, Value};
use std::fs;
use surefoot::{
    character::{Act, CharacterBody, PlayerMovement},
    tools::check_scene,
};
use surefoot_executor::Simulation;

const RIG_PUPPET: &str = "puppet.gltf --out data/characters/hero.rgs --overwrite --fresh";

fn manners() -> [Puppet; 8] {
    [
        Puppet { names: "mixamorig:Hips,mixamorig:Spine,mixamorig:Spine2,mixamorig:Head,mixamorig:*Arm,mixamorig:*ForeArm,mixamorig:*Hand,mixamorig:*UpLeg,mixamorig:*Leg,mixamorig:*Foot", clips: ["Armature|Breathing Idle", "Armature|Walking", "Armature|Sword Slash"], units: 100.0, root_motion: 1.4, ..PLAIN },
        Puppet { names: "pelvis,spine_01,spine_03,head,upperarm_*,lowerarm_*,hand_*,thigh_*,calf_*,foot_*", sides: ["l", "r"], clips: ["MM_Idle", "MM_Walk_Fwd", "MM_Attack_01"], turn: [90.0, 0.0], ..PLAIN },
        Puppet { names: "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Head,Bip01 * UpperArm,Bip01 * Forearm,Bip01 * Hand,Bip01 * Thigh,Bip01 * Calf,Bip01 * Foot", sides: ["L", "R"], clips: ["STAND", "RUN", ""], legs_hang_from: 1, units: 39.4, turn: [0.0, 90.0], ..PLAIN },
        Puppet { names: "torso_joint_1,torso_joint_2,torso_joint_3,neck_joint_1,arm_joint_*_1,arm_joint_*_2,arm_joint_*_3,leg_joint_*_1,leg_joint_*_2,leg_joint_*_3", sides: ["L", "R"], clips: ["", "Take 001", ""], ..PLAIN },
        Puppet { names: "b#,b#,b#,b#,b#,b#,b#,b#,b#,b#", turn: [0.0, 180.0], ..PLAIN },
        Puppet { names: "Becken,Bauch,Brust,Kopf,Oberarm.*,Unterarm.*,Hand.*,Schenkel.*,Wade.*,Fuß.*", sides: ["L", "R"], is_skinned: false, ..PLAIN },
        Puppet { clips: ["idle", "", ""], ..PLAIN },
        Puppet { clips: ["", "", ""], ..PLAIN },
    ]
}

/// What a report gives for a bone or a clip.
pub fn entry<'a>(report: &'a str, role: &str) -> &'a str {
    report.lines().find_map(|line| line.strip_prefix(&format!("  {role} "))).unwrap().trim()
}

pub fn scenario(seconds: f32, input: Value) -> Value {
    let floor = json!({"shape": "box", "center": [0, -0.5, 0], "size": [60, 1, 60]});
    json!({"version": 1, "seconds": seconds, "rig": "data/characters/hero.rgs", "world": [floor], "input": input})
}

pub fn place(simulation: &mut Simulation, bone: &str) -> Vector3<f32> {
    let player = simulation.player();
    let graph = &simulation.scene().graph;
    graph.find_by_name(player, bone).unwrap().1.global_position() - graph[player].global_position()
}

/// It stands upright facing ahead, strides, attacks with its legs unaffected, and hurts what it hits.
pub fn assert_plays(report: &str) {
    let (mut simulation, bone) = (simulation(), |role| entry(report, role));
    play(&mut simulation, &scenario(0.5, json!([])), |_| ());
    let [hips, head, left, right] =
        ["hips", "neck", "left_foot", "right_foot"].map(|role| place(&mut simulation, bone(role)));
    assert!(
        head.y > hips.y + 0.3 && hips.y > 0.6 && (0.0..0.2).contains(&left.y) && left.x > right.x,
        "{hips} {head} {left} {report}"
    );
    let (player, assets) = (simulation.player(), surefoot::Assets::from(&*simulation.engine()));
    let graph = &simulation.scene().graph;
    assert_eq!(check_scene(graph, player, &assets), [""; 0]);
    assert!((1.65..1.9).contains(&*graph.try_get_script_of::<CharacterBody>(player).unwrap().height));

    for slot in ["slot1", "slot3"] {
        let mut film = |attack: &[&str]| {
            let input =
                json!([{"at": 0, "move": [0, 1], "buttons": [slot]}, {"at": 1, "move": [0, 1], "buttons": attack}]);
            let frames = play(&mut simulation, &scenario(1.6, input), |simulation| {
                let graph = &simulation.scene().graph;
                let turn = |role| -> UnitQuaternion<f32> {
                    **graph.find_by_name_from_root(bone(role)).unwrap().1.local_transform().rotation()
                };
                (["left_upper_leg", "right_lower_leg", "left_foot"].map(turn), turn("right_upper_arm"))
            });
            frames[60..].to_vec()
        };
        let (plain, busy) = (film(&[]), film(&["fire"]));
        assert!(
            plain.iter().zip(&busy).all(|(plain, busy)| plain
                .0
                .iter()
                .zip(busy.0)
                .all(|(a, b)| (a.coords - b.coords).norm() < 1e-3)),
            "{slot} {report}"
        );
        assert!(plain.iter().zip(&busy).any(|(plain, busy)| plain.1.angle_to(&busy.1) > 0.2), "{slot} {report}");
        assert!(plain.iter().any(|frame| frame.0[0].angle_to(&plain[0].0[0]) > 0.3), "{report}");

        let mut duel = scenario(
            2.5,
            json!([{"at": 0, "buttons": [slot], "view": [0, -8]}, {"at": 0.5, "buttons": ["fire"]}, {"at": 1.5, "move": [0, -1]}]),
        );
        duel["prefabs"] = json!([{"path": "data/prefabs/zombie.rgs", "position": [0, 0, 1.2], "yaw": 180}]);
        duel["set"] = json!({"CameraRig.shoulder_offset": 0});
        let events = play(&mut simulation, &duel, |simulation| simulation.row()["events"].to_string()).concat();
        assert!(events.contains("\"attacker\":\"Player\"") && events.contains("footstep"), "{slot} {events}");
    }
}

#[test]
fn skeletons_of_many_manners_become_rigs_that_play() {
    let _turn = enter();
    for puppet in manners() {
        puppet.write(|_| {});
        let report = rig(RIG_PUPPET).unwrap();
        for (role, joint) in [
            ("hips", 0),
            ("spine", 1),
            ("chest", 2),
            ("left_hand", 6),
            ("left_foot", 9),
            ("right_hand", 12),
            ("right_foot", 15),
        ] {
            assert_eq!(entry(&report, role), puppet.name(joint), "{report}");
        }
        let gait = if puppet.clips[1] == "RUN" { "run_f" } else { "walk_f" };
        for (clip, own) in
            [("idle", puppet.clips[0]), (gait, puppet.clips[1]), ("swing_sword", puppet.clips[2]), ("fly", "")]
        {
            assert!(entry(&report, clip).contains(if own.is_empty() { "stand-in" } else { own }), "{clip} {report}");
        }
        assert_plays(&report);
    }
}

#[test]
fn an_fbx_becomes_a_rig_that_plays() {
    let _turn = enter();
    fs::copy(checkout().join("editor/tests/editor/zombie.fbx"), "zombie.fbx").unwrap();
    assert_plays(&rig("zombie.fbx --out data/characters/hero.rgs --overwrite --fresh").unwrap());
}

#[test]
fn a_see_through_part_is_blended_and_morph_targets_become_blend_shapes() {
    let _turn = enter();
    PLAIN.write(|document| {
        document["materials"] =
            json!([{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.3]}}]);
        document["meshes"][0]["primitives"][0]["material"] = json!(0);
        let face = &mut document["meshes"][1];
        face["primitives"][0]["targets"] = json!([{"POSITION": face["primitives"][0]["attributes"]["POSITION"]}]);
        face["extras"] = json!({"targetNames": ["Smile"]});
    });
    rig(RIG_PUPPET).unwrap();
    let mut simulation = simulation();
    play(&mut simulation, &scenario(0.1, json!([])), |_| ());
    let mesh = |name| simulation.scene().graph.find_by_name_from_root(name).unwrap().1.as_mesh().clone();
    let [solid, glass, face] = ["Skin", "SkinSeeThrough", "Part"].map(mesh);
    assert_eq!([solid.render_path(), glass.render_path()], [RenderPath::Deferred, RenderPath::Forward]);
    assert_eq!(face.blend_shapes()[0].name, "Smile");
}

#[test]
fn a_character_of_other_proportions_has_its_hands_on_edges_and_rungs() {
    let _turn = enter();
    Puppet { clips: ["", "", ""], ..PLAIN }.write(|_| {});
    for height in [1.3, 2.2] {
        fs::write("size.toml", format!("height = {height}")).unwrap();
        rig(&format!("{RIG_PUPPET} --style climber --overrides size.toml")).unwrap();
        for on_ladder in [false, true] {
            let mut climb = scenario(2.0, json!([{"at": 0, "move": [0, 1]}, {"at": 1.2}]));
            climb["world"] = json!([{"shape": "box", "center": [0, 4.8, 2], "size": [9, 9.6, 2]}]);
            climb["spawn"] = json!({"position": [0, if on_ladder { 1.0 } else { 8.8 }, 0.45]});
            let ladder = |y: f32| json!({"path": "data/prefabs/ladder.rgs", "position": [0, y, 0.9]});
            climb["prefabs"] = json!([0.0, 2.4, 4.8].map(ladder));
            let mut simulation = simulation();
            play(&mut simulation, &climb, |_| ());
            assert_eq!(simulation.row()["mode"], if on_ladder { "ladder" } else { "hang" });
            for palm in ["LeftHandSocket", "RightHandSocket"] {
                let at = simulation.scene().graph.find_by_name_from_root(palm).unwrap().1.global_position();
                let miss = if on_ladder {
                    (at.y.rem_euclid(0.3) - 0.15).hypot(at.z - 0.9)
                } else {
                    (at.y - 9.6).hypot(at.z - 1.0)
                };
                assert!(miss < 0.05, "{height} {on_ladder} {palm} {at}");
            }
        }
    }
}

#[test]
fn every_style_plays_with_another_character() {
    let _turn = enter();
    PLAIN.write(|_| {});
    for style in ["explorer", "adventurer", "first_person", "side_scroller"] {
        rig(&format!("{RIG_PUPPET} --style {style}")).unwrap();
        let input =
            json!([{"at": 0, "move": [1, 0], "buttons": ["fire"]}, {"at": 0.5, "move": [1, 0], "buttons": ["jump"]}]);
        let (mut simulation, mut scenario) = (simulation(), scenario(1.0, input));
        let mut end = |scenario: &Value| play(&mut simulation, scenario, |it| it.row()).pop().unwrap();
        let own = end(&scenario);
        scenario["rig"] = json!(style);
        let mannequin = end(&scenario);
        for key in ["velocity", "animation", "gun", "flying"] {
            assert_eq!(own[key], mannequin[key], "{style}");
        }
    }
}

#[test]
fn overrides_correct_the_guesses_however_the_file_is_saved() {
    let _turn = enter();
    Puppet { clips: ["Warten", "Gehen", "Hauen"], ..PLAIN }.write(|_| {});
    let text = "Height = 1.5\n\n[bones]\nchest = \"spine\"\n[clips]\nidle = \"warten\"\nSwing_Axe = \"Hauen\"\n";
    for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        fs::write("puppet.toml", saved).unwrap();
        let report = rig(&format!("{RIG_PUPPET} --overrides puppet.toml")).unwrap();
        assert_eq!(["chest", "idle", "swing_axe"].map(|role| entry(&report, role)), ["Spine", "Warten", "Hauen"]);
        assert!(report.contains("1.50 m high"));
    }
    for (text, cause) in [
        ("[clips]\nidle = \"Tanzen\"", "Warten, Gehen"),
        ("[bones]\ntail = \"Hips\"", "left_hand"),
        ("height = 50", "0.2 to 10"),
        ("height = ", "line 1"),
    ] {
        fs::write("puppet.toml", text).unwrap();
        let error = rig(&format!("{RIG_PUPPET} --overrides puppet.toml")).unwrap_err();
        assert!(error.contains("puppet.toml") && error.contains(cause), "{error}");
    }
}

#[test]
fn nothing_is_overwritten_unasked_and_the_model_is_untouched() {
    let _turn = enter();
    PLAIN.write(|_| {});
    let model = fs::read("puppet.gltf").unwrap();
    fs::write("data/mine.rgs", "mine").unwrap();
    assert!(rig("puppet.gltf --out data/mine.rgs").unwrap_err().contains("another name"));
    assert!(fs::read("data/mine.rgs").unwrap() == b"mine" && !fs::exists("data/mine_model.glb").unwrap());
    fs::remove_file("data/mine.rgs").unwrap();
    assert!(rig("puppet.gltf --out ../outside.rgs").unwrap_err().contains("project's folder"));
    rig(RIG_PUPPET).unwrap();
    assert!(rig("puppet.gltf --out data/characters/hero.rgs").unwrap_err().contains("--overwrite"));
    assert!(rig("data/characters/hero_model.glb --out data/characters/hero.rgs --overwrite")
        .unwrap_err()
        .contains("another name"));
    assert_eq!(fs::read("puppet.gltf").unwrap(), model);
}

#[test]
fn a_file_that_is_no_character_is_told_what_it_lacks() {
    let _turn = enter();
    let lacks = |model: &str| rig(&format!("{model} --out data/characters/nobody.rgs")).unwrap_err();
    assert!(lacks("data/models/sword.glb").contains("no skeleton"));
    assert!(lacks("data/sounds/jump.wav").contains("not a glTF, GLB or FBX"));
    assert!(lacks("absent.glb").contains("cannot be read"));
    PLAIN.write(|_| {});
    assert!(lacks("puppet.gltf --clips data/models/sword.glb").contains("sword.glb: it has no animation clips"));
    assert!(!fs::exists("data/characters/nobody_model.glb").unwrap());
}

#[test]
fn a_model_with_random_damage_is_rigged_or_refused_but_never_panics() {
    fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
            Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
            leaf => found.push(leaf),
        }
    }
    let (_turn, mut random) = (enter(), rand_chacha::ChaCha8Rng::seed_from_u64(5));
    let outcomes: Vec<bool> = (0..150)
        .map(|_| {
            PLAIN.write(|document| {
                let mut found = Vec::new();
                leaves(document, &mut found);
                for _ in 0..2 {
                    let leaf = random.gen_range(0..found.len());
                    *found[leaf] = [json!(0), json!(random.gen_range(0..20)), json!(4_000_000_000u32), json!(-1e30)]
                        [random.gen_range(0..4)]
                    .clone();
                }
            });
            surefoot_rigging::Import::new("puppet.gltf").run().is_ok()
        })
        .collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn any_humanoid_becomes_an_enemy_that_fights_and_has_a_head_to_hit() {
    let _turn = enter();
    for (puppet, style) in
        [0, 4].into_iter().flat_map(|at| ["zombie", "soldier", "swordsman"].map(|it| (manners()[at].clone(), it)))
    {
        puppet.write(|_| {});
        rig(&format!("puppet.gltf --style {style} --out data/characters/foe.rgs --overwrite --fresh")).unwrap();
        // It keeps its style, and so its clips.
        let report = rig("puppet.gltf --out data/characters/foe.rgs --overwrite").unwrap();
        assert_eq!(report.contains("swim"), style != "zombie", "{report}");
        let prefabs = json!([{"path": "data/prefabs/ground.rgs"}, {"path": "data/characters/foe.rgs", "name": "Foe", "position": [0, 0, 6], "yaw": 180}]);
        let (mut game, scenario) =
            (simulation(), json!({"version": 1, "seconds": 6, "rig": "shooter", "prefabs": prefabs}));
        assert!(play(&mut game, &scenario, |it| it.row()["health"] != 100.0).contains(&true), "{style}");
        let (assets, foe) =
            (surefoot::Assets::from(&*game.engine()), game.scene().graph.find_by_name_from_root("Foe").unwrap().0);
        let (heads, feet) =
            (surefoot::combat::HitBox::balls_of(game.scene(), foe), game.scene().graph[foe].global_position());
        assert!(heads.len() == 1 && (1.2..1.9).contains(&(heads[0].centre - feet).y), "{style}");
        assert_eq!(check_scene(&game.scene().graph, foe, &assets), [""; 0]);
    }
}

#[test]
fn a_makers_own_clip_becomes_an_attack_or_an_act_with_its_travel() {
    let _turn = enter();
    Puppet { clips: ["Idle", "Charge", ""], root_motion: 1.8, units: 100.0, ..PLAIN }.write(|_| {});
    for (overrides, clip) in [("keep_clips = [\"Charge\"]", "Charge"), ("[clips]\nslash_1 = \"Charge\"", "slash_1")] {
        fs::write("hero.toml", overrides).unwrap();
        let report = rig(&format!("{RIG_PUPPET} --style duelist --overrides hero.toml")).unwrap();
        assert!(report.contains("travels 1.8 m"), "{report}");
        let mut attack = scenario(1.5, json!([{"at": 0.2, "buttons": ["fire"]}, {"at": 0.3}]));
        attack["set"] = json!({"MeleeWeapon.attacks[0].clip": clip});
        let mut game = simulation();
        let gaps = play(&mut game, &attack, |game| place(game, "Hips").xz().norm());
        let (player, assets) = (game.player(), surefoot::Assets::from(&*game.engine()));
        assert_eq!(check_scene(&game.scene().graph, player, &assets), [""; 0]);
        game.scene().graph.try_get_script_of_mut::<PlayerMovement>(player).unwrap().act(Act::new(clip));
        let (attacked, mut acted) = (game.row()["position"][2].as_f64().unwrap(), 0.0);
        while game.step().is_ok() && game.row()["mode"] == "act" {
            acted = game.row()["position"][2].as_f64().unwrap() - attacked;
        }
        // The clip ends at a run, so the attack has a few centimetres of braking.
        assert!((1.8..2.05).contains(&attacked) && (acted - 1.8).abs() < 0.05, "{clip}: {attacked} {acted}");
        assert!(gaps.iter().all(|gap| *gap < 0.15), "{clip}: {gaps:?}");
    }
    fs::remove_file("hero.toml").unwrap();
}
