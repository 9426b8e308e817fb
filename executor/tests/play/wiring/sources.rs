use super::*;
use crate::assert_near;
use fyrox::scene::{
    base::BaseBuilder,
    sound::{Sound, SoundBuilder, Status},
};
use surefoot::{
    combat::{Damage, Stats},
    world::{Inventory, MovingPlatform, Switch, Teleport},
};

/// Something that is there while its wire is on.
fn lamp(name: &str) -> Value {
    thing("block", name, [50.0, 0.0, 50.0], json!({}))
}

fn is_lit(row: &Row, name: &str) -> bool {
    row.watched(name).is("enabled")
}

fn relay(name: &str, targets: &[&str], set: Value) -> Value {
    thing("relay", name, [0.0; 3], with(set, "Relay.targets", targets))
}

fn kill(play: &mut Play, name: &str) {
    let victim = play.named(name);
    let hook = play.each_tick(Stage::World, move |tick| tick.hurt(victim, Damage::new(1e6, Handle::NONE)));
    play.after(0.05);
    play.graph().remove_node(hook);
}

#[test]
fn a_switch_toggles_stays_or_is_held() {
    for (mode, expected) in [("Toggle", [true, true, false]), ("Once", [true; 3]), ("Hold", [true, false, true])] {
        let set = json!({"Switch.targets": ["Lamp"], "Switch.mode": mode});
        let mut play = play(&[thing("lever", "Lever", [0.0, 0.0, 1.5], set), lamp("Lamp")], &[]);
        assert!(!is_lit(&play.row(), "Lamp"));
        let rows = [&[Interact][..], &[], &[Interact]].map(|buttons| play.hold(STILL, buttons).after(1.0));
        assert_eq!(rows.map(|row| is_lit(&row, "Lamp")), expected, "{mode}");
    }
}

#[test]
fn a_button_stays_on_for_its_time_at_any_rate() {
    for rate in RATES {
        let things = [source("button", "Button", [0.0, 0.0, 1.5], &["Lamp"]), lamp("Lamp")];
        let mut play = Play::with("shooter", rate, among(&things, &[]));
        play.after(0.2);
        play.tap(STILL, Interact);
        let lit = play.run(6.0).iter().filter(|row| is_lit(row, "Lamp")).count();
        assert_near!(lit as f32 / rate, 5.0, 1.5 / rate);
    }
}

#[test]
fn a_switch_that_needs_an_item_takes_one_and_works_from_then_on() {
    let set = json!({"Switch.targets": ["Lamp"], "Switch.item": "Fuse", "Switch.uses_up_item": true});
    let mut play = play(&[thing("lever", "Lever", [0.0, 0.0, 1.5], set), lamp("Lamp")], &[]);
    assert!(!is_lit(&play.interact(0.2), "Lamp") && play.texts("NoticeText") == ["Needs: Fuse"]);
    let player = play.player();
    Inventory::of(&mut play.graph()[player]).add("Fuse", 2);
    assert_eq!([(); 3].map(|()| is_lit(&play.interact(0.2), "Lamp")), [true, false, true]);
    assert_eq!(play.row()["items"]["Fuse"], 1);
}

#[test]
fn a_plate_stays_down_until_the_last_thing_leaves() {
    let things = [source("plate", "Plate", [0.0; 3], &["Lamp"]), thing("crate", "Crate", [0.0, 0.0, 0.7], json!({}))];
    let mut play = play(&[&things[..], &[lamp("Lamp")]].concat(), &[]);
    // The crate is asleep by then.
    assert!(play.hold([0.0, -1.0], &[]).run(6.0).iter().all(|row| is_lit(row, "Lamp")));
    let rows = play.hold(STILL, &[]).put_at([0.0, 0.0, -0.2]).run(0.5);
    let it = play.named("Crate");
    play.graph().remove_node(it);
    assert!(rows.iter().chain(&play.run(1.0)).all(|row| is_lit(row, "Lamp")));
    assert!(!is_lit(&play.put_at([5.0, 0.0, 0.0]).after(0.4), "Lamp"));
}

#[test]
fn a_trigger_follows_its_scale_and_minds_only_players() {
    let things = [source("trigger", "Trigger", [0.0, 0.0, 10.0], &["Lamp"]), lamp("Lamp")];
    let keys = among(&[&things[..], &[thing("crate", "Crate", [3.0, 0.0, 10.0], json!({}))]].concat(), &[]);
    let mut play = Play::prepared("shooter", 60.0, keys, |scene, _| {
        let trigger = named(&scene.graph, "Trigger");
        scene.graph[trigger].local_transform_mut().set_scale(Vec3::new(5.0, 2.0, 4.0));
    });
    play.hold(AHEAD, &[]).until(|row| is_lit(row, "Lamp"));
    assert_near!(play.row().position().z, 6.0 - 0.35, 0.25);
}

