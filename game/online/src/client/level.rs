//! A client's level. It lives in the scene's store, as most of its work is done in the stages of a tick.

use super::{
    clock::Clock,
    mirror::{Mirror, Refusal},
    prediction::Prediction,
};
use crate::{
    command::{Command, MAX_COMMANDS},
    protocol::{decode, margin, ticks_in, Happening, Input, Snapshot, LAST_TICK},
};
use fyrox::scene::Scene;
use std::collections::VecDeque;
use surefoot::{
    replica::{self, Catalog, Change},
    state::Id,
    tick::{SceneState, Stage, System, Tick},
    Assets, Conductor,
};

/// In seconds: how often commands are sent, for how long each is sent again, and how often checks go with them.
const SENDING_TIME: f32 = 1.0 / 30.0;
const REPEATING_TIME: f32 = 0.085;
const CHECKING_TIME: f32 = 0.065;
/// A change of button or stick is sent at once and this many times more, as far as so many packets a second allow.
const ECHOES: u8 = 2;
const EXTRA_PACKETS: f32 = 9.0;
/// With no snapshot, it plays at most this many seconds beyond where it should be.
const HEAD_START: f32 = 0.15;
const SILENCE: f32 = 1.0;
const MAX_WAITING: usize = 1 << 16;

#[derive(Default)]
pub struct Level {
    /// None in a scene that is no server's.
    pub number: Option<u8>,
    pub catalog: Catalog,
    pub clock: Clock,
    mirror: Mirror,
    pub prediction: Prediction,
    /// The tick after which it set off. None while it waits for the word.
    started_at: Option<u64>,
    happenings: VecDeque<(u64, Happening)>,
    /// Each with the tick that it is to be shown at.
    cues: Vec<(u64, Vec<u8>)>,
    /// The newest snapshot's number, and a bit for each of the eight before.
    received: (u16, u8),
    /// How many ticks behind the last one the others were on the screen, as its intent was chosen.
    lag: f32,
    has_ticked: bool,
    sent_at: u64,
    checked_at: u64,
    echoes: u8,
    spare_packets: f32,
}

fn with_level(tick: &mut Tick, work: fn(&mut Level, &mut Tick)) {
    if tick.store.get_mut::<Level>().started_at.is_some() {
        let mut level = std::mem::take(tick.store.get_mut::<Level>());
        work(&mut level, tick);
        *tick.store.get_mut() = level;
    }
}

impl SceneState for Level {
    const SYSTEMS: &'static [System] = &[
        (Stage::Platform, |tick| with_level(tick, Self::begin_tick)),
        (Stage::Movement, |tick| with_level(tick, |level, tick| level.prediction.note_intent(tick))),
        // After this tick's shots, which so meet the others where the screen had them.
        (Stage::Damage, |tick| with_level(tick, Self::show_others)),
        (Stage::Last, |tick| with_level(tick, Self::end_tick)),
    ];
}

impl Level {
    pub fn of(scene: &mut Scene) -> &mut Self {
        Conductor::of(scene).store_mut().get_mut()
    }

    pub fn new(number: u8, character: Id, scene: &mut Scene, assets: &Assets) -> Self {
        let clock = Clock::starting_at(Conductor::of(scene).ticks_played());
        let mut level =
            Self { number: Some(number), catalog: Catalog::new(&assets.resources), clock, ..Default::default() };
        level.control(scene, character);
        level
    }

    fn control(&mut self, scene: &mut Scene, character: Id) {
        self.prediction.character = character.node(&scene.graph);
        self.prediction.forget();
        replica::take_control(scene, self.prediction.character);
    }

    fn skip_to(&mut self, scene: &mut Scene, tick: u64) {
        replica::skip_to(scene, tick);
        self.prediction.forget();
        self.mirror.forget_predictions();
        (self.sent_at, self.checked_at) = (0, 0);
    }

    /// `running` is the server's tick, if that has begun without this client.
    pub fn start(&mut self, scene: &mut Scene, running: Option<u64>, round_trip: f32, dt: f32) -> Option<()> {
        if let Some(tick) = running {
            let ahead =
                tick.checked_add((round_trip / dt + margin(dt)).ceil() as u64 + 1).filter(|it| *it < LAST_TICK)?;
            self.skip_to(scene, ahead);
            self.clock = Clock::starting_at(tick);
        }
        self.started_at = Some(running.unwrap_or(Conductor::of(scene).ticks_played()));
        self.spare_packets = EXTRA_PACKETS;
        Some(())
    }

    /// None if it is damaged.
    pub fn add_snapshot(&mut self, snapshot: Snapshot, is_reliable: bool, dt: f32) -> Option<()> {
        let Snapshot { tick, number, .. } = snapshot;
        (tick < LAST_TICK).then_some(())?;
        if self.mirror.newest < Some(tick) && !is_reliable {
            self.clock.note_snapshot(tick, dt);
        }
        if let Some((after, ticks)) = snapshot.earliness {
            self.clock.note_earliness(tick.saturating_add_signed(after.into()), ticks, dt);
        }
        snapshot.cues.into_iter().try_for_each(|cue| self.add_cue(tick, cue))?;
        match self.mirror.read(tick, &snapshot.updates, &self.catalog) {
            Err(Refusal::Damaged) => return None,
            Ok(()) if !is_reliable => self.acknowledge(number),
            _ => {}
        }
        Some(())
    }

