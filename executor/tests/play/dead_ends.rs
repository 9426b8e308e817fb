//! A game can always be won, lost and begun again.

use crate::{assert_near, check::check, harness::*};
use fyrox::{
    core::futures::executor::block_on,
    gui::UserInterface,
    scene::{collider::ColliderShape, decal::Decal, rigidbody::RigidBodyType},
};
use surefoot::{
    combat::{Damage, Stats},
    enemy::Zombie,
    level::{Challenge, Goal},
    world::{Pickup, Teleport, Zone},
    Assets, Outcome,
};

fn challenge() -> Challenge {
    let mut simulation = new_simulation();
    let resources = simulation.engine().resource_manager.clone();
    let mut challenge = Challenge::default();
    (*challenge.layout, *challenge.lost_on_death) =
        (block_on(resources.request::<UserInterface>("data/ui/challenge.ui")).ok(), true);
    challenge
}

/// A level that is no file, as one that a game's own plugin has loaded or built.
fn level(prefabs: Value) -> (Play, tempfile::NamedTempFile) {
    let (mut scene, file) = (Scene::new(), tempfile::NamedTempFile::new().unwrap());
    let root = scene.graph.get_root();
    scene.graph[root].add_script(challenge());
    save_scene(&mut scene, file.path());
    (Play::with("first_person", 60.0, json!({"scene": file.path(), "prefabs": prefabs})), file)
}

#[test]
fn a_level_that_is_more_than_a_file_restarts_whole_after_each_defeat() {
    let (mut play, _file) = level(json!([prefab_at("finish", [0.0, 0.0, 6.0], 0.0)]));
    for _ in 0..2 {
        play.hold(AHEAD, &[]).after(0.5);
        play.tap(STILL, DebugKill);
        assert_eq!(play.after(1.5)["health"], 0.0);
        play.tap(STILL, Interact);
        let row = play.after(1.0);
        assert!(row["health"] == 100.0 && row.position().norm() < 0.01 && row.is("grounded"));
    }
    assert!(play
        .hold(AHEAD, &[])
        .run(2.0)
        .iter()
        .flat_map(|row| row.events("finish"))
        .eq([&json!({"kind": "finish", "won": true})]));
}

#[test]
fn a_goal_enemy_counts_however_it_is_despawned() {
    type Despawn = fn(&mut Play, Handle<Node>);
    let kill = |play: &mut Play, zombie| {
        let sender = &play.simulation().engine().script_processor.scripted_scenes.last().unwrap().message_sender;
        sender.send_to_target(zombie, Damage::new(1e3, Handle::NONE));
        play.tick();
    };
    let ways: [(bool, Despawn); 3] = [
        (false, |play, zombie| play.graph().remove_node(zombie)),
        (true, |play, zombie| play.graph().remove_node(zombie)),
        (true, |play, zombie| {
            play.graph()[zombie].set_enabled(false);
            play.graph().update_hierarchical_data();
        }),
    ];
    for (dies, despawn) in ways {
        let (mut play, _file) = level(json!([prefab_at("zombie", [0.0, 0.0, 2.5], 0.0)]));
        let zombie = play.graph().pair_iter().find(|(_, node)| node.has_script::<Zombie>()).unwrap().0;
        play.graph()[zombie].add_script(Goal::default());
        play.after(0.1);
        if dies {
            play.graph().try_get_script_of_mut::<Zombie>(zombie).unwrap().longest_step.set_value_silent(0.25);
            play.look(180.0, 0.0).put_at([0.0, 0.0, -40.0]).after(0.1);
            kill(&mut play, zombie);
        }
        despawn(&mut play, zombie);
        assert_eq!(count(&play.run(0.5), "finish"), 1);
        assert_eq!(first::<Challenge>(play.graph()).outcome(), Some(Outcome::Won));
    }
}

#[test]
fn a_finish_with_no_challenge_says_so_in_play_and_in_the_check() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let keys = json!({"prefabs": [prefab_at("finish", [0.0, 0.0, 3.0], 0.0)]});
    let mut play = Play::prepared("explorer", 60.0, keys, |scene, _| save_scene(scene, file.path()));
    play.hold(AHEAD, &[]).after(2.0);
    assert_eq!(play.texts("NoticeText"), ["Goal reached"]);
    assert!(matches!(&play.take_faults()[..], [fault] if fault.contains("add a Challenge")));
    assert!(matches!(check([&file]), (false, printed) if printed.contains("add a Challenge")));
}

#[test]
fn a_pickup_that_gives_nothing_is_taken() {
    let mut play = Play::prepared("explorer", 60.0, json!({}), |scene, _| {
        let mut coin = Pickup::default();
        *coin.notice = "A coin".to_owned();
        add_sensor(scene, [0.0, 1.0, 1.0], coin);
    });
    assert_eq!(count(&play.hold(AHEAD, &[]).run(1.0), "pickup"), 1);
    assert_eq!(play.texts("NoticeText"), ["A coin"]);
}

#[test]
fn a_character_can_still_be_hurt_after_losing_a_script() {
    let mut play =
        Play::prepared("shooter", 60.0, json!({}), |scene, player| scene.graph[player].add_script(Zone::default()));
    let player = play.player();
    let last = play.graph()[player].script_count() - 1;
    play.graph()[player].remove_script(last);
    play.after(0.1);
    assert_eq!(play.tap(STILL, DebugKill)["health"], 0.0);
}

#[test]
fn a_rig_takes_the_place_of_the_levels_own_player() {
    for level in ["valley", "cave", "run"] {
        let own = Play::level(level).after(1.0);
        let mut play = Play::with("explorer", 60.0, json!({"scene": format!("data/scenes/{level}.rgs"), "world": []}));
        let row = play.after(1.0);
        assert_near!(row.position().metric_distance(&own.position()), 0.0, 0.01, "{level}");
        assert!(row.is("grounded"));
    }
}

#[test]
fn a_bullet_mark_has_no_anisotropic_filter_whatever_its_file_asks() {
    let mut play = Play::prepared("first_person", 60.0, json!({}), |scene, _| {
        let (wall, _) =
            add_body(&mut scene.graph, RigidBodyType::Static, [0.0, 1.0, 3.0], ColliderShape::cuboid(3.0, 3.0, 0.5));
        scene.graph[wall].add_script(Stats::default());
    });
    let resources = Assets::from(&*play.simulation().engine()).resources;
    let texture = block_on(resources.request::<fyrox::resource::texture::Texture>("data/textures/impact.png")).unwrap();
    texture.data_ref().set_anisotropy_level(16.0);
    play.tap(STILL, Fire);
    let mark = play.graph().linear_iter().find_map(|node| node.cast::<Decal>()).unwrap();
    assert_eq!(mark.diffuse_texture().unwrap().data_ref().anisotropy_level(), 1.0);
}

#[test]
fn a_teleports_path_typed_with_backslashes_works_after_saving() {
    let folder = tempfile::tempdir().unwrap();
    let (night, day) = (folder.path().join("night.rgs"), folder.path().join("day.rgs"));
    std::fs::copy(root().join("data/scenes/range.rgs"), &night).unwrap();
    let (mut scene, mut door) = (Scene::new(), Teleport::default());
    *door.scene = night.display().to_string().replace('/', "\\");
    add_sensor(&mut scene, [0.0, 1.0, 0.0], door);
    save_scene(&mut scene, &day);
    assert!(check([&day]).0);
    let mut play = Play::with("explorer", 60.0, json!({"scene": day}));
    play.after(1.5);
    assert_eq!(play.texts("Objective"), ["Hit every target"]);
}
