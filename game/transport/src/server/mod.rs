//! The server's end of every connection.

mod admission;
mod departure;
mod goodbyes;
mod issuer;
mod peer;

use crate::channels::{self, Channel, DOWN};
use crate::exchange::{host::Host, is_exchange};
use crate::link::{is_disconnect, is_keep_alive, Arrival};
use crate::pipe::{self, Pipe};
use crate::sockets::{read, Route, Socket, Sockets, MAX_DATAGRAM, MAX_ELAPSED, MAX_READS, MAX_UNFLUSHED};
use crate::{ClientId, Game, Ticket, Traffic};
use goodbyes::{Departure, Goodbyes};
use issuer::Issuer;
use peer::{Joining, Peer};
use renet2::RenetServer;
use renet2_netcode::NetcodeServerTransport;
use std::collections::{BTreeMap, VecDeque};
use std::{net::SocketAddr, time::Duration};

/// What is hosted, and for whom.
#[derive(Clone)]
pub struct ServerConfig {
    /// Clients must have the same.
    pub game: Game,
    /// Blanks at either end do not count. With `None`, or with nothing left, the game is public.
    pub password: Option<String>,
    /// More than 255 counts as 255.
    pub max_clients: usize,
}

/// A client coming or going. Each `Joined` is followed by at most one `Left`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// A client is in.
    Joined {
        /// Its connection.
        client: ClientId,
        /// As the client sent it, in at most 64 bytes. It may hold any characters.
        name: String,
        /// The same as before, if it has been here before.
        ticket: Ticket,
        /// Where its datagrams come from.
        address: SocketAddr,
    },
    /// A client is out, and its unread messages are gone.
    Left {
        /// Its connection.
        client: ClientId,
        /// A few words, such as "timed out".
        reason: String,
    },
}

/// Takes clients on any number of sockets. Call [`Server::receive`] every tick, and [`Server::flush`] after sending.
pub struct Server {
    sockets: Sockets,
    address: Option<SocketAddr>,
    max_clients: usize,
    host: Host,
    issuer: Issuer,
    /// `None` once closed.
    netcode: Option<NetcodeServerTransport>,
    pipe: Pipe,
    renet: RenetServer,
    peers: BTreeMap<ClientId, Peer>,
    routes: BTreeMap<Route, ClientId>,
    /// The tickets of those removed, with the reasons.
    removed: VecDeque<(Ticket, String)>,
    goodbyes: Goodbyes,
    events: Vec<ServerEvent>,
    now: Duration,
    flushed: Duration,
}

impl Server {
    /// A server that listens on `sockets`.
    pub fn new(config: ServerConfig, sockets: Vec<Box<dyn Socket>>) -> Self {
        let max_clients = config.max_clients.min(255);
        let (issuer, pipe) = (Issuer::new(), Pipe::default());
        Self {
            sockets: Sockets(sockets),
            address: None,
            max_clients,
            host: Host::new(&config.game, config.password.as_deref().unwrap_or_default()),
            netcode: issuer.netcode(max_clients, pipe.clone()),
            issuer,
            pipe,
            renet: RenetServer::new(channels::server_config()),
            peers: BTreeMap::new(),
            routes: BTreeMap::new(),
            removed: VecDeque::new(),
            goodbyes: Goodbyes::default(),
            events: Vec::new(),
            now: Duration::ZERO,
            flushed: Duration::ZERO,
        }
    }

