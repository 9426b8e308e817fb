//! Finds the nodes of a level or a prefab that a save means, though the file may have been edited since.

use super::record::PartKey;
use crate::{
    assets::LevelKey,
    prelude::*,
    state::{fingerprint, Id},
    support::nodes::number_of,
};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// A file has been numbered anew if one in so many of its nodes has another handle.
const RENUMBERED_SHARE: usize = 20;

/// Gives what two keys must share to be one node, or none if this one cannot be told by it.
type Pass<K> = fn(&K) -> Option<(u64, u64)>;

/// For each present key, its place among the saved ones. Each pass pairs what the passes before it have left.
fn pair<K>(saved: &[K], present: &[K], passes: &[Pass<K>]) -> Vec<Option<usize>> {
    let (mut places, mut is_claimed) = (vec![None; present.len()], vec![false; saved.len()]);
    for pass in passes {
        let mut waiting = FxHashMap::<_, VecDeque<usize>>::default();
        for (at, key) in saved.iter().enumerate().filter(|(at, _)| !is_claimed[*at]) {
            if let Some(mark) = pass(key) {
                waiting.entry(mark).or_default().push_back(at);
            }
        }
        for (place, key) in places.iter_mut().zip(present).filter(|(place, _)| place.is_none()) {
            *place = pass(key).and_then(|mark| waiting.get_mut(&mark)?.pop_front());
            if let Some(at) = *place {
                is_claimed[at] = true;
            }
        }
    }
    places
}

fn exactly(key: &LevelKey) -> Option<(u64, u64)> {
    Some((key.exact, 0))
}

fn loosely(key: &LevelKey) -> Option<(u64, u64)> {
    (key.loose != 0).then_some((key.loose, 0))
}

fn pair_by_keys(saved: &[LevelKey], present: &[LevelKey]) -> Vec<Option<usize>> {
    let by_id: Pass<LevelKey> = |key| (key.id != Id::NONE).then_some((key.id.to_bits(), 0));
    // In a file that has been numbered anew, one copy of a prefab may have the slot of another.
    let [saved_ids, present_ids] = [saved, present].map(|keys| keys.iter().map(|key| key.id).collect::<FxHashSet<_>>());
    let lost: FxHashSet<_> = saved.iter().filter(|key| !present_ids.contains(&key.id)).filter_map(loosely).collect();
    let is_renumbered =
        present.iter().any(|key| !saved_ids.contains(&key.id) && loosely(key).is_some_and(|it| lost.contains(&it)));
    pair(saved, present, &if is_renumbered { [exactly, loosely, by_id] } else { [by_id, exactly, loosely] })
}

/// Each node comes with its handle.
pub(super) fn pair_level(
    saved: &[(LevelKey, Handle<Node>)],
    present: &[(LevelKey, Handle<Node>)],
) -> Vec<Option<usize>> {
    let [saved_keys, present_keys] = [saved, present].map(|all| all.iter().map(|(key, _)| *key).collect::<Vec<_>>());
    let by_keys = pair_by_keys(&saved_keys, &present_keys);
    // A save before version 3 has no ids. But it has the file's handles, which the editor keeps.
    let pairs = by_keys.iter().zip(present).skip(1).filter_map(|(place, (_, own))| Some(saved[(*place)?].1 == *own));
    let (kept, changed): (Vec<_>, Vec<_>) = pairs.partition(|is_same| *is_same);
    if saved_keys.iter().any(|key| key.id != Id::NONE) || changed.len() * RENUMBERED_SHARE >= kept.len() {
        return by_keys;
    }
    let by_handle: Pass<(LevelKey, Handle<Node>)> = |(_, node)| Some((number_of(*node), 0));
    pair(saved, present, &[by_handle, |(key, _)| exactly(key), |(key, _)| loosely(key)])
}

pub(super) fn part_key(prefab: &Graph, node: Handle<Node>) -> PartKey {
    let (uuid, name) = (prefab[node].instance_id().0, prefab[node].name());
    let is_root = node == prefab.get_root();
    PartKey { handle: node, uuid: fingerprint(0, uuid.as_bytes()), name: fingerprint(0, name.as_bytes()), is_root }
}

/// A model's nodes get new engine ids each time that it is loaded, and the editor gives a prefab's root a new one.
pub(super) fn pair_parts(saved: &[PartKey], present: &[PartKey]) -> Vec<Option<usize>> {
    let has_no_uuids = saved.iter().all(|key| key.uuid == 0);
    let passes: [Pass<PartKey>; 7] = [
        |key| Some((number_of(key.handle), key.uuid)),
        |key| Some((key.uuid, key.name)),
        |key| Some((number_of(key.handle), key.name)),
        |key| Some((key.uuid, 0)),
        |key| Some((key.name, 0)),
        |key| key.is_root.then_some((0, 0)),
        |key| Some((number_of(key.handle), 0)),
    ];
    pair(saved, present, &passes[..if has_no_uuids { 7 } else { 6 }])
}
