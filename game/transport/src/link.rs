//! The receiving half of a connection, on either end: what may reach netcode, and what waits for the game.
//!
//! netcode 1.0.0 panics on some short or odd headers before it has checked who sent them, and hands what it
//! decrypts straight to renet2. So a link decrypts a copy first. That also lets it count only the other end's own
//! datagrams against the rate limits, so that nobody can have a player dropped by forging their address.

use crate::bucket::Bucket;
use crate::channels::{Channel, Direction};
use crate::filter::Filter;
use crate::sockets::MAX_DATAGRAM;
use crate::window::Window;
use chacha20poly1305::{AeadInPlace, ChaCha20Poly1305, KeyInit};
use renet2::Bytes;
use renet2_netcode::ConnectToken;
use std::{collections::VecDeque, time::Duration};

/// A connection ends after this long without a word from the other end.
const TIME_OUT: Duration = Duration::from_secs(15);
/// Unreliable messages that wait for the game. Older ones make way.
const MAX_WAITING: usize = 512;

// netcode's kinds of packet, in the low half of the first byte.
const REQUEST: u8 = 0;
const CHALLENGE: u8 = 2;
const RESPONSE: u8 = 3;
const KEEP_ALIVE: u8 = 4;
const PAYLOAD: u8 = 5;
const DISCONNECT: u8 = 6;
/// Where a request holds its token's nonce.
const REQUEST_NONCE: std::ops::Range<usize> = 30..54;

/// Whether netcode made `datagram` as a keep-alive.
pub fn is_keep_alive(datagram: &[u8]) -> bool {
    datagram.first().is_some_and(|prefix| prefix & 0xf == KEEP_ALIVE)
}

/// Whether netcode made `datagram` as a disconnect.
pub fn is_disconnect(datagram: &[u8]) -> bool {
    datagram.first().is_some_and(|prefix| prefix & 0xf == DISCONNECT)
}

/// What a datagram turns out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    /// Forged, repeated, or of no use now.
    Ignored,
    /// A step of netcode's handshake.
    Handshake,
    /// A payload or a keep-alive.
    Data,
    Disconnect,
    /// Over a rate limit.
    Flood,
    /// The other end's own, and against the rules.
    Malformed,
}

pub struct Link {
    limits: &'static Direction,
    cipher: ChaCha20Poly1305,
    /// netcode's associated data, whose last byte is the datagram's first.
    associated: [u8; 22],
    token_nonce: [u8; 24],
    sequences: Window,
    filter: Filter,
    handshakes: Bucket,
    datagrams: Bucket,
    bytes: Bucket,
    messages: Bucket,
    silence: Duration,
    reliable: VecDeque<Bytes>,
    reliable_bytes: usize,
    unreliable: VecDeque<Bytes>,
}

