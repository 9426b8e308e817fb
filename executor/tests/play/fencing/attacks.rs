//! Chains, their times and their travel, and what ends them.

use super::*;
use crate::assert_near;
use surefoot::{
    character::Stamina,
    combat::{AttackPhase, Damage, Loadout, MeleeController},
};

fn seconds_in(rows: &[Row], phase: &str, dt: f32) -> f32 {
    rows.iter().filter(|row| row["attack"]["phase"] == phase).count() as f32 * dt
}

#[test]
fn three_presses_make_a_chain_that_hits_once_with_each_and_then_starts_over() {
    for setting in settings() {
        let mut play = setting.duel();
        let rows = play.pressing(&[&COMBO[..], &[(1.6, Fire), (2.1, Fire)]].concat(), 3.2);
        assert_eq!(begun(&rows), ["light 1", "light 2", "light 3", "light 1"], "{setting:?}");
        assert_eq!(wounds(&rows, "Foe")[..3], [20.0, 20.0, 30.0], "{setting:?}");
        let is_in_strike = |row: &Row| row["attack"]["phase"] == "strike" || row.events("damage").count() == 0;
        assert!(rows[..play.ticks_in(2.0)].iter().all(is_in_strike), "{setting:?}");
    }
}

#[test]
fn an_attack_takes_its_own_times_or_else_those_of_its_clip() {
    // The clip is 0.7 s long.
    for (times, expected) in [([0.5, 0.1, 0.8], [0.5, 0.1, 0.8]), ([0.0, 0.4, 0.0], [0.245, 0.4, 0.28])] {
        for setting in settings() {
            let mut play = setting.play(json!({}));
            let attack = &mut play.blade("Player").attacks[0];
            [attack.wind_up, attack.strike, attack.recovery] = times;
            let rows = play.pressing(&[(0.0, Fire)], 2.0);
            for (phase, seconds) in ["wind_up", "strike", "recovery"].into_iter().zip(expected) {
                assert_near!(seconds_in(&rows, phase, play.dt), seconds, play.dt, "{phase} {setting:?}");
            }
            assert_near!(rows.last().unwrap().position().z, 0.7, 0.01, "{setting:?}");
        }
    }
}

#[test]
fn a_press_up_to_a_quarter_of_a_second_early_is_kept() {
    for setting in settings() {
        for (early, expected) in [(0.0, 2), (0.24, 2), (0.33, 1)] {
            let mut play = setting.play(json!({}));
            let attack = &play.attacks("Player")[0];
            let opens = attack.wind_up + attack.strike + attack.follow_delay;
            let rows = play.pressing(&[(0.0, Fire), (opens - early, Fire)], 1.5);
            assert_eq!(begun(&rows).len(), expected, "{early} {setting:?}");
            let second = rows.iter().position(|row| row["attack"]["name"] == "light 2");
            assert!(second.is_none_or(|tick| (tick as f32 * play.dt - opens).abs() <= play.dt), "{early} {setting:?}");
        }
    }
}

#[test]
fn holding_fire_makes_one_heavy_attack_and_no_light_blow() {
    for setting in settings() {
        let mut play = setting.duel();
        let rows = play.hold(STILL, &[Fire]).run(3.0);
        assert_eq!((begun(&rows), wounds(&rows, "Foe")), (vec!["light 1", "heavy"], vec![55.0]), "{setting:?}");
        assert_near!(rows.iter().map(|row| number(&row["stamina"])).fold(100.0, f32::min), 70.0, 1e-3);

        let mut play = setting.duel();
        let rows = [play.pressing(&[(0.0, Fire)], 0.5), play.hold(STILL, &[Fire]).run(2.0)].concat();
        assert_eq!(wounds(&rows, "Foe"), [20.0, 55.0], "as a follower, {setting:?}");
    }
}

#[test]
fn a_blow_covers_its_arc_and_no_more() {
    for setting in settings() {
        for (arc, expected) in [(60.0, [1, 0, 0]), (200.0, [1, 1, 0]), (360.0, [1, 1, 1])] {
            let foes = [foe("Ahead", [0.0, 0.0, 1.2]), foe("Beside", [1.3, 0.0, 0.2]), foe("Behind", [0.2, 0.0, -1.3])];
            let mut play = setting.spar(&foes, json!({"set": {"MeleeWeapon.attacks[0].arc": arc}}));
            let rows = play.pressing(&[(0.0, Fire)], 1.0);
            assert_eq!(["Ahead", "Beside", "Behind"].map(|it| wounds(&rows, it).len()), expected, "{arc} {setting:?}");
        }
    }
}