    /// A server for UDP and WebSocket clients, on one port number. With port 0 it finds one that is free for both.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn bind(config: ServerConfig, address: SocketAddr) -> std::io::Result<Self> {
        let (sockets, address) = crate::sockets::udp::bind_with_websocket(address)?;
        let mut server = Self::new(config, sockets);
        server.address = Some(address);
        Ok(server)
    }

    /// The address that `bind` bound.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }

    /// Lets `elapsed` pass and takes in what has arrived. It also sends what clients need to join and stay joined.
    pub fn receive(&mut self, elapsed: Duration) -> Vec<ServerEvent> {
        let elapsed = elapsed.min(MAX_ELAPSED);
        self.now += elapsed;
        self.host.advance(elapsed);
        self.renet.update(elapsed);
        self.peers.values_mut().for_each(|peer| peer.advance(elapsed));
        let mut buffer = [0; MAX_DATAGRAM];
        for socket in 0..self.sockets.0.len() {
            self.sockets.0[socket].advance(elapsed);
            for _ in 0..MAX_READS {
                let Some((datagram, address)) = read(&mut *self.sockets.0[socket], &mut buffer) else { break };
                self.take_datagram(Route { socket, address }, datagram);
            }
        }
        self.host.make_keys(&mut self.sockets);
        self.update_netcode(elapsed);
        self.drop_the_gone();
        self.goodbyes.repeat(self.now, &mut self.sockets, |route| self.routes.contains_key(route));
        if self.now - self.flushed >= MAX_UNFLUSHED {
            self.flush();
        }
        std::mem::take(&mut self.events)
    }

    fn take_datagram(&mut self, route: Route, datagram: &[u8]) {
        if is_exchange(datagram) {
            if let Some(applicant) = self.host.receive(route, datagram, &mut self.sockets) {
                self.admit(applicant);
            }
            return;
        }
        let Some(&client) = self.routes.get(&route) else { return };
        let Some(peer) = self.peers.get_mut(&client) else { return };
        peer.traffic.count_received(datagram);
        match peer.link.inspect(datagram) {
            Arrival::Ignored => {}
            Arrival::Handshake => match peer.joining.as_ref().map(|joining| joining.welcome.clone()) {
                Some(Some(welcome)) => peer.send(&mut self.sockets, &welcome),
                Some(None) => self.pipe.feed(pipe::address_of(client), datagram),
                None => {}
            },
            Arrival::Data => {
                if let Some(Joining { name, .. }) = peer.joining.take_if(|joining| joining.welcome.is_some()) {
                    self.events.push(ServerEvent::Joined { client, name, ticket: peer.ticket, address: route.address });
                }
                if peer.joining.is_none() {
                    self.pipe.feed(pipe::address_of(client), datagram);
                }
            }
            Arrival::Disconnect => self.dismiss(client, Departure::Left),
            Arrival::Flood => self.dismiss(client, Departure::Removed("sent too much")),
            Arrival::Malformed => self.dismiss(client, Departure::MALFORMED),
        }
    }

    fn update_netcode(&mut self, elapsed: Duration) {
        let Some(netcode) = &mut self.netcode else { return };
        // Its only errors are the socket's, and a pipe has none.
        let _ = netcode.update(elapsed, &mut self.renet);
        while let Some(event) = self.renet.get_event() {
            // A client may have been dropped while its last step lay in the pipe.
            if let renet2::ServerEvent::ClientConnected { client_id } = event {
                if !self.peers.contains_key(&ClientId(client_id)) {
                    self.renet.remove_connection(client_id);
                }
            }
        }
        for (client, peer) in &mut self.peers {
            peer.link.collect(|channel| self.renet.receive_message(client.0, channel));
        }
        self.drain_pipe();
    }

    fn drain_pipe(&mut self) {
        self.pipe.drain(|to, datagram| {
            let Some(peer) = pipe::client_at(to).and_then(|client| self.peers.get_mut(&client)) else { return };
            if let Some(joining) = peer.joining.as_mut().filter(|_| is_keep_alive(datagram)) {
                joining.welcome = Some(datagram.to_vec());
            }
            // A goodbye takes its place, and says why.
            if !is_disconnect(datagram) {
                peer.send(&mut self.sockets, datagram);
            }
        });
    }

    /// The oldest message that has arrived from `client` on `channel`.
    pub fn next_message(&mut self, client: ClientId, channel: Channel) -> Option<Vec<u8>> {
        self.peers.get_mut(&client)?.link.next_message(channel)
    }

    /// Queues a message for the next flush. A client that is not in gets nothing.
    ///
    /// An unreliable message that is too long is dropped. A reliable one that is too long, or that finds 17 MB
    /// waiting, cannot be skipped, and so drops the client.
    pub fn send(&mut self, client: ClientId, channel: Channel, message: Vec<u8>) {
        if !self.renet.is_connected(client.0) {
            return;
        }
        let too_long = message.len() > DOWN.max_message(channel);
        if !too_long && self.renet.can_send_message(client.0, channel as u8, message.len()) {
            self.renet.send_message(client.0, channel as u8, message);
        } else if channel == Channel::Reliable {
            let reason = if too_long { "a message was too long to send" } else { "fell too far behind" };
            self.dismiss(client, Departure::Lost(reason));
        }
    }

    /// Sends what is queued, up to 16 kB for each client. Unreliable messages beyond that are dropped.
    pub fn flush(&mut self) {
        self.flushed = self.now;
        if let Some(netcode) = &mut self.netcode {
            netcode.send_packets(&mut self.renet);
        }
        self.drain_pipe();
    }

    /// Whether nothing has come from `client` for two seconds.
    pub fn is_stalled(&self, client: ClientId) -> bool {
        self.peers.get(&client).is_some_and(Peer::is_stalled)
    }

    /// How the connection to `client` is doing, counted from when it was given its token. Zeros once it has left.
    pub fn traffic(&self, client: ClientId) -> Traffic {
        self.peers.get(&client).map_or_else(Traffic::default, |peer| Traffic {
            round_trip: self.renet.rtt(client.0) as f32,
            loss: peer.link.loss(),
            ..peer.traffic
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.close();
    }
}
