//! A solid convex polyhedron. Parry's own queries on one are iterative and allocate when inside.

use super::triangle::Triangle;
use parry3d::glamx::Vec3A;
use parry3d::shape::ConvexPolyhedron;

pub struct Hull {
    /// Each with its outward normal.
    faces: Vec<(Triangle, Vec3A)>,
}

impl Hull {
    pub fn new(polyhedron: &ConvexPolyhedron) -> Self {
        let (points, indices) = polyhedron.to_trimesh();
        let faces = indices.iter().map(|face| {
            let corners = face.map(|index| points[index as usize].into());
            let triangle = Triangle { corners };
            (triangle, triangle.normal())
        });
        Self { faces: faces.filter(|(_, normal)| *normal != Vec3A::ZERO).collect() }
    }

    /// The point nearest to `point`, which is `point` itself if that is inside.
    pub fn nearest(&self, point: Vec3A) -> Vec3A {
        let (mut nearest, mut min_squared) = (point, f32::INFINITY);
        for (triangle, normal) in &self.faces {
            let height = (point - triangle.corners[0]).dot(*normal);
            if height > 0.0 && height * height < min_squared {
                let on_face = triangle.nearest(*normal, point);
                let squared = on_face.distance_squared(point);
                if squared < min_squared {
                    (nearest, min_squared) = (on_face, squared);
                }
            }
        }
        nearest
    }

    /// A point and the outward normal of each face.
    pub fn planes(&self) -> impl Iterator<Item = (Vec3A, Vec3A)> + '_ {
        let faces = self.faces.iter();
        faces.map(|(triangle, normal)| (triangle.corners[0], *normal))
    }
}
