//! The client's end of a connection.

pub mod admission;

use crate::channels::{self, Channel, UP};
use crate::exchange::{guest::Guest, is_exchange, Verdict};
use crate::link::Arrival;
use crate::sockets::{read, Socket, MAX_DATAGRAM, MAX_ELAPSED, MAX_READS, MAX_UNFLUSHED};
use crate::types::SERVER;
use crate::{ClientConfig, Ended, Traffic};
use admission::Admission;
use renet2::RenetClient;
use std::{io, net::SocketAddr, time::Duration};

/// How long a client tries to get in.
const PATIENCE: Duration = Duration::from_secs(10);
/// After a longer stall the server may have forgotten the exchange, so it starts again.
const MAX_STALL: Duration = Duration::from_secs(3);
/// How long acks wait for a message to travel with.
const ACK_DELAY: Duration = Duration::from_millis(60);
/// How often reliable messages are seen to, however fast the game's frames are.
const RELIABLE_PACE: Duration = Duration::from_millis(10);
/// Nothing answers a disconnect, so it is sent several times.
const DISCONNECT_COPIES: usize = 5;

/// How far a client has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// Not in yet.
    Connecting,
    /// In.
    Connected,
    /// Out for good. To join again, make a new client.
    Ended(Ended),
}

/// A connection to a server. Call [`Client::receive`] every frame, and [`Client::flush`] after sending.
pub struct Client {
    config: ClientConfig,
    socket: Box<dyn Socket>,
    server: SocketAddr,
    status: Status,
    guest: Guest,
    admission: Option<Admission>,
    renet: RenetClient,
    traffic: Traffic,
    waited: Duration,
    since_flush: Duration,
    has_unsent: bool,
}

impl Client {
    /// Starts to join the server at `server`, over `socket`.
    pub fn new(config: ClientConfig, socket: Box<dyn Socket>, server: SocketAddr) -> Self {
        Self {
            guest: Guest::new(&config),
            config,
            socket,
            server,
            status: Status::Connecting,
            admission: None,
            renet: RenetClient::new(channels::client_config(), false),
            traffic: Traffic::default(),
            waited: Duration::ZERO,
            since_flush: Duration::ZERO,
            has_unsent: false,
        }
    }

    /// Starts to join `host[:port]`: over UDP on the desktop, where looking up a name blocks, and over a WebSocket
    /// in a browser, which also takes a whole `ws://` or `wss://` URL.
    pub fn connect(config: ClientConfig, address: &str) -> io::Result<Self> {
        #[cfg(not(target_arch = "wasm32"))]
        let (socket, server) = crate::udp_socket(address)?;
        #[cfg(target_arch = "wasm32")]
        let (socket, server) = (crate::sockets::browser::open(address)?, SERVER);
        Ok(Self::new(config, socket, server))
    }

    /// How far the client has come.
    pub fn status(&self) -> Status {
        self.status.clone()
    }

    /// Lets `elapsed` pass and takes in what has arrived. It also sends what joining and staying joined need.
    pub fn receive(&mut self, elapsed: Duration) {
        if matches!(self.status, Status::Ended(_)) {
            return;
        }
        let elapsed = elapsed.min(MAX_ELAPSED);
        self.advance(elapsed);
        let read = self.read_socket();
        // Even at the end, so that the server's last messages are there to be read.
        let updated = self.update_netcode(elapsed);
        match read.and(updated).and_then(|()| self.check_alive()) {
            Err(ended) => self.end(ended),
            Ok(()) if self.status == Status::Connecting || self.since_flush >= MAX_UNFLUSHED => self.transmit(),
            Ok(()) => {}
        }
    }

    fn advance(&mut self, elapsed: Duration) {
        self.socket.advance(elapsed);
        self.renet.update(elapsed);
        self.guest.advance(elapsed);
        self.since_flush += elapsed;
        if self.status == Status::Connecting {
            // One long frame, such as a level loading, is not the server's fault.
            self.waited += elapsed.min(MAX_STALL);
            if elapsed > MAX_STALL {
                self.guest = Guest::new(&self.config);
                self.admission = None;
            }
        }
        if let Some(admission) = &mut self.admission {
            admission.link.advance(elapsed);
        }
    }

