//! Rockets, grenades, barrels and weapons on the ground.

use crate::{assert_near, harness::*};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use surefoot::combat::{Explosive, Gun, Loadout, Projectile, Stats};

const STEADY: &str = "GunController.spread.idle";

pub fn armed(rig: &str, rate: f32, weapon: &str, mut keys: Value, prepare: impl FnOnce(&mut Scene)) -> Play {
    keys["weapons"] = json!([format!("data/prefabs/{weapon}.rgs")]);
    keys["set"] = json!({STEADY: 0, "Stats.health": 1000, "Stats.max_health": 1000});
    let mut play = Play::prepared(rig, rate, keys, |scene, _| prepare(scene));
    play.after(0.3);
    play
}

fn add_dummy(scene: &mut Scene, name: &str, at: [f32; 3]) -> Handle<Node> {
    let (dummy, _) = add_body(&mut scene.graph, RigidBodyType::Static, at, ColliderShape::ball(0.25));
    let mut stats = Stats::default();
    (*stats.health, *stats.max_health) = (1e4, 1e4);
    scene.graph[dummy].add_script(stats);
    scene.graph[dummy].set_name(name);
    dummy
}

pub fn blasts(rows: &[Row]) -> Vec<Vec3> {
    rows.iter().flat_map(|row| row.events("blast")).map(|blast| vector(&blast["position"])).collect()
}

pub fn wounds(rows: &[Row], name: &str) -> Vec<f32> {
    let own = rows.iter().flat_map(|row| row.events("damage")).filter(|damage| damage["target"] == name);
    own.map(|damage| number(&damage["amount"])).collect()
}

pub fn fire(play: &mut Play, seconds: f32) -> Vec<Row> {
    [vec![play.tap(STILL, Fire)], play.run(seconds)].concat()
}

#[test]
fn a_rocket_flies_to_what_is_under_the_dot_and_spares_its_owner() {
    for (rig, rate) in sweep(&["shooter", "first_person"]) {
        let mut play = armed(rig, rate, "rocket_launcher", json!({"world": [floor(), wall(20.0)]}), |_| {});
        let camera = play.look(15.0, 10.0).after(1.0).camera();
        let direction = View { yaw: 15.0, pitch: 10.0 }.direction();
        let dot = camera + direction * (20.0 - camera.z) / direction.z;
        let rows = fire(&mut play, 1.0);
        assert_near!(blasts(&rows)[0].metric_distance(&dot), 0.0, 0.12, "{rig} {rate}");
        let flown = rows.iter().position(|row| row.events("blast").count() > 0).unwrap() as f32 / rate;
        assert_near!(flown, 20.5 / *Projectile::default().speed, 0.03 + 1.5 / rate);
        assert_eq!((blasts(&rows).len(), count(&rows, "damage")), (1, 0));
    }
}

#[test]
fn a_wall_one_centimetre_thick_stops_a_rocket_at_any_speed() {
    let mut random = ChaCha8Rng::seed_from_u64(15);
    for speed in [200.0, 200.0, 200.0, 200.0, 2000.0, 35.0] {
        let z: f32 = random.gen_range(6.0..30.0);
        let keys = json!({"world": [floor(), block([0.0, 5.0, z], [40.0, 10.0, 0.01])]});
        let keys = with(keys, "prefabs", json!([prefab_at("rocket", [0.0, 3.0, 1.0], 0.0)]));
        let mut play = Play::prepared("first_person", 30.0, keys, |scene, _| {
            add_dummy(scene, "Behind", [0.0, 3.0, z + 0.5]);
            *first::<Projectile>(&mut scene.graph).speed = speed;
        });
        let rows = [vec![play.row()], play.run(1.2)].concat();
        assert_near!(blasts(&rows)[0].z, z - 0.07, 0.03, "{speed}");
        assert_eq!(wounds(&rows, "Behind"), [0f32; 0]);
    }
}

#[test]
fn it_does_not_start_beyond_a_wall_that_the_muzzle_pokes_through() {
    for rig in ["shooter", "first_person"] {
        let keys = json!({"world": [floor(), block([0.0, 5.0, 0.4], [40.0, 10.0, 0.02])]});
        let mut play =
            armed(rig, 60.0, "rocket_launcher", keys, |scene| _ = add_dummy(scene, "Behind", [0.0, 1.5, 1.2]));
        let rows = fire(&mut play, 0.5);
        assert!(blasts(&rows)[0].z < 0.39, "{rig}");
        assert_eq!((wounds(&rows, "Behind").len(), wounds(&rows, "Player").len()), (0, 1), "{rig}");
    }
}

