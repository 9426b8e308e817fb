//! What the server keeps for each client.

use crate::bucket::Bucket;
use crate::channels::UP;
use crate::exchange::{host::Applicant, Key};
use crate::link::Link;
use crate::sockets::{Route, Sockets};
use crate::{Ticket, Traffic};
use renet2_netcode::ConnectToken;
use std::time::Duration;

/// A client that has been silent for this long is sent only a trickle. renet2 would go on resending a download at
/// full speed, on a line that the others need.
const STALLED: Duration = Duration::from_secs(2);
const TRICKLE: Bucket = Bucket::new(8 << 10, 8 << 10);

/// A client that has been given a token. It holds a place from then on.
pub struct Peer {
    pub route: Route,
    pub ticket: Ticket,
    pub key: Key,
    pub link: Link,
    pub traffic: Traffic,
    /// Until the client has shown that it is in.
    pub joining: Option<Joining>,
    trickle: Bucket,
}

pub struct Joining {
    pub name: String,
    pub deadline: Duration,
    /// The keep-alive that tells the client that it is in. netcode does not send it again if it is lost.
    pub welcome: Option<Vec<u8>>,
}

impl Peer {
    pub fn new(Applicant { route, player, key }: Applicant, token: &ConnectToken) -> Self {
        let deadline = Duration::from_secs(token.expire_timestamp);
        Self {
            route,
            ticket: player.ticket,
            key,
            link: Link::new(token, &token.client_to_server_key, &UP),
            traffic: Traffic::default(),
            joining: Some(Joining { name: player.name, deadline, welcome: None }),
            trickle: TRICKLE,
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.link.advance(elapsed);
        self.trickle.advance(elapsed);
    }

    pub fn is_stalled(&self) -> bool {
        self.link.silence() >= STALLED
    }

    pub fn send(&mut self, sockets: &mut Sockets, datagram: &[u8]) {
        if !self.is_stalled() || self.trickle.take(datagram.len()) {
            self.traffic.count_sent(datagram);
            sockets.send(self.route, datagram);
        }
    }
}
