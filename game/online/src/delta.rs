//! Bytes as their difference from others: a mask of those that differ, which is itself packed in the same way, and then
//! those bytes. A few changes in a long text so cost little more than themselves.

/// No view or correction is longer.
const MAX_LENGTH: usize = 1 << 16;

fn write_sparse(bytes: &[u8], out: &mut Vec<u8>) {
    if let [byte] = bytes {
        return out.push(*byte);
    }
    let is_set = |group: &&[u8]| *group != &[0; 8][..];
    let bits = |group: &[u8]| group.iter().rev().fold(0, |mask, byte| mask << 1 | u8::from(*byte != 0));
    write_sparse(&bytes.chunks(8).map(|group| if is_set(&group) { bits(group) } else { 0 }).collect::<Vec<_>>(), out);
    out.extend(bytes.chunks(8).filter(is_set).flatten().filter(|byte| **byte != 0));
}

fn read_sparse(length: usize, input: &mut &[u8]) -> Option<Vec<u8>> {
    if length == 1 {
        return Some(vec![*input.split_off_first()?]);
    }
    let mask = read_sparse(length.div_ceil(8), input)?;
    let mut bytes = vec![0; length];
    for (group, mask) in bytes.chunks_mut(8).zip(mask).filter(|(_, mask)| *mask != 0) {
        for (_, byte) in group.iter_mut().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1) {
            *byte = *input.split_off_first()?;
        }
    }
    Some(bytes)
}

pub fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(postcard::to_slice(&number, &mut [0; 10]).map_or(&[][..], |bytes| bytes));
}

pub fn read_number(input: &mut &[u8]) -> Option<u64> {
    let (number, rest) = postcard::take_from_bytes(input).ok()?;
    *input = rest;
    Some(number)
}

/// The reader must be told whether the two have the same length.
pub fn write(base: &[u8], new: &[u8], out: &mut Vec<u8>) {
    if base.len() != new.len() {
        write_number(new.len() as u64, out);
    }
    let mut changes = new.to_vec();
    changes.iter_mut().zip(base).for_each(|(new, old)| *new ^= old);
    if !changes.is_empty() {
        write_sparse(&changes, out);
    }
}

pub fn read(base: &[u8], has_same_length: bool, input: &mut &[u8]) -> Option<Vec<u8>> {
    let length = if has_same_length { base.len() } else { read_number(input)?.try_into().ok()? };
    if length == 0 || length > MAX_LENGTH {
        return (length == 0).then(Vec::new);
    }
    let mut bytes = read_sparse(length, input)?;
    bytes.iter_mut().zip(base).for_each(|(new, old)| *new ^= old);
    Some(bytes)
}
