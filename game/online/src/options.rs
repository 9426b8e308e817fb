use std::{net::SocketAddr, path::PathBuf};
use surefoot_transport::{Conditions, Socket, DEFAULT_PORT};

/// Who may join.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Entry {
    /// Those who know a password that is made for this game.
    #[default]
    MadePassword,
    Password(String),
    Public,
}

/// Where a server is reached.
pub enum Listener {
    /// By UDP and by WebSocket, on one port. It is announced on the networks of that address, but for loopback.
    Address(SocketAddr),
    Socket(Box<dyn Socket>),
}

impl Listener {
    /// Reads `[ADDRESS:]PORT`. With no address it listens on all, and with no text at all on the usual port.
    pub fn parse(text: &str) -> Result<Self, String> {
        let port = if text.trim().is_empty() { Some(DEFAULT_PORT) } else { text.trim().parse().ok() };
        let text = text.trim().to_lowercase().replace("localhost", "127.0.0.1");
        let address = port.map(|port| SocketAddr::from(([0; 4], port))).or(text.parse().ok());
        address
            .map(Self::Address)
            .ok_or(format!("{text:?} is no place to listen; give a port, or one like 127.0.0.1:7777"))
    }
}

/// How to host.
#[non_exhaustive]
pub struct HostOptions {
    pub listener: Listener,
    /// That of the host's own player. With none, the server is dedicated, and removes the scene's players.
    pub name: Option<String>,
    pub entry: Entry,
    /// How many may join, up to 255.
    pub max_clients: usize,
    /// The first level waits for so many, however long that takes.
    pub awaited: usize,
    /// The most bytes a second that each client is sent in play. What is far off or out of view gives way.
    pub budget: f32,
}

impl HostOptions {
    pub fn new(listener: Listener, name: Option<String>, entry: Entry) -> Self {
        Self { listener, awaited: name.is_none().into(), name, entry, max_clients: 64, budget: 30_000.0 }
    }
}

/// How a server is reached.
pub enum Route {
    /// `HOST[:PORT]`, or in a browser a `ws://` or `wss://` address too. On a desktop, the conditions make the link
    /// worse, to try a game out.
    Address(String, Option<Conditions>),
    /// Makes a socket for each attempt, and names the server on it.
    Sockets(Box<dyn FnMut() -> (Box<dyn Socket>, SocketAddr)>),
}

/// How to join.
#[non_exhaustive]
pub struct JoinOptions {
    pub route: Route,
    pub name: String,
    pub password: String,
    /// The name of a prefab in `data/prefabs` to play as, in place of the level's own.
    pub rig: Option<String>,
    /// A scene that the server may ask for though it is not under `data/`. With none, it is the one that is playing.
    pub trusted_scene: Option<PathBuf>,
}

impl JoinOptions {
    pub fn new(route: Route, name: String, password: String) -> Self {
        Self { route, name, password, rig: None, trusted_scene: None }
    }
}
