//! A save outlives edits of its level and its prefabs.

use crate::{assert_near, harness::*, saves::recording};
use fyrox::{
    core::{algebra::Isometry3, futures::executor::block_on},
    graph::NodeMapping,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use rand::seq::SliceRandom;
use std::{collections::BTreeMap, path::Path};
use surefoot::{
    combat::{Gun, Stats},
    enemy::Zombie,
    level::{Challenge, Goal},
    state::{Id, Stateful},
    world::{MovingPlatform, Pickup, Spawner},
    Assets,
};

/// Opens a level, changes it and saves it. The editor keeps the handles, and another tool may not.
fn edit_level(assets: &Assets, from: &Path, to: &Path, keeps_handles: bool, change: impl FnOnce(&mut Graph)) {
    let mut scene = assets.scene(from).unwrap();
    let root = scene.graph.get_root();
    scene.graph[root].replace_script(0, None);
    change(&mut scene.graph);
    let (mut copy, _) = scene.clone_ex(root, keeps_handles, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {});
    save_scene(&mut copy, to);
}

/// Changes a prefab as this engine has it, which is what loading an edited file would give.
fn edit_prefab(assets: &Assets, name: &str, change: impl FnOnce(&mut Graph)) {
    let prefab = block_on(assets.resources.request::<Model>(format!("data/prefabs/{name}.rgs"))).unwrap();
    let (mut scene, _) = prefab.data_ref().get_scene().clone_one_to_one();
    change(&mut scene.graph);
    *prefab.data_ref() = Model::new(NodeMapping::UseHandles, scene);
}

fn pose_of(graph: &Graph, node: Handle<Node>) -> Isometry3<f32> {
    let above = std::iter::successors(graph.try_get_node(node).ok(), |it| graph.try_get_node(it.parent()).ok());
    let local = |it: &Node| {
        Isometry3::from_parts((**it.local_transform().position()).into(), **it.local_transform().rotation())
    };
    above.fold(Isometry3::identity(), |below, node| local(node) * below)
}

/// Puts a node under a new one that lies anywhere, and leaves it where it is in the world.
fn regroup(graph: &mut Graph, node: Handle<Node>, random: &mut ChaCha8Rng) {
    let group: Handle<Node> = PivotBuilder::new(BaseBuilder::new().with_name("Group")).build(graph).to_base();
    let shift = Vec3::from_fn(|_, _| random.gen_range(-9.0..9.0));
    let pose = Isometry3::new(shift, Vec3::y() * random.gen_range(-1.0..1.0));
    graph.link_nodes(group, graph[node].parent());
    graph[group].local_transform_mut().set_position(pose.translation.vector).set_rotation(pose.rotation);
    let local = graph[node].local_transform_mut();
    let own = pose.inverse() * Isometry3::from_parts((**local.position()).into(), **local.rotation());
    local.set_position(own.translation.vector).set_rotation(own.rotation);
    graph.link_nodes(node, group);
}

/// Renames, moves and regroups the nodes that the editor lets one: a level's own, and the tops of its prefabs.
fn shuffle(graph: &mut Graph, random: &mut ChaCha8Rng) {
    let is_free = |node: &Node| (node.resource().is_none() || node.is_resource_instance_root()) && !node.is_collider();
    let nodes: Vec<_> =
        graph.pair_iter().filter(|(_, it)| is_free(it) && it.parent().is_some()).map(|it| it.0).collect();
    for node in nodes {
        if random.gen_bool(0.5) {
            graph[node].set_name(["Thing", "Player", "Target", ""].choose(random).unwrap());
        }
        if random.gen_bool(0.3) {
            graph[node].local_transform_mut().offset(Vec3::from_fn(|_, _| random.gen_range(-0.002..0.002)));
        }
        let is_plain = (**graph[node].local_transform().scale() - Vec3::repeat(1.0)).amax() == 0.0;
        // A platform's stops are along its parent's axes, and a spawner counts its children.
        let is_bound =
            graph[node].has_script::<MovingPlatform>() || graph[graph[node].parent()].has_script::<Spawner>();
        if is_plain && !is_bound && random.gen_bool(0.3) {
            regroup(graph, node, random);
        }
    }
}

fn state_of<T: Stateful>(node: &Node) -> String {
    node.try_get_script::<T>().map(|script| format!("{:?}", script.state())).unwrap_or_default()
}

/// By id: what play has made of each node that has a script, and where those are that play has moved.
fn progress(graph: &Graph) -> BTreeMap<Id, (String, Option<Vec3>)> {
    let states = [
        state_of::<Stats>,
        state_of::<Gun>,
        state_of::<Goal>,
        state_of::<Challenge>,
        state_of::<Pickup>,
        state_of::<Spawner>,
        state_of::<Zombie>,
        state_of::<CharacterBody>,
        state_of::<PlayerMovement>,
    ];
    let entry = |(handle, node): (_, &Node)| {
        let is_loose = node.cast::<RigidBody>().is_some_and(|body| body.body_type() == RigidBodyType::Dynamic);
        let moves = is_loose || node.has_script::<CharacterBody>() || node.has_script::<MovingPlatform>();
        let state = states.map(|state| state(node)).concat();
        let place = moves.then(|| pose_of(graph, handle).translation.vector);
        (moves || !state.is_empty()).then(|| (Id::of(graph, handle), (state, place)))
    };
    graph.pair_iter().filter_map(entry).collect()
}

#[test]
fn renaming_moving_and_regrouping_nodes_and_prefab_roots_loses_nothing() {
    for (seed, level) in (0..).zip(["range", "holdout", "playground", "range", "holdout", "valley"]) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (folder, mut simulation) = (tempfile::tempdir().unwrap(), new_simulation());
        let (file, assets) = (folder.path().join("level.rgs"), Assets::from(&*simulation.engine()));
        edit_level(&assets, format!("data/scenes/{level}.rgs").as_ref(), &file, true, |_| {});
        let scenario = with(recording(level), "scene", json!(file));
        let mut play = Play::in_game(simulation, &scenario);
        play.after(random.gen_range(8.0..14.0));
        let (before, save) = (progress(play.graph()), play.simulation().save().unwrap());
        assert!(!before.contains_key(&Id::NONE));
        let goals_met = count(&play.run(0.05), "goal");

        for prefab in ["zombie", "shooter", "explorer", "first_person", "target", "barrel", "rifle"] {
            edit_prefab(&assets, prefab, |graph| {
                let root = graph.get_root();
                graph[root].set_name("Renamed");
                if let Some((skull, _)) = graph.find_by_name_from_root("Skull") {
                    graph[skull].set_name("Weak spot");
                    regroup(graph, skull, &mut random);
                }
            });
        }
        edit_level(&assets, &file, &file, true, |graph| shuffle(graph, &mut random));
        play.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
        let after = progress(play.graph());
        for (id, (state, place)) in &before {
            let (now, now_at) = after.get(id).unwrap_or_else(|| panic!("{level}, seed {seed}: {state} is gone"));
            assert_eq!(now, state, "{level}, seed {seed}");
            let moved = place.zip(*now_at).map_or(0.0, |(before, after)| before.metric_distance(&after));
            assert_near!(moved, 0.0, 0.02, "{level}, seed {seed}: {state}");
        }
        assert_eq!(after.len(), before.len(), "{level}, seed {seed}: what was gone has come back");
        assert_eq!(count(&play.run(0.05), "goal"), goals_met, "{level}, seed {seed}");
    }
}

