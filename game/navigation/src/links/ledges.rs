//! Drops and jumps: from points along each edge of the mesh, straight out to whatever ground is there, and back.

use super::site::Site;
use crate::ground::polygon::{Polygon, Spot, WALL};
use crate::{abilities::Abilities, agent::Agent, layout::Area, link::LinkKind};
use parry3d::glamx::{Vec2, Vec3Swizzles};
use parry3d::math::Vector;

// These distances are in radii of the agent.
/// The most room between links along an edge.
const SPACING: f32 = 4.0;
/// How much farther apart two edges of the mesh are than the edges of their ground.
const ERODED: f32 = 5.0 / 3.0;
/// How far out from the mesh a body falls clear of the ledge.
const CLEAR: f32 = 2.7;
/// Ground up to this far out adjoins the ledge, so going there takes no run.
const ADJOINING: f32 = 3.4;
/// How much farther out than that a drop can carry.
const CARRY: f32 = 1.5;
/// How far within its polygons a link starts and lands.
const START_INSET: f32 = 0.05;
const LANDING_INSET: f32 = 0.3;

/// How much farther than on the level a jump to lower ground can go.
const MAX_GAIN: f32 = 1.5;
/// How far the mesh may be from the true height of level ground, as a part of the agent's height.
const HEIGHT_SLACK: f32 = 0.01;
/// How far a hop rises above its landing, as a part of the agent's height.
const ROOM: f32 = 0.05;
/// The straight legs that stand for the arc of a jump.
const LEGS: usize = 5;

/// How far out from an edge a link can land.
pub fn reach(agent: &Agent, abilities: &Abilities) -> f32 {
    if abilities.drop_height <= 0.0 && !abilities.jumps() {
        return 0.0;
    }
    let jump = abilities.jump_distance * MAX_GAIN + ERODED * agent.radius;
    jump.max((ADJOINING + CARRY) * agent.radius) + LANDING_INSET * agent.radius
}

