//! Seeded random levels of boxes.

use crate::{game::*, support::*};
use parry3d::query::{Ray, RayCast};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SEEDS: u64 = 48;
/// A way that keeps this far from every box must be found, wherever the voxels fall.
const ROOMY: f32 = 0.6;

/// The boxes of a maze, each grown by [`ROOMY`].
struct Maze(Vec<(Aabb, Pose)>);

impl Maze {
    fn random(random: &mut ChaCha8Rng, is_square: bool) -> Self {
        let wall = |_| {
            let half = vec3(random.gen_range(0.05..4.0) + ROOMY, 2.0, random.gen_range(0.05..0.6) + ROOMY);
            let at = vec3(random.gen_range(-12.0..12.0), 0.0, random.gen_range(-12.0..12.0));
            let quarters: f32 = random.gen_range(0.0..2.0);
            let turn = if is_square { quarters.floor() } else { quarters } * std::f32::consts::FRAC_PI_2;
            (Aabb::new(-half, half), Pose::from_parts(at, Rotation::from_rotation_y(turn)))
        };
        Self((0..30).map(wall).collect())
    }

    fn solids(&self) -> Vec<Solid> {
        let wall = |(it, pose): &(Aabb, Pose)| (SharedShape::cuboid(it.maxs.x - ROOMY, 2.0, it.maxs.z - ROOMY), *pose);
        self.0.iter().map(wall).chain([block([-14.0, -1.0, -14.0], [14.0, 0.0, 14.0])]).collect()
    }

    fn is_free(&self, point: Vector) -> bool {
        let is_in = |(it, pose): &(Aabb, Pose)| it.contains_local_point(pose.inverse() * point);
        point.abs().max_element() < 14.0 - ROOMY && !self.0.iter().any(is_in)
    }

    fn is_clear(&self, from: Vector, to: Vector) -> bool {
        !self.0.iter().any(|(it, pose)| it.intersects_ray(pose, &Ray::new(from, to - from), 1.0))
    }

    fn free_point(&self, random: &mut ChaCha8Rng) -> Vector {
        let point = || vec3(random.gen_range(-14.0..14.0), 0.0, random.gen_range(-14.0..14.0));
        std::iter::repeat_with(point).find(|&point| self.is_free(point)).unwrap()
    }

    /// The exact shortest way to the goal from each corner of a grown box that has one.
    fn ways_to(&self, goal: Vector) -> Vec<(Vector, f32)> {
        let corners = self.0.iter().flat_map(|(it, pose)| {
            [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
                .map(|(x, z)| *pose * ((it.maxs + 1e-3) * vec3(x, 0.0, z)))
        });
        let mut open: Vec<_> = corners.filter(|&it| self.is_free(it)).map(|it| (it, f32::INFINITY)).collect();
        open.push((goal, 0.0));
        let mut ways = Vec::new();
        while let Some((at, rest)) = open.pop().filter(|it| it.1.is_finite()) {
            ways.push((at, rest));
            for (corner, way) in open.iter_mut().filter(|it| self.is_clear(it.0, at)) {
                *way = way.min(rest + corner.distance(at));
            }
            open.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        ways
    }
}

#[test]
fn walkers_arrive_by_nearly_the_shortest_way() {
    let mut arrivals = 0;
    for seed in 0..SEEDS {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let maze = Maze::random(random, seed % 2 == 0);
        let mut game = Game::settled(&maze.solids());
        let goal = maze.free_point(random);
        let ways = maze.ways_to(goal);
        for _ in 0..20 {
            let start = maze.free_point(random);
            let path = game.follow(start, goal);
            let in_sight = ways.iter().filter(|way| maze.is_clear(start, way.0));
            let Some(shortest) = in_sight.map(|way| start.distance(way.0) + way.1).reduce(f32::min) else { continue };
            assert!(path[path.len() - 1].distance(goal) < 0.2, "seed {seed} from {start}");
            assert!(length(&path) <= 1.25 * shortest, "seed {seed} from {start}: {} for {shortest}", length(&path));
            arrivals += 1;
        }
    }
    assert!(arrivals > 10 * SEEDS);
}

#[test]
fn the_same_level_gives_the_same_mesh_and_walk() {
    let [first, second] = [(); 2].map(|()| {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let maze = Maze::random(random, false);
        let mut game = Game::settled(&maze.solids());
        let goal = maze.free_point(random);
        let path = game.follow(maze.free_point(random), goal);
        (game.mesh.triangles().collect::<Vec<_>>(), path)
    });
    assert!(length(&first.1) > 0.0);
    assert_eq!(first, second);
}
