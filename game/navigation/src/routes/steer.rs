//! Turns the ways that are known into a walker's next step.

use super::ways::{Target, Ways};
use crate::ground::{polygon::Spot, Ground};
use crate::{link::Link, save};
use parry3d::glamx::Vec3Swizzles;
use parry3d::math::Vector;
use serde::{Deserialize, Serialize};

// These distances are in radii of the agent.
/// How far from the mesh a walker or the goal still counts as beside it.
pub const BESIDE: f32 = 10.0;
/// A walker this near a corner may start to turn it.
const TURNING: f32 = 0.5;
/// A walker this near a corner is on it.
const ON_CORNER: f32 = 0.1;
/// A wall keeps a walker nearer to the mesh than this. One that is farther off first walks back to it.
const ASTRAY: f32 = 1.0;
/// A walker that has farther to go is led at least this far.
const MIN_LEAD: f32 = 1.0;
/// A walker this near the start of a link crosses it.
const AT_LINK: f32 = 1.0;

/// Bounds the corners that one step looks past.
const MAX_SKIPPED: usize = 16;

/// What a walker should do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Walk straight at this point: the next corner, the goal, or the nearest to it that can be reached.
    Walk(Vector),
    /// Go straight to the end of this link, whose start is within a radius, and ask again on landing.
    Cross(Link),
    /// No way is known yet, or there is no goal, or no ground near the walker.
    Wait,
}

/// What a walker remembers between calls for its next step. A stale or foreign one is harmless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    polygon: u32,
    face: u32,
    corner: Target,
}

impl Hint {
    /// A few bytes for a saved game.
    pub fn to_bytes(self) -> Vec<u8> {
        save::to_bytes(&self)
    }

    /// The hint that gave [`to_bytes`](Self::to_bytes). None if the bytes are damaged or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        save::from_bytes(bytes)
    }

    /// Where on the mesh the feet are, if it is within `reach`.
    pub(super) fn locate(&mut self, ground: &Ground, feet: Vector, reach: f32) -> Option<Spot> {
        let found = ground.standing_on(self.polygon, self.face, feet).or_else(|| ground.nearest(feet, reach))?;
        (self.polygon, self.face) = (found.spot.polygon, found.face);
        Some(found.spot)
    }
}

/// Where to walk if that takes no search: back to the mesh, or to an end that is in sight.
pub fn directly(ground: &Ground, feet: Vector, spot: Spot, end: Option<Spot>, hint: &mut Hint) -> Option<Vector> {
    if feet.xz().distance(spot.at.xz()) > ASTRAY * ground.layout.agent.radius {
        return Some(spot.at);
    }
    let end = end.filter(|&end| ground.graph.sees(spot, end, &mut 0))?;
    hint.corner = None;
    Some(end.at)
}

/// None if the ways have not spread this far. `end` is where their source has moved to since.
pub fn along(
    ground: &Ground,
    ways: &Ways,
    feet: Vector,
    spot: Spot,
    end: Option<Spot>,
    hint: &mut Hint,
) -> Option<Step> {
    let (graph, radius) = (&ground.graph, ground.layout.agent.radius);
    let (mut target, _) = ways.best(graph, spot, hint.corner, &mut 0)?;
    let (mut at, _) = ways.place(graph, target)?;
    for _ in 0..MAX_SKIPPED {
        let Some(way) = target.and_then(|corner| ways.of(graph, corner)).filter(|way| way.next != target) else {
            break;
        };
        let Some((next, _)) = ways.place(graph, way.next) else { break };
        if !is_turning(radius, spot.at, at, next) && !ways.sees(graph, spot, way.next, &mut 0) {
            break;
        }
        (target, at) = (way.next, next);
    }
    hint.corner = target;
    Some(match (target.and_then(|corner| graph.corner(corner).link), end) {
        (Some((link, _)), _) if (link.from - spot.at).xz().length() <= AT_LINK * radius => {
            hint.corner = None;
            Step::Cross(link)
        }
        (_, Some(end)) if target.is_none() && is_turning(radius, spot.at, at, end.at) => Step::Walk(end.at),
        _ if target.is_some() || end.is_some_and(|end| end.at != at) => {
            let way = target.and_then(|corner| ways.of(graph, corner)).filter(|way| way.next != target);
            let next = way.and_then(|way| ways.place(graph, way.next));
            let at = next.and_then(|(next, _)| rejoin(ground, spot, at, next)).unwrap_or(at);
            Step::Walk(at + overshoot(at - feet, radius))
        }
        _ => Step::Walk(at),
    })
}

/// A point a tile nearer to the goal, if the ground is open that far. It is a fair guess while there is no way.
pub fn toward_goal(ground: &Ground, spot: Spot, goal: Vector) -> Option<Vector> {
    let (offset, tile) = ((goal - spot.at).with_y(0.0), ground.layout.tile());
    let ahead = (offset.length() > tile).then(|| spot.at + offset.normalize() * tile)?;
    ground_in_sight(ground, spot, ahead)
}

/// The ground over or under `ahead`, if a straight walk gets there.
fn ground_in_sight(ground: &Ground, spot: Spot, ahead: Vector) -> Option<Vector> {
    let mut found = None;
    ground.graph.crosses(spot, ahead, &mut 0, |polygon| {
        found = ground.graph.polygon(polygon).faces.iter().find_map(|face| face.under(ahead));
        found.is_some()
    });
    found
}

/// A point farther along the leg from `corner` to `next`, for a walker that is beside that leg already.
/// In a narrow place the corner itself may be too near a wall to get to.
fn rejoin(ground: &Ground, spot: Spot, corner: Vector, next: Vector) -> Option<Vector> {
    let (leg, offset, agent) = (next - corner, (spot.at - corner).xz(), ground.layout.agent);
    let (length, direction) = (leg.xz().length(), leg.xz().try_normalize()?);
    let done = offset.dot(direction);
    if !(0.0..length).contains(&done) || offset.perp_dot(direction).abs() > ASTRAY * agent.radius {
        return None;
    }
    let on_leg = corner + leg * ((done + MIN_LEAD * agent.radius) / length).min(1.0);
    // The leg may run along the very edge of the mesh.
    let found = ground_in_sight(ground, spot, on_leg.lerp(spot.at, 0.1))?;
    ((found.y - on_leg.y).abs() < agent.height / 2.0).then_some(found)
}

/// How far past a near corner to aim. A walker that is led only a little way takes its route to have ended, and stops.
fn overshoot(to_corner: Vector, radius: f32) -> Vector {
    let level = to_corner.with_y(0.0);
    level.normalize_or_zero() * (MIN_LEAD * radius - level.length()).max(0.0)
}

/// A walker never lands on a corner exactly. A sharp one is not cut, as that leads back the way it came.
fn is_turning(radius: f32, at: Vector, corner: Vector, next: Vector) -> bool {
    let (before, after) = ((corner - at).xz(), (next - corner).xz());
    let near = if before.dot(after) > 0.0 { TURNING } else { ON_CORNER };
    before.length() < near * radius
}
