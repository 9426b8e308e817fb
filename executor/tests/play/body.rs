//! The body among the engine's colliders. The motor's own tests cover the geometry in depth.

use crate::{assert_near, harness::*};
use fyrox::{
    core::algebra::{Matrix4, Vector2},
    scene::{
        base::BaseBuilder,
        collider::{BitMask, Collider, ColliderShape, ConvexPolyhedronShape, GeometrySource, InteractionGroups},
        graph::physics::RayCastOptions,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        rigidbody::{RigidBody, RigidBodyType::*},
        terrain::{Terrain, TerrainBuilder},
    },
};
use surefoot::character::Intent;

const RADIUS: f32 = 0.35;

fn cube(half: f32) -> ColliderShape {
    ColliderShape::cuboid(half, half, half)
}

fn collider(play: &mut Play, node: Handle<Node>) -> &mut Collider {
    play.graph()[node].cast_mut().unwrap()
}

#[test]
fn every_collider_shape_blocks() {
    // Each has its near side at z = 2. The meshes are unit cubes scaled by their node.
    let shapes: [fn(GeometrySource) -> ColliderShape; 9] = [
        |_| ColliderShape::ball(1.0),
        |_| cube(1.0),
        |_| ColliderShape::capsule(-Vec3::x(), Vec3::x(), 1.0),
        |_| ColliderShape::cylinder(1.0, 1.0),
        |_| ColliderShape::cone(20.0, 2.0),
        |_| ColliderShape::triangle(Vec3::new(-3.0, -1.0, -1.0), Vec3::new(3.0, -1.0, -1.0), Vec3::new(0.0, 3.0, -1.0)),
        |_| ColliderShape::segment(Vec3::new(-3.0, 0.0, -1.0), Vec3::new(3.0, 0.0, -1.0)),
        |mesh| ColliderShape::trimesh(vec![mesh]),
        |mesh| ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source: mesh }),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let mut play = Play::prepared("first_person", 60.0, json!({}), |scene, _| {
            let surface =
                SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()))).build();
            let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(&mut scene.graph);
            scene.graph[mesh].local_transform_mut().set_scale(Vec3::repeat(2.0));
            let (body, _) = add_body(&mut scene.graph, Static, [0.0, 1.0, 3.0], shape(GeometrySource(mesh.to_base())));
            scene.graph.link_nodes(mesh, body);
        });
        assert_near!(play.hold(AHEAD, &[]).after(0.7).position().z, 2.0 - RADIUS, 0.05, "shape {index}");
    }
}

#[test]
fn terrain_is_walked_at_the_height_that_the_engine_has_it() {
    let mut play = Play::prepared(
        "first_person",
        60.0,
        json!({"world": [], "spawn": {"position": [0, 3, 0], "yaw": 27}}),
        |scene, _| {
            let builder = TerrainBuilder::new(BaseBuilder::new())
                .with_width_chunks(-1..2)
                .with_length_chunks(0..2)
                .with_chunk_size(Vector2::new(16.0, 24.0));
            let terrain = builder.with_height_map_size(Vector2::new(19, 35)).build(&mut scene.graph).to_base::<Node>();
            let heights = scene.graph[terrain].cast_mut::<Terrain>().unwrap();
            heights.for_each_height_map_pixel(|height, at| *height = (at.x * 0.2).sin() + 0.5 * (at.y * 0.3).cos());
            let (body, _) =
                add_body(&mut scene.graph, Static, [0.0; 3], ColliderShape::heightfield(GeometrySource(terrain)));
            scene.graph.link_nodes(terrain, body);
        },
    );
    play.until(|row| row.is("grounded"));
    let rows = play.hold(AHEAD, &[]).run(5.0);
    assert!(
        rows.iter().all(|row| row.is("grounded"))
            && top(&rows) - rows.iter().map(|row| row.position().y).fold(9.0, f32::min) > 0.5
    );
    for row in &rows[20..rows.len() - 20] {
        let down = RayCastOptions {
            ray_origin: (row.position() + Vec3::y()).into(),
            ray_direction: -Vec3::y(),
            max_len: 3.0,
            groups: Default::default(),
            sort_results: true,
        };
        let mut hits = Vec::new();
        play.graph().physics.cast_ray(down, &mut hits);
        assert_near!(
            hits.first().unwrap_or_else(|| panic!("no ground under {:?}", row.position())).position.y,
            row.position().y,
            0.02
        );
    }
}

