//! Starts netcode from the server's connect token.

use crate::channels::DOWN;
use crate::link::Link;
use crate::pipe::Pipe;
use crate::types::SERVER;
use renet2_netcode::{ClientAuthentication, ConnectToken, NetcodeClientTransport};
use std::time::Duration;

/// What a client has once it has been given a token.
pub struct Admission {
    pub netcode: NetcodeClientTransport,
    pub pipe: Pipe,
    pub link: Link,
}

impl Admission {
    /// `None` if `token` is not a connect token.
    pub fn new(mut token: &[u8]) -> Option<Self> {
        let mut connect_token = ConnectToken::read(&mut token).ok()?;
        // netcode panics on some values of these. The client keeps its own time-outs.
        connect_token.server_addresses = std::array::from_fn(|index| (index == 0).then_some(SERVER));
        connect_token.create_timestamp = 0;
        connect_token.timeout_seconds = -1;
        let link = Link::new(&connect_token, &connect_token.server_to_client_key, &DOWN);
        let pipe = Pipe::default();
        let authentication = ClientAuthentication::Secure { connect_token };
        let netcode = NetcodeClientTransport::new(Duration::ZERO, authentication, pipe.clone()).ok()?;
        Some(Self { netcode, pipe, link })
    }
}
