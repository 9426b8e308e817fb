//! What works on still ground works on a deck that moves.

use crate::{
    assert_near,
    harness::*,
    projectiles::{armed, blasts, fire},
    routes::{hunted, is_clawed},
};

const VELOCITIES: [[f32; 3]; 5] =
    [[0.0, 0.1, 0.0], [0.0, 1.0, 0.0], [0.0, -2.0, 0.0], [3.5, 0.0, 0.0], [-9.0, 3.0, 5.0]];

fn deck(velocity: [f32; 3]) -> Value {
    with(block([0.0, -0.2, 0.0], [30.0, 0.4, 30.0]), "velocity", velocity)
}

#[test]
fn crouching_on_a_rising_shelf_rides_it() {
    for (rate, rise) in RATES.into_iter().flat_map(|rate| [0.7, 1.2, 5.0].map(|rise| (rate, rise))) {
        let mut play = Play::with("explorer", rate, json!({"world": [with(deck([0.0, rise, 0.0]), "is", "one_way")]}));
        let start = play.after(1.0).position();
        for buttons in [&[Crouch][..], &[], &[Crouch]] {
            assert!(play.hold(STILL, buttons).run(0.5).iter().all(|row| row.is("grounded")), "{rate} {rise}");
        }
        assert_near!(play.row().position().y - start.y, 1.5 * rise, 0.01, "{rate}");
    }
}

#[test]
fn a_grenade_ends_where_it_would_on_a_still_deck() {
    for (rig, pitch) in [("shooter", -60.0), ("first_person", -85.0), ("first_person", -20.0)] {
        let from_thrower = |velocity, role: &str| {
            let mut play = armed(rig, 60.0, "grenade", json!({"world": [with(deck(velocity), "is", role)]}), |_| {});
            play.look(0.0, pitch).after(0.4);
            let rows = fire(&mut play, 3.0);
            blasts(&rows)[0]
                - rows.iter().take_while(|row| row.events("blast").count() == 0).last().unwrap().position()
                - Vec3::from(velocity) / 60.0
        };
        let still = from_thrower([0.0; 3], "solid");
        assert!((0.0..0.2).contains(&still.y) && (pitch > -80.0 || still.norm() < 3.0), "{still}");
        for (velocity, role) in VELOCITIES.into_iter().flat_map(|it| [(it, "solid"), (it, "one_way")]) {
            let gap = from_thrower(velocity, role).metric_distance(&still);
            assert_near!(gap, 0.0, 0.05, "{rig} {pitch} {velocity:?} {role}");
        }
    }
}

#[test]
fn a_belt_carries_a_grenade_as_a_deck_does() {
    let [on_deck, on_belt] = ["velocity", "belt"].map(|key| {
        let world = [slab([-1.0, 0.5], [-1.0, 0.0]), with(slab([0.5, 30.0], [-1.0, 0.0]), key, vec![3.0, 0.0, 0.0])];
        let mut play = armed("first_person", 60.0, "grenade", json!({"world": world}), |_| {});
        play.look(0.0, -50.0).after(0.4);
        blasts(&fire(&mut play, 3.0))[0]
    });
    assert!(on_deck.x > 3.0 && on_belt.metric_distance(&on_deck) < 0.05, "{on_deck} {on_belt}");
}

#[test]
fn a_dropped_weapon_stays_on_the_deck_and_the_dead_come_back_on_it() {
    for velocity in VELOCITIES {
        let mut play = Play::with("first_person", 60.0, json!({"world": [deck(velocity)]}));
        play.after(0.3);
        play.tap(STILL, DropWeapon);
        play.tap(STILL, DebugKill);
        let end = play.after(5.0);
        assert!(end.is("grounded") && end["health"] == 100.0, "{end:?}");
        let weapon = play.find("Dropped weapon").unwrap();
        assert_near!((weapon - end.position() - Vec3::new(0.0, 0.6, 1.0)).norm(), 0.0, 0.02, "{velocity:?}");
    }
}

#[test]
fn a_zombie_finds_its_way_round_a_wall_and_up_a_ladder_on_a_deck() {
    for velocity in VELOCITIES {
        let ladder = with(block([0.0, 1.5, -2.1], [0.8, 3.0, 0.2]), "is", "ladder");
        let parts = [block([0.0, 1.5, 0.0], [4.0, 3.0, 4.0]), block([0.0, 1.5, 6.0], [8.0, 3.0, 0.3]), ladder];
        let world: Vec<_> =
            parts.map(|it| with(it, "velocity", velocity)).into_iter().chain([deck(velocity)]).collect();
        let (mut play, _) = hunted(60.0, &world, [0.0, 3.0, 0.0], &[[0.0, 0.0, 9.0]]);
        assert!(play.until(is_clawed) < 25.0, "{velocity:?}");
    }
}
