//! A client's own character.

use super::party::*;
use crate::{assert_near, harness::*};
use fyrox::scene::sound::Sound;
use std::collections::HashSet;
use surefoot_online::transport::Conditions;

const BUTTONS: [Action; 9] = [Jump, Run, Crouch, Roll, Fire, Aim, Reload, NextWeapon, SwapShoulder];

/// Random keys, and a view that never rests.
fn fidget(party: &mut Party, seconds: f32, buttons: &[Action], reach: f32) {
    let (mut random, dt) = (ChaCha8Rng::seed_from_u64(5), party.dt);
    party.watch(seconds, |who, game| {
        if who == Some(0) {
            let (player, time) = (game.player(), game.ticks() as f32 * dt);
            let view = View { yaw: time * 170.0, pitch: 30.0 * time.sin() };
            game.scene().graph.try_get_script_of_mut::<PlayerController>(player).unwrap().set_view(view);
            if random.gen_bool(f64::from(dt) * 3.0) {
                let held: Vec<_> = buttons.iter().copied().filter(|_| random.gen_bool(0.25)).collect();
                hold(game, [random.gen_range(-reach..reach), random.gen_range(-reach..reach)], &held);
            }
        }
    });
    party.hold(0, STILL, &[]).wait(1.5);
}

#[test]
fn it_answers_in_the_tick_of_the_press() {
    let mut party = Party::new(json!({}));
    party.wait(0.5).hold(0, AHEAD, &[Jump, Fire]);
    let rows = party.run(2.0 / 60.0).clients.remove(0);
    assert!(rows[0].velocity().y > 3.0 && rows[0].velocity().z > 0.0);
    assert_eq!((count(&rows[..1], "jump"), count(&rows[..1], "shot")), (1, 1));
}

#[test]
fn among_still_things_no_rig_is_ever_corrected() {
    let world: Vec<_> = stairs().into_iter().chain([block([3.0, 0.75, -3.0], [3.0, 1.5, 3.0])]).collect();
    for (rig, rate) in RIGS.into_iter().chain(["climber", "duelist"]).zip(RATES.into_iter().cycle()) {
        let mut party = Party::new(json!({"rig": rig, "tick_rate": rate, "world": world}));
        party.network.set_conditions(0, STEADY);
        fidget(&mut party, 8.0, &BUTTONS, 1.0);
        assert_eq!(party.link(0).corrections, 0, "{rig} at {rate}");
        assert!(party.gap(0) < 1e-4 && party.row(0).position().norm() > 0.3, "{rig} at {rate}");
    }
}

#[test]
fn on_a_platform_that_moves_and_turns_it_is_never_corrected() {
    for offset in [[12.0, 0.0, 5.0], [0.0, 9.0, 0.0]] {
        let mut party = Party::prepared(json!({"world": []}), |scene| _ = add_ferry(scene, offset, 25.0));
        party.network.set_conditions(0, STEADY);
        fidget(&mut party, 8.0, &[Jump, Crouch, Fire], 0.5);
        assert!(party.row(0).is("grounded"));
        assert_eq!(party.link(0).corrections, 0, "{offset:?}");
    }
}

#[test]
fn one_who_joins_late_or_whose_platform_is_reversed_soon_rides_in_step() {
    let mut deck = Handle::NONE;
    let mut party = Party::prepared(json!({"world": []}), |scene| deck = add_ferry(scene, [0.0, 0.5, 0.0], 40.0));
    let late = party.wait(2.0).network.join("Late").unwrap();
    party.until(|party| party.is_playing(late));
    *party.wait(1.0).server().try_get_script_of_mut::<surefoot::world::MovingPlatform>(deck).unwrap().reversed = true;
    let settled = [0, late].map(|client| party.wait(1.0).link(client).corrections);
    assert_eq!([0, late].map(|client| party.wait(2.0).link(client).corrections), settled);
    assert!(party.row(late).is("grounded"));
}

#[test]
fn a_correction_glides_or_beyond_two_metres_cuts_and_never_turns_the_view() {
    for (distance, glides) in [(1.0, true), (5.0, false)] {
        let mut party = Party::new(json!({}));
        let (character, mut drawn) = (party.look(0, 40.0, -10.0).wait(1.0).network.character(0), Vec::new());
        party.server()[character].local_transform_mut().offset(Vec3::x() * distance);
        party.watch(1.0, |who, game| {
            if who.is_some() {
                Conductor::draw(game.scene(), 1.0, 1.0 / 60.0, SCREEN);
                assert_eq!(Row(game.row()).view(), View { yaw: 40.0, pitch: -10.0 });
                let (player, graph) = (game.player(), &game.scene().graph);
                let (model, camera) =
                    (*body_of(graph, player).visual, *graph.try_get_script_of::<CameraRig>(player).unwrap().camera);
                drawn.push([model, camera].map(|node| graph[node].global_position().x));
            }
        });
        for part in [0, 1] {
            let shares = drawn.iter().map(|it| (it[part] - drawn[0][part]) / distance);
            let under_way = shares.clone().filter(|share| (0.01..0.95).contains(share)).count() as f32 / 60.0;
            assert_near!(under_way, if glides { 0.1 } else { 0.0 }, 0.02, "{distance} m");
            assert_near!(shares.clone().next_back().unwrap(), 1.0, 0.01);
        }
    }
}

