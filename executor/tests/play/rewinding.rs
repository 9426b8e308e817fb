//! A replay meets the world as it was, whatever has moved, come or gone since.

use crate::{
    harness::*,
    replays::{add_deck, rewind_and},
};
use fyrox::scene::{
    base::BaseBuilder,
    collider::ColliderShape,
    pivot::PivotBuilder,
    rigidbody::{RigidBody, RigidBodyType::*},
};

/// A ray at what has moved is answered by other arithmetic in a replay, so this allows for rounding.
fn rewind_each_tick(graph: &mut Graph) {
    rewind_and(graph, |played, replayed, tick| {
        assert_eq!(played.first_difference(replayed, &tick.scene.graph, 1e-3), None, "in tick {}", tick.number());
    });
}

#[test]
fn a_static_deck_that_a_script_moves_by_itself_or_by_its_parent() {
    for (moves_parent, spin) in [(false, 0.0), (true, 0.0), (false, 0.5), (true, 0.5)] {
        let mut play = Play::prepared("explorer", 60.0, json!({"world": []}), |scene, _| {
            let (body, _) =
                add_body(&mut scene.graph, Static, [0.0, -0.25, 0.0], ColliderShape::cuboid(6.0, 0.25, 6.0));
            let parent = PivotBuilder::new(BaseBuilder::new().with_child(body)).build(&mut scene.graph).to_base();
            add_hook(&mut scene.graph, Stage::Platform, move |tick| {
                if (30..130).contains(&tick.number()) {
                    let local = tick.scene.graph[if moves_parent { parent } else { body }].local_transform_mut();
                    let turned = UnitQuaternion::from_euler_angles(0.0, spin * tick.dt, 0.0) * **local.rotation();
                    local.offset(Vec3::new(3.0, 1.0, 0.0) * tick.dt).set_rotation(turned);
                }
            });
            rewind_each_tick(&mut scene.graph);
        });
        play.after(1.0);
        play.hold([0.0, 0.5], &[Jump]).after(0.3);
        let row = play.hold(STILL, &[]).after(1.5);
        assert!(row.is("grounded") && row.position().x > 4.0, "{row:?}");
    }
}

#[test]
fn a_ramp_on_a_lift_that_is_jumped_from() {
    for moved_by_script in [None, Some(Static), Some(KinematicPositionBased)] {
        let mut play = Play::prepared("shooter", 60.0, json!({"spawn": {"position": [0, 0.5, -5]}}), |scene, _| {
            let graph = &mut scene.graph;
            let deck = match moved_by_script {
                Some(kind) => {
                    let (deck, _) = add_body(graph, kind, [0.0, 0.25, 0.0], ColliderShape::cuboid(6.0, 0.25, 6.0));
                    add_hook(graph, Stage::Platform, move |tick| {
                        tick.scene.graph[deck].local_transform_mut().offset(Vec3::y() * 2.0 * tick.dt);
                    });
                    deck
                }
                None => {
                    let [deck, load] = add_deck(graph, [0.0, 20.0, 0.0], 0.0);
                    graph.remove_node(load);
                    deck
                }
            };
            let (body, ramp) = add_body(graph, Static, [0.0; 3], ColliderShape::cuboid(2.0, 0.2, 8.0));
            graph.link_nodes(ramp, deck);
            graph.remove_node(body);
            graph[ramp].local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(-0.6, 0.0, 0.0));
            rewind_each_tick(graph);
        });
        play.after(1.5);
        play.hold(AHEAD, &[]).until(|row| row.position().z > 1.0);
        let rows = play.hold(AHEAD, &[Jump]).run(0.4);
        assert!(count(&rows, "jump") == 1 && rows[0].position().y > 2.0, "{:?}", rows[0]);
    }
}

#[test]
fn a_character_in_the_way_that_has_since_been_teleported() {
    for distance in [5.0, 15.0, 150.0] {
        let keys = json!({"players": [{"spawn": {"position": [0, 0, 1.5]}}]});
        let mut play = Play::prepared("explorer", 60.0, keys, |scene, _| rewind_each_tick(&mut scene.graph));
        assert!(play.hold(AHEAD, &[]).after(1.0).position().z < 1.0);
        let player = play.player();
        let is_other = |(node, it): &(_, &Node)| *node != player && it.has_script::<CharacterBody>();
        let (other, _) = play.graph().pair_iter().find(is_other).unwrap();
        play.of::<CharacterBody>(other).teleport(Vec3::x() * distance);
        assert!(play.after(1.0).position().z > 1.5);
    }
}

#[test]
fn no_crate_that_has_since_been_put_where_it_walked() {
    let mut play = Play::prepared("shooter", 60.0, json!({}), |scene, _| rewind_each_tick(&mut scene.graph));
    let here = play.hold(AHEAD, &[Run]).after(1.0).position();
    add_body(play.graph(), Dynamic, [0.0, 0.5, here.z - 0.7], ColliderShape::cuboid(0.5, 0.5, 0.2));
    assert!(play.after(0.5).position().z > here.z + 3.0);
}

#[test]
fn a_floor_that_has_since_come_loose() {
    let mut floor = Handle::NONE;
    let mut play = Play::prepared("explorer", 60.0, json!({"world": []}), |scene, _| {
        (floor, _) = add_body(&mut scene.graph, Static, [0.0, -0.25, 0.0], ColliderShape::cuboid(6.0, 0.25, 6.0));
        rewind_each_tick(&mut scene.graph);
    });
    play.after(0.5);
    play.graph()[floor.to_variant::<RigidBody>()].set_body_type(KinematicPositionBased);
    play.each_tick(Stage::Platform, move |tick| {
        tick.scene.graph[floor].local_transform_mut().offset(Vec3::y() * -3.0 * tick.dt);
    });
    assert!(play.after(0.5).position().y < -1.0);
}
