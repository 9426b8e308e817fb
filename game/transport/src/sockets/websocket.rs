//! The server's socket for browsers. One binary message is one datagram.

use super::{copy, subscriber, Socket, MAX_DATAGRAM};
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;
use tungstenite::handshake::server::{NoCallback, ServerHandshake};
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::{protocol::WebSocketConfig, Bytes, Error, Message, WebSocket};

/// Connections that have not proved the password. The server's own limit bounds the others.
const MAX_STRANGERS: usize = 256;
const MAX_STRANGERS_PER_ADDRESS: usize = 64;
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
const PASSWORD_TIME: Duration = Duration::from_secs(15);
/// A connection that is closed at once with data unread is reset, which may destroy the goodbye.
const CLOSING_TIME: Duration = Duration::from_secs(1);
const ACCEPTS_PER_ROUND: usize = 32;
const MESSAGES_PER_ROUND: usize = 16;
const BYTES_PER_ROUND: usize = 16 << 10;
/// Datagrams that find this much unsent are lost.
const WRITE_BUFFER: usize = 64 << 10;

/// A stream that gives only so much in each round. tungstenite would read endless empty fragments without returning.
struct Metered {
    stream: TcpStream,
    allowance: usize,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let length = self.stream.read(buffer)?;
        self.allowance = self.allowance.saturating_sub(length);
        Ok(length)
    }
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

type Handshake = ServerHandshake<Metered, NoCallback>;

enum State {
    Opening(MidHandshake<Handshake>),
    Open(WebSocket<Metered>),
    Closed,
}

impl From<Result<WebSocket<Metered>, HandshakeError<Handshake>>> for State {
    fn from(handshake: Result<WebSocket<Metered>, HandshakeError<Handshake>>) -> Self {
        match handshake {
            Ok(websocket) => Self::Open(websocket),
            Err(HandshakeError::Interrupted(handshake)) => Self::Opening(handshake),
            Err(HandshakeError::Failure(_)) => Self::Closed,
        }
    }
}

struct Connection {
    state: State,
    /// `None` once the password is proved.
    time_left: Option<Duration>,
}

impl Connection {
    /// Moves the handshake on, or reads a few messages. False once the connection is over.
    fn poll(&mut self, mut deliver: impl FnMut(Bytes)) -> bool {
        self.state = match std::mem::replace(&mut self.state, State::Closed) {
            State::Opening(mut handshake) => {
                handshake.get_mut().get_mut().allowance = BYTES_PER_ROUND;
                let state = handshake.handshake().into();
                if matches!(state, State::Open(_)) {
                    self.time_left = Some(PASSWORD_TIME);
                }
                state
            }
            state => state,
        };
        let State::Open(websocket) = &mut self.state else { return matches!(self.state, State::Opening(_)) };
        websocket.get_mut().allowance = BYTES_PER_ROUND;
        for _ in 0..MESSAGES_PER_ROUND {
            match websocket.read() {
                Ok(Message::Binary(datagram)) => deliver(datagram),
                Ok(_) => {}
                Err(error) if would_block(&error) => break,
                Err(_) => return false,
            }
        }
        websocket.flush().map_or_else(|error| would_block(&error), |()| true)
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted))
}

pub struct WebSocketServer {
    listener: TcpListener,
    connections: BTreeMap<SocketAddr, Connection>,
    received: VecDeque<(SocketAddr, Bytes)>,
}

impl WebSocketServer {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, connections: BTreeMap::new(), received: VecDeque::new() })
    }

    fn accept(&mut self, stream: TcpStream, address: SocketAddr) {
        let strangers = || self.connections.iter().filter_map(|(&at, connection)| Some((connection.time_left?, at)));
        let neighbours = strangers().filter(|(_, at)| subscriber(at.ip()) == subscriber(address.ip())).count();
        if neighbours >= MAX_STRANGERS_PER_ADDRESS
            || stream.set_nonblocking(true).and(stream.set_nodelay(true)).is_err()
        {
            return;
        }
        // The one nearest its end makes way, so that idle connections cannot keep players out.
        if let Some((_, nearest)) = strangers().min().filter(|_| strangers().count() >= MAX_STRANGERS) {
            self.connections.remove(&nearest);
        }
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .write_buffer_size(0)
            .max_write_buffer_size(WRITE_BUFFER)
            .max_message_size(Some(MAX_DATAGRAM))
            .max_frame_size(Some(MAX_DATAGRAM));
        // With no allowance yet, the handshake is left to `poll`.
        let state = tungstenite::accept_with_config(Metered { stream, allowance: 0 }, Some(config)).into();
        self.connections.insert(address, Connection { state, time_left: Some(HANDSHAKE_TIME) });
    }
}

impl Socket for WebSocketServer {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        if let Some(Connection { state: State::Open(websocket), .. }) = self.connections.get_mut(&to) {
            // What would block stays in the buffer, and `poll` finds out if the connection has broken.
            let _ = websocket.send(Message::Binary(Bytes::copy_from_slice(bytes)));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        self.received.pop_front().map(|(from, datagram)| (copy(&datagram, buffer), from))
    }

    fn advance(&mut self, elapsed: Duration) {
        self.received.clear();
        self.connections.retain(|&address, connection| {
            connection.time_left = connection.time_left.map(|time| time.saturating_sub(elapsed));
            connection.poll(|datagram| self.received.push_back((address, datagram)))
                && connection.time_left != Some(Duration::ZERO)
        });
        for _ in 0..ACCEPTS_PER_ROUND {
            let Ok((stream, address)) = self.listener.accept() else { break };
            self.accept(stream, address);
        }
    }

    fn is_closed(&self, peer: SocketAddr) -> bool {
        !self.connections.contains_key(&peer)
    }

    fn keep(&mut self, peer: SocketAddr) {
        if let Some(connection) = self.connections.get_mut(&peer) {
            connection.time_left = None;
        }
    }

    fn close(&mut self, peer: SocketAddr) {
        if let Some(Connection { state: State::Open(websocket), time_left }) = self.connections.get_mut(&peer) {
            let _ = websocket.close(None);
            *time_left = Some(CLOSING_TIME);
        }
    }
}

impl Drop for WebSocketServer {
    // There is no time to close slowly, so this reads what would cause a reset.
    fn drop(&mut self) {
        for connection in self.connections.values_mut() {
            connection.poll(drop);
        }
    }
}
