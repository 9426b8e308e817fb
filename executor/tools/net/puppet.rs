//! A client with no scene. It speaks the protocol, so a server spends on it what it would on a player.

use surefoot::{character::Intent, input::GameInfo, replica::Catalog};
use surefoot_executor::Network;
use surefoot_online::{
    protocol::{decode, encode, identity, Input, Message, Request},
    transport::{Channel, Client, ClientConfig, Status, Ticket},
    Command,
};

/// It sends its commands this many ticks ahead of the newest snapshot, each this many times.
const LEAD: u64 = 14;
const REPEATS: usize = 6;

pub struct Puppet {
    pub client: Client,
    /// What it sends next, but for the commands.
    pub input: Input,
    pub is_playing: bool,
    /// What it asks to play as.
    pub rig: Option<String>,
    commands: Vec<Command>,
    has_greeted: bool,
}

impl Puppet {
    pub fn join(network: &mut Network, game: &GameInfo, name: &str, seed: u64) -> Self {
        let (socket, server, password) = network.socket(seed);
        let game = identity(game, &Catalog::new(&network.server().engine().resource_manager));
        let config =
            ClientConfig { game, password: password.to_owned(), name: name.to_owned(), ticket: Ticket::random() };
        let client = Client::new(config, socket, server);
        Self { client, input: Input::default(), is_playing: false, rig: None, commands: Vec::new(), has_greeted: false }
    }

    fn hear(&mut self, message: Message) {
        let input = &mut self.input;
        match message {
            Message::Level { level, .. } => {
                (*input, self.is_playing) = (Input { level, ..Default::default() }, false);
                self.client.send(Channel::Reliable, encode(&Request::Loaded { level }));
            }
            Message::Go(tick) => (self.is_playing, input.tick) = (true, tick.map_or(0, |tick| tick + LEAD)),
            Message::Snapshot(snapshot) if snapshot.level == input.level => {
                if let ahead @ 1.. = snapshot.number.wrapping_sub(input.received) as i16 {
                    input.received_before = ((u32::from(input.received_before) << 1 | 1) << (ahead - 1).min(8)) as u8;
                    input.received = snapshot.number;
                }
                if input.tick.abs_diff(snapshot.tick + LEAD) > LEAD / 2 {
                    input.tick = snapshot.tick + LEAD;
                }
            }
            _ => {}
        }
    }

    /// Takes up what has come in a tick of 60 a second, and returns it.
    pub fn listen(&mut self) -> Vec<(Channel, Vec<u8>)> {
        let mut heard = Vec::new();
        self.client.receive(std::time::Duration::from_secs_f32(1.0 / 60.0));
        if matches!(self.client.status(), Status::Connected) && !std::mem::replace(&mut self.has_greeted, true) {
            self.client.send(Channel::Reliable, encode(&Request::Hello { rig: self.rig.clone() }));
        }
        for channel in [Channel::Reliable, Channel::Unreliable] {
            while let Some(bytes) = self.client.next_message(channel) {
                if let Some(message) = decode(&bytes) {
                    self.hear(message);
                }
                heard.push((channel, bytes));
            }
        }
        heard
    }

    pub fn play(&mut self, intent: Intent) {
        self.listen();
        self.speak(intent);
    }

    /// It cannot predict, so its checks are always wrong, and it is corrected as often as a server allows.
    pub fn speak(&mut self, intent: Intent) {
        self.commands.drain(..self.commands.len().saturating_sub(REPEATS - 1));
        self.commands.push(Command::new(intent));
        self.input.tick += u64::from(self.is_playing);
        if self.is_playing && self.input.tick.is_multiple_of(2) {
            (self.input.commands, self.input.checks) = (Command::pack(self.commands.iter().copied()), vec![0]);
            self.input.lag = 68;
            self.client.send(Channel::Unreliable, encode(&self.input));
        }
        self.client.flush();
    }
}
