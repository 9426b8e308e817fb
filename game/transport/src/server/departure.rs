//! How clients go, and how they are told.

use super::goodbyes::{Departure, GOODBYE_COPIES};
use super::{Peer, Server, ServerEvent};
use crate::exchange::{Verdict, MAX_REASON};
use crate::{clip, ClientId, Ended};

const MAX_REMOVED: usize = 1024;

impl Server {
    /// Puts a client out, and tells it why in at most 200 bytes. The next `receive` gives its `Left`.
    ///
    /// The tickets of the last 1024 clients removed are refused.
    pub fn remove(&mut self, client: ClientId, reason: &str) {
        let Some(peer) = self.peers.get(&client) else { return };
        let reason = clip(reason, MAX_REASON);
        if self.removed.len() == MAX_REMOVED {
            self.removed.pop_front();
        }
        self.removed.push_back((peer.ticket, reason.into()));
        self.dismiss(client, Departure::Removed(reason));
    }

    /// Flushes, tells everyone that the game has closed, and lets go of the sockets. Dropping the server does too.
    pub fn close(&mut self) {
        self.flush();
        while let Some(&client) = self.peers.keys().next() {
            let Some(peer) = self.forget(client, "the server closed") else { break };
            let goodbye = peer.key.verdict(&Verdict::Ended(Ended::Closed));
            (0..GOODBYE_COPIES).for_each(|_| self.sockets.send(peer.route, &goodbye));
            self.sockets.close(peer.route);
        }
        self.sockets.0.clear();
        self.netcode = None;
    }

    pub(super) fn dismiss(&mut self, client: ClientId, departure: Departure) {
        let (reason, ended) = match departure {
            Departure::Left => ("it quit", None),
            Departure::Lost(reason) => (reason, Some(Ended::Lost)),
            Departure::Removed(reason) => (reason, Some(Ended::Removed(reason.into()))),
        };
        let Some(peer) = self.forget(client, reason) else { return };
        match ended {
            Some(ended) => {
                self.goodbyes.add(peer.route, peer.key.verdict(&Verdict::Ended(ended)), self.now, &mut self.sockets)
            }
            None => self.sockets.close(peer.route),
        }
    }

    fn forget(&mut self, client: ClientId, reason: &str) -> Option<Peer> {
        let peer = self.peers.remove(&client)?;
        self.routes.remove(&peer.route);
        self.renet.remove_connection(client.0);
        if peer.joining.is_none() {
            self.events.push(ServerEvent::Left { client, reason: reason.into() });
        }
        Some(peer)
    }

    /// Drops those that have fallen silent, or that renet2 has given up on.
    pub(super) fn drop_the_gone(&mut self) {
        let departure = |client: ClientId, peer: &Peer| match &peer.joining {
            _ if self.sockets.is_closed(peer.route) => Some(Departure::Lost("lost the connection")),
            Some(joining) => (self.now >= joining.deadline).then_some(Departure::Lost("timed out")),
            None if peer.link.timed_out() => Some(Departure::Lost("timed out")),
            None => (!self.renet.is_connected(client.0)).then_some(Departure::MALFORMED),
        };
        let gone: Vec<_> =
            self.peers.iter().filter_map(|(&client, peer)| Some((client, departure(client, peer)?))).collect();
        for (client, departure) in gone {
            self.dismiss(client, departure);
        }
    }
}
