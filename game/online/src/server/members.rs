//! Who is in the game, and what they say.

use super::guest::{Guest, Phase};
use crate::{
    protocol::{self, decode, Input, Message, Request, AWAY_TIME},
    text::{add_line, free_name, tidy},
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, Scene},
};
use surefoot::{
    language::{Language, Phrase},
    session::{Member, Session, MAX_CHAT},
    state::Id,
    Conductor,
};
use surefoot_transport::{Channel, Server, ServerEvent};

/// Someone may say so many lines at once, and then one a second.
const BREATH: f32 = 5.0;
/// In seconds: how long a client may take to load a level, and how often the members and their round trips are sent.
const LOADING_TIME: f32 = 120.0;
const LIST_TIME: f32 = 0.25;
const ROUND_TRIP_TIME: f32 = 2.0;
/// So many who are away keep their characters. Then the one who has been away longest loses its own.
const MAX_AWAY: usize = 64;
const MAX_LOG: usize = 256;

pub struct Members {
    /// None on a dedicated server.
    host_name: Option<String>,
    pub guests: Vec<Guest>,
    count: u32,
    /// Lines of chat, each with its speaker, that have yet to be passed on.
    lines: Vec<(String, String)>,
    /// The same for news, each with its key.
    news: Vec<(String, String)>,
    pub log: Vec<String>,
    /// What clients were last told, and the seconds since then and since they were told the round trips.
    pub listed: Vec<protocol::Member>,
    since: [f32; 2],
}

impl Members {
    pub fn new(host_name: Option<String>) -> Self {
        let (guests, lines, news, log, listed) = Default::default();
        Self { host_name, guests, count: 0, lines, news, log, listed, since: [0.0; 2] }
    }

