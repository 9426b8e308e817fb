//! Damage for the fuzz tests, both those of the modules and those of whole connections.

use rand::Rng;

/// `bytes` with a few of them changed, added or cut off. Headers, at the start, get most of it.
pub fn mutate(bytes: &[u8], random: &mut impl Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.gen_range(1..4) {
        let reach = [4, 12, 64, usize::MAX][random.gen_range(0..4)];
        let at = random.gen_range(0..=bytes.len().min(reach));
        let value = [0, 1, 2, 3, 4, 0x7f, 0xff, random.gen()][random.gen_range(0..8)];
        match (random.gen_range(0..8), bytes.get_mut(at)) {
            (0, _) => bytes.truncate(at),
            (1, _) => drop(bytes.splice(at..at, vec![value; random.gen_range(1..10)])),
            (2 | 3, Some(byte)) => *byte ^= 1 << random.gen_range(0..8),
            (_, Some(byte)) => *byte = value,
            (_, None) => bytes.push(value),
        }
    }
    bytes
}
