//! What a crowd saves on those that are far off, and that they can still be met.

use crate::{assert_near, harness::*, routes::hunted, saves::reload, services::ask};
use fyrox::scene::{
    base::BaseBuilder,
    collider::ColliderShape,
    graph::physics::RayCastOptions,
    joint::{BallJoint, JointBuilder, JointParams},
    rigidbody::{RigidBody, RigidBodyType},
    transform::TransformBuilder,
};
use surefoot::{animation::Impostor, combat::Stats, enemy::Zombie, tick::Stage};

fn ranks() -> Vec<[f32; 3]> {
    (0..120).map(|index| [(index % 10) as f32 * 1.5 - 7.0, 0.0, 20.0 + (index / 10) as f32 * 4.0]).collect()
}

fn crowd() -> (Play, Vec<Handle<Node>>) {
    hunted(60.0, &[floor()], [0.0; 3], &ranks())
}

fn is_static(play: &mut Play, node: Handle<Node>) -> bool {
    play.graph()[node].cast::<RigidBody>().unwrap().body_type() == RigidBodyType::Static
}

#[test]
fn beyond_the_nearest_forty_a_crowd_has_no_bones_until_it_is_hurt() {
    let (mut play, zombies) = crowd();
    let whole = play.graph().linear_iter().count();
    play.after(3.0);
    let standing_in: Vec<_> = zombies.iter().map(|it| play.of::<Impostor>(*it).is_standing_in()).collect();
    assert!(
        !standing_in[..40].contains(&true) && !standing_in[70..].contains(&false),
        "{:?}",
        standing_in.iter().rposition(|it| !it)
    );
    let last = zombies[119];
    assert!(play.graph().traverse_iter(last).count() <= 3 && play.graph().linear_iter().count() < whole * 2 / 3);
    assert!(play.of::<CharacterBody>(last).velocity().norm() > 1.0);

    *play.of::<Stats>(last).health = 0.0;
    play.after(2.5);
    assert!(play.graph().find_by_name(last, "Head").unwrap().1.global_position().y < 0.5);
    play.graph().remove_node(zombies[118]);
    play.after(1.5);
}

#[test]
fn one_with_no_bones_can_be_shot_in_the_head_also_after_a_save_until_that_is_removed() {
    let (mut play, zombies) = crowd();
    let (last, skull) = (zombies[119], play.graph().find_by_name(zombies[119], "Skull").unwrap().0);
    let headshots = |play: &mut Play| {
        let feet = play.of::<CharacterBody>(last).position();
        let over =
            move |at: i32| feet + Vec3::new((at % 9 - 4) as f32, 0.0, (at / 9 - 4) as f32) * 0.1 + Vec3::y() * 3.0;
        let hits = ask(play, Stage::Control, move |tick| {
            (0..81).filter_map(|at| tick.cast_ray(over(at), over(at) - Vec3::y() * 2.0)).collect::<Vec<_>>()
        });
        hits.into_iter().filter(|hit| hit.victim == last && hit.multiplier > 1.0).collect::<Vec<_>>()
    };
    play.after(0.05);
    let top = |hits: &[surefoot::combat::Hit]| hits.iter().map(|hit| hit.point.y).fold(0.0, f32::max);
    let with_bones = top(&headshots(&mut play));
    play.after(3.0);
    let hits = headshots(&mut play);
    assert!(play.of::<Impostor>(last).is_standing_in() && with_bones > 1.4);
    assert_near!(top(&hits), with_bones, 0.15);
    assert!(hits.iter().all(|hit| play.graph().is_valid_handle(hit.part)));
    let prefabs: Vec<_> = ranks().into_iter().map(|at| prefab_at("zombie", at, 180.0)).collect();
    let scenario = json!({"version": 1, "seconds": 0, "rig": "first_person", "world": [floor()], "prefabs": prefabs});
    reload(&mut play, &scenario);
    play.after(2.0);
    assert!(play.of::<Impostor>(last).is_standing_in() && play.find("Stand-in colliders").is_none());
    assert_near!(top(&headshots(&mut play)), top(&hits), 0.15);

    zombies.iter().for_each(|it| *play.of::<Impostor>(*it).nearest = 1000);
    play.after(1.0);
    assert_eq!(headshots(&mut play)[0].part, skull);
    play.graph().remove_node(skull);
    assert_eq!(headshots(&mut play), []);
}

