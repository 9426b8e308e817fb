//! The shape of the mesh round each bone, as a few points, so that asking about it costs the same for any mesh.

use crate::joint::Joint;
use glam::Vec3;
use std::sync::LazyLock;

/// Toward the faces, edges and corners of a cube.
static DIRECTIONS: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let cells = (0..27).map(|cell| Vec3::from([cell % 3, cell / 3 % 3, cell / 9].map(|step| step as f32 - 1.0)));
    cells.filter_map(Vec3::try_normalize).collect()
});

/// For each bone that has any, its farthest vertex in each direction, in the bone's space.
pub struct Flesh(Vec<Vec<Vec3>>);

impl Flesh {
    pub fn new(bones: usize, vertices: impl Iterator<Item = (usize, Vec3)>) -> Self {
        let (mut hulls, directions) = (vec![Vec::new(); bones], &*DIRECTIONS);
        for (bone, vertex) in vertices {
            hulls[bone].resize(directions.len(), vertex);
            for (farthest, direction) in hulls[bone].iter_mut().zip(directions) {
                if direction.dot(vertex - *farthest) > 0.0 {
                    *farthest = vertex;
                }
            }
        }
        Self(hulls)
    }

    pub fn covers(&self, bone: usize) -> bool {
        self.0.get(bone).is_some_and(|hull| !hull.is_empty())
    }

    /// The outline of some bones in a pose.
    pub fn points<'a>(&'a self, world: &'a [Joint], bones: &'a [usize]) -> impl Iterator<Item = Vec3> + 'a {
        let hull = |bone: usize| self.0.get(bone).into_iter().flatten();
        bones.iter().flat_map(move |&bone| hull(bone).map(move |&point| world[bone].transform(point)))
    }

    /// None if those bones have no flesh.
    pub fn lowest(&self, world: &[Joint], bones: &[usize]) -> Option<f32> {
        self.points(world, bones).map(|point| point.y).reduce(f32::min)
    }

    /// How far a ball reaches into any of some bones' flesh, or zero.
    pub fn depth(&self, world: &[Joint], bones: &[usize], centre: Vec3, radius: f32) -> f32 {
        let depth = |&bone: &usize| {
            let centre = world[bone].inverse().transform(centre);
            let faces = self.0.get(bone)?.iter().zip(&*DIRECTIONS);
            faces.map(|(farthest, direction)| direction.dot(*farthest - centre) + radius).reduce(f32::min)
        };
        bones.iter().filter_map(depth).fold(0.0, f32::max)
    }
}
