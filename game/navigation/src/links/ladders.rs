//! Links the floor in front of a ladder's foot with the floor beyond its top.

use super::site::Site;
use crate::ground::polygon::Spot;
use crate::layout::{is_sane, Area};
use crate::{level::Ladder, link::LinkKind};
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;

/// How far a ladder may stand above the floor that it leads to, with a little to spare.
const OVERSHOOT: f32 = 1.25;
// These distances are in radii of the agent.
/// From the middle of a ladder to the middle of its climber.
const STANDOFF: f32 = 1.6;
/// How far from where the climber would stand the mesh may be.
const STRAY: f32 = 2.4;
/// Bounds the work for a ladder that lies nearly flat.
const MOST_LEAN: f32 = 64.0;

/// Returns the area that the ladder's links depend on, if any were added.
pub fn add(site: &mut Site, ladder: &Ladder) -> Option<Area> {
    let (agent, normal) = (site.agent, ladder.normal.with_y(0.0).try_normalize()?);
    let Ladder { bottom, top, .. } = *ladder;
    let (bottom, top) = if bottom.y < top.y { (bottom, top) } else { (top, bottom) };
    let area = Area::between(bottom, top).grown((STANDOFF + STRAY) * agent.radius);
    let is_sound = is_sane(bottom) && is_sane(top) && (top - bottom).xz().length() < MOST_LEAN * agent.radius;
    if !is_sound || top.y == bottom.y || !area.touches(site.area) {
        return None;
    }
    if !site.ground.layout.keys(area).all(|key| site.ground.tiles.contains_key(&key)) {
        return None;
    }

    let rung = |y: f32| bottom.lerp(top, (y - bottom.y) / (top.y - bottom.y));
    let mut is_added = false;
    for front in [normal, -normal] {
        let standoff = front * STANDOFF * agent.radius;
        let heads = floors(site, area, &rung, -standoff, top.y - OVERSHOOT, top.y + agent.step_offset);
        let ends = heads.iter().find_map(|&head| {
            let highest = head.at.y - agent.step_offset.max(agent.radius);
            let feet = floors(site, area, &rung, standoff, bottom.y - agent.height / 2.0, highest);
            let climbs = |foot: &Spot, peak: f32| {
                let (start, end) = (rung(foot.at.y) + standoff, rung(peak) + standoff);
                site.is_clear(&[foot.at, start, end, head.at.with_y(peak), head.at], agent.step_offset)
            };
            // A ladder that is a solid is climbed over.
            let foot = feet.into_iter().find(|foot| climbs(foot, head.at.y) || climbs(foot, top.y.max(head.at.y)))?;
            Some((foot, head))
        });
        for (from, to) in ends.into_iter().flat_map(|(foot, head)| [(foot, head), (head, foot)]) {
            if !site.has_link(from, to) {
                site.link(LinkKind::Ladder, from, to);
                is_added = true;
            }
        }
    }
    is_added.then_some(area)
}

/// The places to stand on the side of the ladder that `standoff` points to, between two heights, best first.
fn floors(site: &Site, area: Area, rung: &impl Fn(f32) -> Vector, standoff: Vector, low: f32, high: f32) -> Vec<Spot> {
    let stand = |y: f32| (rung(y.max(low).min(high)) + standoff).xz();
    let mut found = Vec::new();
    for polygon in site.ground.polygons_in(area) {
        let piece = site.ground.graph.polygon(polygon);
        // Where the climber stands depends on the height of the floor, if the ladder leans.
        let first = piece.surface_at(stand(piece.bounds.center().y));
        let Some(at) = first.and_then(|first| piece.surface_at(stand(first.y))) else { continue };
        let stray = at.xz().distance(stand(at.y));
        if (low..=high).contains(&at.y) && stray <= STRAY * site.agent.radius && (at - rung(at.y)).dot(standoff) > 0.0 {
            found.push((stray, Spot { at, polygon }));
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.at.y.total_cmp(&b.1.at.y)));
    found.into_iter().map(|it| it.1).collect()
}
