//! A client has two times. It plays its own character ahead of the server, so that each command arrives just before its
//! tick, and it shows the rest behind the server, so that there is nearly always a snapshot on either side.

use crate::protocol::margin;
use std::collections::VecDeque;
use surefoot::replica::MAX_REWIND;

/// Others are shown between so many seconds behind the snapshots. More hides a lost one better, as long as the server
/// can still look as far back.
const MIN_DELAY: f32 = 0.04;
const MAX_DELAY: f32 = 0.08;
/// A clock runs at most this much faster or slower. One that is more seconds out than `LOST` is set.
const MAX_STEERING: f32 = 0.1;
const LOST: f32 = 0.25;
/// The share of an error that is made good in a second.
const STEERING_RATE: f32 = 1.5;
/// The share that each report has in a mean.
const NEWS: f32 = 0.1;
const MAX_MARGIN: f32 = 0.4;

/// The mean of some reports in ticks, and how far they stray from it.
#[derive(Clone, Copy)]
struct Estimate {
    mean: f64,
    spread: f32,
}

impl Estimate {
    /// One that is more than `far` from the mean starts it afresh.
    fn add(estimate: &mut Option<Self>, report: f64, far: f32) {
        let own = estimate.get_or_insert(Self { mean: report, spread: 0.5 });
        let surprise = (report - own.mean) as f32;
        own.spread += (surprise.abs().min(far) - own.spread) * NEWS / 2.0;
        own.mean += f64::from(if surprise.abs() > far { surprise } else { surprise * NEWS });
    }
}

#[derive(Default)]
pub struct Clock {
    /// The ticks that steering has added so far, and how many it had by each of the last ticks.
    gained: f64,
    gains: VecDeque<(u64, f64)>,
    /// How early commands would come, had nothing been gained.
    earliness: Option<Estimate>,
    /// The real time in ticks, and how far the arriving snapshots are ahead of that.
    now: f64,
    arrivals: Option<Estimate>,
    /// The tick that others are shown at.
    pub shown: f64,
    /// How much faster than real time the ticks should come.
    pub steering: f32,
}

impl Clock {
    pub fn starting_at(tick: u64) -> Self {
        Self { shown: tick as f64, ..Default::default() }
    }

    pub fn note_snapshot(&mut self, tick: u64, dt: f32) {
        Estimate::add(&mut self.arrivals, tick as f64 - self.now, LOST / dt);
    }

    /// The command of a tick came so many ticks early. What has been gained since it was sent is not counted twice.
    pub fn note_earliness(&mut self, tick: u64, ticks: i32, dt: f32) {
        if let Some((_, gained)) = self.gains.iter().rev().find(|(number, _)| *number == tick) {
            Estimate::add(&mut self.earliness, f64::from(ticks) - gained, LOST / dt);
        }
    }

    /// The tick that it should have played by now, if it is too far from that to steer.
    pub fn find_place(&mut self, played: u64, newest: u64, round_trip: f32, dt: f32) -> Option<u64> {
        let lead = round_trip / dt + margin(dt);
        // Reports cannot help when the snapshots have overtaken it, or when it is too far ahead to remember them.
        let is_astray = newest > played || (played - newest) as f32 > lead + 2.0 / dt;
        let error = self.earliness.map_or(0.0, |it| {
            (margin(dt) + 1.5 * it.spread).min(MAX_MARGIN.max(margin(dt) * dt) / dt) - (it.mean + self.gained) as f32
        });
        self.steering = (error * dt * STEERING_RATE).clamp(-MAX_STEERING, MAX_STEERING);
        let place = match () {
            () if is_astray => newest + lead.ceil() as u64 + 1,
            () if error.abs() * dt > LOST => played.saturating_add_signed(error.round() as i64).max(newest + 1),
            () => return None,
        };
        (self.earliness, self.steering) = (None, 0.0);
        self.gains.clear();
        Some(place)
    }

    /// Call it in each tick.
    pub fn advance(&mut self, tick: u64, dt: f32) {
        let real = 1.0 / f64::from(1.0 + self.steering);
        (self.now, self.gained) = (self.now + real, self.gained + 1.0 - real);
        self.gains.drain(..self.gains.len().saturating_sub((4.0 / dt) as usize));
        self.gains.push_back((tick, self.gained));
        let Some(arrivals) = self.arrivals else { return };
        let room = MAX_REWIND / dt - (tick as f64 + 1.5 - self.now - arrivals.mean) as f32;
        let delay = room.max(MIN_DELAY / dt + arrivals.spread).min(MAX_DELAY / dt);
        let error = (self.now + arrivals.mean - self.shown - real) as f32 - delay;
        let steering = (error * dt * STEERING_RATE * 2.0).clamp(-MAX_STEERING, MAX_STEERING);
        self.shown += real + f64::from(if error.abs() * dt > LOST { error } else { steering });
    }
}
