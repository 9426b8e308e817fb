//! Passwords for hosts that give none.

use rand::{rngs::OsRng, Rng};

/// Without i, l, o, 0 and 1, which look alike.
const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

/// A random password such as `k7mq-x3ha`, of about 40 bits.
pub fn make_password() -> String {
    let half = || (0..4).map(|_| char::from(LETTERS[OsRng.gen_range(0..LETTERS.len())])).collect::<String>();
    format!("{}-{}", half(), half())
}
