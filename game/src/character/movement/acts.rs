//! Asking a `PlayerMovement` to play a clip with its root motion.

use super::PlayerMovement;
use crate::character::{
    act::{Act, ActKind},
    clips::ClipMotion,
    modes::acting::Memory,
    stance::Stance,
};
use std::sync::Arc;

impl PlayerMovement {
    /// Plays a clip on the whole body from the next move on, and carries out its root motion. That stops at walls and
    /// edges. A roll, a slide, a stagger, a lock, a teleport and death end it.
    pub fn act(&mut self, act: Act) {
        if act.kind == ActKind::Stagger || self.acting.kind() != Some(ActKind::Stagger) {
            self.acting.memory.0 = Memory { act: Some(act), ..Default::default() };
        }
    }

    /// Ends any act, attack or stagger that has the whole body.
    pub fn stop_acting(&mut self) {
        self.acting.memory.0 = Memory::default();
    }

    /// Whether an act, an attack or a stagger has the whole body.
    pub fn is_acting(&self) -> bool {
        self.act_kind().is_some()
    }

    pub fn is_staggered(&self) -> bool {
        self.act_kind() == Some(ActKind::Stagger)
    }

    /// Knocks it back for some seconds, in which it can do nothing. With a yaw in degrees, it turns to face that way.
    /// One that climbs or swims keeps its hold, and one that staggers for longer already goes on as it is.
    pub fn stagger(&mut self, seconds: f32, yaw: Option<f32>) {
        let left = if self.acting.kind() == Some(ActKind::Stagger) { self.acting.time_left() } else { 0.0 };
        if seconds > left.max(0.0) && self.memory.stance.is_none_or(Stance::has_free_hands) {
            let share = self.clip(&self.stagger_clip).map_or(0.0, |clip| (seconds / clip.length).min(1.0));
            let mut act = Act::new(self.stagger_clip.as_str()).lasting(seconds).with_travel(share);
            (act.kind, act.yaw) = (ActKind::Stagger, yaw.filter(|yaw| yaw.is_finite()));
            self.act(act);
        }
    }

    /// Of another machine's character, only the mode is known.
    pub(crate) fn act_kind(&self) -> Option<ActKind> {
        self.acting.kind().or_else(|| ActKind::ALL.into_iter().find(|kind| kind.mode() == self.memory.mode))
    }

    pub(crate) fn clip(&self, name: &str) -> Option<&ClipMotion> {
        self.acting.clip(name)
    }

    /// Whether an animator has listed its clips.
    pub(crate) fn has_clips(&self) -> bool {
        self.acting.clips.is_some()
    }

    pub(crate) fn set_clips(&mut self, clips: Arc<[ClipMotion]>) {
        self.acting.clips = Some(clips);
    }
}
