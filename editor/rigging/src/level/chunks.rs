//! Merges the plain objects of a large level by region, as the engine's time grows with the square of their number.

use super::{
    frame::Frame,
    item::{bounds, Collider, Item},
    report::count,
};
use crate::{source::Mesh, unique_names::UniqueNames};
use glam::{Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, HashSet};

const MAX_PLAIN: usize = 1000;
const MAX_CHUNKS: usize = 256;
/// In metres. It is doubled until there are few enough chunks, so that a small change to a level renames none.
const MIN_SIDE: f32 = 16.0;

fn is_plain(item: &Item) -> bool {
    let is_sensor = item.solids.iter().any(|(collider, _)| *collider == Collider::Sensor);
    item.properties.is_empty() && item.parent.is_none() && item.light.is_none() && !item.is_target && !is_sensor
}

fn has_mesh(item: &Item) -> bool {
    item.pieces().next().is_some()
}

/// Takes out the items that `is_taken` picks, if there are too many of them. None of those may be a parent.
fn take_excess(items: &mut Vec<Item>, is_taken: impl Fn(&Item) -> bool) -> Vec<Item> {
    let mut taken = Vec::new();
    if items.iter().filter(|item| is_taken(item)).count() > MAX_PLAIN {
        let mut places = Vec::new();
        for item in std::mem::take(items) {
            places.push(items.len());
            if is_taken(&item) {
                taken.push(item);
            } else {
                items.push(Item { parent: item.parent.map(|parent| places[parent]), ..item });
            }
        }
    }
    taken
}

/// Returns what the user should know of it.
pub fn merge(items: &mut Vec<Item>, meshes: &[Mesh]) -> Vec<String> {
    let mut notes = Vec::new();
    let empties = take_excess(items, |item| is_plain(item) && !has_mesh(item)).len();
    if empties > 0 {
        notes.push(format!("{empties} empties that no property names are left out, as there are over {MAX_PLAIN}."));
    }
    let plain = take_excess(items, |item| is_plain(item) && has_mesh(item));
    if plain.is_empty() {
        return notes;
    }
    let middles: Vec<Vec3> =
        plain.iter().map(|item| bounds(meshes, item.pieces())).map(|[a, b]| a.midpoint(b)).collect();
    let square = |middle: Vec3, side: f32| (middle.xz() / side).floor().to_array().map(|number| number as i32);
    let mut side = MIN_SIDE;
    while middles.iter().map(|&middle| square(middle, side)).collect::<HashSet<_>>().len() > MAX_CHUNKS {
        side *= 2.0;
    }
    let mut squares: BTreeMap<[i32; 2], Vec<Item>> = BTreeMap::new();
    for (item, &middle) in plain.into_iter().zip(&middles) {
        squares.entry(square(middle, side)).or_default().push(item);
    }
    notes.push(format!(
        "{} plain objects are merged into {}, {side} m across, as there are over {MAX_PLAIN}. One with a property is not.",
        middles.len(),
        count(squares.len(), "chunk"),
    ));
    let mut names = UniqueNames::without(items.iter().map(|item| item.name.as_str()));
    for ([x, z], members) in squares {
        let middle = Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * side;
        let (mut chunk, mut solid) = (Item::new(names.take(&format!("Chunk {x} {z}")), Frame::at(middle)), Vec::new());
        for member in members {
            chunk.drawn.extend(member.drawn);
            solid.extend(member.solids.into_iter().flat_map(|(_, pieces)| pieces));
        }
        if !solid.is_empty() {
            chunk.solids.push((Collider::Triangles, solid));
        }
        items.push(chunk);
    }
    notes
}
