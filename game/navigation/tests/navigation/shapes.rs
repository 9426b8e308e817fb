//! Every kind of collider, as an obstacle and as ground.

use crate::{game::*, support::*};
use parry3d::{shape::Cuboid, utils::Array2};

#[test]
fn every_shape_is_walked_around_and_has_no_floor_inside() {
    let (points, faces) = Cuboid::new(Vector::splat(2.5)).to_trimesh();
    let part = |z: f32| (Pose::translation(0.0, 0.0, z), SharedShape::cuboid(2.0, 3.0, 1.0));
    let sheet = [vec3(0.0, 0.0, -3.0), vec3(0.0, 0.0, 3.0), vec3(0.0, 3.0, 0.0)];
    for shape in [
        SharedShape::ball(3.0),
        SharedShape::cuboid(2.0, 3.0, 2.0),
        SharedShape::capsule_y(2.0, 2.0),
        SharedShape::cylinder(3.0, 2.0),
        SharedShape::cone(6.0, 4.0),
        SharedShape::convex_hull(&points).unwrap(),
        SharedShape::compound(vec![part(-0.9), part(0.9)]),
        SharedShape::triangle(sheet[0], sheet[1], sheet[2]),
        SharedShape::segment(vec3(0.0, 1.0, -2.0), vec3(0.0, 1.0, 2.0)),
        SharedShape::trimesh(points.iter().map(|it| it * vec3(0.1, 1.0, 1.0)).collect(), faces).unwrap(),
    ] {
        let kind = shape.shape_type();
        let mut game = Game::settled(&[floor(), (shape.clone(), Pose::IDENTITY)]);
        assert!(game.walk(WEST, EAST).unwrap().iter().any(|feet| feet.z.abs() > 2.0), "{kind:?}");
        for [a, b, c] in game.mesh.triangles() {
            let waist = (a + b + c) / 3.0 + Vector::Y;
            assert!(shape.distance_to_local_point(waist, true) > 0.15, "{kind:?} at {waist}");
        }
    }
}

#[test]
fn a_mesh_is_ground_from_either_side() {
    let points = vec![vec3(-8.0, 0.0, -8.0), vec3(8.0, 0.0, -8.0), vec3(8.0, 0.0, 8.0), vec3(-8.0, 0.0, 8.0)];
    let mesh = SharedShape::trimesh(points, vec![[0, 1, 2], [0, 3, 2]]).unwrap();
    assert!(Game::settled(&[(mesh, Pose::IDENTITY)]).walk(WEST, EAST).is_some());
}

#[test]
fn a_height_field_is_followed_over_hills_and_around_a_peak() {
    let height = |x: f32, z: f32| 0.4 * (x + 6.0).sin() * (z * 0.7).sin() + (5.0 - 2.5 * x.hypot(z)).max(0.0);
    let heights = (0..33 * 33).map(|it| height((it / 33 - 16) as f32 / 2.0, (it % 33 - 16) as f32 / 2.0)).collect();
    let ground = SharedShape::heightfield(Array2::new(33, 33, heights), vec3(16.0, 1.0, 16.0));
    let mut game = Game::settled(&[(ground.clone(), Pose::IDENTITY)]);
    assert!(game.walk(WEST, EAST).unwrap().iter().all(|feet| feet.y < 1.0));
    for [a, b, c] in game.mesh.triangles() {
        assert!(ground.distance_to_local_point((a + b + c) / 3.0, true) < 0.27);
    }
}

#[test]
fn only_the_wanted_tiles_are_baked() {
    let roof = block([0.0, 1.5, -8.0], [8.0, 1.7, 8.0]);
    let mut game = Game::new(&[block([-5e3, -1.0, -5e3], [5e3, 0.0, 5e3]), roof], Abilities::default());
    game.settle(Aabb::new(vec3(-4.0, 0.0, -4.0), vec3(4.0, 1.0, 4.0)));
    assert!(game.baked == 4 && game.mesh.triangles().count() > 0);
    let tiles = cube(16.0 * AGENT.radius + 1e-3);
    for point in game.mesh.triangles().flatten() {
        let is_under_roof = point.x >= 0.0 && point.y < 1.5;
        assert!(tiles.contains_local_point(point) && !is_under_roof, "{point}");
    }
}
