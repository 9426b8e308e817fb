//! The known ways from corners to one point, and which of them a walker should take.

use crate::ground::{graph::Graph, polygon::Spot};
use parry3d::math::Vector;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Bounds the sight lines that one choice tries.
const MAX_CHOICES: usize = 12;

/// A corner to walk straight at, or none for the source.
pub type Target = Option<u32>;

/// How a corner gets to the source.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Way {
    /// Where the corner was. Its slot may since have gone to another.
    #[serde(with = "crate::as_floats")]
    pub at: Vector,
    pub length: f32,
    /// For the start of a link this is the link itself.
    pub next: Target,
    /// Its neighbours have been told of it.
    pub is_expanded: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Ways {
    pub source: Spot,
    #[serde(serialize_with = "crate::save::sorted")]
    pub known: FxHashMap<u32, Way>,
}

impl Ways {
    pub fn of(&self, graph: &Graph, corner: u32) -> Option<&Way> {
        self.known.get(&corner).filter(|way| way.at == graph.corner(corner).at)
    }

    /// Where a target is, and the length of the way on from there.
    pub fn place(&self, graph: &Graph, target: Target) -> Option<(Vector, f32)> {
        target.map_or(Some((self.source.at, 0.0)), |corner| self.of(graph, corner).map(|way| (way.at, way.length)))
    }

    pub fn sees(&self, graph: &Graph, from: Spot, target: Target, effort: &mut u32) -> bool {
        match target {
            Some(corner) => graph.sees_corner(from, corner, effort),
            None => graph.sees(from, self.source, effort),
        }
    }

    /// The target in sight with the shortest way, and that length. The choice is among the polygon's
    /// corners and links, where they lead, and the walker's last choice, which keeps it from wavering.
    pub fn best(&self, graph: &Graph, from: Spot, last: Target, effort: &mut u32) -> Option<(Target, f32)> {
        if from.polygon == self.source.polygon {
            return Some((None, from.at.distance(self.source.at)));
        }
        let polygon = graph.polygon(from.polygon);
        let mut nearby: Option<(Target, f32)> = None;
        let (mut farther, mut count) = ([(None, 0.0); MAX_CHOICES], 0);
        let mut offer = |target: Target| {
            if count < MAX_CHOICES && farther[..count].iter().all(|it| it.0 != target) {
                if let Some((at, rest)) = self.place(graph, target) {
                    farther[count] = (target, from.at.distance(at) + rest);
                    count += 1;
                }
            }
        };
        if last.is_some() {
            offer(last);
        }
        for corner in polygon.corners().chain(polygon.exits.iter().copied()) {
            *effort += 1;
            let Some(way) = self.of(graph, corner) else { continue };
            let length = from.at.distance(way.at) + way.length;
            if nearby.is_none_or(|best| length < best.1) {
                nearby = Some((Some(corner), length));
            }
            if way.next != Some(corner) {
                offer(way.next);
            }
        }
        farther[..count].sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        let mut better = farther[..count].iter().take_while(|it| nearby.is_none_or(|best| it.1 < best.1));
        better.find(|it| self.sees(graph, from, it.0, effort)).copied().or(nearby)
    }
}
