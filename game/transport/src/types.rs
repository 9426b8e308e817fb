//! The values that both ends share.

use renet2_netcode::generate_random_bytes;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// What a client and a server must agree on to play together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// Tells this game from others.
    pub id: String,
    /// The game's version.
    pub version: String,
    /// A checksum of the data that both ends must share.
    pub data: u32,
}

/// One connection to a server. A player who comes back has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClientId(pub u64);

/// A client's own secret, by which the game knows it when it comes back. It travels only encrypted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticket(pub [u8; 16]);

impl Ticket {
    /// A ticket that nobody can guess.
    pub fn random() -> Self {
        Self(generate_random_bytes())
    }
}

impl fmt::Debug for Ticket {
    // Keeps the secret out of logs.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Ticket(..)")
    }
}

/// How a connection is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    /// The smoothed round trip, in seconds.
    pub round_trip: f32,
    /// The share of the other end's recent datagrams that never came, from 0 to 1.
    pub loss: f32,
    /// All bytes sent, with 28 of UDP and IP headers for each datagram.
    pub bytes_sent: u64,
    /// All bytes received, counted likewise.
    pub bytes_received: u64,
}

impl Traffic {
    const HEADERS: u64 = 28;

    pub(crate) fn count_sent(&mut self, datagram: &[u8]) {
        self.bytes_sent += datagram.len() as u64 + Self::HEADERS;
    }

    pub(crate) fn count_received(&mut self, datagram: &[u8]) {
        self.bytes_received += datagram.len() as u64 + Self::HEADERS;
    }
}

/// Why a client is not connected. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ended {
    /// The password is not the host's.
    WrongPassword,
    /// The server has no room.
    Full,
    /// The server runs another game.
    OtherGame,
    /// The server runs another version.
    OtherVersion,
    /// The server has other data.
    OtherData,
    /// The server put the client out, for this reason of at most 200 bytes.
    Removed(String),
    /// The host closed the server, or the client itself left.
    Closed,
    /// The client did not get in within ten seconds.
    NoAnswer,
    /// The client was in, and the connection broke. Joining again may work.
    Lost,
    /// The server sent what no server should.
    BadServer,
}

impl fmt::Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::WrongPassword => "The password is wrong or missing. Ask the host for it. A public game takes none.",
            Self::Full => "The game is full. Try again when someone has left.",
            Self::OtherGame => "That host runs another game. Check the address.",
            Self::OtherVersion => "The host has another version of the game. You both need the same one.",
            Self::OtherData => "The host's game data differs from yours. You both need the same files.",
            Self::Removed(reason) if reason.is_empty() => "The host removed you from the game.",
            Self::Removed(reason) => return write!(f, "The host removed you from the game: {reason}"),
            Self::Closed => "The game has closed. Join another, or host your own.",
            Self::NoAnswer => "The host did not answer. Check the address, and that the host's port is open.",
            Self::Lost => "The connection was lost. Check your network and join again.",
            Self::BadServer => "The host sent something that this game cannot read. Try another host.",
        })
    }
}

impl std::error::Error for Ended {}

/// Who joins, and what.
#[derive(Clone)]
pub struct ClientConfig {
    /// Must be the same as the server's.
    pub game: Game,
    /// Empty for a public game. Blanks at either end do not count.
    pub password: String,
    /// The player's name, cut to 64 bytes.
    pub name: String,
    /// The same each time that this player joins this game.
    pub ticket: Ticket,
}

/// Where netcode believes every server to be. Nothing is ever sent there.
pub(crate) const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), 1);
