//! `editor rig` with clips from other files, and over a prefab that has been tuned.

use crate::{
    characters::{assert_plays, entry, place, scenario},
    project::{enter, play, rig, simulation},
    puppet::{Puppet, PLAIN},
};
use fyrox::{
    core::{futures::executor::block_on, math::curve::CurveKey, visitor::Visitor, TypeUuidProvider},
    engine::executor::Executor,
    graph::SceneGraph,
    resource::model::Model,
    scene::{animation::prelude::*, base::BaseBuilder, pivot::PivotBuilder},
};
use serde_json::json;
use std::fs;
use surefoot::{
    character::{CharacterBody, PlayerMovement},
    sound::Footsteps,
    world::Usable,
};

const PREFAB: &str = "data/characters/hero.rgs";
const AGAIN: &str = "puppet.gltf --out data/characters/hero.rgs --overwrite";
const RENAMED: Puppet = Puppet {
    names: "pelvis,spine_01,spine_03,Head,upperarm_*,lowerarm_*,hand_*,thigh_*,calf_*,foot_*",
    sides: ["l", "r"],
    ..PLAIN
};

/// As a user would in the editor: a faster run, a thinner capsule, edited clips, and a bigger head with a script and a hat.
fn tune() {
    let mut engine = Executor::new(None);
    engine.add_plugin(surefoot::Surefoot::default());
    engine.resource_manager.update_or_load_registry();
    let prefab = block_on(engine.resource_manager.request::<Model>(PREFAB)).unwrap();
    let (mut scene, _) = prefab.data_ref().get_scene().clone_one_to_one();
    let (graph, mut visitor) = (&mut scene.graph, Visitor::new());
    let (root, head) = (graph.get_root(), graph.find_by_name_from_root("Head").unwrap().0);
    *graph.try_get_script_of_mut::<PlayerMovement>(root).unwrap().run_speed = 11.5;
    *graph.try_get_script_of_mut::<CharacterBody>(root).unwrap().radius = 0.3;
    let hat = PivotBuilder::new(BaseBuilder::new().with_name("Hat")).build(graph);
    graph.link_nodes(hat, head);
    graph[head].add_script(Usable::default());
    graph[head].set_tag("Tuned".to_owned());
    graph[head].local_transform_mut().set_scale([1.25; 3].into());
    let clips = graph.linear_iter_mut().find_map(|node| node.cast_mut::<AnimationPlayer>()).unwrap().animations_mut();
    let roll = clips.find_by_name_mut("roll").unwrap().1;
    roll.add_signal(AnimationSignal::new(Default::default(), "tuned", 0.1)).set_time_slice(0.05..0.4);
    let keys = clips.find_by_name_ref("swim").unwrap().1.tracks_data().clone();
    keys.data_ref().tracks[0].data_container_mut().curves_mut()[0].add_key(CurveKey::new(
        99.0,
        0.0,
        Default::default(),
    ));
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(PREFAB).unwrap();
}

/// The run's speed, the capsule's radius and height, and how high the hat is.
fn tuning() -> (f32, f32, f32, Option<f32>) {
    let mut simulation = simulation();
    play(&mut simulation, &scenario(0.3, json!([])), |_| ());
    let player = simulation.player();
    let has_hat = simulation.scene().graph.find_by_name(player, "Hat").is_some();
    let hat = has_hat.then(|| place(&mut simulation, "Hat").y);
    let graph = &simulation.scene().graph;
    let head = graph.find_by_name(player, "Head").unwrap().1;
    let edits = [head.has_script::<Usable>(), head.tag() == "Tuned", head.local_transform().scale().x == 1.25];
    let clips = graph.linear_iter().find_map(|node| node.cast::<AnimationPlayer>()).unwrap().animations();
    let [roll, swim] = ["roll", "swim"].map(|name| clips.find_by_name_ref(name).unwrap().1);
    let signals = roll.signals().iter().filter(|it| it.name == "tuned").count();
    let clip_edits = [roll.time_slice() == (0.05..0.4), swim.tracks_data().data_ref().tracks[0].time_length() == 99.0];
    assert_eq!((edits, clip_edits, signals), ([has_hat; 3], [has_hat; 2], has_hat.into()));
    let body = graph.try_get_script_of::<CharacterBody>(player).unwrap();
    (*graph.try_get_script_of::<PlayerMovement>(player).unwrap().run_speed, *body.radius, *body.height, hat)
}

#[test]
fn rigging_again_keeps_what_was_tuned_until_told_otherwise() {
    let _turn = enter();
    PLAIN.write(|_| {});
    rig(&format!("{AGAIN} --fresh")).unwrap();
    let plain = tuning();
    tune();
    let (_, _, height, hat) = tuning();
    for puppet in [PLAIN, RENAMED] {
        puppet.write(|_| {});
        let report = rig(&format!("{AGAIN} --style shooter")).unwrap();
        assert_eq!(tuning(), (11.5, 0.3, height, hat));
        assert!(report.contains("your own keys in swim;"), "{report}");
        assert_plays(&report);
    }

    fs::write("small.toml", "height = 1.2").unwrap();
    rig(&format!("{AGAIN} --overrides small.toml")).unwrap();
    let (speed, radius, small, small_hat) = tuning();
    assert!(speed == 11.5 && (small - 1.2).abs() < 0.01 && (radius / 0.3 - small / height).abs() < 0.02);
    assert!((small_hat.unwrap() / hat.unwrap() - small / height).abs() < 0.02);

    rig(&format!("{AGAIN} --fresh")).unwrap();
    assert_eq!(tuning(), plain);
}

#[test]
fn scripts_that_only_the_users_game_knows_are_never_dropped() {
    let _turn = enter();
    PLAIN.write(|_| {});
    rig(&format!("{AGAIN} --fresh")).unwrap();
    let known = Footsteps::type_uuid().to_string();
    let text = fs::read_to_string(PREFAB).unwrap();
    assert!(text.contains(&known));
    let text = text.replace(&known, "0a0a0a0a-0a0a-4a0a-8a0a-0a0a0a0a0a0a");
    fs::write(PREFAB, &text).unwrap();
    let model = fs::read("data/characters/hero_model.glb").unwrap();

    Puppet { units: 1.1, ..PLAIN }.write(|_| {});
    assert!(rig(AGAIN).unwrap().contains("Left the prefab"));
    assert!(fs::read("data/characters/hero_model.glb").unwrap() != model);
    RENAMED.write(|_| {});
    assert!(rig(AGAIN).unwrap_err().contains("--fresh"));
    assert!(fs::read_to_string(PREFAB).unwrap() == text);
    rig(&format!("{AGAIN} --fresh")).unwrap();
}

#[test]
fn clips_come_from_files_of_another_skeleton_which_are_never_replaced() {
    let _turn = enter();
    Puppet { units: 100.0, clips: ["", "mixamo.com", ""], ..RENAMED }.write(|_| {});
    fs::create_dir_all("anims").unwrap();
    fs::rename("puppet.gltf", "anims/Sneaking.gltf").unwrap();
    fs::rename("puppet.bin", "anims/puppet.bin").unwrap();
    Puppet { clips: ["", "", ""], ..PLAIN }.write(|_| {});
    let report = rig(&format!("{AGAIN} --fresh --clips anims data/models/zombie.glb")).unwrap();
    assert!(
        entry(&report, "crouch_f").starts_with("Sneaking") && !entry(&report, "idle").contains("stand-in"),
        "{report}"
    );
    assert_plays(&report);
    assert!(rig(&format!("{AGAIN} --clips data/characters/hero_model.glb")).unwrap_err().contains("another name"));
}
