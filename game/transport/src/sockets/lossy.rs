//! A bad line, for tests.

use super::{copy, read, Socket, MAX_DATAGRAM, MAX_ELAPSED, MAX_READS};
use crate::lock;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::{net::SocketAddr, time::Duration};

/// Datagrams that may be on their way in each direction.
const MAX_IN_FLIGHT: usize = 8192;

/// How bad a line is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// Seconds there and back, half in each direction.
    pub round_trip: f32,
    /// The most seconds by which a round trip is longer or shorter. It can reorder datagrams.
    pub jitter: f32,
    /// The share of datagrams lost in each direction, from 0 to 1.
    pub loss: f32,
}

/// Changes the conditions of a [`Lossy`] that has been given away.
#[derive(Clone)]
pub struct LossyControl(Arc<Mutex<Conditions>>);

impl LossyControl {
    /// Applies to datagrams from now on. A loss of 1 blacks the line out.
    pub fn set(&self, conditions: Conditions) {
        *lock(&self.0) = conditions;
    }
}

/// One direction of the line.
struct Lane {
    random: ChaCha8Rng,
    /// When the last datagram set out, and its jitter from -1 to 1. A burst stays together, as on a real line.
    burst: Option<(Duration, f32)>,
    /// By when each is due.
    in_flight: VecDeque<(Duration, SocketAddr, Vec<u8>)>,
}

impl Lane {
    fn new(seed: u64, stream: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(stream);
        Self { random, burst: None, in_flight: VecDeque::new() }
    }

    fn push(&mut self, now: Duration, conditions: Conditions, address: SocketAddr, datagram: &[u8]) {
        if self.random.gen::<f32>() < conditions.loss || self.in_flight.len() >= MAX_IN_FLIGHT {
            return;
        }
        let jitter = match self.burst {
            Some((time, jitter)) if time == now => jitter,
            _ => self.random.gen_range(-1.0..=1.0),
        };
        self.burst = Some((now, jitter));
        let delay = Duration::try_from_secs_f32((conditions.round_trip + conditions.jitter * jitter) / 2.0);
        let due = now + delay.unwrap_or_default().min(MAX_ELAPSED);
        let place = self.in_flight.partition_point(|(other, ..)| *other <= due);
        self.in_flight.insert(place, (due, address, datagram.to_vec()));
    }

    fn pop(&mut self, now: Duration) -> Option<(SocketAddr, Vec<u8>)> {
        self.in_flight.front().filter(|(due, ..)| *due <= now)?;
        self.in_flight.pop_front().map(|(_, address, datagram)| (address, datagram))
    }
}

/// Wraps a client's socket, and delays and loses datagrams both ways. Only the seed and the calls decide which.
pub struct Lossy {
    socket: Box<dyn Socket>,
    control: LossyControl,
    now: Duration,
    outgoing: Lane,
    incoming: Lane,
}

impl Lossy {
    /// Puts `socket` behind a bad line.
    pub fn new(socket: Box<dyn Socket>, conditions: Conditions, seed: u64) -> Self {
        let control = LossyControl(Arc::new(Mutex::new(conditions)));
        Self { socket, control, now: Duration::ZERO, outgoing: Lane::new(seed, 0), incoming: Lane::new(seed, 1) }
    }

    /// A handle that changes the conditions later.
    pub fn control(&self) -> LossyControl {
        self.control.clone()
    }

    fn release(&mut self, until: Duration) {
        while let Some((to, datagram)) = self.outgoing.pop(until) {
            self.socket.send(to, &datagram);
        }
    }
}

impl Socket for Lossy {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        self.outgoing.push(self.now, *lock(&self.control.0), to, bytes);
        self.release(self.now);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        self.incoming.pop(self.now).map(|(from, datagram)| (copy(&datagram, buffer), from))
    }

    fn advance(&mut self, elapsed: Duration) {
        self.socket.advance(elapsed);
        let conditions = *lock(&self.control.0);
        let mut buffer = [0; MAX_DATAGRAM];
        // These came during the step, so their delay counts from its start.
        for _ in 0..MAX_READS {
            let Some((datagram, from)) = read(&mut *self.socket, &mut buffer) else { break };
            self.incoming.push(self.now, conditions, from, datagram);
        }
        self.now += elapsed.min(MAX_ELAPSED);
        self.release(self.now);
    }

    fn is_closed(&self, peer: SocketAddr) -> bool {
        self.incoming.in_flight.is_empty() && self.socket.is_closed(peer)
    }

    fn keep(&mut self, peer: SocketAddr) {
        self.socket.keep(peer);
    }

    fn close(&mut self, peer: SocketAddr) {
        // No more time will pass here, and what is on its way must still arrive.
        self.release(Duration::MAX);
        self.socket.close(peer);
    }
}
