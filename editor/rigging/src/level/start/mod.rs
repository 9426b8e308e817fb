//! Finds where a player can start: the middle of the largest floor.

mod columns;
mod walks;

use super::item::{bounds, triangles, Collider, Item, Piece};
use crate::source::Mesh;
use columns::{Face, Grid};
use glam::{Vec2, Vec3, Vec3Swizzles};
use walks::Walks;

/// The side of the grid's squares in metres, where the level is small enough.
const FINE: f32 = 0.25;
/// How many squares the faces may cover, beyond one each. It bounds the time, however large they are.
const MAX_SQUARES: f32 = 1e6;
/// A level that needs a coarser grid is looked at again, this many metres round the place that was found.
const CLOSER_LOOK: f32 = 24.0;

/// `is_flipped` picks the pieces that are turned inside out.
fn faces(
    items: &[Item],
    meshes: &[Mesh],
    is_ground: fn(&Item) -> bool,
    is_flipped: impl Fn(&Piece) -> bool,
) -> Vec<Face> {
    let mut faces = Vec::new();
    for item in items {
        let is_ground = item.parent.is_none() && is_ground(item);
        let solids = item.solids.iter().filter(|(collider, _)| *collider != Collider::Sensor);
        for piece in solids.flat_map(|(_, pieces)| pieces) {
            let (bottom, is_flipped) = (bounds(meshes, [piece])[0].y, is_flipped(piece));
            let corners = triangles(meshes, *piece).map(|[a, b, c]| if is_flipped { [a, c, b] } else { [a, b, c] });
            faces.extend(corners.map(|corners| Face { corners, is_ground, bottom }));
        }
    }
    faces
}

/// The piece that has all the others inside it and beneath a height, as a box does that was stretched into a room.
fn shell<'a>(items: &'a [Item], meshes: &[Mesh], height: f32) -> Option<&'a Piece> {
    let pieces = items.iter().flat_map(Item::pieces).map(|piece| (piece, bounds(meshes, [piece])));
    let (above, below): (Vec<_>, Vec<_>) = pieces.partition(|(_, [_, max])| max.y >= height - FINE);
    let [(shell, [min, max])] = above[..] else { return None };
    let is_inside = |[low, high]: [Vec3; 2]| low.midpoint(high).cmpge(min).all() && high.cmple(max + FINE).all();
    (!below.is_empty() && below.iter().all(|(_, bounds)| is_inside(*bounds))).then_some(shell)
}

/// The finest grid over a window that is quick to fill.
fn grid(faces: &[Face], window: [Vec2; 2]) -> Grid {
    let (mut area, mut length) = (0.0, 0.0);
    for face in faces {
        let [a, b, c] = face.corners.map(Vec3::xz);
        let size = a.max(b).max(c).min(window[1]) - a.min(b).min(c).max(window[0]);
        if size.min_element() >= 0.0 {
            area += f64::from(((b - a).perp_dot(c - a).abs() / 2.0).min(size.x * size.y));
            length += f64::from(size.x + size.y);
        }
    }
    let mut side = FINE;
    while area as f32 / (side * side) + length as f32 / side > MAX_SQUARES + faces.len() as f32 {
        side *= 1.25;
    }
    Grid { side, window }
}

/// Where most of the faces are, which a backdrop far away does not change.
fn median(faces: &[Face]) -> Vec2 {
    Vec2::from([0, 2].map(|axis| {
        let mut places: Vec<f32> = faces.iter().map(|face| face.corners.iter().sum::<Vec3>()[axis] / 3.0).collect();
        *places.select_nth_unstable_by(faces.len() / 2, f32::total_cmp).1
    }))
}

fn search(faces: &[Face]) -> Option<(Vec3, f32)> {
    let whole = grid(faces, [Vec2::MIN, Vec2::MAX]);
    let start = Walks::new(faces, whole).start();
    if whole.side == FINE {
        return start;
    }
    let look = |middle: Vec2| Walks::new(faces, grid(faces, [middle - CLOSER_LOOK, middle + CLOSER_LOOK])).start();
    start.and_then(|(feet, _)| look(feet.xz())).or_else(|| look(median(faces)))
}

/// Where the feet go, and the yaw in degrees.
pub fn find(items: &[Item], meshes: &[Mesh]) -> Option<(Vec3, f32)> {
    let is_plain = |item: &Item| item.properties.is_empty();
    if let Some(start) = search(&faces(items, meshes, is_plain, |_| false)) {
        let inside = |shell| search(&faces(items, meshes, is_plain, |piece| piece == shell));
        return shell(items, meshes, start.0.y).and_then(inside).or(Some(start));
    }
    // Some programs leave properties on everything, and a floor that is drawn on both sides may face down.
    [false, true]
        .into_iter()
        .find_map(|is_flipped| search(&faces(items, meshes, |it| !it.is_scripted(), |_| is_flipped)))
}
