//! The benchmark's worlds. Each is a list of colliders, a place to start and a way to walk.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

pub struct World {
    pub colliders: Vec<Collider>,
    pub start: Vector,
    /// The heading in radians, from the time in seconds.
    pub steer: fn(f32) -> f32,
}

/// Laps a circle of 8 m radius at 4 m/s.
fn circle(time: f32) -> f32 {
    time * 0.5
}

fn cuboid(centre: Vector, size: Vector, yaw: f32) -> Collider {
    let half = size / 2.0;
    let builder = ColliderBuilder::cuboid(half.x, half.y, half.z);
    builder.translation(centre).rotation(Vector::Y * yaw).build()
}

fn floor(side: f32) -> Collider {
    cuboid(Vector::Y * -0.5, Vector::new(side, 1.0, side), 0.0)
}

/// Kerbs, crates and pillars on a floor, one to each 3 m square. More of them only widen the field.
pub fn boxes(count: usize) -> World {
    let side = (count as f32).sqrt().round() as i32;
    let scatter = |index: i32| {
        let (x, z) = (index % side - side / 2, index / side - side / 2);
        let mut rng = ChaCha8Rng::seed_from_u64((x * 1000 + z) as u64);
        let [width, depth] = [(); 2].map(|()| rng.gen_range(0.5..1.5));
        let height = [0.15, 0.25, 1.0, 2.5][rng.gen_range(0..4)];
        let centre = Vector::new(x as f32 * 3.0 + 1.5, height / 2.0, z as f32 * 3.0 + 1.5);
        cuboid(centre, Vector::new(width, height, depth), rng.gen_range(0.0..3.0))
    };
    // Rapier's sweeps lose accuracy on one huge box, so the floor is laid in slabs.
    let slabs = side / 8 + 2;
    let slab = |index: i32| {
        let at = |cell: i32| (cell - slabs / 2) as f32 * 24.0;
        cuboid(Vector::new(at(index % slabs), -0.5, at(index / slabs)), Vector::new(24.0, 1.0, 24.0), 0.0)
    };
    World {
        colliders: (0..side * side).map(scatter).chain((0..slabs * slabs).map(slab)).collect(),
        start: Vector::Y * 0.05,
        steer: circle,
    }
}

/// A square height field with cells of the given size, and a vertex at the origin.
fn field(cells: usize, cell: f32, height: impl Fn(f32, f32) -> f32) -> HeightField {
    let at = |index: usize| (index as f32 - (cells / 2) as f32) * cell;
    let heights = Array2::from_fn(cells + 1, cells + 1, |row, column| height(at(column), at(row)));
    let side = cells as f32 * cell;
    HeightField::new(heights, Vector::new(side, 1.0, side))
}

/// A slightly uneven mesh with 25 cm cells. More triangles only widen it.
pub fn fine_mesh(triangles: usize) -> World {
    let cells = (triangles as f32 / 8.0).sqrt().round() as usize * 2;
    let uneven = field(cells, 0.25, |x, z| 0.02 * (2.0 * x).sin() * (3.0 * z).sin());
    let (vertices, indices) = uneven.to_trimesh();
    let mesh = ColliderBuilder::trimesh(vertices, indices).expect("the mesh has triangles");
    World { colliders: vec![mesh.build()], start: Vector::Y * 0.05, steer: circle }
}

pub fn rolling_terrain() -> World {
    let hills = field(128, 0.5, |x, z| 0.5 * (0.7 * x).sin() * (0.9 * z).sin());
    World {
        colliders: vec![ColliderBuilder::new(SharedShape::new(hills)).build()],
        start: Vector::Y * 0.05,
        steer: circle,
    }
}

/// Up a flight and down again, over and over.
pub fn stairs() -> World {
    let step = |index: u8| {
        let (top, z) = (f32::from(index + 1) * 0.18, 1.0 + f32::from(index) * 0.3);
        cuboid(Vector::new(0.0, top / 2.0, z), Vector::new(6.0, top, 0.3), 0.0)
    };
    World {
        colliders: (0..40).map(step).chain([floor(30.0)]).collect(),
        start: Vector::Y * 0.05,
        steer: |time| (time / 2.5).floor() * std::f32::consts::PI,
    }
}

/// Pressing into a corner of 60 degrees, with a wavering hand.
pub fn corner() -> World {
    let wall = |side: f32| {
        let yaw = side * 30_f32.to_radians();
        let centre = Rotation::from_rotation_y(yaw) * Vector::new(-side * 0.25, 2.0, -3.0);
        cuboid(centre + Vector::Z * 1.5, Vector::new(0.5, 4.0, 6.0), yaw)
    };
    World {
        colliders: vec![floor(30.0), wall(-1.0), wall(1.0)],
        start: Vector::Y * 0.05,
        steer: |time| 0.4 * time.sin(),
    }
}