    fn acknowledge(&mut self, number: u16) {
        let (newest, before) = self.received;
        self.received = match number.wrapping_sub(newest) as i16 {
            ahead @ 1..=8 => (number, ((u16::from(before) << 1 | 1) << (ahead - 1)) as u8),
            behind @ -8..=-1 => (newest, before | 1 << (-behind - 1)),
            9.. => (number, 0),
            _ => (newest, before),
        };
    }

    pub fn add_cue(&mut self, tick: u64, cue: Vec<u8>) -> Option<()> {
        self.cues.push((tick, cue));
        (self.cues.len() < MAX_WAITING).then_some(())
    }

    pub fn add_happenings(&mut self, tick: u64, happenings: Vec<Happening>) -> Option<()> {
        self.happenings.extend(happenings.into_iter().map(|happening| (tick, happening)));
        (self.happenings.len() < MAX_WAITING).then_some(())
    }

    /// Call it before each of the engine's updates. Returns whether the scene is to play a tick, or none for damaged news.
    pub fn prepare(&mut self, scene: &mut Scene, assets: &Assets, round_trip: f32, dt: f32) -> Option<bool> {
        while let Some((tick, happening)) = self.happenings.pop_front() {
            let is_done = match &happening {
                _ if tick as f64 > self.clock.shown + 1.0 && self.mirror.newest.is_some() => false,
                Happening::Change(bytes) => decode::<Change>(bytes)?.apply(scene, assets),
                Happening::Cue(bytes) => self.add_cue(0, bytes.clone()).map(|()| true)?,
                Happening::Control(character) => {
                    self.control(scene, *character);
                    true
                }
            };
            if !is_done {
                self.happenings.push_front((tick, happening));
                break;
            }
        }
        let (Some(started_at), played) = (self.started_at, Conductor::of(scene).ticks_played()) else {
            return Some(false);
        };
        let (heard, patience) = self.mirror.newest.map_or((started_at, HEAD_START), |newest| (newest, SILENCE));
        if let Some(place) = self.mirror.newest.and_then(|newest| self.clock.find_place(played, newest, round_trip, dt))
        {
            self.skip_to(scene, place);
            return Some(true);
        }
        Some((played.saturating_sub(heard) as f32 - margin(dt)) * dt < round_trip + patience)
    }

    fn begin_tick(&mut self, tick: &mut Tick) {
        self.lag = (tick.number() as f64 - self.clock.shown) as f32;
        self.clock.advance(tick.number(), tick.dt);
        self.mirror.show_things(tick, self.clock.shown, self.prediction.character, &self.catalog);
        self.has_ticked = true;
    }

    fn show_others(&mut self, tick: &mut Tick) {
        self.mirror.show_characters(tick, self.clock.shown, self.prediction.character);
        for (_, cue) in self.cues.extract_if(.., |(due, _)| *due as f64 <= self.clock.shown + 1.0) {
            replica::play_cue(tick, &cue);
        }
    }

    fn end_tick(&mut self, tick: &mut Tick) {
        if std::mem::take(&mut self.has_ticked) {
            self.mirror.reconcile(tick, &self.catalog);
            self.prediction.reconcile(tick, &self.catalog);
        }
    }

    /// Call it after each of the engine's updates. While it waits, it says its last commands again.
    pub fn input(&mut self, scene: &mut Scene, dt: f32) -> Option<Input> {
        let (tick, level) = (Conductor::of(scene).ticks_played(), self.number.filter(|_| self.started_at.is_some())?);
        let [last, before] = [0, 1].map(|back| self.prediction.commands(2).nth_back(back).unwrap_or_default());
        self.spare_packets = (self.spare_packets + EXTRA_PACKETS * dt).min(EXTRA_PACKETS);
        if tick != self.sent_at && last.is_unlike(&before) {
            self.echoes = ECHOES + 1;
        }
        let is_due = tick.abs_diff(self.sent_at) >= ticks_in(SENDING_TIME, dt);
        if !is_due {
            self.spare_packets = Some(self.spare_packets - 1.0)
                .filter(|left| *left >= 0.0 && (self.echoes > 0 || tick == self.sent_at))?;
        }
        (self.sent_at, self.echoes) = (tick, self.echoes.saturating_sub(1));
        let mut checks = Vec::new();
        if tick.abs_diff(self.checked_at) >= ticks_in(CHECKING_TIME, dt) {
            (self.checked_at, checks) = (tick, self.catalog.checks(&scene.graph, self.prediction.character, tick));
        }
        // Until the server has set off, it still needs the very first.
        let count = if self.mirror.newest.is_some() { ticks_in(REPEATING_TIME, dt) as usize + 1 } else { MAX_COMMANDS };
        Some(Input {
            level,
            tick,
            commands: Command::pack(self.prediction.commands(count.min(MAX_COMMANDS))),
            lag: (self.lag * 4.0).round() as u8,
            received: self.received.0,
            received_before: self.received.1,
            corrected: self.prediction.corrected.0,
            checks,
        })
    }
}
