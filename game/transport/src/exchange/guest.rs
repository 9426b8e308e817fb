//! The client's side of the exchange.

use super::{ExchangeId, Key, Message, Player, Refusal, Terms, Verdict, MAX_NAME, MAX_REASON};
use crate::{clip, ClientConfig, Ended};
use renet2_netcode::generate_random_bytes;
use spake2::{Ed25519Group, Identity, Spake2};
use std::time::Duration;

const RESEND: Duration = Duration::from_millis(200);

pub struct Guest {
    id: ExchangeId,
    hello: Message,
    player: Player,
    /// Until the server's reply.
    spake: Option<Spake2<Ed25519Group>>,
    /// After it.
    key: Option<Key>,
    /// What is being sent until it is answered.
    request: Option<Vec<u8>>,
    resend_in: Duration,
}

impl Guest {
    pub fn new(config: &ClientConfig) -> Self {
        let id = generate_random_bytes();
        let terms = Terms::new(&config.game, &config.password);
        let (spake, share) = Spake2::start_a(&terms.password, &Identity::new(&id), &terms.identity);
        let hello = Message::Hello { game: terms.game, cookie: [0; 16], share };
        Self {
            id,
            request: Some(hello.encode(id)),
            hello,
            player: Player { name: clip(&config.name, MAX_NAME).into(), ticket: config.ticket },
            spake: Some(spake),
            key: None,
            resend_in: Duration::ZERO,
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.resend_in = self.resend_in.saturating_sub(elapsed);
    }

    /// The datagram to send now, if one is due.
    pub fn request(&mut self) -> Option<&[u8]> {
        self.resend_in.is_zero().then_some(())?;
        self.resend_in = RESEND;
        self.request.as_deref()
    }

    /// Takes a datagram of the exchange, which may settle it.
    pub fn receive(&mut self, datagram: &[u8]) -> Option<Verdict> {
        let (_, message) = Message::decode(datagram).filter(|(id, _)| *id == self.id)?;
        match message {
            Message::Cookie(new) if self.spake.is_some() => {
                if let Message::Hello { cookie, .. } = &mut self.hello {
                    if std::mem::replace(cookie, new) != new {
                        self.ask(self.hello.encode(self.id));
                    }
                }
                None
            }
            Message::Reply { share } => {
                let Some(key) = Key::new(self.id, self.spake.take()?, &share) else {
                    return Some(Verdict::Ended(Ended::BadServer));
                };
                self.ask(Message::Proof(key.seal(Key::PROOF, &self.player)).encode(self.id));
                self.key = Some(key);
                None
            }
            // Once the server has proved the key, only what it seals counts.
            Message::Refusal(refusal) if self.request.is_some() => Some(Verdict::Ended(match refusal {
                Refusal::OtherGame => Ended::OtherGame,
                Refusal::OtherVersion => Ended::OtherVersion,
                Refusal::OtherData => Ended::OtherData,
                Refusal::WrongPassword => Ended::WrongPassword,
            })),
            Message::Verdict(sealed) => {
                let mut verdict = self.key.as_ref()?.open(Key::VERDICT, &sealed)?;
                if let Verdict::Ended(Ended::Removed(reason)) = &mut verdict {
                    reason.truncate(clip(reason, MAX_REASON).len());
                }
                self.request = None;
                Some(verdict)
            }
            _ => None,
        }
    }

    fn ask(&mut self, request: Vec<u8>) {
        self.request = Some(request);
        self.resend_in = Duration::ZERO;
    }
}
