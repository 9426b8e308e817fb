use super::{settings, Extreme};
use crate::{assert_near, harness::*};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use surefoot::{
    combat::{Gun, HitBox, Loadout, MeleeWeapon, Respawn, Stats},
    enemy::Zombie,
    hud::Crosshair,
};

/// Something ahead that can take any amount of harm.
fn add_target(scene: &mut Scene, near: f32, half: f32) {
    let shape = ColliderShape::cuboid(half, half.max(1.0), 0.2);
    let (target, _) = add_body(&mut scene.graph, RigidBodyType::Static, [0.0, 1.0, near + 0.2], shape);
    let mut stats = Stats::default();
    (*stats.health, *stats.max_health) = (1e6, 1e6);
    scene.graph[target].add_script(stats);
}

fn harm(rows: &[Row]) -> f32 {
    rows.iter().flat_map(|row| row.events("damage")).map(|damage| number(&damage["amount"])).sum()
}

/// It fires at its rate, each bullet does its harm, and a reload fills the magazine.
pub fn gun(extreme: &Extreme) {
    // The body is slim, so that the shortest range reaches the target.
    let keys = json!({"set": {"CharacterBody.radius": 0.03}});
    let mut play = extreme.prepared("first_person", 60.0, keys, |scene| add_target(scene, 0.05, 9.0));
    if extreme.script == "Loadout" {
        assert_eq!(play.row()["gun"].is_null(), settings::<Loadout>(&mut play).weapon().is_none());
        play.tap(STILL, Slot1);
    }
    let gun: Gun = settings(&mut play);
    play.tap(STILL, Aim);
    if *gun.magazine == 0 {
        play.tap(STILL, Reload);
        play.after(*gun.reload_time + 0.1);
    }
    let rounds = number(&play.row()["gun"]["magazine"]);
    let rows = play.hold(STILL, &[Fire]).run(0.25);
    let shots = (count(&rows, "shot") as u32 / *gun.pellets) as f32;
    assert!(shots >= 1.0);
    assert_near!(shots, (0.25 / *gun.fire_interval).ceil().min(rounds), 1.0);
    assert_near!(harm(&rows), (shots * *gun.pellets as f32 * *gun.damage).min(1e6), 0.01);
    assert!(settings::<Crosshair>(&mut play).offset() >= 0.0);
    play.tap(STILL, Reload);
    let left = rounds - shots;
    let full = (left + *gun.reserve as f32).min(*gun.magazine_size as f32).max(left);
    assert_eq!(number(&play.after(*gun.reload_time + 0.1)["gun"]["magazine"]), full);
}

/// One who is alive lands one blow a swing.
pub fn blade(extreme: &Extreme) {
    let mut play = extreme.prepared("adventurer", 60.0, json!({}), |scene| add_target(scene, 1.0, 0.3));
    let (blade, stats): (MeleeWeapon, Stats) = (settings(&mut play), play.script::<Stats>().clone());
    let player = play.player();
    for (_, node) in play.graph().pair_iter_mut().filter(|(handle, _)| *handle != player) {
        if let Some(target) = node.try_get_script_mut::<Stats>() {
            (*target.team, *target.health) = (7, 1e6);
        }
    }
    let rows = [vec![play.tap(STILL, Fire)], play.run(1.6)].concat();
    assert_eq!(harm(&rows), *stats.attack_power * *blade.power_factor * f32::from(stats.is_alive()));
    let speed = 5.0 * *stats.speed_factor * f32::from(stats.is_alive());
    assert_near!(play.hold([0.0, -1.0], &[]).after(0.8).speed(), speed, 0.01 * speed + 1e-3);
}

fn with_zombie(z: f32) -> Value {
    let set = json!({"Gun.accuracy": 0, "GunController.spread.idle": 0, "Stats.health": 1e6});
    json!({"world": [block([0.0, -0.5, 0.0], [24.0, 1.0, 24.0])], "prefabs": [prefab_at("zombie", [0.0, 0.0, z], 180.0)], "set": set})
}

pub fn hit_box(extreme: &Extreme) {
    let mut play = extreme.play("first_person", with_zombie(4.0));
    let head: HitBox = settings(&mut play);
    let to = play.find("Skull").unwrap() - play.row().camera();
    let row = play.look(to.x.atan2(to.z).to_degrees(), to.y.atan2(to.z).to_degrees()).tap(STILL, Fire);
    assert_eq!(harm(&[row]), 12.0 * if *head.radius > 0.0 { *head.multiplier } else { 1.0 });
}

pub fn respawn(extreme: &Extreme) {
    let mut play = extreme.prepared("shooter", 10.0, json!({}), |_| {});
    assert_eq!(play.tap(STILL, DebugKill).events("death").count(), 1);
    let delay = *settings::<Respawn>(&mut play).delay;
    assert!(delay == 0.0 || play.after(delay - 0.5)["health"] == 0.0);
    assert_eq!(play.after(1.0)["health"], 100.0);
}

/// It notices the player one way or another, comes and hurts it, and can be killed.
pub fn zombie(extreme: &Extreme) {
    let mut play = extreme.play("first_person", with_zombie(6.0));
    play.look(0.0, 60.0).tap(STILL, Fire);
    play.until(|row| row.events("damage").any(|damage| damage["target"] == "Player"));
    assert!(*settings::<Zombie>(&mut play).alert);
    play.look(0.0, -10.0).hold(STILL, &[Fire]).until(|row| row.events("death").count() > 0);
}
