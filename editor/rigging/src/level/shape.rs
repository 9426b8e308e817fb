//! The triangles of a solid, joined where their corners meet.

use glam::Vec3;
use std::collections::{BTreeMap, HashMap};

/// The physics finds no hull round points that are thinner than this share of their length.
const FLAT: f32 = 1e-3;

#[derive(Default)]
pub struct Shape {
    pub points: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn has_area([a, b, c]: &[Vec3; 3]) -> bool {
    (b - a).cross(c - a) != Vec3::ZERO
}

impl Shape {
    /// Triangles with no area are left out.
    pub fn weld(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let (mut shape, mut known) = (Self::default(), HashMap::new());
        for triangle in triangles.filter(has_area) {
            shape.triangles.push(triangle.map(|point| {
                // Adding zero makes the two zeros one.
                *known.entry((point + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                    shape.points.push(point);
                    shape.points.len() as u32 - 1
                })
            }));
        }
        shape
    }

    /// Its parts that share no corner.
    pub fn islands(&self) -> Vec<Self> {
        let mut leaders: Vec<usize> = (0..self.points.len()).collect();
        let leader = |leaders: &mut [usize], point: u32| {
            let mut point = point as usize;
            while leaders[point] != point {
                leaders[point] = leaders[leaders[point]];
                point = leaders[point];
            }
            point
        };
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| leader(&mut leaders, corner));
            let first = a.min(b).min(c);
            (leaders[a], leaders[b], leaders[c]) = (first, first, first);
        }
        let mut islands: BTreeMap<usize, Vec<[Vec3; 3]>> = BTreeMap::new();
        for triangle in &self.triangles {
            let corners = triangle.map(|corner| self.points[corner as usize]);
            islands.entry(leader(&mut leaders, triangle[0])).or_default().push(corners);
        }
        islands.into_values().map(|triangles| Self::weld(triangles.into_iter())).collect()
    }

    /// Whether it has no hull.
    pub fn is_flat(&self) -> bool {
        let Some(&origin) = self.points.first() else { return true };
        let farthest = |distance: &dyn Fn(Vec3) -> f32| {
            let offsets = self.points.iter().map(|&point| point - origin);
            offsets.max_by(|a, b| distance(*a).total_cmp(&distance(*b))).unwrap_or_default()
        };
        let long = farthest(&Vec3::length_squared);
        let normal = long.cross(farthest(&|offset| offset.cross(long).length_squared())).normalize_or_zero();
        farthest(&|offset| offset.dot(normal).abs()).dot(normal).abs() <= FLAT * long.length()
    }
}
