//! Connect tokens.

use crate::{pipe::Pipe, types::SERVER};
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
    pub fn token(&mut self, now: Duration) -> Option<(ConnectToken, Vec<u8>)> {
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