#[test]
fn a_zombie_whose_prefab_was_renamed_still_takes_a_shot_to_the_head() {
    let scenario = json!({
        "version": 1, "seconds": 0, "rig": "first_person", "world": [floor()],
        "prefabs": [prefab_at("zombie", [0.0, 0.0, 25.0], 180.0)], "set": {"Gun.accuracy": 0, "GunController.spread.idle": 0},
    });
    let mut play = Play::in_game(new_simulation(), &scenario);
    play.after(0.5);
    let (save, assets) = (play.simulation().save().unwrap(), play.assets());
    for prefab in ["zombie", "first_person"] {
        edit_prefab(&assets, prefab, |graph| {
            let root = graph.get_root();
            graph[root].set_name("Renamed");
        });
    }
    play.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
    let way = vector(&play.tick()["camera"]) - crate::saves::hit_boxes(play.simulation().scene())[0];
    let row =
        play.look((-way.x).atan2(-way.z).to_degrees(), (-way.y / way.norm()).asin().to_degrees()).tap(STILL, Fire);
    let damage = 2.0 * *first::<Gun>(play.graph()).damage;
    assert_eq!(
        row.events("damage").map(|it| (&it["target"], number(&it["amount"]))).collect::<Vec<_>>(),
        [(&json!("Renamed"), damage)]
    );
}

