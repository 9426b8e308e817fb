//! Which tiles are baked, and when.

use crate::bake::{self, Collider};
use crate::ground::Ground;
use crate::layout::{is_sane, Area, Key, Layout, BORDER};
use crate::level::Level;
use crate::queue::{Priority, Queue};
use crate::{abilities::Abilities, agent::Agent, link::Link, links, save};
use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

/// With more tiles than this, those long unused are forgotten. With twice as many, any may be.
const MANY_TILES: usize = 4096;
/// In calls of `work`.
const LONG_UNUSED: u64 = 600;
/// How far from its middle, in tiles, a region can be wanted.
const MAX_WANTED: f32 = 31.0;
/// How many changes are remembered. A search that is older than all of them starts again.
const CHANGES_KEPT: usize = 64;
/// Stands in for an invalid agent, so that tile sizes stay finite.
const PLACEHOLDER_AGENT: Agent = Agent { radius: 1.0, height: 1.0, step_offset: 0.0, slope_limit: 0.0 };

/// The ground on which the middle of an [`Agent`] can be.
///
/// It is made of square tiles, sixteen radii wide, that each span every height.
#[derive(Serialize, Deserialize)]
pub struct Navmesh {
    pub(crate) ground: Ground,
    /// Tells a search of this mesh from a search of another.
    #[serde(skip, default = "new_identity")]
    pub(crate) identity: u64,
    /// Counts the calls of `work`.
    pub(crate) clock: u64,
    /// Counts the changes to what was already baked.
    pub(crate) revision: u64,
    /// How far apart in the XZ plane the ends of a link can be. Zero if there are no links.
    pub(crate) link_reach: f32,
    abilities: Abilities,
    /// Why nothing can be baked.
    error: Option<String>,
    queue: Queue,
    /// The latest first.
    changes: VecDeque<Area>,
}

fn new_identity() -> u64 {
    static MADE: AtomicU64 = AtomicU64::new(1);
    MADE.fetch_add(1, Ordering::Relaxed)
}

impl Navmesh {
    /// A mesh without bounds and, until [`work`](Self::work) bakes them, without tiles.
    ///
    /// If the agent or its abilities make no sense, it stays empty and `work` says why.
    pub fn new(agent: Agent, abilities: Abilities) -> Self {
        let error = agent.check().and(abilities.check()).err();
        let (agent, abilities) =
            if error.is_some() { (PLACEHOLDER_AGENT, Abilities::default()) } else { (agent, abilities) };
        let layout = Layout::new(agent);
        Self {
            ground: Ground::new(layout),
            identity: new_identity(),
            clock: 0,
            revision: 0,
            link_reach: links::reach(&layout, &abilities),
            abilities,
            error,
            queue: Queue::default(),
            changes: VecDeque::new(),
        }
    }

    /// Asks for the tiles of `region` ahead of need, from its middle outward and up to 31 tiles from there.
    pub fn want(&mut self, region: Aabb) {
        let (layout, middle) = (self.ground.layout, region.center());
        if is_sane(middle) {
            let limit = Area::around(middle, MAX_WANTED * layout.tile());
            let area = Area { low: region.mins.xz().max(limit.low), high: region.maxs.xz().min(limit.high) };
            let (x, z) = layout.key(middle.xz());
            let mut keys: Vec<_> = layout.keys(area).collect();
            keys.sort_by_key(|key| (key.0 - x).pow(2) + (key.1 - z).pow(2));
            for key in keys {
                self.need_tile(key, Priority::Prefetch);
            }
        }
    }

    /// Says that solids or ladders changed within `region`. For something that moved, cover where it was too.
    ///
    /// The tiles there stay in use as they are until they are baked again, which they are before any others.
    pub fn invalidate(&mut self, region: Aabb) {
        let layout = self.ground.layout;
        let area = Area::of(&region).grown(BORDER as f32 * layout.cell);
        let mut keys: Vec<_> = self.ground.tiles.keys().filter(|&&key| layout.area(key).touches(area)).collect();
        keys.sort_unstable();
        for &key in keys {
            self.queue.push(key, Priority::Stale);
        }
    }

