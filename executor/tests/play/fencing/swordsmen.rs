//! The swordsman's mind, and whole fights: saved, on a deck and under another up.

use super::*;
use crate::{any_up::tilt, assert_near, saves::hit_boxes};
use surefoot::{
    animation::Impostor,
    combat::{AttackPhase, MeleeController},
    save::Save,
};

const NAMES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

/// They all come from one side.
fn six() -> Value {
    let one = |(index, name): (usize, &&str)| foe(name, [(index % 3) as f32 - 1.1, 0.0, 7.0 + (index / 3) as f32]);
    json!({"prefabs": NAMES.iter().enumerate().map(one).collect::<Vec<_>>(), "watch": NAMES, "set": {"Stats.health": 1e6}})
}

#[test]
fn six_take_turns_and_keep_out_of_each_other() {
    for setting in settings() {
        let rows = setting.play(six()).run(30.0);
        let (mut turns, mut nearest) = (Vec::new(), Vec::new());
        for row in &rows {
            let attackers: Vec<_> =
                NAMES.into_iter().filter(|name| !row["watched"][name]["attack"].is_null()).collect();
            assert!(attackers.len() <= 1, "{attackers:?} at {} {setting:?}", row["t"]);
            turns.extend(attackers);
            let places = NAMES.map(|name| vector(&row["watched"][name]["position"]));
            let gaps = (1..6).flat_map(|one| (0..one).map(move |other| places[one].metric_distance(&places[other])));
            nearest.push(gaps.fold(f32::MAX, f32::min));
        }
        turns.dedup();
        assert!(turns.len() >= 9 && turns.windows(7).all(|round| round[0] == round[6]), "{turns:?} {setting:?}");
        nearest.sort_by(f32::total_cmp);
        assert!(
            nearest[0] > 0.69 && nearest[nearest.len() / 2] > 1.1,
            "{} {} {setting:?}",
            nearest[0],
            nearest[nearest.len() / 2]
        );
        assert!(wounds(&rows, "Player").len() >= turns.len() - 1, "{setting:?}");
    }
}

#[test]
fn the_next_takes_the_turn_of_one_who_dies_or_goes() {
    for is_removed in [false, true] {
        let mut play = USUAL.play(six());
        play.until(|row| row.events("swing").count() > 0);
        let first = NAMES.into_iter().find(|name| !play.row()["watched"][name]["attack"].is_null()).unwrap();
        let first = play.named(first);
        match is_removed {
            true => play.graph().remove_node(first),
            false => *play.of::<Stats>(first).health = 0.0,
        }
        assert!(play.until(|row| row.events("swing").count() > 0) < 3.0);
    }
}

#[test]
fn one_circles_while_it_waits_and_shows_its_wind_up() {
    for setting in settings() {
        let patient = with(foe("Foe", [0.0, 0.0, 9.0]), "set", json!({"Swordsman.attack_pause": 12}));
        let mut play = setting.play(json!({"prefabs": [patient], "watch": ["Foe"]}));
        play.after(3.0);
        let places: Vec<_> = play.run(3.0).iter().map(|row| vector(&row["watched"]["Foe"]["position"]).xz()).collect();
        let walked: f32 = places.windows(2).map(|pair| pair[0].metric_distance(&pair[1])).sum();
        assert!(walked > 2.0 && places.iter().all(|place| (place.norm() - 3.2).abs() < 0.4), "{walked} {setting:?}");
        play.until(|row| row.events("swing").count() > 0);
        assert!(play.until(|row| row.events("damage").count() > 0) > 0.6, "{setting:?}");
    }
}

#[test]
fn one_that_circles_on_a_bridge_stays_on_it() {
    let bridge = json!([block([0.0, -0.5, 0.0], [2.0, 1.0, 30.0])]);
    let mut play = USUAL.play(with(
        with(six(), "world", bridge),
        "prefabs",
        [0.3, -0.3].map(|x| foe("A", [x, 0.0, 6.0 + 3.0 * x])).to_vec(),
    ));
    assert!(wounds(&play.run(30.0), "Player").len() > 8);
    assert!(play.graph().linear_iter().all(|node| !node.has_script::<Swordsman>() || node.global_position().y > -0.1));
}

#[test]
fn one_blocks_as_often_as_it_is_set_to() {
    for (setting, (chance, expected)) in settings().flat_map(|it| [(0, [0, 1]), (1, [1, 0])].map(|case| (it, case))) {
        let set =
            json!({"Swordsman.block_chance": chance, "Swordsman.attack_pause": 30, "Swordsman.circle_distance": 1.8});
        let mut play = setting.play(json!({"prefabs": [with(foe("Foe", [0.0, 0.0, 1.8]), "set", set)]}));
        let rows = play.pressing(&[(0.0, LockOn), (0.5, Fire)], 1.5);
        assert_eq!([count(&rows, "block"), count(&rows, "damage")], expected, "{setting:?}");
    }
}

#[test]
fn the_captains_heavy_attack_warns_goes_through_a_guard_and_can_be_rolled_from() {
    for (setting, rolls) in settings().flat_map(|setting| [(setting, false), (setting, true)]) {
        let captain = with(prefab_at("captain", [0.0, 0.0, 5.0], 180.0), "set", json!({"Swordsman.heavy_chance": 1}));
        let mut play = setting.play(json!({"prefabs": [captain], "watch": ["Captain"]}));
        play.hold(STILL, &[Aim, LockOn]).until(|row| row["watched"]["Captain"]["attack"]["name"] == "heavy");
        assert_eq!(play.find("Warning").is_some(), setting.presentation);
        while play.script_of::<MeleeController>("Captain").swing().unwrap().phase() == AttackPhase::WindUp {
            play.tick();
        }
        let rows = play.hold(STILL, if rolls { &[Roll] } else { &[Aim] }).run(0.5);
        assert_eq!((wounds(&rows, "Player").len(), count(&rows, "block")), (usize::from(!rolls), 0), "{setting:?}");
    }
}

