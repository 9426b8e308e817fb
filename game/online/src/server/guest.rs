//! One player on another machine, and its part in the level that is playing.

use super::{
    commands::Commands,
    feed::{Feed, Viewer},
    world::World,
};
use crate::{
    delta,
    protocol::{encode, ticks_in, Happening, Message, Snapshot},
    NodeHandle, Vec3,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use surefoot::{
    character::{CharacterBody, PlayerMovement},
    replica::Cue,
};
use surefoot_transport::{Channel, ClientId, Server, Ticket, MAX_UNRELIABLE};

/// In seconds: the least time between two checks, and between two corrections unless the first has been taken up.
const CHECK_TIME: f32 = 0.03;
const CORRECTION_TIME: f32 = 0.15;
/// A cue that matters only near by is sent within this many metres. The nearest of a snapshot take this many bytes.
const EARSHOT: f32 = 40.0;
const CUE_BYTES: usize = 120;
/// However much else it has been sent, a snapshot may take this many bytes.
const LEAST_SNAPSHOT: f32 = 300.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// It has yet to say hello.
    Greeting,
    /// It has yet to be sent the level.
    Waiting,
    Loading,
    Loaded,
    Playing,
}

/// What begins afresh with each level and each connection.
#[derive(Default)]
pub struct Stint {
    pub commands: Commands,
    pub feed: Feed,
    pub happenings: Vec<Happening>,
    /// Those that may be lost, each with its distance.
    cues: Vec<(f32, Vec<u8>)>,
    checked_at: u64,
    /// The number and the tick of the last correction.
    corrected: (u8, u64),
    /// The bytes that it may still be sent, and how many it had been sent when that was worked out.
    allowance: f32,
    counted: u64,
}

pub struct Guest {
    pub number: u32,
    pub name: String,
    pub ticket: Ticket,
    /// None while it is away.
    pub client: Option<ClientId>,
    /// The seconds that it has been away, or in this phase.
    pub waited: f32,
    pub phase: Phase,
    /// It may not come back, and its character goes at once.
    pub is_expelled: bool,
    pub rig: Option<String>,
    pub character: NodeHandle,
    /// How many lines it may say now.
    pub breath: f32,
    pub stint: Stint,
}

impl Guest {
    pub fn enter(&mut self, phase: Phase) {
        (self.phase, self.waited) = (phase, 0.0);
    }

    pub fn expel(&mut self, server: &mut Server, reason: &str) {
        if let Some(client) = self.client.filter(|_| !std::mem::replace(&mut self.is_expelled, true)) {
            server.remove(client, reason);
        }
    }

    /// Whether it has been sent the level, and so must hear of all that happens in it.
    pub fn has_level(&self) -> bool {
        self.client.is_some() && !matches!(self.phase, Phase::Greeting | Phase::Waiting)
    }

    pub fn is_playing(&self) -> bool {
        self.client.is_some() && self.phase == Phase::Playing
    }

    pub fn tell(&self, server: &mut Server, message: &Message) {
        if let Some(client) = self.client {
            server.send(client, Channel::Reliable, encode(message));
        }
    }

    /// It goes reliably after all if it fits in no packet.
    fn post(&self, server: &mut Server, channel: Channel, message: &Message) {
        let bytes = encode(message);
        if let Some(client) = self.client {
            server.send(client, if bytes.len() <= MAX_UNRELIABLE { channel } else { Channel::Reliable }, bytes);
        }
    }

    fn viewer(&self, graph: &Graph) -> Viewer {
        let Ok(node) = graph.try_get_node(self.character) else { return Viewer::default() };
        let gaze = node.try_get_script::<CharacterBody>().zip(node.try_get_script::<PlayerMovement>());
        let direction = gaze.map_or(Vec3::z(), |(body, movement)| body.frame() * movement.intent().view.direction());
        Viewer { character: self.character, position: node.global_position(), direction }
    }

    pub fn hear(&mut self, cue: &Cue, graph: &Graph, server: &mut Server) {
        let own = self.character;
        if cue.predicted_by == Some(own) || cue.only_for.is_some_and(|player| player != own) {
            return;
        }
        if cue.only_for.is_some() || cue.about.contains(&own) {
            return self.tell(server, &Message::Cue(cue.bytes.clone()));
        }
        let here = graph.try_get_node(own).map_or(Vec3::zeros(), |node| node.global_position());
        match cue.near.map(|place| place.metric_distance(&here)) {
            None => self.stint.happenings.push(Happening::Cue(cue.bytes.clone())),
            Some(distance) if distance <= EARSHOT => self.stint.cues.push((distance, cue.bytes.clone())),
            Some(_) => {}
        }
    }

    /// Holds what its client predicted for a tick against what was played.
    pub fn correct(&mut self, graph: &Graph, world: &World, (level, tick, dt): (u8, u64, f32), server: &mut Server) {
        let stint = &mut self.stint;
        let Some((checks, taken_up)) = stint.commands.take_checks(tick) else { return };
        let is_in_flight = taken_up != stint.corrected.0 && tick - stint.corrected.1 < ticks_in(CORRECTION_TIME, dt);
        if is_in_flight || tick - stint.checked_at < ticks_in(CHECK_TIME, dt) {
            return;
        }
        stint.checked_at = tick;
        if let Some(correction) = world.catalog.correct(graph, self.character, tick, &checks) {
            stint.corrected = (stint.corrected.0.wrapping_add(1), tick);
            let (mut bytes, number) = (Vec::new(), stint.corrected.0);
            delta::write(&[], &encode(&correction), &mut bytes);
            self.post(server, Channel::Unreliable, &Message::Correction { level, number, tick, bytes });
        }
    }

    pub fn send_happenings(&mut self, tick: u64, server: &mut Server) {
        if !self.stint.happenings.is_empty() {
            let happenings = std::mem::take(&mut self.stint.happenings);
            self.tell(server, &Message::Happenings { tick, happenings });
        }
    }

    /// `budget` is the bytes that it may be sent from one snapshot to the next, all told.
    pub fn send_snapshot(
        &mut self,
        graph: &Graph,
        world: &World,
        (level, tick, dt): (u8, u64, f32),
        budget: f32,
        server: &mut Server,
    ) {
        let (viewer, stint) = (self.viewer(graph), &mut self.stint);
        let sent = self.client.map_or(0, |client| server.traffic(client).bytes_sent);
        let spent = sent.saturating_sub(std::mem::replace(&mut stint.counted, sent));
        stint.allowance = (stint.allowance + budget - spent as f32).clamp(-budget, budget);

        stint.cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut room = CUE_BYTES;
        let fits = |cue: &Vec<u8>| room.checked_sub(cue.len()).map(|left| room = left).is_some();
        let cues = stint.cues.drain(..).map(|(_, cue)| cue).filter(fits).collect();
        let narrow = |number: i64| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let earliness = stint.commands.earliness.take().map(|(of, by)| (narrow(of as i64 - tick as i64), narrow(by)));
        let first = Snapshot { level, tick, earliness, cues, ..Default::default() };
        for (channel, packet) in
            stint.feed.fill(first, world, &viewer, stint.allowance.max(LEAST_SNAPSHOT) as usize, dt)
        {
            self.post(server, channel, &Message::Snapshot(packet));
        }
    }
}
