//! The bytes of a saved game: a version, the value in Postcard's format, and a checksum of both.

use rustc_hash::FxHashMap;
use serde::{de::DeserializeOwned, Serialize, Serializer};
use std::collections::BTreeMap;

/// Raise this whenever what is saved changes in its order, type or meaning, or new tiles would not join saved ones.
const VERSION: u8 = 2;

pub fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(value, vec![VERSION]).expect("every saved list knows its length");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (bytes, checksum) = bytes.split_last_chunk()?;
    // A damaged index would parse, and then panic in a search.
    if crc32fast::hash(bytes) != u32::from_le_bytes(*checksum) {
        return None;
    }
    let (value, rest) = postcard::take_from_bytes(bytes.strip_prefix(&[VERSION])?).ok()?;
    rest.is_empty().then_some(value)
}

/// Writes a map in the order of its keys, so that the same state always gives the same bytes.
///
/// A map's own order differs after a load and between platforms, so no result may depend on it either.
pub fn sorted<K: Ord + Serialize, V: Serialize, S: Serializer>(
    map: &FxHashMap<K, V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    map.iter().collect::<BTreeMap<_, _>>().serialize(serializer)
}
