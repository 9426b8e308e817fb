//! Joins polygons across the border between two tiles.
//!
//! Each side is split where the other tile has a corner, so a seam is like any other shared side.

use super::graph::Graph;
use super::polygon::{Side, WALL};
use parry3d::glamx::Vec2;

/// The line on which the coordinate `axis` of the XZ plane is `at`.
#[derive(Clone, Copy)]
pub struct Seam {
    pub axis: usize,
    pub at: f32,
}

impl Seam {
    fn holds(self, point: Vec2) -> bool {
        point[self.axis] == self.at
    }

    /// From where to where along the seam a polygon touches it.
    fn stretch(self, graph: &Graph, polygon: u32) -> Option<(f32, f32)> {
        let points = graph.polygon(polygon).sides.iter().filter(|side| self.holds(side.start));
        let along = points.map(|side| side.start[1 - self.axis]);
        along.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// Ground on the two sides is one floor if its heights differ by less than `slack`.
    pub fn stitch(self, graph: &mut Graph, these: &[u32], those: &[u32], slack: f32) {
        let [these, those] = [these, those]
            .map(|all| all.iter().filter_map(|&it| Some((it, self.stretch(graph, it)?))).collect::<Vec<_>>());
        for &(one, first) in &these {
            for &(other, second) in &those {
                let (low, high) = (first.0.max(second.0), first.1.min(second.1));
                let mut middle = Vec2::splat((low + high) / 2.0);
                middle[self.axis] = self.at;
                let height = |polygon| graph.polygon(polygon).surface_at(middle).map_or(f32::NAN, |it| it.y);
                if low < high && (height(one) - height(other)).abs() < slack {
                    self.borrow(graph, one, other);
                    self.borrow(graph, other, one);
                    self.open(graph, one, other, (low, high));
                    self.open(graph, other, one, (low, high));
                }
            }
        }
    }

    fn borrow(self, graph: &mut Graph, polygon: u32, lender: u32) {
        let offered: Vec<_> = graph.polygon(lender).sides.iter().filter(|it| self.holds(it.start)).copied().collect();
        for Side { corner, start: point, .. } in offered {
            let is_split = |(side, end): (&Side, Vec2)| {
                self.holds(side.start) && self.holds(end) && (side.start - point).dot(end - point) < 0.0
            };
            let Some(index) = graph.polygon(polygon).edges().position(is_split) else { continue };
            let sides = &mut graph.polygon_mut(polygon).sides;
            sides.insert(index + 1, Side { corner, start: point, beyond: sides[index].beyond, is_borrowed: true });
            graph.attach(corner, polygon);
        }
    }

    fn open(self, graph: &mut Graph, polygon: u32, beyond: u32, (low, high): (f32, f32)) {
        let is_shared = |point: Vec2| self.holds(point) && (low..=high).contains(&point[1 - self.axis]);
        let sides = &mut graph.polygon_mut(polygon).sides;
        for index in 0..sides.len() {
            if is_shared(sides[index].start) && is_shared(sides[(index + 1) % sides.len()].start) {
                sides[index].beyond = beyond;
            }
        }
    }
}

/// Gives back the corners that were borrowed from a tile that has gone.
pub fn unstitch(graph: &mut Graph, polygon: u32) {
    for index in (1..graph.polygon(polygon).sides.len()).rev() {
        let sides = &mut graph.polygon_mut(polygon).sides;
        if sides[index].is_borrowed && sides[index].beyond == WALL && sides[index - 1].beyond == WALL {
            let corner = sides.remove(index).corner;
            graph.detach(corner, polygon);
        }
    }
}
