//! A server and its clients on a network in memory, in simulated time.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use surefoot_transport::*;

pub const TICK: Duration = Duration::from_micros(16_667);
pub const PASSWORD: &str = "open-sesame";

pub fn game() -> Game {
    Game { id: "test".into(), version: "1.0".into(), data: 7 }
}

pub fn server_config(max_clients: usize) -> ServerConfig {
    ServerConfig { game: game(), password: Some(PASSWORD.into()), max_clients }
}

pub fn player(name: &str) -> ClientConfig {
    ClientConfig { game: game(), password: PASSWORD.into(), name: name.into(), ticket: Ticket::random() }
}

pub fn ended(ended: Ended) -> Status {
    Status::Ended(ended)
}

pub struct World {
    pub network: MemoryNetwork,
    pub address: SocketAddr,
    pub server: Server,
    pub clients: Vec<Client>,
    pub events: Vec<ServerEvent>,
}

impl World {
    pub fn new(max_clients: usize) -> Self {
        Self::with(server_config(max_clients), |socket| Box::new(socket))
    }

    pub fn with(config: ServerConfig, wrap: impl FnOnce(MemorySocket) -> Box<dyn Socket>) -> Self {
        let network = MemoryNetwork::default();
        let (socket, address) = network.socket();
        let server = Server::new(config, vec![wrap(socket)]);
        Self { network, address, server, clients: Vec::new(), events: Vec::new() }
    }

    pub fn add(&mut self, config: ClientConfig) {
        self.add_on(config, self.network.socket().0);
    }

    pub fn add_on(&mut self, config: ClientConfig, socket: impl Socket) {
        self.clients.push(Client::new(config, Box::new(socket), self.address));
    }

    pub fn add_lossy(&mut self, config: ClientConfig, conditions: Conditions, seed: u64) -> LossyControl {
        let lossy = Lossy::new(Box::new(self.network.socket().0), conditions, seed);
        let control = lossy.control();
        self.add_on(config, lossy);
        control
    }

    pub fn add_tapped(&mut self, config: ClientConfig) -> Tap {
        let tap = Tap::new(self.network.socket().0);
        self.add_on(config, tap.clone());
        tap
    }

    pub fn tick(&mut self) {
        for client in &mut self.clients {
            client.receive(TICK);
            client.flush();
        }
        self.events.extend(self.server.receive(TICK));
        self.server.flush();
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as usize).for_each(|_| self.tick());
    }

    /// Ticks until `done`, and says how many ticks that took.
    #[track_caller]
    pub fn until(&mut self, seconds: usize, mut done: impl FnMut(&mut Self) -> bool) -> usize {
        let ticks = (0..seconds * 60).position(|_| {
            self.tick();
            done(self)
        });
        ticks.expect("it took too long")
    }

    /// Adds a client, and says how its joining went.
    pub fn attempt(&mut self, config: ClientConfig) -> Status {
        self.add(config);
        self.until(11, |world| world.last_status() != Status::Connecting);
        self.tick();
        self.last_status()
    }

    pub fn last_status(&self) -> Status {
        self.clients.last().unwrap().status()
    }

    /// Waits until `count` clients have ever joined, and gives the last.
    #[track_caller]
    pub fn joined(&mut self, count: usize) -> ClientId {
        self.until(10, |world| world.ids().len() >= count);
        self.ids()[count - 1]
    }

    pub fn ids(&self) -> Vec<ClientId> {
        let id = |event: &ServerEvent| match event {
            ServerEvent::Joined { client, .. } => Some(*client),
            ServerEvent::Left { .. } => None,
        };
        self.events.iter().filter_map(id).collect()
    }

    pub fn departures(&self) -> Vec<(ClientId, &str)> {
        let mut departures = Vec::new();
        for event in &self.events {
            if let ServerEvent::Left { client, reason } = event {
                departures.push((*client, reason.as_str()));
            }
        }
        departures
    }

    /// Checks that a message gets through each way.
    #[track_caller]
    pub fn assert_talks(&mut self, index: usize, id: ClientId) {
        self.clients[index].send(Channel::Reliable, b"up".to_vec());
        self.server.send(id, Channel::Reliable, b"down".to_vec());
        self.until(5, |world| world.server.next_message(id, Channel::Reliable).is_some_and(|m| m == b"up"));
        self.until(5, |world| world.clients[index].next_message(Channel::Reliable).is_some_and(|m| m == b"down"));
    }
}

pub struct Wire {
    pub socket: MemorySocket,
    pub sent: Vec<Vec<u8>>,
    pub received: Vec<Vec<u8>>,
}

/// A socket that a test can overhear, and send from.
#[derive(Clone)]
pub struct Tap(Arc<Mutex<Wire>>);

impl Tap {
    pub fn new(socket: MemorySocket) -> Self {
        Self(Arc::new(Mutex::new(Wire { socket, sent: Vec::new(), received: Vec::new() })))
    }

    pub fn wire(&self) -> std::sync::MutexGuard<'_, Wire> {
        self.0.lock().unwrap()
    }
}

impl Socket for Tap {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        let mut wire = self.wire();
        wire.sent.push(bytes.to_vec());
        wire.socket.send(to, bytes);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let mut wire = self.wire();
        let (length, from) = wire.socket.receive(buffer)?;
        wire.received.push(buffer[..length].to_vec());
        Some((length, from))
    }
}

/// Puts every sender on one IP, with a port of its own, as when they share a router.
pub struct OneAddress(pub MemorySocket);

impl Socket for OneAddress {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        let [high, low] = to.port().to_be_bytes();
        self.0.send(([10, 0, high, low], DEFAULT_PORT).into(), bytes);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (length, SocketAddr::V4(from)) = self.0.receive(buffer)? else { return None };
        Some((length, ([127, 0, 0, 1], from.ip().to_bits() as u16).into()))
    }
}
