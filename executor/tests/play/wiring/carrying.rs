use super::*;
use crate::assert_near;
use surefoot::world::Carried;

fn a_crate(at: [f32; 3]) -> Value {
    thing("crate", "Crate", at, json!({}))
}

/// Its middle.
fn crate_in(row: &Row) -> Vec3 {
    row.watched("Crate").position() + Vec3::y() * 0.25
}

fn is_carried(play: &mut Play) -> bool {
    play.graph().linear_iter().any(|node| node.try_get_script().is_some_and(|it: &Carried| it.carrier().is_some()))
}

#[test]
fn a_crate_is_picked_up_carried_and_put_down_by_every_rig() {
    for (rig, rate) in sweep(&["shooter", "explorer", "adventurer", "first_person", "climber"]) {
        let mut play = Play::with(rig, rate, among(&[a_crate([0.0, 0.0, 1.3])], &[]));
        play.after(0.3);
        assert_eq!(play.texts("Prompt"), ["[F]  Pick up"]);
        play.interact(0.5);
        assert_eq!(play.texts("Prompt"), ["[F]  Put down"]);
        assert!(play.script::<surefoot::animation::CharacterAnimator>().is_playing("haul"));
        for row in play.hold(AHEAD, &[Run]).run(2.0) {
            assert!(
                (crate_in(&row) - row.position()).metric_distance(&Vec3::new(0.0, 1.12, 0.63)) < 0.02,
                "{rig} at {rate}"
            );
        }
        play.hold(STILL, &[]).after(1.0);
        let row = play.interact(2.0);
        assert!(
            (crate_in(&row) - row.position()).metric_distance(&Vec3::new(0.0, 0.25, 0.63)) < 0.05,
            "{rig} at {rate}"
        );
        assert!(!play.script::<surefoot::animation::CharacterAnimator>().is_playing("haul"));
    }
}

#[test]
fn the_weapon_is_away_meanwhile_and_the_throw_does_not_fire_it() {
    let mut play = play(&[a_crate([0.0, 0.0, 1.3])], &[]);
    play.interact(0.5);
    assert!(!play.shows("Rifle"));
    let rows = play.hold(STILL, &[Fire]).run(3.0);
    assert_near!(crate_in(&rows[10]).metric_distance(&crate_in(&rows[4])) * 10.0, 8.0, 0.4);
    assert!(count(&rows, "shot") == 0 && crate_in(rows.last().unwrap()).z > 5.0);
    play.hold(STILL, &[]).after(0.1);
    assert!(play.shows("Rifle") && count(&play.hold(STILL, &[Fire]).run(0.3), "shot") > 0);
}

#[test]
fn what_is_too_heavy_too_large_or_behind_a_wall_is_left() {
    let wall = block([0.0, 1.0, 0.7], [4.0, 2.0, 0.04]);
    for (set, world) in [
        (json!({"PlayerController.carrying.max_mass": 10}), vec![]),
        (json!({"PlayerController.carrying.max_size": 0.8}), vec![]),
        (json!({}), vec![wall]),
    ] {
        let mut play = Play::with("shooter", 60.0, with(among(&[a_crate([0.0, 0.0, 1.3])], &world), "set", set));
        play.after(0.3);
        play.interact(0.3);
        assert!(!is_carried(&mut play));
    }
}

#[test]
fn a_carried_crate_passes_through_no_wall_whatever_its_carrier_does() {
    let sides = [-1.5, 1.5];
    let room = sides.map(|at| [block([at, 1.2, 0.0], [0.04, 2.4, 3.0]), block([0.0, 1.2, at], [3.0, 2.4, 0.04])]);
    let room = [room.as_flattened(), &[block([0.0, 2.42, 0.0], [3.0, 0.04, 3.0])]].concat();
    for (seed, rate) in (0..6).zip(RATES.into_iter().cycle()) {
        let mut play = Play::with("shooter", rate, among(&[a_crate([0.0, 0.0, 1.0])], &room));
        let (mut random, mut carried) = (ChaCha8Rng::seed_from_u64(seed), 0);
        play.after(0.2);
        play.interact(0.2);
        for _ in 0..40 {
            play.look(random.gen_range(-180.0..180.0), 0.0).fidget(&mut random, &[Run, Jump, Crouch]);
            for row in play.run(0.25) {
                assert!(
                    crate_in(&row).xz().amax() < 1.48 - 0.35 && (0.2..2.15).contains(&crate_in(&row).y),
                    "{seed}: {row:?}"
                );
            }
            carried += u32::from(is_carried(&mut play));
        }
        assert_eq!(carried, 40);
        let row = play.hold(AHEAD, &[]).after(1.0);
        play.hold(STILL, if seed % 2 == 0 { &[Fire] } else { &[Interact] });
        assert!(crate_in(&play.after(2.0)).xz().amax() < 1.48 - 0.2, "{seed}: {row:?}");
    }
}

