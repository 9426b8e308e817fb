//! The convex polygons of a navmesh, how they join, and what can be walked to in a straight line.

use crate::{surface::Surface, Agent};
use parry3d::glamx::{Vec2, Vec3Swizzles};
use parry3d::math::Vector;
use rerecast::{DetailNavmesh, PolygonNavmesh};
use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) const MOST_SIDES: usize = 6;
const WALL: u16 = PolygonNavmesh::NO_CONNECTION;

/// The ground on which the middle of an [`Agent`] can be. The default has none.
#[derive(Default)]
pub struct Navmesh {
    pub(crate) corners: Vec<Corner>,
    pub(crate) polygons: Vec<Polygon>,
    /// The corners of each stretch of ground that is joined to no other.
    pub(crate) islands: Vec<Vec<u16>>,
    /// The island with the greatest area.
    pub(crate) mainland: usize,
    pub(crate) surface: Surface,
    /// Of the agent.
    pub(crate) radius: f32,
    /// Tells a search of this mesh from a search of another.
    pub(crate) fingerprint: u64,
}

pub(crate) struct Corner {
    pub at: Vector,
    pub polygons: Vec<u16>,
    pub island: usize,
}

#[derive(Default)]
pub(crate) struct Polygon {
    sides: usize,
    corners: [u16; MOST_SIDES],
    /// Clockwise in the XZ plane, and closed by the first point again.
    outline: [Vec2; MOST_SIDES + 1],
    /// What lies beyond the side that starts at each corner.
    beyond: [u16; MOST_SIDES],
}

/// A point on the mesh.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub at: Vector,
    pub polygon: u16,
}

impl Polygon {
    pub fn corners(&self) -> &[u16] {
        &self.corners[..self.sides]
    }

    /// The polygon that a line enters on leaving this one.
    fn exit(&self, from: Vec2, along: Vec2) -> Option<u16> {
        let mut start = along.perp_dot(self.outline[0] - from);
        for side in 0..self.sides {
            let end = along.perp_dot(self.outline[side + 1] - from);
            // A line through a corner leaves by two sides, and one of them may be open.
            if start >= 0.0 && end <= 0.0 && start != end && self.beyond[side] != WALL {
                return Some(self.beyond[side]);
            }
            start = end;
        }
        None
    }
}

impl Navmesh {
    pub(crate) fn new(source: &PolygonNavmesh, detail: &DetailNavmesh, agent: Agent) -> Self {
        let origin = Vector::from(source.aabb.min.to_array());
        let voxel = Vector::new(source.cell_size, source.cell_height, source.cell_size);
        let place = |voxels: [u16; 3]| origin + Vector::from(voxels.map(f32::from)) * voxel;
        let corner = |at| Corner { at, polygons: Vec::new(), island: usize::MAX };
        let mut corners: Vec<_> = source.vertices.iter().map(|at| corner(place(at.to_array()))).collect();

        let mut polygons = Vec::new();
        for (indices, beyond) in source.polygons().zip(source.polygon_neighbors.chunks_exact(MOST_SIDES)) {
            let mut polygon = Polygon::default();
            polygon.beyond.copy_from_slice(beyond);
            for index in indices {
                let corner = &mut corners[index as usize];
                corner.polygons.push(polygons.len() as u16);
                polygon.corners[polygon.sides] = index;
                polygon.outline[polygon.sides] = corner.at.xz();
                polygon.sides += 1;
            }
            polygon.outline[polygon.sides] = polygon.outline[0];
            polygons.push(polygon);
        }

        let mut hasher = DefaultHasher::new();
        (&source.vertices, &source.polygons, [origin, voxel].map(|it| it.to_array().map(f32::to_bits)))
            .hash(&mut hasher);
        let mut mesh = Self {
            corners,
            polygons,
            surface: Surface::new(detail, agent),
            radius: agent.radius,
            fingerprint: hasher.finish(),
            ..Self::default()
        };
        mesh.find_islands();
        mesh
    }

    /// The mesh as triangles, for drawing.
    pub fn triangles(&self) -> impl Iterator<Item = [Vector; 3]> + '_ {
        self.surface.faces.iter().map(|face| face.corners)
    }

    pub(crate) fn island_of(&self, polygon: u16) -> usize {
        self.corners[self.polygons[polygon as usize].corners[0] as usize].island
    }

    pub(crate) fn sees_corner(&self, from: Spot, corner: u16) -> bool {
        let to = self.corners[corner as usize].at;
        self.crosses(from, to, |polygon| self.polygons[polygon as usize].corners().contains(&corner))
    }

    pub(crate) fn sees(&self, from: Spot, to: Spot) -> bool {
        self.crosses(from, to.at, |polygon| polygon == to.polygon)
    }

    /// Going by polygons, not by distance, keeps a point on another floor from counting as reached.
    fn crosses(&self, from: Spot, to: Vector, has_arrived: impl Fn(u16) -> bool) -> bool {
        let (start, along) = (from.at.xz(), (to - from.at).xz());
        std::iter::successors(Some(from.polygon), |&polygon| self.polygons[polygon as usize].exit(start, along))
            .take(self.polygons.len())
            .any(has_arrived)
    }

    fn find_islands(&mut self) {
        for seed in 0..self.corners.len() {
            let mut island = Vec::new();
            let mut open = vec![seed as u16];
            while let Some(index) = open.pop() {
                let corner = &mut self.corners[index as usize];
                if corner.island == usize::MAX {
                    corner.island = self.islands.len();
                    island.push(index);
                    open.extend(corner.polygons.iter().flat_map(|&it| self.polygons[it as usize].corners()));
                }
            }
            if !island.is_empty() {
                self.islands.push(island);
            }
        }
        let mut areas = vec![0.0; self.islands.len()];
        for face in &self.surface.faces {
            let [a, b, c] = face.corners;
            areas[self.island_of(face.polygon)] += (b - a).cross(c - a).length();
        }
        self.mainland = (0..areas.len()).max_by(|&a, &b| f32::total_cmp(&areas[a], &areas[b])).unwrap_or(0);
    }
}
