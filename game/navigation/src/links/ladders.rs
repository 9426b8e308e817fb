//! Links the floors from which a ladder can be taken with the floors at which it can be left.

use super::site::Site;
use crate::ground::polygon::Spot;
use crate::layout::{is_sane, Area};
use crate::level::Ladder;
use crate::link::LinkKind;
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;

/// How far a ladder may stand above a floor from which it is taken over its top, with a little to spare.
const OVERSHOOT: f32 = 1.25;
/// In heights of the agent: how much more than a step above a ladder's top the floor beyond it may be.
const PULL_UP: f32 = 0.25;
// These distances are in radii of the agent.
/// From the middle of a ladder to the middle of its climber.
const STANDOFF: f32 = 1.6;
/// How far from where the climber would stand the mesh may be.
const STRAY: f32 = 2.4;
/// The same two, for a floor at the climber's side.
const SIDESTEP: f32 = 2.4;
const SIDE_STRAY: f32 = 1.3;
/// Bounds the work for a ladder that lies nearly flat.
const MAX_LEAN: f32 = 64.0;

/// Where a floor is, as the climber sees it.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Below,
    Beyond,
    Beside(f32),
}

/// A floor that adjoins a ladder.
#[derive(Clone, Copy)]
struct Landing {
    spot: Spot,
    place: Place,
    /// The height of the feet on the way between it and the rungs.
    height: f32,
}

/// One of the two broad faces of a ladder.
struct Face {
    bottom: Vector,
    top: Vector,
    /// Toward the climber.
    out: Vector,
    radius: f32,
}

/// Returns the area that the ladder's links depend on, if any were added.
pub fn add(site: &mut Site, ladder: &Ladder) -> Option<Area> {
    let (radius, normal) = (site.agent.radius, ladder.normal.with_y(0.0).try_normalize()?);
    let Ladder { bottom, top, .. } = *ladder;
    let (bottom, top) = if bottom.y < top.y { (bottom, top) } else { (top, bottom) };
    let area = Area::between(bottom, top).grown((STANDOFF + STRAY) * radius);
    let is_valid = is_sane(bottom) && is_sane(top) && (top - bottom).xz().length() < MAX_LEAN * radius;
    if !is_valid || top.y == bottom.y || !area.touches(site.area) {
        return None;
    }
    if !site.ground.layout.keys(area).all(|key| site.ground.tiles.contains_key(&key)) {
        return None;
    }

    let mut is_added = false;
    for out in [normal, -normal] {
        let face = Face { bottom, top, out, radius };
        for (from, to) in face.climbs(site, area) {
            if !site.has_link(from.spot, to.spot) {
                site.link(LinkKind::Ladder, from.spot, to.spot);
                is_added = true;
            }
        }
    }
    is_added.then_some(area)
}

impl Face {
    /// The middle of the ladder at a height.
    fn rung(&self, y: f32) -> Vector {
        self.bottom.lerp(self.top, (y - self.bottom.y) / (self.top.y - self.bottom.y))
    }

    /// Where the climber's feet are at a height.
    fn stand(&self, y: f32) -> Vector {
        self.rung(y) + self.out * STANDOFF * self.radius
    }

    fn is_near_top(&self, place: Place, y: f32) -> bool {
        place == Place::Beyond && y >= self.top.y - OVERSHOOT
    }

    fn climbs(&self, site: &Site, area: Area) -> Vec<(Landing, Landing)> {
        let places = [Place::Below, Place::Beyond, Place::Beside(1.0), Place::Beside(-1.0)];
        let landings: Vec<_> = places.into_iter().flat_map(|place| self.landings(site, area, place)).collect();
        let step = site.agent.step_offset;
        let is_climbed = |from: &Landing, to: &Landing| {
            (from.spot.at.y - to.spot.at.y).abs() >= step.max(self.radius)
                && site.is_clear(&[self.stand(from.height), self.stand(to.height)], step)
        };

        let mut exits: Vec<Landing> = Vec::new();
        for landing in &landings {
            // A climber who can go on down is not put off by a floor at its back, nor by a one-way deck.
            let is_lower = |it: &&Landing| it.place == Place::Below && it.height < landing.height;
            let is_passed =
                landing.place == Place::Below && landings.iter().filter(is_lower).any(|it| is_climbed(landing, it));
            let is_same_floor = |it: &Landing| {
                (it.spot.at.y - landing.spot.at.y).abs() <= step.max(self.radius)
                    && site.ground.graph.sees(it.spot, landing.spot, &mut 0)
            };
            if !is_passed && !exits.iter().any(is_same_floor) {
                exits.push(*landing);
            }
        }
        let entries = landings.iter().filter(|it| it.place == Place::Below || self.is_near_top(it.place, it.spot.at.y));
        let pairs = entries.flat_map(|from| exits.iter().map(move |to| (*from, *to)));
        pairs.filter(|(from, to)| is_climbed(from, to)).collect()
    }

    /// The best landing on each storey.
    fn landings(&self, site: &Site, area: Area, place: Place) -> Vec<Landing> {
        let mut landings: Vec<Landing> = Vec::new();
        for spot in self.floors(site, area, place) {
            let at = spot.at;
            if landings.iter().any(|it| (it.spot.at.y - at.y).abs() < site.agent.height / 2.0) {
                continue;
            }
            // A ladder that is a solid is climbed over.
            let over_top = self.is_near_top(place, at.y).then_some(self.top.y.max(at.y));
            let is_clear = |&y: &f32| site.is_clear(&[at, at.with_y(y), self.stand(y)], site.agent.step_offset);
            if let Some(height) = [at.y].into_iter().chain(over_top).find(is_clear) {
                landings.push(Landing { spot, place, height });
            }
        }
        landings
    }

    /// The places to stand by the ladder, best first.
    fn floors(&self, site: &Site, area: Area, place: Place) -> Vec<Spot> {
        let (out, side) = (self.out, self.out.cross(Vector::Y));
        let (offset, max_stray) = match place {
            Place::Below => (out * STANDOFF, STRAY),
            Place::Beyond => (-out * STANDOFF, STRAY),
            Place::Beside(hand) => (out * STANDOFF + side * hand * SIDESTEP, SIDE_STRAY),
        };
        let mut over = site.agent.step_offset;
        if place == Place::Beyond {
            over += PULL_UP * site.agent.height;
        }
        let (low, high) = (self.bottom.y - site.agent.height / 2.0, self.top.y + over);
        let ideal = |y: f32| (self.rung(y.max(low).min(high)) + offset * self.radius).xz();
        let mut found = Vec::new();
        for polygon in site.ground.polygons_in(area) {
            let piece = site.ground.graph.polygon(polygon);
            // Where the climber stands depends on the height of the floor, if the ladder leans.
            let first = piece.surface_at(ideal(piece.bounds.center().y));
            let Some(at) = first.and_then(|first| piece.surface_at(ideal(first.y))) else { continue };
            let stray = at.xz().distance(ideal(at.y));
            let is_on_its_side = (at - self.rung(at.y)).dot(out) * offset.dot(out) > 0.0;
            if (low..=high).contains(&at.y) && stray <= max_stray * self.radius && is_on_its_side {
                found.push((stray, Spot { at, polygon }));
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.at.y.total_cmp(&b.1.at.y)));
        found.into_iter().map(|it| it.1).collect()
    }
}
