//! A two-sided triangle, which may be degenerate.

use super::{nearest_on_segment, Bounds};
use parry3d::glamx::Vec3A;

/// Below this squared sine of its corner, a triangle's normal is noise and only its edges count.
const SLIVER: f32 = 1e-10;

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [Vec3A; 3],
}

impl Triangle {
    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.corners;
        // Adding zero times the sum carries a NaN or an infinity past `min` and `max`.
        let poison = (a + b + c) * 0.0;
        Bounds { min: a.min(b).min(c) + poison, max: a.max(b).max(c) }
    }

    /// The unit normal, or zero if the triangle has no area.
    pub fn normal(&self) -> Vec3A {
        let [a, b, c] = self.corners;
        let (ab, ac) = (b - a, c - a);
        let normal = ab.cross(ac);
        let squared = normal.length_squared();
        if squared > SLIVER * ab.length_squared() * ac.length_squared() {
            normal / squared.sqrt()
        } else {
            Vec3A::ZERO
        }
    }

    /// The point nearest to `point`, given this triangle's [`normal`](Self::normal).
    pub fn nearest(&self, normal: Vec3A, point: Vec3A) -> Vec3A {
        let [a, b, c] = self.corners;
        let mut nearest = point - normal * (point - a).dot(normal);
        let mut min_squared = f32::INFINITY;
        for (start, span) in [(a, b - a), (b, c - b), (c, a - c)] {
            if span.cross(point - start).dot(normal) <= 0.0 {
                let on_edge = nearest_on_segment(start, span, point);
                let squared = on_edge.distance_squared(point);
                if squared < min_squared {
                    (nearest, min_squared) = (on_edge, squared);
                }
            }
        }
        nearest
    }
}