#[test]
fn it_reports_its_ground_and_contacts() {
    let mut play = Play::with(
        "first_person",
        60.0,
        json!({"world": [slope(20.0), wall(3.0)], "spawn": {"position": [0, 0.1, 0]}}),
    );
    play.hold(AHEAD, &[]).after(2.0);
    let body = play.script::<CharacterBody>();
    assert_near!(body.ground().unwrap().normal.y, 20f32.to_radians().cos(), 1e-4);
    assert!(
        body.velocity().norm() < 1e-3
            && body.contacts().any(|touch| touch.normal.z < -0.99 && (touch.point.z - 3.0).abs() < 0.01)
    );
}

#[test]
fn the_capsule_can_be_off_centre() {
    let keys = json!({"world": [floor(), wall(2.0)], "spawn": {"position": [0, 1, 0]}, "set": {"CharacterBody.center": [0, -0.9, 0.2]}});
    let end = Play::with("first_person", 60.0, keys).hold(AHEAD, &[]).after(1.5).position();
    assert_near!((end - Vec3::new(0.0, 0.9, 2.0 - RADIUS - 0.2)).norm(), 0.0, 0.01);
}

#[test]
fn changes_to_colliders_take_effect_within_two_ticks() {
    type Change = fn(&mut Play, Handle<Node>, Handle<Node>);
    let openings: [Change; 7] = [
        |play, body, _| play.graph().remove_node(body),
        |play, body, _| _ = play.graph()[body].set_enabled(false),
        |play, _, node| _ = play.graph()[node].set_enabled(false),
        |play, body, _| _ = play.graph()[body].local_transform_mut().set_position(Vec3::y() * 50.0),
        |play, _, node| _ = collider(play, node).set_shape(cube(0.1)),
        |play, _, node| _ = collider(play, node).set_is_sensor(true),
        |play, _, node| _ = collider(play, node).set_collision_groups(InteractionGroups::new(BitMask(1), BitMask(0))),
    ];
    for (index, open) in openings.into_iter().enumerate() {
        let mut play = Play::new("first_person", 60.0);
        play.hold(AHEAD, &[]).after(1.0);
        // Three ticks' walk away: it must be solid by the third.
        let face = play.row().position().z + RADIUS + 2.5 * 4.0 / 60.0;
        let (body, node) = add_body(play.graph(), Static, [0.0, 1.0, face + 1.0], cube(1.0));
        assert!(play.run(0.5).iter().all(|row| row.position().z <= face - RADIUS));
        open(&mut play, body, node);
        assert!(play.after(2.0 / 60.0).speed() > 0.0, "change {index}");
        assert!(play.after(0.3).position().z > face, "change {index}");
    }
}

#[test]
fn triggers_report_entering_and_leaving_at_any_speed() {
    for speed in [1.0, 4.0, 300.0] {
        let mut play = Play::with("first_person", 30.0, json!({"set": {"PlayerMovement.walk_speed": speed}}));
        let (_, sensor) =
            add_body(play.graph(), Static, [0.0, 1.0, speed / 2.0], ColliderShape::cuboid(2.0, 2.0, 0.01));
        collider(&mut play, sensor).set_is_sensor(true);
        let rows = play.hold(AHEAD, &[]).run(1.2);
        assert_eq!((count(&rows, "trigger_enter"), count(&rows, "trigger_leave")), (1, 1), "{speed}");
        assert!(rows.last().unwrap().position().z > speed);
    }
}