#[test]
fn an_attack_travels_as_its_clip_does_whatever_the_stick() {
    for setting in settings() {
        let mut play =
            setting.play(json!({"set": {"MeleeWeapon.attacks[0].travel": 2, "MeleeWeapon.attacks[0].lunge": 0.5}}));
        play.hold(AHEAD, &[Run]).after(1.0);
        let start = play.hold(AHEAD, &[Run, Fire]).tick().position();
        play.hold(AHEAD, &[Run]).after(0.35);
        let rows = play.hold(RIGHT, &[Run]).run(0.6);
        let last = rows.iter().rfind(|row| row.mode() == "attack").unwrap();
        assert_near!(last.position().metric_distance(&(start + Vec3::z() * 1.9)), 0.0, 0.01, "{setting:?}");
        assert_near!(last.yaw(), 0.0, 0.01, "it turns only while it winds up, {setting:?}");
    }
}

#[test]
fn the_stick_turns_an_attack_while_it_winds_up() {
    for setting in settings() {
        let mut play = setting.spar(&[foe("Foe", [-1.7, 0.0, 0.0])], json!({}));
        play.hold(RIGHT, &[Fire]).tick();
        assert_eq!(wounds(&play.hold(RIGHT, &[]).run(0.6), "Foe"), [20.0], "{setting:?}");
    }
}

#[test]
fn travel_stops_at_a_wall_an_edge_and_an_enemy_and_follows_stairs() {
    for setting in settings() {
        let end_in = |world: Vec<Value>, foes: &[Value]| {
            let mut play = setting.spar(foes, json!({"world": world}));
            let rows = play.pressing(&COMBO, 2.4);
            assert!(rows.iter().all(|row| row.is("grounded")), "{setting:?}");
            play.row().position()
        };
        assert_near!(end_in(vec![floor()], &[]).z, 2.56, 0.03, "{setting:?}");
        assert_near!(end_in(vec![floor(), wall(1.0)], &[]).z, 0.65, 0.01, "{setting:?}");
        let at_edge = end_in(vec![slab([-5.0, 1.0], [-1.0, 0.0])], &[]);
        assert!((0.6..1.0).contains(&at_edge.z) && at_edge.y > 0.0, "{at_edge} {setting:?}");
        assert!(end_in(stairs(), &[]).y > 0.55 && end_in(vec![slope(-30.0)], &[]).z > 2.0, "{setting:?}");
        let post = with(foe("Foe", [0.2, 0.0, 2.0]), "set", json!({"Stats.health": 1000, "Stats.poise": 5}));
        let short = end_in(vec![floor()], &[post]);
        assert!((0.7..1.0).contains(&short.z) && short.x.abs() < 1e-3, "{short} {setting:?}");
    }
}

#[test]
fn a_roll_cancels_a_recovery() {
    for setting in settings() {
        let mut play = setting.duel();
        play.tap(STILL, Fire);
        play.until(|row| row["attack"]["phase"] == "recovery");
        let row = play.tap([0.0, -1.0], Roll);
        assert_eq!((row.mode(), &row["attack"], play.health_of("Foe")), ("roll", &Value::Null, 980.0), "{setting:?}");
    }
}

#[test]
fn whatever_ends_an_attack_keeps_its_blow_from_landing() {
    let endings: [Ending; 7] = [
        ("stagger", |play| play.script::<PlayerMovement>().stagger(0.1, None)),
        ("roll", |play| drop(play.tap([0.0, -1.0], Roll))),
        ("lock", |play| play.script::<PlayerMovement>().set_locked(true)),
        ("death", |play| *play.script::<Stats>().health = 0.0),
        ("teleport", |play| _ = play.put_at([0.0, 0.0, 0.3])),
        ("change of weapon", |play| *play.script::<Loadout>().current = 2),
        ("script", |play| play.script::<MeleeController>().cancel()),
    ];
    for (setting, (name, end)) in settings().flat_map(|setting| endings.map(|ending| (setting, ending))) {
        let mut play = setting.duel();
        play.pressing(&[(0.0, Fire)], 0.2);
        assert_eq!(play.script::<MeleeController>().swing().unwrap().phase(), AttackPhase::WindUp);
        end(&mut play);
        play.tick();
        let rows = play.run(1.0);
        assert!(rows.iter().all(|row| row["attack"].is_null() && row.mode() != "attack"), "{name} {setting:?}");
        assert_eq!(play.health_of("Foe"), 1000.0, "{name} {setting:?}");
    }
}

