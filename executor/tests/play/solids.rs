//! What looks solid is solid, however it is turned, mirrored or scaled.

use crate::{assert_near, check::check, harness::*};
use fyrox::{
    core::algebra::{Matrix4, Point3},
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderShape, ConvexPolyhedronShape, GeometrySource},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        pivot::PivotBuilder,
        rigidbody::RigidBodyType::{self, *},
    },
};
use std::f32::consts::PI;
use surefoot::{combat::Stats, Assets};

type Quat = UnitQuaternion<f32>;

/// Where each shape's middle is, from its body. Being off the origin, a wrong turn takes it elsewhere.
const OFFSET: Vec3 = Vec3::new(6.0, 2.0, 3.0);
const SHAPES: [&str; 8] = ["cuboid", "ball", "cylinder", "cone", "capsule", "triangle", "trimesh", "polyhedron"];

/// Adds a shape under a parent, and moves that so that the shape's middle is drawn at `centre`.
fn add_shape(graph: &mut Graph, kind: RigidBodyType, name: &str, (turn, own, above): (Quat, Vec3, Vec3), centre: Vec3) {
    let cube = SurfaceData::make_cube(Matrix4::new_translation(&OFFSET) * Matrix4::new_scaling(1.6));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph).to_base();
    // A triangle is set square to the way that the player comes from.
    let across =
        |x: f32, y: f32| OFFSET + (turn.inverse() * Vec3::new(x, y, 0.0).component_div(&above)).component_div(&own);
    let (shape, is_offset) = match name {
        "cuboid" => (ColliderShape::cuboid(0.8, 0.8, 0.8), true),
        "ball" => (ColliderShape::ball(0.8), true),
        "cylinder" => (ColliderShape::cylinder(0.8, 0.8), true),
        "cone" => (ColliderShape::cone(1.0, 1.2), true),
        "capsule" => (ColliderShape::capsule(OFFSET - Vec3::x() * 0.2, OFFSET + Vec3::x() * 0.2, 0.8), false),
        "triangle" => (ColliderShape::triangle(across(-2.0, -1.0), across(2.0, -1.0), across(0.0, 2.0)), false),
        "trimesh" => (ColliderShape::trimesh(vec![GeometrySource(mesh)]), false),
        _ => (ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source: GeometrySource(mesh) }), false),
    };
    let (body, collider) = add_body(graph, kind, [3.0, 1.0, -2.0], shape);
    graph[collider].local_transform_mut().set_position(OFFSET * f32::from(is_offset));
    graph[body].local_transform_mut().set_rotation(turn).set_scale(own);
    graph[body].set_name("Shape");
    graph[body].add_script(Stats::default());
    graph.link_nodes(mesh, body);
    let parent = PivotBuilder::new(BaseBuilder::new().with_child(body)).build(graph);
    graph[parent].local_transform_mut().set_scale(above);
    graph.update_hierarchical_data();
    let drawn = graph[body].global_transform().transform_point(&Point3::from(OFFSET)).coords;
    graph[parent].local_transform_mut().set_position(centre - drawn);
}

fn placements(name: &str, random: &mut ChaCha8Rng) -> Vec<(Quat, Vec3, Vec3)> {
    let one = Vec3::repeat(1.0);
    let mut turn = || Quat::from_scaled_axis(Vec3::from_fn(|_, _| random.gen_range(-2.0..2.0)));
    let mut all: Vec<_> =
        [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| (Quat::from_scaled_axis(axis * PI), one, one)).into();
    all.extend([
        (turn(), one, one),
        (Quat::identity(), Vec3::new(-1.0, 1.0, 1.0), one),
        (turn(), Vec3::new(1.0, -1.0, -1.0), one),
        (turn(), one, Vec3::new(1.0, 1.0, -1.0)),
    ]);
    if matches!(name, "trimesh" | "polyhedron") {
        all.extend([(turn(), one, one * 1.5), (turn(), Vec3::new(0.8, 1.4, -1.1), Vec3::new(1.3, 1.0, 0.8))]);
    }
    all
}

#[test]
fn every_shape_stops_bullets_characters_and_loose_bodies_where_it_is_drawn() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    for name in SHAPES {
        for placement in placements(name, &mut random) {
            let (centre, mut ball) = (Vec3::new(0.0, 1.6, 5.0), Handle::NONE);
            let keys = json!({"set": {"Gun.accuracy": 0, "GunController.spread.idle": 0}});
            let mut play = Play::prepared("first_person", 60.0, keys, |scene, _| {
                add_shape(&mut scene.graph, Static, name, placement, centre);
                ball = add_body(&mut scene.graph, Dynamic, [0.0, 1.6, 9.0], ColliderShape::ball(0.1)).0;
                let ball = scene.graph[ball].as_rigid_body_mut();
                ball.set_gravity_scale(0.0);
                ball.set_lin_vel(-Vec3::z() * 4.0);
            });
            let case = format!("{name} {placement:?}");
            let shot = play.tap(STILL, Fire);
            assert!(shot.events("damage").any(|it| it["target"] == "Shape"), "a bullet passes {case}");
            play.after(1.0);
            let velocity = play.graph()[ball].as_rigid_body().lin_vel();
            assert!((velocity + Vec3::z() * 4.0).norm() > 0.5, "a loose body passes {case}");
            let rows = play.hold(AHEAD, &[]).run(1.5);
            assert!(rows.iter().skip(30).any(|row| row.velocity().z < 3.7), "the player passes {case}");
        }
    }
}

