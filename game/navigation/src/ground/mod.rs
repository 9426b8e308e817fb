//! The baked tiles, as one mesh.

pub mod graph;
pub mod polygon;
mod seams;

use crate::bake::Patch;
use crate::layout::{Area, Key, Layout};
use graph::Graph;
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;
use polygon::{gap, Face, Match, Polygon, Side, Spot, WALL};
use rustc_hash::FxHashMap;
use seams::Seam;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Tile {
    pub polygons: Vec<u32>,
    /// When it was last needed, by the clock of the navmesh.
    pub used: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Ground {
    pub layout: Layout,
    pub graph: Graph,
    #[serde(serialize_with = "crate::save::sorted")]
    pub tiles: FxHashMap<Key, Tile>,
}

impl Ground {
    pub fn new(layout: Layout) -> Self {
        Self { layout, graph: Graph::default(), tiles: FxHashMap::default() }
    }

    /// Adds a tile that is not there.
    pub fn add(&mut self, key: Key, patches: Vec<Patch>, used: u64) {
        let area = self.layout.area(key);
        // Floors above each other are a whole height apart.
        let slack = self.layout.agent.height / 2.0;
        let nearby = self.polygons_in(area.grown(self.layout.cell)).flat_map(|it| &self.graph.polygon(it).sides);
        let mut corners: FxHashMap<[u32; 2], Vec<u32>> = FxHashMap::default();
        for side in nearby.filter(|side| area.touches(Area { low: side.start, high: side.start })) {
            corners.entry(side.start.to_array().map(f32::to_bits)).or_default().push(side.corner);
        }

        let mut polygons = Vec::new();
        for Patch { outline, faces } in patches {
            let side = |(at, beyond): (Vector, Option<u16>)| {
                let here = corners.entry(at.xz().to_array().map(f32::to_bits)).or_default();
                let known = here.iter().copied().find(|&it| (self.graph.corner(it).at.y - at.y).abs() < slack);
                let corner = known.unwrap_or_else(|| self.graph.add_corner(at));
                here.push(corner);
                Side { corner, start: at.xz(), beyond: beyond.map_or(WALL, u32::from), is_borrowed: false }
            };
            let polygon = Polygon::new(outline.into_iter().map(side).collect(), faces.into_iter().map(Face).collect());
            polygons.push(self.graph.add_polygon(polygon));
        }
        for &polygon in &polygons {
            for side in self.graph.polygon_mut(polygon).sides.iter_mut().filter(|side| side.beyond != WALL) {
                side.beyond = polygons.get(side.beyond as usize).copied().unwrap_or(WALL);
            }
        }

        for (x, z, axis, edge) in
            [(-1, 0, 0, area.low), (1, 0, 0, area.high), (0, -1, 1, area.low), (0, 1, 1, area.high)]
        {
            if let Some(other) = self.tiles.get(&(key.0 + x, key.1 + z)) {
                Seam { axis, at: edge[axis] }.stitch(&mut self.graph, &polygons, &other.polygons, slack);
            }
        }
        self.tiles.insert(key, Tile { polygons, used });
    }

    /// Takes away a tile and every link that passes over it. False if it was not there.
    pub fn remove(&mut self, key: Key, link_reach: f32) -> bool {
        let Some(tile) = self.tiles.remove(&key) else { return false };
        for polygon in tile.polygons {
            self.graph.remove_polygon(polygon);
        }
        let area = self.layout.area(key);
        for polygon in self.polygons_in(area.grown(link_reach + self.layout.cell)).collect::<Vec<_>>() {
            seams::unstitch(&mut self.graph, polygon);
            for exit in self.graph.polygon(polygon).exits.clone() {
                if self.graph.corner(exit).link.is_some_and(|(it, _)| Area::between(it.from, it.to).touches(area)) {
                    self.graph.remove_link(exit);
                }
            }
        }
        true
    }

    /// The polygons of the tiles that touch `area`, row by row.
    pub fn polygons_in(&self, area: Area) -> impl Iterator<Item = u32> + '_ {
        let (first, last) = (self.layout.key(area.low), self.layout.key(area.high));
        let is_vast = (i64::from(last.0 - first.0) + 1) * (i64::from(last.1 - first.1) + 1) > self.tiles.len() as i64;
        let is_within = |key: &Key| (first.0..=last.0).contains(&key.0) && (first.1..=last.1).contains(&key.1);
        // The usual small area is looked up key by key, which allocates nothing.
        let (mut sifted, mut keys) = (Vec::new(), None);
        if is_vast {
            sifted.extend(self.tiles.keys().copied().filter(is_within));
            // The order settles ties, and the map's own differs after a save.
            sifted.sort_unstable_by_key(|&(x, z)| (z, x));
        } else {
            keys = Some(self.layout.keys(area));
        }
        let keys = keys.into_iter().flatten().chain(sifted);
        keys.filter_map(|key| self.tiles.get(&key)).flat_map(|tile| tile.polygons.iter().copied())
    }

    /// The match for a point that stands on this very face, which need not exist.
    pub fn standing_on(&self, polygon: u32, face: u32, point: Vector) -> Option<Match> {
        let at = self.graph.polygons().get(polygon as usize)?.faces.get(face as usize)?.under(point)?;
        (gap(at - point, &self.layout.agent) == 0.0).then_some(Match { face, spot: Spot { at, polygon }, gap: 0.0 })
    }

    /// The best match on one polygon, if its gap is at most `reach`.
    pub fn match_on(&self, polygon: u32, point: Vector, reach: f32) -> Option<Match> {
        let (piece, agent) = (self.graph.polygon(polygon), &self.layout.agent);
        if piece.min_gap(point, agent) > reach {
            return None;
        }
        let mut faces = 0..piece.faces.len() as u32;
        faces.find_map(|face| self.standing_on(polygon, face, point)).or_else(|| {
            let matches = piece.faces.iter().zip(0..).map(|(it, face)| {
                let at = it.under(point).unwrap_or_else(|| it.nearest_on_edge(point));
                Match { face, spot: Spot { at, polygon }, gap: gap(at - point, agent) }
            });
            matches.filter(|it| it.gap <= reach).min_by(|a, b| a.gap.total_cmp(&b.gap))
        })
    }

    /// The best match with a gap of at most `reach`.
    pub fn nearest(&self, point: Vector, reach: f32) -> Option<Match> {
        // Most points are on or beside the mesh, so the search starts small.
        [self.layout.cell, self.layout.agent.radius * 2.0, reach].into_iter().find_map(|within| {
            let within = within.min(reach);
            let mut best: Option<Match> = None;
            for polygon in self.polygons_in(Area::around(point, within)) {
                best = self.match_on(polygon, point, best.map_or(within, |it| it.gap)).or(best);
                if best.is_some_and(|it| it.gap == 0.0) {
                    break;
                }
            }
            best
        })
    }
}
