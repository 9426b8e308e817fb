//! The password exchange that comes before netcode. The client repeats each step until it is answered.
//!
//! | client | server |
//! |---|---|
//! | `Hello` | `Cookie`, which only the true owner of the address sees, or `Refusal` for another game |
//! | `Hello` with the cookie | `Reply`. Both now have a key, the same one if their passwords are the same |
//! | `Proof`, sealed with the key | a sealed `Verdict`, or `Refusal` for a wrong password |
//!
//! The server seals nothing until the client has proved the key, so an exchange tests one guess at the password,
//! and overhearing it tests none. Requests are padded, so that no answer is larger than what it answers.

pub mod guest;
pub mod host;
mod throttle;

use crate::{clip, Ended, Game, Ticket};
use chacha20poly1305::{aead::Aead, aead::Payload, KeyInit, XChaCha20Poly1305};
use renet2_netcode::generate_random_bytes;
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use spake2::{Ed25519Group, Identity, Password, Spake2};

/// No netcode packet starts with 0xff.
const PREFIX: &[u8] = b"\xffSF1";
const MIN_HELLO: usize = 100;
const MIN_PROOF: usize = 1250;
const MAX_NAME: usize = 64;
pub const MAX_REASON: usize = 200;

/// The client's random name for one exchange. Someone who cannot overhear it cannot forge an answer.
pub type ExchangeId = [u8; 16];
type Cookie = [u8; 16];

#[derive(Serialize, Deserialize)]
pub enum Message {
    Hello { game: Game, cookie: Cookie, share: Vec<u8> },
    Cookie(Cookie),
    Refusal(Refusal),
    Reply { share: Vec<u8> },
    Proof(Sealed),
    Verdict(Sealed),
}

/// The refusals that come before there is a key. Anyone on the path could forge one, so they carry no text.
#[derive(Serialize, Deserialize)]
pub enum Refusal {
    OtherGame,
    OtherVersion,
    OtherData,
    WrongPassword,
}

/// What a `Proof` holds.
#[derive(Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub ticket: Ticket,
}

/// What a `Verdict` holds. The server also ends a running connection with one, since netcode cannot say why.
#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Token(Vec<u8>),
    Ended(Ended),
}

/// Whether `datagram` is the exchange's and not netcode's.
pub fn is_exchange(datagram: &[u8]) -> bool {
    datagram.starts_with(PREFIX)
}

impl Message {
    fn min_size(&self) -> usize {
        match self {
            Self::Hello { .. } => MIN_HELLO,
            Self::Proof(_) => MIN_PROOF,
            _ => 0,
        }
    }

    pub fn encode(&self, id: ExchangeId) -> Vec<u8> {
        let mut datagram = postcard::to_extend(&(id, self), PREFIX.to_vec()).unwrap_or_default();
        datagram.resize(datagram.len().max(self.min_size()), 0);
        datagram
    }

    pub fn decode(datagram: &[u8]) -> Option<(ExchangeId, Self)> {
        let (id, message): (ExchangeId, Self) = postcard::from_bytes(datagram.strip_prefix(PREFIX)?).ok()?;
        (datagram.len() >= message.min_size()).then_some((id, message))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Sealed {
    nonce: [u8; 24],
    bytes: Vec<u8>,
}

/// The key that an exchange has made.
#[derive(Clone)]
pub struct Key {
    id: ExchangeId,
    cipher: XChaCha20Poly1305,
}

impl Key {
    // Each direction has its own associated data, so that nothing can be sent back to its sender.
    const PROOF: &[u8] = b"proof";
    const VERDICT: &[u8] = b"verdict";

    fn new(id: ExchangeId, spake: Spake2<Ed25519Group>, share: &[u8]) -> Option<Self> {
        Some(Self { id, cipher: XChaCha20Poly1305::new_from_slice(&spake.finish(share).ok()?).ok()? })
    }

    /// The datagram that carries `verdict`.
    pub fn verdict(&self, verdict: &Verdict) -> Vec<u8> {
        Message::Verdict(self.seal(Self::VERDICT, verdict)).encode(self.id)
    }

    fn seal(&self, aad: &[u8], value: &impl Serialize) -> Sealed {
        let nonce = generate_random_bytes();
        let plain = postcard::to_stdvec(value).unwrap_or_default();
        Sealed { nonce, bytes: self.cipher.encrypt(&nonce.into(), Payload { msg: &plain, aad }).unwrap_or_default() }
    }

    fn open<T: DeserializeOwned>(&self, aad: &[u8], sealed: &Sealed) -> Option<T> {
        let plain = self.cipher.decrypt(&sealed.nonce.into(), Payload { msg: &sealed.bytes, aad }).ok()?;
        postcard::from_bytes(&plain).ok()
    }
}

/// What goes into SPAKE2 on both ends.
struct Terms {
    /// Cut to fit a datagram.
    game: Game,
    password: Password,
    /// The whole game, so that the keys differ if a `Hello` is changed on its way.
    identity: Identity,
}

impl Terms {
    fn new(game: &Game, password: &str) -> Self {
        Self {
            game: Game { id: clip(&game.id, 256).into(), version: clip(&game.version, 256).into(), data: game.data },
            password: Password::new(password.trim()),
            identity: Identity::new(&postcard::to_stdvec(game).unwrap_or_default()),
        }
    }
}
