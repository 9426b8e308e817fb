//! Play under an up other than the world's.

use crate::{assert_near, harness::*, projectiles::blasts};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use surefoot::{combat::Projectile, volumes::GravityVolume};

type Quat = UnitQuaternion<f32>;

/// Turns a scenario's boxes and its players, and gravity with them.
pub fn tilt(keys: &mut Value, frame: Quat) {
    let turn =
        |at: &mut Value| *at = json!(<[f32; 3]>::from(frame * if at.is_null() { Vec3::zeros() } else { vector(at) }));
    for solid in keys["world"].as_array_mut().unwrap() {
        ["center", "velocity"].into_iter().for_each(|key| turn(&mut solid[key]));
        if let Some(it) = solid.get_mut("belt") {
            turn(it);
        }
        solid["rotation"] = json!(<[f32; 4]>::from((frame * rotation_of(solid)).coords));
    }
    let stand = |player: &mut Value| {
        turn(&mut player["spawn"]["position"]);
        player["spawn"]["frame"] = json!(<[f32; 4]>::from(frame.coords));
    };
    stand(keys);
    keys.get_mut("players").and_then(Value::as_array_mut).into_iter().flatten().for_each(stand);
}

pub fn rotation_of(solid: &Value) -> Quat {
    serde_json::from_value::<[f32; 4]>(solid["rotation"].clone())
        .map_or(Quat::identity(), |parts| Quat::new_normalize(parts.into()))
}

fn camera_rotation(play: &mut Play) -> Quat {
    let camera = play.node("Camera");
    let camera = &play.graph()[camera];
    Quat::face_towards(&camera.look_vector(), &camera.up_vector())
}

#[test]
fn a_walk_goes_right_round_a_planet_over_both_poles_grounded_and_with_a_smooth_view() {
    for (rig, rate) in sweep(&["climber", "first_person"]) {
        let keys = json!({"world": [], "spawn": {"position": [10.002, 0, 0]}});
        let mut play = Play::prepared(rig, rate, keys, |scene, _| {
            let (planet, _) = add_body(&mut scene.graph, RigidBodyType::Static, [0.0; 3], ColliderShape::ball(10.0));
            let mut gravity = GravityVolume::default();
            (*gravity.volume.size, *gravity.toward_center) = (Vec3::repeat(40.0), true);
            scene.graph[planet].add_script(gravity);
        });
        play.look(-90.0, 0.0).after(0.2);
        play.hold(AHEAD, &[Run]);
        let (mut before, mut heights, mut gone) = (camera_rotation(&mut play), Vec::new(), 0.0);
        while gone < 66.0 {
            let (row, now) = (play.tick(), camera_rotation(&mut play));
            assert!(row.is("grounded") && row.position().z.abs() < 0.05, "{rig} {rate} {row:?}");
            let turned = 2.0 * (std::mem::replace(&mut before, now).inverse() * now).imag().norm();
            assert!(turned * rate < 0.8, "{rig} {rate}: the view turned at {} radians a second", turned * rate);
            gone += row.velocity().norm() / rate;
            heights.push(row.position().y);
            assert!(gone > 0.0 || heights.len() < 9);
        }
        assert!(heights.iter().any(|y| *y > 9.99) && heights.iter().any(|y| *y < -9.99));
        let rows = play.hold(STILL, &[Jump]).run(1.5);
        assert!(rows.last().unwrap().is("grounded") && rows.iter().any(|row| row.position().norm() > 10.9));
    }
}

#[test]
fn a_level_push_is_no_launch_under_any_up() {
    for turn in 1..9 {
        let (frame, mut keys) = (Quat::from_euler_angles(0.7 * turn as f32, 0.3, 1.1), json!({"world": [floor()]}));
        tilt(&mut keys, frame);
        let mut play = Play::with("shooter", 60.0, keys);
        play.after(0.5);
        play.hold(STILL, &[Jump]).after(0.05);
        play.script::<PlayerMovement>().add_impulse(frame * Vec3::new(2.0, 0.0, 1.0));
        let before = (frame.inverse() * play.tick().velocity()).y;
        let after = (frame.inverse() * play.hold(STILL, &[]).tick().velocity()).y;
        assert!(after < 0.7 * before, "the jump was not cut short: {before}, {after}");
    }
}

