//! Where a platform is on its round.

use crate::{prelude::*, support::smoothing::ease};

/// A round is a wait and then a run, for each leg from the start through the stops and back.
pub(super) struct Timetable<I> {
    pub stops: I,
    pub speed: f32,
    pub wait_time: f32,
}

/// It is kept as a share and not as a time, so that another speed makes no jump.
#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Counts the waits and the runs.
    part: u32,
    share: f64,
}

impl<I: Iterator<Item = Vec3> + Clone> Timetable<I> {
    /// Each part's two ends, and its seconds.
    fn parts(&self) -> impl Iterator<Item = (Vec3, Vec3, f64)> + '_ {
        let legs = [Vec3::zeros()].into_iter().chain(self.stops.clone()).zip(self.stops.clone().chain([Vec3::zeros()]));
        legs.flat_map(|(from, to)| {
            [(from, from, self.wait_time.into()), (from, to, (from.metric_distance(&to) / self.speed).into())]
        })
    }

    /// Where it has got to after some seconds, which may be negative.
    pub fn after(&self, progress: Progress, seconds: f64) -> Progress {
        let lengths = || self.parts().map(|(.., length)| length);
        let behind: f64 = lengths().take(progress.part as usize).sum();
        let now = behind + lengths().nth(progress.part as usize).unwrap_or(0.0) * progress.share;
        let mut time = (now + seconds).rem_euclid(lengths().sum::<f64>().max(f64::EPSILON));
        for (part, length) in (0..).zip(lengths()) {
            if time < length {
                return Progress { part, share: time / length };
            }
            time -= length;
        }
        Progress::default()
    }

    /// From the start.
    pub fn offset(&self, progress: Progress) -> Vec3 {
        let part = self.parts().nth(progress.part as usize);
        part.map_or(Vec3::zeros(), |(from, to, _)| from + (to - from) * ease(progress.share as f32))
    }
}
