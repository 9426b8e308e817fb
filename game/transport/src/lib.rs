//! Connections for online play, with no engine in them.
//!
//! A [`Client`] first proves to the [`Server`] that it knows the password (SPAKE2), and is handed a netcode connect
//! token. From then on `renet2_netcode` encrypts the traffic and `renet2` makes it reliable. All of it is datagrams
//! on a [`Socket`]: UDP, a WebSocket, or a [`MemoryNetwork`].
//!
//! Neither end reads a clock. Time passes only by the `elapsed` given to `receive`.

#![warn(missing_docs)]

mod bucket;
mod channels;
mod client;
#[cfg(not(target_arch = "wasm32"))]
mod discovery;
mod exchange;
mod filter;
#[cfg(test)]
mod fuzz;
mod link;
#[cfg(test)]
mod mutate;
mod password;
mod pipe;
mod server;
mod sockets;
mod types;
mod window;

pub use channels::{Channel, MAX_RELIABLE_DOWN, MAX_RELIABLE_UP, MAX_UNRELIABLE};
pub use client::{Client, Status};
#[cfg(not(target_arch = "wasm32"))]
pub use discovery::{Announcement, Browser, Listing};
pub use password::make_password;
pub use server::{Server, ServerConfig, ServerEvent};
pub use sockets::{
    lossy::{Conditions, Lossy, LossyControl},
    memory::{MemoryNetwork, MemorySocket},
    Socket, DEFAULT_PORT,
};
#[cfg(not(target_arch = "wasm32"))]
pub use sockets::{relay::Relay, udp::udp_socket};
pub use types::{ClientConfig, ClientId, Ended, Game, Ticket, Traffic};

use std::{
    net::SocketAddr,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Locks a queue or a table, which stays usable though another thread has panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// As much of `text` as fits in `bytes`, in whole characters.
fn clip(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The address to give to others. For a server that listens on all of this machine's, it is one on the local network.
#[cfg_attr(target_arch = "wasm32", allow(unused_mut))]
pub fn shown_address(mut bound: SocketAddr) -> SocketAddr {
    #[cfg(not(target_arch = "wasm32"))]
    if bound.ip().is_unspecified() {
        let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
        let rank = |ip: &std::net::IpAddr| {
            (ip.is_loopback(), !matches!(ip, std::net::IpAddr::V4(ip) if ip.is_private()), ip.is_ipv6())
        };
        bound.set_ip(own.min_by_key(rank).unwrap_or(bound.ip()));
    }
    bound
}
