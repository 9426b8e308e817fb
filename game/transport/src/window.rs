//! Which recent sequence numbers have been seen.

/// The newest sequence number seen, and which of the 127 before it were.
#[derive(Default)]
pub struct Window {
    first: u64,
    newest: u64,
    /// Bit `n` stands for `newest - n`.
    seen: u128,
}

impl Window {
    const SIZE: u64 = u128::BITS as u64;

    /// How far `sequence` is behind the newest, or `None` if it is ahead of all.
    pub fn age(&self, sequence: u64) -> Option<u64> {
        self.newest.checked_sub(sequence).filter(|_| self.seen != 0)
    }

    pub fn contains(&self, sequence: u64) -> bool {
        self.age(sequence).is_some_and(|age| age < Self::SIZE && self.seen >> age & 1 == 1)
    }

    /// Whether `sequence` is known not to have been seen.
    pub fn is_fresh(&self, sequence: u64) -> bool {
        self.age(sequence).is_none_or(|age| age < Self::SIZE && !self.contains(sequence))
    }

    pub fn insert(&mut self, sequence: u64) {
        match self.age(sequence) {
            Some(age) if age < Self::SIZE => self.seen |= 1 << age,
            Some(_) => {}
            None => {
                if self.seen == 0 {
                    self.first = sequence;
                }
                let step = sequence - self.newest;
                self.seen = if step < Self::SIZE { self.seen << step | 1 } else { 1 };
                self.newest = sequence;
            }
        }
    }

    /// The share of the window that is missing, leaving out the newest few, which may only be late.
    pub fn loss(&self) -> f32 {
        const LATE: u64 = 4;
        let span = (self.newest - self.first).min(Self::SIZE).saturating_sub(LATE);
        let missing = (!self.seen >> LATE) & ((1 << span) - 1);
        missing.count_ones() as f32 / span.max(1) as f32
    }
}