#[test]
fn a_static_body_is_solid_after_a_script_has_added_turned_hidden_or_removed_it() {
    let mut play = Play::new("first_person", 60.0);
    let (body, collider) = add_body(play.graph(), Static, [6.0, 1.0, 3.0], ColliderShape::cuboid(2.0, 1.0, 0.25));
    play.graph()[collider].local_transform_mut().set_position(Vec3::x() * 6.0);
    let walk = |play: &mut Play| {
        play.hold(STILL, &[]).put_at([0.0; 3]).after(0.3);
        play.hold(AHEAD, &[]).after(1.5).position().z
    };
    assert!(walk(&mut play) > 5.0);
    play.graph()[body].local_transform_mut().set_rotation(Quat::from_axis_angle(&Vec3::y_axis(), PI));
    assert_near!(walk(&mut play), 2.4, 0.01);
    assert!(play.script::<CharacterBody>().contacts().any(|touch| touch.collider == collider));
    play.graph()[body].set_enabled(false);
    assert!(walk(&mut play) > 5.0);
    play.graph()[body].set_enabled(true);
    assert_near!(walk(&mut play), 2.4, 0.01);
    play.graph().remove_node(body);
    assert!(walk(&mut play) > 5.0);
    assert_eq!(play.graph().linear_iter().filter(|node| node.cast::<Collider>().is_some()).count(), 2);
}

#[test]
fn a_half_turned_crate_or_mover_starts_as_it_was_placed() {
    for kind in [Dynamic, KinematicVelocityBased] {
        let (half_turn, mut body) = (Quat::from_axis_angle(&Vec3::y_axis(), PI), Handle::NONE);
        let mut play = Play::prepared("explorer", 60.0, json!({}), |scene, _| {
            body = add_body(&mut scene.graph, kind, [0.0, 0.5, 5.0], ColliderShape::cuboid(2.0, 0.5, 0.5)).0;
            scene.graph[body].local_transform_mut().set_rotation(half_turn);
        });
        play.after(0.5);
        assert!(play.graph()[body].local_transform().rotation().angle_to(&half_turn) < 0.02, "{kind:?}");
    }
}

#[test]
fn the_valleys_cave_mouth_is_solid() {
    let mut play = Play::level_with("valley", json!({"spawn": {"position": [-11.9, 0, 71], "yaw": 180}}));
    assert_near!(play.hold(AHEAD, &[]).after(2.0).position().z, 69.15, 0.01);
}

#[test]
fn the_check_names_what_the_engine_cannot_follow() {
    let (one, mirror, turn) = (Vec3::repeat(1.0), Vec3::new(-1.0, 1.0, 1.0), Quat::from_euler_angles(0.0, 2.0, 0.0));
    let cases = [
        (Static, "cuboid", (turn, one * 2.0, one), Some("Collider.scale: the engine ignores scale")),
        (Static, "ball", (turn, one, one * 0.5), Some("Collider.scale: the engine ignores scale")),
        (Dynamic, "cuboid", (turn, mirror, one), Some("on a body that moves")),
        (KinematicPositionBased, "trimesh", (turn, one, one * 2.0), Some("on a body that moves")),
        (Static, "cuboid", (turn, mirror, one), None),
        (Static, "trimesh", (turn, mirror, one * 2.0), None),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for (kind, name, placement, finding) in cases {
        let mut scene = Scene::new();
        add_shape(&mut scene.graph, kind, name, placement, Vec3::zeros());
        save_scene(&mut scene, file.path());
        let (passed, printed) = check([&file]);
        assert!(passed == finding.is_none() && printed.contains(finding.unwrap_or_default()), "{name}: {printed}");
    }

    let mut valley = Assets::from(&*new_simulation().engine()).scene("data/scenes/valley.rgs".as_ref()).unwrap();
    let terrain = valley.graph.linear_iter_mut().find(|node| node.is_terrain()).unwrap();
    terrain.local_transform_mut().offset(Vec3::x());
    save_scene(&mut valley, file.path());
    assert!(check([&file]).1.contains("it is not where its terrain is drawn"));
}

#[test]
fn a_primitive_collider_under_a_scale_is_named_in_play() {
    let mut play = Play::prepared("explorer", 60.0, json!({}), |scene, _| {
        let (body, _) = add_body(&mut scene.graph, RigidBodyType::Static, [0.0, 1.0, 3.0], ColliderShape::ball(0.5));
        scene.graph[body].local_transform_mut().set_scale(Vec3::repeat(3.0));
    });
    play.hold(AHEAD, &[]).after(2.0);
    let faults = play.take_faults();
    assert!(
        faults.len() == 1 && faults[0].contains("Collider.scale") && faults[0].contains("size the shape"),
        "{faults:?}"
    );
}

#[test]
fn a_half_turned_floor_is_solid_in_the_first_tick_after_a_load() {
    let scenario =
        json!({"version": 1, "seconds": 0, "rig": "explorer", "world": [with(floor(), "rotation", [0, 1, 0, 0])]});
    let mut play = Play::with("explorer", 60.0, scenario.clone());
    play.after(0.5);
    crate::saves::reload(&mut play, &scenario);
    assert!(play.row().is("grounded"));
}
