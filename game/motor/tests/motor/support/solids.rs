//! Things to build test worlds from. Most lie across the way of a character walking along +Z.

use super::*;
use parry3d::utils::Array2;

pub type Solid = (Pose, SharedShape);

pub fn cuboid(centre: Vector, size: Vector) -> Solid {
    let half = size / 2.0;
    (Pose::from_translation(centre), SharedShape::cuboid(half.x, half.y, half.z))
}

pub fn character(feet: Vector) -> Solid {
    (Pose::from_translation(feet + Vector::Y * 0.9), SharedShape::capsule_y(0.9 - RADIUS, RADIUS))
}

pub fn floor() -> Solid {
    cuboid(v(0.0, -0.5, 0.0), v(80.0, 1.0, 80.0))
}

/// A wide block between two values of Z and two heights.
pub fn block([near, far]: [f32; 2], [bottom, top]: [f32; 2]) -> Solid {
    cuboid(v(0.0, bottom + top, near + far) / 2.0, v(70.0, top - bottom, far - near))
}

/// `solid` turned about the origin and then moved to `to`.
pub fn placed((pose, shape): Solid, rotation: Rotation, to: Vector) -> Solid {
    (Pose::from_parts(to, rotation) * pose, shape)
}

/// A slab whose top face passes through `start` and rises toward +Z over the given span of it.
pub fn ramp(degrees: f32, start: Vector, span: [f32; 2]) -> Solid {
    placed(block(span, [-1.0, 0.0]), Rotation::from_rotation_x(-degrees.to_radians()), start)
}

/// Two walls that meet at `z` and open toward -Z.
pub fn corner(degrees: f32, z: f32) -> [Solid; 2] {
    [-1.0, 1.0].map(|side: f32| {
        let wall = cuboid(v(side * 0.2, 2.0, -6.0), v(0.4, 4.0, 12.0));
        placed(wall, Rotation::from_rotation_y(-side * degrees.to_radians() / 2.0), v(0.0, 0.0, z))
    })
}

/// A flight from Z = 1 up to a long landing, on a floor.
pub fn stairs(count: u8, rise: f32, tread: f32) -> Vec<Solid> {
    let step = |i: f32| block([1.0 + i * tread, 30.0], [i * rise, (i + 1.0) * rise]);
    (0..count).map(f32::from).map(step).chain([floor()]).collect()
}

/// A square of ground 16 m across, centred on the origin.
pub fn terrain(cells: usize, height: impl Fn(f32, f32) -> f32) -> Solid {
    let at = |index: usize| (index as f32 / cells as f32 - 0.5) * 16.0;
    let heights = Array2::from_fn(cells + 1, cells + 1, |row, column| height(at(column), at(row)));
    (Pose::IDENTITY, SharedShape::heightfield(heights, v(16.0, 1.0, 16.0)))
}

/// A cuboid, polyhedron or height field as a mesh whose triangles share no vertex and wind both ways.
pub fn as_mesh(shape: &SharedShape) -> Option<SharedShape> {
    let cuboid = shape.as_cuboid().map(|it| it.to_trimesh());
    let hull = || shape.as_convex_polyhedron().map(|it| it.to_trimesh());
    let (points, faces) = cuboid.or_else(hull).or_else(|| shape.as_heightfield().map(|it| it.to_trimesh()))?;
    let corners = faces.iter().flatten().map(|index| points[*index as usize]);
    let face = |i: u32| [3 * i, 3 * i + 1 + i % 2, 3 * i + 2 - i % 2];
    SharedShape::trimesh(corners.collect(), (0..faces.len() as u32).map(face).collect()).ok()
}

/// One of each solid shape, reaching `size` from its origin along X, Y and Z, or nearly so.
pub fn solid_shapes(size: f32) -> Vec<SharedShape> {
    let cube = SharedShape::cuboid(size, size, size);
    let (corners, _) = cube.as_cuboid().unwrap().to_trimesh();
    let half = |side: f32| cuboid(v(side * size / 2.0, 0.0, 0.0), v(1.0, 2.0, 2.0) * size);
    vec![
        SharedShape::ball(size),
        SharedShape::capsule_x(size / 2.0, size),
        SharedShape::cylinder(size, size),
        SharedShape::cone(size, size),
        SharedShape::convex_hull(&corners).unwrap(),
        SharedShape::compound(vec![half(-1.0), half(1.0)]),
        cube,
    ]
}

/// One of each shape, the hollow and the thin ones included.
pub fn all_shapes(size: f32) -> Vec<SharedShape> {
    let mut shapes = solid_shapes(size);
    let bumps = Array2::from_fn(5, 5, |row, column| ((row * 3 + column * 2) % 5) as f32 * 0.1);
    shapes.extend([
        as_mesh(&SharedShape::cuboid(size, size, size)).unwrap(),
        SharedShape::triangle(v(-size, -size, 0.0), v(size, -size, 0.0), v(0.0, size, 0.0)),
        SharedShape::segment(v(-size, 0.0, 0.0), v(size, 0.0, 0.0)),
        SharedShape::heightfield(bumps, v(2.0, 1.0, 2.0) * size),
    ]);
    shapes
}