    fn announce(&mut self, name: String, key: &str, detail: &str) {
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG));
        self.log.push(Language::default().text(Phrase::new(key).with_text("name", &name)) + detail);
        self.news.push((name, key.to_owned()));
    }

    pub fn note(&mut self, event: ServerEvent, server: &mut Server) {
        match event {
            ServerEvent::Joined { client, name, ticket, address } => {
                let own = self.guests.iter().position(|guest| guest.ticket == ticket && !guest.is_expelled);
                // A game that has been started again has another ticket, and is known by a name that was chosen.
                let wish = Some(free_name(&name, |_| false)).filter(|wish| *wish != free_name("", |_| false));
                let is_away = |it: &Guest| !it.is_expelled && it.client.is_none_or(|old| server.is_stalled(old));
                let is_namesake = |it: &Guest| is_away(it) && Some(&it.name) == wish.as_ref();
                let known = own.or_else(|| self.guests.iter().position(is_namesake));
                let place = known.unwrap_or(self.guests.len());
                if known.is_none() {
                    let names = || self.guests.iter().map(|guest| &guest.name).chain(&self.host_name);
                    self.count += 1;
                    self.guests.push(Guest {
                        number: self.count,
                        name: free_name(&name, |name| names().any(|taken| taken == name)),
                        ticket,
                        client: None,
                        waited: 0.0,
                        phase: Phase::Greeting,
                        is_expelled: false,
                        rig: None,
                        character: Default::default(),
                        breath: BREATH,
                        stint: Default::default(),
                    });
                }
                let guest = &mut self.guests[place];
                if let Some(crashed) = guest.client.replace(client) {
                    server.remove(crashed, "someone has joined by your name");
                }
                (guest.ticket, guest.stint) = (ticket, Default::default());
                guest.enter(Phase::Greeting);
                guest.tell(server, &Message::Members(self.listed.clone()));
                let name = guest.name.clone();
                self.announce(
                    name,
                    if known.is_some() { "chat-back" } else { "chat-joined" },
                    &format!(" from {address}"),
                );
            }
            ServerEvent::Left { client, reason } => {
                let Some(guest) = self.guests.iter_mut().find(|guest| guest.client == Some(client)) else { return };
                (guest.client, guest.stint, guest.waited) = (None, Default::default(), 0.0);
                let name = guest.name.clone();
                self.announce(name, "chat-left", &format!(": {reason}"));
            }
        }
    }

    pub fn remove(&mut self, number: u32, server: &mut Server) {
        if let Some(guest) = self.guests.iter_mut().find(|guest| guest.number == number) {
            guest.expel(server, "the host removed you");
        }
    }

    pub fn say_as_host(&mut self, text: &str) {
        self.lines.push((self.host_name.clone().unwrap_or_default(), tidy(text, MAX_CHAT)));
    }

    /// Takes up what clients have sent. `next` is the tick that is played next.
    pub fn listen(&mut self, server: &mut Server, level: u8, next: u64, dt: f32) {
        for guest in &mut self.guests {
            if Self::listen_to(guest, &mut self.lines, server, (level, next, dt)).is_none() {
                guest.expel(server, "it sent something that makes no sense");
            }
        }
    }

    fn listen_to(
        guest: &mut Guest,
        lines: &mut Vec<(String, String)>,
        server: &mut Server,
        (level, next, dt): (u8, u64, f32),
    ) -> Option<()> {
        let Some(client) = guest.client else { return Some(()) };
        while let Some(bytes) = server.next_message(client, Channel::Reliable) {
            match decode(&bytes)? {
                Request::Hello { rig } if guest.phase == Phase::Greeting => {
                    guest.rig = rig;
                    guest.enter(Phase::Waiting);
                }
                Request::Hello { .. } => return None,
                Request::Loaded { level: loaded } if loaded == level && guest.phase == Phase::Loading => {
                    guest.phase = Phase::Loaded;
                }
                Request::Say(text) if guest.breath >= 1.0 => {
                    guest.breath -= 1.0;
                    lines.push((guest.name.clone(), tidy(&text, MAX_CHAT)));
                }
                Request::Loaded { .. } | Request::Say(_) => {}
            }
        }
        while let Some(bytes) = server.next_message(client, Channel::Unreliable) {
            let input: Input = decode(&bytes)?;
            if input.level == level && guest.phase == Phase::Playing {
                guest.stint.feed.acknowledge(input.received, input.received_before);
                guest.stint.commands.add(input, next, dt)?;
            }
        }
        Some(())
    }

    /// Lets time pass for those who are away or slow. A character is in the game only while its player is.
    pub fn wait(&mut self, graph: &mut Graph, server: &mut Server, dt: f32) {
        let mut away: Vec<_> = self.guests.iter().filter(|it| it.client.is_none()).map(|it| it.waited).collect();
        away.sort_by(f32::total_cmp);
        let patience = away.get(MAX_AWAY).map_or(AWAY_TIME, |longest| longest.min(AWAY_TIME));
        self.guests.retain_mut(|guest| {
            let is_gone = guest.client.is_none() && (guest.is_expelled || guest.waited >= patience);
            (guest.waited, guest.breath) = (guest.waited + dt, (guest.breath + dt).min(BREATH));
            if matches!(guest.phase, Phase::Greeting | Phase::Loading) && guest.waited > LOADING_TIME {
                guest.expel(server, "it took too long to load the level");
            }
            match graph.try_get_node_mut(guest.character) {
                Ok(_) if is_gone => graph.remove_node(guest.character),
                Ok(node) if node.is_enabled() != guest.is_playing() => _ = node.set_enabled(guest.is_playing()),
                _ => {}
            }
            !is_gone
        });
    }

    /// Tells clients, and the host's own menu and HUD, who is here and what has been said.
    pub fn publish(&mut self, scene: &mut Scene, server: &mut Server, dt: f32) {
        let mut messages = Vec::new();
        self.since = self.since.map(|seconds| seconds + dt);
        if self.since[0] >= LIST_TIME {
            self.since[0] = 0.0;
            messages.extend(self.list(scene, server));
        }
        let session = Conductor::of(scene).store_mut().get_mut::<Session>();
        for (lines, is_news) in [(&mut self.news, true), (&mut self.lines, false)] {
            for (name, text) in lines.drain(..).filter(|(_, text)| !text.is_empty()) {
                add_line(session, &name, &text, is_news);
                messages.push(Message::Chat { name, text, is_news });
            }
        }
        for message in &messages {
            self.guests.iter().for_each(|guest| guest.tell(server, message));
        }
    }

    fn list(&mut self, scene: &mut Scene, server: &Server) -> Vec<Message> {
        let own = Conductor::of(scene).player();
        let host = |name: &String| Member {
            name: name.clone(),
            character: own,
            is_host: true,
            is_you: true,
            ..Default::default()
        };
        let guest = |guest: &Guest| {
            let (number, round_trip) = (guest.number, server.traffic(guest.client?).round_trip);
            Some(Member {
                number,
                name: guest.name.clone(),
                character: guest.character,
                round_trip,
                ..Default::default()
            })
        };
        let members: Vec<_> = self.host_name.iter().map(host).chain(self.guests.iter().filter_map(guest)).collect();
        let listed = members.iter().map(|it| protocol::Member {
            number: it.number,
            name: it.name.clone(),
            character: Id::of(&scene.graph, it.character),
            is_host: it.is_host,
        });
        let (listed, mut messages): (Vec<_>, _) = (listed.collect(), Vec::new());
        if listed != self.listed {
            self.listed = listed;
            messages.push(Message::Members(self.listed.clone()));
        }
        if !messages.is_empty() || self.since[1] >= ROUND_TRIP_TIME {
            self.since[1] = 0.0;
            messages
                .push(Message::RoundTrips(members.iter().map(|it| (it.round_trip * 250.0).round() as u8).collect()));
        }
        Conductor::of(scene).store_mut().get_mut::<Session>().members = members;
        messages
    }
}
