//! `editor level`, from the user's file to play.

use crate::{
    project::{command, enter, play, simulation},
    tools::{click, edit, expect_report, save, scene, Step},
};
use fyrox::{
    core::{algebra::Vector3, variable::InheritableVariable},
    graph::SceneGraph,
};
use serde_json::{json, Value};
use std::{fs, path::Path};
use surefoot::{
    tools::check_all,
    world::{Door, Switch, Usable},
    Assets,
};

/// Writes `NAME.gltf`, whose one mesh is a cube from -1 to 1.
fn write(name: &str, nodes: &[Value]) {
    let axes = [Vector3::<f32>::x(), Vector3::y(), Vector3::z()];
    let side = |(axis, sign): (usize, f32)| {
        let [out, u, v] = [axes[axis] * sign, axes[(axis + 1) % 3] * sign, axes[(axis + 2) % 3]];
        [out - u - v, out + u - v, out + u + v, out - u - v, out + u + v, out - u + v]
    };
    let corners = (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]).flat_map(side);
    fs::write("cube.bin", Vec::from_iter(corners.flat_map(<[f32; 3]>::from).flat_map(f32::to_le_bytes))).unwrap();
    let file = json!({
        "asset": {"version": "2.0"}, "nodes": nodes, "meshes": [{"name": "Cube", "primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "cube.bin", "byteLength": 432}], "bufferViews": [{"buffer": 0, "byteLength": 432}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 36, "min": [-1, -1, -1], "max": [1, 1, 1]}],
    });
    fs::write(format!("{name}.gltf"), file.to_string()).unwrap();
}

fn import(name: &str, nodes: &[Value], more: &str) -> Result<String, String> {
    write(name, nodes);
    command("level", format!("{name}.gltf --out data/scenes/{name}.rgs {more}").trim())
}

fn block(name: &str, at: [f32; 3], half: [f32; 3]) -> Value {
    json!({"name": name, "mesh": 0, "translation": at, "scale": half})
}

fn floor() -> Value {
    block("Floor", [0.0, -0.5, 0.0], [15.0, 0.5, 15.0])
}

fn empty(name: &str, at: [f32; 3], extras: Value) -> Value {
    json!({"name": name, "translation": at, "extras": extras})
}

fn with(mut node: Value, key: &str, value: Value) -> Value {
    node[key] = value;
    node
}

fn start() -> Value {
    empty("Start", [0.0; 3], json!({"prefab": "player"}))
}

fn scenario(name: &str, seconds: f32, keys: Value) -> Value {
    with(
        with(with(keys, "version", json!(1)), "seconds", json!(seconds)),
        "scene",
        json!(format!("data/scenes/{name}.rgs")),
    )
}

fn last_row(name: &str, seconds: f32, keys: Value) -> Value {
    play(&mut simulation(), &scenario(name, seconds, keys), |it| it.row()).pop().unwrap()
}

fn findings(name: &str) -> Vec<String> {
    let mut game = simulation();
    let (assets, file) = (Assets::from(&*game.engine()), format!("data/scenes/{name}.rgs"));
    let scene = assets.scene(file.as_ref()).unwrap();
    check_all(&scene.graph, scene.graph.get_root(), Some(file.as_ref()), &assets)
}

fn is_near(value: &Value, expected: f32) -> bool {
    (value.as_f64().unwrap() as f32 - expected).abs() < 0.02
}

fn forward() -> Value {
    json!({"input": [{"at": 0, "move": [0, 1]}]})
}

#[test]
fn a_file_is_playable_after_one_command_with_a_zombie_that_reaches_the_player() {
    let _turn = enter();
    let zombie = empty("Biter", [12.0, 0.0, 12.0], json!({"prefab": "Zombie", "Zombie.alert": 1}));
    let report = import("plain", &[floor(), block("Wall", [9.0, 2.0, 9.0], [4.0, 2.0, 0.2]), zombie], "").unwrap();
    assert!(report.contains("gets a sun") && !report.contains("warning") && findings("plain").is_empty(), "{report}");
    let row = last_row("plain", 16.0, json!({}));
    assert!(row["grounded"] == true && row["health"] != 100.0, "{row}");
    let rows =
        play(&mut simulation(), &scenario("plain", 3.0, json!({"spawn": {"position": [99, 0, 0]}})), |it| it.row());
    assert!(rows.iter().any(|row| row["health"] == 0.0), "nothing catches a fall");
}

#[test]
fn each_kind_of_solid_stops_the_player_where_it_is_drawn() {
    let _turn = enter();
    let wall = |name| block(name, [0.0, 1.0, 3.5], [2.0, 1.0, 0.5]);
    let mirrored = with(
        block("Wall", [0.0, 1.0, 3.5], [-0.5, 1.0, 2.0]),
        "rotation",
        json!([0.0, 0.5f32.sqrt(), 0.0, 0.5f32.sqrt()]),
    );
    let hull = block("UCX_Wall", [0.0, 1.0, 2.5], [2.0, 1.0, 0.5]);
    for (walls, stop) in [
        (vec![wall("Wall")], Some(2.65)),
        (vec![mirrored], Some(2.65)),
        (vec![wall("Wall-convcol")], Some(2.65)),
        (vec![wall("Wall-colonly")], Some(2.65)),
        (vec![wall("Wall"), hull], Some(1.65)),
        (vec![wall("Wall-nocol"), wall("Sketch-noimp"), wall("Trap-sensor")], None),
    ] {
        import("solids", &[&[floor(), start()], &walls[..]].concat(), "").unwrap();
        let z = last_row("solids", 1.5, forward())["position"][2].clone();
        assert!(
            stop.map_or(z.as_f64() > Some(6.0), |stop| is_near(&z, stop)) && findings("solids").is_empty(),
            "{walls:?}: {z}"
        );
    }
}

#[test]
fn properties_make_doors_triggers_and_loose_bodies_and_a_wrong_one_is_named() {
    let _turn = enter();
    let gate = with(block("Gate", [0.0, 1.0, 6.0], [2.0, 1.0, 0.1]), "extras", json!({"Door.slide": "[0, 3, 0]"}));
    let trap =
        with(block("Trap-sensor", [0.0, 1.0, 2.0], [2.0, 1.0, 0.5]), "extras", json!({"Switch.targets": "[\"gate\"]"}));
    let chest = with(
        with(empty("Chest", [6.0, 3.0, 0.0], json!({"Body": "dynamic"})), "children", json!([5])),
        "scale",
        json!([2, 2, 2]),
    );
    let wrong = empty(
        "Wrong",
        [9.0, 0.0, 0.0],
        json!({"prefab": "lever", "Switch.targets": "Gaet", "Swich.on": 1, "Switch.of": 1}),
    );
    let nodes = [
        floor(),
        start(),
        gate,
        trap,
        chest,
        block("Lid", [0.0; 3], [0.2; 3]),
        wrong,
        empty("Lost", [0.0; 3], json!({"prefab": "../x.rgs"})),
    ];
    let report = import("wired", &nodes, "--rig Explorer").unwrap();
    for warning in [
        "Wrong, Switch.targets: nothing is named \"Gaet\"",
        "no script is named Swich",
        "no field named of",
        "Lost, prefab",
    ] {
        assert!(report.contains(warning), "{report}");
    }
    let row = last_row("wired", 5.0, with(forward(), "watch", json!(["Gate", "Chest"])));
    assert!(row["position"][2].as_f64() > Some(8.0) && row["gun"].is_null(), "{row}");
    assert!(
        is_near(&row["watched"]["Gate"]["position"][1], 4.0) && is_near(&row["watched"]["Chest"]["position"][1], 0.4),
        "{row}"
    );
}

#[test]
fn a_piece_is_a_solid_prefab_and_as_a_level_it_gets_ground() {
    let _turn = enter();
    import("pillar", &[block("Pillar", [0.0, 1.0, 0.0], [0.5, 1.0, 0.5])], "").unwrap();
    assert!(is_near(&last_row("pillar", 2.0, forward())["position"][2], -0.85) && findings("pillar").is_empty());
    command("level", "pillar.gltf --out data/prefabs/pieces/Pillar.rgs").unwrap();
    let pillars = [3.0, 8.0].map(|z| empty(&format!("At {z}"), [0.0, 0.0, z], json!({"prefab": "pieces/Pillar"})));
    import("hall", &[&[floor(), start()], &pillars[..]].concat(), "").unwrap();
    assert!(is_near(&last_row("hall", 2.0, forward())["position"][2], 2.15) && findings("hall").is_empty());
}

#[test]
fn importing_again_takes_the_new_geometry_and_keeps_edits_and_saves() {
    let _turn = enter();
    let door = empty("Door", [6.0, 0.0, 0.0], json!({"prefab": "door"}));
    let lever = empty("Lever", [0.0, 0.0, 1.5], json!({"prefab": "lever", "Switch.targets": "Door"}));
    let (shed, key) = (block("Shed", [-9.0, 1.0, 0.0], [1.0; 3]), empty("Key", [0.0; 3], json!({"prefab": "key"})));
    let wall = |z| block("Wall", [3.0, 1.0, z], [1.0, 1.0, 0.5]);
    import("again", &[floor(), start(), shed, wall(4.0), door.clone(), lever.clone(), key.clone()], "").unwrap();
    let change: Step = Box::new(|editor| {
        let graph = &mut scene(editor).graph;
        let [barrel, shed, door] = ["Barrel", "Shed", "Door"].map(|name| graph.find_by_name_from_root(name).unwrap().0);
        graph.link_nodes(barrel, shed);
        graph[barrel].local_transform_mut().set_position(Vector3::new(0.0, -1.0, 4.0));
        *graph.try_get_script_of_mut::<Door>(door).unwrap().time = 3.0;
    });
    edit("data/scenes/again.rgs", vec![click("barrel"), change, save("data/scenes/again.rgs")]);
    let (edited, mut game) = (fs::read("data/scenes/again.rgs").unwrap(), simulation());
    play(&mut game, &scenario("again", 4.0, json!({"input": [{"at": 0.2, "buttons": ["interact"]}]})), |_| ());
    let old_save = game.save().unwrap();

    // The shed goes, the wall moves, and a new plate works what has now become a gate.
    let gate = with(wall(7.0), "extras", json!({"Door.slide": "[0, 5, 0]"}));
    let plate = empty("Plate", [3.0, 0.0, 4.0], json!({"prefab": "plate", "Switch.targets": "Wall"}));
    let tower = block("Tower", [-5.0, 1.0, -5.0], [1.0; 3]);
    let report = import("again", &[tower, plate, key, lever, door, gate, start(), floor()], "").unwrap();
    assert!(report.contains("Shed is gone from the file") && report.contains("holds Barrel"), "{report}");
    assert!(
        fs::read("data/scenes/again.rgs").unwrap() == edited && findings("again").is_empty(),
        "{:?}",
        findings("again")
    );

    let input = json!([{"at": 4, "move": [-1, 0]}, {"at": 4.5}, {"at": 5, "move": [0, 1]}, {"at": 5.65}]);
    let later = scenario("again", 8.0, json!({"watch": ["Door", "Wall", "Barrel", "Tower"], "input": input}));
    let mut game = simulation();
    game.resume(&later.to_string().parse().unwrap(), old_save).unwrap();
    (0..240).for_each(|_| game.step().unwrap());
    let (row, graph) = (game.row(), &game.scene().graph);
    assert!(row["items"] == json!({"Key": 1}) && row["watched"]["Door"]["open"] == 1.0, "{row}");
    let place = |name: &str, axis: usize| &row["watched"][name]["position"][axis];
    assert!(
        is_near(place("Wall", 1), 6.0) && is_near(place("Wall", 2), 7.0) && is_near(place("Barrel", 0), -9.0),
        "{row}"
    );
    let named = |name| graph.find_by_name_from_root(name).unwrap().1;
    assert!(
        *named("Door").try_get_script::<Door>().unwrap().time == 3.0
            && *named("Lever").try_get_script::<Switch>().unwrap().on
    );
    assert!(named("Shed").children().len() == 1 && surefoot::Conductor::of(game.scene()).faults().is_empty());

    // And it is a wall again.
    edit(
        "data/scenes/again.rgs",
        vec![click("Check scene"), expect_report("Nothing is wrong"), save("data/scenes/again.rgs")],
    );
    import("again", &[floor(), start(), wall(4.0)], "").unwrap();
    assert_eq!(findings("again"), [""; 0]);
    assert!(is_near(
        &last_row("again", 2.0, with(forward(), "spawn", json!({"position": [3, 0, 0]})))["position"][2],
        3.15
    ));
}

#[test]
fn an_object_that_gains_a_script_ahead_of_another_keeps_its_settings() {
    let _turn = enter();
    let first = json!({"prefab": "soldier", "Stamina.max_points": 7});
    for extras in [first.clone(), with(first, "Guard.arc", json!(90))] {
        import("gains", &[floor(), start(), empty("Foe", [0.0, 0.0, 5.0], extras)], "").unwrap();
        edit("data/scenes/gains.rgs", vec![save("data/scenes/gains.rgs")]);
        assert_eq!(findings("gains"), [""; 0]);
    }
}

#[test]
fn an_object_that_becomes_another_node_loses_no_edits_unasked() {
    let _turn = enter();
    let huts = |suffixes: [&str; 2]| {
        let [hut, barn] = [("Hut", suffixes[0], 5.0), ("Barn", suffixes[1], -5.0)]
            .map(|(name, suffix, x)| block(&format!("{name}{suffix}"), [x, 1.0, 5.0], [1.0; 3]));
        [floor(), start(), hut, barn]
    };
    import("remade", &huts(["", ""]), "").unwrap();
    let change: Step = Box::new(|editor| {
        let graph = &mut scene(editor).graph;
        // As a script reads from a file that is older than one of its fields.
        let mut usable = Usable::default();
        usable.reach = InheritableVariable::new_non_modified(2.5);
        let hut = graph.find_by_name_from_root("Hut").unwrap().0;
        graph[hut].add_script(usable);
    });
    edit("data/scenes/remade.rgs", vec![change, save("data/scenes/remade.rgs")]);
    import("remade", &huts(["", "-nocol"]), "").unwrap();
    let loaded = Assets::from(&*simulation().engine()).scene("data/scenes/remade.rgs".as_ref()).unwrap();
    assert!(loaded.graph.find_by_name_from_root("Hut").unwrap().1.has_script::<Usable>());
    let error = import("remade", &huts(["-nocol", ""]), "").unwrap_err();
    assert!(error.contains("its edits to Hut would be lost"), "{error}");
    import("remade", &huts(["-nocol", ""]), "--overwrite").unwrap();
}

#[test]
fn wires_are_the_levels_though_a_source_is_disabled_or_gone_or_a_save_is_older() {
    let _turn = enter();
    let nodes = |wires: &str| {
        let lever =
            |name, x, targets| empty(name, [x, 0.0, 9.0], json!({"prefab": "lever", "Switch.targets": targets}));
        let [a, b, c] =
            ["A", "B", "C"].map(|name| empty(name, [9.0, 0.0, 0.0], json!({"Relay.targets": format!("Lamp {name}")})));
        let [d, e, f] = ["A", "B", "C"].map(|name| block(&format!("Lamp {name}"), [-9.0, 1.0, 0.0], [1.0; 3]));
        let cut = empty(
            "Cut",
            [0.0, 0.0, -9.0],
            json!({"prefab": "relay", "Relay.rule": "Not", "Relay.delay": 99, "Relay.targets": wires}),
        );
        [floor(), start(), lever("Disabled", 0.0, "A"), lever("Removed", 3.0, "B"), cut, a, b, c, d, e, f]
    };
    import("wires", &nodes("C"), "").unwrap();
    let disable: Step = Box::new(|editor| {
        let graph = &mut scene(editor).graph;
        let lever = graph.find_by_name_from_root("Disabled").unwrap().0;
        graph[lever].set_enabled(false);
    });
    edit("data/scenes/wires.rgs", vec![disable, save("data/scenes/wires.rgs")]);
    let lamps = ["Lamp A", "Lamp B", "Lamp C"];
    let (keys, mut game) = (scenario("wires", 0.2, json!({"watch": lamps})), simulation());
    play(&mut game, &keys, |_| ());
    let lever = game.scene().graph.find_by_name_from_root("Removed").unwrap().0;
    game.scene().graph.remove_node(lever);
    (0..5).for_each(|_| game.step().unwrap());
    let (row, old_save) = (game.row(), game.save().unwrap());
    assert_eq!(lamps.map(|lamp| row["watched"][lamp]["enabled"] == true), [false; 3]);
    drop(game);

    import("wires", &nodes("[]"), "").unwrap();
    let mut game = simulation();
    game.resume(&keys.to_string().parse().unwrap(), old_save).unwrap();
    (0..5).for_each(|_| game.step().unwrap());
    assert_eq!(lamps.map(|lamp| game.row()["watched"][lamp]["enabled"] == true), [false, false, true]);
}

#[test]
fn nothing_is_written_for_a_bad_file_and_nothing_of_the_users_is_replaced() {
    let _turn = enter();
    import("kept", &[floor(), block("Hut", [5.0, 1.0, 5.0], [1.0; 3])], "").unwrap();
    let files =
        ["kept.rgs", "imported/kept.rgs", "imported/kept.glb", "range.rgs"].map(|it| Path::new("data/scenes").join(it));
    let read = || files.each_ref().map(|file| fs::read(file).unwrap());
    let (before, whole) = (read(), fs::read_to_string("kept.gltf").unwrap());
    write("other", &[block("Island", [0.0; 3], [9.0, 1.0, 9.0])]);
    fs::write("cut.gltf", &whole[..whole.len() / 2]).unwrap();
    for (arguments, cause) in [
        ("cut.gltf --out data/scenes/kept.rgs", "cut.gltf"),
        ("cut.gltf --out data/scenes/new/cut.rgs", "cut.gltf"),
        ("other.gltf --out data/scenes/kept.rgs", "made from another file"),
        ("kept.gltf --out data/scenes/range.rgs --overwrite", "is not a scene that `editor level` made"),
        ("kept.gltf --out ../kept.rgs", "in the project's folder"),
        ("kept.gltf --out data/scenes/kept.rgs --rig zombie", "it is no rig"),
    ] {
        let error = command("level", arguments).unwrap_err();
        assert!(error.contains(cause) && read() == before && !Path::new("data/scenes/new").exists(), "{error}");
    }
    let again = |more| command("level", &format!("kept.gltf --out data/scenes/kept.rgs{more}"));
    fs::write(&files[1], String::from_utf8_lossy(&before[1]).replace('\n', "\r\n")).unwrap();
    again("").unwrap();
    fs::write(&files[1], String::from_utf8_lossy(&before[1]).replace("Hut", "Inn")).unwrap();
    assert!(again("").unwrap_err().contains("has been edited") && again(" --overwrite").is_ok());
    fs::write(&files[0], [b"<<<<<<< ours\n", &before[0][..]].concat()).unwrap();
    assert!(again("").unwrap_err().contains("merge conflict"));
}
