//! UDP, on the desktop.

use super::{websocket::WebSocketServer, with_port, Socket};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

pub struct Udp(UdpSocket);

impl Udp {
    /// A socket on `address`, and the address with the port that it got.
    pub fn bind(address: SocketAddr) -> io::Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        let address = socket.local_addr()?;
        Ok((Self(socket), address))
    }

    /// A socket that can reach `server`. For a server on loopback it binds only loopback, so no firewall asks.
    pub fn towards(server: SocketAddr) -> io::Result<Self> {
        let ip: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self::bind(SocketAddr::new(ip, 0))?.0)
    }
}

impl Socket for Udp {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        // A datagram that cannot be sent is one more that is lost.
        let _ = self.0.send_to(bytes, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        // Windows gives an error for each datagram that is too long or that bounced. Good ones may lie behind.
        for _ in 0..1024 {
            match self.0.recv_from(buffer) {
                Ok(received) => return Some(received),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(_) => {}
            }
        }
        None
    }
}

/// A client's UDP socket for the server at `host[:port]`, and that server's address. Looking up a name blocks.
pub fn udp_socket(server: &str) -> io::Result<(Box<dyn Socket>, SocketAddr)> {
    let addresses = with_port(server.trim())?.to_socket_addrs()?;
    // Hosts mostly listen on IPv4 alone.
    let mut server = addresses
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| io::Error::new(ErrorKind::NotFound, "no host has that name"))?;
    // A server that listens on every address gives this as its own.
    match server.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => server.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => server.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    Ok((Box::new(Udp::towards(server)?), server))
}

/// A server's UDP and WebSocket sockets on one port number, and their address.
pub fn bind_with_websocket(address: SocketAddr) -> io::Result<(Vec<Box<dyn Socket>>, SocketAddr)> {
    // A port that is free for UDP may be taken for TCP.
    let mut retries = if address.port() == 0 { 32 } else { 0 };
    loop {
        let (udp, bound) = Udp::bind(address)?;
        match WebSocketServer::bind(bound) {
            Ok(websocket) => return Ok((vec![Box::new(udp), Box::new(websocket)], bound)),
            Err(error) if retries == 0 => return Err(error),
            Err(_) => retries -= 1,
        }
    }
}
