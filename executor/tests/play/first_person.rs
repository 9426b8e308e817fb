//! The gun and the hands under a first-person camera.

use crate::{assert_near, harness::*};

/// Where a node under a gun is from the eye, at the gun's own scale.
fn seen(play: &mut Play, gun: &str, part: &str) -> Vec3 {
    let (gun, hands) = (play.node(gun), play.node("Hands"));
    let graph = play.graph();
    let place = graph.find_by_name(gun, part).unwrap().1.global_position();
    graph[hands].global_transform().try_inverse().unwrap().transform_point(&place.into()).coords
}

fn switched(field: &str, value: impl Into<Value>) -> Play {
    let set = json!({format!("GunController.first_person.{field}"): value.into(), "Gun.magazine": 1});
    Play::with("first_person", 60.0, json!({"set": set}))
}

#[test]
fn the_gun_trails_a_turn_bobs_with_the_stride_and_comes_home() {
    for amount in [0.0, 1.0] {
        let mut play = switched("sway", amount);
        play.after(0.5);
        let rest = seen(&mut play, "Rifle", "Muzzle");
        (1..=20).for_each(|tick| _ = play.look(3.0 * tick as f32, 0.0).tick());
        assert_near!(seen(&mut play, "Rifle", "Muzzle").x - rest.x, -0.06 * amount, 0.02 * amount + 1e-3);
        play.after(1.0);
        assert_near!((seen(&mut play, "Rifle", "Muzzle") - rest).norm(), 0.0, 1e-3);

        let mut play = switched("bob", amount);
        play.hold(AHEAD, &[]).after(0.5);
        let bob =
            (0..60).map(|_| (play.tick(), (seen(&mut play, "Rifle", "Muzzle") - rest).norm()).1).fold(0.0, f32::max);
        assert_near!(bob, 0.011 * amount, 0.002);
    }
}

#[test]
fn a_reload_takes_the_magazine_out_by_hand_and_a_change_of_gun_puts_it_back() {
    for (slot, gun, seconds) in [(Slot1, "Rifle", 1.6), (Slot2, "Pistol", 1.4), (Slot3, "Shotgun", 2.0)] {
        for shown in [true, false] {
            let mut play = switched("show_reload", shown);
            let parts = |play: &mut Play| ["Magazine", "LeftArm"].map(|part| seen(play, gun, part));
            play.hold(STILL, &[slot]).after(0.5);
            let rest = parts(&mut play);
            let is_home = |now: [Vec3; 2]| (now[0] - rest[0]).norm() + (now[1] - rest[1]).norm() < 1e-3;
            play.tap(STILL, Reload);
            play.after(0.45 * seconds);
            let [magazine, hand] = parts(&mut play);
            assert_eq!(magazine.y < rest[0].y - 0.1 && (magazine - hand).norm() < 0.01, shown, "{gun}");
            play.tap(STILL, NextWeapon);
            play.hold(STILL, &[slot]).after(0.5);
            assert!(is_home(parts(&mut play)), "{gun}");
            play.tap(STILL, Reload);
            play.after(2.1);
            assert!(is_home(parts(&mut play)), "{gun}");
        }
    }
}
