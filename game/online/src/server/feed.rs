//! What one client is sent of a level: differences from the views that it has, the most pressing first, within a budget.

use super::world::{Entity, World};
use crate::{
    delta,
    protocol::{encode, ticks_in, Snapshot},
    NodeHandle, Vec3,
};
use std::{collections::VecDeque, rc::Rc};
use surefoot_transport::{Channel, MAX_UNRELIABLE};

/// What a packet takes beside its cues and updates, in bytes: within its message, and on the wire.
const HEADER: usize = 32;
const OVERHEAD: usize = 56;
/// So many packets wait to be acknowledged.
const MAX_IN_FLIGHT: usize = 64;
/// After so many updates with no answer, the client may have let go of the baseline.
const MAX_UNANSWERED: u8 = 32;
/// In seconds: how often a predicted node is sent though it has not changed, and one that fits in no packet at most.
const REFRESH_TIME: f32 = 0.25;
const LARGE_TIME: f32 = 0.5;
/// A node matters half as much at this many metres, and this many times less when it is out of view or is no player.
const HALF_DISTANCE: f32 = 8.0;
const UNSEEN: f32 = 4.0;
const NO_PLAYER: f32 = 3.0;
/// The cosine of the angle from the middle of a wide view to its corner.
const IN_VIEW: f32 = 0.4;

/// Where a client's character is, and the way that it looks.
#[derive(Clone, Copy, Default)]
pub struct Viewer {
    pub character: NodeHandle,
    pub position: Vec3,
    pub direction: Vec3,
}

impl Viewer {
    fn weight(&self, entity: &Entity) -> f32 {
        let way = entity.position - self.position;
        let distance = way.norm();
        let is_seen = distance < HALF_DISTANCE || way.dot(&self.direction) > IN_VIEW * distance;
        let weight = 1.0 / (1.0 + distance / HALF_DISTANCE);
        weight
            / if is_seen { 1.0 } else { UNSEEN }
            / if entity.is_player || entity.is_predicted { 1.0 } else { NO_PLAYER }
    }
}

#[derive(Clone, Default)]
struct Track {
    /// That of the entity in this place.
    number: u64,
    /// The newest view that the client is known to have, and its tick.
    baseline: Option<(u64, Rc<[u8]>)>,
    unanswered: u8,
    sent_at: u64,
    /// Grows while it waits, so that everything has its turn.
    priority: f32,
}

struct Sent {
    number: u16,
    tick: u64,
    /// Each entity's place, number and view.
    views: Vec<(usize, u64, Rc<[u8]>)>,
}

#[derive(Default)]
pub struct Feed {
    tracks: Vec<Track>,
    in_flight: VecDeque<Sent>,
    count: u16,
}

fn write_update(entity: &Entity, track: &Track, tick: u64, out: &mut Vec<u8>) {
    let (mut known, baseline) = (entity.updates.borrow_mut(), track.baseline.as_ref().map(|(then, _)| *then));
    if let Some((_, update)) = known.iter().find(|(then, _)| *then == baseline) {
        return out.clone_from(update);
    }
    out.clear();
    delta::write_number(entity.number, out);
    match &track.baseline {
        Some((then, base)) => {
            delta::write_number((tick - then) << 1 | u64::from(base.len() != entity.view.len()), out);
            delta::write(base, &entity.view, out);
        }
        None => {
            out.push(0);
            out.extend(encode(&entity.id));
            delta::write(&[], &entity.view, out);
        }
    }
    known.push((baseline, out.clone()));
}

impl Feed {
    pub fn acknowledge(&mut self, newest: u16, before: u8) {
        let has_come = |sent: &Sent| match newest.wrapping_sub(sent.number) {
            0 => true,
            back @ 1..=8 => before >> (back - 1) & 1 == 1,
            _ => false,
        };
        while let Some(sent) = self.in_flight.iter().position(has_come).and_then(|at| self.in_flight.remove(at)) {
            self.take_as_baseline(sent);
        }
    }