    fn read_socket(&mut self) -> Result<(), Ended> {
        let mut buffer = [0; MAX_DATAGRAM];
        for _ in 0..MAX_READS {
            // The sender's address proves nothing, and a server with several may answer from another.
            let Some((datagram, _)) = read(&mut *self.socket, &mut buffer) else { break };
            self.traffic.count_received(datagram);
            if is_exchange(datagram) {
                match self.guest.receive(datagram) {
                    Some(Verdict::Ended(ended)) => return Err(ended),
                    Some(Verdict::Token(token)) if self.admission.is_none() => {
                        self.admission = Some(Admission::new(&token).ok_or(Ended::BadServer)?);
                    }
                    _ => {}
                }
            } else if let Some(Admission { link, pipe, .. }) = &mut self.admission {
                match link.inspect(datagram) {
                    Arrival::Handshake | Arrival::Data => pipe.feed(SERVER, datagram),
                    Arrival::Ignored | Arrival::Flood => {}
                    Arrival::Disconnect => return Err(Ended::Lost),
                    Arrival::Malformed => return Err(Ended::BadServer),
                }
            }
        }
        Ok(())
    }

    fn update_netcode(&mut self, elapsed: Duration) -> Result<(), Ended> {
        let Some(Admission { netcode, link, .. }) = &mut self.admission else { return Ok(()) };
        let updated = netcode.update(elapsed, &mut self.renet);
        link.collect(|channel| self.renet.receive_message(channel));
        if updated.is_err() || self.renet.is_disconnected() {
            return Err(Ended::BadServer);
        }
        if netcode.is_connected() && self.status == Status::Connecting {
            self.status = Status::Connected;
            self.renet.set_connected();
            // The server waits to hear that the client is in.
            self.transmit();
        }
        Ok(())
    }

    fn check_alive(&self) -> Result<(), Ended> {
        let closed = self.socket.is_closed(self.server);
        let silent = self.admission.as_ref().is_some_and(|admission| admission.link.timed_out());
        match self.status {
            Status::Connecting if closed || self.waited >= PATIENCE => Err(Ended::NoAnswer),
            Status::Connected if closed || silent => Err(Ended::Lost),
            _ => Ok(()),
        }
    }

    /// The oldest message that has arrived on `channel`. Those from before the end can still be read after it.
    pub fn next_message(&mut self, channel: Channel) -> Option<Vec<u8>> {
        self.admission.as_mut()?.link.next_message(channel)
    }

    /// Queues a message for the next flush. Until the client is in, reliable ones wait and others are dropped.
    ///
    /// An unreliable message that is too long is dropped. A reliable one that is too long, or that finds 256 kB
    /// waiting, cannot be skipped, and so ends the connection as [`Ended::Lost`].
    pub fn send(&mut self, channel: Channel, message: Vec<u8>) {
        let fits =
            message.len() <= UP.max_message(channel) && self.renet.can_send_message(channel as u8, message.len());
        match (&self.status, channel) {
            (Status::Ended(_), _) | (Status::Connecting, Channel::Unreliable) => {}
            _ if fits => {
                self.renet.send_message(channel as u8, message);
                self.has_unsent = true;
            }
            (_, Channel::Reliable) => self.end(Ended::Lost),
            (_, Channel::Unreliable) => {}
        }
    }

    /// Sends what is queued, up to 8 kB. Unreliable messages beyond that are dropped.
    pub fn flush(&mut self) {
        let unacked = self.renet.channel_available_memory(Channel::Reliable as u8) < UP.send_queue;
        let due = self.has_unsent || self.since_flush >= if unacked { RELIABLE_PACE } else { ACK_DELAY };
        if due && !matches!(self.status, Status::Ended(_)) {
            self.transmit();
        }
    }

    fn transmit(&mut self) {
        self.has_unsent = false;
        self.since_flush = Duration::ZERO;
        if let Some(request) = self.guest.request() {
            self.traffic.count_sent(request);
            self.socket.send(self.server, request);
        }
        if let Some(admission) = &mut self.admission {
            // It fails only once disconnected, which the next `receive` finds out.
            let _ = admission.netcode.send_packets(&mut self.renet);
        }
        self.drain_pipe(1);
    }

    fn drain_pipe(&mut self, copies: usize) {
        let Some(admission) = &self.admission else { return };
        admission.pipe.drain(|_, datagram| {
            for _ in 0..copies {
                self.traffic.count_sent(datagram);
                self.socket.send(self.server, datagram);
            }
        });
    }

    /// How the connection is doing.
    pub fn traffic(&self) -> Traffic {
        let loss = self.admission.as_ref().map_or(0.0, |admission| admission.link.loss());
        Traffic { round_trip: self.renet.rtt() as f32, loss, ..self.traffic }
    }

    /// Tells the server that the client has gone, as dropping it does. The status becomes [`Ended::Closed`].
    pub fn leave(&mut self) {
        if !matches!(self.status, Status::Ended(_)) {
            self.end(Ended::Closed);
        }
    }

    fn end(&mut self, ended: Ended) {
        self.status = Status::Ended(ended);
        if let Some(admission) = &mut self.admission {
            admission.netcode.disconnect();
        }
        self.drain_pipe(DISCONNECT_COPIES);
        self.socket.close(self.server);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.leave();
    }
}