#[test]
fn a_blow_staggers_for_its_time_unless_poise_is_more() {
    for setting in settings() {
        for (poise, seconds) in [(0.0, 0.62), (0.7, 0.0)] {
            let mut play = setting.spar(&[foe("Foe", [0.0, 0.0, 1.2])], json!({"watch": ["Foe"]}));
            *play.script_of::<Stats>("Foe").poise = poise;
            play.provoke("Foe");
            let rows = play.pressing(&[(0.0, Fire)], 1.5);
            let staggered = rows.iter().filter(|row| row["watched"]["Foe"]["mode"] == "stagger").count();
            assert_near!(staggered as f32 * play.dt, seconds, play.dt, "{setting:?}");
            assert_eq!(wounds(&rows, "Player").len(), usize::from(seconds == 0.0), "its own blow, {setting:?}");
            if seconds > 0.0 {
                assert_near!(play.find("Foe").unwrap().z, 1.2 + 0.7 * seconds / 0.9, 0.01, "{setting:?}");
            }
        }
    }
}

#[test]
fn a_staggered_player_can_do_nothing_and_a_zombie_with_no_clip_for_it_stands() {
    for setting in settings() {
        let mut play =
            setting.play(json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, 1.5], 180.0)], "watch": ["Zombie"]}));
        let rows = play.pressing(&[(0.0, Fire)], 0.9);
        assert!(
            rows.iter().any(|row| row["watched"]["Zombie"]["mode"] == "stagger") && wounds(&rows, "Player").is_empty()
        );

        let mut play = setting.play(json!({}));
        play.script::<PlayerMovement>().stagger(1.0, None);
        let rows = play.pressing(&[(0.0, Jump), (0.1, Roll), (0.2, Fire), (0.3, Jump), (0.4, Aim)], 0.9);
        assert!(modes(&rows) == ["stagger"] && count(&rows, "jump") == 0 && begun(&rows).is_empty(), "{setting:?}");
    }
}

#[test]
fn attacks_and_rolls_cost_stamina_which_comes_back_after_a_rest() {
    for setting in settings() {
        let mut play = setting.play(json!({"set": {"Stamina.max_points": 35}}));
        let rows = play.pressing(&[(0.0, Fire), (0.5, Roll), (1.1, Fire), (1.25, Roll)], 1.3);
        assert_eq!(
            (begun(&rows), modes(&rows)),
            (vec!["light 1"], vec!["walk", "attack", "roll", "walk"]),
            "{setting:?}"
        );
        assert_near!(play.script::<Stamina>().points(), 3.0, 1e-3);
        assert_near!(number(&play.after(0.5)["stamina"]), 3.0 + 0.5 * 40.0, 40.0 * 2.0 * play.dt, "{setting:?}");
    }
}

#[test]
fn a_script_halves_or_refuses_a_blow_before_it_lands() {
    for setting in settings() {
        let mut play = setting.duel();
        play.each_tick(Stage::Outbox, |tick| {
            tick.pending_damage().retain(|hit| hit.damage.amount < 25.0);
            for hit in tick.pending_damage() {
                (hit.damage.amount, hit.damage.stagger) = (hit.damage.amount / 2.0, 0.0);
            }
        });
        assert_eq!(wounds(&play.pressing(&COMBO, 2.5), "Foe"), [10.0, 10.0], "{setting:?}");
        assert_near!(play.find("Foe").unwrap().z, 1.6, 1e-3);

        let mut play = setting.duel();
        let (player, mut shove) = (play.player(), Damage::new(0.0, Handle::NONE));
        shove.stagger = 0.5;
        play.each_tick(Stage::World, move |tick| tick.hurt(player, shove.clone()));
        assert_eq!(play.after(0.1).mode(), "stagger");
    }
}

