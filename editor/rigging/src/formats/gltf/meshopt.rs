//! Unpacks buffer views that have meshopt compression.

use super::schema::Packed;
use crate::error::{Problem, Result};
use serde_json::Value;

/// The extension's object on a buffer or a view. Its two names differ only in what they allow.
pub fn extension(extensions: &Value) -> Option<&Value> {
    extensions.get("EXT_meshopt_compression").or(extensions.get("KHR_meshopt_compression"))
}

/// The library takes a row's size from its type.
#[derive(Clone)]
#[repr(transparent)]
struct Row<const N: usize>([u8; N]);

impl<const N: usize> Default for Row<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

fn rows<const N: usize>(bytes: &[u8], count: usize) -> Option<Vec<u8>> {
    Some(meshopt::decode_vertex_buffer::<Row<N>>(bytes, count).ok()?.into_iter().flat_map(|row| row.0).collect())
}

fn attributes(bytes: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    macro_rules! by_stride {
        ($($size:literal)*) => {
            match stride {
                $($size => rows::<$size>(bytes, count),)*
                _ => None,
            }
        };
    }
    by_stride!(
        4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124 128
        132 136 140 144 148 152 156 160 164 168 172 176 180 184 188 192 196 200 204 208 212 216 220 224 228 232
        236 240 244 248 252 256
    )
}

fn unfilter(mut bytes: Vec<u8>, filter: &str, stride: usize) -> Option<Vec<u8>> {
    let shorts = |undo: fn(&mut [[i16; 4]])| {
        let mut shorts: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        undo(shorts.as_chunks_mut().0);
        Some(shorts.into_iter().flat_map(i16::to_le_bytes).collect())
    };
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 8) => return shorts(meshopt::decode_filter_oct),
        ("COLOR", 8) => return shorts(meshopt::decode_filter_color),
        ("QUATERNION", 8) => return shorts(meshopt::decode_filter_quat),
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<u8>(bytes.as_chunks_mut().0),
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(bytes.as_chunks_mut().0),
        ("EXPONENTIAL", _) => {
            let mut words: Vec<[u32; 1]> = bytes.as_chunks().0.iter().map(|word| [u32::from_le_bytes(*word)]).collect();
            meshopt::decode_filter_exp(&mut words);
            bytes = words.into_iter().flat_map(|[word]| word.to_le_bytes()).collect();
        }
        _ => return None,
    }
    Some(bytes)
}

/// The library aborts on sizes that the format forbids, so none is passed to it.
pub fn unpack(packed: &Packed, bytes: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (packed.count, packed.byte_stride);
    let narrowed =
        |indices: Vec<u32>| indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect();
    let unpacked = match (packed.mode.as_str(), stride) {
        ("ATTRIBUTES", _) => attributes(bytes, count, stride)
            .and_then(|it| unfilter(it, packed.filter.as_deref().unwrap_or("NONE"), stride)),
        ("TRIANGLES", 2 | 4) if count.is_multiple_of(3) => {
            meshopt::decode_index_buffer(bytes, count).ok().map(narrowed)
        }
        ("INDICES", 2 | 4) => meshopt::decode_index_sequence(bytes, count).ok().map(narrowed),
        _ => None,
    };
    unpacked.ok_or_else(|| Problem::damaged("its meshopt data cannot be unpacked"))
}