#[test]
fn the_engine_has_a_sleepers_capsule_where_it_stands_at_any_heading_and_speed() {
    let ring = |index: usize| (index as f32 * 10.0).to_radians().sin_cos();
    let places: Vec<_> = (0..36).map(ring).map(|(sin, cos)| [sin * 30.0, 0.0, cos * 30.0]).collect();
    let (mut play, zombies) = hunted(60.0, &[floor()], [0.0; 3], &places);
    // Off the axis, a wrong yaw shows too.
    zombies.iter().step_by(2).for_each(|it| *play.of::<CharacterBody>(*it).center = Vec3::x() * 0.3);
    for speed in [1.5, 0.004, 0.0, 1.5] {
        zombies.iter().for_each(|it| *play.of::<PlayerMovement>(*it).walk_speed = speed);
        play.after(5.0);
        assert!(speed == 0.004 || zombies.iter().filter(|it| is_static(&mut play, **it)).count() > 20);
        for zombie in &zombies {
            let middle = play.of::<CharacterBody>(*zombie).middle();
            let radius = *play.of::<CharacterBody>(*zombie).radius;
            for side in [Vec3::x(), Vec3::z()] {
                let (ray_origin, mut hits) = ((middle + side).into(), Vec::new());
                let groups = Default::default();
                let ray = RayCastOptions { ray_origin, ray_direction: -side, max_len: 1.0, groups, sort_results: true };
                play.graph().physics.cast_ray(ray, &mut hits);
                assert_near!(hits[0].toi, 1.0 - radius, 0.003, "{speed} {middle}");
            }
        }
    }
}

#[test]
fn a_sleeper_moves_a_crate_that_rests_against_it_or_is_tied_to_it() {
    for is_tied in [false, true] {
        let places: Vec<_> = (0..8).map(|index| [index as f32 * 0.8 - 3.0, 0.0, -30.0]).collect();
        let (mut play, zombies) = hunted(60.0, &[floor()], [0.0; 3], &places);
        for zombie in &zombies {
            play.of::<PlayerMovement>(*zombie).set_locked(true);
            play.of::<CharacterBody>(*zombie).face(0.0);
        }
        play.after(1.0);
        assert!(zombies.iter().all(|it| is_static(&mut play, *it)));
        let mut added = Vec::new();
        for zombie in &zombies {
            let body = play.of::<CharacterBody>(*zombie);
            let at = body.position() + Vec3::new(0.0, 0.5, *body.radius + if is_tied { 0.5 } else { 0.199 });
            let shape = ColliderShape::cuboid(0.2, 0.5, 0.2);
            let (thing, _) = add_body(play.graph(), RigidBodyType::Dynamic, at.into(), shape);
            added.push(thing);
            if is_tied {
                let base =
                    BaseBuilder::new().with_local_transform(TransformBuilder::new().with_local_position(at).build());
                let joint = JointBuilder::new(base).with_params(JointParams::BallJoint(BallJoint::default()));
                added.push(
                    joint.with_body1(zombie.to_variant()).with_body2(thing.to_variant()).build(play.graph()).to_base(),
                );
            }
        }
        play.after(5.0);
        for zombie in &zombies {
            *play.of::<Zombie>(*zombie).longest_step = 0.0;
            play.of::<PlayerMovement>(*zombie).set_locked(false);
        }
        play.after(5.0);
        let (zombie, thing) = (play.graph()[zombies[0]].global_position(), play.graph()[added[0]].global_position());
        assert!(thing.z > -29.0 && (!is_tied || thing.metric_distance(&zombie) < 1.2), "{is_tied} {zombie} {thing}");
        assert!(!is_tied || is_static(&mut play, zombies[0]), "its type must last as long as the joint");
        for node in added {
            play.graph().remove_node(node);
        }
        play.after(0.1);
        assert!(!zombies.iter().any(|it| is_static(&mut play, *it)));
    }
}