#[test]
fn a_platform_that_an_edit_has_moved_goes_on_from_its_new_place() {
    let (folder, mut simulation) = (tempfile::tempdir().unwrap(), new_simulation());
    let (file, assets) = (folder.path().join("level.rgs"), Assets::from(&*simulation.engine()));
    edit_level(&assets, "data/scenes/playground.rgs".as_ref(), &file, true, |_| {});
    let scenario = json!({"version": 1, "seconds": 0, "scene": file});
    let mut play = Play::in_game(simulation, &scenario);
    let platforms = |graph: &Graph| {
        graph.pair_iter().filter(|it| it.1.has_script::<MovingPlatform>()).map(|it| it.0).collect::<Vec<_>>()
    };
    play.after(2.5);
    let (all, save) = (platforms(play.graph()), play.simulation().save().unwrap());
    play.after(0.5);
    let unedited: Vec<_> = all.iter().map(|node| pose_of(play.graph(), *node).translation.vector).collect();
    edit_level(&assets, &file, &file, true, |graph| {
        for node in platforms(graph) {
            graph[node].local_transform_mut().offset(Vec3::y() * 5.0);
        }
    });
    play.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
    play.after(0.5);
    assert!(all.len() >= 3);
    for (node, unedited) in all.into_iter().zip(unedited) {
        assert_near!((pose_of(play.graph(), node).translation.vector - unedited - Vec3::y() * 5.0).norm(), 0.0, 1e-3);
    }
}

#[test]
fn a_save_loads_after_a_tool_has_edited_its_level_and_numbered_the_nodes_anew() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut simulation) = (folder.path().join("level.rgs"), new_simulation());
    let assets = Assets::from(&*simulation.engine());
    edit_level(&assets, "data/scenes/holdout.rgs".as_ref(), &file, false, |_| {});
    let scenario = json!({"version": 1, "seconds": 0, "scene": file});
    let mut play = Play::in_game(simulation, &scenario);
    play.after(7.0);
    play.put_at([9.0, 0.0, 10.5]).hold(STILL, &[Fire]).after(0.5);
    let (before, save) = (play.hold(STILL, &[]).put_at([5.0, 0.0, 0.0]).after(0.1), play.simulation().save().unwrap());

    edit_level(&assets, &file, &file, false, |graph| {
        for name in ["Tower", "Barrel"] {
            graph.remove_node(named(graph, name));
        }
        let (player, supplies) = ["Player", "Supplies"].map(|name| named(graph, name)).into();
        graph[player].local_transform_mut().set_position(Vec3::new(1.0, 0.0, -3.0));
        *graph.try_get_script_of_mut::<PlayerMovement>(player).unwrap().walk_speed = 2.0;
        let new = PivotBuilder::new(BaseBuilder::new().with_name("New").with_script(Pickup::default())).build(graph);
        graph.link_nodes(new, supplies);
    });
    play.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
    let after = play.tick();
    assert_eq!((&after["gun"], after.position()), (&before["gun"], before.position()));
    assert!(play.find("New").is_some() && play.find("Tower").is_none() && play.find("Zombie").is_some());
    let count = |play: &mut Play, name: &str| {
        play.graph()
            .linear_iter()
            .filter(|it| it.name() == name && it.has_scripts_assigned() && it.visibility())
            .count()
    };
    assert_eq!(
        (count(&mut play, "Barrel"), count(&mut play, "Ammunition")),
        (4, 1),
        "one is gone, and one is still taken"
    );
    assert_near!(play.hold(AHEAD, &[]).after(1.0).speed(), 2.0, 0.01);
}

#[test]
fn a_new_copy_of_a_prefab_does_not_take_the_state_of_one_that_was_renamed() {
    let (folder, mut simulation) = (tempfile::tempdir().unwrap(), new_simulation());
    let (file, assets) = (folder.path().join("level.rgs"), Assets::from(&*simulation.engine()));
    let prefab = block_on(assets.resources.request::<Model>("data/prefabs/zombie.rgs")).unwrap();
    let mut scene = Scene::new();
    let old = prefab.instantiate(&mut scene);
    save_scene(&mut scene, &file);
    let scenario =
        json!({"version": 1, "seconds": 0, "scene": file, "rig": "explorer", "spawn": {"position": [50, 0, 0]}});
    let mut play = Play::in_game(simulation, &scenario);
    *play.of::<Stats>(old).health = 7.0;
    let save = play.simulation().save().unwrap();

    scene.graph[old].set_name("Guard");
    prefab.instantiate(&mut scene);
    save_scene(&mut scene, &file);
    play.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
    let health = |name: &str| {
        let mut named = play.graph().linear_iter().filter(|node| node.name() == name);
        *named.find_map(|node| node.try_get_script::<Stats>()).unwrap().health
    };
    assert_eq!(["Guard", "Zombie"].map(health), [7.0, 60.0]);
}
