//! The polygons, corners and links of all tiles, and what can be walked to in a straight line.
//!
//! Slots are used again but never taken away, so an old index is always safe to look up.

use super::polygon::{Polygon, Spot, WALL};
use crate::link::Link;
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;
use serde::{Deserialize, Serialize};

/// A place where a route can turn: a corner of polygons, or the start of a link.
#[derive(Serialize, Deserialize)]
pub struct Corner {
    /// Not a number in a free slot.
    #[serde(with = "crate::as_floats")]
    pub at: Vector,
    pub polygons: Vec<u32>,
    /// The link that starts here, and the polygon that it ends on.
    pub link: Option<(Link, u32)>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Graph {
    corners: Vec<Corner>,
    polygons: Vec<Polygon>,
    free_corners: Vec<u32>,
    free_polygons: Vec<u32>,
}

fn store<T>(slots: &mut Vec<T>, free: &mut Vec<u32>, item: T) -> u32 {
    if let Some(index) = free.pop() {
        slots[index as usize] = item;
        return index;
    }
    slots.push(item);
    slots.len() as u32 - 1
}

impl Graph {
    pub fn corner(&self, index: u32) -> &Corner {
        &self.corners[index as usize]
    }

    pub fn polygon(&self, index: u32) -> &Polygon {
        &self.polygons[index as usize]
    }

    pub fn polygon_mut(&mut self, index: u32) -> &mut Polygon {
        &mut self.polygons[index as usize]
    }

    pub fn polygons(&self) -> &[Polygon] {
        &self.polygons
    }

    pub fn corners(&self) -> &[Corner] {
        &self.corners
    }

    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.corners.iter().filter_map(|corner| Some(corner.link?.0))
    }

    pub fn add_corner(&mut self, at: Vector) -> u32 {
        store(&mut self.corners, &mut self.free_corners, Corner { at, polygons: Vec::new(), link: None })
    }

    pub fn attach(&mut self, corner: u32, polygon: u32) {
        self.corners[corner as usize].polygons.push(polygon);
    }

    /// A corner goes with its last polygon.
    pub fn detach(&mut self, index: u32, polygon: u32) {
        let corner = &mut self.corners[index as usize];
        let Some(place) = corner.polygons.iter().position(|&it| it == polygon) else { return };
        corner.polygons.remove(place);
        if corner.polygons.is_empty() {
            (corner.at, corner.link) = (Vector::NAN, None);
            self.free_corners.push(index);
        }
    }

    pub fn add_polygon(&mut self, polygon: Polygon) -> u32 {
        let corners: Vec<_> = polygon.corners().collect();
        let index = store(&mut self.polygons, &mut self.free_polygons, polygon);
        for corner in corners {
            self.attach(corner, index);
        }
        index
    }

    pub fn remove_polygon(&mut self, index: u32) {
        let old = std::mem::replace(self.polygon_mut(index), Polygon::new(Vec::new(), Vec::new()));
        for &link in old.exits.iter().chain(&old.entries) {
            self.remove_link(link);
        }
        for side in &old.sides {
            self.detach(side.corner, index);
            if side.beyond != WALL {
                for back in self.polygon_mut(side.beyond).sides.iter_mut().filter(|it| it.beyond == index) {
                    back.beyond = WALL;
                }
            }
        }
        self.free_polygons.push(index);
    }

    pub fn add_link(&mut self, link: Link, from: u32, to: u32) {
        let corner = self.add_corner(link.from);
        self.corners[corner as usize].link = Some((link, to));
        self.attach(corner, from);
        self.polygon_mut(from).exits.push(corner);
        self.polygon_mut(to).entries.push(corner);
    }

    pub fn remove_link(&mut self, corner: u32) {
        let Some((_, to)) = self.corner(corner).link else { return };
        let from = self.corner(corner).polygons[0];
        self.polygon_mut(from).exits.retain(|&it| it != corner);
        self.polygon_mut(to).entries.retain(|&it| it != corner);
        self.detach(corner, from);
    }

    pub fn sees(&self, from: Spot, to: Spot, effort: &mut u32) -> bool {
        self.crosses(from, self.polygon(to.polygon).within(to.at), effort, |polygon| polygon == to.polygon)
    }

    pub fn sees_corner(&self, from: Spot, corner: u32, effort: &mut u32) -> bool {
        let Corner { at, polygons, .. } = self.corner(corner);
        let to = if let [only] = polygons[..] { self.polygon(only).within(*at) } else { *at };
        self.crosses(from, to, effort, |polygon| polygons.contains(&polygon))
    }

    /// Follows a line over the polygons, adding one to `effort` for each, until it has arrived.
    ///
    /// Going by polygons, not by distance, keeps a point on another floor from counting as reached.
    pub fn crosses(&self, from: Spot, to: Vector, effort: &mut u32, mut has_arrived: impl FnMut(u32) -> bool) -> bool {
        let origin = self.polygon(from.polygon).within(from.at).xz();
        let along = to.xz() - origin;
        let past = along.length_squared() * 1.001 + 1e-3;
        let mut polygon = from.polygon;
        'polygons: for _ in 0..self.polygons.len() {
            *effort += 1;
            if has_arrived(polygon) {
                return true;
            }
            let sides = &self.polygon(polygon).sides;
            let Some(mut side) = sides.last() else { break };
            let mut start = along.perp_dot(side.start - origin);
            for next in sides {
                let end = along.perp_dot(next.start - origin);
                // A line through a corner leaves by two sides, and one of them may be open.
                if start >= 0.0 && end <= 0.0 && start != end && side.beyond != WALL {
                    if along.dot(side.start - origin).min(along.dot(next.start - origin)) > past {
                        return false;
                    }
                    polygon = side.beyond;
                    continue 'polygons;
                }
                (side, start) = (next, end);
            }
            break;
        }
        false
    }
}