#[test]
fn a_relay_takes_all_any_or_none_of_its_wires() {
    let levers = [0.0, 9.0].map(|x| source("lever", &format!("Lever {x}"), [x, 0.0, 1.5], &["All", "Any", "Not"]));
    let gates = ["All", "Any", "Not"]
        .map(|it| [relay(it, &[&format!("{it} lamp")], json!({"Relay.rule": it})), lamp(&format!("{it} lamp"))]);
    let mut play = Play::with("shooter", 60.0, among(&[&levers, gates.as_flattened()].concat(), &[]));
    let lit = |row: Row| ["All lamp", "Any lamp", "Not lamp"].map(|name| is_lit(&row, name));
    assert_eq!(lit(play.row()), [false, false, true], "right from the first tick");
    play.after(0.2);
    assert_eq!(lit(play.interact(0.1)), [false, true, false]);
    play.put_at([9.0, 0.0, 0.0]).after(0.2);
    assert_eq!(lit(play.interact(0.1)), [true, true, false]);
}

#[test]
fn a_relay_with_no_wire_is_a_timer() {
    for rate in RATES {
        let set = json!({"Relay.delay": 1, "Relay.duration": 0.5, "Relay.repeats": true});
        let mut play = Play::with("shooter", rate, among(&[relay("Timer", &["Lamp"], set), lamp("Lamp")], &[]));
        for (is_on, seconds) in [(true, 1.0), (false, 0.5), (true, 1.0), (false, 0.5)] {
            assert_near!(play.until(|row| is_lit(row, "Lamp") == is_on), seconds, 0.01 / rate);
        }
    }
}

#[test]
fn a_loop_of_wires_blinks_and_hangs_no_tick() {
    let not = relay("A", &["B"], json!({"Relay.rule": "Not"}));
    let mut play = play(&[not, relay("B", &["A", "Lamp"], json!({})), lamp("Lamp")], &[]);
    assert!(play.run(0.5).windows(2).all(|it| is_lit(&it[0], "Lamp") != is_lit(&it[1], "Lamp")));
}

#[test]
fn deaths_still_count_when_the_corpses_are_gone_and_across_a_save() {
    let foe = |prefab, name, x| thing(prefab, name, [x, 0.0, -60.0], json!({"Stats.targets": "Both"}));
    let things = [foe("barrel", "Barrel", 30.0), foe("zombie", "Zombie", -30.0), relay("Both", &["Lamp"], json!({}))];
    let keys = among(&[&things[..], &[lamp("Lamp")]].concat(), &[]);
    let mut play = Play::with("shooter", 60.0, keys.clone());
    kill(&mut play, "Barrel");
    play.until(|row| row["watched"]["Barrel"].is_null());
    play.save_and_load(&keys);
    assert!(!is_lit(&play.after(0.2), "Lamp"));
    kill(&mut play, "Zombie");
    play.until(|row| row["watched"]["Zombie"].is_null());
    assert!(is_lit(&play.after(0.2), "Lamp"));
}

#[test]
fn a_goal_starts_a_wave_whose_end_is_a_source() {
    let things =
        [thing("finish", "Goal", [0.0, 0.0, 9.0], json!({})), thing("challenge", "Challenge", [0.0; 3], json!({}))];
    let far = [thing("finish", "Other goal", [90.0, 0.0, 0.0], json!({})), lamp("Lamp")];
    let mut play = Play::with("shooter", 60.0, among(&[things, far].concat(), &[]));
    let (mut spawner, assets) = (surefoot::world::Spawner::default(), play.assets());
    *spawner.prefab =
        surefoot::tools::Lookup { assets: &assets, node_named: &|_| None }.asset("target", "prefabs", "rgs").ok();
    (*spawner.count, *spawner.starts_at_once, *spawner.targets) = (1, true, vec![play.named("Lamp")]);
    let (goal, horde) = (play.named("Goal"), add_sensor(play.simulation().scene(), [20.0, 0.0, 0.0], spawner));
    play.of::<surefoot::level::Goal>(goal).targets.push(horde);
    assert_eq!(count(&play.run(6.0), "wave"), 0);
    assert_eq!(count(&play.hold(AHEAD, &[]).run(2.0), "wave"), 1);
    assert!(!is_lit(&play.row(), "Lamp"));
    let target = play.named("Target");
    *play.of::<Stats>(target).health = 0.0;
    assert!(is_lit(&play.after(0.1), "Lamp"));
}

