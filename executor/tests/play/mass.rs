//! A body weighs the same whether its mass or its colliders' density says so.

use crate::{
    assert_near,
    harness::*,
    projectiles::{armed, fire},
    water::pool,
};
use fyrox::scene::{
    collider::{Collider, ColliderShape},
    rigidbody::{RigidBody, RigidBodyType},
};
use surefoot::volumes::Buoyancy;

/// A loose box. `share` of its kilograms are in its collider's density.
fn add_box(scene: &mut Scene, at: [f32; 3], half: [f32; 3], kilograms: f32, share: f32) -> Handle<Node> {
    let (graph, shape) = (&mut scene.graph, ColliderShape::cuboid(half[0], half[1], half[2]));
    let (body, collider) = add_body(graph, RigidBodyType::Dynamic, at, shape);
    let density = kilograms * share / (8.0 * half.iter().product::<f32>());
    graph.try_get_mut_of_type::<Collider>(collider).unwrap().set_density(Some(density));
    graph.try_get_mut_of_type::<RigidBody>(body).unwrap().set_mass(kilograms * (1.0 - share));
    graph[body].set_name("Box");
    body
}

fn assert_same_either_way(least: f32, measure: impl Fn(f32) -> f32) {
    let [by_mass, by_density] = [0.01, 1.0].map(measure);
    assert!(by_mass > least, "{by_mass}");
    assert_near!(by_density / by_mass, 1.0, 0.1);
}

#[test]
fn it_is_pushed_as_far() {
    assert_same_either_way(3.0, |share| {
        let add = |scene: &mut Scene, _| _ = add_box(scene, [0.0, 0.3, 1.2], [0.6, 0.3, 0.6], 40.0, share);
        let keys = json!({"set": {"CharacterBody.step_offset": 0.1}});
        let mut play = Play::prepared("explorer", 60.0, keys, add);
        play.hold(AHEAD, &[]).after(3.0);
        play.find("Box").unwrap().z
    });
}

#[test]
fn it_is_thrown_as_fast_by_a_blast() {
    assert_same_either_way(2.0, |share| {
        let mut body = Handle::NONE;
        let add = |scene: &mut Scene| body = add_box(scene, [1.5, 0.3, 9.0], [0.3; 3], 40.0, share);
        let mut play = armed("first_person", 60.0, "rocket_launcher", json!({"world": [floor(), wall(10.0)]}), add);
        fire(&mut play, 0.4);
        play.graph().try_get_of_type::<RigidBody>(body).unwrap().lin_vel().norm()
    });
}

#[test]
fn a_raft_dips_as_far_under_a_character() {
    assert_same_either_way(0.01, |share| {
        let keys = json!({"world": pool(), "spawn": {"position": [9, -1.3, 0]}});
        let mut play = Play::prepared("climber", 60.0, keys, |scene, _| {
            let raft = add_box(scene, [0.0; 3], [1.5, 0.2, 1.5], 300.0, share);
            scene.graph[raft].add_script(Buoyancy::default());
        });
        play.after(4.0);
        let afloat = play.find("Box").unwrap().y;
        assert!(play.put_at([0.0, 0.4, 0.0]).after(5.0).is("grounded"));
        afloat - play.find("Box").unwrap().y
    });
}
