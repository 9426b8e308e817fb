//! What carries datagrams.

#[cfg(target_arch = "wasm32")]
pub mod browser;
pub mod lossy;
pub mod memory;
#[cfg(not(target_arch = "wasm32"))]
pub mod relay;
#[cfg(not(target_arch = "wasm32"))]
pub mod udp;
#[cfg(not(target_arch = "wasm32"))]
mod websocket;

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Duration;

/// The port for an address that names none.
pub const DEFAULT_PORT: u16 = 7777;
/// No datagram of ours is longer.
pub const MAX_DATAGRAM: usize = 1400;
/// Datagrams read from one socket in one `receive`, so that a flood cannot hold up the game for ever.
pub const MAX_READS: usize = 8192;
/// A longer step of time counts as this, so that no clock can overflow.
pub const MAX_ELAPSED: Duration = Duration::from_secs(3600);
/// After this long without a flush, `receive` flushes, so that acks and keep-alives go out.
pub const MAX_UNFLUSHED: Duration = Duration::from_millis(100);

/// `Send`, except in a browser, whose sockets belong to one thread.
#[cfg(not(target_arch = "wasm32"))]
pub trait MaybeSend: Send {}
#[cfg(not(target_arch = "wasm32"))]
impl<T: Send> MaybeSend for T {}
/// `Send`, except in a browser, whose sockets belong to one thread.
#[cfg(target_arch = "wasm32")]
pub trait MaybeSend {}
#[cfg(target_arch = "wasm32")]
impl<T> MaybeSend for T {}

/// Carries datagrams, which it may lose, repeat or reorder. It never blocks. On the desktop it is `Send`.
pub trait Socket: MaybeSend + 'static {
    /// Sends one datagram, or loses it.
    fn send(&mut self, to: SocketAddr, bytes: &[u8]);

    /// Copies the next datagram into `buffer`, cut to fit, and gives its length and its sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;

    /// Called before each round of receiving, with the time since the last.
    fn advance(&mut self, _elapsed: Duration) {}

    /// Whether nothing more can come from `peer`. Only a socket with connections can know.
    fn is_closed(&self, _peer: SocketAddr) -> bool {
        false
    }

    /// Says that `peer` has proved the password. A socket with connections need not keep the others for long.
    fn keep(&mut self, _peer: SocketAddr) {}

    /// Says that nothing more will be sent to `peer`.
    fn close(&mut self, _peer: SocketAddr) {}
}

/// The next datagram on `socket`, and its sender.
pub fn read<'a>(socket: &mut dyn Socket, buffer: &'a mut [u8]) -> Option<(&'a [u8], SocketAddr)> {
    let (length, from) = socket.receive(buffer)?;
    Some((&buffer[..length.min(buffer.len())], from))
}

/// Copies as much of `datagram` as fits, and says how much that was.
pub fn copy(datagram: &[u8], buffer: &mut [u8]) -> usize {
    let length = datagram.len().min(buffer.len());
    buffer[..length].copy_from_slice(&datagram[..length]);
    length
}

/// What limits "for each address" count by. With IPv6 one line has a whole /64.
pub fn subscriber(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

/// `host[:port]` as `host:port`.
fn with_port(address: &str) -> std::io::Result<String> {
    // A resolver would take a number for the address of a stranger.
    if address.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(std::io::Error::other("it names no host; give one like 192.168.1.20:7777"));
    }
    Ok(if address.parse::<Ipv6Addr>().is_ok() {
        format!("[{address}]:{DEFAULT_PORT}")
    } else if address.ends_with(']') || !address.contains(':') {
        format!("{address}:{DEFAULT_PORT}")
    } else {
        address.into()
    })
}

/// The way to a client: one of the server's sockets, and an address on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub socket: usize,
    pub address: SocketAddr,
}

/// A server's sockets. It has none once it has closed.
pub struct Sockets(pub Vec<Box<dyn Socket>>);

impl Sockets {
    pub fn send(&mut self, route: Route, datagram: &[u8]) {
        if let Some(socket) = self.0.get_mut(route.socket) {
            socket.send(route.address, datagram);
        }
    }

    pub fn keep(&mut self, route: Route) {
        if let Some(socket) = self.0.get_mut(route.socket) {
            socket.keep(route.address);
        }
    }

    pub fn close(&mut self, route: Route) {
        if let Some(socket) = self.0.get_mut(route.socket) {
            socket.close(route.address);
        }
    }

    pub fn is_closed(&self, route: Route) -> bool {
        self.0.get(route.socket).is_none_or(|socket| socket.is_closed(route.address))
    }
}