pub fn add(site: &mut Site, abilities: &Abilities, max_reach: f32) {
    let reach = reach(&site.agent, abilities).min(max_reach);
    if reach == 0.0 {
        return;
    }
    let nearby: Vec<_> = site.ground.polygons_in(site.area.grown(reach)).collect();
    for &polygon in &nearby {
        for (ledge, outward) in ledges(site, polygon, reach) {
            let line = Area::between(ledge.at, ledge.at + Vector::new(outward.x, 0.0, outward.y) * reach);
            for &other in nearby.iter().filter(|&&other| other != polygon) {
                let Some((landing, distance)) = landing(site, abilities, ledge, outward, line, other) else { continue };
                if distance < reach
                    && Area::between(ledge.at, landing.at).touches(site.area)
                    && !site.ground.graph.sees(ledge, landing, &mut 0)
                {
                    // The way back finds the jumps up to a deck, under which the floor has no edge.
                    for (from, to) in [(ledge, landing), (landing, ledge)] {
                        if !site.has_link(from, to) {
                            if let Some(kind) = crossing(site, abilities, from.at, to.at, distance) {
                                site.link(kind, from, to);
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The points along a polygon's walls that face the tile, each with the way out.
fn ledges(site: &Site, polygon: u32, reach: f32) -> Vec<(Spot, Vec2)> {
    let (piece, radius) = (site.ground.graph.polygon(polygon), site.agent.radius);
    let mut ledges = Vec::new();
    for (side, end) in piece.edges().filter(|(side, _)| side.beyond == WALL) {
        let Some(outward) = (end - side.start).perp().try_normalize() else { continue };
        let count = (side.start.distance(end) / (SPACING * radius)).ceil();
        for index in 0..count as u32 {
            let point = side.start.lerp(end, (index as f32 + 0.5) / count) - outward * START_INSET * radius;
            let far = point + outward * reach;
            if site.area.touches(Area { low: point.min(far), high: point.max(far) }) {
                if let Some(at) = piece.surface_at(point) {
                    ledges.push((Spot { at, polygon }, outward));
                }
            }
        }
    }
    ledges
}

/// Where the line out from a ledge first has room to land on a polygon, and how far out that ground starts.
fn landing(
    site: &Site,
    abilities: &Abilities,
    ledge: Spot,
    outward: Vec2,
    line: Area,
    polygon: u32,
) -> Option<(Spot, f32)> {
    let (piece, radius) = (site.ground.graph.polygon(polygon), site.agent.radius);
    let max_rise = abilities.drop_height.max(abilities.jump_height) + site.agent.height;
    let heights = piece.bounds.mins.y - max_rise..=piece.bounds.maxs.y + max_rise;
    if !line.touches(Area::of(&piece.bounds)) || !heights.contains(&ledge.at.y) {
        return None;
    }
    let (enter, leave, is_by_wall) = chord(piece, ledge.at.xz(), outward)?;
    let clear = CLEAR * radius;
    // Ground that goes on from another polygon has been landed on there.
    let is_first = if enter <= clear { leave > clear || is_by_wall && enter > radius } else { is_by_wall };
    if !is_first {
        return None;
    }
    let inset = (LANDING_INSET * radius).min((leave - enter) / 2.0);
    let out = (enter + inset).max(clear).min(leave - inset);
    Some((Spot { at: piece.surface_at(ledge.at.xz() + outward * out)?, polygon }, enter))
}

/// How far along a line it enters and leaves a polygon, and whether it enters by a wall.
fn chord(polygon: &Polygon, origin: Vec2, along: Vec2) -> Option<(f32, f32, bool)> {
    let (mut enter, mut leave) = (None, None);
    for (side, end) in polygon.edges() {
        let (first, second) = (along.perp_dot(side.start - origin), along.perp_dot(end - origin));
        if (first < 0.0) != (second < 0.0) {
            let distance = along.dot(side.start.lerp(end, first / (first - second)) - origin);
            if first < 0.0 {
                enter = Some((distance, side.beyond == WALL));
            } else {
                leave = Some(distance);
            }
        }
    }
    let (enter, is_by_wall) = enter?;
    Some((enter, leave?, is_by_wall))
}

/// How to get between two edges of the mesh that are `distance` apart.
fn crossing(site: &Site, abilities: &Abilities, from: Vector, to: Vector, distance: f32) -> Option<LinkKind> {
    let Agent { radius, height, step_offset, .. } = site.agent;
    let Abilities { drop_height, jump_height, jump_distance, .. } = *abilities;
    let (rise, slack) = (to.y - from.y, HEIGHT_SLACK * height);

    let carry = ADJOINING * radius + (-rise / 4.0).min(CARRY * radius);
    let is_drop = -rise > step_offset && -rise <= drop_height + slack && distance <= carry;
    if is_drop && site.is_clear(&[from, to.with_y(from.y), to], step_offset) && site.can_land(from.y, to) {
        return Some(LinkKind::Drop);
    }
    let deepest = drop_height.max(jump_height).max(step_offset);
    if !abilities.jumps() || rise > jump_height + slack || -rise > deepest + slack {
        return None;
    }

    // The time in the air, where the time to the top of the jump is one.
    let flight = |apex: f32| 1.0 + (1.0 - rise / apex).max(0.0).sqrt();
    let range = jump_distance * (flight(jump_height.max(jump_distance / 8.0)) / 2.0).min(MAX_GAIN);
    let is_adjoining = distance <= ADJOINING * radius && jump_height > 0.0;
    if !is_adjoining && distance - ERODED * radius > range {
        return None;
    }
    let apex = jump_height.clamp(slack, 10.0 * height);
    let is_clear = if is_adjoining {
        // The body slides up the ledge or fence and then goes over, so it needs only the room that it uses.
        let hops = |peak: f32| site.is_clear(&[from, from.with_y(peak), to.with_y(peak), to], 0.0);
        rise > step_offset && hops(to.y + (ROOM * height).min(apex - rise).max(0.0)) || hops(from.y + apex)
    } else {
        let arc: [Vector; LEGS + 1] = std::array::from_fn(|leg| {
            let part = leg as f32 / LEGS as f32;
            let time = part * flight(apex);
            from.lerp(to, part).with_y(from.y + apex * time * (2.0 - time))
        });
        site.is_clear(&arc, 0.0)
    };
    (is_clear && site.can_land(from.y, to)).then_some(LinkKind::Jump)
}
