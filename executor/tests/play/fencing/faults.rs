//! Attacks that make no sense.

use super::*;
use surefoot::character::Act;

#[test]
fn each_gets_one_message_that_names_the_field_and_the_check_finds_it() {
    let cases = [
        ("attacks[1].followers", json!(["light 4"]), "attacks[1].followers"),
        ("attacks[0].followers", json!(["light 2", "light 3"]), "attacks[0].followers"),
        ("attacks[1].followers", json!([]), "attacks[2].name"),
        ("attacks[3].name", json!(" Light 1"), "attacks[0].followers attacks[1].followers attacks[3].name"),
        ("attacks[0].strike_end", json!(0.2), "attacks[0].strike_end"),
        ("attacks[0].follow_delay", json!(0.5), "attacks[0].follow_delay"),
        ("attacks[0].wind_up", json!(-1), "attacks[0].wind_up"),
        ("attacks[2].recovery", json!(99), "attacks[2].recovery"),
        ("attacks[0].clip", json!("slahs"), "attacks[0].clip"),
        ("attacks", json!([]), "attacks"),
    ];
    for (field, value, named) in cases {
        let (keys, mut checked) = (json!({"set": {format!("MeleeWeapon.{field}"): value}}), Vec::new());
        let assets = Play::new("duelist", 60.0).assets();
        let mut play = Play::prepared("duelist", 60.0, keys, |scene, player| {
            checked = surefoot::tools::check_scene(&scene.graph, player, &assets);
        });
        play.pressing(&[&COMBO[..], &[(2.5, Fire)]].concat(), 3.0);
        for faults in [play.take_faults(), checked] {
            let is_named = |(fault, field): (&String, &str)| fault.contains(&format!("MeleeWeapon.{field}:"));
            assert!(
                faults.len() == named.split(' ').count() && faults.iter().zip(named.split(' ')).all(is_named),
                "{field}: {faults:?}"
            );
        }
    }
}

#[test]
fn a_followers_name_is_read_as_people_type_it() {
    let mut play = USUAL.play(json!({"set": {"MeleeWeapon.attacks[0].followers": ["", " LIGHT 2 "]}}));
    assert_eq!(begun(&play.pressing(&COMBO[..2], 1.0)), ["light 1", "light 2"]);
}

#[test]
fn an_act_with_no_clip_says_so_and_numbers_that_are_none_do_no_harm() {
    let mut play = USUAL.play(json!({}));
    play.script::<PlayerMovement>().act(Act::new("somersault"));
    assert_eq!(modes(&play.run(0.1)), ["walk"]);
    assert!(matches!(&play.take_faults()[..], [fault] if fault.contains("somersault")));
    let odd = Act::new("slash_1").lasting(f32::NAN).with_travel(f32::INFINITY).with_lunge(f32::NAN).facing(f32::NAN);
    play.script::<PlayerMovement>().act(odd);
    assert!((play.after(1.0).position().z - 0.7).abs() < 0.01);
}

#[test]
fn attacks_that_are_taken_away_in_mid_swing_end_it() {
    let mut play = USUAL.duel();
    play.pressing(&COMBO[..2], 0.7);
    play.blade("Player").attacks.truncate(1);
    assert_eq!((play.after(0.1).mode(), begun(&play.pressing(&COMBO, 2.0)).len()), ("walk", 1 + 1));
}