/// A fight that has chains, a heavy attack, blocks, a parry, staggers, a roll and a lock.
fn melee(setting: Setting) -> Value {
    let presses =
        [(0.2, 0.1, "lock_on"), (0.5, 2.6, "aim"), (3.2, 0.1, "fire"), (3.6, 0.1, "fire"), (4.1, 0.1, "fire")];
    let presses = presses.into_iter().chain([(5.2, 0.6, "fire"), (6.4, 0.1, "roll")]);
    let input = presses.flat_map(|(at, held, button)| {
        [json!({"at": at, "buttons": [button]}), json!({"at": at + held, "move": [0.3, 0.6]})]
    });
    json!({
        "version": 1, "seconds": 7, "rig": "duelist", "tick_rate": setting.rate, "presentation": setting.presentation,
        "world": [with(block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]), "velocity", [0, 0, 0])], "watch": ["A", "B"],
        "prefabs": [foe("A", [0.3, 0.0, 3.0]), foe("B", [-2.5, 0.0, 3.5])], "input": input.collect::<Vec<_>>(),
    })
}

fn assert_same_fight(row: &Row, expected: &Row, place: impl Fn(Vec3) -> Vec3, context: &str) {
    let fighters = |row: &Row| [row.0.clone(), row["watched"]["A"].clone(), row["watched"]["B"].clone()];
    for (one, other) in fighters(row).iter().zip(fighters(expected)) {
        for key in ["health", "mode", "attack", "guarding", "stamina", "lock_on"] {
            assert_eq!(one[key], other[key], "{key} at {}, {context}", row["t"]);
        }
        let gap = place(vector(&one["position"])).metric_distance(&vector(&other["position"]));
        assert_near!(gap, 0.0, 0.01, "at {}, {context}", row["t"]);
    }
}

fn played(scenario: &Value) -> Vec<Row> {
    Play::in_game(new_simulation(), scenario).run(7.0)
}

#[test]
fn a_fight_goes_on_alike_after_a_save_at_every_tick() {
    for setting in settings().filter(|setting| setting.presentation == (setting.rate == 60.0)) {
        let (keys, unbroken) = (melee(setting), played(&melee(setting)));
        assert!(["block", "damage", "swing"].map(|kind| count(&unbroken, kind) > 1) == [true; 3], "{setting:?}");
        assert!(begun(&unbroken).contains(&"heavy") || begun(&unbroken).contains(&"light 2"), "{setting:?}");
        let (scenario, mut play) = (keys.to_string().parse().unwrap(), Play::in_game(new_simulation(), &keys));
        for expected in &unbroken {
            assert_same_fight(&play.tick(), expected, |place| place, &format!("{setting:?}"));
            let save = Save::from_bytes(&play.simulation().save().unwrap().to_bytes()).unwrap();
            play.simulation().resume(&scenario, save).unwrap();
        }
    }
}

#[test]
fn a_fight_is_the_same_with_presentation_off_on_a_deck_and_under_another_up() {
    let still = played(&melee(USUAL));
    for (row, expected) in played(&melee(Setting { presentation: false, ..USUAL })).iter().zip(&still) {
        assert_same_fight(row, expected, |place| place, "with no presentation");
    }
    let turn = UnitQuaternion::from_euler_angles(0.7, 0.0, -1.9);
    for (frame, velocity) in [(UnitQuaternion::identity(), Vec3::new(3.0, 1.0, -2.0)), (turn, Vec3::zeros())] {
        let mut keys = with(melee(USUAL), "spawn", json!({}));
        keys["world"][0]["velocity"] = json!(<[f32; 3]>::from(velocity));
        tilt(&mut keys, frame);
        let mut play = Play::prepared("duelist", 60.0, keys, |scene, _| {
            for node in scene.graph.linear_iter_mut().filter(|node| node.has_script::<Swordsman>()) {
                let (place, facing) = (**node.local_transform().position(), **node.local_transform().rotation());
                node.local_transform_mut().set_position(frame * place).set_rotation(frame * facing);
                node.try_get_script_mut::<CharacterBody>().unwrap().set_frame(frame);
            }
        });
        let start = play.row().position() - frame * still[0].position() - velocity * play.dt;
        for expected in &still[1..] {
            let undo = |place| frame.inverse() * (place - start - velocity * number(&expected["t"]));
            assert_same_fight(&play.tick(), expected, undo, &format!("{velocity}"));
        }
    }
}

#[test]
fn one_that_has_given_up_its_model_still_guards_and_attacks_and_has_its_head_where_it_was() {
    let film = |presentation: bool| {
        let mut keys = melee(Setting { presentation, ..USUAL });
        for foe in keys["prefabs"].as_array_mut().unwrap() {
            (foe["set"]["Impostor.nearest"], foe["set"]["Swordsman.block_chance"]) = (json!(0), json!(1));
        }
        let mut play = Play::in_game(new_simulation(), &keys);
        let frame =
            |_| (play.tick(), hit_boxes(play.simulation().scene()), play.script_of::<Impostor>("B").is_standing_in());
        (0..420).map(frame).collect::<Vec<_>>()
    };
    let (shown, plain) = (film(true), film(false));
    assert!(shown.iter().any(|frame| frame.2));
    for (shown, plain) in shown.iter().zip(&plain) {
        assert_same_fight(&shown.0, &plain.0, |place| place, "in a crowd");
        assert!(shown.1.iter().zip(&plain.1).all(|(a, b)| a.metric_distance(b) < 1e-3), "at {}", shown.0["t"]);
    }
}
