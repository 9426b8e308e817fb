//! One-way floors, ice, belts, and weight on what is stood on.

use crate::{assert_near, harness::*};
use fyrox::scene::{
    base::BaseBuilder,
    collider::ColliderShape,
    joint::{JointBuilder, JointParams, RevoluteJoint},
    rigidbody::{RigidBody, RigidBodyType},
    transform::TransformBuilder,
};

fn shelf(top: f32) -> Value {
    with(slab([-3.0, 3.0], [top - 0.1, top]), "is", "one_way")
}

#[test]
fn every_rig_jumps_up_through_a_shelf_and_drops_through_one_at_a_time() {
    for (rig, rate) in sweep(&RIGS) {
        let mut play = Play::with(rig, rate, json!({"world": [floor(), shelf(0.5), shelf(0.9)]}));
        assert_near!(play.hold(STILL, &[Jump]).after(0.45).position().y.min(0.9), 0.9, 0.01, "{rig}");
        assert_near!(play.hold(STILL, &[]).after(2.0).position().y, 0.9, 0.01, "{rig}");
        for below in [0.5, 0.0] {
            play.hold(STILL, &[Crouch]).after(0.2);
            let rows = play.hold(STILL, &[Crouch, Jump]).run(0.6);
            assert_eq!((modes(&rows), count(&rows, "jump")), (vec!["drop", "fall", "walk"], 0), "{rig} {rate}");
            assert_near!(rows.last().unwrap().position().y, below, 0.01, "{rig} {rate}");
            play.hold(STILL, &[]).tick();
        }
        assert!(play.place_of("LeftFoot").y < 0.25, "the feet do not plant on what the legs go through");
    }
}

#[test]
fn grip_divides_the_rate_of_stopping_in_every_profile() {
    for (rig, rate) in sweep(&["shooter", "explorer", "side_scroller"]) {
        let glide = |grip: f32| {
            let mut play = Play::with(rig, rate, json!({"world": [with(floor(), "grip", grip)]}));
            let row = play.hold(RIGHT, &[]).after(6.0);
            (play.hold(STILL, &[]).after(6.0).position() - row.position()).norm() / row.speed()
        };
        assert_near!(glide(0.1) / glide(1.0), 10.0, 0.5, "{rig} {rate}");
    }
}

#[test]
fn a_belt_carries_without_moving_the_legs_and_a_jump_keeps_its_speed() {
    let mut play = Play::with("explorer", 60.0, json!({"world": [], "prefabs": [prefab_at("belt", [0.0; 3], 90.0)]}));
    let row = play.after(0.5);
    assert!((row.velocity() - Vec3::x() * 2.0).norm() < 1e-3 && row["animation"]["state"] == "idle");
    assert_near!(play.hold(STILL, &[Jump]).after(0.4).velocity().x, 2.0, 0.01);
}

#[test]
fn a_see_saw_tips_under_a_standing_character_and_comes_to_rest() {
    for (rate, mass) in [(30.0, 75.0), (60.0, 75.0), (144.0, 75.0), (60.0, 0.0)] {
        let keys = json!({"spawn": {"position": [0, 0.81, 2]}, "set": {"CharacterBody.mass": mass}});
        let mut play = Play::prepared("explorer", rate, keys, |scene, _| {
            let graph = &mut scene.graph;
            let (plank, _) =
                add_body(graph, RigidBodyType::Dynamic, [0.0, 0.7, 0.0], ColliderShape::cuboid(0.6, 0.1, 3.0));
            graph.try_get_mut_of_type::<RigidBody>(plank).unwrap().set_mass(40.0);
            let (post, _) = add_body(graph, RigidBodyType::Static, [0.0, 0.1, 0.0], ColliderShape::ball(0.1));
            let hinge = BaseBuilder::new()
                .with_local_transform(TransformBuilder::new().with_local_position(Vec3::y() * 0.7).build());
            JointBuilder::new(hinge)
                .with_params(JointParams::RevoluteJoint(RevoluteJoint::default()))
                .with_body1(post.to_variant())
                .with_body2(plank.to_variant())
                .build(graph);
        });
        assert!(play.run(3.0)[3..].iter().all(|row| row.is("grounded")));
        assert_near!(play.row().position().y, if mass > 0.0 { 0.4 } else { 0.8 }, 0.02, "{rate}");
        let rows = play.run(2.0);
        let path: f32 = rows.iter().map(|row| row.velocity().norm() / rate).sum();
        assert_near!(path, 0.0, 0.003, "{rate}");
    }
}

#[test]
fn a_shot_leaves_a_shelf_that_the_gun_is_in() {
    for (weapon, kind) in [("rifle", "damage"), ("rocket_launcher", "blast")] {
        let shelves = [1.5, 1.7].map(|top| with(slab([-1.0, 1.0], [top - 0.15, top]), "is", "one_way"));
        let keys =
            json!({"world": [floor(), shelves[0], shelves[1]], "prefabs": [prefab_at("zombie", [0.0, 0.0, 9.0], 0.0)]});
        let mut play = crate::projectiles::armed("first_person", 60.0, weapon, keys, |_| {});
        let rows = crate::projectiles::fire(play.look(0.0, -1.0), 0.5);
        assert!(count(&rows, kind) > 0 && play.row()["health"] == 1000.0, "{weapon}");
    }
}
