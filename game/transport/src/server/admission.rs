//! Who gets a connect token.

use super::goodbyes::Departure;
use super::{Peer, Server};
use crate::exchange::{host::Applicant, Verdict};
use crate::{ClientId, Ended, Ticket};

impl Server {
    /// Gives a token to a client that has proved the password, or tells it why not.
    pub(super) fn admit(&mut self, Applicant { route, player, key }: Applicant) {
        if let Some((_, reason)) = self.removed.iter().find(|(ticket, _)| *ticket == player.ticket) {
            let verdict = Verdict::Ended(Ended::Removed(reason.clone()));
            return self.host.decide(route, &key, &verdict, &mut self.sockets);
        }
        if let Some(earlier) = self.holder_of(player.ticket) {
            // Not `Lost`, or two games with one ticket would put each other out for ever.
            self.dismiss(earlier, Departure::Removed("joined again from elsewhere"));
        }
        if let Some(&earlier) = self.routes.get(&route) {
            self.dismiss(earlier, Departure::Left);
        }
        let token = if self.peers.len() < self.max_clients { self.issuer.token(self.now) } else { None };
        let Some((token, bytes)) = token else {
            return self.host.decide(route, &key, &Verdict::Ended(Ended::Full), &mut self.sockets);
        };
        self.host.decide(route, &key, &Verdict::Token(bytes), &mut self.sockets);
        self.sockets.keep(route);
        let peer = Peer::new(Applicant { route, player, key }, &token);
        self.routes.insert(route, ClientId(token.client_id));
        self.peers.insert(ClientId(token.client_id), peer);
    }

    fn holder_of(&self, ticket: Ticket) -> Option<ClientId> {
        self.peers.iter().find(|(_, peer)| peer.ticket == ticket).map(|(&client, _)| client)
    }
}