#[test]
fn a_blast_falls_off_hurts_each_victim_once_pushes_and_is_stopped_by_cover() {
    let world = [floor(), wall(15.0), block([-1.5, 1.5, 13.5], [0.2, 3.0, 3.0])];
    let keys = json!({"world": world, "prefabs": [prefab_at("zombie", [0.9, 0.0, 12.0], 0.0)]});
    let mut loose = Handle::NONE;
    let mut play = armed("first_person", 60.0, "rocket_launcher", keys, |scene| {
        let dummies = [("Near", 1.25), ("Beyond", 5.5), ("Covered", -2.0)];
        for (name, x) in dummies {
            add_dummy(scene, name, [x, 1.65, 14.9 - x.abs() * 0.2]);
        }
        add_dummy(scene, "Far", [0.0, 4.9, 14.7]);
        loose =
            add_body(&mut scene.graph, RigidBodyType::Dynamic, [-0.7, 0.2, 13.0], ColliderShape::cuboid(0.2, 0.2, 0.2))
                .0;
        *first::<surefoot::enemy::Senses>(&mut scene.graph).sight_range = 0.0;
        *first::<surefoot::enemy::Senses>(&mut scene.graph).hearing_range = 0.0;
    });
    let (rows, blast) = (fire(&mut play, 1.0), Explosive::default());
    let centre = blasts(&rows)[0];
    for name in ["Near", "Far"] {
        let distance = play.find(name).unwrap().metric_distance(&centre) - 0.25;
        assert_eq!(wounds(&rows, name).len(), 1, "{name}");
        assert_near!(wounds(&rows, name)[0], *blast.damage * (1.0 - *blast.falloff * distance / *blast.radius), 0.5);
    }
    assert_eq!(["Beyond", "Covered", "Zombie"].map(|name| wounds(&rows, name).len()), [0, 0, 1]);
    assert!(play.graph()[loose].global_position().z < 12.5);
}

#[test]
fn damage_says_who_with_what_where_and_which_way_and_the_hud_points_at_it() {
    let keys = json!({"prefabs": [prefab_at("soldier", [-9.0, 0.0, 0.0], 90.0)]});
    let mut play = Play::with("first_person", 60.0, keys);
    assert_eq!(play.widgets("DamageDirection")[0].opacity(), Some(0.0));
    play.until(|row| row.events("damage").count() > 0);
    let row = play.row();
    let hit = row.events("damage").next().unwrap();
    assert_eq!(
        (&hit["attacker"], &hit["weapon"], &hit["target"]),
        (&json!("Soldier"), &json!("Rifle"), &json!("Player"))
    );
    assert!(vector(&hit["direction"]).x > 0.9 && vector(&hit["point"]).xz().norm() < 0.4);
    play.tick();
    // -X is on the right of one who faces +Z, so the arc's top turns that way.
    let arc = play.widgets("DamageDirection")[0];
    assert!(arc.opacity().unwrap() > 0.9 && arc.render_transform().transform_vector(&-Vec2::y()).x > 0.9);
}

#[test]
fn the_hud_marks_a_hit_and_a_kill_and_a_shot_leaves_a_tracer() {
    let keys =
        json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, 12.0], 180.0)], "set": {"Gun.accuracy": 0, STEADY: 0}});
    let mut play = Play::with("first_person", 60.0, keys);
    let marks = |play: &mut Play| ["HitMarker", "KillMarker"].map(|name| play.widgets(name)[0].opacity().unwrap());
    play.look(0.0, -2.0).tap(STILL, Fire);
    assert!(play.find("Tracer").is_some());
    play.tick();
    assert_eq!(marks(&mut play), [1.0, 0.0]);
    play.hold(STILL, &[Fire]).until(|row| row.events("death").count() > 0);
    play.hold(STILL, &[]).tick();
    assert_eq!(marks(&mut play), [1.0, 1.0]);
    play.after(1.0);
    assert_eq!((marks(&mut play), play.find("Tracer")), ([0.0, 0.0], None));
}

