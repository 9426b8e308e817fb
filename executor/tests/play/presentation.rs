//! The simulation is plain data, and the same whatever shows it.

use crate::{assert_near, harness::*};
use fyrox::{
    core::{
        uuid::Uuid,
        visitor::{prelude::*, VisitorFlags},
    },
    scene::{
        animation::{prelude::AnimationSignal, AnimationPlayer},
        sound::Sound,
    },
    script::Script,
};
use surefoot::combat::Stats;

const BUTTONS: [Action; 10] = [Jump, Run, Crouch, Roll, Fire, Fire, Aim, Reload, NextWeapon, SwapShoulder];

/// What is left of a row without what is only for show.
fn simulated(mut row: Row) -> Row {
    let fields = row.0.as_object_mut().unwrap();
    fields.retain(|key, _| key != "animation" && key != "crosshair");
    fields["events"].as_array_mut().unwrap().retain(|event| event["kind"] != "footstep");
    row
}

fn fidget(play: &mut Play, seed: u64, moves: usize) -> Vec<Row> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut step = |_| {
        play.fidget(&mut random, &BUTTONS);
        play.look(random.gen_range(-180.0..180.0), random.gen_range(-30.0..20.0)).run(0.25)
    };
    (0..moves).flat_map(&mut step).map(simulated).collect()
}

#[test]
fn every_rig_plays_alike_with_no_presentation_and_in_another_window() {
    for (seed, rig) in RIGS.into_iter().enumerate() {
        let trace = |mut keys: Value| {
            keys["world"] = json!([
                block([0.0, -0.5, 0.0], [60.0, 1.0, 60.0]),
                wall(3.0),
                block([-3.0, 1.0, -3.0], [1.0, 2.0, 1.0])
            ]);
            keys["prefabs"] =
                (0..6).map(|index| prefab_at("zombie", [4.0 * index as f32 - 9.0, 0.0, -9.0], 0.0)).collect();
            let mut play = Play::with(rig, 60.0, keys);
            let rows = fidget(&mut play, seed as u64, 60);
            *play.script::<surefoot::combat::Stats>().health = 1e6;
            play.hold(STILL, &[]).after(4.0);
            play.tap(STILL, Jump);
            let has_sound =
                play.graph().linear_iter().any(|node| node.cast::<Sound>().is_some() && node.name() == "Voice");
            (rows, has_sound, play.widgets("Health").len(), play.row()["animation"]["state"] != "")
        };
        let (shown, bare) = (trace(json!({})), trace(json!({"presentation": false})));
        assert_eq!(
            ((shown.1, shown.2, shown.3), (bare.1, bare.2, bare.3)),
            ((true, 1, true), (false, 0, false)),
            "{rig}"
        );
        assert!(count(&shown.0, "land") > 0 && count(&shown.0, "damage") > 0, "{rig}");
        for other in [bare.0, trace(json!({"window": [3000, 400]})).0, trace(json!({"window": [300, 900]})).0] {
            assert_eq!(shown.0.iter().zip(&other).find(|(a, b)| a != b), None, "{rig}");
        }
    }
}

#[test]
fn spawned_enemies_move_alike_whatever_handles_sounds_have_taken() {
    let trace = |presentation: bool| {
        let mut play = Play::level_with("holdout", json!({"presentation": presentation, "set": {"Stats.health": 1e6}}));
        let rows = play.look(0.0, 69.0).hold([1.0, 0.3], &[Fire]).run(25.0);
        let zombies = play.graph().linear_iter().filter_map(|node| node.try_get_script::<CharacterBody>());
        let mut places: Vec<_> = zombies.map(|body| format!("{:?}", body.position())).collect();
        places.sort();
        (rows.into_iter().map(simulated).collect::<Vec<_>>(), places)
    };
    let shown = trace(true);
    assert!(shown.1.len() > 3 && shown == trace(false));
}

/// The scripts of the player and of all that it carries.
fn scripts(play: &mut Play) -> Vec<&mut Script> {
    let player = play.player();
    let nodes: Vec<_> = play.graph().traverse_handle_iter(player).collect();
    play.graph()
        .pair_iter_mut()
        .filter(|(node, _)| nodes.contains(node))
        .flat_map(|(_, node)| node.scripts_mut())
        .collect()
}

#[test]
fn a_characters_scripts_can_be_copied_or_saved_and_play_goes_on_from_there() {
    for (seed, rig) in RIGS.into_iter().enumerate() {
        for is_saved in [false, true] {
            let keys = json!({"presentation": false});
            let mut play = Play::with(rig, 60.0, keys);
            fidget(&mut play, seed as u64, 9);
            let mut copies: Vec<Script> = scripts(&mut play).into_iter().map(|script| script.clone()).collect();
            let mut visitor = Visitor::new();
            visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
            scripts(&mut play)
                .into_iter()
                .enumerate()
                .for_each(|(at, script)| (**script).visit(&format!("S{at}"), &mut visitor).unwrap());
            let bytes = visitor.save_binary_to_vec().unwrap();
            let (player, place) = (play.player(), play.row().position());
            let first = play.run(0.6);

            let mut visitor = Visitor::load_from_memory(&bytes).unwrap();
            visitor.blackboard.register(std::sync::Arc::new(play.simulation().engine().resource_manager.clone()));
            for (at, (script, copy)) in scripts(&mut play).into_iter().zip(&mut copies).enumerate() {
                match is_saved {
                    true => (**script).visit(&format!("S{at}"), &mut visitor).unwrap(),
                    false => std::mem::swap(script, copy),
                }
            }
            play.graph()[player].local_transform_mut().set_position(place);
            for (first, again) in first.iter().zip(play.run(0.6)) {
                assert_near!(first.position().metric_distance(&again.position()), 0.0, 1e-3, "{rig} {is_saved}");
                assert_eq!((&first["gun"], &first["mode"]), (&again["gun"], &again["mode"]), "{rig} {is_saved}");
            }
        }
    }
}

#[test]
fn strike_signals_take_effect_with_or_without_presentation() {
    for (presentation, time, lands) in [(true, 0.0, 0.7), (false, 0.0, 0.7), (true, 1.2, 1.05)] {
        let (set, target) = (json!({"MeleeWeapon.swing_time": time}), prefab_at("target", [0.0, 0.0, 1.0], 0.0));
        let keys = json!({"presentation": presentation, "prefabs": [target], "set": set});
        let mut play = Play::prepared("adventurer", 60.0, keys, |scene, _| {
            let player = scene.graph.linear_iter_mut().find_map(|node| node.cast_mut::<AnimationPlayer>()).unwrap();
            let (_, swing) = player.animations_mut().get_value_mut_silent().find_by_name_mut("swing_sword").unwrap();
            for (name, time) in [("strike_start", 0.6), ("strike_end", 0.7)] {
                swing.add_signal(AnimationSignal::new(Uuid::nil(), name, time));
            }
        });
        play.tap(STILL, Fire);
        assert_near!(play.until(|row| row.events("damage").count() > 0), lands, 0.02);
        assert!(play.script::<Stats>().is_alive());
    }
}
