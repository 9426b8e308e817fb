//! Every clip that the kit plays: the user's own where there is one, and otherwise a stand-in.

mod actions;
mod blows;
mod gaits;
mod guns;
mod matches;

pub use matches::Matches;

use crate::{
    anatomy::RIGHT,
    placement::Placement,
    pose::{Joint, Pose},
    rig::Rig,
    source::Source,
};
use glam::Vec3;
use std::{cell::RefCell, collections::BTreeSet};

const FRAME_RATE: f32 = 30.0;
/// A longer clip is sampled more coarsely.
const MOST_FRAMES: f32 = 600.0;
const GAITS: [&str; 3] = ["walk", "run", "crouch"];
/// Each 45° to the right of the one before.
const WAYS: [&str; 8] = ["f", "fr", "r", "br", "b", "bl", "l", "fl"];
const ACTIONS: [&str; 10] = ["idle", "crouch_idle", "jump", "fall", "land", "fly", "slide", "roll", "death", "hit"];

/// The keys of the override file's `[clips]`.
pub fn kit_names() -> Vec<String> {
    let gaits = GAITS.iter().flat_map(|gait| WAYS.map(|way| format!("{gait}_{way}")));
    let guns =
        ["rifle", "pistol"].iter().flat_map(|gun| ["carry", "aim", "fire", "reload"].map(|act| format!("{act}_{gun}")));
    ACTIONS
        .map(String::from)
        .into_iter()
        .chain(gaits)
        .chain(guns)
        .chain(blows::SWINGS.map(|(name, _)| name.to_owned()))
        .collect()
}

#[derive(Clone)]
pub struct Clip {
    pub seconds: f32,
    /// Evenly spaced, and at least two.
    pub frames: Vec<Pose>,
    /// Where it came from, for the report.
    pub origin: String,
}

impl Clip {
    /// `pose` is given the share of the clip that has passed.
    fn made(seconds: f32, origin: impl Into<String>, pose: impl Fn(f32) -> Pose) -> Self {
        let last = (seconds * FRAME_RATE).round().clamp(1.0, MOST_FRAMES);
        let frames = (0..=last as usize).map(|frame| pose(frame as f32 / last)).collect();
        Self { seconds: seconds.max(1.0 / FRAME_RATE), frames, origin: origin.into() }
    }

    fn at(&self, share: f32) -> Pose {
        let place = share.clamp(0.0, 1.0) * (self.frames.len() - 1) as f32;
        let frame = (place as usize).min(self.frames.len() - 2);
        self.frames[frame].toward(&self.frames[frame + 1], place - frame as f32)
    }

    fn changed(mut self, mut change: impl FnMut(&mut Pose)) -> Self {
        self.frames.iter_mut().for_each(&mut change);
        self
    }

    /// Marks it as standing in for another.
    fn standing_in(mut self, how: &str) -> Self {
        self.origin = format!("stand-in: {}{how}", self.origin.trim_start_matches("stand-in: "));
        self
    }

    /// Takes out the ground that the hips cover, because the kit moves the body.
    fn in_place(mut self) -> Self {
        let last = self.frames.len() - 1;
        let drift = (self.frames[last].0[0].position - self.frames[0].0[0].position).with_y(0.0);
        for (frame, pose) in self.frames.iter_mut().enumerate() {
            pose.hips().position -= drift * frame as f32 / last as f32;
        }
        self
    }
}

/// What clips are made from.
struct Studio<'a> {
    source: &'a Source,
    rig: &'a Rig,
    placement: &'a Placement,
    matches: &'a Matches,
    stance: Pose,
    /// The lengths of a leg and an arm.
    leg: f32,
    arm: f32,
    used: RefCell<BTreeSet<usize>>,
}

impl Studio<'_> {
    fn take(&self, take: usize) -> Clip {
        let pose = |share| self.rig.pose(self.placement.takes, &self.source.sample(take, share));
        Clip::made(self.source.takes[take].seconds(), &self.source.takes[take].name, pose)
    }

    fn own(&self, clip: &str) -> Option<Clip> {
        let take = self.matches.take(clip)?;
        self.used.borrow_mut().insert(take);
        Some(self.take(take))
    }

    /// A stand-in that starts from the stance.
    fn posed(&self, seconds: f32, change: impl Fn(&mut Pose, f32)) -> Clip {
        Clip::made(seconds, "stand-in: posed by the kit", |share| {
            let mut pose = self.stance.clone();
            change(&mut pose, share);
            pose
        })
    }

    /// Moves a hand so that its socket is at `palm`.
    fn put_palm(&self, pose: &mut Pose, side: usize, palm: Joint) {
        let elbow = Vec3::new(if side == RIGHT { -0.6 } else { 0.6 }, -1.0, -0.5);
        pose.reach(self.rig, self.rig.body.arms[side], palm * pose.0[self.rig.palms[side]].inverse(), elbow);
    }

    /// The upper-body layers play over legs that stand still, so the back takes on the hips' turn.
    fn over_still_legs(&self, clip: Clip) -> Clip {
        clip.changed(|pose| {
            let back = pose.joint(self.rig, self.rig.body.spine).rotation;
            for bone in (0..pose.0.len()).filter(|&bone| !self.rig.is_under(bone, self.rig.body.spine)) {
                pose.0[bone] = self.stance.0[bone];
            }
            pose.set_rotation(self.rig, self.rig.body.spine, back);
        })
    }
}

pub struct Library {
    pub entries: Vec<(String, Clip)>,
    pub stance: Pose,
    /// Whether the left hand reaches the rifle.
    pub two_handed: bool,
    /// The file's clips that went into it.
    pub used: BTreeSet<usize>,
}

impl Library {
    pub fn make(source: &Source, rig: &Rig, placement: &Placement, matches: &Matches) -> Self {
        let stance = rig.reference();
        let [leg, arm] =
            [rig.body.legs, rig.body.arms].map(|limbs| limbs[RIGHT].length(|bone| stance.place(rig, bone)));
        let mut studio = Studio { source, rig, placement, matches, stance, leg, arm, used: Default::default() };
        if matches.take("idle").is_none() {
            studio.stance = studio.at_ease();
        }
        let mut entries: Vec<_> = ACTIONS.iter().map(|name| (name.to_string(), studio.action(name))).collect();
        entries.extend(studio.gaits());
        let (guns, two_handed) = studio.guns();
        entries.extend(guns.into_iter().chain(studio.swings()));
        for &take in &matches.kept {
            if entries.iter().all(|(name, _)| *name != source.takes[take].name) {
                studio.used.borrow_mut().insert(take);
                entries.push((source.takes[take].name.clone(), studio.take(take)));
            }
        }
        Self { entries, two_handed, stance: studio.stance, used: studio.used.into_inner() }
    }
}

/// From 0 to 1 with no jolt at either end.
fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Rises to 1 at `peak` and is back at 0 at the end.
fn pulse(share: f32, peak: f32) -> f32 {
    ease(share / peak).min(ease((1.0 - share) / (1.0 - peak)))
}