#[test]
fn a_grenade_bounces_and_goes_off_when_its_fuse_ends() {
    for rate in RATES {
        let mut play = armed("shooter", rate, "grenade", json!({"world": [floor(), wall(9.0)]}), |_| {});
        let rows = fire(&mut play, 3.0);
        let ticks = rows.iter().position(|row| row.events("blast").count() > 0).unwrap();
        assert_near!(ticks as f32 / rate, 2.2, 2.0 / rate);
        let rest = blasts(&rows)[0];
        assert!(rest.y > 0.0 && rest.y < 0.2 && rest.z < 8.0, "it came back off the wall and down: {rest}");
    }
}

#[test]
fn a_shot_barrel_sets_off_the_next_in_the_shooters_name() {
    let barrels = [[0.0, 0.0, 12.0], [2.5, 0.0, 12.0], [20.0, 0.0, 12.0]].map(|at| prefab_at("barrel", at, 0.0));
    let mut play = armed("first_person", 60.0, "rifle", json!({"prefabs": barrels}), |_| {});
    let rows = play.look(0.0, -5.7).hold(STILL, &[Fire, Aim]).run(1.5);
    let blasts: Vec<_> = rows.iter().flat_map(|row| row.events("blast")).collect();
    assert!(blasts.len() == 2 && blasts.iter().all(|blast| blast["attacker"] == "Player"), "{blasts:?}");
    assert_near!(play.find("Barrel").unwrap().x, 20.0, 0.01);
}

fn carried(play: &mut Play) -> Vec<String> {
    let slots: Vec<_> = play.script::<Loadout>().slots().collect();
    slots.into_iter().filter_map(|slot| Some(play.graph().try_get_node(slot).ok()?.name_owned())).collect()
}

#[test]
fn a_weapon_is_picked_up_dropped_and_picked_up_again_with_its_rounds() {
    for rig in ["shooter", "first_person", "explorer"] {
        let mut play = Play::with(rig, 60.0, json!({"prefabs": [prefab_at("weapon_pickup", [0.0, 0.7, 1.2], 0.0)]}));
        play.after(0.2);
        play.tap(STILL, Interact);
        play.look(0.0, 60.0).after(0.3);
        assert_eq!(carried(&mut play).last().unwrap(), "Rocket launcher", "{rig}");
        assert_eq!(play.tap(STILL, Fire)["gun"]["magazine"], 3);
        play.look(0.0, 0.0).tap(STILL, DropWeapon);
        play.after(0.3);
        assert!(!carried(&mut play).contains(&"Rocket launcher".to_owned()));
        assert_near!(play.find("Dropped weapon").unwrap().z, 1.0, 0.1);
        play.tap(STILL, Interact);
        assert_eq!(play.after(0.2)["gun"]["magazine"], 3);
        assert_eq!(play.find("Dropped weapon"), None);
    }
}

#[test]
fn the_weapons_of_a_scenario_replace_the_rigs_and_anything_else_is_refused() {
    let weapons = ["grenade", "axe", "pistol", "rifle"].map(|name| format!("data/prefabs/{name}.rgs"));
    let mut play = Play::with("shooter", 60.0, json!({"weapons": weapons, "set": {"Gun.reserve": 7}}));
    assert_eq!(carried(&mut play), ["Grenade", "Axe", "Pistol", "Rifle"]);
    assert_eq!((&play.row()["gun"]["reserve"], first::<Gun>(play.graph()).reserve.clone_inner()), (&json!(7), 7));
    let scenario = json!({"version": 1, "seconds": 0, "rig": "shooter", "weapons": ["data/prefabs/barrel.rgs"]});
    let refusal = new_simulation().load(&scenario.to_string().parse().unwrap()).unwrap_err();
    assert!(refusal.contains("barrel.rgs") && refusal.contains("no weapon"), "{refusal}");
}

#[test]
fn a_blast_reaches_a_barrel_over_a_kerb_but_not_over_a_wall() {
    for (height, count) in [(0.25, 2), (0.4, 2), (2.0, 1)] {
        let keys = json!({"world": [floor(), slab([6.6, 6.8], [0.0, height])], "prefabs": [prefab_at("barrel", [0.0, 0.0, 7.5], 0.0)]});
        let mut play = armed("first_person", 60.0, "rocket_launcher", keys, |_| {});
        play.look(0.0, -16.0).after(0.1);
        assert_eq!(blasts(&fire(&mut play, 1.0)).len(), count, "{height}");
    }
}
