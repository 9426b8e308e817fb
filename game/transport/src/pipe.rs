//! The socket that netcode sees. It carries only checked datagrams, between made-up addresses, so that routers and
//! relays make no difference to netcode.

use crate::types::SERVER;
use crate::{lock, ClientId};
use renet2_netcode::{ClientSocket, NetcodeTransportError, ServerSocket};
use std::{
    collections::VecDeque,
    io,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    ops::Range,
    sync::{Arc, Mutex},
};

/// Where netcode believes a client to be.
pub fn address_of(client: ClientId) -> SocketAddr {
    SocketAddr::new(Ipv6Addr::from_bits(client.0.into()).into(), 1)
}

pub fn client_at(address: SocketAddr) -> Option<ClientId> {
    match address.ip() {
        IpAddr::V6(ip) => Some(ClientId(ip.to_bits() as u64)),
        IpAddr::V4(_) => None,
    }
}

/// Datagrams in one buffer, which is used again once they have all been taken.
#[derive(Debug, Default)]
struct Queue {
    bytes: Vec<u8>,
    datagrams: VecDeque<(SocketAddr, Range<usize>)>,
}

impl Queue {
    fn push(&mut self, address: SocketAddr, datagram: &[u8]) {
        if self.datagrams.is_empty() {
            self.bytes.clear();
        }
        let start = self.bytes.len();
        self.bytes.extend_from_slice(datagram);
        self.datagrams.push_back((address, start..self.bytes.len()));
    }

    fn pop(&mut self) -> Option<(SocketAddr, &[u8])> {
        self.datagrams.pop_front().map(|(address, range)| (address, &self.bytes[range]))
    }
}

/// netcode owns one clone, and the client or server another.
#[derive(Clone, Debug, Default)]
pub struct Pipe {
    incoming: Arc<Mutex<Queue>>,
    outgoing: Arc<Mutex<Queue>>,
}

impl Pipe {
    /// Leaves a datagram for netcode's next update.
    pub fn feed(&self, from: SocketAddr, datagram: &[u8]) {
        lock(&self.incoming).push(from, datagram);
    }

    /// Takes all that netcode has sent.
    pub fn drain(&self, mut send: impl FnMut(SocketAddr, &[u8])) {
        let mut outgoing = lock(&self.outgoing);
        while let Some((to, datagram)) = outgoing.pop() {
            send(to, datagram);
        }
    }

    fn read(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let mut incoming = lock(&self.incoming);
        let (from, datagram) = incoming.pop().ok_or(io::ErrorKind::WouldBlock)?;
        Ok((crate::sockets::copy(datagram, buffer), from))
    }
}

/// The methods that netcode's two socket traits have in common.
macro_rules! socket_methods {
    () => {
        fn is_encrypted(&self) -> bool {
            false
        }
        fn is_reliable(&self) -> bool {
            false
        }
        fn addr(&self) -> io::Result<SocketAddr> {
            Ok(SERVER)
        }
        fn is_closed(&mut self) -> bool {
            false
        }
        fn close(&mut self) {}
        fn preupdate(&mut self) {}
        fn postupdate(&mut self) {}
        fn try_recv(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
            self.read(buffer)
        }
        fn send(&mut self, to: SocketAddr, datagram: &[u8]) -> Result<(), NetcodeTransportError> {
            lock(&self.outgoing).push(to, datagram);
            Ok(())
        }
    };
}

impl ClientSocket for Pipe {
    socket_methods!();
}

impl ServerSocket for Pipe {
    socket_methods!();
    fn connection_denied(&mut self, _: SocketAddr) {}
    fn connection_accepted(&mut self, _: u64, _: SocketAddr) {}
    fn disconnect(&mut self, _: SocketAddr) {}
}