impl Link {
    /// `key` is the one of `token`'s that the other end sends with.
    pub fn new(token: &ConnectToken, key: &[u8; 32], limits: &'static Direction) -> Self {
        let mut associated = [0; 22];
        associated[..13].copy_from_slice(&token.version_info);
        associated[13..21].copy_from_slice(&token.protocol_id.to_le_bytes());
        Self {
            limits,
            cipher: ChaCha20Poly1305::new(key.into()),
            associated,
            token_nonce: token.xnonce,
            sequences: Window::default(),
            filter: Filter::new(limits),
            handshakes: Bucket::new(20, 20),
            datagrams: limits.datagrams,
            bytes: limits.bytes,
            messages: limits.messages,
            silence: Duration::ZERO,
            reliable: VecDeque::new(),
            reliable_bytes: 0,
            unreliable: VecDeque::new(),
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.silence += elapsed;
        for bucket in [&mut self.handshakes, &mut self.datagrams, &mut self.bytes, &mut self.messages] {
            bucket.advance(elapsed);
        }
    }

    /// How long it is since the other end was last heard.
    pub fn silence(&self) -> Duration {
        self.silence
    }

    pub fn timed_out(&self) -> bool {
        self.silence > TIME_OUT
    }

    pub fn loss(&self) -> f32 {
        self.sequences.loss()
    }

    /// Only a [`Arrival::Handshake`] or [`Arrival::Data`] may go on to netcode.
    pub fn inspect(&mut self, datagram: &[u8]) -> Arrival {
        self.classify(datagram).unwrap_or(Arrival::Ignored)
    }

    fn classify(&mut self, datagram: &[u8]) -> Option<Arrival> {
        let (&prefix, rest) = datagram.split_first()?;
        let kind = prefix & 0xf;
        if kind == REQUEST {
            let ours = datagram.get(REQUEST_NONCE)? == self.token_nonce;
            return (ours && self.handshakes.take(1)).then_some(Arrival::Handshake);
        }
        let (number, rest) = rest.split_at_checked(usize::from(prefix >> 4))?;
        let mut sequence = [0; 8];
        sequence.get_mut(..number.len())?.copy_from_slice(number);
        let sequence = u64::from_le_bytes(sequence);
        let mut buffer = [0; MAX_DATAGRAM];
        if matches!(kind, CHALLENGE | RESPONSE) {
            self.decrypt(prefix, sequence, rest, &mut buffer)?;
            return self.handshakes.take(1).then_some(Arrival::Handshake);
        }
        // netcode adds to a sequence number without checking for overflow.
        (sequence < 1 << 62 && self.sequences.is_fresh(sequence)).then_some(())?;
        let packet = self.decrypt(prefix, sequence, rest, &mut buffer)?;
        self.sequences.insert(sequence);
        self.silence = Duration::ZERO;
        if !self.datagrams.take(1) || !self.bytes.take(datagram.len()) {
            return Some(Arrival::Flood);
        }
        Some(match kind {
            KEEP_ALIVE => Arrival::Data,
            DISCONNECT => Arrival::Disconnect,
            PAYLOAD => match self.filter.check(packet) {
                None => Arrival::Malformed,
                Some(contents) if !self.messages.take(contents.messages) => Arrival::Flood,
                Some(contents) if contents.usable => Arrival::Data,
                Some(_) => Arrival::Ignored,
            },
            _ => Arrival::Malformed,
        })
    }

    fn decrypt<'a>(&mut self, prefix: u8, sequence: u64, sealed: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let (body, tag) = sealed.split_last_chunk::<16>()?;
        let packet = buffer.get_mut(..body.len())?;
        packet.copy_from_slice(body);
        let mut nonce = [0; 12];
        nonce[4..].copy_from_slice(&sequence.to_le_bytes());
        self.associated[21] = prefix;
        self.cipher.decrypt_in_place_detached(&nonce.into(), &self.associated, packet, tag.into()).ok()?;
        Some(packet)
    }

    /// Takes the messages that renet2 has ready. Reliable ones that the game has no room for stay there.
    pub fn collect(&mut self, mut next: impl FnMut(u8) -> Option<Bytes>) {
        while let Some(message) = next(Channel::Unreliable as u8) {
            if self.unreliable.len() == MAX_WAITING {
                self.unreliable.pop_front();
            }
            self.unreliable.push_back(message);
        }
        while self.reliable.len() < self.limits.receive_window && self.reliable_bytes < self.limits.receive_queue {
            let Some(message) = next(Channel::Reliable as u8) else { break };
            self.filter.delivered();
            self.reliable_bytes += message.len();
            self.reliable.push_back(message);
        }
    }

    pub fn next_message(&mut self, channel: Channel) -> Option<Vec<u8>> {
        match channel {
            Channel::Reliable => self.reliable.pop_front().inspect(|message| self.reliable_bytes -= message.len()),
            Channel::Unreliable => self.unreliable.pop_front(),
        }
        .map(Vec::from)
    }
}