#[test]
fn a_tilted_world_plays_shoots_and_animates_as_an_upright_one() {
    let world = [floor(), slab([6.0, 30.0], [0.0, 0.2]), slab([40.0, 41.0], [0.0, 9.0])];
    for rig in RIGS {
        let film = |frame: Quat| {
            let mut keys = json!({"world": world, "spawn": {"position": [0, 0.01, 0]}});
            tilt(&mut keys, frame);
            let (mut play, mut random, mut places) =
                (Play::with(rig, 60.0, keys), ChaCha8Rng::seed_from_u64(5), Vec::new());
            for _ in 0..14 {
                play.fidget(&mut random, &[Jump, Run, Crouch, Fire, Aim, Roll]);
                let rows = play.look(random.gen_range(-90.0..90.0), random.gen_range(-30.0..30.0)).run(0.35);
                let shots = rows.iter().flat_map(|row| row.events("shot")).map(|shot| vector(&shot["direction"]));
                let bones = ["Head", "LeftFoot", "RightHand"].map(|bone| play.place_of(bone));
                places.extend(
                    shots
                        .chain(bones)
                        .chain([play.row().position(), play.row().camera()])
                        .map(|at| frame.inverse() * at),
                );
            }
            places
        };
        let upright = film(Quat::identity());
        for frame in [Quat::from_euler_angles(0.0, 0.0, std::f32::consts::PI), Quat::from_euler_angles(1.1, -2.0, 0.6)]
        {
            let tilted = film(frame);
            assert_eq!(upright.len(), tilted.len(), "{rig}");
            for (index, (a, b)) in upright.iter().zip(tilted).enumerate() {
                assert_near!((a - b).norm(), 0.0, 0.03, "{rig} {index}");
            }
        }
    }
}

#[test]
fn a_new_up_is_turned_to_smoothly_and_only_where_there_is_room() {
    for rate in RATES {
        let mut play = Play::climber(rate, [0.0; 3], &[floor(), slab([-20.0, 20.0], [6.0, 7.0])]);
        for (up, height) in [(-Vec3::y(), 6.0), (Vec3::y(), 0.0)] {
            *play.script::<CharacterBody>().default_up = up;
            let rows = play.run(2.5);
            let steepest = rows
                .windows(2)
                .map(|pair| (vector(&pair[0]["up"]) - vector(&pair[1]["up"])).norm())
                .fold(0.0, f32::max);
            assert!(steepest * rate < 8.1 && rows.last().unwrap().is("grounded"));
            assert_near!(play.row().position().y, height, 0.01);
        }

        let shaft = [floor(), slab([0.5, 2.0], [0.0, 30.0]), slab([-2.0, -0.5], [0.0, 30.0])];
        let mut play = Play::climber(rate, [0.0; 3], &shaft);
        *play.script::<CharacterBody>().default_up = Vec3::z();
        let rows = play.run(1.5);
        assert!(count(&rows, "crush") == 0 && vector(&play.row()["up"]).y > 0.9, "{:?}", play.row());
    }
}

#[test]
fn a_loose_body_and_a_grenade_fall_to_a_planet_from_any_side() {
    for (rate, side) in RATES.into_iter().zip([-Vec3::y(), Vec3::x(), Vec3::new(0.0, -0.6, 0.8)]) {
        let grenade = prefab_at("thrown_grenade", (side * 11.0).into(), 90.0);
        let keys = json!({"world": [], "spawn": {"position": [0, 10.002, 0]}, "prefabs": [grenade]});
        let mut loose = Handle::NONE;
        let mut play = Play::prepared("explorer", rate, keys, |scene, _| {
            let (planet, _) = add_body(&mut scene.graph, RigidBodyType::Static, [0.0; 3], ColliderShape::ball(10.0));
            let mut gravity = GravityVolume::default();
            (*gravity.volume.size, *gravity.toward_center) = (Vec3::repeat(40.0), true);
            scene.graph[planet].add_script(gravity);
            *first::<Projectile>(&mut scene.graph).speed = 1.0;
            let place = side.cross(&Vec3::new(0.1, 0.0, 1.0)).normalize() * 13.0;
            (loose, _) = add_body(&mut scene.graph, RigidBodyType::Dynamic, place.into(), ColliderShape::ball(0.5));
        });
        let rows = play.run(3.0);
        assert_near!(blasts(&rows)[0].norm(), 10.1, 0.1, "{rate}");
        assert_near!(play.graph()[loose].global_position().norm(), 10.5, 0.05, "{rate}");
    }
}