    /// Bakes up to `max_tiles` of the most urgent tiles, with their links, and returns how many.
    ///
    /// Meshes are two-sided, and no floor is left inside a convex solid. Solids and triangles that
    /// are not finite are left out.
    ///
    /// # Errors
    ///
    /// A sentence for the level's designer, if the agent makes no sense, a shape is of an unknown kind, or a tile is
    /// too tall or too intricate. That tile keeps what could be baked of it and is not tried again until it is
    /// invalidated, so the next call carries on.
    pub fn work(&mut self, level: &mut dyn Level, max_tiles: usize) -> Result<usize, String> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        self.clock += 1;
        for count in 0..max_tiles {
            let Some(key) = self.queue.pop() else { return Ok(count) };
            self.bake_tile(level, key)?;
        }
        Ok(max_tiles)
    }

    /// Whether no tile waits to be baked.
    pub fn is_settled(&self) -> bool {
        self.queue.is_empty()
    }

    /// The nearest place on the baked mesh that is at most `within` from `point`.
    pub fn nearest(&self, point: Vector, within: f32) -> Option<Vector> {
        if !is_sane(point) || within.is_nan() {
            return None;
        }
        let (mut best, mut reach) = (None, within);
        for polygon in self.ground.polygons_in(Area::around(point, within)).map(|it| self.ground.graph.polygon(it)) {
            if point.max(polygon.bounds.mins).min(polygon.bounds.maxs).distance(point) <= reach {
                for at in polygon.faces.iter().map(|it| it.under(point).unwrap_or_else(|| it.nearest_on_edge(point))) {
                    if at.distance(point) <= reach {
                        (best, reach) = (Some(at), at.distance(point));
                    }
                }
            }
        }
        best
    }

    /// The mesh as triangles, for drawing.
    pub fn triangles(&self) -> impl Iterator<Item = [Vector; 3]> + '_ {
        self.ground.graph.polygons().iter().flat_map(|polygon| &polygon.faces).map(|face| face.0)
    }

    /// The drops, jumps and ladders, for drawing.
    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.ground.graph.links()
    }

    /// All of its state, with the tiles that wait to be baked, for a saved game.
    pub fn to_bytes(&self) -> Vec<u8> {
        save::to_bytes(self)
    }

    /// A mesh that goes on exactly like the one that gave [`to_bytes`](Self::to_bytes).
    ///
    /// None if the bytes are damaged or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        save::from_bytes(bytes)
    }

    /// Counts that never go down, and that a search relies on.
    pub(crate) fn progress(&self) -> [u64; 4] {
        let graph = &self.ground.graph;
        [self.clock, self.revision, graph.polygons().len() as u64, graph.corners().len() as u64]
    }

    /// Whether all of `area` is baked. What is not is asked for.
    pub(crate) fn need(&mut self, area: Area, priority: Priority) -> bool {
        let mut is_baked = true;
        for key in self.ground.layout.keys(area) {
            is_baked &= self.need_tile(key, priority);
        }
        is_baked
    }

    pub(crate) fn has_changed(&self, area: Area, since: u64) -> bool {
        let count = (self.revision - since) as usize;
        count > self.changes.len() || self.changes.iter().take(count).any(|change| change.touches(area))
    }

    fn need_tile(&mut self, key: Key, priority: Priority) -> bool {
        if let Some(tile) = self.ground.tiles.get_mut(&key) {
            tile.used = self.clock;
        } else if self.error.is_none() {
            self.queue.push(key, priority);
            return false;
        }
        true
    }

    fn bake_tile(&mut self, level: &mut dyn Level, key: Key) -> Result<(), String> {
        let layout = self.ground.layout;
        let region = layout.area(key).grown(self.link_reach + BORDER as f32 * layout.cell).column();
        let mut colliders = Vec::new();
        level.solids(region, &mut |shape, pose| colliders.push(Collider::new(shape, pose)));
        colliders.retain(|collider| collider.may_touch(&region));
        let solid_count = colliders.len();
        level.one_way_floors(region, &mut |shape, pose| colliders.push(Collider::new(shape, pose)));
        let ladders = if self.abilities.climbs_ladders { level.ladders(region) } else { Vec::new() };

        let (patches, outcome) = bake::tile(&colliders, &layout, key);
        self.remove(key);
        self.ground.add(key, patches, self.clock);
        for area in links::add(&mut self.ground, key, &self.abilities, &colliders, solid_count, &ladders) {
            self.note_change(area);
        }
        self.forget();
        outcome
    }

    fn remove(&mut self, key: Key) {
        if self.ground.remove(key, self.link_reach) {
            self.note_change(self.ground.layout.area(key));
        }
    }

    fn note_change(&mut self, area: Area) {
        self.revision += 1;
        self.changes.push_front(area);
        self.changes.truncate(CHANGES_KEPT);
    }

    /// Two go for each that comes, so that the mesh shrinks again after a busy spell.
    fn forget(&mut self) {
        for _ in 0..2 {
            let tiles = &self.ground.tiles;
            if tiles.len() <= MANY_TILES {
                return;
            }
            let oldest = tiles.iter().map(|(key, tile)| (tile.used, *key)).min();
            if let Some((_, key)) = oldest.filter(|it| it.0 + LONG_UNUSED < self.clock || tiles.len() > 2 * MANY_TILES)
            {
                self.remove(key);
            }
        }
    }
}