#[test]
fn pushing_is_limited_by_force_and_never_forces_a_crate_through_a_wall() {
    for rate in RATES {
        let push = |mass: f32, force: f32| {
            let mut play = Play::with(
                "first_person",
                rate,
                json!({"world": [floor(), block([0.0, 2.0, 8.05], [20.0, 4.0, 0.1])], "set": {"CharacterBody.push_force": force}}),
            );
            let (body, _) = add_body(play.graph(), Dynamic, [0.0, 0.5, 1.5], cube(0.5));
            play.graph()[body].cast_mut::<RigidBody>().unwrap().set_mass(mass);
            let end = play.hold(AHEAD, &[]).after(4.0).position();
            let crate_z = play.graph()[body].global_position().z;
            assert!(end.z < crate_z - 0.5 - RADIUS + 0.02, "it is behind the crate");
            crate_z
        };
        assert_near!(push(20.0, 600.0), 7.5, 0.03, "{rate}");
        assert_near!(push(300.0, 600.0), 1.5, 0.03, "{rate}");
        assert_near!(push(300.0, 4000.0), 7.5, 0.03, "{rate}");
        assert_near!(push(5.0, 100_000.0), 7.5, 0.05, "{rate}");
    }
}

#[test]
fn it_stands_on_a_dynamic_body() {
    let mut play = Play::with("first_person", 60.0, json!({"spawn": {"position": [0, 2, 0]}}));
    add_body(play.graph(), Dynamic, [0.0, 0.5, 0.0], cube(0.5));
    play.after(1.0);
    assert!(play.run(2.0).iter().all(|row| row.is("grounded") && (row.position() - Vec3::y()).norm() < 0.02));
}

#[test]
fn characters_block_each_other() {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [(rate, 4.0), (rate, 60.0)]) {
        let keys = json!({"set": {"PlayerMovement.walk_speed": speed}, "prefabs": [{"path": "data/prefabs/explorer.rgs", "position": [0, 0, 7]}]});
        let mut other = Handle::NONE;
        let mut play = Play::prepared("first_person", rate, keys, |scene, player| {
            other = scene
                .graph
                .pair_iter()
                .find(|(node, it)| *node != player && it.has_script::<CharacterBody>())
                .unwrap()
                .0;
            let index =
                scene.graph[other].scripts().position(|script| script.cast::<PlayerController>().is_some()).unwrap();
            scene.graph[other].remove_script(index);
        });
        let movement = play.graph().try_get_script_of_mut::<PlayerMovement>(other).unwrap();
        *movement.walk_speed = speed;
        movement.set_intent(Intent { movement: -Vec2::y(), ..Default::default() });
        play.hold(AHEAD, &[]);
        let mut gap = f32::MAX;
        for _ in 0..play.ticks_in(1.5) {
            gap = gap.min(
                -play.tick().position().z
                    + play.graph().try_get_script_of::<CharacterBody>(other).unwrap().position().z,
            );
        }
        assert_near!(gap, 2.0 * RADIUS, 0.01, "{rate} {speed}");
    }
}

#[test]
fn hitches_zero_ticks_and_absurd_settings_give_no_nan_or_tunnelling() {
    let room = [
        floor(),
        block([0.0, 5.0, 4.0], [20.0, 10.0, 0.02]),
        json!({"shape": "mesh", "vertices": [[0, 1, 2], [0, 1, 2], [1, 1, 2]], "triangles": [[0, 1, 2], [0, 0, 0]]}),
    ];
    let absurdities: [fn(&mut Play); 6] = [
        |_| {},
        |play| *play.script::<PlayerMovement>().walk_speed = 1e30,
        |play| *play.script::<PlayerMovement>().gravity = f32::INFINITY,
        |play| *play.script::<PlayerMovement>().smooth_time = f32::NAN,
        |play| *play.script::<CharacterBody>().height = -1.0,
        |play| *play.script::<CharacterBody>().step_offset = f32::NAN,
    ];
    for (index, spoil) in absurdities.into_iter().enumerate() {
        let mut play = Play::with("first_person", 60.0, json!({"world": room, "spawn": {"position": [3, 0, 0]}}));
        spoil(play.hold(AHEAD, &[Fire]));
        for dt in [2.0, 0.0, 1.0 / 60.0, 2.0, 1e-9, 0.3] {
            play.simulation().update(dt).unwrap();
            let row = play.row();
            assert!(
                row.position().z < 4.0 && row.position().y > -0.01 && row.camera().norm() < 10.0,
                "{index}: {row:?}"
            );
        }
        assert_eq!(play.take_faults().len(), usize::from(index > 0), "each is held to its range with a message");
    }
}