    fn take_as_baseline(&mut self, sent: Sent) {
        for (place, number, view) in sent.views {
            let track = &mut self.tracks[place];
            if track.number == number && track.baseline.as_ref().is_none_or(|(tick, _)| *tick < sent.tick) {
                (track.baseline, track.unanswered) = (Some((sent.tick, view)), 0);
            }
        }
    }

    /// The places of the entities that the client lacks news of, the most pressing first.
    fn due(&mut self, world: &World, viewer: &Viewer, tick: u64, dt: f32) -> Vec<usize> {
        self.tracks.resize_with(world.entities.len(), Track::default);
        let (mut due, refresh) = (Vec::with_capacity(self.tracks.len()), ticks_in(REFRESH_TIME, dt));
        for (place, (entity, track)) in world.entities.iter().zip(&mut self.tracks).enumerate() {
            let Some(entity) =
                entity.as_ref().filter(|it| it.flown_by != Some(viewer.character) && !it.view.is_empty())
            else {
                *track = Track::default();
                continue;
            };
            if track.number != entity.number {
                *track = Track { number: entity.number, ..Default::default() };
            }
            let is_stale = track.baseline.as_ref().is_none_or(|(then, _)| *then < entity.changed_at);
            if is_stale || entity.is_predicted && tick - track.sent_at >= refresh {
                track.priority += viewer.weight(entity);
                due.push((track.priority, place));
            }
        }
        due.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        due.into_iter().map(|(_, place)| place).collect()
    }

    fn close(&mut self, mut packet: Snapshot, views: Vec<(usize, u64, Rc<[u8]>)>) -> (Channel, Snapshot) {
        self.count = self.count.wrapping_add(1);
        packet.number = self.count;
        self.in_flight.drain(..self.in_flight.len().saturating_sub(MAX_IN_FLIGHT));
        self.in_flight.push_back(Sent { number: self.count, tick: packet.tick, views });
        (Channel::Unreliable, packet)
    }

    /// Fills `first`, and more packets like it, with about `budget` bytes. Each comes with its channel.
    pub fn fill(
        &mut self,
        first: Snapshot,
        world: &World,
        viewer: &Viewer,
        budget: usize,
        dt: f32,
    ) -> Vec<(Channel, Snapshot)> {
        let (level, tick) = (first.level, first.tick);
        let empty = || Snapshot { level, tick, ..Default::default() };
        let mut size = HEADER + first.cues.iter().map(|cue| cue.len() + 1).sum::<usize>();
        let (mut packets, mut packet, mut views, mut update) = (Vec::new(), first, Vec::new(), Vec::new());
        let mut spent = OVERHEAD + size;
        packet.updates.reserve(MAX_UNRELIABLE);
        views.reserve(self.tracks.len().min(MAX_UNRELIABLE / 8));
        for place in self.due(world, viewer, tick, dt) {
            let (Some(entity), track) = (&world.entities[place], &mut self.tracks[place]) else { continue };
            if spent >= budget {
                break;
            }
            track.baseline.take_if(|_| track.unanswered >= MAX_UNANSWERED);
            write_update(entity, track, tick, &mut update);
            let (is_large, view) =
                (HEADER + update.len() > MAX_UNRELIABLE, (place, entity.number, entity.view.clone()));
            if is_large && track.sent_at > 0 && tick - track.sent_at < ticks_in(LARGE_TIME, dt) {
                continue;
            }
            (track.priority, track.sent_at, track.unanswered) = (0.0, tick, track.unanswered.saturating_add(1));
            spent += update.len();
            if is_large {
                packets.push((Channel::Reliable, Snapshot { updates: update.clone(), ..empty() }));
                self.take_as_baseline(Sent { number: 0, tick, views: vec![view] });
                continue;
            }
            if size + update.len() > MAX_UNRELIABLE {
                packets.push(self.close(std::mem::replace(&mut packet, empty()), std::mem::take(&mut views)));
                (size, spent) = (HEADER, spent + OVERHEAD + HEADER);
            }
            size += update.len();
            packet.updates.extend_from_slice(&update);
            views.push(view);
        }
        packets.push(self.close(packet, views));
        packets
    }
}