#[test]
fn a_press_and_its_release_in_one_packet_jump_once() {
    let taps = (0..20).flat_map(|tap| {
        let at = 1.0 + f64::from(tap) * 61.0 / 60.0;
        [json!({"at": at, "buttons": ["jump"]}), json!({"at": at + 1.0 / 60.0})]
    });
    let mut party = Party::new(json!({"input": taps.collect::<Vec<_>>()}));
    party.network.set_conditions(0, Conditions { loss: 0.3, ..USUAL });
    let played = party.run(22.0);
    assert_eq!((count(&played.server, "jump"), count(&played.clients[0], "jump")), (20, 20));
}

#[test]
fn a_link_that_goes_dead_leaves_no_key_down() {
    let mut party = Party::new(json!({}));
    party.hold(0, AHEAD, &[Fire]).wait(1.0).network.set_conditions(0, CUT_OFF);
    party.wait(1.0);
    assert_eq!(count(&party.run(1.0).server, "shot"), 0);
    assert!(party.real::<CharacterBody>(0).velocity().norm() < 0.01);
    party.hold(0, STILL, &[]).network.set_conditions(0, USUAL);
    assert!(party.wait(3.0).gap(0) < 0.005);
}

#[test]
fn a_replay_repeats_no_sound_or_event_and_hides_no_shot_of_another() {
    let play = |is_shoved: bool| {
        let mut party = Party::new(json!({"players": [guest_at([6.0, 0.0, 0.0], 0.0)]}));
        party.network.set_conditions(0, STEADY);
        party.wait(1.0).hold(0, STILL, &[Fire]).hold(1, STILL, &[Fire]);
        let (character, mut shots, mut sounds) = (party.network.character(0), [0; 3], HashSet::new());
        for round in 0..12 {
            if round == 8 {
                party.hold(0, STILL, &[]).hold(1, STILL, &[]);
            }
            if is_shoved {
                party.server()[character].local_transform_mut().offset(Vec3::x() * 0.02);
            }
            party.watch(0.25, |who, game| {
                let row = Row(game.row());
                let by = |name: &str| row.events("shot").filter(|shot| shot["character"] == name).count();
                match who {
                    Some(0) => (shots[0], shots[1]) = (shots[0] + by("Player 1"), shots[1] + by("Player 2")),
                    None => shots[2] += by("Player 2"),
                    _ => return,
                }
                let resources = game.engine().resource_manager.clone();
                let is_shot = |node: &Node| {
                    Some(resources.resource_path(node.cast::<Sound>()?.buffer()?)?.to_string_lossy().contains("rifle"))
                };
                sounds.extend(
                    game.scene()
                        .graph
                        .pair_iter()
                        .filter(|(_, node)| is_shot(node) == Some(true))
                        .map(|(node, _)| node),
                );
            });
        }
        (shots, sounds.len(), party.link(0).corrections)
    };
    let ((calm, calm_sounds, none), (shoved, sounds, many)) = (play(false), play(true));
    assert!(none == 0 && many >= 8 && calm[0] > 10, "{none} {many} {calm:?}");
    assert_eq!((shoved, sounds), (calm, calm_sounds));
    assert_eq!((shoved[1], sounds), (shoved[2], shoved[0] + shoved[1]));
}

#[test]
fn a_clock_that_drifts_or_stalls_finds_its_place() {
    let mut party = Party::new(json!({}));
    party.network.set_conditions(0, STEADY);
    let lead = |party: &mut Party| {
        let [own, server] = [
            Conductor::of(party.network.client(0).scene()).ticks_played(),
            Conductor::of(party.network.server().scene()).ticks_played(),
        ];
        (own as f32 - server as f32) / 60.0
    };
    for rate in [1.005, 0.995] {
        party.network.set_rate(0, rate);
        fidget(&mut party, 30.0, &[Jump], 1.0);
        assert_near!(lead(&mut party), 0.14, 0.05, "at {rate}");
    }
    assert_eq!(party.link(0).corrections, 0);
    party.network.set_rate(0, 0.0);
    party.wait(10.0).network.set_rate(0, 1.0);
    let before = party.wait(2.5).link(0).corrections;
    assert_near!(lead(&mut party), 0.14, 0.06);
    fidget(&mut party, 3.0, &[Jump], 1.0);
    assert!(party.link(0).corrections == before && party.gap(0) < 0.005);
}

#[test]
fn a_server_that_stalls_is_waited_for() {
    let mut party = Party::new(json!({}));
    party.wait(1.0).hold(0, AHEAD, &[]);
    (0..600).for_each(|_| party.network.client(0).step().unwrap());
    party.wait(3.0).hold(0, RIGHT, &[]).wait(1.0).hold(0, STILL, &[]).wait(2.0);
    assert!(party.gap(0) < 0.005 && party.row(0).position().x < -2.0);
}

#[test]
fn a_pause_stops_nobody() {
    let mut party =
        Party::in_game(new_simulation(), json!({"players": [guest_at([3.0, 0.0, 0.0], 0.0)]}), Some("Host"), |_| {});
    Conductor::of(party.network.server().scene()).set_paused(true);
    assert!(party.hold(0, AHEAD, &[]).wait(1.5).real::<CharacterBody>(0).position().z > 3.0);
    Conductor::of(party.network.client(0).scene()).set_paused(true);
    let before = party.wait(1.0).network.client(0).ticks();
    assert!(party.wait(1.0).network.client(0).ticks() > before + 55 && party.row(0).speed() < 0.01);
}
