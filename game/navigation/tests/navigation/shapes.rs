//! Every kind of collider, as an obstacle and as ground.

use crate::support::*;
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
        let mut level = Level::new(&[floor(), (shape.clone(), Pose::IDENTITY)]);
        assert!(level.walk(WEST, EAST).unwrap().iter().any(|feet| feet.z.abs() > 2.0), "{kind:?}");
        for [a, b, c] in level.mesh.triangles() {
            let waist = (a + b + c) / 3.0 + Vector::Y;
            assert!(shape.distance_to_local_point(waist, true) > 0.15, "{kind:?} at {waist}");
        }
    }
}

#[test]
fn a_mesh_is_ground_from_either_side() {
    let points = vec![vec3(-8.0, 0.0, -8.0), vec3(8.0, 0.0, -8.0), vec3(8.0, 0.0, 8.0), vec3(-8.0, 0.0, 8.0)];
    let mesh = SharedShape::trimesh(points, vec![[0, 1, 2], [0, 3, 2]]).unwrap();
    assert!(Level::new(&[(mesh, Pose::IDENTITY)]).walk(WEST, EAST).is_some());
}

#[test]
fn a_height_field_is_followed_over_hills_and_around_a_peak() {
    let height = |x: f32, z: f32| 0.4 * (x + 6.0).sin() * (z * 0.7).sin() + (5.0 - 2.5 * x.hypot(z)).max(0.0);
    let heights = (0..33 * 33).map(|it| height((it / 33 - 16) as f32 / 2.0, (it % 33 - 16) as f32 / 2.0)).collect();
    let ground = SharedShape::heightfield(Array2::new(33, 33, heights), vec3(16.0, 1.0, 16.0));
    let mut level = Level::new(&[(ground.clone(), Pose::IDENTITY)]);
    assert!(level.walk(WEST, EAST).unwrap().iter().all(|feet| feet.y < 1.0));
    for [a, b, c] in level.mesh.triangles() {
        assert!(ground.distance_to_local_point((a + b + c) / 3.0, true) < 0.27);
    }
}

#[test]
fn only_the_region_is_baked() {
    let region = Aabb::new(vec3(-4.0, 0.0, -4.0), vec3(4.0, 1.0, 4.0));
    let roof = block([0.0, 1.5, -8.0], [8.0, 1.7, 8.0]);
    let mesh = Navmesh::bake(&[block([-5e3, -1.0, -5e3], [5e3, 0.0, 5e3]), roof], region, AGENT).unwrap();
    assert!(mesh.triangles().count() > 0);
    assert!(mesh.triangles().flatten().all(|point| region.contains_local_point(point) && point.x < 0.0));
}
