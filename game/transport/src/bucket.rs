//! Rate limits.

use std::time::Duration;

/// A token bucket. It starts full.
#[derive(Clone, Copy)]
pub struct Bucket {
    per_second: f64,
    burst: f64,
    level: f64,
}

impl Bucket {
    pub const fn new(per_second: u32, burst: u32) -> Self {
        Self { per_second: per_second as f64, burst: burst as f64, level: burst as f64 }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.level = (self.level + self.per_second * elapsed.as_secs_f64()).min(self.burst);
    }

    /// Takes `amount` if it is all there.
    pub fn take(&mut self, amount: usize) -> bool {
        let enough = self.level >= amount as f64;
        if enough {
            self.level -= amount as f64;
        }
        enough
    }

    pub fn refund(&mut self) {
        self.level = (self.level + 1.0).min(self.burst);
    }

    pub fn is_full(&self) -> bool {
        self.level >= self.burst
    }
}
