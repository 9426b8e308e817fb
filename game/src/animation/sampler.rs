//! Poses a crowd's skeleton straight from its [`Pose`], which is several times quicker than the engine's state machine.

use super::{clip_set::ClipSet, pose::Pose, skeleton::Skeleton, track::Track};
use crate::prelude::*;
use fyrox::scene::animation::{Animation, AnimationContainer};

pub(super) struct Sampler {
    /// For each bone of the skeleton, its place in the armature.
    places: Vec<usize>,
    /// As last shown: the gaits' phase, and the base, carry and upper layers.
    last: Option<(f32, [Track; 3])>,
}

/// The names of the signals that a clip passes between two times from its start. It has looped if the second is earlier.
pub(super) fn signals(clip: &Animation, from: f32, to: f32) -> impl Iterator<Item = &str> {
    let is_passed = move |time: f32| if from <= to { from < time && time <= to } else { from < time || time <= to };
    let times = clip.signals().iter().filter(|it| it.enabled).map(|it| (it.time - clip.time_slice().start, &*it.name));
    times.filter(move |(time, _)| (0.0..=clip.length()).contains(time) && is_passed(*time)).map(|(_, name)| name)
}

impl Sampler {
    /// None if the machine does anything that a pose does not know of.
    pub fn new(graph: &Graph, stand: Handle<Node>, set: &ClipSet, skeleton: &Skeleton) -> Option<Self> {
        let place = |bone| Some(set.armature.bone_above(graph, stand, bone)).filter(|it| it.1 == bone).map(|it| it.0);
        let places: Vec<_> = skeleton.bones().map(place).collect::<Option<_>>().filter(|_| set.is_plain)?;
        // Siblings of one name cannot be told apart.
        let is_unique = places.iter().enumerate().all(|(at, place)| !places[..at].contains(place));
        is_unique.then_some(Self { places, last: None })
    }

    pub fn forget_pose(&mut self) {
        self.last = None;
    }

    pub fn apply(&self, graph: &mut Graph, skeleton: &mut Skeleton, set: &ClipSet, pose: &Pose) {
        let played = pose.played(set, &set.armature.whole());
        skeleton.set(graph, self.places.iter().map(|place| played.locals[*place]));
    }

    /// The signals since the last call, each with whether it is from the leading clip of a gait.
    pub fn passed<'a>(&mut self, clips: &'a AnimationContainer, set: &ClipSet, pose: &Pose) -> Vec<(&'a str, bool)> {
        let (tracks, mut passed) = ([pose.base.track, pose.upper.carry, pose.upper.track], Vec::new());
        let Some((phase, before)) = self.last.replace((pose.base.phase, tracks)) else { return passed };
        let leader = [phase, pose.base.phase].map(|phase| pose.base.leader_at(set, phase));
        if let [Some((clip, from)), Some((_, to))] = leader {
            passed.extend(clips.try_get(clip).into_iter().flat_map(|it| signals(it, from, to)).map(|it| (it, true)));
        }
        for (before, track) in before.iter().zip(tracks) {
            let Some((now, clip)) = track.now.and_then(|now| Some((now, set.clip(now.clip)?.handle))) else { continue };
            let from = before.now.filter(|_| before.starts == track.starts).map_or(0.0, |before| before.time);
            if let Some(clip) =
                clips.try_get(clip).ok().filter(|_| !set.is_gait(clip) && (now.is_looped || from <= now.time))
            {
                passed.extend(signals(clip, from, now.time).map(|name| (name, false)));
            }
        }
        passed
    }
}
