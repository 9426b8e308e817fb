//! No free speed, and characters of any size.

use crate::{assert_near, harness::*};
use fyrox::scene::{base::BaseBuilder, collider::ColliderShape, pivot::PivotBuilder, rigidbody::RigidBodyType};
use surefoot::{
    combat::{Gun, HitBox, MeleeWeapon, Stats},
    enemy::Zombie,
};

#[test]
fn a_kerbs_bevel_adds_little_to_a_jump_whenever_it_is_pressed() {
    for (rate, degrees, height) in [(60.0, 40.0f32, 0.1), (144.0, 30.0, 0.15), (30.0, 44.0, 0.2)] {
        let end = 4.0 + height / degrees.to_radians().tan();
        let vertices = [[-9.0, 0.0, 4.0], [9.0, 0.0, 4.0], [9.0, height, end], [-9.0, height, end]];
        let bevel = json!({"shape": "mesh", "vertices": vertices, "triangles": [[0, 1, 2], [0, 2, 3]]});
        let world =
            json!([floor(), bevel, block([0.0, height / 2.0, end + 20.0], [18.0, height, 40.0]), wall(end + 1.5)]);
        for at in (0..8).map(|step| 3.7 + 0.07 * step as f32) {
            let mut play = Play::with("shooter", rate, json!({"world": world}));
            play.hold(AHEAD, &[Run]).until(|row| row.position().z > at);
            let peak = top(&play.hold(AHEAD, &[Run, Jump]).run(1.0));
            assert!((1.55..1.9 + height).contains(&peak), "{peak} from {at} at {rate}");
        }
    }
}

#[test]
fn no_timing_of_a_jump_is_faster_than_walking() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for (rate, air_control) in RATES.into_iter().zip([0.01, 0.1, 0.3]) {
        let mut play = Play::with("shooter", rate, json!({"set": {"PlayerMovement.air_control": air_control}}));
        for _ in 0..25 {
            let stick = [random.gen_range(-1.0..1.0), random.gen_range(-1.0..1.0)].map(|axis: f32| axis.round());
            play.hold(stick, &[]).after(random.gen_range(0.03..0.12));
            let fastest = play.hold(stick, &[Jump]).run(0.9).iter().map(Row::speed).fold(0.0, f32::max);
            assert!(fastest <= *play.movement().walk_speed * 1.001, "{fastest} with {air_control}");
        }
    }
}

#[test]
fn a_value_from_code_is_held_to_its_range_with_a_message() {
    let mut play = Play::with("shooter", 60.0, json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, -90.0], 0.0)]}));
    *play.script::<PlayerMovement>().air_control = 0.0;
    *play.script::<PlayerMovement>().roll.duration = f32::NAN;
    *first::<Gun>(play.graph()).fire_interval = -1.0;
    *first::<Zombie>(play.graph()).run_range = f32::INFINITY;
    assert_near!(play.hold(AHEAD, &[Jump]).after(2.0).speed(), 6.0, 0.01);
    let faults = play.take_faults().join("\n");
    for field in ["PlayerMovement.air_control", "roll.duration", "Gun.fire_interval", "Zombie.run_range"] {
        assert_eq!(faults.matches(field).count(), 1, "{faults}");
    }
}

#[test]
fn the_fastest_blades_hit_with_every_swing() {
    for (rate, interval) in RATES.into_iter().flat_map(|rate| [(rate, 0.25), (rate, 0.05)]) {
        let keys = json!({"set": {"Stats.health": 1e6}, "prefabs": [prefab_at("zombie", [0.0, 0.0, 1.0], 180.0)]});
        let mut play = Play::prepared("adventurer", rate, keys, |scene, _| {
            for node in scene.graph.linear_iter_mut() {
                if let Some(it) = node.try_get_script_mut::<MeleeWeapon>() {
                    *it.attack_interval = interval;
                }
                if let Some(it) = node.try_get_script_mut::<Stats>() {
                    *it.health = 1e6;
                }
                if let Some(it) = node.try_get_script_mut::<Zombie>() {
                    *it.flinch_time = 0.0;
                }
            }
        });
        let rows = play.hold(STILL, &[Fire]).run(2.0);
        for name in ["Player", "Zombie"] {
            let by = |kind, role| rows.iter().flat_map(|row| row.events(kind)).filter(|it| it[role] == name).count();
            let (swings, hits) = (by("swing", "character"), by("damage", "attacker"));
            assert!(swings >= 6 && hits + 1 >= swings, "{name}: {hits} of {swings} at {rate}");
        }
    }
}

#[test]
fn a_small_characters_view_stays_under_a_low_roof() {
    for (height, radius) in [(0.5, 0.15), (0.08, 0.03)] {
        let set =
            json!({"CharacterBody.height": height, "CharacterBody.radius": radius, "CharacterBody.step_offset": 0.01});
        for rig in ["first_person", "shooter"] {
            let roof = height * 1.1;
            let world = json!([floor(), block([0.0, roof + 0.1, 0.0], [30.0, 0.2, 30.0])]);
            let mut play = Play::with(rig, 60.0, json!({"set": set, "world": world}));
            for pitch in [-60.0, 0.0, 60.0] {
                let eye = play.look(0.0, pitch).hold(AHEAD, &[]).after(0.3).camera().y;
                let camera = play.node("Camera");
                let near = play.graph()[camera].as_camera().projection().z_near();
                assert!(near < eye && eye + near < roof, "{rig} of {height}: {eye}, {near}");
            }
        }
    }
}

#[test]
fn a_giants_head_can_be_shot() {
    let keys = json!({"set": {"Gun.accuracy": 0, "GunController.spread.idle": 0}});
    let mut play = Play::prepared("first_person", 60.0, keys, |scene, _| {
        let (giant, _) = add_body(&mut scene.graph, RigidBodyType::Static, [0.0, 0.0, 20.0], ColliderShape::ball(0.5));
        let mut head = HitBox::default();
        *head.radius = 1.0;
        let head = PivotBuilder::new(BaseBuilder::new().with_script(head)).build(&mut scene.graph);
        scene.graph[head].local_transform_mut().set_position(Vec3::y() * 21.65);
        scene.graph.link_nodes(head, giant);
        scene.graph[giant].add_script(Stats::default());
    });
    assert_eq!(play.look(0.0, 45.0).tap(STILL, Fire).events("damage").next().unwrap()["amount"], 24.0);
}
