//! The server's side of the exchange.

use super::throttle::Throttle;
use super::{Cookie, ExchangeId, Key, Message, Player, Refusal, Sealed, Terms, Verdict, MAX_NAME};
use crate::bucket::Bucket;
use crate::sockets::{Route, Sockets};
use crate::{clip, Game};
use chacha20poly1305::{AeadInPlace, KeyInit, XChaCha20Poly1305};
use renet2_netcode::generate_random_bytes;
use spake2::{Identity, Spake2};
use std::collections::{BTreeMap, VecDeque};
use std::{net::IpAddr, time::Duration};

const MAX_PENDING: usize = 1024;
const MAX_AGE: Duration = Duration::from_secs(10);
/// SPAKE2 is the one costly step, so few are done at a time.
const KEYS_PER_RECEIVE: usize = 4;
/// With tokens that last 12 s, this also stays within netcode's room for 2048 of them.
const KEYS: Bucket = Bucket::new(60, 512);
/// A cookie is good in the period in which it was made, and in the next.
const COOKIE_SECONDS: u64 = 10;

struct Pending {
    started: Duration,
    stage: Stage,
}

enum Stage {
    /// Waiting its turn for SPAKE2, with the client's share.
    Queued(Vec<u8>),
    Replied {
        key: Key,
        reply: Vec<u8>,
    },
    /// The verdict, kept in case it is lost.
    Decided(Vec<u8>),
}

/// A client that has proved the password, and is owed a [`Host::decide`].
pub struct Applicant {
    pub route: Route,
    pub player: Player,
    pub key: Key,
}

pub struct Host {
    terms: Terms,
    now: Duration,
    cookies: XChaCha20Poly1305,
    throttle: Throttle,
    keys: Bucket,
    pending: BTreeMap<(Route, ExchangeId), Pending>,
    queue: VecDeque<(Route, ExchangeId)>,
}

impl Host {
    pub fn new(game: &Game, password: &str) -> Self {
        Self {
            terms: Terms::new(game, password),
            now: Duration::ZERO,
            cookies: XChaCha20Poly1305::new(&generate_random_bytes::<32>().into()),
            throttle: Throttle::default(),
            keys: KEYS,
            pending: BTreeMap::new(),
            queue: VecDeque::new(),
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.throttle.advance(elapsed);
        self.keys.advance(elapsed);
        self.pending.retain(|_, pending| self.now - pending.started < MAX_AGE);
        self.queue.retain(|exchange| self.pending.contains_key(exchange));
    }

    /// Takes a datagram of the exchange, and answers it.
    pub fn receive(&mut self, route: Route, datagram: &[u8], sockets: &mut Sockets) -> Option<Applicant> {
        match Message::decode(datagram)? {
            (id, Message::Hello { game, cookie, share }) => {
                match self.refusal(&game).map(Message::Refusal).or_else(|| self.new_cookie(route, cookie)) {
                    Some(answer) => sockets.send(route, &answer.encode(id)),
                    None => self.hello(route, id, share, sockets),
                }
                None
            }
            (id, Message::Proof(sealed)) => self.proof(route, id, &sealed, sockets),
            _ => None,
        }
    }

    fn refusal(&self, game: &Game) -> Option<Refusal> {
        let ours = &self.terms.game;
        if game.id != ours.id {
            Some(Refusal::OtherGame)
        } else if game.version != ours.version {
            Some(Refusal::OtherVersion)
        } else {
            (game.data != ours.data).then_some(Refusal::OtherData)
        }
    }

    /// A cookie for the client, unless `shown` is good. Until it is, the address may be forged and nothing is kept.
    fn new_cookie(&self, route: Route, shown: Cookie) -> Option<Message> {
        let period = (self.now.as_secs() / COOKIE_SECONDS) as u32;
        // A cookie is the tag of an empty message, whose nonce is all that it vouches for.
        let nonce = |period: u32| {
            let ip = match route.address.ip() {
                IpAddr::V4(ip) => ip.to_ipv6_mapped(),
                IpAddr::V6(ip) => ip,
            };
            let mut nonce = [0; 24];
            nonce[..16].copy_from_slice(&ip.octets());
            nonce[16..18].copy_from_slice(&route.address.port().to_le_bytes());
            nonce[18..20].copy_from_slice(&(route.socket as u16).to_le_bytes());
            nonce[20..].copy_from_slice(&period.to_le_bytes());
            nonce.into()
        };
        let good = |period| self.cookies.decrypt_in_place_detached(&nonce(period), &[], &mut [], &shown.into()).is_ok();
        if good(period) || good(period.wrapping_sub(1)) {
            return None;
        }
        let cookie = self.cookies.encrypt_in_place_detached(&nonce(period), &[], &mut []).unwrap_or_default();
        Some(Message::Cookie(cookie.into()))
    }

    fn hello(&mut self, route: Route, id: ExchangeId, share: Vec<u8>, sockets: &mut Sockets) {
        match self.pending.get(&(route, id)).map(|pending| &pending.stage) {
            Some(Stage::Replied { reply, .. }) => sockets.send(route, reply),
            None if self.pending.len() < MAX_PENDING && self.throttle.allow(route.address.ip()) => {
                self.pending.insert((route, id), Pending { started: self.now, stage: Stage::Queued(share) });
                self.queue.push_back((route, id));
            }
            _ => {}
        }
    }

    /// Replies to the few clients that have waited longest.
    pub fn make_keys(&mut self, sockets: &mut Sockets) {
        for _ in 0..KEYS_PER_RECEIVE {
            if self.queue.is_empty() || !self.keys.take(1) {
                break;
            }
            let Some((route, id)) = self.queue.pop_front() else { break };
            let Some(Pending { started, stage: Stage::Queued(theirs) }) = self.pending.remove(&(route, id)) else {
                continue;
            };
            let (spake, share) = Spake2::start_b(&self.terms.password, &Identity::new(&id), &self.terms.identity);
            let Some(key) = Key::new(id, spake, &theirs) else { continue };
            let reply = Message::Reply { share }.encode(id);
            sockets.send(route, &reply);
            self.pending.insert((route, id), Pending { started, stage: Stage::Replied { key, reply } });
        }
    }

    fn proof(&mut self, route: Route, id: ExchangeId, sealed: &Sealed, sockets: &mut Sockets) -> Option<Applicant> {
        match &self.pending.get(&(route, id))?.stage {
            Stage::Queued(_) => {}
            Stage::Decided(verdict) => sockets.send(route, verdict),
            Stage::Replied { key, .. } => match key.open::<Player>(Key::PROOF, sealed) {
                None => sockets.send(route, &Message::Refusal(Refusal::WrongPassword).encode(id)),
                Some(mut player) => {
                    player.name.truncate(clip(&player.name, MAX_NAME).len());
                    self.throttle.password_was_right(route.address.ip());
                    return Some(Applicant { route, player, key: key.clone() });
                }
            },
        }
        None
    }

    /// Answers an [`Applicant`].
    pub fn decide(&mut self, route: Route, key: &Key, verdict: &Verdict, sockets: &mut Sockets) {
        let verdict = key.verdict(verdict);
        sockets.send(route, &verdict);
        if let Some(pending) = self.pending.get_mut(&(route, key.id)) {
            pending.stage = Stage::Decided(verdict);
        }
    }
}