#[test]
fn a_crate_that_does_not_fit_through_is_dropped_on_its_own_side() {
    let slot = [-1.0, 1.0].map(|side| block([side * 5.38, 2.0, 3.0], [10.0, 4.0, 0.1]));
    let mut play = play(&[a_crate([0.0, 0.0, 1.3])], &slot);
    play.interact(0.5);
    let row = play.hold(AHEAD, &[]).after(3.0);
    assert!(!is_carried(&mut play) && row.position().z > 6.0 && crate_in(&row).y < 0.3, "{row:?}");
}

#[test]
fn nobody_flies_by_standing_on_what_they_carry() {
    let keys = with(among(&[a_crate([0.0; 3])], &[]), "spawn", json!({"position": [0.0, 0.51, 0.0]}));
    let (mut play, mut random) = (Play::with("shooter", 60.0, keys), ChaCha8Rng::seed_from_u64(1));
    play.look(0.0, -60.0).after(0.5);
    assert_near!(play.interact(0.5).position().y, 0.5, 0.02);
    assert!(!is_carried(&mut play));
    let (it, mut lifts) = (play.movement(), 0);
    let highest = 0.87 + it.jump_speed.powi(2) / (2.0 * *it.gravity);
    for turn in 0..600 {
        if turn % 40 == 20 && !is_carried(&mut play) {
            let place = crate_in(&play.row());
            play.put_at([place.x, 0.0, place.z - 1.0]);
        }
        let row = play.row();
        let way = crate_in(&row) - row.position();
        let chances = [(Jump, 0.2), (Interact, 0.4)];
        let buttons = Vec::from_iter(chances.into_iter().filter(|it| random.gen_bool(it.1)).map(|it| it.0));
        let stick = if is_carried(&mut play) { STILL } else { [0.0, 0.3] };
        assert!(top(&play.look(way.x.atan2(way.z).to_degrees(), -60.0).hold(stick, &buttons).run(0.07)) < highest);
        lifts += u32::from(is_carried(&mut play));
    }
    assert!(lifts > 20, "{lifts}");
}

#[test]
fn a_crate_rides_a_deck_in_hand_and_a_throw_takes_the_decks_speed() {
    let deck = with(block([0.0, -0.5, 0.0], [60.0, 1.0, 60.0]), "velocity", vec![6.0, 0.0, 0.0]);
    let mut play = Play::with("shooter", 60.0, with(among(&[a_crate([0.0, 0.0, 1.3])], &[]), "world", vec![deck]));
    let place = crate_in(&play.after(3.0));
    play.put_at([place.x, 0.0, 0.0]).after(0.1);
    play.interact(0.6);
    for row in play.run(1.0) {
        assert!((crate_in(&row) - row.position()).xz().metric_distance(&Vec2::new(0.0, 0.63)) < 0.02);
    }
    play.tap(STILL, Fire);
    let row = play.after(3.0);
    assert!((crate_in(&row).x - row.position().x).abs() < 0.3 && crate_in(&row).z > 5.0, "{row:?}");
}

#[test]
fn a_crate_in_hand_is_kept_by_a_save_and_a_teleport_and_falls_with_its_carrier() {
    let keys = among(&[a_crate([0.0, 0.0, 1.3])], &[]);
    let mut play = Play::with("shooter", 60.0, keys.clone());
    play.after(0.2);
    play.interact(0.1);
    play.save_and_load(&keys);
    assert!(play.put_at([30.0, 0.0, 0.0]).after(0.5).watched("Crate").position().x > 29.9 && !play.shows("Rifle"));
    play.tap(STILL, DebugKill);
    assert!(crate_in(&play.after(1.5)).y < 0.5 && !is_carried(&mut play));
}

#[test]
fn of_two_who_reach_at_once_one_gets_it_and_it_falls_when_that_one_leaves() {
    let guest = json!([{"spawn": {"position": [0.0, 0.0, 2.6], "yaw": 180}}]);
    let mut play = Play::with("shooter", 60.0, with(among(&[a_crate([0.0, 0.0, 1.3])], &[]), "players", guest));
    play.after(0.3);
    play.conductor().input_of(1).script(Vec2::zeros(), [Interact].into_iter().collect());
    assert_near!(crate_in(&play.interact(0.6)).z, 0.63, 0.02);
    let guest = play.conductor().player_of(1);
    assert!(play.of::<PlayerMovement>(guest).has_free_hands());
    play.interact(1.0);
    play.conductor().input_of(1).script(Vec2::y(), Default::default());
    play.after(0.15);
    play.conductor().input_of(1).script(Vec2::zeros(), [Interact].into_iter().collect());
    assert!(crate_in(&play.after(0.6)).y > 1.0);
    play.graph().remove_node(guest);
    assert!(crate_in(&play.after(1.5)).y < 0.3);
}

#[test]
fn a_crate_is_drawn_out_from_under_a_low_shelf() {
    for (step, rate) in (0..12).zip(RATES.into_iter().cycle()) {
        let shelf = block([0.0, 0.65 + 0.017 * step as f32, 1.6], [4.0, 0.1, 1.2]);
        let mut play = Play::with("shooter", rate, among(&[a_crate([0.03 * step as f32, 0.0, 1.25])], &[shelf]));
        play.after(0.3);
        let row = play.interact(1.5);
        assert_near!(crate_in(&row).y, 1.12, 0.02);
    }
}
