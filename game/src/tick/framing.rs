//! The engine's reader believes each length in its binary format, and a damaged one would have it take all memory.

/// Regions nest no deeper than this. The engine reads them by recursion.
const MAX_DEPTH: u32 = 128;

fn number(bytes: &mut &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize)
}

fn skip_text(bytes: &mut &[u8]) -> Option<()> {
    let length = number(bytes)?;
    bytes.split_off(..length).map(drop)
}

fn skip_field(bytes: &mut &[u8]) -> Option<()> {
    /// By the number of a field's kind, from 1. Those of 0 bytes give their own length.
    const SIZES: [u8; 50] = [
        1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 12, 16, 64, 0, 1, 36, 8, 16, 16, 8, 0, 16, 16, 24, 32, 2, 3, 4, 2, 3, 4, 4, 6, 8,
        4, 6, 8, 8, 12, 16, 8, 12, 16, 16, 24, 32, 16, 24, 32, 0,
    ];
    const ARRAY: u8 = 21;
    skip_text(bytes)?;
    let kind = *bytes.split_off_first()?;
    let size = match SIZES.get(usize::from(kind).checked_sub(1)?)? {
        0 if kind == ARRAY => u64::from_le_bytes(bytes.split_off(..13)?[5..].try_into().ok()?).try_into().ok()?,
        0 => number(bytes)?,
        size => usize::from(*size),
    };
    bytes.split_off(..size).map(drop)
}

fn skip_region(bytes: &mut &[u8], depth: u32) -> Option<()> {
    skip_text(bytes).filter(|()| depth < MAX_DEPTH)?;
    (0..number(bytes)?).try_for_each(|_| skip_field(bytes))?;
    (0..number(bytes)?).try_for_each(|_| skip_region(bytes, depth + 1))
}

/// Whether every length and count in a visitor's bytes fits within them.
pub(super) fn is_well_framed(bytes: &[u8]) -> bool {
    bytes.get(8..).and_then(|mut regions| skip_region(&mut regions, 0)).is_some()
}
