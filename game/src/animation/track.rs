//! Which clip a layer of the state machine plays and how far it is, as plain state.

use super::clip_set::{ClipSet, LayerInfo};
use crate::prelude::*;

/// What a layer is asked to play.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub state: Option<u16>,
    /// Replaces the clip of a state that plays just one.
    pub clip: Option<u16>,
    pub looped: bool,
    /// Stretches the clip to this many seconds.
    pub duration: Option<f32>,
    /// Starts again even if the state is already playing.
    pub restart: bool,
    /// Holds the clip at this share of its length.
    pub phase: Option<f32>,
}

impl Cue {
    pub fn looping(state: Option<u16>) -> Self {
        Self { state, clip: None, looped: true, duration: None, restart: false, phase: None }
    }

    pub fn once(state: Option<u16>, restart: bool) -> Self {
        Self { looped: false, restart, ..Self::looping(state) }
    }
}

/// A state and its clip, by their places in the [`ClipSet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Playing {
    pub state: u16,
    pub clip: Option<u16>,
    /// Seconds into the clip.
    pub time: f32,
    pub speed: f32,
    pub is_looped: bool,
}

impl Playing {
    fn run(&mut self, set: &ClipSet, dt: f32) {
        let length = set.clip(self.clip).map_or(0.0, |clip| clip.length);
        let time = self.time + self.speed * dt;
        self.time = if self.is_looped && length > 0.0 { time.rem_euclid(length) } else { time.clamp(0.0, length) };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Track {
    pub now: Option<Playing>,
    /// The state that a transition is leaving, the share of that transition that is done, and its seconds.
    pub leaving: Option<(Playing, f32, f32)>,
    /// Counts the times that a clip has started.
    pub starts: u8,
}

impl Track {
    pub fn run(&mut self, set: &ClipSet, dt: f32) {
        if let Some(now) = &mut self.now {
            now.run(set, dt);
        }
        if let Some((old, share, seconds)) = &mut self.leaving {
            old.run(set, dt);
            *share += dt / seconds.max(dt);
        }
        self.leaving.take_if(|(_, share, _)| *share >= 1.0);
    }

    pub fn has_ended(&self, set: &ClipSet) -> bool {
        let now = self.now.and_then(|now| Some((now, set.clip(now.clip)?)));
        now.is_none_or(|(now, clip)| !now.is_looped && now.time >= clip.length)
    }

    /// Returns whether the pose was cut, as it is where the machine has no transition or is in one already.
    pub fn play(&mut self, set: &ClipSet, layer: &LayerInfo, cue: Cue) -> bool {
        let Some((state, info)) = cue.state.and_then(|at| Some((at, layer.states.get(usize::from(at))?))) else {
            return false;
        };
        let (clip, old) = (cue.clip.filter(|_| !info.is_blend).or(info.clip), self.now);
        let (length, speed) = set.clip(clip).map_or((0.0, 0.0), |clip| (clip.length, clip.speed));
        let starts = cue.restart || old.is_none_or(|old| (old.state, old.clip) != (state, clip));
        let mut is_cut = false;
        if starts {
            let speed = cue.duration.map_or(speed, |seconds| length / seconds.max(f32::EPSILON));
            self.now = Some(Playing { state, clip, time: 0.0, speed, is_looped: cue.looped || info.is_blend });
            let old = old.filter(|_| self.leaving.is_none());
            self.leaving = old.and_then(|old| Some((old, 0.0, layer.transition_time(old.state, state)?)));
            (self.starts, is_cut) = (self.starts.wrapping_add(1), self.leaving.is_none());
        }
        if let Some((now, phase)) = self.now.as_mut().zip(cue.phase) {
            now.time = length * phase.clamp(0.0, 1.0);
        }
        is_cut
    }
}