#[test]
fn a_fall_hurts_only_where_that_is_asked_for() {
    for setting in settings() {
        // From 10 m, at a gravity of 20, it lands at 20 m/s.
        for (height, rate, expected) in [(10.0, 0.0, 0.0), (10.0, 5.0, 30.0), (4.0, 5.0, 0.0)] {
            let mut play =
                setting.play(json!({"spawn": {"position": [0, height, 0]}, "set": {"Stats.fall_damage": rate}}));
            assert_near!(
                100.0 - number(&play.after(2.0)["health"]),
                expected,
                rate * 20.0 * 2.0 * play.dt,
                "{setting:?}"
            );
        }
    }
}

#[test]
fn any_rig_makes_a_chain_with_the_longsword_crouched_or_in_the_air() {
    for rig in RIGS {
        let keys = json!({"weapons": ["data/prefabs/longsword.rgs"], "spawn": {"yaw": 90}});
        let mut play = Play::with(rig, 60.0, keys);
        play.after(0.2);
        play.tap(STILL, Crouch);
        let rows = play.pressing(&COMBO, 2.5);
        assert_eq!(begun(&rows), ["light 1", "light 2", "light 3"], "{rig}");
        assert_near!(play.row().position().x, 2.56, 0.03, "{rig}");
        let rows = play.pressing(&[(0.0, Jump), (0.05, Fire)], 2.5);
        assert!(begun(&rows) == ["light 1"] && top(&rows) > 0.2 && play.row().is("grounded"), "{rig}");
    }
}

#[test]
fn a_blow_that_is_dodged_or_refused_shows_no_hit() {
    for setting in settings() {
        let mut play =
            setting.spar(&[foe("Foe", [0.0, 0.0, 1.6])], json!({"set": {"PlayerMovement.roll.distance": 0}}));
        play.provoke("Foe");
        assert_eq!(count(&play.pressing(&[(0.55, Roll)], 1.5), "strike"), 0, "{setting:?}");
        play.each_tick(Stage::Outbox, |tick| tick.pending_damage().clear());
        assert_eq!(count(&play.pressing(&[(0.0, Fire)], 1.0), "strike"), 0, "{setting:?}");
    }
}

#[test]
fn a_hold_time_beyond_the_wind_up_lets_the_light_blow_land_first() {
    for setting in settings() {
        let mut play = setting.duel();
        play.blade("Player").attacks[3].hold_time = 0.3;
        assert_eq!(wounds(&play.hold(STILL, &[Fire]).run(2.5), "Foe"), [20.0, 55.0], "{setting:?}");
    }
}

#[test]
fn a_step_back_is_not_held_up_by_an_enemy_ahead() {
    let mut play = USUAL.spar(&[foe("Foe", [0.0, 0.0, 1.0])], json!({}));
    let attack = &mut play.blade("Player").attacks[0];
    (attack.travel, attack.lunge) = (0.0, -1.0);
    assert_near!(play.pressing(&[(0.0, Fire)], 1.0).last().unwrap().position().z, -1.0, 0.01);
}

#[test]
fn one_that_costs_more_than_there_ever_is_takes_all() {
    let rows = USUAL.play(json!({"set": {"Stamina.max_points": 5}})).pressing(&[(0.0, Fire)], 0.1);
    assert_eq!((begun(&rows), number(&rows[0]["stamina"])), (vec!["light 1"], 0.0));
}

#[test]
fn with_no_room_to_stand_it_swings_from_its_crouch() {
    let mut play = USUAL.play(json!({"world": [floor(), slab([1.0, 9.0], [1.2, 2.0])]}));
    play.tap(STILL, Crouch);
    play.hold(AHEAD, &[]).after(1.5);
    play.tap(STILL, Fire);
    let mut widths = Vec::new();
    while play.tick().mode() == "attack" {
        play.draw(1.0);
        assert!(play.place_of("Head").y < 1.2, "{}", play.place_of("Head"));
        widths.push(play.place_of("BladeTip").x);
    }
    assert!(widths.iter().any(|x| *x < -0.5) && widths.iter().any(|x| *x > 0.5), "{widths:?}");
}
