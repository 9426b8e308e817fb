//! A bad line between real UDP sockets, for tests of whole games.

use super::lossy::{Conditions, Lossy};
use super::{read, udp::Udp, Socket, MAX_DATAGRAM, MAX_READS};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, net::SocketAddr, sync::Arc, thread};

const MAX_CLIENTS: usize = 512;
/// A client is forgotten after this long without a datagram from it.
const MAX_IDLE: Duration = Duration::from_secs(60);

/// Passes UDP datagrams between clients and a server, and delays and loses them. It stops when dropped.
pub struct Relay {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Relay {
    /// Starts to relay from `listen` to `server`. Each client gets a line of its own.
    pub fn start(listen: SocketAddr, server: SocketAddr, conditions: Conditions, seed: u64) -> io::Result<Self> {
        let (front, address) = Udp::bind(listen)?;
        let mut lines = Lines { front, server, conditions, seed, clients: BTreeMap::new() };
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let thread = thread::Builder::new().name("relay".into()).spawn(move || {
            let mut last = Instant::now();
            while !stopped.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(1));
                let now = Instant::now();
                lines.pass_down(now - last);
                lines.pass_up();
                last = now;
            }
        })?;
        Ok(Self { address, stop, thread: Some(thread) })
    }

    /// The address for clients to join.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

struct Lines {
    front: Udp,
    server: SocketAddr,
    conditions: Conditions,
    seed: u64,
    /// Each client's line, and how long it has been idle.
    clients: BTreeMap<SocketAddr, (Lossy, Duration)>,
}

impl Lines {
    fn pass_up(&mut self) {
        let mut buffer = [0; MAX_DATAGRAM];
        for _ in 0..MAX_READS {
            let Some((datagram, client)) = read(&mut self.front, &mut buffer) else { break };
            if !self.clients.contains_key(&client) && self.clients.len() < MAX_CLIENTS {
                let Ok(socket) = Udp::towards(self.server) else { continue };
                self.clients.insert(client, (Lossy::new(Box::new(socket), self.conditions, self.seed), Duration::ZERO));
                self.seed = self.seed.wrapping_add(1);
            }
            if let Some((line, idle)) = self.clients.get_mut(&client) {
                line.send(self.server, datagram);
                *idle = Duration::ZERO;
            }
        }
    }

    fn pass_down(&mut self, elapsed: Duration) {
        let mut buffer = [0; MAX_DATAGRAM];
        self.clients.retain(|&client, (line, idle)| {
            line.advance(elapsed);
            while let Some((datagram, _)) = read(line, &mut buffer) {
                self.front.send(client, datagram);
            }
            *idle += elapsed;
            *idle < MAX_IDLE
        });
    }
}
