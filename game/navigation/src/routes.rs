//! Leads any number of walkers to one goal.

use crate::mesh::{Navmesh, Spot, MOST_SIDES};
use crate::search::{search, Way};
use crate::surface::Match;
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;

// These distances are in radii of the agent.
/// How far the goal moves, in plain sight, before the ways to it are searched again.
const DRIFT: f32 = 6.0;
/// How far from the mesh a walker, or from an island the goal, still counts as beside it.
const BESIDE: f32 = 10.0;
/// A walker this near a corner may start to turn it.
const TURNING: f32 = 0.5;
/// A walker this near a corner is on it.
const ON_CORNER: f32 = 0.1;
/// A wall keeps a walker nearer to the mesh than this. One that is farther off first walks back to it.
const ASTRAY: f32 = 1.0;

/// The way to one goal from everywhere.
#[derive(Default)]
pub struct Routes {
    fingerprint: u64,
    /// For each corner of the mesh.
    ways: Vec<Way>,
    /// For each island, what its ways were last searched from.
    sources: Vec<Option<Spot>>,
    /// The point nearest to the goal on each island that is led anywhere.
    ends: Vec<(usize, Match)>,
}

/// What a walker remembers between calls of [`Routes::next_corner`]. A stale or foreign one is harmless.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hint {
    face: u32,
    corner: Option<u16>,
}

impl Routes {
    /// Sets the goal. This searches only if the goal has moved six radii, or out of sight, since the last search.
    ///
    /// Walkers that cannot get to the goal are led to the nearest point of their own ground, if that
    /// is the largest in the level or passes within ten radii of the goal. A goal that is not finite
    /// leads no one.
    pub fn lead_to(&mut self, mesh: &Navmesh, goal: Vector) {
        if self.fingerprint != mesh.fingerprint {
            self.fingerprint = mesh.fingerprint;
            self.ways = vec![Way::default(); mesh.corners.len()];
            self.sources = vec![None; mesh.islands.len()];
        }
        self.ends.clear();
        if goal.is_finite() {
            self.find_ends(mesh, goal);
        }
        for &(island, Match { spot: end, .. }) in &self.ends {
            let serves = |source: Spot| source.at.distance(end.at) < DRIFT * mesh.radius && mesh.sees(source, end);
            if !self.sources[island].is_some_and(serves) {
                self.sources[island] = Some(end);
                search(mesh, end, &mut self.ways);
            }
        }
    }

    /// The point to walk straight at from `feet`: the next corner, or else the goal or the point that
    /// stands for it. None if there is no way, or if the goal was set on another mesh.
    pub fn next_corner(&self, mesh: &Navmesh, feet: Vector, hint: &mut Hint) -> Option<Vector> {
        if self.fingerprint != mesh.fingerprint || !feet.is_finite() {
            return None;
        }
        let surface = &mesh.surface;
        let Match { face, spot, .. } =
            surface.standing_on(hint.face, feet).or_else(|| surface.nearest(feet, BESIDE * mesh.radius, |_| true))?;
        hint.face = face;
        let island = mesh.island_of(spot.polygon);
        let end = self.ends.iter().find(|end| end.0 == island)?.1.spot;
        let source = self.sources[island]?;
        if feet.xz().distance(spot.at.xz()) > ASTRAY * mesh.radius {
            return Some(spot.at);
        }
        if mesh.sees(spot, end) {
            hint.corner = None;
            return Some(end.at);
        }

        let place = |corner: Option<u16>| corner.map_or(source.at, |corner| mesh.corners[corner as usize].at);
        let mut target = self.best_in_sight(mesh, spot, source, hint.corner);
        while let Some(corner) = target {
            let next = self.ways[corner as usize].next;
            if !is_turning(mesh, spot.at, place(target), place(next)) && !sees(mesh, spot, next, source) {
                break;
            }
            target = next;
        }
        hint.corner = target;
        Some(if target.is_none() && is_turning(mesh, spot.at, source.at, end.at) { end.at } else { place(target) })
    }

    fn find_ends(&mut self, mesh: &Navmesh, goal: Vector) {
        for found in mesh.surface.around(goal, BESIDE * mesh.radius) {
            let island = mesh.island_of(found.spot.polygon);
            match self.ends.iter_mut().find(|end| end.0 == island) {
                Some((_, best)) if found.gap < best.gap => *best = found,
                Some(_) => {}
                None => self.ends.push((island, found)),
            }
        }
        if self.ends.iter().all(|end| end.0 != mesh.mainland) {
            let found = mesh.surface.nearest(goal, f32::MAX, |polygon| mesh.island_of(polygon) == mesh.mainland);
            self.ends.extend(found.map(|found| (mesh.mainland, found)));
        }
        for (_, end) in self.ends.iter_mut().filter(|end| end.1.gap == 0.0) {
            end.spot.at = goal;
        }
    }

    /// The corner in sight with the shortest way, or none for the source. The choice is among the
    /// polygon's corners, where they lead, and the walker's last choice, which keeps it from wavering.
    fn best_in_sight(&self, mesh: &Navmesh, from: Spot, source: Spot, last: Option<u16>) -> Option<u16> {
        let length = |corner: Option<u16>| match corner {
            Some(it) => from.at.distance(mesh.corners[it as usize].at) + self.ways[it as usize].length,
            None => from.at.distance(source.at),
        };
        let island = mesh.island_of(from.polygon);
        let last = last.filter(|&it| mesh.corners.get(it as usize).is_some_and(|corner| corner.island == island));
        let own = mesh.polygons[from.polygon as usize].corners();
        let all = own.iter().flat_map(|&it| [Some(it), self.ways[it as usize].next]).chain([last]);
        let mut choices = [(f32::INFINITY, None); 2 * MOST_SIDES + 1];
        let mut count = 0;
        for corner in all {
            if choices[..count].iter().all(|choice| choice.1 != corner) {
                choices[count] = (length(corner), corner);
                count += 1;
            }
        }
        choices[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        choices[..count].iter().map(|choice| choice.1).find(|&corner| sees(mesh, from, corner, source)).flatten()
    }
}

fn sees(mesh: &Navmesh, from: Spot, corner: Option<u16>, source: Spot) -> bool {
    corner.map_or_else(|| mesh.sees(from, source), |corner| mesh.sees_corner(from, corner))
}

/// A walker never lands on a corner exactly. A sharp one is not cut, as that leads back the way it came.
fn is_turning(mesh: &Navmesh, at: Vector, corner: Vector, next: Vector) -> bool {
    let (before, after) = ((corner - at).xz(), (next - corner).xz());
    let near = if before.dot(after) > 0.0 { TURNING } else { ON_CORNER };
    before.length() < near * mesh.radius
}
