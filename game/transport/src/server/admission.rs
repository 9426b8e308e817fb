//! Who gets a connect token.

use super::departure::Departure;
use super::{Peer, Server};
use crate::exchange::{host::Applicant, Verdict};
use crate::pipe::{Pipe, SERVER};
use crate::{ClientId, Ended, Ticket};
use renet2_netcode::{
    generate_random_bytes, ConnectToken, NetcodeServerTransport, ServerAuthentication, ServerSetupConfig,
};
use std::time::Duration;

/// The exchange has already compared the games, so netcode's own check has nothing to tell apart.
const PROTOCOL: u64 = 1;
const TOKEN_SECONDS: u16 = 12;

/// Makes connect tokens, and the netcode server that takes them. Its clock starts at zero with the server.
pub struct Issuer {
    private_key: [u8; 32],
    last_client: u64,
}

impl Issuer {
    pub fn new() -> Self {
        Self { private_key: generate_random_bytes(), last_client: 0 }
    }

    pub fn netcode(&self, max_clients: usize, pipe: Pipe) -> Option<NetcodeServerTransport> {
        let config = ServerSetupConfig {
            current_time: Duration::ZERO,
            max_token_lifetime: TOKEN_SECONDS,
            // netcode frees a place one update late.
            max_clients: max_clients + 8,
            protocol_id: PROTOCOL,
            socket_addresses: vec![vec![SERVER]],
            authentication: ServerAuthentication::Secure { private_key: self.private_key },
        };
        NetcodeServerTransport::new(config, pipe).ok()
    }

    /// A token for a new client, and the same as bytes.
    fn token(&mut self, now: Duration) -> Option<(ConnectToken, Vec<u8>)> {
        self.last_client += 1;
        // netcode's time-out is off, as anyone could put it off by replaying a datagram. A link keeps its own.
        let (client, seconds, time_out) = (self.last_client, TOKEN_SECONDS.into(), -1);
        let token =
            ConnectToken::generate(now, PROTOCOL, seconds, client, time_out, 0, vec![SERVER], None, &self.private_key)
                .ok()?;
        let mut bytes = Vec::new();
        token.write(&mut bytes).ok()?;
        Some((token, bytes))
    }
}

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