#[test]
fn a_platform_a_teleport_and_sounds_follow_their_wire() {
    let mut play = play(&[source("lever", "Lever", [0.0, 0.0, 1.5], &[])], &[]);
    let (assets, lever) = (play.assets(), play.named("Lever"));
    let buffer =
        surefoot::tools::Lookup { assets: &assets, node_named: &|_| None }.asset("jetpack", "sounds", "wav").ok();
    let scene = play.simulation().scene();
    let [hum, chime] = [true, false].map(|loops| {
        let sound = SoundBuilder::new(BaseBuilder::new()).with_buffer(buffer.clone()).with_looping(loops);
        sound.with_status(Status::Playing).build(&mut scene.graph).to_base()
    });
    let (ferry, mut teleport) = (crate::online::add_ferry(scene, [0.0, 9.0, 0.0], 0.0), Teleport::default());
    scene.graph[ferry].local_transform_mut().set_position(Vec3::new(40.0, 1.0, 0.0));
    *teleport.target = lever;
    let gate = add_sensor(scene, [0.0, 1.0, -5.0], teleport);
    *play.of::<Switch>(lever).targets = vec![ferry, gate, hum, chime];
    let state = |play: &mut Play| {
        let teleports = count(&play.put_at([0.0, 0.0, -5.0]).run(1.0), "teleport");
        play.put_at([0.0; 3]).look(0.0, 0.0).after(0.2);
        let plays = [hum, chime].map(|it| play.graph()[it].cast::<Sound>().unwrap().status() == Status::Playing);
        (*play.of::<MovingPlatform>(ferry).running, teleports, plays)
    };
    assert_eq!((state(&mut play), play.graph()[ferry].global_position().y), ((false, 0, [false; 2]), 1.0));
    play.interact(0.1);
    assert_eq!(state(&mut play), (true, 1, [true; 2]));
    play.interact(0.1);
    assert_eq!(state(&mut play), (false, 0, [false, true]));
}

#[test]
fn the_check_finds_wires_that_lead_nowhere() {
    let things = [source("lever", "Lever", [0.0, 0.0, 1.5], &[]), thing("door", "Door", [5.0, 0.0, 0.0], json!({}))];
    let mut play = play(&things, &[]);
    let [lever, door, leaf] = ["Lever", "Door", "DoorMesh"].map(|name| play.named(name));
    for (targets, expected) in [
        (vec![], "Switch.targets: it works nothing"),
        (vec![door, Handle::NONE], "Switch.targets[1]: the wire leads nowhere"),
        (vec![Handle::new(9999, 1)], "Switch.targets[0]: its node is gone"),
        (vec![lever], "would switch its own source off"),
        (vec![leaf], "only a part of \"Door\""),
    ] {
        *play.of::<Switch>(lever).targets = targets;
        let found = play.check(lever);
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
    }
}

#[test]
fn a_scenario_says_which_name_or_script_it_lacks() {
    for (set, cause) in [
        (json!({"Switch.targets": ["Gate"]}), "set: Switch.targets: nothing is named \"Gate\""),
        (json!({"Door.key": "Key"}), "prefabs[0] has no script named Door"),
        (json!({"Switch.mode": "Twice"}), "is not one of Toggle, Once, Hold"),
    ] {
        let scenario =
            json!({"version": 1, "seconds": 0, "rig": "shooter", "prefabs": [thing("lever", "Lever", [0.0; 3], set)]});
        let error = new_simulation().load(&scenario.to_string().parse().unwrap()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_chain_of_relays_answers_within_the_tick_whatever_the_order_of_its_nodes() {
    let not = |name, target| relay(name, &[target], json!({"Relay.rule": "Not"}));
    let mut chain = [not("A", "B"), not("B", "Latch"), relay("Latch", &["Lamp"], json!({"Relay.once": true}))];
    for _ in 0..chain.len() {
        chain.rotate_left(1);
        let others = [source("lever", "Lever", [0.0, 0.0, 1.5], &["A"]), lamp("Lamp")];
        let mut play = play(&[&chain[..], &others].concat(), &[]);
        assert!(!is_lit(&play.row(), "Lamp"));
        *first::<Switch>(play.graph()).on = true;
        assert!(is_lit(&play.tick(), "Lamp"));
    }
}

#[test]
fn a_players_death_is_a_source_through_a_change_of_rig_and_in_no_other_scene() {
    let things = [thing("rig_pad", "Pad", [9.0, 0.0, 0.0], json!({})), lamp("Lamp")];
    let mut play = play(&things, &[]);
    let (before, lamp) = (play.player(), play.named("Lamp"));
    *play.script::<Stats>().targets = vec![lamp];
    play.put_at([9.0, 0.0, 0.0]).after(1.5);
    assert!(play.player() != before && *play.script::<Stats>().targets == [lamp]);
    let mut teleport = Teleport::default();
    *teleport.scene = "data/scenes/cave.rgs".to_owned();
    add_sensor(play.simulation().scene(), [9.0, 1.0, 0.0], teleport);
    play.after(2.0);
    assert!(play.find("The crystal").is_some() && play.script::<Stats>().targets.is_empty());
}
