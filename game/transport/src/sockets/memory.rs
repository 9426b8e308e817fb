//! A network inside one process.

use super::{copy, Socket, DEFAULT_PORT, MAX_DATAGRAM};
use crate::lock;
use std::collections::{BTreeMap, VecDeque};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};

/// Datagrams that may wait at one socket from one sender. Beyond that, only that sender's are lost.
const MAX_WAITING: usize = 2048;

#[derive(Default)]
struct Mailbox {
    datagrams: VecDeque<(SocketAddr, Vec<u8>)>,
    counts: BTreeMap<SocketAddr, usize>,
}

#[derive(Default)]
struct Network {
    sockets_made: u32,
    mailboxes: BTreeMap<SocketAddr, Mailbox>,
}

/// Delivers datagrams between its sockets at once and in order. Its clones are the same network.
#[derive(Clone, Default)]
pub struct MemoryNetwork(Arc<Mutex<Network>>);

impl MemoryNetwork {
    /// A new socket, and its address, on an IP of its own.
    pub fn socket(&self) -> (MemorySocket, SocketAddr) {
        let mut network = lock(&self.0);
        network.sockets_made += 1;
        let address = SocketAddr::from((Ipv4Addr::from_bits((10 << 24) + network.sockets_made), DEFAULT_PORT));
        network.mailboxes.insert(address, Mailbox::default());
        (MemorySocket { network: self.clone(), address }, address)
    }
}

/// A socket on a [`MemoryNetwork`].
pub struct MemorySocket {
    network: MemoryNetwork,
    address: SocketAddr,
}

impl Socket for MemorySocket {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        let mut network = lock(&self.network.0);
        let Some(mailbox) = network.mailboxes.get_mut(&to) else { return };
        let count = mailbox.counts.entry(self.address).or_default();
        if *count < MAX_WAITING {
            *count += 1;
            mailbox.datagrams.push_back((self.address, bytes[..bytes.len().min(MAX_DATAGRAM)].to_vec()));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let mut network = lock(&self.network.0);
        let mailbox = network.mailboxes.get_mut(&self.address)?;
        let (from, datagram) = mailbox.datagrams.pop_front()?;
        match mailbox.counts.get_mut(&from) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(mailbox.counts.remove(&from)),
        }
        Some((copy(&datagram, buffer), from))
    }
}

impl Drop for MemorySocket {
    fn drop(&mut self) {
        lock(&self.network.0).mailboxes.remove(&self.address);
    }
}
