//! How often one address may start an exchange.

use crate::bucket::Bucket;
use crate::sockets::subscriber;
use std::{collections::BTreeMap, net::IpAddr, time::Duration};

const MAX_ADDRESSES: usize = 4096;

struct Allowance {
    /// Given back when the password is right, so that many players can share an address and guessing is still slow.
    guesses: Bucket,
    exchanges: Bucket,
}

const FRESH: Allowance = Allowance { guesses: Bucket::new(1, 32), exchanges: Bucket::new(10, 300) };

#[derive(Default)]
pub struct Throttle(BTreeMap<IpAddr, Allowance>);

impl Throttle {
    pub fn advance(&mut self, elapsed: Duration) {
        self.0.retain(|_, allowance| {
            allowance.guesses.advance(elapsed);
            allowance.exchanges.advance(elapsed);
            !(allowance.guesses.is_full() && allowance.exchanges.is_full())
        });
    }

    pub fn allow(&mut self, ip: IpAddr) -> bool {
        let ip = subscriber(ip);
        if self.0.len() >= MAX_ADDRESSES && !self.0.contains_key(&ip) {
            return false;
        }
        let allowance = self.0.entry(ip).or_insert(FRESH);
        if !allowance.guesses.take(1) {
            return false;
        }
        let allowed = allowance.exchanges.take(1);
        if !allowed {
            allowance.guesses.refund();
        }
        allowed
    }

    pub fn password_was_right(&mut self, ip: IpAddr) {
        if let Some(allowance) = self.0.get_mut(&subscriber(ip)) {
            allowance.guesses.refund();
        }
    }
}
